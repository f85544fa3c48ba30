"""Write a command so that the user can paste it into this system's shell."""

import os
import re
import shlex
from collections.abc import Iterable

IS_WINDOWS = os.name == "nt"
PYTHON = "python" if IS_WINDOWS else "python3"

_PLAIN_FOR_CMD = re.compile(r"[\w@+=:,./\\-]+")


def command_of(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    if not IS_WINDOWS:
        return shlex.quote(word)
    if _PLAIN_FOR_CMD.fullmatch(word):
        return word
    # A doubled quote keeps cmd.exe inside the quotes, where `&` and `>` mean nothing.
    inside = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{inside}"'
