"""Find the floor that a world's maze stands on: the ground, a board, or a table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.solids import Solid

# A solid is in a robot's way between these heights above the floor.
_LOWEST = 0.011  # m; a caster's height
_HIGHEST = 0.19  # m; a Burger's
_SAME_HEIGHT = 0.002  # m
_BELOW_A_START = 0.05  # m by which a start may be marked too low
_LEAST_FLOOR = 0.3  # m²
_FROM_AN_EDGE = 0.04  # m; half of a micromouse
_MOST_LEVELS = 4  # that are looked at, besides the ground
_CLEARLY = 1.25  # times as intricate as the ground


class _Level(NamedTuple):
    """A height at which a robot could stand, and the floor that is free there."""

    height: float  # m
    plan: FloorPlan
    floor: Mask

    @property
    def area(self) -> float:
        """Of the floor that is not just a ledge, in m²."""
        from scipy import ndimage

        steps = max(1, round(_FROM_AN_EDGE / self.plan.resolution))
        roomy = ndimage.binary_erosion(self.floor, iterations=steps)
        return np.count_nonzero(roomy) * self.plan.resolution**2

    @property
    def intricacy(self) -> float:
        """The length of wall along the floor, by the floor's width. A bare room has 4."""
        from scipy import ndimage

        beside_a_wall = self.floor & ndimage.binary_dilation(self.plan.blocked)
        return np.count_nonzero(beside_a_wall) / np.sqrt(self.floor.sum() + 1)

    def holds(self, point: complex) -> bool:
        return FloorPlan(self.floor, self.plan.resolution, self.plan.corner).is_solid_at(point)


def in_the_way(solid: Solid, floor: float) -> list[Points]:
    """Return the outlines of what a robot on that floor could drive into."""
    return solid.outlines(floor + _LOWEST, floor + _HIGHEST)


def floor_among(solids: Sequence[Solid], start: Floats | None) -> float:
    """Return the floor's height: that beneath the start, or else that with the most of a maze."""
    if not solids:
        return 0.0
    lowest = min(float(solid.points[..., 2].min()) for solid in solids)
    highest = max(float(solid.points[..., 2].max()) for solid in solids)
    ground = 0.0 if lowest < _HIGHEST and highest > _LOWEST else round(lowest, 3)
    heights = [
        one for one in _heights_of_tops(solids) if ground + _LOWEST < one < highest - _LOWEST
    ]
    levels = [_level_at(height, solids) for height in heights[:_MOST_LEVELS]]
    raised = [level for level in levels if level and level.area >= _LEAST_FLOOR]
    on_the_ground = _level_at(ground, solids, is_ground=True) if raised else None
    if on_the_ground is None:
        return raised[0].height if raised else ground
    if start is not None:
        place = complex(start[0], start[1])
        beneath = [one.height for one in raised if one.holds(place)]
        beneath = [height for height in beneath if height <= start[2] + _BELOW_A_START]
        if beneath or not on_the_ground.plan.is_solid_at(place):
            return max(beneath, default=ground)
    best = max(raised, key=lambda level: level.intricacy)
    has_room = on_the_ground.area >= _LEAST_FLOOR
    return (
        ground if has_room and best.intricacy < _CLEARLY * on_the_ground.intricacy else best.height
    )


def _heights_of_tops(solids: Sequence[Solid]) -> list[float]:
    """Return the heights at which there is enough level surface, with the largest first."""
    heights, areas = map(np.concatenate, zip(*(solid.tops() for solid in solids), strict=True))
    steps, which = np.unique(np.rint(heights / _SAME_HEIGHT), return_inverse=True)
    totals = np.bincount(which, areas, len(steps))
    order = np.argsort(-totals, kind="stable")
    return [
        round(float(steps[one]) * _SAME_HEIGHT, 3) for one in order if totals[one] >= _LEAST_FLOOR
    ]


def _level_at(height: float, solids: Sequence[Solid], *, is_ground: bool = False) -> _Level | None:
    """Return None if no wall stands there. The ground reaches as far as its walls do."""
    walls = [outline for solid in solids for outline in in_the_way(solid, height)]
    if not walls:
        return None
    plan = FloorPlan.of_outlines(walls)
    if is_ground:
        return _Level(height, plan, ~plan.blocked)
    surfaces = [
        outline
        for solid in solids
        for outline in solid.outlines(height - _SAME_HEIGHT, height + _SAME_HEIGHT)
    ]
    return _Level(height, plan, plan.covered_by(surfaces) & ~plan.blocked)
