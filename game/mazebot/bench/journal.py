"""The journal of a bench, from which an interrupted bench is resumed."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from mazebot.bench.jobs import Job, Score
from mazebot.errors import BadInputError

VERSION = 1
NAME = "journal.jsonl"


class Journal:
    """A file of the runs that have finished, with one JSON object on each line."""

    def __init__(self, folder: Path, others: tuple[str, ...]) -> None:
        """Open or create the journal. `others` names the reports that will be written beside it."""
        self._path = folder / NAME
        self._scores: dict[str, Score] = {}
        if not self._path.exists() and (taken := [n for n in others if (folder / n).exists()]):
            raise BadInputError(f"{folder / taken[0]} is not a bench's own; name another folder")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._path.touch()
            lines = self._path.read_bytes().splitlines()
        except OSError as error:
            raise BadInputError(f"cannot write in {folder}: {error.strerror}") from None
        for line in lines:
            with suppress(ValueError, LookupError, TypeError):  # a kill may have cut a line short
                entry = json.loads(line)
                if entry["version"] == VERSION:
                    self._scores[entry["key"]] = Score(**entry["score"])

    def get(self, job: Job) -> Score | None:
        return self._scores.get(job.key)

    def add(self, job: Job, key: str, score: Score) -> None:
        """Append a run. `key` must be from before the run, as its files may have changed since."""
        entry = {"version": VERSION, "key": key, "job": job._asdict(), "score": asdict(score)}
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(entry))
        except OSError as error:
            raise BadInputError(f"cannot write {self._path}: {error.strerror}") from None
