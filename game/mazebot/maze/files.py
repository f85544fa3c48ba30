"""Load a maze from a file in any format. docs/formats.md describes the formats."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import with_a_start_of_its_own
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_lines
from mazebot.maze.floor.plan_to_cells import as_maze
from mazebot.maze.formats import (
    blocks,
    foreign,
    header,
    images,
    line_art,
    links,
    matrix,
    micromouse,
    mms,
    moving_ai,
    neighbours,
    pyamaze,
    ros_map,
    sdf,
    vector_pictures,
    wall_bits,
    wall_bytes,
    wall_code,
)
from mazebot.maze.formats.legend import legend_of
from mazebot.maze.formats.text_lines import lines_of, out_of_quotes
from mazebot.maze.generate.recipe import Recipe
from mazebot.maze.limits import MAX_SIDE
from mazebot.system.text_files import FilePath, head_of, naming_file, note_input, reading, suffix_of

MAX_FILE_SIZE = 20_000_000  # characters; the largest .num maze takes 16 million
MAX_LINES = 200_000

# The part of a text that its format is recognised by.
_HEAD_LINES = 40
_HEAD_WIDTH = 1000  # characters of each line

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parent / "examples").iterdir())}
CASES = {f"case-{path.stem}": path for path in (Path(__file__).parent / "cases").iterdir()}


def load(path: Any) -> AnyMaze:
    """Read a maze from a file or an array. A name may also be an example, a case or a code."""
    if not isinstance(path, str | os.PathLike):
        return matrix.from_array(path)
    name = os.fspath(path)
    if recipe := Recipe.named(name):
        return recipe.maze()
    if wall_code.matches(name) and not os.path.exists(name):
        return wall_code.parse(name)
    source = name if os.path.exists(name) else (EXAMPLES | CASES).get(name, name)
    maze = _read(source)
    return with_a_start_of_its_own(maze) if isinstance(maze, Maze) else maze


def _read(path: FilePath) -> AnyMaze:
    """The content decides the format. The name does only if the content is not recognised."""
    head = head_of(path)
    suffix = suffix_of(path)
    if wall_bytes.matches(head):
        with naming_file(path):
            return wall_bytes.parse(head)
    if images.matches(head):
        return _read_image(path)
    if vector_pictures.is_pdf(head):
        note_input(path)
        with naming_file(path):
            return _maze_in(*vector_pictures.render_pdf(os.fspath(path)))
    if vector_pictures.is_svg(head):
        return _read_svg(path)
    if ros_map.matches(head):
        return ros_map.read(path)
    try:
        return _read_unsigned(path, suffix, is_drawn=_is_drawn(head.decode(errors="replace")))
    except BadInputError:
        # Only now, because the rows of a maze can be read out of some programs and some JSON.
        refusal = None if b"<sdf" in head else foreign.refusal_of(head, suffix)
        if refusal is None:
            raise
        raise BadInputError(f"{path}: {refusal}") from None


def _read_unsigned(path: FilePath, suffix: str, *, is_drawn: bool) -> AnyMaze:
    """Read a file that does not begin with the signature of a picture or a map."""
    if suffix in images.KINDS and not is_drawn:
        return _read_image(path)
    if suffix == ".svg" and b"<" in head_of(path):  # after a long comment
        return _read_svg(path)
    if sdf.is_sdf(path):
        world = sdf.read(path)
        with naming_file(path):
            maze = as_maze(world.floor_plan)
            maze = replace(maze, assumed={**maze.assumed, **world.warnings})
            return as_lines(maze) or maze
    if suffix in ros_map.SUFFIXES and not is_drawn:
        return ros_map.read(path)
    with reading("maze", path, MAX_FILE_SIZE) as text:
        return parse(text, suffix)


def _read_image(path: FilePath) -> Maze:
    pixels = images.read_pixels(path)
    with naming_file(path):
        return _maze_in(pixels, {})


def _read_svg(path: FilePath) -> Maze:
    with reading("drawing", path, MAX_FILE_SIZE) as text:
        return _maze_in(*vector_pictures.render_svg(text))


def _maze_in(pixels: images.Pixels, notes: dict[str, str]) -> Maze:
    """Find the maze in a picture. The notes say what was left out, which may explain a refusal."""
    from mazebot.maze.pictures.reading import read_picture  # slow to load

    try:
        maze = read_picture(pixels)
    except BadInputError as error:
        raise BadInputError("; ".join([str(error), *notes.values()])) from None
    return replace(maze, assumed={**maze.assumed, **notes})


def _is_drawn(head: str) -> bool:
    """Whether the file begins with a maze that is drawn in text."""
    return bool(re.match(r"\s*(o---o|o   o|\+--|#{3,}\r?\n#)", head))


def parse(text: str, suffix: str = "") -> AnyMaze:
    """Read a maze from text, and detect its format from the content.

    The suffix is needed only for a `.map` with walls of any character, and for a damaged `.num`.
    """
    if not text.strip():
        raise BadInputError("the file is empty")
    is_quoted = '"' in text[:_HEAD_WIDTH] or "'" in text[:_HEAD_WIDTH]
    if is_quoted and text.count("\n") <= MAX_LINES:
        text = out_of_quotes(text)
    head = [line[:_HEAD_WIDTH] for line in text.split("\n", _HEAD_LINES)[:_HEAD_LINES]]
    is_num = mms.is_num(head, is_csv=suffix == ".csv")
    max_lines = MAX_LINES
    if is_num or suffix == ".num":
        max_lines += 2 * MAX_SIDE**2  # it has a line for each cell, and may be double-spaced
    if text.count("\n") > max_lines:
        raise BadInputError(f"the file is larger than {max_lines} lines")
    try:
        return _parse_one(text, head, suffix, is_num=is_num)
    except BadInputError:
        if not is_num and (second := header.second_maze_at(lines_of(text))):
            raise second.error("another maze begins here; give each a file of its own") from None
        raise


def _parse_one(text: str, head: list[str], suffix: str, *, is_num: bool) -> AnyMaze:
    for headed in (moving_ai, pyamaze, neighbours):
        if headed.matches(head):
            return cast(AnyMaze, headed.parse(text))
    if of_letters := blocks.from_table(text, head):
        return _parse_letters(of_letters)
    if thin_walls := _thin_wall_reader(text, head, suffix):
        return thin_walls(text)
    if not is_num and blocks.matches(head, legend := legend_of(text)):
        return blocks.parse(text, legend)
    if is_num or suffix == ".num":
        return mms.parse_num(text)
    return links.parse(text) if links.matches(head) else matrix.parse(text)


def _parse_letters(text: str) -> AnyMaze:
    """Read what a spreadsheet held, with a character in each field and a dot for an empty one."""
    of_lines = text.replace(".", " ")
    if "+" in text and line_art.is_of_ascii(of_lines.split("\n", _HEAD_LINES)[:_HEAD_LINES]):
        return line_art.parse(of_lines)
    return blocks.parse(text, legend_of(text))


def _thin_wall_reader(text: str, head: list[str], suffix: str) -> Callable[[str], AnyMaze] | None:
    """Return the reader for a text whose walls lie between its cells, or None if they do not."""
    if line_art.is_of_boxes(head) or line_art.has_tall_cells(head):
        return line_art.parse
    if micromouse.pitch_in(text):
        return micromouse.parse
    if mms.has_no_posts(text) or (suffix == ".map" and mms.may_be_a_map(head)):
        return mms.parse_map
    if line_art.is_of_ascii(head):
        return line_art.parse
    return wall_bits.parse_hexadecimal if wall_bits.is_hexadecimal(head) else None
