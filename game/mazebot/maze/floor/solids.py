"""Solids in three dimensions, and their outlines between two heights, as seen from above.

An outline goes anticlockwise round a solid, and clockwise round a hole in one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Ints, Mask, Points, cross

_FINEST = 0.004  # m; the side of a pixel, in the picture in which a mesh is outlined
_MOST_PIXELS = 4000  # along each side
_MOST_STROKES = 3 * 10**8  # pixels that are drawn in all
_AT_ONCE = 2 * 10**6  # of those
_FACES_AT_ONCE = 200_000
_MARGIN = 4  # pixels
_BEHIND = 0.25  # share of the faces round a solid region, at least, that have it behind them
_SAMPLES = 100_000  # points at which that is tried
_A_SLIVER = 25  # pixels
_MOST_REGIONS = 1000  # that are filled; a mesh with more keeps some hollow walls
_LEVEL = 0.001  # m by which the corners of a level face may differ in height


class Convex(NamedTuple):
    """A convex solid, such as a box or a cylinder."""

    points: Floats  # [point, xyz]; it is their hull

    def outlines(self, low: float, high: float) -> list[Points]:
        from scipy.spatial import ConvexHull, QhullError

        points = self.points
        parts = [points[(points[:, 2] >= low) & (points[:, 2] <= high)]]
        for height in {low, high}:
            below = points[points[:, 2] < height][:, None]
            above = points[points[:, 2] > height][None]
            parts.append(_at_height(below, above, height).reshape(-1, 3))
        flat = np.round(np.concatenate(parts)[:, :2], 4)
        try:
            x, y = flat[ConvexHull(flat).vertices].T
        except (QhullError, ValueError):  # it has no area there
            return []
        return [x + 1j * y]

    def tops(self) -> tuple[Floats, Floats]:
        """Return the height and the rough area of its top, which is none unless that is level."""
        top = self.points[self.points[:, 2] > self.points[:, 2].max() - _LEVEL]
        return top[:1, 2], np.ptp(top[:, :2], axis=0).prod(keepdims=True)


class Mesh(NamedTuple):
    """A surface of triangles. It may have holes, and parts that pass through each other."""

    points: Floats  # [triangle, corner, xyz]; anticlockwise, as seen from outside
    has_lid: bool = False  # it is closed at the top, though it has no triangles there

    def outlines(self, low: float, high: float) -> list[Points]:
        """Draw all of it that lies between the heights, fill in its inside, and trace the edge.

        Unlike a section that is joined up from pieces, this needs no watertight mesh.
        """
        from skimage.measure import approximate_polygon, find_contours

        heights = self.points[..., 2]
        is_met = (heights.max(axis=1) >= low) & (heights.min(axis=1) <= high)
        if not is_met.any():
            return []
        triangles = self.points[is_met]
        picture = _Picture(triangles)
        for first in range(0, len(triangles), _FACES_AT_ONCE):
            picture.draw(*_edges_between(triangles[first : first + _FACES_AT_ONCE], low, high))
        solid = self._filled(picture, triangles, low, high)
        rings = find_contours(solid, 0.5, fully_connected="high", positive_orientation="high")
        corners = (approximate_polygon(ring, 0.9)[:-1] for ring in rings)
        return [picture.points_at(ring) for ring in corners if len(ring) > 1]

    def tops(self) -> tuple[Floats, Floats]:
        """Return the height and the area of each level face."""
        level = self.points[np.ptp(self.points[..., 2], axis=1) < _LEVEL]
        return level[:, 0, 2], np.abs(_normals(level)[:, 2]) / 2

    def _filled(self, picture: "_Picture", met: Floats, low: float, high: float) -> Mask:
        """A region between the lines is solid if a face lies in it, or if it is the mesh's inside.

        The inside has a lid, and is behind some of the faces round it. A lid alone may be a roof.
        """
        from scipy import ndimage

        regions, count = ndimage.label(~picture.pixels)
        # A point on a line may be rounded to a pixel beside it, so those count for no region.
        cores = np.where(ndimage.maximum_filter(picture.pixels, 3), 0, regions)

        def count_in_each(places: Floats, weights: Floats | None = None) -> Floats:
            labels = cores[picture.pixels_at(places)]
            return np.bincount(labels, weights, count + 1).astype(float)

        points, outwards, lengths = _along_the_cuts(met, low)
        behind = count_in_each(points - 3 * picture.step * outwards, lengths)
        before = count_in_each(points + 3 * picture.step * outwards, lengths)

        sizes = np.bincount(cores.ravel(), minlength=count + 1)
        is_solid = (sizes <= _A_SLIVER) | (count_in_each(_points_between(met, low, high)) > 0)
        (likely,) = np.nonzero(~is_solid & (behind > _BEHIND * (behind + before)))
        likely = likely[likely > 0][:_MOST_REGIONS]
        if self.has_lid:
            is_solid[likely] = behind[likely] > before[likely]
        elif len(likely):
            boxes = ndimage.find_objects(cores)
            cells = [
                _first_pixel_in(cores, boxes[region - 1], region) for region in likely.tolist()
            ]
            is_solid[likely] = _lids_over(picture.points_at(np.array(cells)), low, self.points) > 0
        is_solid[regions[0, 0]] = False
        is_solid[0] = True
        return is_solid[regions]


Solid = Convex | Mesh


class _Picture:
    """A grid of pixels, [x, y], over the floor beneath some triangles."""

    def __init__(self, triangles: Floats) -> None:
        least = triangles[..., :2].min(axis=(0, 1))
        size = triangles[..., :2].max(axis=(0, 1)) - least
        self.step = max(_FINEST, float(size.max()) / _MOST_PIXELS)
        self.pixels = np.zeros(np.ceil(size / self.step).astype(int) + 2 * _MARGIN + 1, bool)
        self._corner = least - _MARGIN * self.step
        self._strokes = 0

    def pixels_at(self, places: Floats) -> tuple[Ints, Ints]:
        cells = np.rint((places[:, :2] - self._corner) / self.step).astype(int)
        x, y = np.clip(cells, 0, np.array(self.pixels.shape) - 1).T
        return x, y

    def points_at(self, cells: Floats) -> Points:
        x, y = (self._corner + cells * self.step).T
        return x + 1j * y

    def draw(self, starts: Floats, ends: Floats) -> None:
        shape = self.pixels.shape * 2
        keys = np.ravel_multi_index((*self.pixels_at(starts), *self.pixels_at(ends)), shape)
        x, y, last_x, last_y = np.unravel_index(np.unique(keys), shape)
        spans = np.maximum(np.abs(last_x - x), np.abs(last_y - y))
        self._strokes += int(spans.sum())
        if self._strokes > _MOST_STROKES:
            raise BadInputError("a mesh has too many long faces near the floor; simplify it")
        for span, lines in _batches_by(spans):
            shares = np.linspace(0, 1, span + 1)
            along_x = x[lines, None] + shares * (last_x - x)[lines, None]
            along_y = y[lines, None] + shares * (last_y - y)[lines, None]
            self.pixels[np.rint(along_x).astype(int), np.rint(along_y).astype(int)] = True


def _batches_by(spans: Ints) -> Iterator[tuple[int, Ints]]:
    """Yield each length, with the numbers of some of the lines that have it."""
    order = spans.argsort()
    lengths, firsts = np.unique(spans[order], return_index=True)
    for span, lines in zip(lengths, np.split(order, firsts[1:]), strict=True):
        for batch in np.array_split(lines, 1 + len(lines) * span // _AT_ONCE):
            yield int(span), batch


def _edges_between(triangles: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """Return the starts and the ends of the sides of what is left of each triangle there."""
    starts = triangles.reshape(-1, 3)
    ends = np.roll(triangles, -1, axis=1).reshape(-1, 3)
    lowest = np.minimum(starts[:, 2], ends[:, 2])
    highest = np.maximum(starts[:, 2], ends[:, 2])
    is_met = (highest >= low) & (lowest <= high)
    starts = starts[is_met]
    ends = ends[is_met]
    sides = [
        (
            _at_height(starts, ends, np.clip(starts[:, 2:], low, high)),
            _at_height(ends, starts, np.clip(ends[:, 2:], low, high)),
        ),
        _cuts(triangles, low)[:2],
        _cuts(triangles, high)[:2],
    ]
    all_starts, all_ends = zip(*sides, strict=True)
    return np.concatenate(all_starts), np.concatenate(all_ends)


def _cuts(triangles: Floats, height: float) -> tuple[Floats, Floats, Mask]:
    """Return the lines in which a level plane cuts the triangles, and which ones it cuts."""
    is_above = triangles[..., 2] > height
    crosses = is_above != np.roll(is_above, -1, axis=1)  # two sides of a triangle, or none
    points = _at_height(triangles[crosses], np.roll(triangles, -1, axis=1)[crosses], height)
    return points[::2], points[1::2], crosses.any(axis=1)


def _along_the_cuts(triangles: Floats, height: float) -> tuple[Floats, Floats, Floats]:
    """Return points along each cut, with the direction in which it faces and its length."""
    starts, ends, is_cut = _cuts(triangles, height)
    count = np.clip(_SAMPLES // max(len(starts), 1), 1, 100)
    shares = (np.arange(count)[:, None, None] + 0.5) / count
    points = (starts + shares * (ends - starts)).reshape(-1, 3)[:, :2]
    outwards = _normals(triangles[is_cut])[:, :2]
    outwards /= np.linalg.norm(outwards, axis=1, keepdims=True) + 1e-30
    lengths = np.linalg.norm(ends - starts, axis=1)
    return points, np.tile(outwards, (count, 1)), np.tile(lengths, count)


def _first_pixel_in(regions: Ints, box: tuple[slice, slice], region: int) -> tuple[float, float]:
    """It is a little off the pixel's middle, where two faces of a lid may meet."""
    x = box[0].start
    y = box[1].start + np.argmax(regions[x, box[1]] == region)
    return x + 0.137, y + 0.291


