"""Trace what a user's code does in each step, for the debugger."""

import io
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from itertools import islice
from types import FrameType, ModuleType
from typing import Any, NamedTuple

_LONGEST_VALUE, _MOST_ITEMS, _MOST_PRINTED = 80, 6, 2000  # characters, items and characters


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
    """The maker of one trace for each step. It is also the stream that the code prints to."""

    def __init__(self, on_step: Callable[[Trace], object]) -> None:
        self.trace = Trace()
        self._on_step = on_step
        self.frame: FrameType | None = None  # whose variables are shown
        self.arguments: Mapping[str, str | None] = {}  # shown in place of variables; None hides one
        self._file = ""
        self._variables: dict[str, str] = {}

    def write(self, text: str) -> int:
        self.trace.printed = (self.trace.printed + text)[-_MOST_PRINTED:]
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

    def so_far(self) -> Trace:
        """The trace of a step that has not ended, with all the variables as its strokes."""
        strokes = [Stroke(Layer.VARIABLE, *pair) for pair in self.variables().items()]
        return Trace(strokes, dict(self.trace.lines), self.trace.printed)

    def variables(self) -> dict[str, str]:
        found = {**self.frame.f_locals, **self.frame.f_globals} if self.frame else {}
        found |= self.frame.f_locals if self.frame else {}
        shown = {name: in_brief(value) for name, value in found.items() if _is_data(name, value)}
        return {name: text for name, text in {**shown, **self.arguments}.items() if text}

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

    def reach(self, frame: FrameType, line: int) -> None:
        self.frame = frame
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
            self.reach(frame, frame.f_lineno)
        elif event == "return" and caller and caller.f_code.co_filename == self._file:
            self.reach(caller, caller.f_lineno)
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
    shown = list[str]()
    newest = islice(items if is_set else reversed(items), _MOST_ITEMS if depth else 0)  # type: ignore[call-overload]
    for item in newest:
        value = f": {in_brief(items[item], depth - 1)}" if isinstance(items, dict) else ""
        shown.insert(0, in_brief(item, depth - 1) + value)
        if sum(map(len, shown)) > _LONGEST_VALUE / 3:
            break
    brackets = "{}" if is_set or isinstance(items, dict) else "[]"
    left, right = tuple("()" if isinstance(items, tuple) else brackets)
    if len(shown) == len(items):
        return f"{left}{', '.join(shown)}{right}"
    return f"{len(items)} in {left}{', '.join(['...', *shown])}{right}"
