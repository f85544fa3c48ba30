"""Read users' text files and write any file, with errors that name the file."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from mazebot.errors import BadInputError

FilePath = str | os.PathLike[str]


@contextmanager
def blaming(path: FilePath) -> Iterator[None]:
    """Puts the file's name before whatever is found wrong."""
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None


@contextmanager
def reading(what: str, path: FilePath, max_size: int) -> Iterator[str]:
    """Gives the text, and blames the file for whatever is then found wrong with it."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(max_size + 1)
    except OSError as error:
        raise BadInputError(f"cannot read {what} {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInputError(f"{path}: not UTF-8 text; save the {what} as UTF-8") from None
    with blaming(path):
        if len(text) > max_size:
            raise BadInputError(f"the file is larger than {max_size / 10**6:g} MB")
        yield text


def suffix_of(path: FilePath) -> str:
    return Path(path).suffix.lower()


def require_writable(path: FilePath) -> None:
    """Before the work, which may take a while."""
    if not Path(path).absolute().parent.is_dir():
        raise BadInputError(f"cannot write {path}: there is no such folder")
    if os.path.isdir(path):
        raise BadInputError(f"cannot write {path}: it is a folder")


def write(path: FilePath, content: str | bytes) -> None:
    write_all({path: content})


def write_all(contents: Mapping[FilePath, str | bytes]) -> None:
    """Through drafts, so that a failed write leaves the old files whole."""
    drafts = {path: Path(f"{os.fspath(path)}.{os.getpid()}.part") for path in contents}
    try:
        for path, content in contents.items():
            if os.path.isdir(path):
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
            with drafts[path].open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the new name on no data
        for path, draft in drafts.items():
            os.replace(draft, path)
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            os.remove(draft)
