"""Draw a sheet from above. A frame costs as much as the cells that are on the screen."""

import cmath
import math
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pygame

from mazebot.geometry import Mask, Points, rectangle, wrap
from mazebot.maze.grid import Heading
from mazebot.play.runner import Runner
from mazebot.play.sheet import Sheet, Tint
from mazebot.view import shapes, theme
from mazebot.view.camera import Camera, Lens, eased
from mazebot.view.canvas import lettering
from mazebot.view.theme import Colour

_LEAST, _DETAILED, _CLOSE, _MOST = 2, 16, 40, 110  # pixels from cell to cell
_LARGEST_SEEN_WHOLE = 32  # cells a side
_MARGIN = 14  # pixels
_SMALLEST_TYPE = 18  # pixels
_GLIDE = 0.045  # s
_SMALLEST_MARK = 20  # pixels that the start, a goal and a runner are drawn for, at least

# Colours by number. A passage takes the lower of its two cells', so the plainer come first.
_NOTHING, _FOG, _FLOOR, _LIT, _TINTS = range(5)
_FRONTIER, _WALL, _BLOCK, _TERRAIN, _HEAT, _SHADES = 16, 17, 18, 64, 128, 64


def grid_lens(walked: Sheet | None = None) -> Lens:
    """It starts close up on a maze that is to be walked, if that is too large to make out."""
    lens = Lens(_LEAST, _CLOSE, _MOST)
    if walked and max(walked.inside.shape) > _LARGEST_SEEN_WHOLE:
        lens.look_closely()
    return lens


class Token:
    """A runner as it is drawn, gliding after its cell."""

    def __init__(self, runner: Runner, sheet: Sheet, colour: Colour) -> None:
        self._runner, self._sheet, self.colour = runner, sheet, colour
        self.position, self.yaw = self._aim()

    def glide(self, seconds: float) -> None:
        (position, yaw), share = self._aim(), eased(seconds, _GLIDE)
        self.position += share * (position - self.position)
        self.yaw += share * wrap(yaw - self.yaw)

    def bump(self, heading: Heading) -> None:
        self.position += 0.2 * heading.direction

    def _aim(self) -> tuple[complex, float]:
        runner = self._runner
        return middle_of(self._sheet, runner.cell), cmath.phase(runner.heading.direction)


