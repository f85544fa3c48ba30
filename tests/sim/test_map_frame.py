"""The referee finds a second run's finish by the true walls, or says that it cannot."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import mazebot
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.robot.mission import REACHED_THE_GOAL, Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.map_frame import Certainty, find_map_frame
from mazebot.sim.referee import Referee
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World
from tests.helpers import SMALL, boards, box

USUAL = RunSettings(SMALL).build()
HERE = Pose(0.25, 0.25, 2.0)
# A half turn maps it onto itself.
TWIN = boards(box(-1, -0.75, 1, 0.75), [-0.5 - 0.75j, -0.5 + 0.25j], [0.5 + 0.75j, 0.5 - 0.25j])
WEST = Pose(-0.75, -0.5, math.pi / 2)
EAST = Pose(0.75, 0.5, -math.pi / 2)


def map_of(walls, start, goal):
    """What a run from that start would save, if it saw everything."""
    drawn = FloorPlan.of_outlines(start.to_local(walls.outlines))
    return replace(drawn, start=Pose(), goal=start.to_local(goal))


@pytest.mark.parametrize("mapped_from", [USUAL.start, HERE])
def test_a_map_from_a_start_that_is_known_is_placed_exactly(mapped_from):
    learnt = map_of(USUAL.walls, mapped_from, 1.25 + 0.25j)
    assert find_map_frame(learnt, USUAL.walls, HERE, USUAL.start) == (mapped_from, Certainty.KNOWN)


@pytest.mark.parametrize("mapped_from", [Pose(1.2, 1.3, -2.6), USUAL.start.then(Pose(0.09, 0, 0))])
def test_a_map_from_any_other_start_is_placed_by_its_walls(mapped_from):
    learnt = map_of(USUAL.walls, mapped_from, 1.25 + 0.25j)
    frame = find_map_frame(learnt, USUAL.walls, HERE, USUAL.start)
    assert frame.certainty is Certainty.KNOWN
    assert frame.start.to_world(learnt.goal) == pytest.approx(1.25 + 0.25j, abs=0.02)


def test_a_map_is_still_placed_after_a_board_is_added_and_the_room_is_gone():
    learnt = map_of(RunSettings(SMALL, room=0.5).build().walls, USUAL.start, 1.25 + 0.25j)
    walls = USUAL.walls + boards([1 + 1j, 1.5 + 1j])
    assert find_map_frame(learnt, walls, HERE, USUAL.start) == (USUAL.start, Certainty.KNOWN)


def test_another_mazes_map_is_not_placed():
    frame = find_map_frame(map_of(TWIN, WEST, 0.75 + 0.5j), USUAL.walls, HERE, USUAL.start)
    assert frame.certainty is Certainty.UNKNOWN


@pytest.mark.parametrize(
    ("goal", "start", "usual_start", "certainty"),
    [
        (0j, Pose(), Pose(), Certainty.KNOWN),  # both places agree on the middle
        (0.75 + 0.5j, Pose(), WEST, Certainty.ASSUMED),
        (0.75 + 0.5j, EAST, WEST, Certainty.UNKNOWN),
        (0.75 + 0.5j, EAST, Pose(), Certainty.UNKNOWN),
        (0.75 + 0.5j, Pose(), Pose(), Certainty.UNKNOWN),
    ],
)
def test_a_map_that_fits_two_places_leaves_doubt_where_they_differ(
    goal, start, usual_start, certainty
):
    assert find_map_frame(map_of(TWIN, WEST, goal), TWIN, start, usual_start).certainty is certainty


def referee_of(goal, certainty):
    return Referee(World(TWIN, WEST, Mission(goal), finish_certainty=certainty))


@pytest.mark.parametrize(
    "claim", [REACHED_THE_GOAL, Verdict(Outcome.NO_EXIT, Cause.NO_ROUTE, "so")]
)
@pytest.mark.parametrize("goal", [0j, 1 + 0j])
def test_with_an_unknown_finish_no_claim_is_upheld_or_called_false(claim, goal):
    referee = referee_of(goal, Certainty.UNKNOWN)
    assert referee.ruling is None
    assert (referee.judge(claim).outcome, referee.judge(claim).cause) == ("gave_up", "not_judged")


def test_an_assumed_finish_is_named_and_makes_no_claim_false():
    upheld = referee_of(0j, Certainty.ASSUMED).judge(REACHED_THE_GOAL)
    assert (upheld.outcome, "the referee assumed" in upheld.reason) == ("solved", True)
    assert referee_of(1 + 0j, Certainty.ASSUMED).judge(REACHED_THE_GOAL).cause == "not_judged"


def test_a_finish_that_is_marked_during_the_run_is_known():
    referee = referee_of(1 + 0j, Certainty.UNKNOWN)
    referee.change_mission(Mission(0j))
    assert referee.ruling == REACHED_THE_GOAL


def test_a_finish_that_could_not_be_placed_is_not_saved_with_the_next_map(tmp_path):
    mazebot.run(seed=1, goal=(0.25, 0.25), max_time=1, shape="curved", save_map=tmp_path / "a.yaml")
    world = RunSettings(SMALL, cell_size=1.3, from_map=tmp_path / "a.yaml").build()
    assert world.finish_certainty is Certainty.UNKNOWN
    assert SimulatedRun(world, "dijkstra").stop().map.finish == Finish()


def test_a_map_that_0_3_0_saved_is_placed_from_another_start():
    saved = Path(__file__).parents[1] / "maze/saved-by-0.3.0/map.yaml"
    world = RunSettings(SMALL, from_map=saved, start=HERE).build()
    assert np.allclose(world.learnt_from, USUAL.start)
