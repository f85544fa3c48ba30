"""Draw a maze of some outline on a sheet, and spoil it as a phone's camera does.

`python -m tests.maze.pictures.camera FIRST COUNT` reads so many back, and prints the tally.
"""

import io
import sys
from collections import Counter
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage
from scipy.spatial.distance import cdist
from skimage.transform import estimate_transform

from mazebot import BadInputError, solve
from mazebot.maze.pictures.reading import read_picture

OUTLINES = ("rectangle", "by hand", "ell", "cross", "round", "hexagons")


class Puzzle(NamedTuple):
    """A maze's walls and its only route, in cells, as x + iy."""

    walls: list
    route: np.ndarray
    is_marked: bool


class Photograph(NamedTuple):
    """A picture, with the true route and the walls' corners in its pixels."""

    image: Image.Image
    route: np.ndarray
    walls: np.ndarray
    pitch: float  # the largest
    moves: int


def cells_in(outline, rng):
    """Return each cell's corners."""
    width, height = rng.integers(7, 19, 2)
    if outline == "hexagons":
        corners = np.exp(1j * np.pi * np.arange(6) / 3) * 0.75
        grid = np.ndindex(width * 2 // 3 + 1, height * 2 // 3 + 1)
        return [corners + 1.125 * x + 0.75j * 3**0.5 * (y + x % 2 / 2) for x, y in grid]
    if outline == "round":
        sectors = 3 * (width + 4) // 2
        inner = (width + 4) / 4.5
        turns = np.exp(2j * np.pi * np.arange(sectors + 1) / sectors)
        rings = np.ndindex(min(height // 2, 6), sectors)
        return [
            (inner + r + np.array([0, 1, 1, 0])) * turns[[s, s, s + 1, s + 1]] for r, s in rings
        ]
    is_in = {
        "ell": lambda x, y: x >= width // 2 or y < height // 2,
        "cross": lambda x, y: (
            width // 3 <= x < -(-2 * width // 3) or height // 3 <= y < -(-2 * height // 3)
        ),
    }.get(outline, lambda _x, _y: True)
    square = np.array([0, 1, 1 + 1j, 1j])
    return [square + complex(x, y) for x, y in np.ndindex(width, height) if is_in(x, y)]


def puzzle_in(outline, rng):
    cells = cells_in(outline, rng)
    sides = {}
    for number, corners in enumerate(cells):
        for side in zip(corners, np.roll(corners, -1), strict=True):
            sides.setdefault(frozenset(np.round(side, 4)), []).append(number)
    ways = {number: [] for number in range(len(cells))}
    for side, (one, *other) in sides.items():
        for here, there in ((one, *other), (*other, one)) if other else ():
            ways[here].append((there, side))
    rim = [side for side, owners in sides.items() if len(owners) == 1]
    if outline == "round":
        rim = [side for side in rim if min(map(abs, side)) > np.abs(cells).max() - 0.5]
    entrance = rim[rng.integers(len(rim))]
    far = [side for side in rim if abs(sum(side) - sum(entrance)) / 2 > 4]
    way_out = far[rng.integers(len(far))]
    stack = [(sides[entrance][0], entrance)]
    seen = {sides[entrance][0]}
    gone = set()
    while stack:
        if stack[-1][0] == sides[way_out][0]:
            route = [point for cell, side in stack for point in (sum(side) / 2, cells[cell].mean())]
        if new := [way for way in ways[stack[-1][0]] if way[0] not in seen]:
            stack.append(new[rng.integers(len(new))])
            seen.add(stack[-1][0])
            gone.add(stack[-1][1])
        else:
            stack.pop()
    is_marked = rng.random() < 0.3
    gone |= set() if is_marked else {entrance, way_out}
    walls = [
        np.array(sorted(side, key=lambda p: (p.real, p.imag))) for side in sides if side not in gone
    ]
    route = route[1:] if is_marked else [*route, sum(way_out) / 2]
    return Puzzle(walls, np.array(route), is_marked)


def smooth_noise(rng, shape, cells):
    image = Image.fromarray(rng.normal(size=(cells, cells)).astype(np.float32))
    return np.asarray(image.resize(shape[::-1], Image.BICUBIC))


def photograph(seed, size=(1200, 900)):
    rng = np.random.default_rng(seed)
    outline = OUTLINES[seed % len(OUTLINES)]
    puzzle = puzzle_in(outline, rng)
    points = np.concatenate(puzzle.walls)
    low = complex(points.real.min(), points.imag.min())
    span = complex(points.real.max(), points.imag.max()) - low
    side = max(span.real, span.imag)
    square = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    seen = (square + rng.normal(0, 0.08, (4, 2)).clip(-0.14, 0.14) @ [1, 1j]) * np.exp(
        1j * rng.uniform(-0.4, 0.4)
    )
    seen = seen * rng.uniform(0.75, 0.94) * size[1] / 2 / np.abs(seen.imag).max()
    seen += complex(size[0] * rng.uniform(0.44, 0.56), size[1] / 2)
    lens = estimate_transform(
        "projective", np.c_[square.real, square.imag], np.c_[seen.real, seen.imag]
    )
    phase = rng.uniform(0, 6.3, 4)
    wobble = 0.09 if outline == "by hand" else 0.0

    def in_picture(spots):
        spots = np.asarray(spots, complex)
        spots = spots + wobble * (
            np.sin(1.3 * spots.imag + phase[0]) + 1j * np.sin(1.1 * spots.real + phase[1])
        )
        spots = spots + wobble * (
            np.sin(0.6 * spots.real + phase[2]) + 1j * np.sin(0.7 * spots.imag + phase[3])
        )
        flat = (spots - low - span / 2) * 2 / side
        return lens(np.c_[flat.real, flat.imag]) @ [1, 1j]

    pitch = np.abs(seen - np.roll(seen, 1)).mean() / side
    image = drawn(puzzle, in_picture, (low, span), pitch, size, rng, outline)
    walls = in_picture(points)
    widest = max(abs(one - other) for one, other in puzzle.walls)  # an outer ring has wide cells
    moves = (len(puzzle.route) - 1) // 2
    if not puzzle.is_marked:
        moves -= 1  # the route begins and ends in a doorway
    return Photograph(
        spoilt(image, rng),
        in_picture(puzzle.route),
        walls,
        pitch * max(1.25, 0.8 * widest),
        moves,
    )


def drawn(puzzle, in_picture, box, pitch, size, rng, outline):
    """The sheet on a table. It is drawn twice as large, and scaled down."""
    (low, span) = box
    is_dark = rng.random() < 0.1
    image = Image.new(
        "RGB",
        (2 * size[0], 2 * size[1]),
        tuple(rng.integers(30, 200) + rng.integers(0, 40, 3)),
    )
    pen = ImageDraw.Draw(image)

    def pixels(spots):
        return [(2 * point.real, 2 * point.imag) for point in in_picture(spots)]

    def disc(centre, radius, colour, stretch=1):
        ring = np.exp(2j * np.pi * np.arange(24) / 24)
        pen.polygon(pixels(centre + radius * (stretch * ring.real + 1j * ring.imag)), colour)

    for y in rng.uniform(0, 2 * size[1], 14):  # the table's grain
        pen.line(
            [0, y, 2 * size[0], y + rng.normal(0, 40)],
            tuple(np.array(image.getpixel((0, 0))) - 20),
            3,
        )
    margin = rng.uniform(1.5, 4) * (1 + 1j)
    corners = low - margin, low + span + margin
    sheet = [
        corners[0],
        complex(corners[1].real, corners[0].imag),
        corners[1],
        complex(corners[0].real, corners[1].imag),
    ]
    pen.polygon(pixels(sheet), (35, 45, 40) if is_dark else (240, 238, 232))
    inks = [(20, 20, 20), (70, 70, 75), (30, 40, 130)]
    ink = (235, 235, 230) if is_dark else inks[rng.integers(3)]
    width = max(3, round(2 * pitch * rng.uniform(0.04, 0.1 if is_dark else 0.22)))
    for one, other in puzzle.walls:
        short = rng.uniform(0, 0.05, 2)  # a pen stops short
        if outline != "by hand":
            short = (0, 0)
        line = pixels(one + (other - one) * np.linspace(short[0], 1 - short[1], 4))
        pen.line(line, ink, width, "curve")
        for x, y in (line[0], line[-1]):
            pen.ellipse(
                [x - width / 2 + 1, y - width / 2 + 1, x + width / 2 - 1, y + width / 2 - 1], ink
            )
    if puzzle.is_marked:
        start = (20, 150, 60) if ink[2] > 2 * ink[0] or rng.random() < 0.6 else (30, 70, 210)
        for spot, colour in zip(puzzle.route[[0, -1]], (start, (210, 40, 40)), strict=True):
            disc(spot, 0.16, colour, rng.uniform(1, 1.8))
    add_clutter(pen, pixels, disc, (low, span, margin), ink, pitch, rng)
    return image.resize(size, Image.BOX)


def add_clutter(pen, pixels, disc, box, ink, pitch, rng):
    """A title, a logo, a hand and a pencil."""
    low, span, margin = box
    for letter in range(rng.integers(0, 12)):
        foot = low - 0.9j + 0.45 * letter
        pen.line(pixels(foot + rng.uniform(0, 0.3, 4) - 0.45j * rng.random(4)), ink, 3)
    if rng.random() < 0.5:
        logo = low + span + 0.55 * margin
        disc(logo, 0.4, ink)
        disc(logo, 0.25, (200, 160, 40))
    if rng.random() < 0.5:
        for finger in range(4):
            disc(low + 1j * (span.imag / 2 + 1.2 * finger) - 4.2, 0.55, (205, 150, 120), 6)
    if rng.random() < 0.4:
        right = low + span.real + margin.real + 0.5
        pen.line(pixels([right, right + 1 + 1j * span.imag]), (40, 40, 45), round(pitch))


def spoilt(image, rng):
    blurred = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.3) * image.width / 1200))
    shape = image.height, image.width
    rows, columns = np.indices(shape, np.float32) / image.width
    towards = np.exp(1j * rng.uniform(0, 6.3))
    along = (columns - 0.5) * towards.real + (rows - 0.37) * towards.imag
    along += 0.03 * smooth_noise(rng, shape, 4)
    shadow = rng.uniform(0, 0.5) * np.clip(along / rng.uniform(0.01, 0.15), 0, 1)
    light = (0.85 + 0.08 * smooth_noise(rng, shape, 3)).clip(0.5, 1.03) * (1 - shadow)
    pixels = np.asarray(blurred, np.float32) * light[..., None]
    pixels *= [1, rng.uniform(0.88, 1), rng.uniform(0.75, 1)]
    pixels += rng.uniform(1, 6) * rng.standard_normal((*shape, 1), np.float32)
    file = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(
        file, "JPEG", quality=int(rng.integers(55, 95))
    )
    return Image.open(file)


