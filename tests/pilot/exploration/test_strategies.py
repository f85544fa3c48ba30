"""Each strategy alone, with a robot that is carried along its waypoints."""

import numpy as np
import pytest

from mazebot.algorithms.engine.walker import ENCLOSED
from mazebot.algorithms.explorer import SEEN_ALL
from mazebot.algorithms.registry import algorithm_named
from mazebot.core.geometry import Pose, no_points
from mazebot.core.outcome import Cause, Outcome
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.exploration.strategy_factory import StrategyFactory
from mazebot.pilot.planning.prior_map import SPACING, PriorMap
from mazebot.robot.events import EventLog
from mazebot.robot.mission import Mission
from tests.helpers import boards, box
from tests.pilot.scenes import HALL, TEE, costmap_at, follow, look, mapped, shifted_by

NORTH_END = 1.25 + 1.25j
SOUTH_END = 1.25 - 1.25j
# The same junction, but both arms bend, so their ends cannot be seen from it.
_ARM = np.array([-0.3, -0.3 + 0.25j, 1 + 0.25j, 1 + 1.5j, 3 + 1.5j, 3 + 1j, 1.5 + 1j, 1.5])
HOOKS = boards(_ARM, _ARM.conjugate())
# Two ways east, round either side of a block. The southern one is the shorter.
RING = boards(box(-0.3, -0.3, 2.3, 1.3), box(0.3, 0.3, 1.7, 0.7))
ACROSS_SOUTH = boards([1 - 0.3j, 1 + 0.3j])
ACROSS_NORTH = boards([1 + 0.7j, 1 + 1.3j])
NORTH_UNSEEN = np.linspace(-0.3, 0.3, 30) + 0.5j


def driven(algorithm, walls, goal=None, prior_map=None, steps=400, **config):
    grid = mapped(walls)
    factory = StrategyFactory(
        algorithm_named(algorithm), grid, PilotConfig(**config), 0, prior_map, EventLog()
    )
    strategy = factory.start(costmap_at(grid), Pose(), Mission(goal), False)
    return strategy, *follow(strategy, grid, walls, steps)


def nearest_at(track, point):
    return np.abs(track - point).argmin()


@pytest.mark.parametrize(
    ("algorithm", "first", "second"),
    [("pledge", NORTH_END, SOUTH_END), ("pledge-left", SOUTH_END, NORTH_END)],
)
def test_wall_following_turns_away_from_its_hand_and_goes_right_round(algorithm, first, second):
    strategy, track, verdict = driven(algorithm, HOOKS)
    assert verdict == ENCLOSED
    assert np.argmax(np.abs(track - first) < 0.5) < np.argmax(np.abs(track - second) < 0.5)
    assert abs(strategy.notes.counter) >= 360
    assert not strategy.finds_any_goal


def test_tremaux_walks_both_arms_of_a_junction_and_ends_with_every_door_marked_twice():
    strategy, track, verdict = driven("tremaux", HOOKS)
    assert verdict.outcome == "no_exit"
    assert min(track.imag.max(), -track.imag.min()) > 0.4
    assert {mark.times for mark in strategy.notes.marks} == {2}


def test_tremaux_turns_back_in_a_dead_end_as_soon_as_it_sees_it_whole():
    _, track, verdict = driven("tremaux", boards(box(-0.3, -0.25, 2.2, 0.25)))
    assert verdict.outcome == "no_exit"
    assert np.abs(track).max() < 1.2


def test_tremaux_crosses_a_hall_that_it_has_seen_towards_its_door():
    hall = boards([2 + 0.3j, 2 + 2j, -2 + 2j, -2 - 2j, 2 - 2j, 2 - 0.3j])
    _, track, _ = driven("tremaux", hall, steps=30)
    assert track.real.max() > 2
    assert np.abs(track[track.real < 2].imag).max() < 0.5


def test_a_wall_follower_turns_back_before_the_end_of_a_dead_end():
    _, track, verdict = driven("pledge", boards(box(-0.3, -0.25, 2.2, 0.25)))
    assert verdict == ENCLOSED
    assert 0.8 < track.real.max() < 1.4


def test_the_ball_of_string_takes_the_right_arm_first():
    _, track, _ = driven("ball-of-string", HOOKS)
    assert nearest_at(track, SOUTH_END) < nearest_at(track, NORTH_END)


def test_the_explorer_only_looks_into_arms_that_it_can_see_to_their_ends():
    _, track, verdict = driven("explorer", TEE)
    assert verdict == SEEN_ALL
    assert np.abs(track.imag).max() < 0.4


@pytest.mark.parametrize("side", [1, -1])
def test_the_explorer_takes_the_frontier_towards_its_goal(side):
    arms = [1 + 0.25j, 1 + 5j], [1 - 0.25j, 1 - 5j], [1.5 - 5j, 1.5 + 5j]
    stem = [1 + 0.25j, -0.3 + 0.25j, -0.3 - 0.25j, 1 - 0.25j]
    _, track, _ = driven("explorer", boards(stem, *arms), goal=1.25 + 4.8j * side, steps=30)
    assert track[-1].imag * side > 0.8


