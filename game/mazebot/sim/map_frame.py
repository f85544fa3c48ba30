"""Find where an earlier run's map truly lies in the world, so that a second run can be judged."""

from collections.abc import Generator

import numpy as np

from mazebot.core.geometry import Pose, no_points
from mazebot.pilot.planning.prior_map import PriorMap
from mazebot.pilot.slam.global_match import KnownFloor, Match, Surroundings

_SAME_START = 0.1  # m and rad
_AS_GOOD = 0.9  # share of the best score


def find_map_frame(learnt: PriorMap, truth: PriorMap, usual_start: Pose) -> Pose:
    """The pose of the learnt map's start in the frame of `truth`, where the robot is put down."""
    world = KnownFloor(*truth)
    starts = [Pose(), usual_start]
    near_start = _finished(world.search(Surroundings.of(learnt.walls, no_points())))
    poses = np.array([*starts, *(match.pose for match in near_start)])
    matches = world.refine(Surroundings.of(learnt.walls, no_points(), np.inf), poses)
    good = [match.pose for match in matches if match.score >= _AS_GOOD * matches[0].score]
    exact = [start for start in starts if any(start.gap_to(pose) < _SAME_START for pose in good)]
    return (exact or good or starts)[0]


def _finished(search: Generator[None, None, list[Match]]) -> list[Match]:
    while True:
        try:
            next(search)
        except StopIteration as end:
            return list(end.value)
