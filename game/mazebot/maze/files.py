"""Load a maze from a file in any format. docs/formats.md describes the formats."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import with_a_start_of_its_own
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_lines
from mazebot.maze.floor.plan_to_cells import as_maze
from mazebot.maze.formats import (
    blocks,
    images,
    links,
    matrix,
    micromouse,
    mms,
    moving_ai,
    ros_map,
    sdf,
    wall_bytes,
    wall_code,
)
from mazebot.maze.formats.dialects import in_usual_letters
from mazebot.maze.generate.recipe import Recipe
from mazebot.maze.limits import MAX_SIDE
from mazebot.system.text_files import FilePath, head_of, naming_file, reading, suffix_of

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
    is_drawn = _is_drawn(head.decode(errors="replace"))
    if wall_bytes.matches(head):
        with naming_file(path):
            return wall_bytes.parse(head)
    if images.matches(head) or (suffix in images.KINDS and not is_drawn):
        from mazebot.maze.pictures.reading import read_picture  # slow to load

        pixels = images.read_pixels(path)
        with naming_file(path):
            return read_picture(pixels)
    if sdf.is_sdf(path):
        world = sdf.read(path)
        with naming_file(path):
            maze = as_maze(world.floor_plan)
            maze = replace(maze, assumed={**maze.assumed, **world.warnings})
            return as_lines(maze) or maze
    if ros_map.matches(head) or (suffix in ros_map.SUFFIXES and not is_drawn):
        return ros_map.read(path)
    with reading("maze", path, MAX_FILE_SIZE) as text:
        return parse(text, suffix)


def _is_drawn(head: str) -> bool:
    """Whether the file begins with a maze that is drawn in text."""
    return bool(re.match(r"\s*(o---o|o   o|\+--|#{3,}\r?\n#)", head))


def parse(text: str, suffix: str = "") -> AnyMaze:
    """Read a maze from text, and detect its format from the content.

    The suffix is needed only for a `.map` with walls of any character, and for a damaged `.num`.
    """
    if not text.strip():
        raise BadInputError("the file is empty")
    head = [line[:_HEAD_WIDTH] for line in text.split("\n", _HEAD_LINES)[:_HEAD_LINES]]
    is_num = suffix != ".csv" and mms.is_num(head)
    max_lines = MAX_LINES
    if is_num or suffix == ".num":
        max_lines += 2 * MAX_SIDE**2  # it has a line for each cell, and may be double-spaced
    if text.count("\n") > max_lines:
        raise BadInputError(f"the file is larger than {max_lines} lines")
    if moving_ai.matches(head):
        return moving_ai.parse(text)
    if micromouse.pitch_in(text):
        return micromouse.parse(text)
    if mms.has_no_posts(text) or (suffix == ".map" and mms.may_be_a_map(head)):
        return mms.parse_map(text)
    usual = in_usual_letters(text)
    if not is_num and blocks.matches(usual.split("\n", _HEAD_LINES)[:_HEAD_LINES]):
        maze = blocks.parse(usual)
        if len(maze.goals) > 1 and usual.count("G") > text.upper().count("G"):
            note = f"any one of its {len(maze.goals)} goals will do"  # Pacman must eat them all
            return replace(maze, assumed={**maze.assumed, "goal": note})
        return maze
    if is_num or suffix == ".num":
        return mms.parse_num(text)
    return links.parse(text) if links.matches(head) else matrix.parse(text)
