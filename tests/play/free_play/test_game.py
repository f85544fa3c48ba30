import pytest

from mazebot import BadInputError, load, solve
from mazebot.algorithms.pledge import PLEDGE
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.algorithms.wall_follower import WALL_LEFT
from mazebot.algorithms.wave import WAVE
from mazebot.maze.cells.grid import Heading
from mazebot.play.free_play.game import Game, Rules
from mazebot.play.runner import Fog, move_of
from tests.helpers import CLOSED, SMALL

EAST = move_of(Heading.EAST)


def test_the_rival_waits_for_the_first_move_and_keeps_its_pace():
    game = Game(Rules(SMALL, TREMAUX, Fog.LIFTS, rival=WALL_LEFT, rival_pace=2))
    game.advance(5)
    assert game.rival.runner.moves == 0
    game.move(EAST)
    game.advance(1.6)
    assert (game.rival.runner.moves, game.rival_is_out) == (3, False)
    game.advance(60)
    assert game.rival_is_out


def test_a_plan_numbers_the_way_down_from_wherever_the_player_is():
    game = Game(Rules(SMALL, WAVE, Fog.NONE))
    for _ in range(2):
        game.move(EAST)
        game.plan()
        while not game.planner.solution:  # a slow machine needs several frames
            game.advance(60)
    route = solve(SMALL, WAVE, start=game.player.cell).route
    layers = game.player.layers
    assert layers.numbers[layers.all_at(route)].tolist() == list(range(len(route)))[::-1]
    with pytest.raises(BadInputError, match="no way"):
        Game(Rules(CLOSED, WAVE, Fog.NONE)).plan()


def test_only_a_planner_plans_and_only_without_fog():
    choices = [(WAVE, Fog.NONE), (WAVE, Fog.LIFTS), (TREMAUX, Fog.NONE)]
    assert [Game(Rules(SMALL, *choice)).can_plan for choice in choices] == [True, False, False]


def test_a_game_that_cannot_be_played_is_refused():
    with pytest.raises(BadInputError, match="no hints on stairs"):
        Game(Rules(load("tower"), PLEDGE, Fog.NONE))
    with pytest.raises(BadInputError, match="starts where it ends"):
        Game(Rules(SMALL.between(goal=SMALL.start), TREMAUX, Fog.NONE))
