"""Read a user's Python file, and call the function in it. See docs/teacher/your-algorithm.md."""

import ast
import sys
import tokenize
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from mazebot.algorithms.user import painting
from mazebot.algorithms.user.function_to_call import PARAMETERS, function_to_call
from mazebot.algorithms.user.helper_modules import HelperModules
from mazebot.algorithms.user.own_random import numpys_random, pythons_random
from mazebot.algorithms.user.tracing import Tracer
from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.system.heartbeat import HEARTBEAT, Hang
from mazebot.system.text_files import reading

_MAX_FILE_SIZE = 1_000_000  # characters
_MODULE = "mazebot_own_algorithm"
_FELL_OFF = "__fell_off__"  # a list in the user's module

# The exceptions that tell the bench more than that the program has an error.
_CAUSES: dict[type[BaseException], Cause] = {
    Hang: Cause.PROGRAM_HUNG,
    ModuleNotFoundError: Cause.MISSING_MODULE,
    IndexError: Cause.NOTHING_TO_PICK,
    ValueError: Cause.NOTHING_TO_PICK,
    StopIteration: Cause.NOTHING_TO_PICK,
    KeyError: Cause.MISSING_KEY,
    MemoryError: Cause.OUT_OF_MEMORY,
    RecursionError: Cause.RECURSED_TOO_DEEP,
}


class UserFile(NamedTuple):
    """A user's file, which has been read and checked, but not run."""

    path: str  # absolute
    source: str
    function: str  # the name of the one to call
    may_use_numpy: bool  # itself, or through anything else that it imports

    @property
    def name(self) -> str:
        return Path(self.path).name

    @property
    def no_return(self) -> "UserCodeError":
        return UserCodeError(f"{self.name}: {self.function} came to its end without a return")


class UserCodeError(Exception):
    """The error for a user's function that failed, or gave an answer that cannot be used."""

    def __init__(self, reason: str, cause: Cause = Cause.PROGRAM_ERROR) -> None:
        super().__init__(reason)
        self.verdict = Verdict(Outcome.FAULT, cause, reason)


def is_user_algorithm(name: str) -> bool:
    return name.lower().endswith(".py")


def read_user_file(path: str) -> UserFile:
    absolute = str(Path(path).absolute())
    with reading("algorithm", path, _MAX_FILE_SIZE, opened=tokenize.open) as source:
        try:
            _compiled(source, absolute)
        except SyntaxError as error:
            where = f"line {error.lineno}: " if error.lineno else ""
            raise BadInputError(f"{where}{error.msg}") from None
        except (ValueError, RecursionError) as error:
            raise BadInputError(str(error)) from None
        tree = ast.parse(source, absolute)
        others = _imported_packages(tree) - sys.stdlib_module_names - {"mazebot"}
        return UserFile(absolute, source, function_to_call(source, tree), bool(others))


def _imported_packages(tree: ast.Module) -> set[str]:
    modules = list[str]()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


@lru_cache(maxsize=8)
def _compiled(source: str, path: str) -> CodeType:
    """Compile the file, with a last statement in its function that shows a forgotten `return`."""
    tree = ast.parse(source, path)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in PARAMETERS:
            statement = ast.parse(f"{_FELL_OFF}.append(1)").body[0]
            node.body.append(ast.increment_lineno(statement, node.lineno - 1))
    return compile(tree, path, "exec")


class UserFunction:
    """The function of a user's file, for one run. The file is run at the first call.

    The run has its own variables, helper modules and random numbers.
    """

    def __init__(
        self,
        file: UserFile,
        seed: int,
        tracer: Tracer | None = None,
        cell_of: Callable[[Any], Any] = lambda _: None,
    ) -> None:
        """`cell_of` gives the cell that the code means in a call of `colour` or `label`."""
        self.file = file
        self._tracer = tracer
        self._cell_of = cell_of
        self._fell_off: list[int] = []
        self._module = ModuleType(_MODULE)
        vars(self._module).update({"__file__": file.path, _FELL_OFF: self._fell_off})
        self._is_loaded = False
        self._helpers = HelperModules(str(Path(file.path).parent), self._module)
        self._generators = [pythons_random(seed)]
        if file.may_use_numpy:  # this would make each call of any other file three times as slow
            self._generators.append(numpys_random(seed))

    @property
    def random_state(self) -> object:
        """A value that changes whenever the code draws a random number."""
        return [generator.state for generator in self._generators]

    @property
    def forgot_to_return(self) -> bool:
        """Whether the last call ran to the function's end without meeting a `return`."""
        return bool(self._fell_off)

    def __call__(self, *arguments: object) -> Any:
        """Return the function's answer, or raise `UserCodeError`."""
        with self.running():
            if not self._is_loaded:
                self._load()
            self._fell_off.clear()
            return getattr(self._module, self.file.function)(*arguments)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run any of the file's code in this block. What it raises becomes a `UserCodeError`."""
        tracer = self._tracer
        try:
            with ExitStack() as stack:
                stack.enter_context(self._helpers.in_use())
                for generator in self._generators:
                    stack.enter_context(generator.in_use())
                # What it prints must stay out of the results.
                stack.enter_context(redirect_stdout(tracer or sys.stderr))
                if tracer:
                    stack.enter_context(redirect_stderr(tracer))
                    stack.enter_context(painting.onto(tracer, self._cell_of))
                    stack.enter_context(tracer.following(self.file.path))
                with HEARTBEAT.watching(self.file.path, tracer.so_far if tracer else None):
                    yield
        except UserCodeError:
            raise
        except KeyboardInterrupt as error:
            tell(f"stopped in {self._where(error)}")
            raise
        except BaseException as error:
            raise self._fault_of(error) from None

    def _load(self) -> None:
        exec(_compiled(self.file.source, self.file.path), vars(self._module))
        self._is_loaded = True
        if self._tracer:
            self._tracer.trace.lines.clear()

    def _fault_of(self, error: BaseException) -> UserCodeError:
        what = traceback.format_exception_only(type(error), error)[-1].strip()
        reason = f"{self._where(error)}: {' '.join(what.split())[:200]}"
        if isinstance(error, Hang):
            what = error.verdict.reason
            reason = error.verdict.reason
        if self._tracer:
            self._tracer.show_error(self._own_frames(error), what)
        return UserCodeError(reason, _CAUSES.get(type(error), Cause.PROGRAM_ERROR))

    def _where(self, error: BaseException) -> str:
        """Return the file's name, and the last of its lines in the error's traceback."""
        frames = self._own_frames(error)
        return f"{self.file.name}, line {frames[-1][1]}" if frames else self.file.name

    def _own_frames(self, error: BaseException) -> list[tuple[Any, int]]:
        stack = traceback.walk_tb(error.__traceback__)
        path = self.file.path
        return [(frame, line) for frame, line in stack if frame.f_code.co_filename == path]
