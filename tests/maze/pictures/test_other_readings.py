"""Pictures in which one reading loses a part of the maze: a rim, a door or the card."""

import pickle
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from mazebot import BadInputError, generate, load, solve
from mazebot.maze.cells.lattice import as_ink
from mazebot.maze.formats.picture import render
from mazebot.maze.pictures.pieces import framed
from mazebot.maze.pictures.reading import read_picture
from tests.maze.pictures.drawing import as_jpeg, read
from tests.maze.pictures.test_photographs import ROUTE, photographed
from tests.maze.pictures.test_pictures import MAZE, assert_is_the_maze, drawn
from tests.maze.pictures.test_tile_board import COLOURS, board

FILES = Path(__file__).parents[1] / "users_files"

# The only way from S leads along the top.
OPEN_BOARD = [
    "..........",
    ".#.######.",
    ".#.....#S.",
    "##.###.###",
    "...#G#..#.",
    ".###.##.#.",
    ".....#..##",
    ".#####.#..",
    ".......#.#",
]


@pytest.mark.parametrize(
    ("name", "size", "start", "goal", "moves"),
    [
        ("open_board.png", (10, 10), (9, 3), (3, 6), 13),
        ("edge_line.png", (8, 8), (3, 0), (4, 7), 20),
        ("dark_mat_marks.jpg", (4, 4), (3, 0), (0, 3), 8),
        ("gradient.png", (10, 8), (0, 0), (9, 7), 26),
    ],
)
def test_it_is_solved_between_the_right_ends(name, size, start, goal, moves):
    maze = load(FILES / name)
    route = solve(maze, "wave").route
    assert (maze.width, maze.height) == size
    assert (route[0], route[-1], len(route) - 1) == (start, goal, moves)


def test_a_narrow_door_that_is_the_only_way_in_stays_open():
    maze = load(FILES / "narrow_door.jpg")
    route = solve(maze, "wave", start=(72, 72), goal=(72, 8)).route
    assert min(np.hypot(x - 86, y - 72) for x, y in route) < 2  # the door is east of the centre


