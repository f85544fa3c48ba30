"""The far map: a coarse map of the walls as far as the lidar reaches, and its latest views.

The robot drives by the occupancy grid. This map only serves to tell the inside from the outside,
where it matters that no wall is there. A ray that passes is weak evidence of that: a dark or
glossy board returns nothing, and a tilted lidar looks over a low one. So it also learns from what
distance the walls that it knows are missed.
"""

from collections import deque
from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, dot
from mazebot.pilot.grid_layer import CELL, GridLayer, GridWindow, box_round
from mazebot.pilot.perception.polar import SECTORS, sector_of
from mazebot.pilot.perception.registered_scan import RegisteredScan
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.line_features import LineFeatures

GRAIN = 0.1  # m, the side of its cells
FAR_RANGE = 7.0  # m

_SCALE = CELL / GRAIN  # its layers hold the world shrunk by this, so that their cells are coarser
_IS_WALL = 3  # scans with a return in the cell
_MOST_EVIDENCE = 6
_BESIDE = 0.15  # m to each side of a wall's cell, where rays must pass too
_BEYOND = 0.3  # m that they must go on
_VIEW_STEP = 0.2  # m between two views that are kept
_VIEW_EVERY = 2.0  # s between them, for a robot that stands or turns
_VIEWS = 300
_BAND = 0.5  # m; hits and misses are counted in bands of distance
_FEWEST_MISSES = 15
_TOO_OFTEN = 0.1  # share of the known walls that are missed
_NEAR = 1.4  # m, within which the robot tells people from walls
_ALWAYS_SEEN = 1.1  # m, within which any board returns
_BACK_TO_BACK = -0.8  # cosine of the angle between two normals


class _View(NamedTuple):
    """How far the rays of one scan went, in each sector round the lidar."""

    lidar: complex
    reach: Floats  # m
    is_silent: Mask  # the rays had no return

    @classmethod
    def of(cls, scan: RegisteredScan) -> "_View":
        filtered = scan.filtered
        is_open = np.append(np.zeros(len(scan.hits), bool), filtered.gaps.is_open)
        lengths = np.where(is_open, np.inf, np.abs(scan.ends - scan.lidar))
        bearings = np.angle(np.append(filtered.returns.points, filtered.gaps.points))
        reach = scan.fan.least(np.minimum(lengths, filtered.sight(bearings)))
        is_silent = scan.fan.least(is_open)
        return cls(scan.lidar, reach[scan.sector_wedges], is_silent[scan.sector_wedges])


class _MissRate:
    """How often one kind of ray passes through a known wall, by the distance to that wall."""

    def __init__(self) -> None:
        self._hits = np.zeros(round(FAR_RANGE / _BAND) + 1)
        self._misses = np.zeros_like(self._hits)

    def count(self, hits: Floats, misses: Floats) -> None:
        """Add the distances of the walls that one scan has hit, and of those that it has missed."""
        for counts, distances in ((self._hits, hits), (self._misses, misses)):
            counts += np.bincount((distances / _BAND).astype(int), minlength=len(counts))

    @property
    def trusted_range(self) -> float:
        """The metres up to which such a ray shows that no wall is there."""
        is_often = self._misses > _TOO_OFTEN * (self._hits + self._misses)
        (bad_bands,) = np.nonzero(is_often & (self._misses >= _FEWEST_MISSES))
        return float(bad_bands[0] * _BAND) if len(bad_bands) else FAR_RANGE


