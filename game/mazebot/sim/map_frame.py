"""Find where an earlier run's map truly lies, so that the referee knows a second run's finish.

A map's file does not say where in the maze its run began. So the referee lays the whole map over
the true walls, at every position and angle, and keeps the places where it fits. It uses nothing
that the pilot senses or believes, and none of the pilot's code.
"""

import math
from enum import Enum
from typing import NamedTuple

import numpy as np
from scipy import fft, ndimage
from scipy.spatial import cKDTree

from mazebot.core.finish import Finish
from mazebot.core.geometry import Floats, Mask, Points, Pose, as_columns, thinned
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.walls import Walls

# In metres:
_SQUARE = 0.1  # the side of a square of the rough search
_SEARCHED = 6.0  # the rough search uses the map this far from its start
_GRAIN = 0.05  # between the points that are counted
_ON_A_WALL = 0.07  # a mapped wall that is this near to a true wall agrees with it
_OPEN_FLOOR = 0.12  # mapped floor is surely floor this far from a wall and from the unseen
_SAME_PLACE = 0.25  # two fits are one, if the map's walls move less than this between them
_MAP_NOISE = 0.05  # the same, for a fit and a start that is known exactly

_MOST_PLACES = 30  # of the rough search, that are looked at closely
_FITTING_ROUNDS = 12
_FITTING_POINTS = 300
_LEAST_AGREEMENT = 0.3  # share of the mapped walls; the map may show a room that is now gone
_MOST_CONFLICTS = 0.3  # for each point that agrees; a board may have been moved
_CLEAR_LEAD = 8  # points by which one place must beat another, about 0.3 m of wall


class Certainty(Enum):
    """How well the referee knows where the finish is."""

    KNOWN = "known"
    ASSUMED = "assumed"  # the map fits several places, and the maze's own start is one of them
    UNKNOWN = "unknown"


class MapFrame(NamedTuple):
    """Where the run that made a map began, and whether that places the map's finish for sure."""

    start: Pose
    certainty: Certainty


class _Fit(NamedTuple):
    """One place for the map, with the numbers of points for it and against it."""

    start: Pose
    agreements: int
    conflicts: int

    @property
    def score(self) -> int:
        return self.agreements - self.conflicts


def find_map_frame(learnt: FloorPlan, walls: Walls, start: Pose, usual_start: Pose) -> MapFrame:
    """Place the map among the true walls. `start` is this run's, and `usual_start` the maze's."""
    places = _MapOverWalls(learnt, walls).places([start, usual_start])
    if not places:
        return MapFrame(start, Certainty.UNKNOWN)
    known_starts = [place for place in (start, usual_start) if place in places]
    likeliest = (known_starts or places)[0]
    finish = learnt.finish.to_local(learnt.start or Pose())
    if all(_is_same(finish.to_world(likeliest), finish.to_world(place)) for place in places):
        return MapFrame(likeliest, Certainty.KNOWN)
    if set(known_starts) == {usual_start}:
        return MapFrame(usual_start, Certainty.ASSUMED)
    return MapFrame(likeliest, Certainty.UNKNOWN)


def _is_same(one: Finish, other: Finish) -> bool:
    if one.goal is not None and other.goal is not None and abs(one.goal - other.goal) > _MAP_NOISE:
        return False
    if one.bounds and other.bounds:
        return bool(np.abs(one.bounds.distance_outside(other.bounds.corners)).max() <= _MAP_NOISE)
    return True


