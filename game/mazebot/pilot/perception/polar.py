"""The circle round the lidar in sectors of one degree, for looking up cells by their bearing."""

import numpy as np

from mazebot.core.geometry import Floats, Ints, Mask, Points
from mazebot.pilot.grid_layer import GridWindow

SECTORS = 360
BEARINGS: Floats = (np.arange(SECTORS) + 0.5) * 2 * np.pi / SECTORS - np.pi  # of their middles


def sector_of(offsets: Points) -> Ints:
    return sector_at(np.angle(offsets))


def sector_at(bearings: Floats) -> Ints:
    return np.floor((bearings + np.pi) * (SECTORS / (2 * np.pi))).astype(int) % SECTORS


def sectors_with(bearings: Floats) -> Mask:
    """Whether each sector holds one of the bearings."""
    sectors = np.zeros(SECTORS, bool)
    sectors[sector_at(bearings)] = True
    return sectors


def polar_cells(radius: float) -> tuple[Ints, Floats]:
    """The sector and the distance of each cell in a window round the lidar."""
    offsets = GridWindow.around(0j, radius).centres
    return sector_of(offsets), np.abs(offsets)
