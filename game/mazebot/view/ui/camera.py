"""Convert between floor coordinates and pixels, and move a camera that follows and zooms."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazebot.core.geometry import Points, as_columns

_LAG = 0.16  # s


def eased(seconds: float, lag: float) -> float:
    """Return the fraction of the way to a target to move in `seconds`, with a `lag` in seconds."""
    return 1 - math.exp(-seconds / lag)


@dataclass(frozen=True)
class Camera:
    """A mapping between points on the floor and pixels.

    A unit on the floor is a metre for a robot, and a cell on the grid.
    """

    centre: complex
    scale: float  # pixels a unit
    size: tuple[int, int]  # pixels

    def eased_to(self, target: "Camera", seconds: float) -> "Camera":
        off_by = abs(target.centre - self.centre) * self.scale
        off_by += abs(target.scale / self.scale - 1) * max(self.size)
        if off_by < 1 or target.size != self.size:
            return target
        share = eased(seconds, _LAG)
        centre = self.centre + share * (target.centre - self.centre)
        return Camera(centre, self.scale + share * (target.scale - self.scale), self.size)

    def on_screen(self, points: Any) -> Any:
        return (points - self.centre).conjugate() * self.scale + complex(*self.size) / 2

    def on_floor(self, pixel: complex) -> complex:
        return (pixel - complex(*self.size) / 2).conjugate() / self.scale + self.centre

    def pixels(self, points: Points) -> list[Any]:
        """Return the points as [x, y] pairs of whole pixels, nested as `points` is."""
        return list(np.rint(as_columns(self.on_screen(points))).astype(int).tolist())


class Lens:
    """The controller that zooms and moves a camera.

    Zoomed out, it shows the whole maze. Zoomed in, it follows a point, unless the user has dragged
    the view away.
    """

    def __init__(self, least: float, close: float, most: float) -> None:
        """Take three scales in pixels a unit: the smallest, that of a close-up, the largest."""
        self.camera: Camera | None = None
        self._least = least
        self._close = close
        self._most = most
        self._whole = close  # the scale that shows the whole maze
        self._chosen: float | None = None  # the scale that the user has zoomed in to
        self._dragged_to: complex | None = None

    def look_closely(self) -> None:
        self._chosen = self._close

    def toggle(self) -> None:
        is_whole = self._chosen is None or self._chosen <= self._whole
        self._chosen = max(self._close, 2 * self._whole) if is_whole else None
        self._dragged_to = None

    def zoom(self, factor: float) -> None:
        scale = min(max(self._chosen or 0, self._whole) * factor, self._most)
        self._chosen = scale if scale > self._whole else None

    def drag(self, pixels: complex) -> None:
        if camera := self.camera:
            self._dragged_to = camera.centre - pixels.conjugate() / camera.scale
            self.camera = Camera(self._dragged_to, camera.scale, camera.size)

    def aim(
        self, low: complex, high: complex, at: complex, size: tuple[int, int], seconds: float
    ) -> Camera:
        """Move the camera towards `at`, and return it.

        `low` and `high` are the corners of all that there is to see.
        """
        span = high - low
        middle = (low + high) / 2
        fitting = min(size[0] / span.real, size[1] / span.imag)
        self._whole = min(max(fitting, self._least), self._most)
        scale = min(max(self._chosen or 0, self._whole), self._most)
        # The view can move only as far as the maze is larger than it.
        slack = (span - complex(*size) / scale) / 2
        across = max(0.0, slack.real)
        along = max(0.0, slack.imag)
        followed = at if self._dragged_to is None else self._dragged_to
        off = followed - middle
        off = complex(min(max(off.real, -across), across), min(max(off.imag, -along), along))
        target = Camera(middle + off, scale, size)
        self.camera = self.camera.eased_to(target, seconds) if self.camera else target
        return self.camera
