"""Draw the maze from above, with the robot and all that it knows."""

import math
from enum import Enum, auto
from functools import lru_cache

import numpy as np
import pygame
from pygame import gfxdraw

from mazebot.geometry import Points, Pose, as_columns, wrap
from mazebot.pilot.occupancy import FREE, WALL, MapImage
from mazebot.pilot.scout import Mark
from mazebot.play.ride import Sight
from mazebot.robot.mission import GOAL_RADIUS
from mazebot.view import shapes, theme
from mazebot.view.camera import Camera, Lens, eased
from mazebot.view.scene import Scene
from mazebot.view.theme import Colour

_MARGIN = 0.35  # m
_UNKNOWN_MAZE = 1.6  # m shown round the robot when there are no true walls to frame
_LEAST, _CLOSE, _MOST = 4, 220, 600  # pixels a metre
_CHALK = 0.075  # m to each side of a passage's middle
_GLIDE = 0.04  # s
_MOST_TRAIL = 1500  # points that are drawn


class Layer(Enum):
    WALLS = auto()
    MAP = auto()  # with all else that the robot remembers
    LIDAR = auto()


HIDDEN = {Sight.TRUTH: set(), Sight.MAP: {Layer.WALLS}, Sight.LIDAR: {Layer.WALLS, Layer.MAP}}


class Floor:
    def __init__(self, sight: Sight = Sight.TRUTH) -> None:
        self.hidden: set[Layer] = set(HIDDEN[sight])
        self.lens = Lens(_LEAST, _CLOSE, _MOST)
        self._pose: Pose | None = None
        self._upright: tuple[MapImage, Pose, _UprightMap] | None = None
        self._backdrop = pygame.Surface((0, 0))
        self._backdrop_of: tuple[object, ...] = ()

    def draw(self, surface: pygame.Surface, scene: Scene, seconds: float) -> None:
        pose = self._glide(scene.pose, seconds)
        camera = self.lens.aim(*self._extent(scene), pose.position, surface.get_size(), seconds)
        surface.blit(self._backdrop_for(scene, camera), (0, 0))
        has_memory = self.hidden != HIDDEN[Sight.LIDAR]
        if Layer.LIDAR not in self.hidden and not has_memory:
            _beams(surface, camera, pose.position, scene.returns)
        if scene.goal is not None:
            size, centre = GOAL_RADIUS * camera.scale, camera.on_screen(scene.goal)
            target = shapes.ring(size, 0.8 * size, centre), shapes.disc(size / 3, centre)
            shapes.draw(surface, [(theme.GOAL, part) for part in target])
            shapes.point_to(surface, theme.GOAL, centre)
        if has_memory:
            _memory(surface, camera, scene, pose)
        _line(surface, camera, theme.PATH, scene.start.to_world(scene.path))
        if Layer.LIDAR not in self.hidden:
            dot = _dot(theme.LIDAR, 3 if has_memory else 4)
            corners = camera.pixels(scene.returns - (1.5 - 1.5j) / camera.scale)
            surface.blits([(dot, corner) for corner in corners], False)
        _robot(surface, camera, scene, pose)

    def _glide(self, pose: Pose, seconds: float) -> Pose:
        """Poses come at their own pace, and not at the screen's."""
        old, share = self._pose or pose, eased(seconds, _GLIDE)
        position = old.position + share * (pose.position - old.position)
        self._pose = Pose.at(position, old.yaw + share * wrap(pose.yaw - old.yaw))
        return self._pose

    def _extent(self, scene: Scene) -> tuple[complex, complex]:
        """The whole maze, but not the room round it, and wherever the robot has been."""
        points, margin = np.array([scene.pose.position, *scene.trail[::8]]), _UNKNOWN_MAZE
        if self.hidden == HIDDEN[Sight.LIDAR]:
            points = points[:1]
        elif scene.walls is None or Layer.WALLS in self.hidden:
            points = np.round(2 * points) / 2  # so that the picture stands still for a while
        else:
            boards = len(scene.walls.starts) - (len(scene.room.starts) if scene.room else 0)
            points, margin = np.append(scene.walls.outlines[:boards], points), _MARGIN
        x, y = points.real, points.imag
        return complex(x.min() - margin, y.min() - margin), complex(
            x.max() + margin, y.max() + margin
        )

    def _backdrop_for(self, scene: Scene, camera: Camera) -> pygame.Surface:
        """The map and the walls, drawn again only when one of them or the camera has changed."""
        upright = None if Layer.MAP in self.hidden else self._upright_map(scene)
        walls = None if Layer.WALLS in self.hidden else scene.walls
        if (camera, upright, walls) != self._backdrop_of:
            self._backdrop_of = camera, upright, walls
            if self._backdrop.get_size() != camera.size:
                self._backdrop = pygame.Surface(camera.size)
            self._backdrop.fill(theme.BACKGROUND)
            if upright is not None:
                upright.draw(self._backdrop, camera)
            if walls is not None:
                _boards(self._backdrop, camera, walls.outlines)
        return self._backdrop

    def _upright_map(self, scene: Scene) -> "_UprightMap | None":
        if scene.map is None:
            return None
        if (
            not self._upright
            or self._upright[0] is not scene.map
            or self._upright[1] != scene.start
        ):
            self._upright = scene.map, scene.start, _UprightMap(scene.map, scene.start)
        return self._upright[2]


