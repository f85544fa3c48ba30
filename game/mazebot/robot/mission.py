"""The mission, which says when a run is over.

Positions are in metres, in the frame where the robot started.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from mazebot.config.options import Option, check_limits, or_infinite, quantity, upper_limit
from mazebot.core.errors import BadInputError, look_up
from mazebot.core.finish import BOUNDS_FORM, USUAL_GOAL_RADIUS, Bounds, Finish
from mazebot.core.geometry import Floats, Mask, Points
from mazebot.core.outcome import OPEN_AIR, Cause, Outcome, Verdict
from mazebot.core.parsing import numbers

REACHED_THE_GOAL = Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, "it reached the goal")
LEFT_THE_BOUNDS = Verdict(Outcome.SOLVED, Cause.LEFT_BOUNDS, "it left the bounds")
LEFT_THE_OUTLINE = Verdict(Outcome.SOLVED, Cause.OUTSIDE, "it is outside the outline of the maze")
LEFT_BY_THE_ENTRANCE = Verdict(
    Outcome.SOLVED, Cause.LEFT_BY_ENTRANCE, "it left by the entrance, which is the only way out"
)
BACK_AT_THE_ENTRANCE = Verdict(
    Outcome.NO_EXIT,
    Cause.BACK_AT_ENTRANCE,
    "it found no other opening, and is back at the entrance",
)
AGAINST_A_WALL = Verdict(
    Outcome.GAVE_UP,
    Cause.AGAINST_A_WALL,
    "it stands too near to a wall to drive off without touching; move it off the wall",
)
MARK_THE_FINISH = "if the maze stands in a room, mark the finish with a goal or bounds"

BOUNDS = Option(
    BOUNDS_FORM,
    "the run is solved on leaving this rectangle; x is ahead at the start",
    Bounds.parse,
)
EXIT_CLEARANCE = or_infinite(
    quantity("m", 0.3, 2.5, "count any spot as outside if no wall is this near"),
    "by default, or with 0, the robot must leave the maze's outline",
)
GOAL_RADIUS = quantity("m", 0.1, 5, "the run is solved this near to the goal")
_ANSWERS = {"yes": True, "no": False, "true": True, "false": False, "auto": None}
ENTRANCE = Option(
    "yes|no",
    "whether it starts at the entrance, and must leave by another opening (default: as it looks)",
    lambda name, text: look_up(name, text, _ANSWERS),
)
# The options that say, with the finish, what is solved
FINISH_RULES = ("exit_clearance", "entrance", "goal_radius")

_GOAL = Option(
    "X,Y",
    "metres from the start, where x is ahead",
    lambda name, text: complex(*numbers(name, text, "X,Y")),
)
_DETOUR = 0.5  # m that it explores open floor farther from the goal than it has been
_WIDEST_CROSSING = 1.9  # m from any wall, where two of the widest corridors cross


@dataclass(frozen=True)
class Mission:
    """The finish that the robot must reach, and the limits of its run.

    The robot must reach `goal` or leave `bounds`. With neither, it must find open space outside the
    maze's outline. If `exit_clearance` is given, any spot with no wall so near will do.
    If it starts at an entrance, it must leave by another opening, where there is one.
    """

    goal: Annotated[complex | None, _GOAL] = None
    bounds: Annotated[Bounds | None, BOUNDS] = None
    exit_clearance: Annotated[float, EXIT_CLEARANCE] = math.inf
    max_speed: Annotated[float, upper_limit("m/s", 0.03, "drive no faster than this")] = math.inf
    max_time: Annotated[float, upper_limit("s", 0, "give up after driving this long")] = math.inf
    max_radius: Annotated[float, upper_limit("m", 0, "give up this far from the start")] = math.inf
    entrance: Annotated[bool | None, ENTRANCE] = None  # None: as the walls round the start look
    goal_radius: Annotated[float, GOAL_RADIUS] = USUAL_GOAL_RADIUS

    def __post_init__(self) -> None:
        check_limits(self)
        if self.goal is not None and not cmath.isfinite(self.goal):
            raise BadInputError("goal must be two finite numbers")
        if self.bounds is not None and not self.bounds.distance_outside(0j) < 0:
            raise BadInputError("bounds must be x_min, y_min, x_max, y_max round the start at 0, 0")

    @property
    def finish(self) -> Finish:
        return Finish(self.goal, self.bounds)

    def with_finish(self, finish: Finish) -> "Mission":
        return replace(self, goal=finish.goal, bounds=finish.bounds)

    def has_finish_of(self, other: "Mission") -> bool:
        """Whether the two differ in their limits at most."""
        rules = ("finish", *FINISH_RULES)
        return all(getattr(self, name) == getattr(other, name) for name in rules)

    @property
    def seeks_open_space(self) -> bool:
        return self.goal is None and self.bounds is None

    @property
    def must_leave_outline(self) -> bool:
        return self.seeks_open_space and self.exit_clearance == math.inf

    @property
    def open_air(self) -> float:
        """The distance from every wall, in metres, at which a spot may be outside."""
        return OPEN_AIR if self.exit_clearance == math.inf else self.exit_clearance

    @property
    def seeks_only_goal(self) -> bool:
        return self.goal is not None and self.bounds is None

    @property
    def landmarks(self) -> list[complex]:
        """The start, the goal, and the nearest point of the bounds."""
        points = [0j]
        if self.goal is not None:
            points.append(self.goal)
        if self.bounds is not None:
            points.append(self.bounds.nearest_side)
        return points

    @property
    def outside(self) -> Verdict:
        """The verdict for a robot that has reached open space."""
        return Verdict(
            Outcome.SOLVED, Cause.OUTSIDE, f"it is outside, with no wall within {self.open_air:g} m"
        )

    def ends_at(self, points: Points, clearances: Floats) -> Mask:
        """Return which points may be at the finish, by their distances to a wall.

        If the robot must leave the outline, that is for the caller to judge.
        """
        ends = (clearances >= self.open_air) & self.seeks_open_space
        if self.goal is not None:
            ends |= np.abs(points - self.goal) <= self.goal_radius
        if self.bounds is not None:
            ends |= self.bounds.distance_outside(points) > 0
        return ends

    def arrival_at(self, point: complex, clearance: float) -> Verdict | None:
        """Return the verdict for a robot at this point, or None if it is not at the finish."""
        if not self.ends_at(np.array(point), np.array(clearance)):
            return None
        if self.bounds is not None and self.bounds.distance_outside(point) > 0:
            return LEFT_THE_BOUNDS
        return self.outside if self.seeks_open_space else REACHED_THE_GOAL

    def is_off_course(self, points: Points, clearances: Floats, trail: Sequence[complex]) -> Mask:
        """Return which points are not worth exploring in the search for a goal.

        The open floor round a maze has no end. So it is explored only beside walls, which leads
        round them, and where it is about as near to the goal as the robot has ever been.
        """
        if self.goal is None or self.bounds is not None:
            return np.zeros(np.shape(points), bool)
        nearest = np.abs(np.array(trail) - self.goal).min()
        is_far = np.abs(points - self.goal) > nearest + _DETOUR
        return is_far & (clearances > min(self.exit_clearance, _WIDEST_CROSSING))

    def limit_reached(self, time: float, robot: complex) -> Verdict | None:
        """Return the verdict for a robot that has driven too long or too far, or else None."""
        if time > self.max_time:
            return Verdict(
                Outcome.GAVE_UP, Cause.OUT_OF_TIME, f"it ran out of time after {self.max_time:g} s"
            )
        if abs(robot) > self.max_radius:
            return Verdict(
                Outcome.GAVE_UP, Cause.TOO_FAR, f"it is over {self.max_radius:g} m from the start"
            )
        return None
