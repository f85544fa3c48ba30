"""Run a user's algorithm, a Python file with one function. See docs/your-algorithm.md."""

import random
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from mazebot.chance import SeededRandom
from mazebot.errors import BadInputError
from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.chooser import Chooser, Way
from mazebot.solvers.state import State
from mazebot.text_files import reading

_MAX_FILE_SIZE = 1_000_000  # characters
_MODULE = "mazebot_own_algorithm"


@dataclass(frozen=True, eq=False)
class UserWay:
    """One way out of a place, as the user's function sees it on the grid and on a robot."""

    turn: float  # degrees, to the left
    to: int | None  # the number of the place that it leads to, if that has been visited
    times: int  # how often it has been walked, in either direction
    is_back: bool  # whether it is the way that led here


def is_user_algorithm(name: str) -> bool:
    return name.lower().endswith(".py")


def compiled(path: str) -> CodeType:
    """Read and compile the user's file, without running any of it."""
    with reading("algorithm", path, _MAX_FILE_SIZE) as text:
        try:
            code = compile(text, path, "exec")
        except (SyntaxError, ValueError) as error:
            where = f"line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else error
            raise BadInputError(str(where)) from None
        if "choose" not in code.co_names:
            raise BadInputError("it must define choose(place, ways)")
        return code


class UserChooser(Chooser):
    """A chooser that asks the function `choose` in the user's file."""

    def __init__(self, code: CodeType, chance: SeededRandom, state: State) -> None:
        super().__init__(chance, state)
        self._code, self._name = code, Path(code.co_filename).name
        self._module: ModuleType | None = None  # loaded anew for each run, to reset its variables
        self._random = random.Random(chance.below(2**32)).getstate()
        self._numbers: dict[Hashable, int] = {}
        self._here = 0
        self._times: Counter[Hashable] = Counter()

    def max_moves(self, cells: int) -> int:
        return max(min(20 * cells**2, 200_000), 10 * cells)

    def arrive(self, place: Hashable) -> None:
        self._here = self._numbers.setdefault(place, len(self._numbers))

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        offered = {
            UserWay(
                way.turn, self._numbers.get(way.to), self._times[way.passage], way not in onward
            ): way
            for way in sorted(ways, key=lambda way: way.turn)
        }
        try:
            answer = self._call_user_code(lambda: self._loaded().choose(self._here, list(offered)))
        except (Exception, SystemExit) as error:
            return Verdict(Outcome.FAULT, self._describe_error(error))
        if answer is None:
            return Verdict(Outcome.NO_EXIT, f"{self._name} says that there is no way out")
        if not isinstance(answer, UserWay) or answer not in offered:
            kind = type(answer).__name__
            return Verdict(Outcome.FAULT, f"{self._name} returned a {kind}, not one of the ways")
        self._times[offered[answer].passage] += 1
        self.state.rule = (
            "turning back" if answer.is_back else f"taking the way that {self._name} chose"
        )
        return offered[answer]

    def _loaded(self) -> ModuleType:
        if self._module is None:
            self._module = sys.modules[_MODULE] = ModuleType(_MODULE)  # dataclasses look it up
            self._module.__file__ = self._code.co_filename
            exec(self._code, vars(self._module))
        return self._module

    def _call_user_code(self, call: Callable[[], Any]) -> Any:
        """Call the user's code with `random` following the run's seed.

        What it prints goes to stderr, so that it stays out of the results.
        """
        saved = random.getstate()
        random.setstate(self._random)
        try:
            with redirect_stdout(sys.stderr):
                return call()
        finally:
            self._random = random.getstate()
            random.setstate(saved)

    def _describe_error(self, error: BaseException) -> str:
        """Return the error in one line, with the name of the user's file and the line number."""
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self._code.co_filename]
        what = " ".join(traceback.format_exception_only(type(error), error)[-1].split())
        return f"{self._name}{f', line {lines[-1]}' if lines else ''}: {what[:200]}"
