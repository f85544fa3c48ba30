"""The players who share one login. Each has a folder, with their own progress and files."""

from collections.abc import Callable
from pathlib import Path

from mazebot.core.errors import BadInputError
from mazebot.play.saves import Saves, unused_path
from mazebot.system.data_folder import data_folder, make_folder

LONGEST_NAME = 20  # characters


def players(tell: Callable[[str], object]) -> list[Saves]:
    """Return everyone's progress. The first player's is in the data folder itself."""
    others = sorted(_other_folders(), key=lambda folder: int(folder.name))
    return [Saves(tell, folder) for folder in (data_folder(), *others)]


def is_shared() -> bool:
    return bool(_other_folders())


def name_of(player: Saves) -> str:
    return str(player.setting("name", "")) or "Player 1"


def add_player(name: str, tell: Callable[[str], object]) -> Saves:
    name = _checked(name, players(tell))
    folder = unused_path(data_folder() / "players", "{}")
    make_folder(folder)
    player = Saves(tell, folder)
    player.remember({"name": name})
    return player


def rename(player: Saves, name: str, tell: Callable[[str], object]) -> None:
    others = [other for other in players(tell) if other.folder != player.folder]
    player.remember({"name": _checked(name, others)})


def _checked(name: str, others: list[Saves]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise BadInputError(f"A name has 1 to {LONGEST_NAME} letters")
    if name.casefold() in [name_of(other).casefold() for other in others]:
        raise BadInputError(f"There is a player called {name} already")
    return name


def _other_folders() -> list[Path]:
    """A folder has a number, because not every name can be a folder's."""
    folders = (data_folder() / "players").glob("*")
    return [folder for folder in folders if folder.name.isdecimal() and folder.is_dir()]
