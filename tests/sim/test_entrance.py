"""The referee's rule of the entrance, with a robot that is led along a given way."""

import math
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from mazebot.core.finish import Bounds
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.mission import (
    BACK_AT_THE_ENTRANCE,
    LEFT_BY_THE_ENTRANCE,
    LEFT_THE_OUTLINE,
    Mission,
)
from mazebot.sim.referee import Referee
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.shortest_route import shortest_route
from mazebot.sim.world import World
from tests.helpers import boards

WORLDS = Path(__file__).parent / "worlds"
OUT_OF_TIME = Verdict(Outcome.GAVE_UP, Cause.OUT_OF_TIME, "it ran out of time")

# A box of 3 m by 1.6 m. The entrance is at the bottom of its west side, the exit at the top of its
# east side, and a wall stands between them.
THROUGH = boards([0.8j, 1.6j, 3 + 1.6j], [0, 3, 3 + 0.8j], [1.5, 1.5 + 0.8j])
ONE_OPENING = THROUGH + boards([3 + 0.8j, 3 + 1.6j])
JUST_INSIDE = Pose(0.4, 0.4, 0)
OUTSIDE = Pose(-0.7, 0.4, 0)
FAR_OUTSIDE = Pose(-1.5, 0.4, 0)
IN = [0.7 + 0.4j]
BACK_OUT = [-0.7 + 0.4j]
TO_THE_EXIT = [0.7 + 0.4j, 1.2 + 1.2j, 3.7 + 1.2j]
ROUND_THE_OUTSIDE = [-0.7 + 0.4j, -0.7 + 2.3j, 3.7 + 2.3j, 3.7 + 1.2j]
FROM_EAST_TO_WEST = [*ROUND_THE_OUTSIDE, *TO_THE_EXIT[::-1], *BACK_OUT]
NOSE_IN_AND_OUT = [2.5 + 1.2j, 3.7 + 1.2j]


def lead(referee, way):
    for here, there in pairwise([referee.trail[-1], *way]):
        for point in np.linspace(here, there, 100):
            referee.watch(0.0, Pose.at(point, 0), False)
    return referee


def led(walls, start, way, **mission):
    return lead(Referee(World(walls, start, Mission(**mission))), way)


@pytest.mark.parametrize(
    ("start", "says", "middle"),
    [
        (JUST_INSIDE, None, 0.4j),
        (Pose(0, 0.4, 0), None, 0.4j),
        (Pose(0.75, 0.6, 0.9), None, 0.4j),
        (Pose(-1, 0.4, -0.9), None, 0.4j),
        (Pose(3.5, 1.2, math.pi), None, 3 + 1.2j),
        (Pose(0.4, 0.4, math.pi), None, None),  # it faces out
        (Pose(0.4, 0.4, math.pi / 2), None, None),
        (Pose(1.2, 0.4, 0), None, None),  # in the second cell
        (Pose(0.4, 1.2, 0), None, None),  # in the cell beside it
        (Pose(-1.5, 0.4, 0), None, None),
        (Pose(0.3, -0.4, 0), None, None),  # near it, but behind a wall
        (JUST_INSIDE, False, None),
        (Pose(1.2, 1.2, 2), True, 0.4j),
    ],
)
def test_a_start_is_at_an_entrance_if_it_faces_in_from_near_an_opening(start, says, middle):
    entrance = World(THROUGH, start, Mission(entrance=says)).entrance
    assert (entrance and entrance.middle) == (middle and pytest.approx(middle, abs=0.05))


def test_a_run_to_a_goal_has_no_entrance():
    referee = led(THROUGH, JUST_INSIDE, BACK_OUT, goal=-1.1 + 0j)
    assert (referee.world.entrance, referee.ruling.cause) == (None, Cause.REACHED_GOAL)


@pytest.mark.parametrize(
    ("start", "way"),
    [
        (JUST_INSIDE, TO_THE_EXIT),
        (OUTSIDE, TO_THE_EXIT),
        (JUST_INSIDE, BACK_OUT + TO_THE_EXIT),
        (OUTSIDE, TO_THE_EXIT + NOSE_IN_AND_OUT),
        (Pose(1.2, 0.4, 0), BACK_OUT),  # it began farther in
        (FAR_OUTSIDE, FROM_EAST_TO_WEST),  # it has no entrance, until it goes in by one
        (OUTSIDE, FROM_EAST_TO_WEST + TO_THE_EXIT),
        (JUST_INSIDE, [*ROUND_THE_OUTSIDE, *TO_THE_EXIT[::-1], *TO_THE_EXIT]),  # back to its cell
        (OUTSIDE, [*ROUND_THE_OUTSIDE, 2.97 + 1.2j, *ROUND_THE_OUTSIDE[::-1], *TO_THE_EXIT]),
    ],
)
def test_a_way_through_the_maze_is_solved(start, way):
    referee = led(THROUGH, start, way)
    assert referee.ruling == LEFT_THE_OUTLINE
    assert referee.judge(LEFT_THE_OUTLINE).outcome == "solved"