def by_map(walls, unseen=None, steps=70, **config):
    prior_map = PriorMap(RING.points(SPACING), no_points() if unseen is None else unseen)
    return driven("dijkstra", walls, 2 + 0j, prior_map, steps, **config)[1:]


def test_a_planner_drives_the_shorter_way_on_its_map():
    track, _ = by_map(RING, steps=25)
    assert abs(track[-1] - 2) < 0.05
    assert track.imag.max() < 0.2


def test_a_planner_goes_round_a_wall_that_its_map_lacks():
    track, _ = by_map(RING + ACROSS_SOUTH)
    assert abs(track[-1] - 2) < 0.05
    assert track.imag.max() > 0.8


@pytest.mark.parametrize("patience", [5, 14])
def test_a_planner_keeps_to_seen_floor_for_as_many_seconds_as_its_patience(patience):
    track, _ = by_map(RING + ACROSS_SOUTH, NORTH_UNSEEN, 100, blocked_patience=patience)
    blocked_at = np.argmax(track.real > 0.5) / 2
    left_at = np.argmax(track.imag > 0.3) / 2
    assert patience < left_at - blocked_at < patience + 10  # the way back takes 5 s
    assert abs(track[-1] - 2) < 0.05


def test_a_planner_whose_every_way_is_blocked_waits_and_does_not_blame_its_map():
    _, verdict = by_map(RING + ACROSS_SOUTH + ACROSS_NORTH, steps=100)
    assert verdict is None


def test_a_planner_crosses_unseen_floor_at_once_if_its_map_has_no_other_way():
    track, _ = by_map(RING, np.append(NORTH_UNSEEN, 1 + np.linspace(-0.3j, 0.3j, 30)), steps=25)
    assert abs(track[-1] - 2) < 0.05


def test_a_planner_says_at_once_that_its_map_has_no_way():
    _, track, verdict = driven("wave", TEE, prior_map=PriorMap(TEE.points(SPACING), no_points()))
    assert (verdict.outcome, verdict.cause) == (Outcome.NO_EXIT, Cause.NO_ROUTE)
    assert len(track) == 1


@pytest.mark.parametrize(
    ("walls", "was_stuck", "keeps_map"),
    [(HALL, False, True), (TEE, True, True), (HALL, True, False)],
)
def test_a_planner_drops_its_map_only_when_stuck_in_the_open(walls, was_stuck, keeps_map):
    grid = mapped(walls)
    prior_map = PriorMap(walls.points(SPACING), no_points())
    factory = StrategyFactory(
        algorithm_named("wave"), grid, PilotConfig(), 0, prior_map, EventLog()
    )
    assert factory.start(costmap_at(grid), Pose(), Mission(), was_stuck).has_whole_map == keeps_map


def test_wall_following_goes_back_when_a_wall_turns_out_to_have_been_a_person():
    person = boards([1 + 0.45j, 1.5 + 0.45j])
    grid = mapped(HOOKS + person)
    factory = StrategyFactory(algorithm_named("pledge"), grid, PilotConfig(), 0, None, EventLog())
    strategy = factory.start(costmap_at(grid), Pose(), Mission(), False)
    track, _ = follow(strategy, grid, HOOKS + person, steps=10)
    assert np.abs(track - NORTH_END).min() > 0.8
    strategy._next_review = 0  # the next call to `follow` sets the clock back
    track, _ = follow(strategy, look(grid, HOOKS, track[-1]), HOOKS, steps=20, start=track[-1])
    assert np.abs(track - NORTH_END).min() < 0.5


@pytest.mark.parametrize("algorithm", ["tremaux", "pledge", "explorer"])
def test_when_the_map_is_corrected_it_goes_on_as_if_the_walls_had_always_been_there(algorithm):
    shift = 0.3 - 0.2j
    _, undisturbed, expected = driven(algorithm, RING + ACROSS_NORTH)
    grid = mapped(RING + ACROSS_NORTH)
    factory = StrategyFactory(algorithm_named(algorithm), grid, PilotConfig(), 0, None, EventLog())
    strategy = factory.start(costmap_at(grid), Pose(), Mission(), False)
    before, _ = follow(strategy, grid, RING + ACROSS_NORTH, steps=len(undisturbed) // 2)
    correction = shifted_by(shift)
    grid.bend(correction)
    strategy.follow(correction)
    walls = RING + ACROSS_NORTH
    walls = Walls(walls.starts + shift, walls.ends + shift)
    after, verdict = follow(strategy, grid, walls, start=before[-1] + shift)
    assert verdict == expected
    assert len(before) + len(after) == pytest.approx(len(undisturbed), abs=4)
    assert after[-1] - shift == pytest.approx(undisturbed[-1], abs=0.15)
