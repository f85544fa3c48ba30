"""Photographs of mazes: what is read, what is refused, and where a photograph can then go."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazebot
from mazebot import BadInputError, load, solve
from mazebot.cli.main import main
from mazebot.maze.pictures.reading import read_picture
from tests.maze.pictures import camera
from tests.maze.pictures.test_pictures import MAZE, drawn

ROUTE = solve(MAZE, "wave", start=(3, 0), goal=(11, 7)).route


def photographed(image):
    sheet = image.convert("RGB").rotate(9, Image.BICUBIC, expand=True, fillcolor=(90, 70, 50))
    return camera.spoilt(sheet.resize((900, 760), Image.BICUBIC), np.random.default_rng(1))


def sheet(change=lambda _pen: None):
    image = drawn(3, 27, 60)
    change(ImageDraw.Draw(image))
    return image


@pytest.mark.thorough
@pytest.mark.parametrize("first", [0, 9])
def test_spoilt_pictures_of_every_outline_are_read_rightly(first):
    verdicts = [camera.judged(camera.photograph(seed)) for seed in range(first, first + 9)]
    assert {verdict for verdict, _ in verdicts} == {"right"}, verdicts


HARD = {
    "a door in the corner of a bay": 350,
    "a wide doorway": 5254,
    "a shadow beside the maze": 5196,
    "a shadow that clings to the wall": 950,
    "a hand and a pen beside the maze": 21,
    "walls that look blue here and there": 970,
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", HARD.values(), ids=HARD)
def test_a_hard_photograph_is_read_rightly(seed):
    assert camera.judged(camera.photograph(seed))[0] == "right"


@pytest.mark.thorough
def test_the_tally_can_tell_a_wrong_route():
    photo = camera.photograph(2)
    assert camera.judged(photo._replace(route=photo.route[: len(photo.route) // 2]))[0] == "wrong"


def test_a_photograph_of_rows_and_columns_becomes_cells(tmp_path):
    photographed(sheet()).save(tmp_path / "photo.jpg")
    maze = load(tmp_path / "photo.jpg")
    assert np.array_equal(maze.horizontal, MAZE.horizontal)
    assert solve(maze, "wave").route == ROUTE


@pytest.mark.thorough
def test_every_command_takes_a_photograph(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photographed(sheet()).save("photo.jpg")
    assert main(["convert", "photo.jpg", "maze.txt"]) == 0
    assert np.array_equal(load("maze.txt").horizontal, MAZE.horizontal)
    assert main(["watch", "photo.jpg", "--algorithm", "wave", "--image", "a.gif"]) == 0
    assert mazebot.run("photo.jpg", "dijkstra").outcome == "solved"


@pytest.mark.slow
def test_a_frame_round_the_page_and_a_line_under_its_title_are_not_walls():
    def framed(pen):
        pen.rectangle([22, 8, 460, 370], outline="black", width=3)
        pen.line([60, 34, 420, 34], "black", 3)

    for image in (sheet(framed).convert("RGB"), photographed(sheet(framed))):
        assert solve(read_picture(np.asarray(image)), "wave").route == ROUTE


def hall(stroke):
    """Return a drawing of a marked hall with wide bays on both sides, and one loose stroke."""
    image = Image.new("RGB", (483, 393), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle([60, 60, 420, 330], outline="black", width=6)
    pen.line(stroke, "black", 6)
    for x in range(120, 420, 60):
        for y in (60, 230):
            pen.line([x, y, x, y + 100], "black", 6)
    for x, colour in ((90, "#00a030"), (390, "#e02020")):
        pen.ellipse([x - 10, 185, x + 10, 205], colour)
    return image


def test_a_red_mark_is_found_on_a_sheet_that_lies_on_a_wooden_table():
    maze = read_picture(np.asarray(photographed(hall([210, 90, 210, 130]))))
    assert solve(maze, "wave").length / maze.width == pytest.approx(300 / 360, abs=0.1)


def test_a_route_across_a_short_wall_that_stands_alone_is_refused():
    with pytest.raises(BadInputError, match="crosses a short stroke"):
        read_picture(np.asarray(photographed(hall([210, 172, 210, 218]))))


def test_a_pinhole_is_closed_and_a_wider_break_is_refused():
    def with_a_gap(gap):
        """Return the cells in the route of a winding corridor, 27 pixels wide."""
        image = Image.new("RGB", (483, 393), "white")
        pen = ImageDraw.Draw(image)
        for row in range(10):
            pen.line(
                [60 + 30 * (row % 2), 60 + 30 * row, 390 + 30 * (row % 2), 60 + 30 * row], 0, 3
            )
        for x in (60, 420):
            pen.line([x, 60, x, 330], 0, 3)
        pen.line([240, 180, 239 + gap, 180], "white" if gap else 0, 5 if gap else 3)
        maze = read_picture(np.asarray(photographed(image)))
        return solve(maze, "wave").length * 12 / maze.width

    assert with_a_gap(4) > 0.85 * with_a_gap(0)
    with pytest.raises(BadInputError, match="may be a broken or faint wall"):
        with_a_gap(10)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda pen: pen.line([(240, 60), (250, 333)], "black", 5), "no way leads through"),
        (lambda pen: pen.ellipse([200, 150, 275, 225], "red"), "hides a part of its walls"),
        (lambda pen: pen.rectangle([330, 0, 483, 393], "white"), "openings|outer wall"),
        pytest.param(
            lambda pen: pen.rectangle([0, 0, 483, 393], "white"),
            "no maze|outer wall",
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_a_doubtful_reading_is_refused_with_its_cause(change, cause):
    with pytest.raises(BadInputError, match=cause):
        solve(read_picture(np.asarray(photographed(sheet(change)))), "wave")


def test_a_maze_with_three_doors_is_solved_only_between_given_ends():
    three_doors = sheet(lambda pen: pen.line([(61, 124), (61, 149)], "white", 7))
    maze = read_picture(np.asarray(photographed(three_doors)))
    with pytest.raises(BadInputError, match="it has 3 openings, so its ends are not clear"):
        solve(maze, "wave")
    assert solve(maze, "wave", start=(3, 0), goal=(11, 7)).route == ROUTE


def rings(sides):
    """Read a photograph of three polygons round a room. Each has a door in another side."""
    image = Image.new("RGB", (483, 393), "white")
    pen = ImageDraw.Draw(image)
    centre = 200 + 196j
    turns = np.exp(2j * np.pi * (np.arange(sides + 1) + 0.5) / sides)
    for number, radius in enumerate((100, 70, 40)):
        corners = centre - radius / np.cos(np.pi / sides) * turns
        pen.line([(corner.real, corner.imag) for corner in corners], "black", 4)
        door = centre - radius * np.exp(2j * np.pi * number / 3)
        pen.ellipse([door.real - 13, door.imag - 13, door.real + 13, door.imag + 13], "white")
    return read_picture(np.asarray(photographed(image)))


def test_only_a_round_maze_with_one_door_leads_to_its_centre():
    maze = rings(sides=36)
    assert maze.start == pytest.approx((maze.width / 2, maze.height / 2), abs=2)
    assert solve(maze, "wave").outcome == "solved"
    with pytest.raises(BadInputError, match="its other end is not clear"):
        solve(rings(sides=3), "wave")
