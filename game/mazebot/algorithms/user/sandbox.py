"""Call a user's function in a process of its own, which holds neither the maze nor the referee."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import count
from typing import Any

from mazebot.algorithms.user.function_to_call import CHOOSE, PLAN
from mazebot.algorithms.user.loading import UserCodeError, UserFile, UserFunction
from mazebot.algorithms.user.plain_values import from_plain
from mazebot.algorithms.user.sandboxed import ASKS, FAULT, Call, main
from mazebot.algorithms.user.tracing import Tracer
from mazebot.core.outcome import Cause
from mazebot.system.heartbeat import HEARTBEAT
from mazebot.system.processes import Launch
from mazebot.system.untrusted import UntrustedProcess
from mazebot.system.worker import WorkerError

_in_use: list["Sandbox"] = []


def function_of(
    file: UserFile,
    seed: int,
    tracer: Tracer | None = None,
    cell_of: Callable[[Any], Any] = lambda _: None,
) -> "UserFunction | SandboxedFunction":
    """Return the file's function for one run. It is in the sandbox, if one is in use."""
    if _in_use:
        return _in_use[-1].function_of(file, seed)
    return UserFunction(file, seed, tracer, cell_of)


class Sandbox:
    """The process that runs one user's file. It is given what the function may know, no more."""

    def __init__(self, path: str, import_path: list[str], launch: Launch, patience: float) -> None:
        """`path` is that of the copy of the file that it may read."""
        self._path = path
        self._numbers = count()
        self._run = 0
        self._process = UntrustedProcess(main, launch, patience)
        self._process.ask(import_path)  # a process that cannot start is no fault of the user's

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Do one run in this block. The functions of earlier ones are forgotten."""
        self._run += 1
        _in_use.append(self)
        try:
            yield
        finally:
            _in_use.pop()

    def function_of(self, file: UserFile, seed: int) -> "SandboxedFunction":
        call = Call(self._run, next(self._numbers), file._replace(path=self._path), seed, ())
        return SandboxedFunction(file, self._process, call)


class SandboxedFunction:
    """The function of a user's file for one run, which is called as a `UserFunction` is."""

    def __init__(self, file: UserFile, process: UntrustedProcess, call: Call) -> None:
        self.file = file
        self.forgot_to_return = False
        self.random_state: object = 0
        self._process = process
        self._call = call

    def __call__(self, *arguments: Any) -> Any:
        ways = arguments[1] if self.file.function == CHOOSE else ()
        maze = arguments[0] if self.file.function == PLAN else None
        told = (maze.start, maze.goals) if maze else arguments
        HEARTBEAT.beat()
        kind, *content = self._ask(self._call._replace(arguments=told))
        self._call = self._call._replace(file=None)
        while kind == ASKS and maze:
            kind, *content = self._ask(_reply_to(content[0], maze.neighbours))
        if kind == FAULT:
            raise UserCodeError(str(content[0]), Cause(content[1]))
        answer, self.forgot_to_return, self.random_state = content
        return from_plain(answer, ways)

    def running(self) -> AbstractContextManager[None]:
        """None of the user's code is left in an answer."""
        return nullcontext()

    def _ask(self, message: object) -> Any:
        try:
            return self._process.ask(message)
        except WorkerError as error:
            raise UserCodeError(error.verdict.reason, error.verdict.cause) from None


def _reply_to(cells: list[Any], neighbours: Callable[[Any], object]) -> object:
    """Ask about each cell. Return the last one's neighbours, or the error to raise."""
    try:
        return [neighbours(from_plain(cell)) for cell in cells][-1]
    except (ValueError, UserCodeError) as error:
        return error