class _MapOverWalls:
    """A map, in the frame of its own start, that can be laid anywhere over the true walls."""

    def __init__(self, learnt: FloorPlan, walls: Walls) -> None:
        own_start = learnt.start or Pose()
        is_floor = ~learnt.blocked
        if learnt.unknown is not None:
            is_floor &= ~learnt.unknown
        is_open = ndimage.distance_transform_edt(is_floor) * learnt.resolution > _OPEN_FLOOR
        self._mapped_walls = own_start.to_local(thinned(learnt.points_of(learnt.blocked), _GRAIN))
        self._mapped_floor = own_start.to_local(thinned(learnt.points_of(is_open), _GRAIN))
        self._true_walls = walls.points(0.01)
        self._nearest_wall = cKDTree(as_columns(self._true_walls))
        self._low, self._high = walls.extent

    def places(self, known_starts: list[Pose]) -> list[Pose]:
        """Return every start from which the map fits about as well as it can, the best first.

        A place that is one of `known_starts`, as far as the map can show, is returned as that.
        """
        fits = [self._fit_near(guess) for guess in [*known_starts, *self._rough_places()]]
        fits.sort(key=lambda fit: -fit.score)
        best = fits[0]
        is_too_little = best.agreements < _LEAST_AGREEMENT * len(self._mapped_walls)
        if is_too_little or best.conflicts > _MOST_CONFLICTS * best.agreements:
            return []
        # If even the best fit has conflicts, the maze has changed, and the lead must be larger.
        good_enough = best.score - _CLEAR_LEAD - 2 * best.conflicts
        places = self._distinct([fit.start for fit in fits if fit.score >= good_enough])
        return [self._exactly(place, known_starts) for place in places]

    def _rough_places(self) -> list[Pose]:
        """Try each square as the start, with each angle, and return the best places.

        A mapped wall near a true wall scores a point, and mapped floor there loses one. For one
        angle, the Fourier transform gives the scores of all the squares at once.
        """
        walls = thinned(self._mapped_walls, _SQUARE)
        reach = min(float(np.abs(walls).max()), _SEARCHED)
        walls = walls[np.abs(walls) <= reach]
        floor = thinned(self._mapped_floor, _SQUARE)
        floor = floor[np.abs(floor) <= reach]
        corner = self._low - reach * (1 + 1j)
        size = (self._high - corner + reach * (1 + 1j)) / _SQUARE
        shape = (fft.next_fast_len(int(size.real) + 2), fft.next_fast_len(int(size.imag) + 2))
        is_empty = _counted(self._true_walls - corner, shape) == 0
        near_a_wall = fft.rfft2(np.exp(-(ndimage.distance_transform_edt(is_empty) ** 2)))

        found = []
        for yaw in np.arange(0, math.tau, 1.5 * _SQUARE / max(reach, 1.0)):
            turn = Pose(yaw=yaw).facing
            turned_map = _counted(walls * turn, shape) - _counted(floor * turn, shape)
            scores = fft.irfft2(near_a_wall * fft.rfft2(turned_map).conj(), shape)
            xs, ys = np.nonzero(scores > 0.8 * scores.max())
            for best in np.argsort(-scores[xs, ys])[:_MOST_PLACES]:
                position = corner + complex(xs[best], ys[best]) * _SQUARE
                found.append((scores[xs[best], ys[best]], Pose.at(position, yaw)))
        found.sort(reverse=True)
        return self._distinct([place for score, place in found if score > 0.75 * found[0][0]])

    def _fit_near(self, guess: Pose) -> _Fit:
        """Move the map until its walls lie on the nearest true walls, by least squares."""
        start = guess
        sample = self._mapped_walls[:: 1 + len(self._mapped_walls) // _FITTING_POINTS]
        for _ in range(_FITTING_ROUNDS):
            points = start.to_world(sample)
            gaps, nearest = self._nearest_wall.query(as_columns(points))
            towards = (self._true_walls[nearest] - points) / np.maximum(gaps, 1e-9)
            lever = ((points - start.position).conjugate() * towards).imag
            # How much of each gap a step in x, in y and in yaw would close.
            effects = np.column_stack([towards.real, towards.imag, lever])
            trust = 1 / (1 + (gaps / _ON_A_WALL) ** 2)  # a far wall is probably another one
            step = np.linalg.lstsq(effects * trust[:, None], gaps * trust, rcond=None)[0]
            start = Pose(*(np.array(start) + step).tolist())
        return self._counted_at(start)

    def _counted_at(self, start: Pose) -> _Fit:
        walls = start.to_world(self._mapped_walls)
        agrees = self._is_near_a_wall(walls, _ON_A_WALL)
        is_in_maze = (
            (walls.real > self._low.real)
            & (walls.real < self._high.real)
            & (walls.imag > self._low.imag)
            & (walls.imag < self._high.imag)
        )
        walls_on_floor = self._is_near_a_wall(start.to_world(self._mapped_floor), _GRAIN / 2)
        conflicts = (is_in_maze & ~agrees).sum() + walls_on_floor.sum()
        return _Fit(start, int(agrees.sum()), int(conflicts))

    def _is_near_a_wall(self, points: Points, within: float) -> Mask:
        gaps, _ = self._nearest_wall.query(as_columns(points), distance_upper_bound=within)
        return np.isfinite(gaps)

    def _distinct(self, places: list[Pose]) -> list[Pose]:
        """Keep the first of each group of places that are nearly the same."""
        kept: list[Pose] = []
        for place in places:
            if all(self._shift(place, other) > _SAME_PLACE for other in kept):
                kept.append(place)
            if len(kept) == _MOST_PLACES:
                break
        return kept

    def _exactly(self, place: Pose, known_starts: list[Pose]) -> Pose:
        nearest = min(known_starts, key=lambda start: self._shift(place, start))
        return nearest if self._shift(place, nearest) < _MAP_NOISE else place

    def _shift(self, one: Pose, other: Pose) -> float:
        """How far the map's walls move between two places, in metres, as a mean."""
        sample = self._mapped_walls[:: 1 + len(self._mapped_walls) // 50]
        return float(np.abs(one.to_world(sample) - other.to_world(sample)).mean())


def _counted(points: Points, shape: tuple[int, int]) -> Floats:
    """Count the points in each square of a grid. Points beyond an edge wrap round."""
    x = np.rint(points.real / _SQUARE).astype(int) % shape[0]
    y = np.rint(points.imag / _SQUARE).astype(int) % shape[1]
    counts = np.bincount(x * shape[1] + y, minlength=shape[0] * shape[1])
    return counts.reshape(shape).astype(float)
