"""Mazes on disk."""

import os
from pathlib import Path

from mazebot.maze import micromouse
from mazebot.maze.grid import Maze
from mazebot.text_files import FilePath, reading, write

MAX_FILE_SIZE = 10_000_000  # characters; the largest maze takes 8 million

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parent / "examples").glob("*.txt"))}


def load(path: FilePath) -> Maze:
    """Read a micromouse text file or, where no such file exists, the example of that name."""
    name = os.fspath(path)
    source = name if os.path.exists(name) else EXAMPLES.get(name, name)
    with reading("maze", source, MAX_FILE_SIZE) as text:
        return micromouse.parse(text)


def save(maze: Maze, path: FilePath) -> None:
    write(path, micromouse.render(maze))
