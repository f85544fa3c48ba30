"""Load a maze from a file in any format. docs/formats.md describes the formats."""

import os
from pathlib import Path
from typing import Any

from mazebot.errors import BadInputError
from mazebot.maze.formats import (
    blocks,
    images,
    links,
    matrix,
    micromouse,
    mms,
    picture,
    ros_map,
    sdf,
)
from mazebot.maze.from_plan import as_maze
from mazebot.maze.graph import AnyMaze
from mazebot.maze.lattice import as_lines
from mazebot.maze.limits import MAX_SIDE
from mazebot.maze.recipe import Recipe
from mazebot.text_files import FilePath, naming_file, reading, suffix_of

MAX_FILE_SIZE = 20_000_000  # characters; the largest .num maze takes 16 million
MAX_LINES = 200_000

_HEAD, _HEAD_LINES = 1000, 40  # characters a line, and lines, that are read to detect the format

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parent / "examples").iterdir())}
CASES = {f"case-{path.stem}": path for path in (Path(__file__).parent / "cases").iterdir()}


def load(path: Any) -> AnyMaze:
    """Read a maze from a file or an array. A name may also be an example, a case or a code."""
    if not isinstance(path, str | os.PathLike):
        return matrix.from_array(path)
    name = os.fspath(path)
    if recipe := Recipe.named(name):
        return recipe.maze()
    source = name if os.path.exists(name) else (EXAMPLES | CASES).get(name, name)
    suffix = ".txt" if _begins_as_text(source) else suffix_of(source)
    if suffix in ros_map.SUFFIXES:
        return ros_map.read(source)
    if suffix in sdf.SUFFIXES:
        world = sdf.read(source)
        with naming_file(source):
            maze = as_maze(world.plan)
            return as_lines(maze) or maze
    if suffix in images.KINDS:
        pixels = images.read_pixels(source)
        with naming_file(source):
            return picture.parse(pixels)
    with reading("maze", source, MAX_FILE_SIZE) as text:
        return parse(text, suffix)


def _begins_as_text(path: FilePath) -> bool:
    """Return whether the file begins like micromouse text, which release 0.1 wrote under any name.

    A pipe is not checked, because it can be read only once.
    """
    if not os.access(path, os.R_OK) or not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(5) in (b"o---o", b"o   o")


def parse(text: str, suffix: str = "") -> AnyMaze:
    """Read a maze from text, and detect its format from the content.

    The suffix is needed only for `.num` and `.map`, which look like other formats.
    """
    if not text.strip():
        raise BadInputError("the file is empty")
    max_lines = MAX_LINES + 2 * MAX_SIDE**2 * (suffix == ".num")
    if text.count("\n") > max_lines:
        raise BadInputError(f"the file is larger than {max_lines} lines")
    if micromouse.pitch_in(text):
        return micromouse.parse(text)
    if suffix == ".num":
        return mms.parse_num(text)
    if suffix == ".map" or mms.has_no_posts(text):
        return mms.parse_map(text)
    head = [line[:_HEAD] for line in text.split("\n", _HEAD_LINES)[:_HEAD_LINES]]
    return next((form for form in (blocks, links) if form.matches(head)), matrix).parse(text)
