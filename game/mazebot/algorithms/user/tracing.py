"""Trace what a user's code does in each step, for the debugger."""

import io
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, NamedTuple, TextIO

MOST_PRINTED = 2000  # characters that are kept of the code's output

_LONGEST_VALUE = 80  # characters
_MOST_ITEMS = 6  # that are shown of a collection
_MOST_CALLS = 5  # that are shown of a traceback


class Layer(Enum):
    """A table that the debugger shows. The first five are keyed by cell, and the rest by name."""

    COLOUR = "colour"
    LABEL = "label"
    PLACE = "place"
    NUMBER = "number"
    FRONTIER = "frontier"
    WALL = "wall"  # a cell and a heading
    VARIABLE = "variable"


class Stroke(NamedTuple):
    """One change to a layer. A value of None removes the key, and a key of None all keys."""

    layer: Layer
    key: Any
    value: Any


@dataclass
class Trace:
    """What a user's code did in one step."""

    strokes: list[Stroke] = field(default_factory=list)
    lines: dict[int, None] = field(default_factory=dict)  # that ran, with the latest last
    printed: str = ""
    traceback: str = ""


class Tracer(io.TextIOBase):
    """Makes one trace for each step. It is also the stream that the code prints to."""

    def __init__(self, on_step: Callable[[Trace], object], echo: TextIO | None = None) -> None:
        """What the code prints also goes to `echo`."""
        self.trace = Trace()
        self._on_step = on_step
        self._echo = echo
        self._frame: FrameType | None = None  # whose variables are shown
        self.arguments: Mapping[str, str | None] = {}  # shown in place of variables; None hides one
        self._file = ""
        self._variables: dict[str, str] = {}

    def write(self, text: str) -> int:
        self.trace.printed = (self.trace.printed + text)[-MOST_PRINTED:]
        if self._echo:
            self._echo.write(text)
        return len(text)

    def draw(self, layer: Layer, key: Any, value: Any) -> None:
        self.trace.strokes.append(Stroke(layer, key, value))

    def end_step(self) -> None:
        now = self.variables()
        for name in {**self._variables, **now}:
            if now.get(name) != self._variables.get(name):
                self.draw(Layer.VARIABLE, name, now.get(name))
        finished = self.trace
        self.trace = Trace()
        self._variables = now
        self._on_step(finished)

    def so_far(self) -> Trace | None:
        """Return the trace of a step that has not ended, with all the variables as its strokes."""
        try:
            strokes = [Stroke(Layer.VARIABLE, *pair) for pair in self.variables().items()]
            return Trace(strokes, dict(self.trace.lines), self.trace.printed)
        except RuntimeError:  # the code runs on meanwhile, and has changed what was being read
            return None

    def variables(self) -> dict[str, str]:
        found = dict[str, Any]()
        if self._frame:
            found.update(self._frame.f_locals)  # these are listed first
            for name, value in self._frame.f_globals.items():
                found.setdefault(name, value)
        shown = {name: in_brief(value) for name, value in found.items() if _is_data(name, value)}
        return {name: text for name, text in {**shown, **self.arguments}.items() if text}

    def show_error(self, frames: Sequence[tuple[FrameType, int]], what: str) -> None:
        """Show an error, with the file's own frames and lines from its traceback."""
        if frames:
            self._reach(*frames[-1])
            calls = [f"line {line}, in {frame.f_code.co_name}" for frame, line in frames]
            self.trace.traceback = "\n".join([*calls[-_MOST_CALLS:], what[:300]])

    @contextmanager
    def following(self, file: str) -> Iterator[None]:
        """Note the lines of that file that run inside the block."""
        self._file = file
        before = sys.gettrace()
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(before)

    def _reach(self, frame: FrameType, line: int) -> None:
        self._frame = frame
        self.trace.lines.pop(line, None)
        self.trace.lines[line] = None

    def _on_event(self, frame: FrameType, event: str, _argument: object) -> Any:
        code = frame.f_code
        caller = frame.f_back
        is_expression = code.co_name.startswith("<") and code.co_name != "<module>"
        if code.co_filename != self._file or is_expression:
            return None
        is_header = frame.f_lineno == code.co_firstlineno and code.co_name != "<module>"
        if event == "line" and not (is_header and self.trace.lines):
            self._reach(frame, frame.f_lineno)
        elif event == "return" and caller and caller.f_code.co_filename == self._file:
            self._reach(caller, caller.f_lineno)
        return self._on_event


def _is_data(name: str, value: object) -> bool:
    is_imported = isinstance(value, ModuleType) or type(value).__module__ == "__future__"
    return not (name.startswith(("__", ".")) or is_imported or callable(value))


def in_brief(value: Any, depth: int = 2) -> str:
    """Like `repr`, but short, and quick for a large collection. That shows its newest items."""
    try:
        if not isinstance(value, dict | list | tuple | set | frozenset | deque) or not value:
            return repr(value)[:_LONGEST_VALUE]
        return _items_in_brief(value, depth)
    except Exception:  # the user's own `__repr__` may fail
        return f"<{type(value).__name__}>"


def _items_in_brief(items: Collection[Any], depth: int) -> str:
    is_set = isinstance(items, set | frozenset)
    newest_first = items if is_set else reversed(items)  # type: ignore[call-overload]
    shown = list[str]()
    for item in islice(newest_first, _MOST_ITEMS if depth else 0):
        text = in_brief(item, depth - 1)
        if isinstance(items, dict):
            text += f": {in_brief(items[item], depth - 1)}"
        shown.insert(0, text)
        if sum(map(len, shown)) > _LONGEST_VALUE / 3:
            break
    if is_set or isinstance(items, dict):
        in_brackets = "{{{}}}".format
    elif isinstance(items, tuple):
        in_brackets = "({})".format
    else:
        in_brackets = "[{}]".format
    if len(shown) == len(items):
        return in_brackets(", ".join(shown))
    return f"{len(items)} in " + in_brackets(", ".join(["...", *shown]))
