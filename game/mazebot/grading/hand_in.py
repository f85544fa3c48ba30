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

from mazebot.algorithms.user.function_to_call import PARAMETERS, function_to_call
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.core.errors import BadInputError

Files = Mapping[str, bytes]  # by their paths inside the hand-in, with `/`

_INSTALLED = {*sys.stdlib_module_names, "mazebot"}
_DEFINITION = re.compile(rf"^def +({'|'.join(PARAMETERS)}) *\(".encode(), re.MULTILINE)


@dataclass(frozen=True)
class HandIn:
    """A copy of a student's files, as they were when the bench began."""

    name: str  # in the gradebook
    main: str  # the file that holds the answer
    digest: str
    files: Files = field(compare=False, repr=False)
    home: str = field(compare=False, repr=False)  # the folder in which it was found

    @classmethod
    def of(cls, name: str, files: Files, home: str, main: str | None = None) -> "HandIn":
        digests = sorted((path, hashlib.sha256(data).hexdigest()) for path, data in files.items())
        digest = hashlib.sha256(ascii(digests).encode()).hexdigest()
        return cls(name, main or _main_of(files), digest, files, home)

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
    """Whether a Python file has a `choose`, a `drive` or a `plan`, even if it does not compile."""
    tree = _tree_of(source)
    if tree is None:
        return bool(_DEFINITION.search(source))
    try:
        function_to_call(ast.unparse(tree), tree)
    except (BadInputError, SyntaxError, RecursionError):
        return False
    return True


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


def _main_of(files: Files) -> str:
    """Return the file that defines the answer. A test only imports it, and a helper is imported."""
    sources = {path: data for path, data in files.items() if is_user_algorithm(path)}
    if not sources:
        raise BadInputError("it holds no Python file")
    answers = [path for path in sources if is_answer(sources[path])]
    defining = [path for path in sources if _DEFINITION.search(sources[path])]
    likely = [path for path in answers if path in defining] or answers or defining or list(sources)
    imported = set[str]()
    for path in likely:
        words = {word for name in imported_by(sources[path]) for word in name.split(".")}
        imported |= words - {_stem(path)}
    mains = [path for path in likely if _stem(path) not in imported] or likely
    if len(mains) == 1:
        return mains[0]
    if not (answers or defining):
        raise BadInputError(f"none of its files defines {' or '.join(PARAMETERS)}")
    raise BadInputError(f"it is not clear which file to mark: {' or '.join(sorted(mains))}")


def _stem(path: str) -> str:
    return PurePosixPath(path).stem


def _tree_of(source: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
