"""The screen that is shown before a mode starts, to choose a maze and the mode's settings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pygame import Rect

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Heading, Maze
from mazebot.maze.cells.tower import Grid
from mazebot.maze.files import EXAMPLES
from mazebot.maze.generate.carving import GENERATORS
from mazebot.maze.generate.recipe import BLANK, Recipe
from mazebot.play.cell_layers import CellLayers
from mazebot.play.mazes import maze_named, with_new_seed
from mazebot.play.runner import Fog, Runner
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Screen, arrows
from mazebot.view.screens.free_play.pick_ends import PickEnds
from mazebot.view.screens.menus.form import Choice, FormRow, Number
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.sounds import Sound

_WIDTH = 400
_PAD = 24
_ROW = 40
_ARROW = 30
_RECIPE = ("Maze", "Width", "Height", "Loops", "Seed")
_MOST_SEED = 999_999_999
_WALKABLE_EXAMPLES = [name for name, path in EXAMPLES.items() if path.suffix == ".txt"]


class Mode(NamedTuple):
    """A mode of the game, such as Race: its form's rows, and the function that opens its screen."""

    start: Callable[["Setup"], Screen]
    size: tuple[int, int]  # the default width and height
    largest: int  # cells a side
    rows: Callable[[App], list[FormRow]] = lambda _: []  # besides those that choose the maze
    hides_maze: Callable[["Setup"], bool] = lambda _: False
    sources: tuple[str, ...] = tuple(GENERATORS)


