"""What the debugger shows of a user's code at one step: lines, variables, output and paint."""

from typing import Any

from mazebot.algorithms.user.tracing import MOST_PRINTED, Layer, Stroke, Trace
from mazebot.play.cell_layers import CellLayers


class CodeView:
    """The sum of the traces that have been played. It stays empty for a built-in algorithm."""

    def __init__(self, layers: CellLayers) -> None:
        self.tables: dict[Layer, dict[Any, Any]] = {layer: {} for layer in Layer}
        self.trace = Trace()  # of the last step that ran any code
        self.printed = ""  # in all the steps
        self._layers = layers

    def show(self, trace: Trace) -> None:
        if trace.lines:
            self.trace = trace
        self.printed = (self.printed + trace.printed)[-MOST_PRINTED:]
        for stroke in trace.strokes:
            self._draw(stroke)

    def _draw(self, stroke: Stroke) -> None:
        table = self.tables[stroke.layer]
        keys = list(table) if stroke.key is None else [stroke.key]
        for key in keys:
            if stroke.value is None:
                table.pop(key, None)
            else:
                table[key] = stroke.value
            if stroke.layer is Layer.COLOUR:
                self._layers.paint_cell(key, stroke.value)
