"""Where a runner is drawn, and as what. It follows its cell smoothly."""

import cmath
import math
from typing import Any

import pygame

from mazebot.core.geometry import wrap
from mazebot.maze.cells.grid import Heading
from mazebot.play.cell_layers import CellLayers
from mazebot.play.runner import Runner
from mazebot.view.ui import character, icons
from mazebot.view.ui.camera import eased
from mazebot.view.ui.character import Mood
from mazebot.view.ui.theme import Colour

_GLIDE = 0.045  # s
_STRIDES_A_CELL = 1.5
_IDLE_STRIDES = 0.5  # a second
_EXCITED_STRIDES = 2.5  # a second


def middle_of(layers: CellLayers, place: Any) -> complex:
    """Return a cell's centre on the floor, where a cell is 1 wide and the top left is at 0."""
    row, column = layers.at(place)
    return complex(column + 0.5, -row - 0.5)


class RunnerSprite:
    """The position and yaw at which a runner is drawn, as a disc with a nose."""

    def __init__(self, runner: Runner, layers: CellLayers, colour: Colour) -> None:
        self._runner = runner
        self._layers = layers
        self.colour = colour
        self.position, self.yaw = self._aim()

    def glide(self, seconds: float) -> None:
        position, yaw = self._aim()
        share = eased(seconds, _GLIDE)
        self.position += share * (position - self.position)
        self.yaw += share * wrap(yaw - self.yaw)

    def image(self, size: int) -> pygame.Surface:
        return icons.runner(self.colour, self.yaw, size)

    def _aim(self) -> tuple[complex, float]:
        runner = self._runner
        return middle_of(self._layers, runner.cell), cmath.phase(runner.heading.direction)


class Character(RunnerSprite):
    """A runner that is drawn as a mouse, and reacts to what happens to it."""

    def __init__(self, runner: Runner, layers: CellLayers, colour: Colour) -> None:
        super().__init__(runner, layers, colour)
        self.mood = Mood.CALM
        self._mood_lasts = 0.0
        self._stride = 0.0

    def feel(self, mood: Mood) -> None:
        self.mood = mood
        self._mood_lasts = mood.value

    def bump(self, heading: Heading) -> None:
        self.position += 0.2 * heading.direction
        if self.mood is Mood.CALM:
            self.feel(Mood.BUMPED)

    def glide(self, seconds: float) -> None:
        before = self.position
        super().glide(seconds)
        self._mood_lasts -= seconds
        if self._mood_lasts <= 0:
            self.mood = Mood.CALM
        pace = _IDLE_STRIDES if self.mood is Mood.CALM else _EXCITED_STRIDES
        self._stride += seconds * pace
        self._stride += _STRIDES_A_CELL * abs(self.position - before)

    def image(self, size: int) -> pygame.Surface:
        spin = math.tau * self._stride / 4 if self.mood is Mood.GLAD else 0
        facing = cmath.rect(1, self.yaw + spin)
        return character.image_of(self.colour, facing, size, self.mood, self._stride)
