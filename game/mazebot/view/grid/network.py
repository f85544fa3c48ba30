"""Draw a network. Its places have no coordinates, so they are laid out by their links."""

import numpy as np
import pygame
from scipy.sparse.csgraph import shortest_path

from mazebot.algorithms.engine.state import Solution
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Points
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.network import Network
from mazebot.maze.formats.images import Pixels
from mazebot.view import offscreen
from mazebot.view.ui import theme
from mazebot.view.ui.canvas import printable

MAX_PLACES = 500

_LINK = 130  # pixels
_MARGIN = 90  # pixels
_PAGE = 2400  # pixels
_LONGEST_NAME = 24  # characters
_ROUNDS = 100


def picture_of_network(network: Network, solution: Solution) -> Pixels:
    """Return a picture of the network, with the solution's route on it."""
    if len(network.names) > MAX_PLACES:
        raise BadInputError(f"a picture holds a network of at most {MAX_PLACES} places")
    offscreen.start()
    zoom = offscreen.SMOOTHING
    points = _positions(network)
    points -= complex(points.real.min(), points.imag.min())
    scale = min(_LINK, _PAGE / max(np.abs(points).max(), 1))
    points = zoom * (points * scale + _MARGIN * (1 + 1j))
    pixels = [pygame.Vector2(point.real, point.imag) for point in points]
    pixel_of = dict(zip(network.names, pixels, strict=True))
    width = int(points.real.max()) + zoom * _MARGIN
    height = int(points.imag.max()) + zoom * _MARGIN
    surface = pygame.Surface((width, height))
    surface.fill(theme.BACKGROUND)
    for here, there in network.links:
        pygame.draw.line(surface, theme.MAPPED_WALL, pixels[here], pixels[there], 3 * zoom)
    route = [pixel_of[str(name)] for name in solution.route]
    if len(route) > 1:
        pygame.draw.lines(surface, theme.PATH, False, route, 6 * zoom)
    font = pygame.font.Font(None, zoom * theme.SMALL_SIZE)
    colours = dict.fromkeys(network.goals, theme.LIDAR) | {network.start: theme.ONCE}
    for name, pixel in pixel_of.items():
        pygame.draw.circle(surface, colours.get(name, theme.WALL), pixel, 8 * zoom)
        label = font.render(printable(name[:_LONGEST_NAME]), True, theme.TEXT, theme.BACKGROUND)
        surface.blit(label, label.get_rect(midtop=(pixel.x, pixel.y + 10 * zoom)))
    return offscreen.pixels_of(surface, zoom)


def _positions(network: Network) -> Points:
    """Return a position for each place.

    Two places are as many units apart as there are links between them, as nearly as a plane allows.
    """
    hops = shortest_path(Graph.of(network).links, directed=False, unweighted=True)
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].max() + 1
    # Classical scaling for a first guess, and then stress majorisation.
    centring = np.eye(len(hops)) - 1 / len(hops)
    values, vectors = np.linalg.eigh(-centring @ hops**2 @ centring / 2)
    axes = (vectors * np.sqrt(np.abs(values)))[:, ::-1][:, :2]
    points = axes[:, 0] + 1j * axes[:, -1] + 0.01 * np.exp(1j * np.arange(len(hops)))
    weights = 1 / np.maximum(hops, 1) ** 2
    for _ in range(_ROUNDS):
        wanted = points + hops * np.exp(1j * np.angle(points[:, None] - points))
        points = np.average(wanted, axis=1, weights=weights)
    return points
