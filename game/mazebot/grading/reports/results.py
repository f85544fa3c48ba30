"""What runs.json holds: the runs of a bench, and of the class that was marked there before."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from mazebot.algorithms.registry import is_built_in
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause
from mazebot.grading.jobs import Job
from mazebot.grading.reports.figures import Scores, grouped
from mazebot.grading.reports.tables import row_of
from mazebot.version import __version__

VERSION = 1


class Results(NamedTuple):
    """The runs, and what is known of each entry, by the entry's name."""

    algorithms: dict[str, Any]  # its figures
    runs: list[dict[str, Any]]
    unfinished: dict[str, int]  # how many of its runs are still to do, if any are
    pages: dict[str, str]  # the path of its page, if it is a user's

    @classmethod
    def of(cls, scores: Scores, to_do: Iterable[Job] = ()) -> "Results":
        figures = grouped(scores, lambda job: job.algorithm)
        return cls(
            algorithms={name: its_figures._asdict() for name, its_figures in figures.items()},
            runs=[row_of(job, score) for job, score in scores.items()],
            unfinished=dict(Counter(job.algorithm for job in to_do)),
            pages={},
        )

    @classmethod
    def read(cls, path: Path) -> "Results":
        """Return the results in that file, or none if there is no such file."""
        if not path.exists():
            return cls.of({})
        try:
            whole = json.loads(path.read_bytes())
            if whole["version"] > VERSION:
                raise BadInputError(f"a later release wrote {path}; name another folder")
            results = cls(
                whole["algorithms"],
                whole["runs"],
                whole.get("unfinished", {}),
                whole.get("pages", {}),
            )
        except (OSError, ValueError, LookupError, TypeError):
            raise BadInputError(f"cannot read {path}; move it, or name another folder") from None
        return results

    @property
    def names(self) -> list[str]:
        """The names of the entries."""
        return list(self.algorithms | self.unfinished)

    @property
    def not_marked(self) -> dict[str, str]:
        """The reason for each hand-in that could not be marked."""
        runs = [run for run in self.runs if run.get("cause") == Cause.NOT_MARKED]
        return {run["algorithm"]: run["reason"] for run in runs}

    def joining(self, earlier: "Results") -> "Results":
        """Add the users' entries of an earlier bench that have not been marked again."""
        kept = {name for name in earlier.names if not is_built_in(name)} - set(self.names)

        def of_kept(by_name: dict[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in by_name.items() if name in kept}

        return Results(
            algorithms=of_kept(earlier.algorithms) | self.algorithms,
            runs=[run for run in earlier.runs if run["algorithm"] in kept] + self.runs,
            unfinished=of_kept(earlier.unfinished) | self.unfinished,
            pages=earlier.pages | self.pages,
        )

    def as_json(self) -> str:
        return json.dumps({"version": VERSION, "mazebot": __version__, **self._asdict()}, indent=1)
