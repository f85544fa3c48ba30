"""The main menu's screen."""

import datetime
import random
from functools import partial

from pygame import Rect

from mazebot.algorithms.registry import DEFAULT_ALGORITHM
from mazebot.maze.cells.grid import Heading
from mazebot.maze.floor.layout import SHAPES
from mazebot.play.algorithms import title_of
from mazebot.play.free_play.game import Rules
from mazebot.play.mazes import recipe_of_day
from mazebot.play.runner import Fog
from mazebot.play.workshop.puzzles import Puzzle
from mazebot.sim.run_settings import RunSettings
from mazebot.view.robot.floor import FloorView
from mazebot.view.screen import Action, App, Caption, Screen, arrows
from mazebot.view.screens.campaign.journey import Journey
from mazebot.view.screens.free_play.walk import WalkScreen
from mazebot.view.screens.menus.modes import FREE_PLAY, MODES
from mazebot.view.screens.menus.setup import Mode, Setup
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Callback, Canvas, split
from mazebot.view.ui.sounds import Sound

_WIDTH = 350
_PAD = 20
_ITEM = 54
_DEMO_SPEED = 3.0  # times real time
_DEMO_PAUSE = 2.5  # s between one maze and the next


class Home(Screen):
    """The main menu, beside a simulated robot that solves one maze after another."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen = 0
        self.demo: SimulationSource | None = None
        self._items: list[tuple[str, str, Callback]] = [
            ("Campaign", "From a mouse's luck to your own robot", lambda: app.open(Journey(app))),
            ("Workshop", "Build a program from cards", self._open_workshop),
            ("Maze of the day", "The same one for everybody", self._open_maze_of_day),
            *((mode.name, mode.description, partial(self._set_up, mode)) for mode in MODES),
        ]
        self._floor = FloorView()
        self._time_over = 0.0

    def actions(self) -> list[Action]:
        choose = Action("Enter", "open", lambda: self._open(self.chosen), "A")
        return [arrows("choose"), choose, self.back_key._replace(pad="Back")]

    def arrow(self, heading: Heading) -> None:
        self.chosen = (self.chosen + heading.value[1]) % len(self._items)
        self.app.sounds.play(Sound.STEP)

    def open_file(self, path: str) -> bool:
        """Start free play in a maze. `path` may also be an example's name or a recipe's code."""
        setup = Setup(self.app, FREE_PLAY)
        setup.choose(path)
        self.app.back_to(self)
        self.app.open(setup)
        setup.start()
        return True

    def advance(self, seconds: float) -> None:
        if self.demo is None or self._time_over > _DEMO_PAUSE:
            self.close()
            algorithm = random.choice(["tremaux", "pledge"])
            shape = random.choice(list(SHAPES))
            world = RunSettings(None, algorithm, seed=random.randrange(10_000), shape=shape).build()
            real = self.app.in_real_time
            self.demo = SimulationSource(world, algorithm, _DEMO_SPEED, in_real_time=real)
            self._floor = FloorView()
            self._time_over = 0.0
        self.demo.advance(seconds)
        self._time_over += seconds * bool(self.demo.result)

    def close(self) -> None:
        if self.demo:
            self.demo.close()

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        column, rest = split(area, "left", _WIDTH)
        caption, floor = split(rest, "bottom", 34)
        canvas.box(caption, theme.BACKGROUND)
        if self.demo:
            scene = self.demo.scene
            self._floor.draw(canvas.part(floor), scene, seconds)
            doing = scene.status.reason if scene.status.state != "waiting" else "starting"
            text = f"{title_of(scene.algorithm)}: {doing}"
            canvas.text(text, theme.FAINT, theme.SMALL_SIZE, rest.width - 16, center=caption.center)
        canvas.box(column, theme.PANEL)
        menu = Rect(_PAD, 0, _WIDTH - 2 * _PAD, 112 + _ITEM * len(self._items))
        menu.centery = column.centery
        head, menu = split(menu, "top", 112)
        logo = canvas.text("maze", theme.TEXT, theme.LOGO_SIZE, topleft=(head.left + 14, head.top))
        canvas.text("bot", theme.ACCENT, theme.LOGO_SIZE, topleft=logo.topright)
        below = logo.left + 2, logo.bottom + 8
        canvas.text("Get out, as a robot would", theme.FAINT, theme.BODY_SIZE, topleft=below)
        for number in range(len(self._items)):
            rect, menu = split(menu, "top", _ITEM)
            self._draw_item(canvas, rect.inflate(0, -3), number)

    def _draw_item(self, canvas: Canvas, rect: Rect, number: int) -> None:
        (name, description, _) = self._items[number]
        is_chosen = number == self.chosen
        if canvas.clickable(rect, partial(self._open, number)) or is_chosen:
            canvas.box(rect, theme.KEY, 8)
        colour = theme.ACCENT if is_chosen else theme.TEXT
        canvas.text(name, colour, theme.HEADING_SIZE, topleft=(rect.left + 16, rect.top + 5))
        canvas.text(
            description, theme.FAINT, theme.SMALL_SIZE, topleft=(rect.left + 16, rect.top + 27)
        )

    def _open(self, number: int) -> None:
        self.chosen = number
        self._items[number][2]()

    def _set_up(self, mode: Mode) -> None:
        self.app.open(Setup(self.app, mode))

    def _open_workshop(self) -> None:
        self.app.open(journey := Journey(self.app))
        journey.play(journey.first_unplayed(Puzzle))

    def _open_maze_of_day(self) -> None:
        today = datetime.date.today()
        recipe = recipe_of_day(today)
        caption = Caption("Maze of the day", f"{today}. Its code is {recipe}")
        self.app.open(
            WalkScreen(self.app, Rules(recipe.maze(), DEFAULT_ALGORITHM, Fog.LIFTS), caption)
        )
