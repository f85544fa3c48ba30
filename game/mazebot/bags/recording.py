"""Check where a run will be recorded, before anything starts and without importing `rosbags`."""

import os
from pathlib import Path
from typing import NamedTuple

from mazebot.bags import require_rosbags
from mazebot.briefing.run_options import MCAP, SQLITE
from mazebot.core.errors import BadInputError, look_up
from mazebot.system.text_files import FilePath

NOT_IN_A_URI = frozenset("?#%")  # rosbags gives SQLite the path as a URI, without escaping it


class Recording(NamedTuple):
    """A request to record a run: the bag's folder, its storage format, and a note."""

    folder: Path
    storage: str
    note: str = ""  # such as the command that repeats the run


def recording_to(folder: FilePath | None, storage: str | None, note: str = "") -> Recording | None:
    """Check the options and return a `Recording`, or None if no folder is given."""
    if not folder:
        if storage:
            raise BadInputError("storage is a recording's format; name a folder to record in")
        return None
    require_rosbags()
    usual = SQLITE if os.environ.get("ROS_DISTRO") == "humble" else MCAP
    storage = look_up("storage", storage or usual, {MCAP: MCAP, SQLITE: SQLITE})
    path = Path(os.path.abspath(os.path.expanduser(folder)))
    if is_taken(path):
        raise BadInputError(f"{folder} exists, and a bag is never overwritten; name a new folder")
    parent = next(above for above in path.parents if os.path.exists(above))
    if not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise BadInputError(f"cannot record in {folder}: {parent} is not a writable folder")
    if storage == SQLITE and NOT_IN_A_URI & set(str(path)):
        raise BadInputError(f"a {SQLITE} bag cannot have ?, # or % in its path: {path}")
    return Recording(path, storage, note)


def is_taken(path: Path) -> bool:
    """Whether something at this path could be lost. An empty folder may be used."""
    try:
        return path.is_symlink() or path == Path.cwd() or any(path.iterdir())
    except OSError:
        return os.path.lexists(path)