@pytest.mark.parametrize(
    ("start", "way", "why"),
    [
        (JUST_INSIDE, BACK_OUT, "it left only by the entrance"),
        (OUTSIDE, IN + BACK_OUT, "it left only by the entrance"),
        (JUST_INSIDE, ROUND_THE_OUTSIDE, "it left only by the entrance"),
        (OUTSIDE, [-3 + 0.4j], "it never went in"),
        (OUTSIDE, ROUND_THE_OUTSIDE, "it never went in"),
        (OUTSIDE, ROUND_THE_OUTSIDE + NOSE_IN_AND_OUT, "it went round the outside"),
        (OUTSIDE, FROM_EAST_TO_WEST, "it left only by the entrance"),
        (JUST_INSIDE, ROUND_THE_OUTSIDE + NOSE_IN_AND_OUT, "it went round the outside"),
        (OUTSIDE, IN + ROUND_THE_OUTSIDE + NOSE_IN_AND_OUT, "it went round the outside"),
    ],
)
def test_any_other_way_is_not_and_the_reason_says_why(start, way, why):
    referee = led(THROUGH, start, way)
    claimed = referee.judge(LEFT_THE_OUTLINE)
    timed_out = referee.judge(OUT_OF_TIME)
    assert (referee.ruling, claimed.cause) == (None, Cause.FALSE_SOLVED)
    assert timed_out.cause is Cause.OUT_OF_TIME
    assert why in claimed.reason
    assert why in timed_out.reason


def test_it_is_out_only_when_the_whole_robot_is():
    assert led(THROUGH, JUST_INSIDE, [*TO_THE_EXIT[:-1], 3.06 + 1.2j]).ruling is None
    assert led(THROUGH, JUST_INSIDE, [*TO_THE_EXIT[:-1], 3.2 + 1.2j]).ruling == LEFT_THE_OUTLINE


@pytest.mark.parametrize(
    ("walls", "start", "claim", "cause"),
    [
        (ONE_OPENING, JUST_INSIDE, LEFT_BY_THE_ENTRANCE, Cause.LEFT_BY_ENTRANCE),
        (ONE_OPENING, JUST_INSIDE, BACK_AT_THE_ENTRANCE, Cause.FALSE_NO_EXIT),
        (ONE_OPENING, OUTSIDE, BACK_AT_THE_ENTRANCE, Cause.BACK_AT_ENTRANCE),
        (ONE_OPENING, OUTSIDE, LEFT_BY_THE_ENTRANCE, Cause.FALSE_SOLVED),
        (ONE_OPENING, OUTSIDE, LEFT_THE_OUTLINE, Cause.FALSE_SOLVED),
        # A robot that stands on the line may take itself to be on either side.
        (ONE_OPENING, Pose(0, 0.4, 0), LEFT_BY_THE_ENTRANCE, Cause.LEFT_BY_ENTRANCE),
        (ONE_OPENING, Pose(0, 0.4, 0), BACK_AT_THE_ENTRANCE, Cause.BACK_AT_ENTRANCE),
        (THROUGH, JUST_INSIDE, LEFT_BY_THE_ENTRANCE, Cause.FALSE_SOLVED),
        (THROUGH, JUST_INSIDE, BACK_AT_THE_ENTRANCE, Cause.FALSE_NO_EXIT),
        (THROUGH, OUTSIDE, BACK_AT_THE_ENTRANCE, Cause.FALSE_NO_EXIT),
    ],
)
def test_a_claim_on_coming_back_depends_on_the_other_openings(walls, start, claim, cause):
    assert led(walls, start, IN + BACK_OUT).judge(claim).cause is cause


def test_to_call_the_exit_the_only_opening_is_false():
    result = led(THROUGH, JUST_INSIDE, TO_THE_EXIT).judge(LEFT_BY_THE_ENTRANCE)
    assert result.cause is Cause.FALSE_SOLVED


@pytest.mark.parametrize(
    "barrier",
    [
        [3 + 0.8j, 3 + 1.46j],  # leaves a slit of the exit
        [1.5 + 0.8j, 1.5 + 1.6j],  # shuts off the half that has the exit
    ],
)
def test_an_opening_that_the_robot_cannot_use_is_no_other_way_out(barrier):
    walls = THROUGH + boards(barrier)
    assert led(walls, JUST_INSIDE, BACK_OUT).ruling == LEFT_BY_THE_ENTRANCE
    assert led(walls, OUTSIDE, IN + BACK_OUT).ruling is None


