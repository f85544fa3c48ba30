"""The mouse of mms, which answers its commands. It moves in half steps, and turns in eighths.

As in mms, x goes east and y north from the bottom left. A position counts half cells, so both its
parts are odd in the middle of a cell.
"""

import re
from collections.abc import Callable

from mazebot.algorithms.user.mms.stats import Stats
from mazebot.algorithms.user.tracing import Layer
from mazebot.maze.cells.graph import Location
from mazebot.maze.cells.grid import Cell, Heading, Maze

HalfCell = tuple[int, int]

_STEPS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]  # from north
_SENSORS = {
    f"wall{side}": eighths
    for eighths, side in enumerate(
        ["Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft"]
    )
}
_TURNS = {
    f"turn{side}{angle}": sign * eighths
    for side, sign in (("Right", 1), ("Left", -1))
    for angle, eighths in (("", 2), ("90", 2), ("45", 1))
}
_HALF_STEPS = {"moveForward": 2, "moveForwardHalf": 1}
_SIDES = {heading.name[0].lower(): heading for heading in Heading}
COLOURS = {
    "k": (0, 0, 0),
    "b": (0, 0, 179),
    "a": (179, 179, 179),
    "c": (0, 102, 102),
    "g": (0, 179, 0),
    "o": (179, 102, 0),
    "r": (204, 0, 0),
    "w": (255, 255, 255),
    "y": (179, 179, 0),
    "B": (0, 0, 51),
    "C": (0, 51, 51),
    "A": (26, 26, 26),
    "G": (0, 77, 0),
    "O": (51, 26, 0),
    "R": (77, 0, 0),
    "V": (51, 0, 51),
    "Y": (51, 51, 0),
}
_WHOLE = r"[-+]?\d{1,9}"
_DRAWING = re.compile(rf" *(set|clear)(Wall|Color|Text) +({_WHOLE}) +({_WHOLE})(?: (.*))?")
_LONGEST_TEXT = 10


class InvalidCommandError(Exception):
    """The error for a command that mms ignores."""


class Mouse:
    """A mouse in a maze. `draw` is given what the program paints."""

    def __init__(self, maze: Maze, draw: Callable[[Layer, object, object], object]) -> None:
        self.stats = Stats()
        self.crashes = 0
        self.is_reset_pressed = False
        self.walk: list[Location] = [maze.start]  # a reset makes a leap in it
        self.first_arrival = 0  # at the goal, as an index of `walk`
        self.actions = 0  # moves, turns and resets
        self._maze = maze
        self._draw = draw
        self._ends = maze.ends()
        column, row = maze.start
        self._start: HalfCell = (2 * column + 1, 2 * (maze.height - 1 - row) + 1)
        self._spot = self._start
        self._facing = 0  # eighths of a turn, clockwise from north

    @property
    def pose(self) -> tuple[float, float, int]:
        """Its column and row, which may be halves, and the eighths that it faces from north."""
        x, y = self._spot
        return (x - 1) / 2, self._maze.height - (y + 1) / 2, self._facing

    def answer(self, command: str) -> str | None:
        """Obey one line. Return the reply, if the command has one."""
        if drawing := _DRAWING.fullmatch(command):
            self._paint(*drawing.groups())
            return None
        match command.split():
            case [name] | [name, _] as words if name in _SENSORS:
                half_steps = max(_count(words), 1)
                return _truth(self._free_steps(_SENSORS[name], half_steps) < half_steps)
            case [name] | [name, _] as words if name in _HALF_STEPS:
                return self._move(_count(words) * _HALF_STEPS[name])
            case [name] if name in _TURNS:
                self._facing = (self._facing + _TURNS[name]) % 8
                self.stats.add_turn()
                self._arrive()
                return "ack"
            case ["mazeWidth" | "mazeHeight" as name]:
                return str(self._maze.width if name == "mazeWidth" else self._maze.height)
            case ["wasReset"]:
                return _truth(self.is_reset_pressed)
            case ["ackReset"]:
                return self._reset()
            case ["getStat", name] if name in self.stats.texts:
                return self.stats.texts[name]
            case ["clearAllColor" | "clearAllText" as name]:
                self._draw(Layer.COLOUR if name == "clearAllColor" else Layer.LABEL, None, None)
                return None
        raise InvalidCommandError

    def _paint(self, verb: str, thing: str, x: str, y: str, rest: str | None) -> None:
        cell = self._cell(int(x), int(y))
        word = (rest or "").strip()
        is_set = verb == "set"
        key: object = cell
        value: object = None
        if thing == "Wall" and word in _SIDES:
            layer = Layer.WALL
            value = True if is_set else None
            key = frozenset((cell, _SIDES[word].step_from(cell)))
        elif thing == "Color" and (word in COLOURS if is_set else not word):
            layer = Layer.COLOUR
            value = COLOURS.get(word)
        elif thing == "Text" and (is_set or not word):
            layer = Layer.LABEL
            value = re.sub("[^ -~]", "?", rest or "")[:_LONGEST_TEXT] or None
        else:
            raise InvalidCommandError
        if cell in self._maze:
            self._draw(layer, key, value)

    def _move(self, half_steps: int) -> str:
        free = self._free_steps(0, half_steps)
        if free:
            if self._is_at_start:
                self.stats.start_run()
            self.stats.add_move(half_steps)  # mms counts what was asked for, also in a crash
            across, up = _STEPS[self._facing]
            for _ in range(free):
                x, y = self._spot
                self._spot = (x + across, y + up)
                # The cell that holds the middle of this half step.
                self._enter(self._cell((2 * x + across) // 4, (2 * y + up) // 4))
            self._arrive()
        if free < max(half_steps, 1):
            self.crashes += 1
            return "crash"
        return "ack"

    def _arrive(self) -> None:
        self.actions += 1
        here = self._cell(self._spot[0] // 2, self._spot[1] // 2)
        if here in self._ends:
            self._enter(here)
            if not self.first_arrival:
                self.first_arrival = len(self.walk) - 1
            self.stats.finish_run()
        elif self._is_at_start:
            self.stats.abandon_run()

    def _reset(self) -> str:
        self._spot = self._start
        self._facing = 0
        self.is_reset_pressed = False
        self.actions += 1
        self._enter(self._maze.start)
        self.stats.penalise_reset()
        return "ack"

    def _enter(self, cell: Cell) -> None:
        if cell != self.walk[-1]:
            self.walk.append(cell)

    def _free_steps(self, eighths: int, most: int) -> int:
        """Return how many half steps, up to `most`, it could make in that direction."""
        x, y = self._spot
        across, up = _STEPS[(self._facing + eighths) % 8]
        free = 0
        while free < most:
            x += across
            y += up
            if not self._is_free(x, y):
                break
            free += 1
        return free

    def _is_free(self, x: int, y: int) -> bool:
        if x % 2 == y % 2:
            return bool(x % 2)  # a cell's middle, or else a post
        side = Heading.SOUTH if x % 2 else Heading.WEST
        cell = self._cell(x // 2, y // 2)
        return cell in self._maze and self._maze.is_open(cell, side)

    @property
    def _is_at_start(self) -> bool:
        return self._cell(self._spot[0] // 2, self._spot[1] // 2) == self._maze.start

    def _cell(self, x: int, y: int) -> Cell:
        return x, self._maze.height - 1 - y


def _count(words: list[str]) -> int:
    """Return the command's number. In mms, one that cannot be read is zero."""
    if len(words) == 1:
        return 1
    return int(words[1]) if re.fullmatch(_WHOLE, words[1]) else 0


def _truth(value: bool) -> str:
    return "true" if value else "false"
