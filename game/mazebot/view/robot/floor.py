"""Draw the maze from above, with the robot and all that it knows."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

import numpy as np
import pygame

from mazebot.core.finish import USUAL_GOAL_RADIUS, Bounds, Finish
from mazebot.core.geometry import Points, Pose, wrap
from mazebot.core.opening import Opening
from mazebot.maze.floor.walls import Walls
from mazebot.pilot.exploration.strategy import ChalkMark
from mazebot.play.drive_options import Sight
from mazebot.robot.events import Event
from mazebot.robot.profile import Profile
from mazebot.view.robot.event_marks import Marks, draw_marks
from mazebot.view.robot.map_layers import MapLayer, WallLayer
from mazebot.view.robot.marking import Marking
from mazebot.view.sources.scene import Scene
from mazebot.view.ui import icons, shapes, theme
from mazebot.view.ui.camera import Camera, Lens, eased
from mazebot.view.ui.canvas import render_text
from mazebot.view.ui.theme import Colour

_MARGIN = 0.35  # m
_UNKNOWN_MAZE = 1.6  # m shown round the robot when there are no true walls to frame
_LEAST_ZOOM = 4  # pixels a metre, as are the next two
_CLOSE_ZOOM = 220
_MOST_ZOOM = 600
_CHALK = 0.075  # m to each side of a passage's middle
_START_ICON = 0.3  # m
_ARROW = 0.07  # m from the middle of the entrance's arrow to its tip
_DASH = 0.08  # m
_MOST_DASHES = 100  # on one side
_GRID = 0.5  # m between the dots
_FINEST_GRID = 12  # pixels between the dots, at least
_GLIDE = 0.04  # s
_MOST_TRAIL = 1500  # points that are drawn


class Overlay(Enum):
    """A part of the robot's picture that can be shown or hidden."""

    WALLS = auto()
    MAP = auto()  # with all else that the robot remembers
    LIDAR = auto()


HIDDEN = {Sight.TRUTH: set(), Sight.MAP: {Overlay.WALLS}, Sight.LIDAR: {Overlay.WALLS, Overlay.MAP}}


class FloorView:
    """The picture of a scene from above: the walls, the map, the scan, the trail and the robot."""

    def __init__(self, sight: Sight = Sight.TRUTH) -> None:
        self.hidden: set[Overlay] = set(HIDDEN[sight])
        self.lens = Lens(_LEAST_ZOOM, _CLOSE_ZOOM, _MOST_ZOOM)
        self.marking: Marking | None = None
        self._pose: Pose | None = None
        self._map = MapLayer()
        self._walls = WallLayer()

    @property
    def _has_memory(self) -> bool:
        """Whether it shows more than what the lidar sees now."""
        return self.hidden != HIDDEN[Sight.LIDAR]

    def draw(self, surface: pygame.Surface, scene: Scene, seconds: float, scale: float = 1) -> None:
        """Draw the scene. `scale` is that of the canvas, for what does not grow with the zoom."""
        pose = self._glide(scene.pose, seconds)
        camera = self.lens.aim(*self._extent(scene), pose.position, surface.get_size(), seconds)
        if scene.map is None or Overlay.MAP in self.hidden:
            shapes.fill(surface, theme.BACKGROUND)
        else:
            self._map.draw(surface, camera, scene.map, scene.start)
        if scene.walls is not None and Overlay.WALLS not in self.hidden:
            self._walls.draw(surface, camera, scene.walls)
        if scene.legs is not None and Overlay.WALLS not in self.hidden:
            _legs(surface, camera, scene.legs)
        has_memory = self._has_memory
        if Overlay.LIDAR not in self.hidden and not has_memory:
            _beams(surface, camera, pose.position, scene.returns)
        if self.marking:
            _grid(surface, camera)
        finish = self.marking.draft if self.marking else scene.finish
        _finish(surface, camera, finish, scene.goal_radius)
        if has_memory:
            _memory(surface, camera, scene, pose)
        _line(surface, camera, theme.PATH, scene.start.to_world(scene.path))
        if Overlay.LIDAR not in self.hidden:
            dot = _dot(theme.LIDAR, 3 if has_memory else 4)
            corners = camera.pixels(scene.returns - (1.5 - 1.5j) / camera.scale)
            surface.blits([(dot, corner) for corner in corners], False)
        draw_marks(surface, self.marks_of(scene.events, scene), scale)
        _robot(surface, camera, scene, pose)

    def marks_of(self, events: Sequence[Event], scene: Scene) -> Marks:
        """Return the events with their pixels, unless the robot's memory is hidden."""
        camera = self.lens.camera
        if not (camera and self._has_memory):
            return []
        return [(event, camera.on_screen(scene.start.to_world(event.place))) for event in events]

    def _glide(self, pose: Pose, seconds: float) -> Pose:
        """Return a smoothed pose to draw, because poses do not arrive at the frame rate."""
        old = self._pose or pose
        share = eased(seconds, _GLIDE)
        position = old.position + share * (pose.position - old.position)
        self._pose = Pose.at(position, old.yaw + share * wrap(pose.yaw - old.yaw))
        return self._pose

    def _extent(self, scene: Scene) -> tuple[complex, complex]:
        """Return the corners of the area to show.

        It holds the whole maze, without the room round it, and everywhere that the robot has been.
        """
        points = np.array([scene.pose.position, *scene.trail[::8]])
        margin = _UNKNOWN_MAZE
        if self.marking:
            points = self.marking.shown
            margin = 0.0
        elif not self._has_memory:
            points = points[:1]
        elif scene.walls is None or Overlay.WALLS in self.hidden:
            points = np.round(2 * points) / 2  # so that the picture stands still for a while
            if scene.finish.bounds:
                around = np.add.outer(points, (margin - _MARGIN) * np.array([1 + 1j, -1 - 1j]))
                points = np.append(around, scene.finish.bounds.corners)
                margin = _MARGIN
        else:
            maze_walls = len(scene.walls.starts) - (len(scene.room.starts) if scene.room else 0)
            points = np.append(scene.walls.outlines[:maze_walls], points)
            margin = _MARGIN
        low = complex(points.real.min() - margin, points.imag.min() - margin)
        high = complex(points.real.max() + margin, points.imag.max() + margin)
        return low, high


