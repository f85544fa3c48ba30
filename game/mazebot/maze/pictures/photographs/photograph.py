"""Find the maze in a photograph, and tell its ink from its paper in any light."""

from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.filters import apply_hysteresis_threshold, threshold_otsu
from skimage.morphology import skeletonize

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Floats, Ints, Mask
from mazebot.maze.cells.lattice import box_round
from mazebot.maze.formats.images import Pixels
from mazebot.maze.pictures.ink import MOSTLY, NO_MAZE, grey_of, hull, is_walled
from mazebot.maze.pictures.marks.colour_spots import PHOTOGRAPHED, ColourSpot, spots_in
from mazebot.maze.pictures.pieces import ALL_EIGHT, boxes_of, odd, sizes_of

MARGIN = 3  # corridors round the maze

_OVERVIEW = 1200  # pixels a side, at which the maze is looked for
_CORRIDOR = 20  # pixels across a corridor, at which it is then read
_NARROWEST = 6  # pixels; a narrower corridor cannot be read
_LARGEST = 2400  # pixels a side
_SHADES = 128  # for each grey level, once it is smoothed
_WIDEST_INK = 1 / 12  # of the picture
_FAINTEST = 0.06  # of the paper's brightness
_MOST_NOISE = 20  # out of 255
# How dark a pixel must be, as a share of the darkest ink nearby.
_FAINT_INK = 0.18
_INK = 0.27
_SURE_INK = 0.5
_LARGE_PIECE = 0.2  # of the maze's size


class InkDrawing(NamedTuple):
    """The part of a photograph that holds the maze, scaled to suit its corridors."""

    pixels: Pixels
    ink: Mask  # without letters, specks and colour spots
    faint_ink: Mask  # with all that may be ink
    sure_ink: Mask  # only the darkest
    loose_ink: Mask  # the larger of those letters, which may be short walls that stand alone
    candidates: list[Mask]  # guesses at which ink is the maze's own
    corridor: float  # pixels wide
    spots: list[ColourSpot]
    coloured: Mask
    scale: float  # its pixels for each of the photograph's

    @property
    def step(self) -> int:
        """The pixels a side that become one cell, if the maze has no rows and columns."""
        return 1 if self.scale == 1 else 2


class _Pieces(NamedTuple):
    """The connected pieces of ink, and the one that is most like a maze's walls."""

    labels: Ints
    boxes: list[tuple[slice, slice]]
    sizes: Ints  # each label's longer side
    darkness: Floats
    best: int
    score: float


def drawing_in(pixels: Pixels, *, keeps_scale: bool) -> InkDrawing:
    """Find the maze in a small copy of the picture, and then read that part closely.

    With `keeps_scale`, the part is not scaled, unless its pixels are too many or too few.
    """
    image = Image.fromarray(pixels)
    zoom = min(_OVERVIEW / max(image.size), 3.0)
    grey = np.asarray(_scaled(image.convert("L"), zoom), float)
    is_light, pieces = _overview(grey)
    corridor = _corridor_of(pieces)
    rows, columns = _box_of_maze(pieces, corridor)
    margin = MARGIN * corridor
    low = np.maximum([columns.start - margin, rows.start - margin], 0) / zoom
    high = np.minimum(np.array([columns.stop + margin, rows.stop + margin]) / zoom, image.size)
    scale = min(_CORRIDOR * zoom / corridor, _LARGEST / (high - low).max())
    if keeps_scale and corridor / zoom > 1.5 * _NARROWEST and (high - low).max() < _OVERVIEW:
        scale = 1
    corridor = corridor * scale / zoom
    if corridor < _NARROWEST:
        raise BadInputError("its corridors are too fine to read; use a scan, or a smaller maze")
    left, top = low.astype(int).tolist()  # Pillow 13 crops by no NumPy integers
    right, bottom = np.ceil(high).astype(int).tolist()
    part = np.asarray(_scaled(image.crop((left, top, right, bottom)), scale))
    # In a maze of a few wide corridors, a shadow would be narrow enough to pass for ink.
    window = float(np.clip(2 * _WIDEST_INK * max(image.size) * scale, 1.5 * corridor, 3 * corridor))
    return _read_closely(part, corridor, window, scale, is_light=is_light)


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.BICUBIC, reducing_gap=1.5)  # type: ignore[attr-defined]


def _darkness(grey: Floats, window: float, *, is_light: bool) -> Floats:
    """Return how far each pixel is from the paper round it, as a share of the brighter of the two.

    The paper is what is left when everything narrower than `window` is wiped out. That keeps the
    edge of a shadow or of the sheet where it is, so neither looks like ink.
    """
    size = odd(window)
    padded = np.pad((_SHADES * ndimage.gaussian_filter(grey, 0.6)).astype(np.int16), size, "edge")
    inner = np.s_[size:-size, size:-size]
    if is_light:
        paper = ndimage.grey_opening(padded, size)
        brighter = ndimage.maximum_filter(padded, size)
    else:
        paper = ndimage.grey_closing(padded, size)
        brighter = paper
    contrast = np.abs(padded - paper)[inner] / _SHADES
    noise = min(2.5 * np.percentile(contrast[::3, ::3], 30), _MOST_NOISE)
    return np.maximum(contrast - noise, 0) / (brighter[inner] / _SHADES + 30)


