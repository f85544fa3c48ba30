"""Mazes on disk."""

import os
from pathlib import Path

from mazebot.errors import BadInputError
from mazebot.maze import micromouse
from mazebot.maze.grid import Maze

MAX_FILE_SIZE = 10_000_000  # characters; the largest maze takes 8 million

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parent / "examples").glob("*.txt"))}


def load(path: str | os.PathLike[str]) -> Maze:
    """Read a micromouse text file or, where no such file exists, the example of that name."""
    name = os.fspath(path)
    source = Path(name if os.path.exists(name) else EXAMPLES.get(name, name))
    try:
        with source.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_SIZE + 1)
        if len(text) > MAX_FILE_SIZE:
            raise BadInputError(f"the file is larger than {MAX_FILE_SIZE // 10**6} MB")
        return micromouse.parse(text)
    except OSError as error:
        raise BadInputError(f"cannot read maze {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{name}: not UTF-8 text; save the maze as UTF-8") from None
    except BadInputError as error:
        raise BadInputError(f"{name}: {error}") from None


def save(maze: Maze, path: str | os.PathLike[str]) -> None:
    """Write through a draft, so that a failed write leaves the old file whole."""
    draft = f"{os.fspath(path)}.{os.getpid()}.part"
    try:
        Path(draft).write_text(micromouse.render(maze), encoding="utf-8")
        os.replace(draft, path)
    except OSError as error:
        if os.path.exists(draft):
            os.remove(draft)
        raise BadInputError(f"cannot write {path}: {error.strerror}") from None
