"""Add to a verdict's reason what the user should know: what may be set wrongly, and who helped."""

import numpy as np

from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import WIDE_MARGINS, PilotConfig
from mazebot.pilot.exploration.finish_detector import FinishDetector
from mazebot.pilot.planning.costmap import Margins
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import MARK_THE_FINISH

_GOAL_AT_WALL = "on its map the goal is too near a wall"


def with_advice(
    verdict: Verdict,
    robot: complex,
    finish: FinishDetector,
    grid: OccupancyGrid,
    margins: Margins,
    config: PilotConfig,
) -> Verdict:
    """The verdict, with what the user may have set wrongly if it is a failure."""
    if verdict.outcome is Outcome.SOLVED or verdict.cause is Cause.BACK_AT_ENTRANCE:
        return verdict
    found_none = verdict.outcome is Outcome.NO_EXIT or verdict.cause is Cause.NO_PROOF
    parts = [verdict.reason]
    if found_none or verdict.cause is Cause.BLOCKED:
        parts.append(finish.ways_out(robot).narrow_gaps())
    goal = finish.mission.goal
    if goal is not None and (np.abs(grid.wall_points(grid.whole) - goal) < margins.squeeze).any():
        parts.append(_GOAL_AT_WALL)
    if (found_none or verdict.cause is Cause.AGAINST_A_WALL) and config.has_wide_margins:
        parts.append(WIDE_MARGINS)
    if found_none and finish.mission.seeks_open_space:
        parts.append(MARK_THE_FINISH)
    return verdict._replace(reason="; ".join(filter(None, parts)))


def with_credit(verdict: Verdict, recoveries: int) -> Verdict:
    """The verdict, which says so if the algorithm's rule alone did not get the robot out."""
    if verdict.outcome is not Outcome.SOLVED or not recoveries:
        return verdict
    help_given = "a recovery" if recoveries == 1 else f"{recoveries} recoveries"
    return verdict._replace(reason=f"{verdict.reason}, with {help_given} and not by the rule alone")
