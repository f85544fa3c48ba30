"""Draw the maze from above, with the robot and all that it knows."""

from enum import Enum, auto

import numpy as np
import pygame
from pygame import gfxdraw

from mazebot.geometry import Points, Pose, rectangle
from mazebot.pilot.occupancy import FREE, WALL, MapImage
from mazebot.pilot.scout import Mark
from mazebot.robot.mission import GOAL_RADIUS
from mazebot.view import theme
from mazebot.view.camera import Camera
from mazebot.view.scene import Scene
from mazebot.view.theme import Colour

_MARGIN = 0.35  # m
_UNKNOWN_MAZE = 2.0  # m shown round the robot when there are no true walls to frame
_MAP_PIXEL = 2  # screen pixels
_CHALK = 0.075  # m to each side of a passage's middle


class Layer(Enum):
    WALLS = auto()
    MAP = auto()
    LIDAR = auto()


class Floor:
    def __init__(self) -> None:
        self.hidden: set[Layer] = set()
        self.camera: Camera | None = None
        self._backdrop = pygame.Surface((0, 0))
        self._backdrop_of: tuple[object, ...] = ()

    def draw(self, surface: pygame.Surface, scene: Scene, seconds: float) -> None:
        framing = _framing(scene, surface.get_size())
        camera = self.camera = (self.camera or framing).eased_to(framing, seconds)
        surface.blit(self._backdrop_for(scene, camera), (0, 0))
        _ring(surface, camera, theme.FAINT, scene.start.position, 0.06)
        if scene.goal is not None:
            for radius in (GOAL_RADIUS, GOAL_RADIUS / 3):
                _ring(surface, camera, theme.GOAL, scene.goal, radius)
        _line(surface, camera, theme.TRAIL, np.array([*scene.trail, scene.pose.position]))
        notes = scene.notes
        for line, colour in ((notes.route, theme.ONCE), (notes.string, theme.string(notes.turbo))):
            _line(surface, camera, colour, scene.start.to_world(np.array(line, complex)))
        for mark in notes.marks:
            _chalk(surface, camera, scene.start, mark)
        _line(surface, camera, theme.PATH, scene.start.to_world(scene.path))
        if Layer.LIDAR not in self.hidden:
            for x, y in camera.pixels(scene.returns):
                pygame.draw.rect(surface, theme.LIDAR, (x - 1, y - 1, 3, 3))
        _robot(surface, camera, scene)

    def _backdrop_for(self, scene: Scene, camera: Camera) -> pygame.Surface:
        """The map and the walls, drawn again only when one of them or the camera has changed."""
        image = None if Layer.MAP in self.hidden else scene.map
        walls = None if Layer.WALLS in self.hidden else scene.walls
        ingredients = (camera, id(image), walls, scene.start)
        if ingredients != self._backdrop_of:
            self._backdrop_of, self._image = ingredients, image  # holding it keeps its id unique
            self._backdrop = pygame.Surface(camera.size)
            self._backdrop.fill(theme.BACKGROUND)
            if image is not None:
                self._backdrop.blit(_map(image, scene.start, camera), (0, 0))
            for outline in [] if walls is None else camera.pixels(walls.outlines):
                _polygon(self._backdrop, theme.WALL, outline)
        return self._backdrop


def _framing(scene: Scene, size: tuple[int, int]) -> Camera:
    """The whole maze, but not the room round it, and wherever the robot has been."""
    been = np.array([scene.pose.position, *scene.trail[::8]])
    if scene.walls is None:
        return Camera.showing(np.round(been), _UNKNOWN_MAZE, size)
    boards = len(scene.walls.starts) - (len(scene.room.starts) if scene.room else 0)
    return Camera.showing(np.append(scene.walls.outlines[:boards], been), _MARGIN, size)


def _map(image: MapImage, start: Pose, camera: Camera) -> pygame.Surface:
    cells = (start.to_local(camera.floor_points(_MAP_PIXEL)) - image.corner) / image.resolution
    x, y = (
        np.clip(part, 0, side - 1).astype(int)
        for part, side in zip((cells.real, cells.imag), image.cells.shape, strict=True)
    )
    picture = pygame.surfarray.make_surface(image.cells[x, y].view(np.uint8))
    palette = [theme.BACKGROUND] * 256
    palette[FREE], palette[WALL] = theme.SEEN_FLOOR, theme.MAPPED_WALL
    picture.set_palette(palette)
    return pygame.transform.scale(picture, [side * _MAP_PIXEL for side in picture.get_size()])


def _polygon(surface: pygame.Surface, colour: Colour, corners: list[list[float]]) -> None:
    """`pygame.draw.aalines` would leave dark seams where it crosses the filling."""
    pixels = np.rint(corners).astype(int).tolist()
    gfxdraw.aapolygon(surface, pixels, colour)
    gfxdraw.filled_polygon(surface, pixels, colour)


def _line(surface: pygame.Surface, camera: Camera, colour: Colour, points: Points) -> None:
    if len(points) > 1:
        pygame.draw.lines(surface, colour, False, camera.pixels(points), 2)


def _circle(centre: complex, radius: float) -> Points:
    return centre + radius * np.exp(1j * np.linspace(0, 2 * np.pi, 33))


def _ring(
    surface: pygame.Surface, camera: Camera, colour: Colour, centre: complex, radius: float
) -> None:
    _line(surface, camera, colour, _circle(centre, radius))


def _chalk(surface: pygame.Surface, camera: Camera, start: Pose, mark: Mark) -> None:
    """One stroke across the passage, or two."""
    colour, strokes = (theme.ONCE, [0.0]) if mark.times == 1 else (theme.TWICE, [-0.022, 0.022])
    for offset in strokes:
        corners = offset + rectangle(0.008, _CHALK)
        _polygon(surface, colour, camera.pixels(start.then(mark.pose).to_world(corners)))


def _robot(surface: pygame.Surface, camera: Camera, scene: Scene) -> None:
    body, *wheels = (part.outline for part in scene.robot.footprint)
    middle, front = body.mean(), body.real.max()
    nose = middle + (front - middle) * np.array([0.95, 0.35 + 0.45j, 0.35 - 0.45j])
    parts = [
        *((theme.FAINT, outline) for outline in wheels),
        (theme.ROBOT, body),
        (theme.BACKGROUND, nose),
        (theme.LIDAR, _circle(scene.robot.lidar_mount.position - 0.01, 0.025)),
    ]
    for colour, outline in parts:
        _polygon(surface, colour, camera.pixels(scene.pose.to_world(outline)))
