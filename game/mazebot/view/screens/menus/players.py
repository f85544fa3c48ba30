"""The screen on which the players of one login choose, add and rename themselves."""

from functools import partial

from pygame import Rect

from mazebot.maze.cells.grid import Heading
from mazebot.play import players
from mazebot.play.saves import Saves
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.text_entry import TextEntry
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split

_WIDTH = 440
_ROW = 44


class Players(Screen):
    """The list of players. Each has their own stars, programs, mazes and settings."""

    lists_window_keys = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._players = players.players(app.notices.append)
        self.chosen = [player.folder for player in self._players].index(app.saves.folder)

    def actions(self) -> list[Action]:
        return [
            arrows("choose"),
            Action("Enter", "play", lambda: self._play_as(self._players[self.chosen]), "A"),
            Action("N", "new player", self._ask_for_a_new_name, "X"),
            Action("R", "rename", self._ask_for_another_name, "Y"),
            self.back_key,
        ]

    def arrow(self, heading: Heading) -> None:
        _, down = heading.value
        self.chosen = (self.chosen + down) % len(self._players)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        canvas.box(area, theme.PANEL)
        column = area.inflate(_WIDTH - area.width, -40)
        head, column = split(column, "top", 52)
        canvas.text("Who is playing?", size=theme.TITLE_SIZE, topleft=head.topleft)
        fitting = max(column.height // _ROW - 2, 1)
        first = max(0, min(self.chosen - fitting // 2, len(self._players) - fitting))
        for number, player in list(enumerate(self._players))[first : first + fitting]:
            row, column = split(column, "top", _ROW)
            self._draw_player(canvas, row.inflate(0, -4), player, is_chosen=number == self.chosen)
        if len(self._players) > fitting:
            row, column = split(column, "top", _ROW)
            text = f"The arrows show all {len(self._players)} players"
            canvas.text(text, theme.FAINT, theme.SMALL_SIZE, center=row.center)
        button = Rect(column.left, column.top + 4, _WIDTH, _ROW - 4)
        canvas.button(button, "New player", self._ask_for_a_new_name)

    def _draw_player(self, canvas: Canvas, row: Rect, player: Saves, *, is_chosen: bool) -> None:
        if canvas.clickable(row, partial(self._play_as, player)) or is_chosen:
            canvas.box(row, theme.KEY, 8)
        inner = row.inflate(-32, 0)
        colour = theme.ACCENT if is_chosen else theme.TEXT
        canvas.text(players.name_of(player), colour, room=inner.width - 90, midleft=inner.midleft)
        canvas.text(f"{player.all_stars} stars", theme.FAINT, midright=inner.midright)

    def _play_as(self, player: Saves) -> None:
        self.app.saves = player
        self.app.back_to(self)
        self.app.back()

    def _ask_for_a_new_name(self) -> None:
        def add(name: str) -> None:
            self._play_as(players.add_player(name, self.app.notices.append))

        self.app.open(TextEntry(self.app, "A new player", "What is your name?", add))

    def _ask_for_another_name(self) -> None:
        player = self._players[self.chosen]

        def rename(name: str) -> None:
            players.rename(player, name, self.app.notices.append)
            self._play_as(player)

        question = f"What is the new name of {players.name_of(player)}?"
        self.app.open(TextEntry(self.app, "Rename", question, rename))
