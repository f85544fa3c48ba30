import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import mazebot
from mazebot import BadInputError, generate, load, solve
from mazebot.maze.arena import arena_of
from mazebot.maze.cells.grid import Heading
from mazebot.maze.formats.images import MAX_PIXELS
from mazebot.maze.formats.micromouse import parse, render
from mazebot.maze.writing import save
from mazebot.robot.profiles import BURGER

MAZE = generate(12, 9, generator="wilson", seed=2, braid=0.2)
MAZE.close_outer_wall()
MAZE.remove_wall((3, 0), Heading.NORTH)
MAZE.remove_wall((11, 7), Heading.EAST)


def drawn(wall=2, corridor=14, margin=20, ink="black", paper="white", outer=0):
    pitch = wall + corridor
    size = [side * pitch + wall + 2 * margin for side in (MAZE.width, MAZE.height)]
    image = Image.new("RGBA", size, paper)
    pen = ImageDraw.Draw(image)
    for walls, (across, down) in ((MAZE.horizontal, (1, 0)), (MAZE.vertical, (0, 1))):
        for row, column in np.argwhere(walls):
            left = margin + column * pitch
            top = margin + row * pitch
            right = left + across * pitch + wall - 1
            bottom = top + down * pitch + wall - 1
            if column == 0:
                left -= outer
            if row == 0:
                top -= outer
            if column + across == MAZE.width:
                right += outer
            if row + down == MAZE.height:
                bottom += outer
            pen.rectangle([left, top, right, bottom], ink)
    return image


def captioned():
    image = drawn(margin=40)
    pen = ImageDraw.Draw(image)
    pen.text((40, 10), "Sunday's maze", "red")
    pen.text((60, 195), "Find your way out", "black")
    return image


def resized(factor):
    image = drawn(3, 15)
    return image.resize([round(side * factor) for side in image.size], Image.BICUBIC)


@pytest.fixture
def read(tmp_path):
    def read(image, name="maze.png", **options):
        (image if name.endswith("png") else image.convert("RGB")).save(tmp_path / name, **options)
        return load(tmp_path / name)

    return read


def assert_is_the_maze(maze):
    assert np.array_equal(maze.horizontal, MAZE.horizontal)
    assert np.array_equal(maze.vertical, MAZE.vertical)
    assert (maze.start, maze.ends()) == ((3, 0), {(11, 7)})


@pytest.mark.parametrize("margin", [0, 1, 37])
@pytest.mark.parametrize(
    ("wall", "corridor"), [(1, 1), (1, 2), (1, 9), (2, 14), (5, 5), (7, 20), (12, 5), (3, 1)]
)
def test_walls_of_any_thickness_give_the_same_cells(read, wall, corridor, margin):
    assert_is_the_maze(read(drawn(wall, corridor, margin)))


@pytest.mark.parametrize(("wall", "corridor"), [(1, 11), (2, 14), (5, 5), (7, 20), (12, 5)])
def test_a_poor_jpeg_gives_the_same_cells(read, wall, corridor):
    assert_is_the_maze(read(drawn(wall, corridor), "maze.JPG", quality=40))


@pytest.mark.parametrize(
    "image",
    [
        drawn(paper=(0, 0, 0, 0)),
        drawn(ink="white", paper="black"),
        drawn(ink="darkgreen"),
        drawn(ink="red", paper="lightyellow"),
        drawn(ink="grey", paper="lightgrey"),
        drawn(outer=6),
        drawn().convert("L").convert("1"),
        drawn().convert("P"),
        Image.fromarray(np.asarray(drawn(ink="grey").convert("L")).astype(np.uint16) * 257),
        captioned(),
        *map(resized, (0.57, 0.83, 1.37, 3.1)),
        drawn().resize((500, 230), Image.BILINEAR),
    ],
)
def test_colours_captions_and_scaling_make_no_difference(read, image):
    assert_is_the_maze(read(image))


def test_lines_without_any_wall_are_found_by_taking_the_cells_to_be_square(tmp_path):
    rows = ["o---o---o---o---o---o", "| S", "o   o---o---o---o   o", "|           |     G |"]
    maze = parse("\n".join([*rows, rows[0]]))
    save(maze, tmp_path / "sparse.png")
    assert render(load(tmp_path / "sparse.png")) == render(maze)


