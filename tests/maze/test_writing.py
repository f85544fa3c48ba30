"""Tests that a maze which is written in any format reads back as the same maze."""

import os
from dataclasses import replace

import numpy as np
import pytest

from mazebot import BadInputError, generate, load, solve
from mazebot.cli.main import main
from mazebot.maze.cells.graph import levels_of
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_lines
from mazebot.maze.generate.carving import GENERATORS
from mazebot.maze.writing import as_text, save
from tests.helpers import SMALL
from tests.strategies import given, hypothesis, mazes, networks, seeded, terrains, towers


def has_two_ends(maze):
    return maze.start not in maze.ends()


some = hypothesis.settings(seeded, max_examples=40)
thin_mazes = (mazes(sides=(2, 8)) | mazes(goal=True, sides=(2, 8))).filter(has_two_ends)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("written")


def reloaded(maze, path, form=None):
    save(maze, path, form)
    return load(path)


def assert_same(one, other):
    assert (one.start, one.ends()) == (other.start, other.ends())
    for a, b in zip(levels_of(one), levels_of(other), strict=True):
        assert np.array_equal(a.horizontal[1:-1], b.horizontal[1:-1])
        assert np.array_equal(a.vertical[:, 1:-1], b.vertical[:, 1:-1])


@pytest.mark.parametrize("name", ["maze.txt", "maze.map", "maze.png", "maze.jpg"])
@some
@given(maze=thin_mazes)
def test_thin_walls_read_back(folder, name, maze):
    # Where no row or column has a wall on both sides, a picture may not show how wide one is.
    walled = (maze.horizontal.any(axis=1), maze.vertical.any(axis=0))
    shows_cells = all((lines[1:] & lines[:-1]).any() for lines in walled)
    hypothesis.assume(shows_cells or name in ("maze.txt", "maze.map"))
    again = reloaded(maze, folder / name)
    assert_same(maze, again)
    assert again.exits() == maze.exits()


def test_an_outer_wall_with_an_exit_at_each_end_reads_back(folder):
    maze = generate(2, 6)
    maze.close_outer_wall()
    maze.horizontal[:, 0] = False
    maze = replace(maze, start=(1, 2))
    assert_same(maze, reloaded(maze, folder / "maze.png"))


@pytest.mark.parametrize("form", ["blocks", "csv"])
@some
@given(maze=thin_mazes)
def test_thin_walls_read_back_as_blocks_and_can_be_thinned_again(folder, form, maze):
    assert_same(maze, as_lines(reloaded(maze, folder / "maze.txt", form)))


@some
@given(maze=thin_mazes)
def test_a_num_file_holds_the_walls(folder, maze):
    again = reloaded(maze, folder / "maze.num")
    assert np.array_equal(again.horizontal, maze.horizontal)
    assert np.array_equal(again.vertical, maze.vertical)


def test_a_num_file_warns_of_what_it_cannot_hold(folder):
    assert "does not hold this maze's start" in save(SMALL, folder / "maze.num")
    assert save(load("island"), folder / "maze.num") is None


@some
@given(maze=terrains())
def test_costs_read_back(folder, maze):
    again = reloaded(maze, folder / "maze.csv")
    assert_same(maze, again)
    assert solve(again, "dijkstra").cost == solve(maze, "dijkstra").cost


def test_a_small_field_open_only_at_the_bottom_is_not_taken_for_a_cut_off_maze(folder):
    field = Maze.of_blocks(np.array([[0, 1, 1], [0, 0, 1], [0, 0, 0]], bool))
    field = replace(field, start=(0, 0), goals=frozenset([(0, 1)]))
    assert_same(field, reloaded(field, folder / "maze.csv"))


def test_digit_costs_read_back_as_block_text(folder):
    maze = load("terrain")
    assert np.array_equal(reloaded(maze, folder / "maze.txt").costs, maze.costs)


@some
@given(maze=towers().filter(has_two_ends))
def test_levels_read_back(folder, maze):
    again = reloaded(maze, folder / "maze.txt")
    assert_same(maze, again)
    assert np.array_equal(again.stairs, maze.stairs)
    in_blocks = reloaded(maze, folder / "maze.csv")
    assert solve(in_blocks, "wave").outcome == solve(maze, "wave").outcome


@some
@given(network=networks())
def test_a_network_reads_back_with_its_names_as_text(folder, network):
    names = ("=1+1", 'St. "Mary", East', "-", "'s Hertogenbosch", "Zürich", "7", "@", "a;b")
    network = replace(network, names=names)

    def by_name(links):
        return {(links.names[a], links.names[b]): cost for (a, b), cost in links.links.items()}

    assert by_name(reloaded(network, folder / "links.csv")) == by_name(network)
    assert "\n=" not in (folder / "links.csv").read_text()


@pytest.mark.parametrize("name", ["maze.yaml", "maze.sdf"])
@pytest.mark.parametrize("source", [*GENERATORS, "island", "spiral"])
def test_maps_and_worlds_read_back_as_the_same_cells(tmp_path, name, source):
    maze = generate(7, 5, generator=source, braid=0.4) if source in GENERATORS else load(source)
    save(maze, tmp_path / "in.txt")
    assert main(["convert", str(tmp_path / "in.txt"), str(tmp_path / name)]) == 0
    assert as_text(load(tmp_path / name)) == as_text(maze)


@pytest.mark.parametrize("name", ["round.png", "round.yaml", "round.sdf", "round.txt"])
def test_a_round_maze_reads_back_with_as_long_a_way_out(tmp_path, name):
    assert main(["generate", "--shape", "round", "--size", "7x7", "-o", str(tmp_path / name)]) == 0
    expected = solve(generate(7, 7, shape="round"), "wave").length
    margin = 50 if name.endswith("yaml") else 0  # pixels of floor round a map
    assert solve(load(tmp_path / name), "wave").length == pytest.approx(expected + margin, rel=0.15)


@pytest.mark.parametrize(
    ("maze", "name", "cause"),
    [
        ("terrain", "maze.png", "no costs"),
        ("terrain", "maze.map", "no costs"),
        ("tower", "maze.num", "no levels"),
        ("tower", "maze.png", "no levels"),
        ("metro", "maze.txt", "only as .csv"),
    ],
)
def test_a_format_that_would_lose_part_of_the_maze_is_refused(tmp_path, maze, name, cause):
    with pytest.raises(BadInputError, match=cause):
        save(load(maze), tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "name", ["old.txt", "old.csv", "old.num", "old.png", "old.yaml", "old.sdf"]
)
def test_a_full_disk_leaves_the_old_files_whole(tmp_path, monkeypatch, capsys, name):
    def fill_up(_descriptor):
        if list(tmp_path.glob(f"{name}.*")):  # its temporary file; a map's image is written first
            raise OSError(28, os.strerror(28))

    old = {name: "old", "old.pgm": "old"}
    for file, text in old.items():
        (tmp_path / file).write_text(text)
    monkeypatch.setattr(os, "fsync", fill_up)
    assert main(["convert", "plain", str(tmp_path / name)]) == 2
    assert "No space left" in capsys.readouterr().err
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == old
