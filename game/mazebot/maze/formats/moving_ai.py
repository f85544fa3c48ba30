"""The grids of the Moving AI pathfinding benchmarks."""

import re
from dataclasses import replace

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.default_ends import as_a_field
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats.text_lines import lines_of
from mazebot.maze.limits import require_within_limit

_FLOOR = ".GS"  # G is ground and S is swamp, so neither is an end
_WALL = "@OT"
_WATER = "W"
_HEADER = re.compile(
    r"^\s*type +octile\s+(height|width) +(\d{1,9})\s+(?!\1)(?:height|width) +(\d{1,9})\s+map *$",
    re.IGNORECASE | re.MULTILINE,
)


def matches(head: list[str]) -> bool:
    return any(re.fullmatch(r"\s*type +octile\s*", line, re.IGNORECASE) for line in head)


def parse(text: str) -> Maze:
    header = _HEADER.search(text)
    if header is None:
        raise BadInputError("'type octile' must be followed by 'height N', 'width N' and 'map'")
    height = int(header[2])
    width = int(header[3])
    if header[1].lower() == "width":
        height, width = width, height
    require_within_limit(max(width, height))
    lines = lines_of(text)[text.count("\n", 0, header.end()) + 1 :]
    lines = [line._replace(text=line.text.strip().upper()) for line in lines if line.text.strip()]
    if len(lines) != height or width == 0 or height == 0:
        raise BadInputError(f"its header says {width}x{height}, and {len(lines)} rows follow")
    for line in lines:
        if odd := re.search(f"[^{_FLOOR}{_WALL}{_WATER}]", line.text):
            raise line.error(f"found {odd[0]!r}, expected one of {_FLOOR}{_WALL}{_WATER}")
        if len(line.text) != width:
            raise line.error(f"{len(line.text)} cells wide, but the header says {width}")
    codes = np.frombuffer("".join(line.text for line in lines).encode(), np.uint8)
    solid = ~np.isin(codes, list(_FLOOR.encode())).reshape(height, width)
    water = {"water": "its water is taken as wall"} if ord(_WATER) in codes else {}
    return as_a_field(replace(Maze.of_blocks(solid), assumed=water), has_start=False)
