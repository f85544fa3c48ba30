"""Find the hand-ins in a folder or a zip, as students and learning platforms leave them."""

import io
import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.core.errors import BadInputError, tell
from mazebot.grading.hand_in import ANY_ANSWER, Answer, Files, HandIn, imported_by, is_answer

Item = Path | zipfile.Path  # a file or a folder

_MOST_BYTES = 100 * 10**6  # in a hand-in
_MOST_FILES = 5000
_DEEPEST = 30  # folders and zips inside each other
_JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_A_HELPER = "it is a helper, which another file imports"
# A `BadInputError` is a `ValueError`.
_UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError)

# Canvas and Moodle put the student in front of each file's name. Canvas numbers a second upload.
_EXPORTED = (
    re.compile(r"(?P<student>.+?_\d{4,})_\d{4,}_(?P<stem>.+?)(?:-\d+)?(?P<suffix>(?:\.\w+)+)"),
    re.compile(r"(?P<student>.+?_\d+)_assignsubmission_file_(?P<stem>.+)(?P<suffix>)"),
)


def is_class(path: Path) -> bool:
    return path.is_dir() or _is_zip(path)


def hand_ins_in(path: Path, answer: Answer = ANY_ANSWER) -> list[HandIn]:
    """Return the hand-ins in a folder or a zip. Say why anything else in it is not one."""
    try:
        items = _items_in(_opened(path))
        if _is_zip(path) and len(items) == 1 and items[0].is_dir():
            items = _items_in(items[0])
    except _UNREADABLE as error:
        raise BadInputError(f"cannot read {path}: {_reason_of(error)}") from None
    home = str(path if path.is_dir() else path.parent)
    hand_ins = {}
    left_out = dict[str, str]()
    for student, own in sorted(_by_student(items).items()):
        name = str(path / student)
        if list(own) != [student]:
            hand_ins[student] = _or_why_not(name, partial(_of_items, name, own, home, answer))
        elif _is_python(own[student]):
            read = partial(_of_one_file, name, own[student], items, home, answer)
            hand_ins[student] = _or_why_not(name, read)
            left_out |= dict.fromkeys(_helpers_of(hand_ins[student]), _A_HELPER)
        else:
            left_out[student] = "it is no Python file, folder or zip"
    problems = {student: one.problem for student, one in hand_ins.items() if one.problem}
    for student, reason in sorted((problems | left_out).items()):
        tell(f"{path / student} is not marked: {reason}")
    if not hand_ins.keys() - left_out.keys() - problems.keys():
        raise BadInputError(f"{path} holds no Python file that can be marked")
    return [one for student, one in hand_ins.items() if student not in left_out]


def hand_in_of(file: Path, answer: Answer = ANY_ANSWER) -> HandIn:
    """Return a Python file with the helpers beside it."""
    try:
        return _of_one_file(str(file), file, _items_in(file.parent), str(file.parent), answer)
    except _UNREADABLE as error:
        raise BadInputError(f"cannot mark {file}: {_reason_of(error)}") from None


def one_students(path: Path, answer: Answer) -> HandIn:
    """Return all that is in a folder or a zip as one hand-in, named after it."""
    if not path.exists():
        raise BadInputError(f"cannot read the hand-in {path}: there is no such folder or file")
    path = path.resolve() if path.name in ("", "..") else path
    items: dict[str, Item] = {"" if is_class(path) else path.name: path}
    home = str(path if path.is_dir() else path.parent)
    hand_in = _or_why_not(str(path), partial(_of_items, str(path), items, home, answer))
    if hand_in.problem:
        tell(f"{path} is not marked: {hand_in.problem}")
    return hand_in


def _or_why_not(name: str, read: Callable[[], HandIn]) -> HandIn:
    try:
        return read()
    except _UNREADABLE as error:
        return HandIn(name, problem=_reason_of(error))


def _of_items(name: str, items: Mapping[str, Item], home: str, answer: Answer) -> HandIn:
    return HandIn.of(name, _files_of(items.items()), home, answer)


