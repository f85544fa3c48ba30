"""What a hand-in's code may read while it is marked, and what this system cannot hold it from."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import mazebot
from mazebot.grading.jobs import Job
from mazebot.system import confine, isolate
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
        homes = {job.hand_in.home for job in jobs if job.hand_in} - {""}
        folders = [*homes, str(results), os.getcwd(), tempfile.gettempdir()]
        private = {os.path.realpath(folder) for folder in folders}
        import_path = [entry for entry in map(os.path.realpath, sys.path) if entry not in private]
        return cls([*_without(private, _software()), *_KERNEL], import_path)

    def launch(self, scratch: Path, folder: Path, *, has_ros: bool = False) -> Launch:
        """Return how to start a process in `folder`, so that it can write only under `scratch`.

        With `has_ros` it stays in its worker's network, which `own_network` has cut off.
        """
        environment = {
            "TMPDIR": str(scratch),
            "ROS_HOME": str(scratch / ".ros"),
            "OPENBLAS_NUM_THREADS": "1",  # each thread would take its share of the limited memory
        }
        return Launch(folder, environment, _launcher(scratch, self.readable, has_ros=has_ros))


def can_be_confined(job: Job) -> bool:
    """A command that the teacher has typed may need any file."""
    return bool(job.hand_in) and not job.conditions.is_trusted


@cache
def own_network() -> list[str]:
    """Return the command that puts the one after it into an empty network, if this system can."""
    prefix = [sys.executable, "-I", "-S", isolate.__file__]
    return prefix if sys.platform == "linux" and _output_of(prefix, "true") is not None else []


def not_held(jobs: Iterable[Job]) -> list[str]:
    """Return what the users' code in these jobs is not held from."""
    users = [job for job in jobs if job.entry.is_users and not job.entry.problem]
    if not users:
        return []
    if sys.platform != "linux" or not all(map(can_be_confined, users)):
        return list(confine.EVERYTHING)
    with tempfile.TemporaryDirectory() as folder:
        prefix = [*_launcher(Path(folder), ["/"]), "--"]
        output = _output_of(prefix, f"echo ${confine.NOT_HELD}")
    if output is None:
        return list(confine.EVERYTHING)
    missing = set(output.strip().split(","))
    if any(job.backend != "sim" for job in users) and not own_network():
        missing.add(confine.NETWORK)
    return [what for what in confine.EVERYTHING if what in missing]


def _output_of(prefix: list[str], script: str) -> str | None:
    command = [*prefix, "/bin/sh", "-c", script]
    trial = subprocess.run(command, capture_output=True, text=True, check=False)
    return None if trial.returncode else trial.stdout


def _launcher(folder: Path, readable: list[str], *, has_ros: bool = False) -> list[str]:
    if sys.platform != "linux":
        return []
    network = confine.SAME_NETWORK if has_ros else confine.NO_NETWORK
    return [sys.executable, "-I", "-S", confine.__file__, network, str(folder), *readable]


def _software() -> set[str]:
    paths = [*_SYSTEM, *sys.path, str(Path(mazebot.__file__).parent), sys.executable]
    for variable in ("LD_LIBRARY_PATH", "AMENT_PREFIX_PATH"):
        paths += os.environ.get(variable, "").split(os.pathsep)
    if nodes := find_spec("mazebot_ros"):
        paths += nodes.submodule_search_locations or []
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