class _UprightMap:
    """Turned to the floor's axes while it is still small, so that a frame need only magnify it."""

    def __init__(self, image: MapImage, start: Pose) -> None:
        picture = pygame.surfarray.make_surface(image.cells[:, ::-1].view(np.uint8))
        palette = [theme.BACKGROUND] * 256
        palette[FREE], palette[WALL] = theme.SEEN_FLOOR, theme.MAPPED_WALL
        picture.set_palette(palette)
        self._picture = pygame.transform.rotate(picture, math.degrees(start.yaw))
        self._cell = image.resolution
        middle = start.to_world(image.corner + complex(*image.cells.shape) * self._cell / 2)
        self._top_left = middle - complex(*self._picture.get_size()).conjugate() * self._cell / 2

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        corner, pitch = camera.on_screen(self._top_left), camera.scale * self._cell
        first, span = -corner / pitch, complex(*camera.size) / pitch + 2 + 2j
        part = pygame.Rect(first.real, first.imag, span.real, span.imag)
        part = part.clip(self._picture.get_rect())
        if part.width and part.height:
            at = corner + pitch * complex(*part.topleft)
            size = [round(side * pitch) for side in part.size]
            magnified = pygame.transform.scale(self._picture.subsurface(part), size)
            surface.blit(magnified, (round(at.real), round(at.imag)))


def _boards(surface: pygame.Surface, camera: Camera, outlines: Points) -> None:
    """`pygame.draw.aalines` would leave dark seams where it crosses the filling."""
    corners = as_columns(camera.on_screen(outlines))
    is_seen = ((corners.max(axis=1) >= 0) & (corners.min(axis=1) <= camera.size)).all(axis=1)
    for pixels in np.clip(np.rint(corners[is_seen]), -(2**14), 2**14).astype(int).tolist():
        gfxdraw.aapolygon(surface, pixels, theme.WALL)
        pygame.draw.polygon(surface, theme.WALL, pixels)


def _beams(surface: pygame.Surface, camera: Camera, robot: complex, returns: Points) -> None:
    (origin,) = camera.pixels(np.array([robot]))
    for end in camera.pixels(returns[:: max(1, len(returns) // 120)]):
        pygame.draw.line(surface, theme.SEEN_FLOOR, origin, end)


def _memory(surface: pygame.Surface, camera: Camera, scene: Scene, pose: Pose) -> None:
    start, notes = scene.start, scene.notes
    size = 0.06 * camera.scale
    ring = shapes.ring(size + 1, max(size - 1, 0), camera.on_screen(start.position))
    shapes.draw(surface, [(theme.FAINT, ring)])
    trail = scene.trail[: -1 : 1 + len(scene.trail) // _MOST_TRAIL]
    _line(surface, camera, theme.TRAIL, np.array([*trail, pose.position]))
    for line, colour in ((notes.route, theme.ONCE), (notes.string, theme.string(notes.turbo))):
        _line(surface, camera, colour, start.to_world(np.array(line, complex)))
    _chalk(surface, camera, start, notes.marks)


def _line(surface: pygame.Surface, camera: Camera, colour: Colour, points: Points) -> None:
    if len(points) > 1:
        pygame.draw.lines(surface, colour, False, camera.pixels(points), 2)


def _chalk(surface: pygame.Surface, camera: Camera, start: Pose, marks: tuple[Mark, ...]) -> None:
    """One stroke across a passage, or two."""
    width = max(2, round(0.018 * camera.scale))
    for times, colour, offsets in ((1, theme.ONCE, [0.0]), (2, theme.TWICE, [-0.022, 0.022])):
        x, y, yaw = np.reshape([mark.pose for mark in marks if mark.times == times], (-1, 3)).T
        strokes = np.add.outer(offsets, [-1j * _CHALK, 1j * _CHALK])[:, None]
        ends = start.to_world(strokes * np.exp(1j * yaw)[:, None] + (x + 1j * y)[:, None])
        for one, other in camera.pixels(ends.reshape(-1, 2)):
            pygame.draw.line(surface, colour, one, other, width)


@lru_cache
def _dot(colour: Colour, size: int) -> pygame.Surface:
    dot = pygame.Surface((size, size))
    dot.fill(colour)
    return dot


def _robot(surface: pygame.Surface, camera: Camera, scene: Scene, pose: Pose) -> None:
    body, *wheels = (part.outline for part in scene.robot.footprint)
    middle, front = body.mean(), body.real.max()
    nose = middle + (front - middle) * np.array([0.95, 0.35 + 0.45j, 0.35 - 0.45j])
    parts = [
        *((theme.FAINT, outline) for outline in wheels),
        (theme.ROBOT, body),
        (theme.BACKGROUND, nose),
        (theme.LIDAR, shapes.disc(0.025, scene.robot.lidar_mount.position - 0.01)),
    ]
    shapes.draw(
        surface, [(colour, camera.on_screen(pose.to_world(part))) for colour, part in parts]
    )
