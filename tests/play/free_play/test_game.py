from pathlib import Path

import numpy as np
import pytest

from mazebot import BadInputError, generate, load, solve
from mazebot.maze.cells.grid import Heading
from mazebot.maze.generate.recipe import Recipe
from mazebot.play.algorithms import GAME_ALGORITHMS, Tool
from mazebot.play.campaign.level import read_level
from mazebot.play.debugger.playback import Playback
from mazebot.play.free_play.game import Game, Rules
from mazebot.play.mazes import fingerprint, maze_named
from mazebot.play.runner import Fog, Runner, move_of
from tests.helpers import CLOSED, SMALL
from tests.strategies import can_finish, given, hypothesis, mazes, seeded, st, terrains, towers

NORTH, EAST, SOUTH, WEST = map(move_of, Heading)


def by_hints(maze, algorithm, first=(), most=3000):
    hypothesis.assume(maze.start not in maze.ends())
    game, walk = Game(Rules(maze, algorithm, Fog.NONE)), [maze.start]
    for move in first:
        game.move(move)
    game.toggle_hints()
    while game.hint and game.hint.move and len(walk) < most:
        assert game.move(game.hint.move)
        walk.append(game.player.cell)
    return game, walk


@seeded
@given(
    mazes(), st.sampled_from(["wall-left", "wall-right", "pledge", "pledge-left", "ball-of-string"])
)
def test_the_hints_are_the_algorithms_own_moves(maze, algorithm):
    own = solve(maze, algorithm).walk
    assert by_hints(maze, algorithm, most=len(own))[1] == own


@seeded
@given(mazes(goal=True) | towers(), st.sampled_from(["tremaux", "ball-of-string"]))
def test_hints_by_chalk_or_string_reach_the_goal_or_stop(maze, algorithm):
    game, walk = by_hints(maze, algorithm)
    assert game.is_over == can_finish(maze)
    assert len(walk) < 3000


@seeded
@given(terrains())
def test_dijkstras_hints_cost_the_least(maze):
    game, _ = by_hints(maze, "dijkstra")
    assert (game.player.cost if game.is_over else None) == solve(maze, "dijkstra").cost


@seeded
@given(
    mazes(sides=(2, 6)),
    st.sampled_from([algorithm for algorithm in GAME_ALGORITHMS if algorithm != "flood-fill"]),
    st.lists(st.sampled_from([NORTH, EAST, SOUTH, WEST]), max_size=30),
)
def test_after_any_wandering_a_hint_is_an_open_way_with_a_reason(maze, algorithm, wandering):
    game, _ = by_hints(maze, algorithm, wandering, most=30)
    assert game.is_over or len(game.hint.why) > 10


def test_the_counter_counts_a_lap_as_four_turns():
    runner = Runner(load("hall"), [Tool.COUNTER])
    for move in (NORTH, EAST, SOUTH, WEST, NORTH):
        runner.step(move)
    assert (runner.counter, runner.heading) == (4, runner.bearing)


def test_chalk_counts_to_two_and_string_winds_in():
    runner = Runner(SMALL, list(Tool))
    for move in (EAST, NORTH, SOUTH, NORTH, SOUTH):
        runner.step(move)
    assert sorted(runner.sheet.chalk[runner.sheet.chalk > 0]) == [1, 2]
    assert (list(runner.string), runner.sheet.string.sum()) == ([(1, 1), (2, 1)], 1)
    assert not runner.step(SOUTH)
    assert runner.moves == 5


@pytest.mark.parametrize(("fog", "start_is_shown"), [(Fog.LIFTS, True), (Fog.CLOSES, False)])
def test_fog_hides_what_is_behind_a_wall(fog, start_is_shown):
    runner = Runner(SMALL, [], fog)
    assert not runner.sheet.shown[1, 0]
    for move in (EAST, NORTH, WEST, WEST, SOUTH):
        runner.step(move)
    assert (runner.sheet.shown[1, 0], runner.sheet.shown[1, 1]) == (True, start_is_shown)


def test_the_rival_waits_for_the_first_move_and_keeps_its_pace():
    game = Game(Rules(SMALL, "tremaux", Fog.LIFTS, rival="wall-left", rival_pace=2))
    game.advance(5)
    assert game.rival.runner.moves == 0
    game.move(EAST)
    game.advance(1.6)
    assert (game.rival.runner.moves, game.rival_is_out) == (3, False)
    game.advance(60)
    assert game.rival_is_out


def test_a_plan_numbers_the_way_down_from_wherever_the_player_is():
    game = Game(Rules(SMALL, "wave", Fog.NONE))
    for _ in range(2):
        game.move(EAST)
        game.plan()
        game.advance(60)
    route = solve(SMALL, "wave", start=game.player.cell).route
    sheet = game.player.sheet
    assert sheet.numbers[sheet.all_at(route)].tolist() == list(range(len(route)))[::-1]
    with pytest.raises(BadInputError, match="no way"):
        Game(Rules(CLOSED, "wave", Fog.NONE)).plan()


@seeded
@given(
    mazes(goal=True, sides=(1, 6)), st.sampled_from([t for t in GAME_ALGORITHMS if t != "compass"])
)
def test_a_playback_walks_as_the_solver_does(maze, algorithm):
    hypothesis.assume(can_finish(maze))
    playback, solution = Playback(maze, algorithm), solve(maze, algorithm)
    playback.step(10**6)
    assert (playback.solution.outcome, playback.solution.steps) == (
        solution.outcome,
        solution.steps,
    )
    assert playback.runner.moves == solution.steps * playback.is_walker
    assert playback.sheet.route.sum() == (solution.length or 0)


def test_a_code_is_the_maze_that_generate_makes():
    maze = generate(15, 11, generator="kruskal", seed=7, braid=0.3)
    assert str(Recipe("kruskal", 15, 11, 30, 7)) == "kruskal-15x11-30-7"
    assert np.array_equal(maze_named(" Kruskal-15X11-30-7 ").vertical, maze.vertical)
    assert fingerprint(maze_named("kruskal-15x11-30-7")) == fingerprint(maze)
    assert fingerprint(maze.between((0, 0))) != fingerprint(maze)


def test_a_score_keeps_its_name_between_releases():
    assert fingerprint(SMALL) == "maze-0445477c500a973a"


def test_a_pledge_hint_that_changes_hands_says_so_and_why():
    maze = read_level(Path(__file__).parents[1] / "released" / "05-g-trap.yaml").maze
    game = Game(Rules(maze, "pledge", Fog.NONE))
    for move in [NORTH] * 2 + [EAST] * 2 + [SOUTH] * 3 + [WEST] * 3:
        game.move(move)
    game.toggle_hints()
    assert game.player.counter > 0
    assert "past zero, so until you are back there use your left hand" in str(game.hint)
