"""The folder in which mazebot keeps what it must remember for this user."""

import os
from pathlib import Path

import platformdirs

from mazebot.core.errors import BadInputError


def data_folder() -> Path:
    chosen = os.environ.get("MAZEBOT_DATA")
    return Path(chosen or platformdirs.user_data_dir("mazebot", appauthor=False))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot make {folder}: {error.strerror}") from None