def _of_one_file(name: str, file: Item, beside: list[Item], home: str, answer: Answer) -> HandIn:
    """A lone file gets the modules beside it that it imports, but never another answer."""
    files = dict(_files_of([(file.name, file)]))
    (main,) = files
    modules = {item.name.removesuffix(".py"): item for item in beside if item.name != file.name}
    wanted = _packages_of([files[main]])
    while found := sorted(wanted & modules.keys()):
        helper = modules.pop(found[0])
        if not (helper.is_dir() or is_user_algorithm(helper.name)):
            continue
        its_files = _files_of([(helper.name, helper)])
        sources = [data for path, data in its_files.items() if is_user_algorithm(path)]
        if any(map(is_answer, sources)):
            tell(f"{name} cannot import {helper.name}, which is another answer")
        elif sources:
            files |= its_files
            wanted |= _packages_of(sources)
    return HandIn.of(name, files, home, answer, main)


def _packages_of(sources: Iterable[bytes]) -> set[str]:
    return {name.partition(".")[0] for source in sources for name in imported_by(source)}


def _helpers_of(hand_in: HandIn) -> set[str]:
    return {path.partition("/")[0] for path in hand_in.files if path != hand_in.main}


def _by_student(items: list[Item]) -> dict[str, dict[str, Item]]:
    """Return each student's items, by the names that the student gave them."""
    students: dict[str, dict[str, Item]] = defaultdict(dict)
    for item in items:
        match = next(filter(None, (form.fullmatch(item.name) for form in _EXPORTED)), None)
        if match and not item.is_dir():
            own = students[match["student"]]
            name = match["stem"] + match["suffix"]
            own[item.name if name in own else name] = item
        else:
            # What a student's own folder or zip is called is no part of a path inside it.
            is_wrapper = item.is_dir() or _is_zip(item)
            students[item.name]["" if is_wrapper else item.name] = item
    return students


def _files_of(items: Iterable[tuple[str, Item]]) -> Files:
    files = dict[str, bytes]()
    room = _MOST_BYTES
    for name, item in items:
        for path, file in _walk(name, item, _DEEPEST):
            with file.open("rb") as stream:
                data = stream.read(room + 1)
            room -= len(data)
            if room < 0 or len(files) >= _MOST_FILES:
                raise BadInputError(f"it has over {_MOST_BYTES // 10**6} MB or {_MOST_FILES} files")
            files[re.sub(r"(?i)(?<=\.py)\.txt$", "", path)] = data
    return files


def _walk(path: str, item: Item, depth: int) -> Iterator[tuple[str, Item]]:
    """Yield each file with its path. A zip is opened where it lies."""
    if depth == 0:
        raise BadInputError(f"it has over {_DEEPEST} folders inside each other")
    if _is_zip(item):
        path = path.rpartition("/")[0]
        item = _opened(item)
    if not item.is_dir():
        yield path, item
    elif not (item / "pyvenv.cfg").exists():
        for inner in _items_in(item):
            if not (isinstance(inner, Path) and inner.is_symlink()):  # it may lead to a classmate
                yield from _walk(f"{path}/{inner.name}".lstrip("/"), inner, depth - 1)


def _items_in(folder: Item) -> list[Item]:
    """Return what a folder holds, without what is hidden or was left there by a program."""
    items = [item for item in folder.iterdir() if item.is_dir() or item.is_file()]
    own = [one for one in items if not one.name.startswith(".") and one.name.lower() not in _JUNK]
    return sorted(own, key=lambda item: item.name)


def _opened(item: Item) -> Item:
    """Return a zip as a folder."""
    if not _is_zip(item):
        return item
    archive = zipfile.ZipFile(io.BytesIO(item.read_bytes()))
    archive.filename = item.name
    for member in archive.infolist():  # PowerShell writes `\`, and no path may lead outside
        words = re.split(r"[/\\:]+", member.filename)
        member.filename = "/".join(words).lstrip("/")
    archive.NameToInfo = {member.filename: member for member in archive.infolist()}
    return zipfile.Path(archive)


def _is_zip(item: Item) -> bool:
    return item.name.lower().endswith(".zip") and item.is_file()


def _is_python(item: Item) -> bool:
    return item.name.lower().endswith((".py", ".py.txt")) and item.is_file()


def _reason_of(error: Exception) -> str:
    return os.strerror(error.errno) if isinstance(error, OSError) and error.errno else str(error)
