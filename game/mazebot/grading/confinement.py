"""What a hand-in's code may read while it is marked, and what this system cannot hold it from."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import mazebot
from mazebot.grading.jobs import Job
from mazebot.system import confine
from mazebot.system.processes import Launch

_SYSTEM = ["/usr", "/lib", "/lib32", "/lib64", "/bin", "/sbin", "/etc", "/opt", "/nix/store"]
_KERNEL = ["/proc", "/sys", "/dev/zero", "/dev/random", "/dev/urandom"]


class Confinement(NamedTuple):
    """The limits of the processes that run a bench's hand-ins."""

    readable: list[str]  # installed software
    import_path: list[str]

    @classmethod
    def of(cls, jobs: Iterable[Job], results: Path) -> "Confinement":
        """The teacher's and the class's folders stay closed, even if they lie among software."""
        homes = {job.hand_in.home for job in jobs if job.hand_in}
        folders = [*homes, str(results), os.getcwd(), tempfile.gettempdir()]
        private = {os.path.realpath(folder) for folder in folders}
        import_path = [entry for entry in map(os.path.realpath, sys.path) if entry not in private]
        return cls([*_without(private, _software()), *_KERNEL], import_path)

    def launch(self, scratch: Path, folder: Path) -> Launch:
        """Return how to start a process in `folder`, so that it can write only under `scratch`."""
        # Each of OpenBLAS's threads would take its share of the limited memory.
        environment = {"TMPDIR": str(scratch), "OPENBLAS_NUM_THREADS": "1"}
        return Launch(folder, environment, _launcher(scratch, self.readable))


def can_be_confined(job: Job) -> bool:
    """A command may need any file, and ROS needs the network."""
    return bool(job.hand_in) and job.backend == "sim" and not job.conditions.is_trusted


def not_held(jobs: Iterable[Job]) -> list[str]:
    """Return what the users' code in these jobs is not held from."""
    users = [job for job in jobs if job.entry.is_users]
    if not users:
        return []
    if sys.platform != "linux" or not all(map(can_be_confined, users)):
        return list(confine.EVERYTHING)
    with tempfile.TemporaryDirectory() as folder:
        command = [
            *_launcher(Path(folder), ["/"]),
            "--",
            "/bin/sh",
            "-c",
            f"echo ${confine.NOT_HELD}",
        ]
        trial = subprocess.run(command, capture_output=True, text=True, check=False)
    if trial.returncode:
        return list(confine.EVERYTHING)
    return [what for what in trial.stdout.strip().split(",") if what]


def _launcher(folder: Path, readable: list[str]) -> list[str]:
    if sys.platform != "linux":
        return []
    return [sys.executable, "-I", "-S", confine.__file__, str(folder), *readable]


def _software() -> set[str]:
    paths = [*_SYSTEM, *sys.path, str(Path(mazebot.__file__).parent), sys.executable]
    paths += os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    for prefix in (sys.prefix, sys.base_prefix):  # a teacher may work in the prefix itself
        paths += [os.path.join(prefix, part) for part in ("", "lib", "pyvenv.cfg")]
    return {os.path.realpath(path) for path in paths}


def _without(private: Collection[str], paths: Iterable[str]) -> Iterator[str]:
    """Yield paths that cover these, except for any private folder that lies in them."""
    for path in paths:
        if path in private:
            continue
        if not any(Path(folder).is_relative_to(path) for folder in private):
            yield path
        elif os.access(path, os.R_OK):
            parts = [entry.path for entry in os.scandir(path) if not entry.is_symlink()]
            yield from _without(private, parts)
