"""Marks that are not green, red or blue: other colours, black dots and letters."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mazebot import BadInputError, generate, solve
from mazebot.maze.cells.lattice import as_ink
from mazebot.maze.pictures.boards.tile_board import tiles_between_lines
from mazebot.maze.pictures.reading import read_picture
from tests.maze.pictures.test_photographs import photographed
from tests.maze.pictures.test_pictures import drawn

CLOSED = generate(12, 9, seed=4)
CLOSED.close_outer_wall()


def marked(mark, ink="black", paper="white"):
    """Draw a maze with no opening, and let `mark` draw in the cells 7,2 and 2,6."""
    walls = as_ink(CLOSED, 40, 2)
    image = Image.new("RGB", walls.shape[::-1], paper)
    image.paste(ink, mask=Image.fromarray(walls))
    for number, (column, row) in enumerate([(7, 2), (2, 6)]):
        mark(ImageDraw.Draw(image), (40 * column + 21, 40 * row + 21), number)
    return image


def dots(*colours):
    return lambda pen, centre, number: pen.circle(centre, 12, colours[number])


def letters(pen, centre, number):
    pen.text(centre, "AB"[number], "black", ImageFont.load_default(26), "mm")


@pytest.mark.parametrize(
    "mark",
    [dots("lime", "gold"), dots("cyan", "magenta"), dots("black", "black"), letters],
    ids=["green and yellow", "cyan and magenta", "black", "letters"],
)
def test_the_only_two_marks_are_the_ends(mark):
    maze = read_picture(np.asarray(marked(mark)))
    assert (maze.start, maze.goals) == ((7, 2), {(2, 6)})
    assert np.array_equal(maze.vertical, CLOSED.vertical)


def test_light_lines_on_dark_need_no_outer_wall_if_they_have_both_marks():
    image = marked(dots("lime", "gold"), "white", "#333")
    maze = read_picture(np.asarray(image)[2:-2, 2:-2])
    assert (maze.start, maze.goals) == ((7, 2), {(2, 6)})
    assert np.array_equal(maze.vertical[:, 1:-1], CLOSED.vertical[:, 1:-1])


def test_an_ornament_does_not_take_the_place_of_an_opening():
    image = drawn(2, 38, 20)
    ImageDraw.Draw(image).circle((241, 201), 12, "gold")
    maze = read_picture(np.asarray(image.convert("RGB")))
    assert (maze.start, maze.ends()) == ((3, 0), {(11, 7)})


def test_two_rings_in_a_closed_room_are_the_ends():
    image = Image.new("RGB", (700, 400), "white")
    pen = ImageDraw.Draw(image)
    pen.polygon([(60, 50), (640, 56), (630, 340), (55, 350)], None, "black", 4)
    for line in [(160, 170, 530, 340), (270, 52, 190, 120), (440, 54, 330, 140)]:
        pen.line(line, "black", 4)
    for centre in [(100, 90), (590, 270)]:
        pen.circle(centre, 11, None, "black", 3)
    maze = read_picture(np.asarray(image))
    assert solve(maze, "wave").length / maze.width == pytest.approx(1.05, abs=0.15)


def test_two_swatches_of_a_legend_are_not_the_ends():
    image = Image.new("RGB", (420, 300), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle([0, 0, 419, 299], None, "black", 4)
    for left in range(40, 280, 40):
        pen.line([left, 0 if left % 80 else 60, left + 15, 240 if left % 80 else 299], "black", 4)
    pen.line([0, 120, 0, 160], "white", 9)
    pen.circle((360, 100), 9, "lime")
    pen.circle((360, 170), 9, "red")
    with pytest.raises(BadInputError, match="side by side"):
        solve(read_picture(np.asarray(image)), "wave")


def test_two_rings_in_the_walls_own_ink_are_the_ends_of_a_photograph():
    image = marked(lambda pen, centre, _: pen.circle(centre, 10, None, "black", 2))
    maze = read_picture(np.asarray(photographed(ImageOps.expand(image, 120, "white"))))
    assert (maze.start, maze.goals) == ((7, 2), {(2, 6)})


def test_what_is_left_of_ruled_lines_marks_no_end():
    image = drawn(2, 38, 20).convert("RGB")
    pen = ImageDraw.Draw(image)
    for column, length in enumerate([30, 30, 14, 6]):
        pen.line([(40 + 80 * column, 106), (40 + 80 * column, 106 + length)], "blue")
    maze = read_picture(np.asarray(image))
    assert (maze.start, maze.ends()) == ((3, 0), {(11, 7)})


def test_white_walls_among_dark_cells_are_no_board_of_tiles():
    walls = as_ink(CLOSED, 40, 2)
    is_line = (np.indices(walls.shape) % 40).min(axis=0) < 2
    walls[:, :240] = is_line[:, :240]  # cells that a generator has not reached yet
    assert tiles_between_lines(np.asarray(Image.fromarray(walls).convert("RGB"))) is None
