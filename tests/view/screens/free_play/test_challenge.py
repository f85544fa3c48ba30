"""Challenge a friend, and the other places outside the campaign where the program plays."""

import pytest

import mazebot
from mazebot.maze.cells.grid import Heading
from mazebot.maze.formats.wall_code import code_of
from mazebot.play.campaign.chapters import chapters
from mazebot.play.campaign.trap import changed
from mazebot.play.workshop.cards import code_of_program

CELLARS = chapters()[1]
RIGHT_HAND = CELLARS.puzzle.slot.model
PLEDGE = chapters()[3].puzzle.slot.model
ISLAND = changed(CELLARS.trap.room, CELLARS.trap.search(RIGHT_HAND))


@pytest.fixture
def challenger(player):
    CELLARS.puzzle.slot.store(player.app.saves, RIGHT_HAND)
    player.click("Challenge a friend")
    return player


def paste(player, text):
    player.click("Paste")
    player.type(text)
    player.press("return")


def test_a_friends_maze_beats_my_program_and_my_own_drawing_stays(challenger):
    challenger.draw_walls([((0, 0), Heading.EAST)])
    drawn = code_of(challenger.screen.maze)
    challenger.press("c")
    assert challenger.screen.card.paragraphs[1:] == [drawn, code_of_program(RIGHT_HAND)]
    challenger.press("escape")
    paste(challenger, code_of(ISLAND).lower())
    assert "The program fails: it goes round the same loop for ever." in challenger.text
    challenger.draw_walls([((0, 0), Heading.EAST)])
    assert code_of(challenger.screen.maze) == code_of(ISLAND)
    challenger.press("escape", "escape")
    challenger.click("Challenge a friend")
    assert code_of(challenger.screen.maze) == drawn


def test_a_friends_program_is_kept_beside_mine(challenger):
    paste(challenger, code_of_program(PLEDGE))
    assert (challenger.screen.run.program, "A friend's program" in challenger.text) == (
        PLEDGE,
        True,
    )
    programs = []
    for _ in range(2):
        challenger.press("p")
        programs.append(challenger.screen.run.program)
    assert programs == [RIGHT_HAND, PLEDGE]


def test_the_cards_are_edited_there_and_it_is_the_campaigns_program(challenger):
    challenger.press("e")
    challenger.build(RIGHT_HAND[:3])
    challenger.press("escape")
    assert challenger.screen.run.program == RIGHT_HAND[:3]
    assert CELLARS.puzzle.slot.load(challenger.app.saves) == RIGHT_HAND[:3]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("hello", "That is no code"),
        (code_of(ISLAND)[:-1], "has a mistake"),
        (code_of(ISLAND.between(start=min(ISLAND.ends()))), "starts where it ends"),
    ],
)
def test_a_wrong_code_is_named_and_can_be_corrected(challenger, text, why):
    paste(challenger, text)
    assert why in challenger.text
    assert challenger.screen.text == text


def test_a_code_is_corrected_in_its_middle(challenger):
    code = code_of(ISLAND)
    paste(challenger, f"{code[:-3]}É{code[-2:]}")
    challenger.press("left", "left", "backspace")
    challenger.type(code[-3])
    challenger.press("return")
    assert code_of(challenger.screen.maze) == code


@pytest.mark.parametrize("name", ["blank-2x2-0-0", "contest-16x16-0-1", "case-dead-end"])
def test_a_maze_of_any_kind_can_be_pasted_and_driven(challenger, name):
    paste(challenger, code_of(mazebot.load(name)))
    challenger.assert_text_fits()
    challenger.press("d")
    challenger.wait(0.3)
    assert "The cards drive" in challenger.text


def test_without_a_program_it_says_how_to_get_one(player):
    player.click("Challenge a friend")
    assert "E builds one" in player.text
    player.press("e")
    assert len(player.screen.rack.draft.spare) == 3


def test_the_maze_of_the_day_states_its_aim_and_the_program_plays_it_too(player):
    chapters()[3].puzzle.slot.store(player.app.saves, PLEDGE)
    player.click("Maze of the day")
    maze = player.screen.game.rules.maze
    moves = mazebot.solve(maze, "pledge").steps
    assert f"in as few moves as you can. Your program takes {moves}." in player.text
    player.walk(mazebot.solve(maze, "wave").route)
    player.wait_for_result()
    assert f"Your program: {moves} moves" in player.text