def _grid(surface: pygame.Surface, camera: Camera) -> None:
    """Draw a dot every half metre, to show distances where no wall has been seen yet."""
    if _GRID * camera.scale < _FINEST_GRID:
        return
    low = camera.on_floor(1j * camera.size[1])
    high = camera.on_floor(camera.size[0])
    x = _GRID * np.arange(np.ceil(low.real / _GRID), high.real / _GRID)
    y = _GRID * np.arange(np.ceil(low.imag / _GRID), high.imag / _GRID)
    dot = _dot(theme.FILLED, 2)
    surface.blits([(dot, pixel) for pixel in camera.pixels(np.add.outer(x, 1j * y).ravel())], False)


def _finish(surface: pygame.Surface, camera: Camera, finish: Finish, goal_radius: float) -> None:
    if finish.goal is not None:
        size = goal_radius * camera.scale
        usual = USUAL_GOAL_RADIUS * camera.scale
        centre = camera.on_screen(finish.goal)
        target = shapes.ring(size, size - 0.2 * usual, centre), shapes.disc(usual / 3, centre)
        shapes.draw(surface, [(theme.GOAL, part) for part in target])
        shapes.point_to(surface, theme.GOAL, centre)
    if finish.bounds is not None:
        for one, other in camera.pixels(_dashes(finish.bounds)):
            pygame.draw.line(surface, theme.GOAL, one, other, 3)


@lru_cache(maxsize=1)
def _dashes(bounds: Bounds) -> Points:
    """Return the two ends of each dash, a row each. Every side begins and ends with a dash."""
    corners = bounds.corners
    sides = []
    for start, end in zip(corners, np.roll(corners, -1), strict=True):
        count = min(1 + round(abs(end - start) / (2 * _DASH)), _MOST_DASHES)
        sides.append(np.linspace(start, end, 2 * count).reshape(-1, 2))
    return np.concatenate(sides)


