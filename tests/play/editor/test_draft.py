import tempfile
from pathlib import Path

import pytest

from mazebot import BadInputError, load, solve
from mazebot.maze.generate.generators import boxed
from mazebot.maze.writing import as_text
from mazebot.play.editor.draft import Draft
from mazebot.play.mazes import fingerprint
from tests.strategies import given, hypothesis, mazes, seeded, st

briefly = hypothesis.settings(seeded, max_examples=40)


@briefly
@given(mazes(sides=(2, 7)) | mazes(goal=True, sides=(2, 7)))
def test_what_the_editor_says_holds_for_the_saved_file(maze):
    draft = Draft(maze)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "maze.txt"
        draft.save(path)
        saved = load(path)
    assert as_text(Draft(saved).maze) == as_text(draft.maze)
    assert solve(saved, "wave").length == draft.solution.length


@briefly
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 3)), max_size=12))
def test_undo_and_redo_retrace_every_edit(edits):
    draft = Draft(boxed(4, 4))
    pages = [as_text(draft.maze)]
    for kind, x, y in edits:
        cell = 2 * x + 1, 2 * y + 1
        wall = 2 * x, 2 * y + 1
        if kind == 0:
            draft.set_wall(wall, not draft.has_wall(wall))
        elif kind == 1:
            draft.set_start(cell)
        elif kind == 2:
            draft.toggle_goal(cell)
        else:
            draft.grow(x % 2, 1)
        pages.append(as_text(draft.maze))
    for travel, expected in ((draft.undo, pages[-2::-1]), (draft.redo, pages[1:])):
        for page in expected:
            travel()
            assert as_text(draft.maze) == page


def test_an_exit_moves_with_the_outer_wall():
    draft = Draft(boxed(3, 3))
    draft.set_wall((6, 1), False)
    draft.grow(1, 0)
    assert draft.maze.exits() == {(3, 0)}
    draft.grow(-2, -1)
    assert (draft.maze.exits(), draft.maze.start) == ({(1, 0)}, (1, 1))
    with pytest.raises(BadInputError, match="2 to 64"):
        draft.grow(-1, 0)


@pytest.mark.parametrize("name", ["terrain", "metro"])
def test_it_refuses_what_it_could_not_save_whole(name):
    with pytest.raises(BadInputError, match="mazes with thin walls"):
        Draft(load(name))


@briefly
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 11), st.integers(0, 2)), max_size=14))
def test_mud_stairs_and_floors_are_saved_whole(edits):
    draft = Draft(boxed(3, 3))
    draft.set_wall((0, 1), False)
    for kind, x, y in edits:
        edit = [draft.toggle_mud, draft.toggle_stairs, draft.set_start, draft.toggle_goal][kind % 4]
        cell = 2 * x + 1, 2 * y + 1
        if x < 4 * draft.floors and draft.holds(cell):
            edit(cell)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "maze.txt"
        draft.save(path)
        saved = load(path)
    assert fingerprint(saved) == fingerprint(draft.maze)
    assert solve(saved, "dijkstra").cost == draft.solution.cost


def test_stairs_add_a_floor_and_are_removed_from_either_end():
    draft = Draft(boxed(3, 3))
    below = (1, 1)
    above = (9, 1)
    for end in (below, above):
        draft.toggle_stairs(below)
        assert draft.maze.stairs[0, 0, 0]
        draft.toggle_stairs(end)
        assert not draft.maze.stairs.any()
        assert draft.floors == 2