class Tiles:
    """One frame of a sheet. On the floor, a cell is a unit and the top left corner is at 0."""

    def __init__(
        self,
        surface: pygame.Surface,
        sheet: Sheet,
        lens: Lens,
        at: complex,
        seconds: float,
        *,
        posts: bool = False,
    ) -> None:
        """The lens follows `at`. `posts` are drawn even where no wall meets them."""
        rows, columns = sheet.inside.shape
        # Over and under a large maze, a margin would cost every cell one of its few pixels.
        margins = _MARGIN, _MARGIN if rows <= _LARGEST_SEEN_WHOLE else 1
        width, height = np.maximum(1, surface.get_size() - 2 * np.array(margins)).tolist()
        aimed = lens.aim(complex(0, -rows), complex(columns), at, (width, height), seconds)
        self.pitch = pitch = int(aimed.scale + 1e-6)  # whole, so that every wall is as thick
        self.camera = Camera(aimed.centre, pitch, surface.get_size())
        self._surface, self._surface_rect, self._sheet = surface, surface.get_rect(), sheet
        corner = self.camera.on_screen(0j)
        self._corner = np.array([round(corner.imag), round(corner.real)])  # y and x, as in a sheet
        first = np.clip(-self._corner // pitch - 1, 0, (rows - 1, columns - 1))
        last = (surface.get_size()[::-1] - self._corner) // pitch + 2
        self._seen = np.s_[
            first[0] : max(last[0], first[0] + 1), first[1] : max(last[1], first[1] + 1)
        ]
        self._first = self._corner + first * pitch

        surface.fill(theme.BACKGROUND)
        self._floors_and_walls(posts)
        if pitch >= _DETAILED:
            self._details()
        self._ends()

    def holds(self, pixel: complex) -> bool:
        return bool(self._surface_rect.collidepoint(pixel.real, pixel.imag))

    def token(self, token: Token) -> None:
        body, nose = shapes.disc(0.31), 0.27 * shapes.NOSE * cmath.exp(-1j * token.yaw)
        rim = (theme.BACKGROUND, shapes.disc(0.36))
        self.mark(token.position, [rim, (token.colour, body), (theme.BACKGROUND, nose)])

    def mark(self, position: complex, shape: shapes.Shape) -> None:
        """`shape` is in cells, with y downwards."""
        centre = complex(*self._corner[::-1]) + position.conjugate() * self.pitch
        size = max(self.pitch, _SMALLEST_MARK)
        shapes.draw(self._surface, [(colour, centre + size * part) for colour, part in shape])

    def _floors_and_walls(self, has_bare_posts: bool) -> None:
        """Worked out with a pixel for each cell, wall and post, and then magnified."""
        sheet, pitch = self._sheet, self.pitch
        cells, shown = np.pad(self._cell_colours(), 1), np.pad(sheet.shown[self._seen], 1)
        rows, columns = (side - 2 for side in cells.shape)
        lattice = np.empty((2 * rows + 1, 2 * columns + 1), np.uint8)
        lattice[1::2, 1::2] = cells[1:-1, 1:-1]
        across, down = np.minimum(cells[:-1], cells[1:]), np.minimum(cells[:, :-1], cells[:, 1:])
        posts = np.minimum(across[:, :-1], across[:, 1:])
        top, left = self._seen[0].start, self._seen[1].start
        level = sheet.horizontal[top : top + rows + 1, left : left + columns]
        upright = sheet.vertical[top : top + rows, left : left + columns + 1]
        level = np.pad(level, ((0, 0), (1, 1))) & (shown[:-1] | shown[1:])
        upright = np.pad(upright, ((1, 1), (0, 0))) & (shown[:, :-1] | shown[:, 1:])
        is_post = level[:, :-1] | level[:, 1:] | upright[:-1] | upright[1:] | has_bare_posts
        lattice[::2, 1::2] = _walled(across, level)[:, 1:-1]
        lattice[1::2, ::2] = _walled(down, upright)[1:-1]
        lattice[::2, ::2] = _walled(posts, is_post)

        if pitch >= _DETAILED:  # the fog is tiled, so that its cells can be counted
            for lines in (lattice[::2], lattice[:, ::2]):
                lines[lines == _FOG] = _NOTHING

        line = 0 if sheet.is_blocks else max(1, round(pitch / 11))
        for axis, count in ((1, columns), (0, rows)):
            widths = np.tile([line, pitch - line], count + 1)[:-1]
            lattice = lattice.repeat(widths, axis)
        picture = pygame.image.frombuffer(lattice.data, lattice.shape[::-1], "P")
        picture.set_palette(_palette(pitch >= _DETAILED))
        self._surface.blit(picture, (self._first[::-1] - line // 2).tolist())

    def _cell_colours(self) -> Any:
        sheet, seen = self._sheet, self._seen
        shown, tint, numbers = sheet.shown[seen], sheet.tint[seen], sheet.numbers[seen]
        colours = _FLOOR + sheet.lit[seen].astype(np.uint8)
        if (is_numbered := numbers >= 0).any():
            shade = np.where(is_numbered, numbers, 0) * ((_SHADES - 1) / sheet.highest_number)
            np.copyto(colours, _HEAT + shade.astype(np.uint8), where=is_numbered)
        np.copyto(colours, _TINTS + tint, where=tint > 0)
        if sheet.costs is not None and sheet.dearest > 1:
            shade = np.log(np.clip(sheet.costs[seen], 1, sheet.dearest)) / math.log(sheet.dearest)
            is_rough = (shade > 0) & ((tint != Tint.ROUTE) | (self.pitch >= _DETAILED))
            np.copyto(colours, _TERRAIN + (shade * (_SHADES - 1)).astype(np.uint8), where=is_rough)
        colours[sheet.frontier[seen]] = _FRONTIER
        np.copyto(colours, _FOG * sheet.inside[seen].astype(np.uint8), where=~shown)
        if sheet.is_blocks:
            colours[sheet.solid[seen] & _spread(shown)] = _BLOCK
        return colours

    def _details(self) -> None:
        sheet, shown = self._sheet, self._sheet.shown[self._seen]
        for way in (0, 1):  # east, and south
            beyond = np.roll(shown, -1, axis=1 - way)
            chalk, string, route = (
                layer[way][self._seen] * (shown | beyond)
                for layer in (sheet.chalk, sheet.string, sheet.route)
            )
            layers = {"string": string, "route": route, "once": chalk == 1, "twice": chalk == 2}
            for kind, mask in layers.items():
                self._stamp(mask, _passage(kind, way, self.pitch), (1 - way, way))
        for kind, mask in zip(("up", "down"), sheet.stairs, strict=True):
            self._stamp(mask[self._seen] & shown, _emblem(kind, self.pitch))
        self._figures(shown & ~sheet.solid[self._seen])

    def _figures(self, is_floor: Mask) -> None:
        """A large cell has room for its number and its cost, clear of whatever is in its middle."""
        sheet, seen, is_roomy = self._sheet, self._seen, self.pitch >= _CLOSE
        if not is_roomy:
            is_floor = is_floor & ~sheet.ends[seen] & (sheet.tint[seen] != Tint.ROUTE)
        has_number = is_floor & (sheet.numbers[seen] >= 0)
        in_corner = is_roomy or sheet.stairs.any()
        self._write(sheet.numbers[seen], has_number, theme.TEXT, (-0.15 - 0.26j) * in_corner)
        if sheet.costs is not None and (is_roomy or not has_number.any()):
            costs = sheet.costs[seen]
            self._write(costs, is_floor & (costs != 1), theme.BAD, (0.25 + 0.28j) * is_roomy)

    def _ends(self) -> None:
        """A goal shines through the fog. An exit has to be found."""
        sheet, size = self._sheet, max(self.pitch, _SMALLEST_MARK)
        ends = sheet.ends[self._seen] & (sheet.shown[self._seen] | bool(sheet.maze.goals))
        self._stamp(ends, _emblem("end", size if ends.sum() < _MOST else self.pitch))
        self.mark(middle_of(sheet, sheet.maze.start), [(theme.FAINT, shapes.ring(0.2, 0.14))])
        if sheet.maze.goals:
            goal = self.camera.on_screen(middle_of(sheet, next(iter(sheet.maze.goals))))
            shapes.point_to(self._surface, theme.GOAL, goal)

    def _stamp(
        self, mask: Any, image: pygame.Surface, halves: tuple[float, float] = (0, 0)
    ) -> None:
        """On each of those cells, moved from its middle by so many half cells east and south."""
        offset = (np.add(halves, 1) * self.pitch - image.get_size()) // 2
        places = np.argwhere(mask)[:, ::-1] * self.pitch + self._first[::-1] + offset
        self._surface.blits([(image, place) for place in places.tolist()], False)

    def _write(self, numbers: Any, mask: Mask, colour: Colour, at: complex) -> None:
        """Digit by digit, if the longest fits. `at` is in cells from the middle, y downwards."""
        whole = np.rint(numbers[mask]).astype(int)
        lengths = np.log10(np.maximum(whole, 1)).astype(int) + 1
        size, longest = max(_SMALLEST_TYPE, int(0.38 * self.pitch)), lengths.max(initial=0)
        glyphs = [lettering(digit, colour, size) for digit in "0123456789"]
        width, height = glyphs[0].get_size()
        room = 0.8 * self.pitch
        if longest * width > room:
            return
        slack = (room - lengths * width) / 2
        lefts = np.clip(at.real * self.pitch, -slack, slack) - lengths * width / 2
        middles = np.argwhere(mask)[:, ::-1] * self.pitch + self._first[::-1] + self.pitch / 2
        corners = middles + np.c_[lefts, np.full(len(lefts), at.imag * self.pitch - height / 2 + 1)]
        for place in range(longest):
            has = lengths > place
            digits = (whole[has] // 10 ** (lengths[has] - 1 - place) % 10).tolist()
            places = np.rint(corners[has] + (place * width, 0)).astype(int).tolist()
            self._surface.blits(
                list(zip(map(glyphs.__getitem__, digits), places, strict=True)), False
            )


def middle_of(sheet: Sheet, place: Any) -> complex:
    row, column = sheet.at(place)
    return complex(column + 0.5, -row - 0.5)


def _walled(colours: Any, is_wall: Mask) -> Any:
    return colours * ~is_wall + is_wall * np.uint8(_WALL)


def _spread(mask: Mask) -> Mask:
    """To the eight cells round each."""
    wide = np.pad(mask, 1)
    wide = wide[:-2] | wide[1:-1] | wide[2:]
    return wide[:, :-2] | wide[:, 1:-1] | wide[:, 2:]


@cache
def _palette(is_detailed: bool) -> list[Colour]:
    """From afar the floor's colour is all that shows. Near to, lines are drawn on it."""
    vivid = 0.0 if is_detailed else 0.45
    palette = [theme.BACKGROUND] * 256
    palette[_FOG], palette[_FLOOR], palette[_LIT] = theme.FOG, theme.SEEN_FLOOR, theme.LIT_FLOOR
    palette[_TINTS + Tint.WALKED] = theme.blend(theme.WALKED, theme.ONCE, vivid)
    palette[_TINTS + Tint.RETRACED] = theme.blend(theme.RETRACED, theme.TWICE, vivid)
    palette[_TINTS + Tint.FILLED] = theme.FILLED
    palette[_TINTS + Tint.ROUTE] = theme.WALKED if is_detailed else theme.PATH
    palette[_FRONTIER] = theme.FRONTIER if is_detailed else theme.TEXT
    palette[_WALL] = theme.blend(theme.WALL, theme.BACKGROUND, vivid)
    palette[_BLOCK] = theme.blend(theme.WALL, theme.BACKGROUND, 0.4)
    for shade in range(_SHADES):
        share = shade / (_SHADES - 1)
        palette[_TERRAIN + shade] = theme.blend(theme.SEEN_FLOOR, theme.TERRAIN, share)
        palette[_HEAT + shade] = theme.blend(theme.KEY, theme.MAPPED_WALL, 0.25 + 0.75 * share)
    return palette


@lru_cache(maxsize=64)
def _passage(kind: str, way: int, pitch: int) -> pygame.Surface:
    """Without antialiasing, since its edges lie along the pixels."""
    colour, bars = {
        "string": (theme.TRAIL, [rectangle(0.54, 0.04)]),
        "route": (theme.PATH, [rectangle(0.55, 0.05)]),
        "once": (theme.ONCE, [rectangle(0.035, 0.22)]),
        "twice": (theme.TWICE, [rectangle(0.035, 0.22) + side for side in (-0.08, 0.08)]),
    }[kind]
    corners: Points = np.array(bars) * 1j**way * pitch
    low = complex(corners.real.min(), corners.imag.min())
    size = [round(np.ptp(part)) for part in (corners.real, corners.imag)]
    image = pygame.Surface(size, pygame.SRCALPHA)
    for bar in corners - low:
        edges = bar.real.min(), bar.imag.min(), np.ptp(bar.real), np.ptp(bar.imag)
        image.fill(colour, [round(edge) for edge in edges])
    return image


@lru_cache(maxsize=32)
def _emblem(kind: str, size: int) -> pygame.Surface:
    shape = {
        "up": [(theme.UP, 0.22 * shapes.TRIANGLE + 0.16 + 0.24j)],
        "down": [(theme.DOWN, -0.22 * shapes.TRIANGLE - 0.14 + 0.16j)],
        "end": [(theme.GOAL, shapes.ring(0.32, 0.24)), (theme.GOAL, shapes.disc(0.12))],
    }[kind]
    placed = [(colour, (part + 0.5 + 0.5j) * size) for colour, part in shape]
    return shapes.sprite(placed, (size, size))
