"""The journal of a bench, from which an interrupted bench is resumed."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy
import scipy

import mazebot
from mazebot.core.errors import BadInputError
from mazebot.grading.jobs import Job
from mazebot.grading.scoring import Score

VERSION = 1
NAME = "journal.jsonl"


class Journal:
    """A file of the runs that have finished, with one JSON object on each line.

    A run counts only while its job, mazebot's code and every file that it read are unchanged.
    """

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
        digest = cache(digest_of)
        for line in lines:
            with suppress(ValueError, LookupError, TypeError):  # a kill may have cut a line short
                entry = json.loads(line)
                is_current = all(digest(path) == then for path, then in entry.get("read", ()))
                if entry["version"] == VERSION and is_current:
                    self._scores[entry["key"]] = Score(**entry["score"])

    def get(self, job: Job) -> Score | None:
        return self._scores.get(key_of(job))

    def add(self, job: Job, read: Iterable[tuple[str, str]], score: Score) -> None:
        """Append a run, with the path and the digest of each file that it read."""
        if job.program or "ModuleNotFoundError" in score.reason:
            return  # what it depends on is not known
        entry = {"version": VERSION, "key": key_of(job), "job": job._asdict(), "read": sorted(read)}
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(entry | {"score": asdict(score)}))
        except OSError as error:
            raise BadInputError(f"cannot write {self._path}: {error.strerror}") from None


def key_of(job: Job) -> str:
    if not job.entry.is_users:  # only a user's code can hang
        job = job._replace(conditions=job.conditions._replace(patience=0))
    # A file may have taken the name of an example, and a name means another file in another folder.
    files = [os.path.abspath(name) for name in job[:3] if os.path.exists(name)]
    return hashlib.sha256(repr((job, files, _own_code())).encode(errors="replace")).hexdigest()[:24]


def digest_of(path: str) -> str:
    """Return a digest of the file's content, or an empty string if there is none to read."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:24]
    return ""


@cache
def _own_code() -> str:
    """A digest of mazebot's own files, and of the versions of what it computes with."""
    files = Path(mazebot.__file__).parent.rglob("*")
    digests = [digest_of(str(file)) for file in sorted(files) if file.suffix not in ("", ".pyc")]
    return hashlib.sha256(
        repr((digests, sys.version, numpy.__version__, scipy.__version__)).encode()
    ).hexdigest()
