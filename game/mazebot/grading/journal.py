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
from typing import Any

import numpy
import scipy

import mazebot
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.jobs import Job
from mazebot.grading.points import Points
from mazebot.grading.score import Score

# Lines of another version stay in the file. Other code wrote them, so their runs do not count.
VERSION = 3
NAME = "journal.jsonl"

_DIGEST_LENGTH = 24  # hexadecimal digits
_MAY_NOT_RECUR = (  # the machine may be to blame, and not the code
    Cause.MISSING_MODULE,
    Cause.PROGRAM_HUNG,
    Cause.PROGRAM_ENDED,
    Cause.OUT_OF_MEMORY,
    Cause.SIMULATOR_FAILED,
)


class Journal:
    """A file of the runs that have finished, with one JSON object on each line.

    A run counts only while its job, mazebot's code and every file that it read are unchanged.
    """

    def __init__(self, folder: Path) -> None:
        """Open the journal in that folder, or create both."""
        self._path = folder / NAME
        self._scores: dict[str, Score] = {}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._path.touch()
            lines = self._path.read_bytes().splitlines()
        except OSError as error:
            raise BadInputError(f"cannot write in {folder}: {error.strerror}") from None
        digest_now = cache(digest_of)
        for line in lines:
            with suppress(ValueError, LookupError, TypeError):  # a kill may have cut a line short
                run = json.loads(line)
                if run["version"] != VERSION:
                    continue
                if all(digest_now(path) == digest for path, digest in run["read"]):
                    self._scores[run["key"]] = _score_from(run["score"])

    def get(self, job: Job) -> Score | None:
        return self._scores.get(_key_of(job))

    def add(self, job: Job, read: Iterable[tuple[str, str]], score: Score) -> None:
        """Append a run, with the path and the digest of each file that it read."""
        if job.entry.is_a_command or score.was_starved or score.cause in _MAY_NOT_RECUR:
            return  # we cannot know what would change its result
        run = {
            "version": VERSION,
            "key": _key_of(job),
            "job": job._asdict(),
            "read": sorted(read),
            "score": asdict(score),
        }
        try:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps(run, default=repr))
        except OSError as error:
            raise BadInputError(f"cannot write {self._path}: {error.strerror}") from None


def digest_of(path: str) -> str:
    """Return a digest of the file's content, or an empty string if there is none to read."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            return _digest(Path(path).read_bytes())
    return ""


def _score_from(fields: dict[str, Any]) -> Score:
    fields["outcome"] = Outcome(fields["outcome"])
    fields["cause"] = Cause(fields["cause"])
    return Score(**fields)


def _key_of(job: Job) -> str:
    # Points are given afterwards, but only a task's run has its progress measured.
    job = job._replace(assignment="", task_name=job.task_name and "any", points=Points())
    if not job.entry.is_users:  # only a user's code can hang
        job = job._replace(conditions=job.conditions._replace(patience=0))
    # The same name means another file in another folder, and a file may hide an example.
    files = [os.path.abspath(name) for name in job.file_names if os.path.exists(name)]
    return _digest(repr((job, files, _own_code())).encode(errors="replace"))


@cache
def _own_code() -> str:
    """Return a digest of mazebot's own files, and of the versions of what it computes with."""
    files = sorted(Path(mazebot.__file__).parent.rglob("*"))
    digests = [digest_of(str(file)) for file in files if file.suffix not in ("", ".pyc")]
    return _digest(repr((digests, sys.version, numpy.__version__, scipy.__version__)).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]
