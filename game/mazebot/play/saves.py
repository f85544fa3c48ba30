"""Stars, best scores and settings, in the user's data folder."""

import json
import os
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from mazebot.core.errors import BadInputError
from mazebot.system import text_files
from mazebot.system.data_folder import data_folder, make_folder

VERSION = 1
MOST_STARS = 3

_LARGEST_FILE = 10_000_000  # bytes
_PARTS: dict[str, Callable[[Any], bool]] = {  # each part, with a test of its values
    "stars": lambda value: type(value) is int and 0 <= value <= MOST_STARS,
    "scores": lambda value: type(value) in (int, float) and 0 <= value < 1e300,
    "settings": lambda value: type(value) in (bool, int, str),
}


class Saves:
    """The player's progress and settings, kept in `progress.json`.

    A problem with the file never stops the game. The player is told about it through `tell`.
    """

    def __init__(self, tell: Callable[[str], object], folder: Path | None = None) -> None:
        self.folder = folder or data_folder()
        self.path = self.folder / "progress.json"
        self._tell = tell
        self._data: dict[str, Any] = {"version": VERSION, **{part: {} for part in _PARTS}}
        self._may_write = True
        self._read()

    @property
    def settings(self) -> Mapping[str, Any]:
        return self._data["settings"]

    @property
    def all_stars(self) -> int:
        """The stars of every stop, also of those that the campaign no longer has."""
        return sum(self._data["stars"].values())

    def stars(self, level: str) -> int:
        return self._data["stars"].get(level, 0)

    def best(self, maze: str) -> float | None:
        return self._data["scores"].get(maze)

    def setting(self, name: str, default: Any) -> Any:
        value = self._data["settings"].get(name)
        return value if type(value) is type(default) else default

    def record(self, name: str, score: float | None = None, stars: int = 0) -> None:
        """Save a result, keeping the lowest score and the most stars so far."""
        self._read()
        self._keep_best(name, score, stars)
        self._write()

    def remember(self, settings: dict[str, Any]) -> None:
        self._read()
        self._data["settings"] |= settings
        self._write()

    def own_mazes(self) -> list[Path]:
        return sorted((self.folder / "mazes").glob("*.txt"))

    def new_maze_path(self) -> Path:
        make_folder(self.folder / "mazes")
        return unused_path(self.folder / "mazes", "maze-{}.txt")

    def save_program(self, name: str, source_of: Callable[[str], str]) -> Path:
        """Write a Python file, and return its path. One that the player has changed is kept.

        `source_of` is given the file's name.
        """
        folder = self.folder / "programs"
        make_folder(folder)
        for path in folder.glob(f"{name}_*.py"):
            if path.is_file() and path.read_bytes() == source_of(path.name).encode():
                return path
        path = unused_path(folder, f"{name}_{{}}.py")
        text_files.write(path, source_of(path.name))
        return path

    def _read(self) -> None:
        """Load the file. This is done before each write too, as another window may have saved."""
        if not self._may_write or not os.path.exists(self.path):
            return
        try:
            with self.path.open("rb") as file:
                data = json.loads(file.read(_LARGEST_FILE))
        except OSError as error:
            self._stop_writing(f"{self.path} cannot be read ({error.strerror})")
            return
        except (ValueError, RecursionError):
            data = None
        version = data.get("version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > VERSION:
            self._stop_writing(f"{self.path} is from a newer mazebot")
        elif version == VERSION and _is_sound(data):
            own = self._data
            self._data = data
            for name in {**own["scores"], **own["stars"]}:  # a failed write may have left these out
                self._keep_best(name, own["scores"].get(name), own["stars"].get(name, 0))
        else:
            self._set_aside()

    def _keep_best(self, name: str, score: float | None, stars: int) -> None:
        if score is not None:
            self._data["scores"][name] = min(score, self._data["scores"].get(name, score))
        if stars > self.stars(name):
            self._data["stars"][name] = stars

    def _set_aside(self) -> None:
        aside = unused_path(self.folder, "progress.damaged-{}.json")
        try:
            self.path.rename(aside)
        except OSError as error:
            self._stop_writing(f"{self.path.name} is damaged and cannot be moved: {error.strerror}")
        else:
            self._tell(f"Your progress file was damaged, and is kept as {aside}")

    def _stop_writing(self, why: str) -> None:
        self._may_write = False
        self._tell(f"{why}, so it is left alone and nothing will be saved")

    def _write(self) -> None:
        try:
            if self._may_write:
                make_folder(self.folder)
                text_files.write(self.path, json.dumps(self._data, indent=1))
        except BadInputError as error:
            self._tell(str(error))


def _is_sound(data: dict[str, Any]) -> bool:
    """Whether the file has every part, and only values that make sense."""
    for name, is_valid in _PARTS.items():
        part = data.get(name)
        if not isinstance(part, dict) or not all(map(is_valid, part.values())):
            return False
    return True


def unused_path(folder: Path, pattern: str) -> Path:
    paths = (folder / pattern.format(number) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
