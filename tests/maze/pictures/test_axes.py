"""A maze of thin walls as a program plots it: between axes, with its ends as filled cells."""

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageDraw

from mazebot import solve
from mazebot.maze.cells.lattice import as_ink
from mazebot.maze.pictures.plots.plotted_maze import of_plot
from tests.maze.pictures.drawing import read
from tests.maze.pictures.test_plots import CLOSED, CORNER, ROUTE


def lines_between_axes(gap):
    """The maze in thin lines of 40 pixels a cell, within a frame that has ticks."""
    walls = np.pad(as_ink(CLOSED, 40, 2), CORNER)
    page = Image.fromarray(~walls).convert("RGB")
    pen = ImageDraw.Draw(page)
    near = CORNER - gap
    pen.rectangle([near, near, page.width - 1 - near, page.height - 1 - near], None, "black")
    for y in range(CORNER, page.height - CORNER, 70):
        pen.line([near - 5, y, near, y], "black")
        pen.text((near - 8, y), str(y), "black", anchor="rm")
    return page


def with_cells(page, colours):
    """Fill the route's cells with the colours, behind the walls."""
    paint = Image.new("RGB", page.size, "white")
    for cell, colour in zip(ROUTE, colours, strict=True):
        left, top = CORNER + 40 * np.array(cell)
        ImageDraw.Draw(paint).rectangle([left, top, left + 40, top + 40], colour)
    return ImageChops.darker(page, paint)


@pytest.mark.parametrize("gap", [0, 15, 40])
@pytest.mark.parametrize("ends", [("lightgreen", "salmon"), ("silver", "silver"), ("gray", "gray")])
def test_the_axes_round_thin_walls_are_no_walls_and_filled_cells_are_the_ends(gap, ends):
    page = with_cells(lines_between_axes(gap), [ends[0], *["white"] * (len(ROUTE) - 2), ends[1]])
    assert solve(read(page), "wave").route == ROUTE


def test_a_painted_route_between_thin_walls_is_no_field_of_obstacles():
    page = with_cells(lines_between_axes(0), ["silver", *["yellow"] * (len(ROUTE) - 2), "silver"])
    assert of_plot(np.asarray(page)) is None
