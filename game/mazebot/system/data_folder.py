"""The folder in which mazebot keeps what it must remember for this user."""

import os
from pathlib import Path

import platformdirs

from mazebot.core.errors import BadInputError


def data_folder() -> Path:
    return Path(os.environ.get("MAZEBOT_DATA") or platformdirs.user_data_dir("mazebot", False))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot make {folder}: {error.strerror}") from None
