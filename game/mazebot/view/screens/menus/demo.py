"""The robot that solves one maze after another beside the main menu."""

import random

from pygame import Rect

from mazebot.algorithms.pledge import PLEDGE
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.maze.floor.layout import SHAPES
from mazebot.robot.status import Phase
from mazebot.sim.run_settings import RunSettings
from mazebot.view.robot.floor import FloorView
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import Canvas, split

_SPEED = 3.0  # times real time
_PAUSE = 2.5  # s between one maze and the next
_CAPTION_HEIGHT = 34


class Demo:
    """A simulated run in a random maze. Soon after it ends, another begins."""

    def __init__(self, *, in_real_time: bool) -> None:
        self._in_real_time = in_real_time
        self._begin()

    def advance(self, seconds: float) -> None:
        if self._time_over > _PAUSE:
            self.close()
            self._begin()
        self.source.advance(seconds)
        if self.source.result:
            self._time_over += seconds

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        caption, floor = split(area, "bottom", _CAPTION_HEIGHT)
        scene = self.source.scene
        self._floor.draw(canvas.part(floor), scene, seconds)
        canvas.box(caption, theme.BACKGROUND)
        doing = "starting" if scene.status.state is Phase.WAITING else scene.status.reason
        text = f"{self._algorithm.title}: {doing}"
        canvas.text(text, theme.FAINT, theme.SMALL_SIZE, area.width - 16, center=caption.center)

    def close(self) -> None:
        self.source.close()

    def _begin(self) -> None:
        self._algorithm = random.choice([TREMAUX, PLEDGE])
        shape = random.choice(list(SHAPES))
        settings = RunSettings(
            None, self._algorithm.name, seed=random.randrange(10_000), shape=shape
        )
        self.source = SimulationSource(
            settings.build(), self._algorithm, _SPEED, in_real_time=self._in_real_time
        )
        self._floor = FloorView()
        self._time_over = 0.0  # s
