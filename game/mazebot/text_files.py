"""Read and write users' text files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mazebot.errors import BadInputError

FilePath = str | os.PathLike[str]


@contextmanager
def reading(what: str, path: FilePath, max_size: int) -> Iterator[str]:
    """Gives the text, and puts the file's name before whatever is then found wrong with it."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(max_size + 1)
    except OSError as error:
        raise BadInputError(f"cannot read {what} {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{path}: not UTF-8 text; save the {what} as UTF-8") from None
    try:
        if len(text) > max_size:
            raise BadInputError(f"the file is larger than {max_size / 10**6:g} MB")
        yield text
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def write(path: FilePath, text: str) -> None:
    """Through a draft, so that a failed write leaves the old file whole."""
    draft = f"{os.fspath(path)}.{os.getpid()}.part"
    try:
        Path(draft).write_text(text, encoding="utf-8")
        os.replace(draft, path)
    except OSError as error:
        if os.path.exists(draft):
            os.remove(draft)
        raise BadInputError(f"cannot write {path}: {error.strerror}") from None