def _beams(surface: pygame.Surface, camera: Camera, robot: complex, returns: Points) -> None:
    (origin,) = camera.pixels(np.array([robot]))
    for end in camera.pixels(returns[:: max(1, len(returns) // 120)]):
        pygame.draw.line(surface, theme.SEEN_FLOOR, origin, end)


def _memory(surface: pygame.Surface, camera: Camera, scene: Scene, pose: Pose) -> None:
    start = scene.start
    notes = scene.notes
    ring = icons.on_cell("start", round(_START_ICON * camera.scale))
    surface.blit(ring, ring.get_rect(center=camera.pixels(np.array([start.position]))[0]))
    trail = scene.trail[: -1 : 1 + len(scene.trail) // _MOST_TRAIL]
    _line(surface, camera, theme.TRAIL, np.array([*trail, pose.position]))
    for line, colour in ((notes.route, theme.ONCE), (notes.string, theme.string(notes.turbo))):
        _line(surface, camera, colour, start.to_world(np.array(line, complex)))
    _line(surface, camera, theme.DOUBT, start.to_world(np.array(notes.doubt, complex)))
    _chalk(surface, camera, start, notes.marks)
    if scene.entrance:
        _entrance(surface, camera, scene.entrance.to_world(start))


def _entrance(surface: pygame.Surface, camera: Camera, entrance: Opening) -> None:
    """Draw a line across the opening, an arrow that points in, and its name outside."""
    _line(surface, camera, theme.ENTRANCE, np.array([entrance.left, entrance.right]))
    arrow = entrance.middle + entrance.inward * _ARROW * (shapes.CHEVRON + 1)
    shapes.draw(surface, [(theme.ENTRANCE, camera.on_screen(arrow))])
    name = render_text("Entrance", theme.ENTRANCE, theme.TINY_SIZE)
    width, height = name.get_size()
    outward = -entrance.inward.conjugate()  # on the screen
    offset = complex(outward.real * (width + height) / 2, outward.imag * height)
    centre = camera.on_screen(entrance.middle) + offset
    surface.blit(name, name.get_rect(center=(round(centre.real), round(centre.imag))))


def _legs(surface: pygame.Surface, camera: Camera, legs: Walls) -> None:
    radius = max(2, round(legs.thickness / 2 * camera.scale))
    for centre in camera.pixels(legs.starts):
        pygame.draw.circle(surface, theme.LEGS, centre, radius)


def _line(surface: pygame.Surface, camera: Camera, colour: Colour, points: Points) -> None:
    if len(points) > 1:
        pygame.draw.lines(surface, colour, False, camera.pixels(points), 2)


def _chalk(
    surface: pygame.Surface, camera: Camera, start: Pose, marks: tuple[ChalkMark, ...]
) -> None:
    width = max(2, round(0.018 * camera.scale))
    for colour, ends in _strokes(start, marks):
        for one, other in camera.pixels(ends):
            pygame.draw.line(surface, colour, one, other, width)


@lru_cache(maxsize=1)
def _strokes(start: Pose, marks: tuple[ChalkMark, ...]) -> list[tuple[Colour, Points]]:
    """Return the chalk strokes by colour, with the two ends of a stroke in each row.

    A mark is one stroke across its passage, or two.
    """
    kinds = []
    for times, colour, offsets in ((1, theme.ONCE, [0.0]), (2, theme.TWICE, [-0.022, 0.022])):
        x, y, yaw = np.reshape([mark.pose for mark in marks if mark.times == times], (-1, 3)).T
        strokes = np.add.outer(offsets, [-1j * _CHALK, 1j * _CHALK])[:, None]
        ends = start.to_world(strokes * np.exp(1j * yaw)[:, None] + (x + 1j * y)[:, None])
        kinds.append((colour, ends.reshape(-1, 2)))
    return kinds


@lru_cache
def _dot(colour: Colour, size: int) -> pygame.Surface:
    dot = pygame.Surface((size, size))
    dot.fill(colour)
    return dot


def _robot(surface: pygame.Surface, camera: Camera, scene: Scene, pose: Pose) -> None:
    turned = pose.facing * camera.scale
    shape = [(colour, (part * turned).conjugate()) for colour, part in _shape_of(scene.robot)]
    shapes.draw(surface, shape, camera.on_screen(pose.position))


@lru_cache(maxsize=1)
def _shape_of(robot: Profile) -> shapes.Shape:
    """Return the robot's shape in metres, in its own frame."""
    body, *wheels = (part.outline for part in robot.footprint)
    middle = body.mean()
    front = body.real.max()
    nose = middle + (front - middle) * np.array([0.95, 0.35 + 0.45j, 0.35 - 0.45j])
    return [
        *((theme.FAINT, outline) for outline in wheels),
        (theme.ROBOT, body),
        (theme.BACKGROUND, nose),
        (theme.LIDAR, shapes.disc(0.025, robot.lidar_mount.position - 0.01)),
    ]
