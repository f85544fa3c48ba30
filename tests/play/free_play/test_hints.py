from mazebot import load, solve
from mazebot.algorithms.compass import COMPASS
from mazebot.algorithms.pledge import PLEDGE
from mazebot.algorithms.registry import algorithm_named
from mazebot.maze.cells.grid import Heading
from mazebot.play.algorithms import IN_THE_GAME
from mazebot.play.free_play.game import Game, Rules
from mazebot.play.runner import Fog, move_of
from tests.strategies import can_finish, given, hypothesis, mazes, seeded, st, terrains, towers

NORTH, EAST, SOUTH, WEST = map(move_of, Heading)


def one_of(*names):
    return st.sampled_from([algorithm_named(name) for name in names])


def by_hints(maze, algorithm, first=(), most=3000):
    hypothesis.assume(maze.start not in maze.ends())
    game = Game(Rules(maze, algorithm, Fog.NONE))
    walk = [maze.start]
    for move in first:
        game.move(move)
    game.toggle_hints()
    while game.hint and game.hint.move and len(walk) < most:
        assert game.move(game.hint.move)
        walk.append(game.player.cell)
    return game, walk


@seeded
@given(
    mazes(),
    one_of("wall-left", "wall-right", "pledge", "pledge-left", "ball-of-string") | st.just(COMPASS),
)
def test_the_hints_are_the_algorithms_own_moves(maze, algorithm):
    own = solve(maze, algorithm).walk
    assert by_hints(maze, algorithm, most=len(own))[1] == own


@seeded
@given(mazes(goal=True) | towers(), one_of("tremaux", "ball-of-string"))
def test_hints_by_chalk_or_string_reach_the_goal_or_stop(maze, algorithm):
    game, walk = by_hints(maze, algorithm)
    assert game.is_over == can_finish(maze)
    assert len(walk) < 3000


@seeded
@given(terrains())
def test_dijkstras_hints_cost_the_least(maze):
    game, _ = by_hints(maze, algorithm_named("dijkstra"))
    assert (game.player.cost if game.is_over else None) == solve(maze, "dijkstra").cost


@seeded
@given(
    mazes(sides=(2, 6)),
    st.sampled_from([algorithm for algorithm in IN_THE_GAME if algorithm.gives_hints]),
    st.lists(st.sampled_from([NORTH, EAST, SOUTH, WEST]), max_size=30),
)
def test_after_any_wandering_a_hint_is_an_open_way_with_a_reason(maze, algorithm, wandering):
    game, _ = by_hints(maze, algorithm, wandering, most=10)
    assert game.is_over or len(game.hint.why) > 10


def test_a_pledge_hint_that_changes_hands_says_so_and_why():
    game = Game(Rules(load("hall"), PLEDGE, Fog.NONE))
    game.move(NORTH)
    game.move(EAST)
    game.toggle_hints()
    assert game.player.counter == 1
    assert "past zero, so until you are back there use your left hand" in str(game.hint)
