"""What the characters in a text maze's cells mean: its ends, a drawn route and other things."""

import pytest

from mazebot import BadInputError, solve
from mazebot.maze.files import parse
from tests.maze.formats.test_blocks import NUMBERED, USUAL, is_the_usual


@pytest.mark.parametrize(("start", "goal"), ["AB", "SF", "SE", "AF", "PG", "P.", "ab"])
def test_the_ends_have_several_names(start, goal):
    assert is_the_usual(USUAL.replace("S", start).replace("G", goal))


def test_pacmans_ghosts_and_capsules_are_floor_and_any_of_his_dots_is_a_goal():
    maze = parse("%%%%%%%\n%PGo .%\n%.%%%%%\n%%%%%%%\n")
    assert maze.goals == {(5, 1), (1, 2)}
    assert "any one of its 2 goals" in maze.assumed["goal"]


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("#######\n#*#   #\n#   # #\n##### #\n", (5, 3), (1, 1)),
        (NUMBERED.replace("2", "0"), (1, 1), (4, 4)),
    ],
    ids=["and one opening", "in the last corner"],
)
def test_a_lone_mark_is_an_end_if_the_other_end_is_plain(text, start, goal):
    maze = parse(text)
    assert (maze.start, maze.goals) == (start, {goal})


def test_a_u_among_two_marks_on_one_floor_is_no_stairs():
    assert is_the_usual(USUAL.replace("S", "u").replace("G", "e"))


def test_two_odd_characters_are_the_ends_and_a_note_says_which_is_which():
    maze = parse("7 5\n#######\n#o..#*#\n#.#.#.#\n#.#...#\n#######\n")
    assert solve(maze, "wave").length == 8
    assert maze.assumed == {
        "ends": "the 'o' at 1,1 is taken as the start, and the '*' at 5,1 as the goal"
    }


THIN = "+---+---+\n| G   S |\n+---+---+\n"
LAYOUTS = {
    "blocks": "#####\n#G S#\n#####\n",
    "matrix": "1,1,1,1,1\n1,G,0,S,1\n1,1,1,1,1\n",
    "digits": "11111\n1G0S1\n11111\n",
    "micromouse": THIN,
    "boxes": "┌───┬───┐\n│ G   S │\n└───┴───┘\n",
    "tower": "Level 0\n#####\n#U S#\n#####\nLevel 1\n#####\n#DG #\n#####\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("start", "goal"), ["SE", "AB", "SF", "o*", "@$", "SB", "?G", "re"])
def test_the_ends_have_the_same_names_in_every_format(layout, start, goal):
    usual = parse(LAYOUTS[layout])
    maze = parse(LAYOUTS[layout].translate(str.maketrans("SG", start + goal)))
    assert (maze.start, maze.goals) == (usual.start, usual.goals)


def test_e_is_the_goal_of_a_tower():
    tower = parse("Level 0\n#####\n#S.U#\n#####\nLevel 1\n#####\n#E.D#\n#####\n")
    assert solve(tower, "wave").length == 5


@pytest.mark.parametrize(("start", "goal"), ["SD", "12", "§¶"])
def test_on_one_floor_a_d_or_two_lone_digits_are_ends(start, goal):
    assert is_the_usual(USUAL.replace("S", start).replace("G", goal))


def test_a_lone_letter_for_the_robot_is_the_start():
    maze = parse("#####\n#i  #\n### #\n")
    assert (maze.start, solve(maze, "wave").length) == ((1, 1), 3)
    assert "is taken as the start" in maze.assumed["ends"]


def test_unknown_marks_are_walls_where_they_would_give_no_shorter_route():
    maze = parse("#######\n#S  k #\n# ### #\n#G  k #\n#######\n")
    assert maze.solid[1, 4]
    assert solve(maze, "wave").length == 2
    assert "'k'" in maze.assumed["walls"]


def test_unknown_marks_that_decide_the_route_are_refused():
    with pytest.raises(BadInputError, match="line 2: found 'k'"):
        parse("#######\n#S k G#\n# ### #\n#   k #\n#######\n")


@pytest.mark.parametrize(("start", "goal"), [("START-->", "<--END"), ("   in -> ", " Exit")])
def test_a_word_beside_a_door_marks_it(start, goal):
    rows = ["#######", "#      " + goal, "# ### #", "#   #  ", "### # #", "      #", "#######"]
    lines = [" " * len(start) + row for row in rows]
    lines[5] = start + rows[5]
    maze = parse("\r\n".join(lines))
    assert (maze.start, maze.goals) == ((0, 5), {(6, 1)})


def test_coins_between_thin_walls_are_floor_and_blocked_cells_are_refused():
    text = "+--+--+--+\n|S  c  c |\n+--+--+  +\n|G     c |\n+--+--+--+\n"
    assert solve(parse(text), "wave").length == 5
    with pytest.raises(BadInputError, match="found '#'"):
        parse(text.replace("c", "#"))


def test_a_route_that_is_drawn_in_block_text_is_floor():
    assert is_the_usual("#######\n#S#***#\n#*#*#*#\n#***#G#\n#######\n")
    with pytest.raises(BadInputError, match="found '\\*'"):
        parse("#######\n#S.*..#\n#..*..#\n#..*.G#\n#######\n")


def test_a_lone_mark_among_several_ways_out_is_the_start():
    maze = parse("##.###\n#..#.#\n.#x...\n##.###\n")
    assert (maze.start, solve(maze, "wave").length) == ((2, 2), 1)


def test_a_few_like_marks_after_a_start_in_a_closed_maze_are_its_goals():
    maze = parse("#######\n#o..#*#\n#.#.#.#\n#*#...#\n#######\n")
    assert (maze.start, maze.goals) == ((1, 1), {(5, 1), (1, 3)})


def test_the_rim_of_a_field_is_no_door_that_tells_what_a_lone_mark_is():
    with pytest.raises(BadInputError, match="cannot tell what it is"):
        parse(".......\n.#####.\n.#.$.#.\n.#####.\n.......\n")


def test_many_of_one_letter_are_no_goals_beside_a_lone_exit():
    text = "#########\n#S.....E#\n#FFFFF..#\n#########\n"
    assert parse(text).goals == {(7, 1)}
    assert len(parse(text.replace("E", ".")).goals) == 5


def test_the_marks_in_the_two_doors_are_the_ends_whatever_lies_within():
    maze = parse("#Y#####\n#.....#\n#.###.#\n#M#...#\n#####X#\n")
    assert (maze.start, maze.goals) == ((1, 0), {(5, 4)})


def test_a_mark_between_thin_walls_is_floor_unless_the_route_needs_it():
    text = "+--+--+--+\n|S     k |\n+--+  +--+\n|G       |\n+--+--+--+\n"
    maze = parse(text)
    assert solve(maze, "wave").length == 3
    assert (2, 0) in set(maze.reachable())
    with pytest.raises(BadInputError, match="found 'k'"):
        parse(text.replace("    k ", " k    "))


def test_a_lone_mark_in_the_last_corner_of_a_field_is_the_goal():
    assert parse("..#..\n#....\n..#.D\n").goals == {(4, 2)}


def test_an_e_in_the_first_of_several_doors_is_the_entrance():
    maze = parse("##E##\n#...#\n#.###\n#.#..\n#.###\n")
    assert (maze.start, solve(maze, "wave").length) == ((2, 0), 5)


def test_an_a_among_other_unknown_letters_is_no_start():
    with pytest.raises(BadInputError, match="cannot tell what it is"):
        parse("#######\n#A...G#\n#.....#\n#C...T#\n#######\n")
