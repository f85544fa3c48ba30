"""Read users' text files and write any file, with errors that name the file."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TextIO

from mazebot.core.errors import BadInputError

FilePath = str | os.PathLike[str]

_HEAD = 4096  # bytes
_inputs: list[set[str]] = []  # the files that have been read, for each `protecting_inputs`


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within the block, no file that has been read can be written."""
    _inputs.append(set())
    try:
        yield
    finally:
        _inputs.pop()


def note_input(path: FilePath) -> None:
    """Note that a file has been read, for `protecting_inputs`."""
    for files in _inputs:
        files.add(os.path.abspath(path))


def head_of(path: FilePath) -> bytes:
    """Return a file's first bytes, or none if it cannot be read twice, as a pipe cannot."""
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return b""
    with open(path, "rb") as file:
        return file.read(_HEAD)


@contextmanager
def naming_file(path: FilePath) -> Iterator[None]:
    """Put the name of a file, or of a part of one, in front of any `BadInputError` in the block."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


def _as_utf8(path: FilePath) -> TextIO:
    return open(path, encoding="utf-8-sig")


@contextmanager
def reading(
    what: str,
    path: FilePath,
    max_size: int,
    *,
    is_input: bool = True,
    opened: Callable[[FilePath], TextIO] = _as_utf8,
) -> Iterator[str]:
    """Give the file's text to a `with` block, and name the file in any `BadInputError` from it."""
    if is_input:
        note_input(path)
    try:
        with opened(path) as file:
            text = file.read(max_size + 1)
    except OSError as error:
        raise BadInputError(f"cannot read {what} {path}: {error.strerror}") from None
    except (UnicodeDecodeError, SyntaxError):  # the latter for a Python file's first lines
        raise BadInputError(f"{path}: not UTF-8 text; save the {what} as UTF-8") from None
    with naming_file(path):
        if len(text) > max_size:
            raise BadInputError(f"the file is larger than {max_size / 10**6:g} MB")
        yield text


def suffix_of(path: FilePath) -> str:
    return Path(path).suffix.lower()


def require_writable(path: FilePath) -> None:
    """Refuse a path that cannot or must not be written. Call this before slow work too."""
    if not Path(os.path.realpath(path)).parent.is_dir():
        raise BadInputError(f"cannot write {path}: there is no such folder")
    if os.path.isdir(path):
        raise BadInputError(f"cannot write {path}: it is a folder")
    if not os.path.isfile(path):
        return
    if not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise BadInputError(f"cannot write {path}: it is read-only")
    if any(os.path.exists(file) and os.path.samefile(file, path) for file in chain(*_inputs)):
        raise BadInputError(f"writing {path} would replace a file that this command reads")


def write(path: FilePath, content: str | bytes) -> None:
    write_all({path: content})


def write_all(contents: Mapping[FilePath, str | bytes]) -> None:
    """Write files through temporary ones, so that a failed write leaves the old files whole.

    A symbolic link stays, and the file that it leads to is replaced.
    """
    temporaries: dict[FilePath, str] = {}
    try:
        for path in contents:
            require_writable(path)
        for path, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            if os.path.exists(path) and not os.path.isfile(path):  # a device, or a pipe
                Path(path).write_bytes(data)
                continue
            temporaries[path] = f"{os.path.realpath(path)}.{os.getpid()}.part"
            with open(temporaries[path], "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the renamed file empty
            if os.path.exists(path):
                shutil.copymode(path, temporaries[path])
        for path, temporary in temporaries.items():
            os.replace(temporary, os.path.realpath(path))
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        for temporary in filter(os.path.exists, temporaries.values()):
            os.remove(temporary)
