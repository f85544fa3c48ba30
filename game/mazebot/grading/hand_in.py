"""One student's files, and which of them holds the answer."""

import ast
import hashlib
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from mazebot.algorithms.user.function_to_call import DRIVE, PARAMETERS, PLAN, function_to_call
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.run_options import MOUSE, NODE
from mazebot.core.errors import BadInputError

Files = Mapping[str, bytes]  # by their paths inside the hand-in, with `/`

PROGRAMS = (NODE.name, MOUSE.name)  # the kinds of answer that run as commands
KINDS = (*PARAMETERS, *PROGRAMS)
ON_A_ROBOT = (DRIVE, NODE.name)

_INSTALLED = {*sys.stdlib_module_names, "mazebot"}
_DEFINITION = re.compile(rf"^def +({'|'.join(PARAMETERS)}) *\(".encode(), re.MULTILINE)
_IMPORTS_RCLPY = re.compile(rb"^\s*(import|from) +rclpy\b", re.MULTILINE)


class Answer(NamedTuple):
    """What an assignment takes as an answer."""

    kinds: tuple[str, ...] = ()  # with none, any
    files: tuple[str, ...] = ()  # if a hand-in has a file with one of these names, that is marked
    command: str = ""  # that starts a node or a mouse

    def allows(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds

    def __str__(self) -> str:
        return " or ".join(f"`{kind}`" for kind in self.kinds)


ANY_ANSWER = Answer()


@dataclass(frozen=True)
class HandIn:
    """A copy of a student's files, as they were when the bench began."""

    name: str  # in the gradebook
    main: str = ""  # the file that holds the answer
    kind: str = ""  # one of `KINDS`; empty if that file has no answer, as each run will then say
    command: str = ""  # for a node or a mouse, in the folder of `main`; empty: Python runs `main`
    problem: str = ""  # why it cannot be marked
    digest: str = ""
    files: Files = field(default_factory=dict, compare=False, repr=False)
    home: str = field(default="", compare=False, repr=False)  # the folder in which it was found

    @classmethod
    def of(cls, name: str, files: Files, home: str, answer: Answer, main: str = "") -> "HandIn":
        """Raise `BadInputError` if it cannot be marked."""
        digests = sorted((path, hashlib.sha256(data).hexdigest()) for path, data in files.items())
        digest = hashlib.sha256(ascii(digests).encode()).hexdigest()
        main = main or _main_of(files, answer)
        kind = _kind_of(files[main], answer)
        return cls(name, main, kind, answer.command, "", digest, files, home)

    @contextmanager
    def unpacked(self, *, only_main: bool = False) -> Iterator[Path]:
        """Give a scratch folder that holds the files."""
        with tempfile.TemporaryDirectory(prefix="mazebot-", ignore_cleanup_errors=True) as folder:
            try:
                for name in [self.main] if only_main else self.files:
                    path = Path(folder, name)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(self.files[name])
            except OSError as error:
                raise BadInputError(f"cannot unpack {self.name}: {error.strerror}") from None
            yield Path(folder)


def is_answer(source: bytes) -> bool:
    """Whether a Python file has a `choose`, `drive` or `plan`, or is a node that steers."""
    return bool(_function_in(source)) or _steers(source)


def _function_in(source: bytes) -> str:
    """Return the function that would be called, even if the file does not compile."""
    tree = _tree_of(source)
    if tree is None:
        definition = _DEFINITION.search(source)
        return definition[1].decode() if definition else ""
    try:
        return function_to_call(ast.unparse(tree), tree)
    except (BadInputError, SyntaxError, RecursionError):
        return ""


def _steers(source: bytes) -> bool:
    return bool(_IMPORTS_RCLPY.search(source)) and b"cmd_vel" in source


def _kind_of(source: bytes, answer: Answer) -> str:
    if answer.command or answer.kinds == (MOUSE.name,):
        return answer.kinds[0]
    function = _function_in(source)
    node = NODE.name if _IMPORTS_RCLPY.search(source) else ""
    # A node's helper is often called `plan`.
    kinds = list(filter(None, [node, function] if function == PLAN else [function, node]))
    if allowed := list(filter(answer.allows, kinds)):
        return allowed[0]
    if kinds or not any(map(answer.allows, PARAMETERS)):
        what = f"is of the kind `{kinds[0]}`" if kinds else "does not import rclpy"
        raise BadInputError(f"it {what}, and the assignment asks for {answer}")
    return ""


def imported_by(source: bytes) -> set[str]:
    """Return the dotted names that a Python file imports, without Python's and mazebot's own."""
    tree = _tree_of(source)
    names = set[str]()
    for node in ast.walk(tree) if tree else ():
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module or ''}.{alias.name}" for alias in node.names}
    return {name for name in names if name.partition(".")[0] not in _INSTALLED}


def _main_of(files: Files, answer: Answer) -> str:
    """Return the file that defines the answer. A test only imports it, and a helper is imported."""
    by_depth = sorted(files, key=lambda path: (path.count("/"), path))
    for name in answer.files:
        for path in by_depth:
            if f"/{path}".lower().endswith(f"/{name}".lower()):
                return path
    if answer.command and files:
        return by_depth[0]  # so the command runs in the top folder
    sources = {path: data for path, data in files.items() if is_user_algorithm(path)}
    if not sources:
        raise BadInputError("it holds no Python file")
    likely = _likely_answers(sources, answer)
    imported = set[str]()
    for path in likely or sources:
        words = {word for name in imported_by(sources[path]) for word in name.split(".")}
        imported |= words - {_stem(path)}
    mains = [path for path in likely or sources if _stem(path) not in imported] or likely
    if len(mains) == 1:
        return mains[0]
    if not likely and answer.kinds != (MOUSE.name,):
        wanted = answer if answer.kinds else Answer((*PARAMETERS, NODE.name))
        raise BadInputError(f"none of its files is of the kind {wanted}")
    raise BadInputError(f"it is not clear which file to mark: {' or '.join(sorted(mains))}")


def _likely_answers(sources: Files, answer: Answer) -> list[str]:
    """Return the files that have the best evidence of being the answer."""
    functions = {path: _function_in(source) for path, source in sources.items()}
    answers = [path for path, name in functions.items() if name and answer.allows(name)]
    defining = [path for path in sources if _DEFINITION.search(sources[path])]
    if not any(map(answer.allows, PARAMETERS)):
        defining = []
    nodes = [path for path in sources if _IMPORTS_RCLPY.search(sources[path])]
    if not answer.allows(NODE.name):
        nodes = []
    started = [path for path in nodes if b"rclpy.init" in sources[path]]
    steering = [path for path in started if _steers(sources[path])]
    return (
        [path for path in answers if path in defining]
        or answers
        or steering
        or defining
        or started
        or nodes
    )


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _tree_of(source: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