def _lids_over(places: Points, height: float, triangles: Floats) -> Ints:
    """Count the faces above each place: those that look up, less those that look down.

    SketchUp writes each face twice, once for each side. An odd number of such pairs counts as one.
    """
    triangles = triangles[triangles[..., 2].max(axis=1) > height]
    normals = _normals(triangles)
    triangles = triangles[normals[:, 2] != 0]
    normals = normals[normals[:, 2] != 0]
    corners = triangles[..., 0] + 1j * triangles[..., 1]
    left = corners.real.min(axis=1)
    right = corners.real.max(axis=1)
    counts = []
    for place in places:
        (near,) = np.nonzero((left <= place.real) & (right >= place.real))
        offsets = corners[near] - place
        facing = np.sign(normals[near, 2])
        is_over = (facing == np.sign(cross(offsets, np.roll(offsets, -1, axis=1))).T).all(axis=0)
        slope = (normals[near, 0] - 1j * normals[near, 1]) / normals[near, 2]
        heights = triangles[near, 0, 2] + (slope * offsets[:, 0]).real
        is_over &= heights > height
        up, down = (np.round(heights[is_over & (facing == side)] / _LEVEL) for side in (1, -1))
        counts.append(len(up) - len(down) + len(np.intersect1d(up, down)) % 2)
    return np.array(counts, int)


def _points_between(triangles: Floats, low: float, high: float) -> Floats:
    """Return points of the triangles that lie between the heights."""
    centres = triangles.mean(axis=1)
    starts, ends, _ = _cuts(triangles, (low + high) / 2)
    is_between = (centres[:, 2] >= low) & (centres[:, 2] <= high)
    return np.concatenate([centres[is_between], (starts + ends) / 2])


def _at_height(starts: Floats, ends: Floats, height: float | Floats) -> Floats:
    """Return where each line has that height. For a level line, that is its start."""
    rise = ends[..., 2:] - starts[..., 2:]
    share = (height - starts[..., 2:]) / np.where(rise == 0, np.inf, rise)
    return starts + share * (ends - starts)


def _normals(triangles: Floats) -> Floats:
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