class Setup(Screen):
    """The form for a mode, with a preview of the maze. Its values are saved for the next time."""

    def __init__(self, app: App, title: str, mode: Mode) -> None:
        super().__init__(app)
        self.title = title
        self.mode = mode
        self.focus = 0
        own = map(str, app.saves.own_mazes())
        self._sources = [*mode.sources, *_WALKABLE_EXAMPLES, *own]
        rows: list[FormRow] = [
            Choice("Maze", self._sources, self._sources[0], _name_of),
            Number("Width", 2, mode.largest, mode.size[0]),
            Number("Height", 2, mode.largest, mode.size[1]),
            Number("Loops", 0, 100, 20, 10, "%"),
            Number("Seed", 0, _MOST_SEED, 1),
            *mode.rows(app),
        ]
        self._rows: dict[str, Any] = {row.label: row for row in rows}
        for label, row in self._rows.items():
            if row.starts_as_saved:
                row.restore(app.saves.setting(self._key(label), row.value))
        self._loaded: tuple[str, Grid | BadInputError] | None = None
        self._preview: tuple[object, CellLayers] | None = None

    def __getitem__(self, label: str) -> Any:
        return self._rows[label].value

    @property
    def rows(self) -> list[FormRow]:
        """Return the rows that apply to the chosen maze."""
        if self["Maze"] in GENERATORS:
            return list(self._rows.values())
        unused = ["Loops", "Seed"]
        if self["Maze"] != BLANK:
            unused += ["Width", "Height"]
        return [row for label, row in self._rows.items() if label not in unused]

    @property
    def name(self) -> str:
        """Return the chosen maze's name or code, as `mazebot play` takes it."""
        if self["Maze"] in (*GENERATORS, BLANK):
            return str(self._recipe)
        return self["Maze"]

    @property
    def maze(self) -> Grid:
        """Return the chosen maze. It is read only once, even if it cannot be read."""
        if self._loaded is None or self._loaded[0] != self.name:
            try:
                self._loaded = self.name, maze_named(self.name)
            except BadInputError as error:
                self._loaded = self.name, error
        _, loaded = self._loaded
        if isinstance(loaded, BadInputError):
            raise BadInputError(str(loaded))
        return loaded

    def actions(self) -> list[Action]:
        actions = [arrows("choose, or type a number"), Action("Enter", "start", self.start, "A")]
        if self["Maze"] in GENERATORS:
            actions.append(Action("N", "new seed", self.new_seed, "X"))
        return [*actions, self.back_key]

    def start(self) -> None:
        maze = self.maze
        if isinstance(maze, Maze) and maze.unclear and maze.picture is not None:
            self.app.open(PickEnds(self.app, maze, self._start_in))
            return
        self.app.open(self.mode.start(self))
        self.app.saves.remember({self._key(label): self[label] for label in self._rows})

    def new_seed(self) -> None:
        if self["Maze"] in GENERATORS:
            row = self._rows["Seed"]
            row.typing = ""
            row.value = with_new_seed(self._recipe).seed

    def _start_in(self, maze: Maze) -> None:
        self._loaded = self.name, maze
        self.start()

    def resume(self) -> None:
        """Reload the player's own mazes, as the editor may have added or changed one."""
        for path in map(str, self.app.saves.own_mazes()):
            self._offer(path)
            if path == self.name:
                self._loaded = None

    def arrow(self, heading: Heading) -> None:
        across, down = heading.value
        self._change((self.focus + down) % len(self.rows), across)
        self.app.sounds.play(Sound.STEP)

    def typed(self, key: str) -> None:
        row = self.rows[self.focus]
        if isinstance(row, Number) and (key.isdigit() or key == "Backspace"):
            row.type(key)

    def open_file(self, path: str) -> bool:
        self.choose(path)
        self.app.back_to(self)
        return True

    def choose(self, name: str) -> None:
        """Select the maze of that name. A recipe's code fills in the form, if its values fit."""
        maze = maze_named(name)
        recipe = Recipe.named(name)
        for label, value in zip(_RECIPE, recipe or (), strict=False):
            self._rows[label].restore(value)
        if self.name != str(recipe):
            self._offer(name)
            self._rows["Maze"].value = name
        self._loaded = (self.name, maze)
        self.focus = 0

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        column, rest = split(area, "left", _WIDTH)
        canvas.box(column, theme.PANEL)
        head, column = split(column.inflate(-2 * _PAD, -_PAD), "top", 56)
        canvas.text(self.title, size=theme.TITLE_SIZE, midleft=head.midleft)
        height = min((column.height - _ROW - 14) // len(self.rows), _ROW)
        for number, row in enumerate(self.rows):
            rect, column = split(column, "top", height)
            self._draw_row(canvas, rect.inflate(0, -6), number, row)
        button = Rect(column.left, column.top + 14, column.width, 40)
        canvas.button(button, "Start", self.start, is_chosen=True)
        self._draw_preview(canvas, rest)

    def _draw_preview(self, canvas: Canvas, area: Rect) -> None:
        foot, board = split(area, "bottom", 64)
        canvas.box(area, theme.BACKGROUND)
        try:
            layers = self._preview_layers()
        except BadInputError as error:
            canvas.paragraph(str(error), board.inflate(-2 * _PAD, -160), theme.BAD)
        else:
            start = middle_of(layers, layers.maze.start)
            Tiles(canvas.part(board), layers, grid_lens(), start, 0).draw()
        if self["Maze"] in GENERATORS:
            code = f"mazebot play {self.name}" if foot.width >= _WIDTH else self.name
            canvas.text(code, theme.TEXT, theme.SMALL_SIZE, foot.width - 16, midtop=foot.midtop)
        tip = "Or drop a maze file on the window"
        canvas.text(tip, theme.FAINT, theme.SMALL_SIZE, center=(foot.centerx, foot.centery + 4))

    def _draw_row(self, canvas: Canvas, rect: Rect, number: int, row: FormRow) -> None:
        has_focus = number == self.focus
        canvas.clickable(rect, partial(self._change, number, 0))
        canvas.text(row.label, theme.TEXT if has_focus else theme.FAINT, midleft=rect.midleft)
        field, _ = split(rect, "right", 250)
        if has_focus:
            canvas.box(field.inflate(4, 4), theme.ACCENT, 8)
        canvas.box(field, theme.KEY, 6)
        canvas.text(str(row), room=field.width - 2 * _ARROW, center=field.center)
        for side, by in (("left", -1), ("right", 1)):
            button, _ = split(field, side, _ARROW)
            is_hovered = canvas.clickable(button.inflate(10, 0), partial(self._change, number, by))
            colour = theme.TEXT if is_hovered or has_focus else theme.FAINT
            canvas.shape([(colour, 7j * by * shapes.TRIANGLE)], button.center)

    @property
    def _recipe(self) -> Recipe:
        return Recipe(*(self[label] for label in _RECIPE))

    def _offer(self, source: str) -> None:
        if source not in self._sources:
            self._sources.append(source)

    def _preview_layers(self) -> CellLayers:
        """Return the layers for the preview, under fog if seeing the maze would spoil the game."""
        fog = Fog.LIFTS if self.mode.hides_maze(self) else Fog.NONE
        shown = self.maze, fog
        if self._preview is None or self._preview[0] != shown:
            self._preview = shown, Runner(self.maze, (), fog).layers
        return self._preview[1]

    def _change(self, number: int, by: int) -> None:
        self.rows[self.focus].change(0)  # this ends any typing
        self.focus = number
        self.rows[number].change(by)

    def _key(self, label: str) -> str:
        return f"{self.title}.{label}".lower().replace(" ", "-")


def _name_of(source: str) -> str:
    if source in EXAMPLES:
        return f"Example: {source}"
    return source.capitalize() if source in (*GENERATORS, BLANK) else Path(source).name