def judged(photo):
    """Return right, wrong or refused, with a reason."""
    try:
        maze = read_picture(np.asarray(photo.image))
        solution = solve(maze, "wave")
    except BadInputError as error:
        return "refused", str(error)
    if solution.length is None:
        return "wrong", "no exit"
    found = np.array(solution.route) @ [1, 1j]
    if maze.solid is None:
        return ("right", "cells") if has_the_same_turns(found, photo) else ("wrong", "other cells")
    low = complex(photo.walls.real.min(), photo.walls.imag.min())
    found = (
        low
        + found.real * np.ptp(photo.walls.real) / maze.width
        + 1j * found.imag * np.ptp(photo.walls.imag) / maze.height
    )
    true = ndimage.zoom(photo.route, 4, order=1)
    gaps = cdist(np.c_[found.real, found.imag], np.c_[true.real, true.imag])
    off = max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) / photo.pitch
    return ("right", "pixels") if off < 0.8 else ("wrong", f"{off:.1f} cells off")


def has_the_same_turns(cells, photo):
    def turns(route):
        steps = np.diff(route)
        return np.rint(np.angle(steps[1:] / steps[:-1]) / (np.pi / 2)).tolist()

    centres = photo.route[(len(photo.route) - 1) // 2 - photo.moves :: 2]
    return turns(cells) in (turns(centres), turns(centres[::-1]))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    tally = Counter()
    for seed in range(first, first + count):
        verdict, why = judged(photograph(seed))
        tally[verdict, why if verdict == "right" else ""] += 1
        if verdict != "right":
            print(seed, OUTLINES[seed % len(OUTLINES)], verdict, why[:90], flush=True)
    print(
        *(f"{times} {' as '.join(filter(None, kind))}" for kind, times in tally.items()), sep=", "
    )
    right = sum(times for (verdict, _), times in tally.items() if verdict == "right")
    sys.exit(right < 0.95 * count or ("wrong", "") in tally)
