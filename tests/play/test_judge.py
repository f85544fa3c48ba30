from mazebot import load, solve
from mazebot.algorithms import random_mouse, tremaux
from mazebot.algorithms.dijkstra import DIJKSTRA
from mazebot.algorithms.wave import WAVE
from mazebot.maze.cells.grid import Heading
from mazebot.maze.formats.micromouse import parse
from mazebot.play.judge import right_moves
from mazebot.play.runner import Runner, move_between, move_of

NORTH, EAST, SOUTH, WEST = map(move_of, Heading)

ROOM = parse("""\
o---o---o---o
|         G |
o   o   o   o
|           |
o   o   o   o
| S         |
o---o---o---o
""")


def judged(algorithm, maze, *moves):
    """Return each right move after these, with its rule."""
    runner = Runner(maze, ())
    for move in moves:
        assert runner.step(move)
    return {right.move: right.rule for right in right_moves(algorithm, runner)}


def test_every_way_that_chance_could_pick_is_right():
    onward = dict.fromkeys([NORTH, EAST, SOUTH], random_mouse.PICK)
    assert judged(random_mouse.RANDOM_MOUSE, ROOM, NORTH, EAST) == onward


def test_tremaux_reads_the_players_marks():
    lap = [NORTH, EAST, SOUTH, WEST]
    assert judged(tremaux.TREMAUX, ROOM, *lap) == {EAST: tremaux.KNOWN_JUNCTION}
    assert judged(tremaux.TREMAUX, ROOM, *lap, EAST) == {EAST: tremaux.TAKE_UNMARKED}


def test_the_first_move_of_every_shortest_route_is_right_and_no_other():
    assert judged(WAVE, ROOM, NORTH).keys() == {NORTH, EAST}
    assert judged(WAVE, ROOM, NORTH, NORTH).keys() == {EAST}


def test_dijkstra_is_judged_by_the_cost_and_the_wave_by_the_moves():
    maze = load("terrain")
    for planner, score in [(DIJKSTRA, "cost"), (WAVE, "length")]:
        best = getattr(solve(maze, planner), score)
        route = solve(maze, planner).route
        runner = Runner(maze, ())
        while rights := list(right_moves(planner, runner)):
            if not runner.moves:
                assert rights[0].move == move_between(route[0], route[1])
            runner.step(rights[-1].move)
        assert runner.cell in maze.ends()
        assert {"cost": runner.cost, "length": runner.moves}[score] == best