def two_rings(gap):
    """Return a photograph of a room whose thick wall has a gap, within a closed outer ring."""
    image = Image.new("RGB", (483, 393), "white")
    pen = ImageDraw.Draw(image)
    for radius in (160, 110, 60):
        pen.ellipse([240 - radius, 196 - radius, 240 + radius, 196 + radius], None, "black", 8)
    pen.rectangle([120, 176, 145, 216], "white")
    if gap:
        pen.rectangle([285, 196, 305, 195 + gap], "white")
    maze = read(photographed(image))
    return maze.between((maze.width // 2, maze.height // 2), (maze.width // 2, maze.height // 10))


def test_given_ends_have_no_exit_only_if_no_closed_gap_joins_them():
    assert solve(two_rings(gap=0), "wave").outcome == "no_exit"
    cracked = pickle.loads(pickle.dumps(two_rings(gap=4)))  # as a worker process gets it
    with pytest.raises(BadInputError, match="very narrow gap"):
        solve(cracked, "wave")


@pytest.mark.parametrize("size", [(10, 9), (200, 180), (437, 393)])
def test_the_way_may_lead_along_the_free_rim_of_a_board(size):
    image = board(OPEN_BOARD, 1).resize(size, Image.NEAREST)
    route = solve(read(image), "wave").route
    assert (route[0], route[-1], len(route) - 1) == ((8, 2), (4, 4), 24)


def test_an_open_board_without_marks_keeps_its_rim_for_the_ends_that_are_given():
    maze = read(board([row.replace("S", ".").replace("G", ".") for row in OPEN_BOARD], 10))
    with pytest.raises(BadInputError, match="no outer wall"):
        solve(maze, "wave")
    assert solve(maze, "wave", start=(8, 2), goal=(4, 4)).length == 24


@pytest.mark.parametrize("gap", [0, 2])
@pytest.mark.parametrize("sides", [((2, 0), (0, 0)), ((0, 0), (0, 3)), ((1, 1), (1, 1))])
@pytest.mark.parametrize(("wall", "corridor"), [(2, 14), (8, 8)])
def test_a_line_along_the_edge_shuts_no_door(wall, corridor, sides, gap):
    grey = np.asarray(drawn(wall, corridor, margin=0).convert("L"))
    grey = np.pad(grey, gap * np.sign(sides), constant_values=255)
    assert_is_the_maze(read(Image.fromarray(np.pad(grey, sides))))


def test_a_line_as_thick_as_a_wall_leaves_the_ends_unclear():
    grey = np.asarray(drawn(1, 1, margin=0).convert("L"))
    with pytest.raises(BadInputError, match="may hide an opening"):
        solve(read(Image.fromarray(np.pad(grey, ((1, 0), (0, 0))))), "wave")


def on_a_mat(card):
    table = Image.new("RGB", (900, 560), (140, 80, 30))
    pen = ImageDraw.Draw(table)
    pen.rectangle([150, 0, 750, 560], (20, 22, 28))
    pen.rectangle([0, 250, 900, 310], (20, 22, 28))
    card = card.rotate(4, Image.BICUBIC, expand=True)
    table.paste(card, (200, 90), card)
    return as_jpeg(table)


def test_a_card_with_a_narrow_margin_keeps_its_doors():
    assert solve(read(on_a_mat(drawn(4, 34, margin=6))), "wave").route == ROUTE


def test_the_edge_of_a_marked_card_is_its_outer_wall():
    card = drawn(4, 34, margin=0)
    for (x, y), colour in zip((ROUTE[0], ROUTE[-1]), ((25, 80, 60), "red"), strict=True):
        ImageDraw.Draw(card).ellipse([38 * x + 11, 38 * y + 11, 38 * x + 31, 38 * y + 31], colour)
    maze = read(on_a_mat(card))
    assert solve(maze, "wave").route == ROUTE
    assert "edge of the card" in maze.assumed["cells"]


def test_short_bars_mark_the_ends_of_a_dense_maze():
    walls = generate(40, 50, seed=3)
    walls.close_outer_wall()
    for row in (0, -1):
        walls.vertical[row, 19:23] = False
    ink = np.pad(as_ink(walls, 5, 2), ((0, 0), (6, 6)), constant_values=True)
    wavy = np.array([np.roll(row, round(3 * np.sin(y / 26.5))) for y, row in enumerate(ink)])
    image = Image.fromarray(~wavy).convert("RGB")
    pen = ImageDraw.Draw(image)
    pen.rectangle([103, 247, 116, 249], "lime")
    pen.rectangle([103, 2, 116, 4], "red")
    maze = read(image)
    route = solve(maze, "wave").route
    assert (route[0], route[-1]) == ((109, 248), (109, 3))
    assert not any(wavy[y, x] for x, y in route)


@pytest.mark.parametrize("has_a_border", [False, True])
def test_a_small_maze_is_found_on_a_page_with_a_headline(has_a_border):
    page = Image.new("RGB", (1240, 1754), "white")
    words = Image.new("RGB", (90, 14), "white")
    ImageDraw.Draw(words).text((0, 0), "Maze number 8", "black")
    page.paste(words.resize((900, 140), Image.BICUBIC), (150, 100))
    pen = ImageDraw.Draw(page)
    pen.rectangle([150, 1300, 700, 1400], None, "black", 3)
    if has_a_border:
        pen.rectangle([50, 50, 1190, 1700], None, "black", 4)
    page.paste(drawn(1, 7), (500, 500))
    assert_is_the_maze(read(page))


@pytest.mark.slow
def test_a_photograph_of_fifty_megapixels_is_read():
    large = photographed(drawn(3, 27, 60)).resize((8160, 6144))
    assert solve(read_picture(np.asarray(large)), "wave").route == ROUTE


def test_a_start_that_reaches_none_of_many_gaps_is_not_said_to_have_no_exit():
    maze = generate(12, 8, seed=3)
    maze.close_outer_wall()
    maze.horizontal[0, 1:11:2] = False
    maze.horizontal[4] = True  # the way round lay in a part that was cut off
    image = Image.fromarray(np.uint8(255 * ~as_ink(maze, 16, 2))).convert("RGB")
    ImageDraw.Draw(image).ellipse([21, 101, 29, 109], "lime")
    with pytest.raises(BadInputError, match="5 gaps, so it is cut off"):
        solve(read(image), "wave")


def from_corner_to_corner(maze):
    """Return the length of the route, in widths of the maze."""
    return solve(maze, "wave").length / maze.width


def test_a_route_does_not_leak_through_walls_that_were_scaled_down():
    maze = generate(38, 38, seed=3)
    maze.close_outer_wall()
    image = Image.fromarray(~as_ink(maze, 16, 2)).convert("L")
    small = read(image.resize((200, 200), Image.LANCZOS))
    moves = solve(maze, "wave", start=(0, 0), goal=(37, 37)).length
    assert from_corner_to_corner(small) > 0.7 * moves / 38


def test_one_very_pale_wall_among_black_ones_is_a_wall():
    image = drawn(3, 27, 20)
    route = solve(read(image), "wave").route
    (x, y), (next_x, _) = next(step for step in pairwise(route[3:]) if step[0][1] == step[1][1])
    left = 20 + 30 * max(x, next_x)
    ImageDraw.Draw(image).rectangle([left, 23 + 30 * y, left + 2, 49 + 30 * y], (215, 215, 215))
    walled = replace(MAZE, vertical=MAZE.vertical.copy())
    walled.vertical[y, max(x, next_x)] = True
    assert np.array_equal(read(image).vertical, walled.vertical)


def test_hedges_are_read_without_their_leaves():
    hedges = as_ink(MAZE, 60, 30)
    leaves = np.random.default_rng(1).random((len(hedges) // 3, hedges.shape[1] // 3))
    leaves = leaves.repeat(3, 0).repeat(3, 1)[..., None]
    pixels = np.where(hedges[..., None], np.where(leaves < 0.2, 230, leaves * [60, 160, 30]), 255)
    maze = read(Image.fromarray(pixels.astype(np.uint8)))
    moves = solve(MAZE, "wave", start=(3, 0), goal=(11, 7)).length
    assert from_corner_to_corner(maze) == pytest.approx(moves / 12, rel=0.2)


def test_an_outer_wall_at_the_pictures_edge_is_kept():
    image = Image.new("RGB", (826, 826), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle([0, 0, 825, 825], None, "black", 7)
    pen.line([250, 0, 250, 300, 160, 300], "black", 7)
    pen.line([0, 465, 250, 465, 250, 660], "black", 7)
    pen.line([500, 170, 410, 170, 410, 345, 660, 345, 660, 170], "black", 7)
    pen.line([410, 660, 410, 505, 660, 505], "black", 7)
    maze = read(image)
    assert not maze.openings
    assert from_corner_to_corner(maze) > 1.8


def test_paths_that_cross_over_and_under_each_other_are_not_said_to_have_no_exit():
    maze = replace(generate(40, 40, seed=1), start=(0, 0), goals=frozenset([(39, 39)]))
    maze.horizontal[::2] = True
    with pytest.raises(BadInputError, match="cross over and under"):
        read_picture(render(maze))


@pytest.mark.parametrize("thickness", [2, 9])
def test_the_way_round_a_closed_maze_within_its_frame_is_no_route(thickness):
    maze = generate(12, 9, seed=1)
    maze.close_outer_wall()
    ink = np.pad(np.pad(as_ink(maze, 20, 2), 18), thickness, constant_values=True)
    assert np.array_equal(read(Image.fromarray(~ink)).vertical, maze.vertical)


def test_a_board_in_a_screenshot_is_read_without_its_window():
    image = Image.new("RGB", (1300, 770), (236, 236, 236))
    pen = ImageDraw.Draw(image)
    pen.rectangle([0, 50, 1295, 650], "black")
    for box in [(130, 110, 260, 410), (130, 350, 1165, 410), (1036, 170, 1165, 590)]:
        pen.rectangle(box, "white")
    pen.rectangle([130, 110, 260, 170], "lime")
    pen.rectangle([1036, 530, 1165, 590], "red")
    for left in (20, 300, 600):
        pen.rectangle([left, 690, left + 220, 730], "white", "gray")
        pen.text((left + 30, 700), "Solve Maze", "black", font_size=24)
    assert from_corner_to_corner(read(image)) == pytest.approx((905 + 420) / 1296, rel=0.05)


def test_a_door_that_is_off_the_grid_is_not_lost():
    maze = generate(15, 15, seed=2)
    maze.close_outer_wall()
    ink = np.pad(as_ink(maze, 2, 1), 1, constant_values=True)
    column = int(np.flatnonzero(~maze.vertical[0])[0]) * 2 + 1
    ink[:2, column] = False
    ink[-2:, 4] = False
    route = solve(read(Image.fromarray(~ink)), "wave").route
    assert (route[0], route[-1]) == ((column, 0), (4, 32))


def test_squares_along_a_drawn_route_are_no_board_of_tiles():
    image = drawn(2, 14, 0)
    pen = ImageDraw.Draw(image)
    for x, y in solve(MAZE, "wave", start=(3, 0), goal=(11, 7)).route:
        pen.rectangle([16 * x + 3, 16 * y + 3, 16 * x + 14, 16 * y + 14], "red")
    assert np.array_equal(read(image).vertical, MAZE.vertical)


def test_a_tiny_picture_may_get_a_margin_of_no_width():
    pixels = np.asarray(board(OPEN_BOARD, 1))
    assert np.array_equal(framed(pixels, 0, pixels[0, 0]), pixels)


@pytest.mark.parametrize("line", [0, 2])
def test_no_exit_is_not_answered_if_only_a_grey_tile_bars_the_way(line):
    rows = ["#######", "#S#...#", "#.#.#.#", "#.g.#G#", "#######"]
    with pytest.raises(BadInputError, match="crosses grey"):
        read(board(rows, 40, line, colours=COLOURS | {"g": (100, 100, 100)}))
    shut = read(board(rows, 40, line, colours=COLOURS | {"g": "black"}))
    assert solve(shut, "wave").outcome == "no_exit"


def test_no_exit_is_not_answered_from_a_guessed_start():
    maze = generate(12, 8, seed=3)
    maze.close_outer_wall()
    maze.horizontal[1, 0] = maze.vertical[0, 1] = True
    maze.vertical[1:, 1:-1] = False
    maze.horizontal[1:-1, 1:] = False
    image = Image.fromarray(~as_ink(maze, 16, 2))
    with pytest.raises(BadInputError, match="its start is not marked"):
        solve(read(image), "wave")


def test_one_taller_row_does_not_halve_every_row():
    maze = generate(15, 16, seed=1)
    ink = as_ink(maze, 20, 2)
    taller = np.insert(ink, [10] * 10, ink[10], axis=0)
    assert np.array_equal(read(Image.fromarray(~taller)).vertical, maze.vertical)
