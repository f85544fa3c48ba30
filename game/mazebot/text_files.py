"""Read users' text files and write any file, with errors that name the file."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from mazebot.errors import BadInputError

FilePath = str | os.PathLike[str]


@contextmanager
def naming_file(path: FilePath) -> Iterator[None]:
    """Put the file's name in front of any `BadInputError` that is raised inside the block."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


@contextmanager
def reading(what: str, path: FilePath, max_size: int) -> Iterator[str]:
    """Give the file's text to a `with` block, and name the file in any `BadInputError` from it."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(max_size + 1)
    except OSError as error:
        raise BadInputError(f"cannot read {what} {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{path}: not UTF-8 text; save the {what} as UTF-8") from None
    with naming_file(path):
        if len(text) > max_size:
            raise BadInputError(f"the file is larger than {max_size / 10**6:g} MB")
        yield text


def suffix_of(path: FilePath) -> str:
    return Path(path).suffix.lower()


def require_writable(path: FilePath) -> None:
    """Refuse a path that is a folder, or whose folder is missing. Call this before slow work."""
    if not Path(path).absolute().parent.is_dir():
        raise BadInputError(f"cannot write {path}: there is no such folder")
    if os.path.isdir(path):
        raise BadInputError(f"cannot write {path}: it is a folder")


def write(path: FilePath, content: str | bytes) -> None:
    write_all({path: content})


def write_all(contents: Mapping[FilePath, str | bytes]) -> None:
    """Write files through temporary ones, so that a failed write leaves the old files whole."""
    temporaries = {path: Path(f"{os.fspath(path)}.{os.getpid()}.part") for path in contents}
    try:
        for path, content in contents.items():
            if os.path.isdir(path):
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            with temporaries[path].open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the renamed file empty
        for path, temporary in temporaries.items():
            os.replace(temporary, path)
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        for temporary in filter(os.path.exists, temporaries.values()):
            os.remove(temporary)
