"""Tell an assignment from other YAML files, without loading the code that reads one."""

import os
import re

from mazebot.system.text_files import suffix_of

LARGEST_FILE = 100_000  # characters

_HAS_TASKS = re.compile(rb"^\W*tasks\W*:", re.IGNORECASE | re.MULTILINE)


def is_assignment(path: str) -> bool:
    """A ROS map is a YAML file too, and has no tasks."""
    if suffix_of(path) not in (".yaml", ".yml") or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            return bool(_HAS_TASKS.search(file.read(LARGEST_FILE).replace(b"\0", b"")))
    except OSError:
        return False