def test_a_photo_is_turned_upright(read):
    tags = Image.Exif()
    tags[0x0112] = 6
    assert_is_the_maze(read(drawn().rotate(90, expand=True), "maze.jpg", exif=tags))


def test_a_green_dot_is_the_start_and_a_red_one_the_goal(read):
    image = drawn()
    for (x, y), colour in (((61, 45), "lime"), ((125, 93), "red")):
        ImageDraw.Draw(image).ellipse([x - 4, y - 4, x + 4, y + 4], colour)
    maze = read(image, "maze.jpg")
    assert (maze.start, maze.goals) == ((2, 1), {(6, 4)})


@pytest.mark.parametrize("degrees", [1.5, 7, 45])
def test_a_skewed_scan_is_solved_through_the_maze_and_not_round_it(read, degrees):
    scan = drawn(4, 20).rotate(degrees, Image.BICUBIC, expand=True, fillcolor="white")
    maze = read(scan)
    moves = solve(MAZE, "wave", start=(3, 0), goal=(11, 7)).length
    assert len(maze.openings) == 2
    assert 0.6 < solve(maze, diagonal=True).cost / (24 * moves) < 1.1


@pytest.fixture
def round_maze(read):
    floor_plan = generate(5, 5, shape="round").floor_plan
    return read(ImageOps.expand(Image.fromarray(~floor_plan.blocked).convert("L"), 30, "white"))


def test_a_picture_of_a_round_maze_is_scaled_for_the_robot(round_maze):
    arena = arena_of(round_maze, BURGER)
    low, high = arena.walls.extent
    pixel = 0.5 / 23  # m; the floor of a corridor is 23 pixels wide
    assert high - low == pytest.approx(round_maze.width * pixel * (1 + 1j))
    assert arena.walls.clearance(arena.start.position) > BURGER.swept_radius


@pytest.mark.thorough
def test_a_robot_gets_out_of_a_picture_of_a_round_maze(round_maze):
    result = mazebot.run(round_maze, "pledge")
    assert (result.outcome, result.contacts) == ("solved", 0)


def test_two_openings_that_are_not_joined_are_no_exit(read):
    image = drawn()
    ImageDraw.Draw(image).rectangle([116, 20, 117, 165], "black")
    for picture in (image, image.rotate(5, Image.BICUBIC, expand=True, fillcolor="white")):
        assert solve(read(picture), "wave").outcome == "no_exit"


def test_bad_pictures_are_refused_with_the_cause(read, tmp_path):
    with pytest.raises(BadInputError, match=r"maze\.png: the picture is blank"):
        read(Image.new("L", (50, 50), "white"))
    with pytest.raises(BadInputError, match="million pixels"):
        read(Image.new("1", (10_000, MAX_PIXELS // 10_000 + 1)))
    read(drawn())
    whole = (tmp_path / "maze.png").read_bytes()
    for content, cause in ((b"", "empty"), (b"hello", "not a PNG"), (whole[:300], "cut off")):
        (tmp_path / "maze.png").write_bytes(content)
        with pytest.raises(BadInputError, match=cause):
            load(tmp_path / "maze.png")


def test_light_walls_may_reach_the_edge_of_the_picture(read):
    assert_is_the_maze(read(drawn(margin=0, ink="white", paper="black")))


def test_a_sealed_drawing_off_the_grid_runs_from_corner_to_corner(read):
    floor = np.pad(np.ones((9, 10), bool), 1)
    for wall in (np.s_[3, :8], np.s_[6:8, 3:], np.s_[4, 4], np.s_[1, 6]):
        floor[wall] = False
    route = solve(read(Image.fromarray(floor).resize((250, 230))), "wave").route
    assert (route[0], route[-1]) == ((21, 21), (228, 208))


def test_a_track_of_tape_is_not_a_maze_with_no_exit(read):
    image = Image.new("RGB", (500, 500), "white")
    track = [(20, 30), (400, 30), (400, 130), (110, 130), (110, 380), (30, 380), (30, 470)]
    track += [(460, 470), (460, 260), (110, 260), (280, 260), (280, 470)]
    ImageDraw.Draw(image).line(track, "black", 11)
    with pytest.raises(BadInputError):
        solve(read(image), "wave")
