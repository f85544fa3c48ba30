"""Draw a network. Its places have no coordinates, so they are laid out by their links."""

import numpy as np
import pygame
from scipy.sparse.csgraph import shortest_path

from mazebot.algorithms.engine.state import State
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Points
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.network import Network
from mazebot.view.ui import theme

MAX_PLACES = 500

_LINK, _MARGIN, _PAGE = 130, 90, 2400  # pixels
_ROUNDS = 100


def draw_network(network: Network, state: State, zoom: int) -> pygame.Surface:
    if len(network.names) > MAX_PLACES:
        raise BadInputError(f"a picture holds a network of at most {MAX_PLACES} places")
    points = _positions(network)
    points -= complex(points.real.min(), points.imag.min())
    scale = min(_LINK, _PAGE / max(np.abs(points).max(), 1))
    points = zoom * (points * scale + _MARGIN * (1 + 1j))
    size = [int(part.max()) + zoom * _MARGIN for part in (points.real, points.imag)]
    at = {
        name: pygame.Vector2(p.real, p.imag) for name, p in zip(network.names, points, strict=True)
    }
    surface = pygame.Surface(size)
    font = pygame.font.Font(None, zoom * theme.SMALL_SIZE)
    surface.fill(theme.BACKGROUND)
    for here, there in network.links:
        ends = at[network.names[here]], at[network.names[there]]
        pygame.draw.line(surface, theme.MAPPED_WALL, *ends, 3 * zoom)
    route = [at[str(name)] for name in (state.solution.route if state.solution else ())]
    if len(route) > 1:
        pygame.draw.lines(surface, theme.PATH, False, route, 6 * zoom)
    colours = dict.fromkeys(network.goals, theme.LIDAR) | {network.start: theme.ONCE}
    for name, point in at.items():
        pygame.draw.circle(surface, colours.get(name, theme.WALL), point, 8 * zoom)
        printable = "".join(c for c in name[:24] if c.isprintable() and ord(c) <= 0xFFFF) or "?"
        label = font.render(printable, True, theme.TEXT, theme.BACKGROUND)
        surface.blit(label, label.get_rect(midtop=(point.x, point.y + 10 * zoom)))
    return surface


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
