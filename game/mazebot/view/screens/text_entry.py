"""The screen on which one line of text is typed or pasted."""

from collections.abc import Callable

from pygame import Rect

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Heading
from mazebot.view.screen import Action, App, Screen, capitalised
from mazebot.view.ui import clipboard, theme
from mazebot.view.ui.canvas import Canvas, split

_WIDTH = 560
_LONGEST = 400  # characters


class TextEntry(Screen):
    """A question and its answer. If `then` raises `BadInputError`, the text can be corrected."""

    def __init__(self, app: App, title: str, question: str, then: Callable[[str], object]) -> None:
        """`then` must close this screen."""
        super().__init__(app)
        self.text = ""
        self._cursor = 0  # characters before it
        self._title = title
        self._question = question
        self._then = then
        self._is_drawn = False

    def actions(self) -> list[Action]:
        return [
            Action("Enter", "done", self._finish, "A"),
            Action("Ctrl+V", "paste", self._paste, "X"),
            Action("Backspace", "delete", self._delete, "Y"),
            self.back_key,
        ]

    def text_input(self, text: str) -> None:
        if self._is_drawn:  # the key that opened this screen is no part of the answer
            self._edit(self.text[: self._cursor] + text)

    def arrow(self, heading: Heading) -> None:
        across, _ = heading.value
        self._cursor = min(max(self._cursor + across, 0), len(self.text))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        self._is_drawn = True
        canvas.box(area, theme.PANEL)
        column = Rect(0, 0, _WIDTH, 300)
        column.center = area.center
        head, column = split(column, "top", 48)
        canvas.text(self._title, size=theme.TITLE_SIZE, topleft=head.topleft)
        below = canvas.paragraph(self._question, column, theme.FAINT, theme.BODY_SIZE)
        shown = f"{self.text[: self._cursor]}|{self.text[self._cursor :]}"
        height = canvas.height_of(shown, _WIDTH - 24, theme.BODY_SIZE)
        field = Rect(column.left, below + 14, _WIDTH, height + 20)
        canvas.box(field, theme.BAR, 6)
        canvas.outline(field, theme.ACCENT)
        canvas.paragraph(shown, field.inflate(-24, -20).move(0, 2), theme.TEXT, theme.BODY_SIZE)
        done = Rect(column.left, field.bottom + 16, 110, 38)
        canvas.button(done, "Done", self._finish, is_chosen=True)
        canvas.button(done.move(120, 0), "Paste", self._paste)

    def _finish(self) -> None:
        try:
            self._then(self.text)
        except BadInputError as error:
            raise BadInputError(capitalised(str(error))) from None

    def _paste(self) -> None:
        self.text = " ".join(clipboard.pasted().split())[:_LONGEST]
        self._cursor = len(self.text)

    def _delete(self) -> None:
        self._edit(self.text[: max(self._cursor - 1, 0)])

    def _edit(self, before_cursor: str) -> None:
        self.text = (before_cursor + self.text[self._cursor :])[:_LONGEST]
        self._cursor = min(len(before_cursor), _LONGEST)
