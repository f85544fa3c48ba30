"""The runs of a contest or a lab day, as a table that is kept in a CSV file."""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum
from itertools import chain, count
from pathlib import Path

from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Outcome
from mazebot.maze.formats.tables import escape_formula
from mazebot.sim.referee import INTERRUPTED
from mazebot.system.data_folder import data_folder, make_folder
from mazebot.system.text_files import write

VERSION = 1
STOPPED = "stopped"
BOTH = " and "  # between the drivers of one run


class Judge(str, Enum):
    """Who timed and judged a run. The solver does it where there is no referee."""

    REFEREE = "referee"
    SOLVER = "solver"


@dataclass
class Run:
    """One run of the robot, as a row of the table."""

    run: int  # from 1
    judge: Judge
    drivers: list[str] = field(default_factory=list)  # the algorithm, "player", or both
    outcome: str = ""  # an `Outcome` or `STOPPED`; empty until the run ends
    time: float = 0.0  # s
    distance: float = 0.0  # m
    contacts: int | None = None  # only a referee knows
    max_speed: float | None = None  # m/s
    finish: str = ""
    reason: str = ""

    def add_driver(self, name: str) -> None:
        if name and name not in self.drivers:
            self.drivers.append(name)

    def as_row(self) -> dict[str, object]:
        """Return its cells in the file, by their columns."""
        return {
            "run": self.run,
            "driver": escape_formula(BOTH.join(self.drivers)),
            "outcome": str(self.outcome),
            "time": round(self.time, 3),
            "distance": round(self.distance, 3),
            "contacts": self.contacts,
            "max_speed": self.max_speed and round(self.max_speed, 3),
            "finish": escape_formula(self.finish),
            "judge": self.judge.value,
            "reason": escape_formula(self.reason),
            "version": VERSION,
        }


class RunTable:
    """The list of runs so far. Whoever times the runs keeps it up to date through `follow`."""

    def __init__(self) -> None:
        self.runs: list[Run] = []
        self._file: Path | None = None
        self._saved = b""  # what was last written to it
        self.began: float | None = None  # s, on the scans' clock; None between runs

    @property
    def current(self) -> Run | None:
        """Return the run that started last, or None once the robot is made ready for the next."""
        return None if self.began is None else self.runs[-1]

    @property
    def under_way(self) -> Run | None:
        return self.current if self.current and not self.current.outcome else None

    @property
    def ended(self) -> list[Run]:
        return [run for run in self.runs if run.outcome]

    @property
    def best(self) -> Run | None:
        solved = [run for run in self.runs if run.outcome == Outcome.SOLVED]
        return min(solved, key=lambda run: run.time, default=None)

    def latest(self, count: int) -> list[Run]:
        """Return the last `count` runs. If the best is not among them, it replaces the oldest."""
        runs = self.runs[-count:]
        best = self.best
        return [best, *runs[1:]] if best and best not in runs and count > 1 else runs

    def follow(self, began: float | None, judge: Judge) -> None:
        """Add a row if `began` is a new start time. None means that there is no current run.

        Runs are told apart by their start times. An earlier run with no outcome is marked stopped.
        """
        if began == self.began:
            return
        if broken_off := self.under_way:
            broken_off.outcome = STOPPED
            broken_off.reason = INTERRUPTED.reason
        self.began = began
        if began is not None:
            self.runs.append(Run(len(self.runs) + 1, judge))

    def _as_csv(self) -> str:
        rows = [run.as_row() for run in self.ended]
        text = io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()

    def save(self, folder: Path) -> Path:
        """Write the table to its file, and return the path.

        If that file has been changed or cannot be written, a new one is begun: in `folder`, or else
        in the data folder. So nothing that a user has typed into it is lost.
        """
        if not self.ended:
            raise BadInputError("No run has ended yet, so there is nothing to save")
        with suppress(BadInputError, OSError):
            if self._file and self._file.read_bytes() == self._saved:
                return self._write(self._file)
        with suppress(BadInputError, OSError):
            return self._write(_new_file(folder.absolute()))
        make_folder(data_folder())
        return self._write(_new_file(data_folder()))

    def _write(self, file: Path) -> Path:
        content = self._as_csv().encode(errors="replace")
        write(file, content)
        self._file = file
        self._saved = content
        return file


def _new_file(folder: Path) -> Path:
    """Return a path that is named after the time, and is not yet taken."""
    stem = f"runs-{datetime.now():%Y-%m-%d-%H%M}"
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    paths = (folder / f"{stem}.csv" for stem in stems)
    return next(path for path in paths if not path.exists())
