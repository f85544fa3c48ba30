"""The debugger's side panel: a user's code and variables, or a built-in algorithm's rules."""

from collections.abc import Iterable, Mapping, Sequence

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.algorithms.engine.state import Queued
from mazebot.algorithms.user.tracing import Layer, Trace
from mazebot.play.debugger.playback import Playback
from mazebot.play.debugger.user_record import UserRecord
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.theme import Colour

QUEUE_SHOWN = 6

_PAD = 14
_ROW = 18
_SIZE = 19
_INDENT = 4
_GUTTER = 32
_LIT = theme.blend(theme.PANEL, theme.ACCENT, 0.3)
_RAN = theme.blend(theme.PANEL, theme.TRAIL, 0.15)
_USERS_LEGEND = {
    Layer.PLACE: (theme.TEXT, "place"),
    Layer.LABEL: (theme.ACCENT, "label"),
    Layer.WALL: (theme.TRAIL, "wall noted"),
}


class Inspector:
    """The panel of one frame, which is filled from the top."""

    def __init__(self, canvas: Canvas, strip: Rect) -> None:
        canvas.box(strip, theme.PANEL)
        self._canvas = canvas
        self._free = strip.inflate(-2 * _PAD, -_PAD)

    def show(self, playback: Playback, *, is_slow: bool) -> None:
        """The queue is listed only if it changes slowly enough to be read."""
        if playback.users_record:
            self._users_code(playback, playback.users_record)
        else:
            self._rules(playback)
            if is_slow and playback.state.queue and not playback.solution:
                self._queue(playback.state.queue(QUEUE_SHOWN))
        self._legend(_legend_of(playback))

    def _users_code(self, playback: Playback, record: UserRecord) -> None:
        trace = playback.code.trace
        variables = playback.code.tables[Layer.VARIABLE]
        printed = playback.code.printed
        if playback.late_by and (unfinished := record.unfinished_step):
            trace = unfinished
            printed += unfinished.printed
            variables = {stroke.key: stroke.value for stroke in unfinished.strokes} or variables
        rows = self._free.height // _ROW - 6  # less the headings and the legend
        if playback.algorithm.is_mms:
            self._heading("Statistics")
        else:
            self._listing(playback.algorithm.title, record.source, trace, rows * 9 // 20)
            self._heading("Variables")
        self._table(variables, max(3, self._free.height // _ROW - 9))
        if trace.traceback:
            self._tail("Traceback", trace.traceback, theme.BAD)
        else:
            self._tail("Printed", printed, theme.TEXT)

    def _listing(self, name: str, source: Sequence[str], trace: Trace, rows: int) -> None:
        """Show the lines round the one that ran last."""
        self._heading(name)
        last = next(reversed(trace.lines), 0)
        first = max(1, min(last - rows * 2 // 3, len(source) - rows + 1))
        for number in range(first, first + rows):
            row = self._next_row()
            if number > len(source):
                continue
            if number in trace.lines:
                self._canvas.box(row.inflate(_PAD, 0), _LIT if number == last else _RAN)
            line = source[number - 1].expandtabs(4)[:200]
            self._text(str(number), theme.FAINT, row)
            indent = _GUTTER + _INDENT * min(len(line) - len(line.lstrip()), 30)
            self._text(line.strip(), theme.TEXT, split(row, "left", indent)[1])

    def _table(self, values: Mapping[str, str], rows: int) -> None:
        # The arguments first, as they are what the step was about.
        names = sorted(values, key=lambda name: (name != "place", not name.startswith("ways[")))
        widest = max((self._canvas.width_of(name, _SIZE) for name in names), default=0)
        name_width = min(widest + 12, self._free.width * 2 // 3)
        shown = names if len(names) <= rows else names[: rows - 1]
        for name in shown:
            left, right = split(self._next_row(), "left", name_width)
            self._text(name, theme.TRAIL, left)
            self._text(values[name], theme.TEXT, right)
        if len(names) > rows:
            self._text(f"and {len(names) - len(shown)} more", theme.FAINT, self._next_row())

    def _tail(self, title: str, text: str, colour: Colour) -> None:
        if text.strip():
            self._heading(title)
            last = text.rstrip().split("\n")[-30:]
            width = self._free.width
            lines = [
                part for one in last for part in self._canvas.lines_of(one[:300], width, _SIZE)
            ]
            for line in lines[-max(1, self._free.height // _ROW - 3) :]:
                self._text(line, colour, self._next_row())

    def _rules(self, playback: Playback) -> None:
        self._heading(f"The rules of {playback.algorithm.title}")
        for rule in playback.algorithm.rules:
            lines = self._canvas.lines_of(rule.statement, self._free.width, _SIZE)
            is_lit = not playback.solution and rule == playback.state.applied
            if is_lit:
                box = Rect(self._free.topleft, (self._free.width, _ROW * len(lines)))
                self._canvas.box(box.inflate(_PAD, 4), _LIT, 4)
            for line in lines:
                self._text(line, theme.TEXT if is_lit else theme.FAINT, self._next_row())
            self._next_row(6)

    def _queue(self, queue: Sequence[Queued]) -> None:
        if queue:
            has_estimate = queue[0].estimate is not None
            self._heading("Queue: cost + estimate" if has_estimate else "Queue: cost")
            for cell, cost, estimate in queue:
                left, right = split(self._next_row(), "left", 90)
                self._text(",".join(map(str, cell)), theme.TRAIL, left)
                total = "" if estimate is None else f" + {estimate:.4g} = {cost + estimate:.4g}"
                self._text(f"{cost:.4g}{total}", theme.TEXT, right)

    def _legend(self, entries: Iterable[tuple[Colour, str]]) -> None:
        """Draw it at the bottom, from the last row up."""
        x = self._free.left
        y = self._free.bottom - _ROW
        for colour, meaning in entries:
            width = 30 + self._canvas.width_of(meaning, _SIZE)
            if x + width > self._free.right + _PAD:
                x = self._free.left
                y -= _ROW
            self._canvas.box(Rect(x, y + 2, 12, 12), colour, 2)
            self._canvas.text(meaning, theme.FAINT, _SIZE, topleft=(x + 17, y + 1))
            x += width

    def _heading(self, text: str) -> None:
        self._next_row(8)
        self._text(text, theme.ACCENT, self._next_row(_ROW + 2))

    def _next_row(self, height: int = _ROW) -> Rect:
        row, self._free = split(self._free, "top", height)
        return row

    def _text(self, text: str, colour: Colour, row: Rect) -> None:
        if text:
            self._canvas.text(text, colour, _SIZE, row.width, midleft=row.midleft)


def _legend_of(playback: Playback) -> list[tuple[Colour, str]]:
    if not playback.is_walker:
        is_users = playback.algorithm.is_users
        searched = "asked about, in order" if is_users else "settled: its cost is final"
        legend = [(theme.MAPPED_WALL, searched), (theme.FRONTIER, "frontier")]
    elif Tool.CHALK in playback.algorithm.tools:
        legend = [(theme.ONCE, "marked once"), (theme.TWICE, "twice")]
    else:
        legend = [(theme.WALKED, "walked"), (theme.RETRACED, "walked again")]
    if playback.state.filled:
        legend.append((theme.FILLED, "filled"))
    legend += [entry for layer, entry in _USERS_LEGEND.items() if playback.code.tables[layer]]
    solution = playback.solution
    if solution and solution.loop:
        legend.append((theme.TWICE, "loop"))
    if solution and solution.length is not None:
        legend.append((theme.PATH, "route"))
    return legend
