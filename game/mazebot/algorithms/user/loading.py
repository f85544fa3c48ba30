"""Read a user's Python file, and call the function in it. See docs/your-algorithm.md."""

import ast
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from mazebot.algorithms.user import painting
from mazebot.algorithms.user.tracing import Tracer
from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.system.text_files import reading

CHOOSE = "choose"
PLAN = "plan"
DRIVE = "drive"
_PARAMETERS = {CHOOSE: ["place", "ways"], DRIVE: ["scan", "odom"], PLAN: ["maze"]}

_MAX_FILE_SIZE = 1_000_000  # characters
_MODULE = "mazebot_own_algorithm"
_FELL_OFF = "__fell_off__"  # a list in the user's module


class UserFile(NamedTuple):
    """A user's file, compiled but not run, and the name of the function that it offers."""

    function: str
    code: CodeType
    source: str

    @property
    def name(self) -> str:
        return Path(self.code.co_filename).name


class UserCodeError(Exception):
    """The error for a user's function that failed, or gave an answer that cannot be used."""

    @property
    def verdict(self) -> Verdict:
        return Verdict(Outcome.FAULT, Cause.PROGRAM_ERROR, str(self))


def is_user_algorithm(name: str) -> bool:
    return name.lower().endswith(".py")


def read_user_file(path: str) -> UserFile:
    with reading("algorithm", path, _MAX_FILE_SIZE) as text:
        try:
            tree = ast.parse(text, path)
            functions = {one.name: one for one in tree.body if isinstance(one, ast.FunctionDef)}
            for name in functions.keys() & _PARAMETERS.keys():
                _note_falling_off(functions[name])
            code = compile(tree, str(Path(path).absolute()), "exec")
        except (SyntaxError, ValueError, RecursionError) as error:
            has_line = isinstance(error, SyntaxError) and error.lineno
            where = f"line {error.lineno}: {error.msg}" if has_line else error  # type: ignore[union-attr]
            raise BadInputError(str(where)) from None
        return UserFile(_offered(functions, code), code, text)


def _offered(functions: dict[str, ast.FunctionDef], code: CodeType) -> str:
    """Return which function to call. A file may have a helper with the name of another."""

    def likeness(name: str) -> int:
        if name not in functions:
            return name in code.co_names  # it may be imported, or assigned
        given = functions[name].args
        wanted = _PARAMETERS[name]
        names = [parameter.arg for parameter in given.posonlyargs + given.args]
        fits = len(names) - len(given.defaults) <= len(wanted) <= len(names) or given.vararg
        return 1 + bool(fits) + (names == wanted and name != PLAN)

    best = max(_PARAMETERS, key=likeness)
    if best == PLAN and CHOOSE in code.co_names and CHOOSE not in functions:
        return CHOOSE
    if not likeness(best):
        forms = [f"{name}({', '.join(wanted)})" for name, wanted in _PARAMETERS.items()]
        raise BadInputError(f"it must define {', '.join(forms[:-1])} or {forms[-1]}")
    return best


def _note_falling_off(function: ast.FunctionDef) -> None:
    """Add a last statement, by which a forgotten `return` is told from `return None`."""
    statement = ast.parse(f"{_FELL_OFF}.append(1)").body[0]
    function.body.append(ast.increment_lineno(statement, function.lineno - 1))


class UserFunction:
    """The function of a user's file, for one run. Its file is loaded at the first call."""

    def __init__(self, file: UserFile, seed: int, tracer: Tracer | None = None) -> None:
        self.file = file
        self._tracer = tracer
        self._path = file.code.co_filename
        self._module: ModuleType | None = None
        self._fell_off: list[int] = []
        self.random_state = random.Random(seed).getstate()
        self.cell_of: Callable[[Any], Any] = lambda _: None  # what `colour` and `label` mean

    @property
    def forgot_to_return(self) -> bool:
        """Whether the last call ran to the function's end without meeting a `return`."""
        return bool(self._fell_off)

    @property
    def no_return(self) -> UserCodeError:
        name = self.file.name
        function = self.file.function
        return UserCodeError(f"{name}: {function} came to its end without a return")

    def __call__(self, *arguments: object) -> Any:
        """Return the function's answer, or raise `UserCodeError`."""
        self._fell_off.clear()
        saved = random.getstate()
        painting.target = (self._tracer, self.cell_of) if self._tracer else None
        random.setstate(self.random_state)
        try:
            # What it prints must stay out of the results.
            with redirect_stdout(self._tracer or sys.stderr), self._traced():
                return getattr(self._module or self._load(), self.file.function)(*arguments)
        except UserCodeError:
            raise
        except KeyboardInterrupt as error:
            tell(f"stopped in {self._where(error)}")
            raise
        except BaseException as error:
            what = " ".join(traceback.format_exception_only(type(error), error)[-1].split())
            raise UserCodeError(f"{self._where(error)}: {what[:200]}") from None
        finally:
            self.random_state = random.getstate()
            painting.target = None
            random.setstate(saved)

    def _load(self) -> ModuleType:
        folder = str(Path(self._path).parent)
        if folder not in sys.path:
            sys.path.append(folder)  # last, so that a neighbour named random.py hides nothing
        module = sys.modules[_MODULE] = ModuleType(_MODULE)  # dataclasses look it up
        vars(module).update({"__file__": self._path, _FELL_OFF: self._fell_off})
        exec(self.file.code, vars(module))
        self._module = module
        if self._tracer:
            self._tracer.trace.lines.clear()
        return module

    def _traced(self) -> Any:
        return self._tracing(self._tracer) if self._tracer else nullcontext()

    @contextmanager
    def _tracing(self, tracer: Tracer) -> Iterator[None]:
        with redirect_stderr(tracer), tracer.following(self._path):
            yield

    def _where(self, error: BaseException) -> str:
        """Return the file's name, and its last line in the traceback. A tracer is shown it too."""
        stack = traceback.walk_tb(error.__traceback__)
        own = [(frame, line) for frame, line in stack if frame.f_code.co_filename == self._path]
        if own and self._tracer:
            self._tracer.reach(*own[-1])
            calls = [f"line {line}, in {frame.f_code.co_name}" for frame, line in own[-5:]]
            what = traceback.format_exception_only(type(error), error)[-1].strip()
            self._tracer.trace.traceback = "\n".join([*calls, what[:300]])
        return self.file.name + (f", line {own[-1][1]}" if own else "")