class Views:
    """Some views, and how many metres of their rays can be trusted, with a return and without."""

    def __init__(self, views: list[_View], returned_range: float, silent_range: float) -> None:
        self.lidars = np.array([view.lidar for view in views], complex)
        self._reach = np.array([view.reach for view in views]).reshape(-1, SECTORS)
        self._is_silent = np.array([view.is_silent for view in views], bool).reshape(-1, SECTORS)
        self._returned_range = max(returned_range, _ALWAYS_SEEN)
        self._silent_range = max(silent_range, _ALWAYS_SEEN)

    def sure_range(self, sight: float) -> float:
        """The metres within which a silent ray shows floor, if the walls return for `sight`."""
        return min(self._silent_range, sight)

    def is_likely_floor(self, points: Points, sight: float) -> Mask:
        """Whether a ray has passed each point. A silent one counts for `sight` metres."""
        return np.asarray(self._passes(points, FAR_RANGE, sight).any(axis=0))

    def is_sure_floor(self, points: Points, sight: float, sides: Points | None = None) -> Mask:
        """The same, but only from so near that no wall would have been missed, at any slant.

        `sides` gives for each point the direction from which it must have been seen.
        """
        passes = self._passes(points, self._returned_range, self.sure_range(sight))
        if sides is not None:
            passes &= dot(sides, self.lidars[:, None] - points) > -_BESIDE
        return np.asarray(passes.any(axis=0))

    def _passes(self, points: Points, returned_range: float, silent_range: float) -> Mask:
        """Whether a ray of each view has passed each point."""
        offsets = points - self.lidars[:, None]
        rays = np.arange(len(offsets))[:, None], sector_of(offsets)
        trusted = np.where(self._is_silent[rays], silent_range, returned_range)
        return np.minimum(self._reach[rays], trusted) > np.abs(offsets)