@pytest.mark.parametrize("finish", [{"bounds": Bounds(-1, -2, 3, 2)}, {"exit_clearance": 0.9}])
def test_the_rule_holds_with_a_marked_finish(finish):
    assert led(THROUGH, JUST_INSIDE, [-2 + 0.4j], **finish).ruling is None
    assert led(THROUGH, JUST_INSIDE, [*TO_THE_EXIT, 5 + 1.2j], **finish).ruling.outcome == "solved"
    assert led(ONE_OPENING, JUST_INSIDE, [-2 + 0.4j], **finish).ruling == LEFT_BY_THE_ENTRANCE


def test_bounds_that_cut_through_the_entrances_cell_are_no_way_out():
    bounds = Bounds(-0.1, -2, 2, 2)
    assert led(THROUGH, JUST_INSIDE, [0.2 + 0.4j], bounds=bounds).ruling is None
    inside = [*TO_THE_EXIT[:-1], 2.6 + 1.2j]
    assert led(THROUGH, JUST_INSIDE, inside, bounds=bounds).ruling.cause is Cause.LEFT_BOUNDS


def test_the_option_overrides_how_the_start_looks():
    assert led(THROUGH, JUST_INSIDE, BACK_OUT, entrance=False).ruling == LEFT_THE_OUTLINE
    assert led(THROUGH, OUTSIDE, IN + BACK_OUT, entrance=False).ruling == LEFT_THE_OUTLINE
    assert led(THROUGH, OUTSIDE, [-3 + 0.4j], entrance=False).ruling is None
    assert led(THROUGH, Pose(1.2, 0.4, 2), BACK_OUT, entrance=True).ruling is None


def test_a_look_into_a_niche_of_the_outer_wall_does_not_make_it_the_entrance():
    niche = boards([0.8j, -0.8 + 0.8j], [1.6j, -0.8 + 1.6j])
    way = [-1.4 + 0.4j, -1.4 + 1.2j, -0.4 + 1.2j, -1.4 + 1.2j, -1.4 + 0.4j, *TO_THE_EXIT]
    assert led(THROUGH + niche, Pose(-1, 0.4, 0), way).ruling == LEFT_THE_OUTLINE


def test_a_look_into_a_niche_after_the_exit_does_not_undo_the_run():
    niche = boards([3, 3.8], [3 + 0.8j, 3.8 + 0.8j])
    way = [*TO_THE_EXIT, 4.4 + 1.2j, 4.4 + 0.4j, 3.4 + 0.4j, 4.4 + 0.4j]
    assert led(THROUGH + niche, JUST_INSIDE, way).ruling == LEFT_THE_OUTLINE


def test_a_second_run_starts_at_the_entrance_too():
    first = World(THROUGH, JUST_INSIDE)
    second = replace(first, learnt=first.as_map())
    assert lead(Referee(second), BACK_OUT).ruling is None
    assert lead(Referee(second), TO_THE_EXIT).ruling == LEFT_THE_OUTLINE


def test_each_run_is_judged_from_where_it_begins():
    referee = led(THROUGH, JUST_INSIDE, TO_THE_EXIT)
    lead(referee, [JUST_INSIDE.position]).start_clock()
    assert lead(referee, BACK_OUT).ruling is None


@pytest.mark.parametrize("start", [JUST_INSIDE, OUTSIDE])
def test_the_shortest_route_leads_from_the_entrance_to_the_exit(start):
    past_the_middle_wall = abs(1.5 + 0.93j - start.position) + 1.63
    assert shortest_route(World(THROUGH, start)).length == pytest.approx(
        past_the_middle_wall, abs=0.12
    )


def test_with_one_opening_only_a_start_inside_has_a_shortest_route():
    assert shortest_route(World(ONE_OPENING, JUST_INSIDE)).length == pytest.approx(0.55, abs=0.06)
    assert shortest_route(World(ONE_OPENING, OUTSIDE)) is None


def test_an_sdf_world_is_left_by_its_east_opening_and_not_by_the_corner_behind_the_robot():
    world = RunSettings(str(WORLDS / "through.sdf"), start=(0.2, 0, 0)).build()
    assert world.entrance.middle == pytest.approx(0, abs=0.05)
    assert lead(Referee(world), [-2]).ruling is None
    assert lead(Referee(world), [1 + 0.8j, 3.3 + 0.8j]).ruling == LEFT_THE_OUTLINE