def _overview(grey: Floats) -> tuple[bool, _Pieces]:
    """Return whether the walls are lighter than the floor, and the pieces of ink."""
    found = {}
    for is_light in (False, True):
        darkness = _darkness(grey, _WIDEST_INK * max(grey.shape), is_light=is_light)
        level = max(_FAINTEST, 0.8 * threshold_otsu(darkness)) if darkness.any() else 1
        found[is_light] = _pieces(darkness > level, darkness)
    # Whichever is the ink, the floor between the walls looks like a maze too.
    pieces = max(found.values(), key=lambda pieces: pieces.score)
    if not pieces.score:
        raise BadInputError(NO_MAZE)
    box = pieces.boxes[pieces.best - 1]
    window = max(3, pieces.sizes[pieces.best] // 4)
    levels = grey[box].astype(np.int16)
    middle = (ndimage.minimum_filter(levels, window) + ndimage.maximum_filter(levels, window)) / 2
    is_dark = (grey[box] < middle)[hull(pieces.labels[box] == pieces.best)]
    is_light = bool(is_dark.mean() > MOSTLY - 0.07)  # blur makes the walls wider
    if not found[is_light].score:
        raise BadInputError(NO_MAZE)
    return is_light, found[is_light]


def _pieces(ink: Mask, darkness: Floats) -> _Pieces:
    """Score each piece of ink by how much it looks like a maze's walls.

    Walls are dark, and long for their size. A frame, a logo and a hand are not.
    """
    labels, count = ndimage.label(ink, ALL_EIGHT, np.intp)  # the fastest type to index by
    boxes = ndimage.find_objects(labels)
    sides = np.vstack([(1, 1), sizes_of(boxes_of(labels))])  # label 0 is the paper
    edge = np.bincount(labels[ink & ~ndimage.binary_erosion(ink)], minlength=count + 1)
    areas = np.bincount(labels[ink], minlength=count + 1)
    depth = np.bincount(labels[ink], darkness[ink], count + 1) / np.maximum(areas, 1)
    windings = np.clip(edge / sides.sum(axis=1) / 2, 1, 8) - 0.9  # 0.1 for a line, 1.1 for a frame
    scores = depth**2 * windings**2 * sides.max(axis=1)
    scores[sides.min(axis=1) <= 8] = 0
    return _Pieces(labels, boxes, sides.max(axis=1), depth, int(scores.argmax()), scores.max())


def _corridor_of(pieces: _Pieces) -> float:
    """Return the usual width of the floor, along its middle, among the best piece's walls."""
    box = pieces.boxes[pieces.best - 1]
    size = pieces.sizes[pieces.best]
    labels = pieces.labels[box]
    is_wall = (pieces.sizes > 0.06 * size) & (pieces.darkness > pieces.darkness[pieces.best] / 2)
    clearance = ndimage.distance_transform_edt(~is_wall[labels])
    floor = (clearance > 0) & hull(labels == pieces.best)
    middle = clearance[skeletonize(floor) & (clearance > 1)]
    if not len(middle):
        raise BadInputError(NO_MAZE)
    return float(2 * np.median(middle) - 1)


def _candidates(pieces: _Pieces, corridor: float) -> list[Mask]:
    """Return guesses at the maze's ink, each of which takes in more pieces than the last.

    Each opening cuts the outer wall, so a piece belongs if it comes as near as a door is wide.
    """
    labels = pieces.labels
    best = pieces.best
    sizes = pieces.sizes
    is_ink = (pieces.darkness > pieces.darkness[best] / 2) & (sizes > corridor)
    step = max(1, int(corridor / 4))
    guesses = {}
    is_own = np.arange(len(sizes)) == best
    is_large = is_ink & (sizes > _LARGE_PIECE * sizes[best])
    areas = np.bincount(labels.ravel(), minlength=len(sizes))
    for may_join, share in ((is_large, 0.5), (is_large, 0.12), (is_ink, 0.12)):
        for _ in range(6):
            coarse = ndimage.maximum_filter(is_own[labels], step)[::step, ::step]
            is_near = ndimage.distance_transform_edt(~coarse) * step < 2.2 * corridor
            near = is_near.repeat(step, 0).repeat(step, 1)[: len(labels), : labels.shape[1]]
            counts = np.bincount(labels[near], minlength=len(sizes))
            # What only passes by, such as the edge of the sheet, is mostly far away.
            is_beside = counts > share * areas
            joining = [n for n in np.flatnonzero(may_join & is_beside & ~is_own).tolist() if n]
            joining = [n for n in joining if not _is_a_frame(pieces, n, is_own)]
            if not joining:
                break
            is_own[joining] = True
        guesses[is_own.tobytes()] = is_own[labels]
    # A line under a title may have joined.
    for number in np.flatnonzero(is_own & is_large).tolist():
        box = pieces.boxes[number - 1]
        spread = np.linalg.eigvalsh(np.cov(np.nonzero(labels[box] == number)))
        is_own[number] = spread[0] ** 0.5 > corridor / 4
    if is_own[best]:
        guesses[is_own.tobytes()] = is_own[labels]
    return sorted(guesses.values(), key=np.count_nonzero)


def _is_a_frame(pieces: _Pieces, number: int, is_own: Mask) -> bool:
    """Whether the piece is a plain closed line round a maze that has an outer wall of its own."""
    if pieces.sizes[number] <= pieces.sizes[pieces.best]:
        return False
    maze = is_own[pieces.labels]
    filled = ndimage.binary_fill_holes(pieces.labels == number)
    return bool(filled[hull(maze)].all()) and is_walled(maze, slack=3)


def _box_of_maze(pieces: _Pieces, corridor: float) -> tuple[slice, slice]:
    """Return a box round the maze, and round any large piece that reaches into it."""
    own = _candidates(pieces, corridor)[-1]
    best = pieces.best
    reaches_in = np.isin(np.arange(len(pieces.sizes)), pieces.labels[box_round(own)])
    is_large = pieces.sizes > pieces.sizes[best] / 2
    is_dark = pieces.darkness > pieces.darkness[best] / 2
    is_taken = reaches_in & is_large & is_dark
    return box_round(own | is_taken[pieces.labels])


def _read_closely(
    part: Pixels, corridor: float, window: float, scale: float, *, is_light: bool
) -> InkDrawing:
    """Tell ink from paper in the part that holds the maze.

    Each pixel is compared with the darkest ink near it, so a blurred corner keeps its walls.
    """
    darkness = _darkness(grey_of(part).astype(float), window, is_light=is_light)
    strong = darkness > max(_FAINTEST, threshold_otsu(darkness))
    pieces = _pieces(strong, darkness)
    colours = part if is_light else _balanced(part, window)
    if not pieces.score:
        raise BadInputError(NO_MAZE)
    walls = pieces.labels == pieces.best
    spots, coloured = spots_in(colours, walls, PHOTOGRAPHED, hull(walls))
    coloured = ndimage.binary_dilation(coloured, mask=darkness < 0.6, iterations=2) | coloured
    darkness[coloured] = 0
    strong &= ~coloured
    if not strong.any():
        raise BadInputError(NO_MAZE)
    usual = np.percentile(darkness[strong], 75)
    darkest_nearby = ndimage.maximum_filter(darkness.astype(np.float32), int(window))
    share = darkness / np.clip(darkest_nearby, 0.7 * usual, 1.2 * usual)
    pad = round(MARGIN * corridor)  # so that the outside reaches right round
    ink = np.pad(apply_hysteresis_threshold(share, _INK, _SURE_INK), pad)
    faint = np.pad(apply_hysteresis_threshold(share, _FAINT_INK, _SURE_INK), pad)
    pieces = _pieces(ink, np.pad(darkness, pad))
    if not pieces.score:
        raise BadInputError(NO_MAZE)
    corridor = _corridor_of(pieces)
    is_wall = pieces.sizes > corridor
    is_loose = ~is_wall & (pieces.sizes > corridor / 3)
    is_wall[0] = False  # label 0 is the paper
    is_loose[0] = False
    ink = is_wall[pieces.labels]
    return InkDrawing(
        np.pad(part, ((pad, pad), (pad, pad), (0, 0)), "edge"),
        ink,
        ndimage.binary_propagation(ink, ALL_EIGHT, faint),
        ink & np.pad(share > _SURE_INK, pad),
        is_loose[pieces.labels],
        _candidates(pieces, corridor),
        corridor,
        [spot.moved(complex(pad, pad)) for spot in spots if _is_clear_of_the_edge(spot, part)],
        np.pad(coloured, pad),
        scale,
    )


def _is_clear_of_the_edge(spot: ColourSpot, part: Pixels) -> bool:
    """A colour spot at the picture's edge is only a corner of the table."""
    x = spot.centre.real
    y = spot.centre.imag
    height, width, _ = part.shape
    return min(x, y, width - 1 - x, height - 1 - y) > spot.length / 2 + 1


def _balanced(pixels: Pixels, window: float) -> Any:
    """Return the colours as they would be on white paper in white light."""
    paper = ndimage.grey_closing(pixels, (odd(window), odd(window), 1))
    return np.minimum(255.0 * pixels / np.maximum(paper, 1), 255)