class FarMap:
    """The walls within `FAR_RANGE` of the robot's way, and the floor that it has seen lately."""

    def __init__(self) -> None:
        self.scans = 0  # that have been added
        self._evidence = GridLayer(np.int8)
        self._drawn_at = GridLayer(np.uint16)  # the node of the pose graph that last saw the cell
        self._seen_from = GridLayer(np.float32)  # m, the longest range of a return in the cell
        self._is_near_hit = GridLayer(bool)
        self._facing = GridLayer(np.complex64)  # the normal of the first face seen in the cell
        self._has_two_faces = GridLayer(bool)
        self._views: deque[_View] = deque(maxlen=_VIEWS)
        self._since_view = 0.0  # s
        self._visited: list[complex] = [0j]
        self._returned = _MissRate()
        self._silent = _MissRate()

    def add(self, scan: RegisteredScan, seconds: float, is_passing: Mask, node: int) -> None:
        """Put a scan on the map, but for its hits on people. `seconds` have passed."""
        self.scans += 1
        view = _View.of(scan)
        self._keep(view, seconds)
        window = GridWindow.around(scan.lidar * _SCALE, (FAR_RANGE + GRAIN) * _SCALE)
        ranges = np.abs(scan.hits - scan.lidar)
        # What is seen over the boards could never be cleared again.
        sight = scan.filtered.raised_side.sight(np.angle(scan.filtered.returns.points))
        is_mapped = (ranges < np.minimum(sight, FAR_RANGE)) & ~is_passing
        is_mapped &= ~scan.filtered.may_be_floor
        cells = window.indices(scan.hits[is_mapped] * _SCALE, 1)
        is_hit = np.zeros((window.size, window.size), bool)
        is_hit[cells] = True
        self._clear_walls(window, view, is_hit)
        evidence = self._evidence[window]
        evidence[cells] = np.minimum(evidence[cells] + 1, _MOST_EVIDENCE)
        self._drawn_at[window][cells] = node
        self._is_near_hit[window][cells] |= ranges[is_mapped] < _NEAR
        seen_from = self._seen_from[window]
        seen_from[cells] = np.maximum(seen_from[cells], ranges[is_mapped])

    def bend(self, correction: Correction) -> None:
        window = self._whole
        cells = np.nonzero(self._evidence[window])
        walls = correction.moved(window.points(cells, 1) / _SCALE, self._drawn_at[window][cells])
        notes = (
            self._drawn_at,
            self._seen_from,
            self._is_near_hit,
            self._facing,
            self._has_two_faces,
        )
        for layer in (self._evidence, *notes):
            layer.carry(window, cells, walls * _SCALE)
        views = [view._replace(lidar=correction.moved_point(view.lidar)) for view in self._views]
        self._views = deque(views, _VIEWS)

    def walls(self) -> Points:
        window = self._whole
        return window.points(np.nonzero(self._evidence[window] >= _IS_WALL), 1) / _SCALE

    def add_faces(self, faces: LineFeatures, lidar: complex) -> None:
        """Note which way the walls of a scan face."""
        window = GridWindow.around(lidar * _SCALE, (FAR_RANGE + GRAIN) * _SCALE)
        cells = window.indices(faces.points * _SCALE, 1)
        facing = self._facing[window]
        before = facing[cells]
        self._has_two_faces[window][cells] |= dot(before, faces.normals) < _BACK_TO_BACK
        facing[cells] = np.where(before == 0, faces.normals, before)

    def boards(self) -> Points:
        """The thin walls that it has seen from both sides. A room's walls are never among them."""
        window = self._whole
        is_board = self._has_two_faces[window] & (self._evidence[window] >= _IS_WALL)
        return window.points(np.nonzero(is_board), 1) / _SCALE

    def sight_of(self, walls: Points) -> float:
        """The metres from which these walls have been seen. Dark boards make it short."""
        window = self._whole
        ranges = self._seen_from[window][window.marked(walls * _SCALE, 1)]
        return max(float(np.percentile(ranges, 95)) if len(ranges) else 0.0, _ALWAYS_SEEN)

    def views_from(self, is_wanted: Callable[[Points], Mask]) -> Views:
        """Its latest views, from those of the lidar's places that are wanted."""
        lidars = np.array([view.lidar for view in self._views], complex)
        views = list(compress(self._views, is_wanted(lidars)))
        return Views(views, self._returned.trusted_range, self._silent.trusted_range)

    @property
    def _whole(self) -> GridWindow:
        middle, size = box_round(np.array(self._visited))
        radius = max(size.real, size.imag) / 2 + FAR_RANGE + 2 * _VIEW_STEP
        return GridWindow.around(middle * _SCALE, radius * _SCALE)

    def _keep(self, view: _View, seconds: float) -> None:
        self._since_view += seconds
        has_moved = abs(view.lidar - self._visited[-1]) > _VIEW_STEP
        if has_moved:
            self._visited.append(view.lidar)
        if has_moved or self._since_view > _VIEW_EVERY:
            self._views.append(view)
            self._since_view = 0.0

    def _clear_walls(self, window: GridWindow, view: _View, is_hit: Mask) -> None:
        """Weaken the walls that rays pass through, as far as such rays can be trusted."""
        evidence = self._evidence[window]
        cells = np.divmod(np.flatnonzero(evidence > 0), window.size)
        offsets = window.points(cells, 1) / _SCALE - view.lidar
        distances = np.abs(offsets)
        sideways = 1j * _BESIDE * np.exp(1j * np.angle(offsets))
        sectors = sector_of(np.array([offsets - sideways, offsets, offsets + sideways]))
        is_missed = (view.reach[sectors].min(axis=0) > distances + _BEYOND) & ~is_hit[cells]
        is_silent = view.is_silent[sectors].any(axis=0)

        is_firm = (evidence[cells] > _IS_WALL) & (distances < FAR_RANGE)
        hits = distances[is_firm & is_hit[cells]]
        self._returned.count(hits, distances[is_firm & is_missed & ~is_silent])
        self._silent.count(hits, distances[is_firm & is_missed & is_silent])

        # Silence says nothing of a board that has never returned from so far.
        in_silence = np.minimum(self._seen_from[window][cells] - GRAIN, self._silent.trusted_range)
        trusted = np.where(is_silent, in_silence, max(self._returned.trusted_range, _ALWAYS_SEEN))
        # What it has seen from near was no passer-by. From afar, a ray may go over it.
        trusted = np.minimum(trusted, np.where(self._is_near_hit[window][cells], _NEAR, np.inf))
        evidence[cells] -= is_missed & (distances < trusted)
