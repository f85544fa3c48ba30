"""What the benchmarks share. They measure processor time, which a busy machine changes least."""

import argparse
import multiprocessing
import os
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple, TypeVar

T = TypeVar("T")

REPOSITORY = Path(__file__).resolve().parents[1]


class Targets:
    """The targets that a benchmark has missed."""

    def __init__(self) -> None:
        self._missed: list[str] = []

    def check(self, is_met: bool, target: str) -> None:
        if not is_met:
            self._missed.append(target)

    def report(self) -> int:
        """Print the missed targets, and return the benchmark's exit status."""
        for target in dict.fromkeys(self._missed):
            print(f"A target is missed: {target}.")
        if self._missed:
            return 1
        print("Every target is met.")
        return 0


class Growth(NamedTuple):
    """The time for a large maze, and that time divided by the time for a tenth of the cells."""

    seconds: float
    ratio: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.ratio:.1f} times the time for a tenth of the cells"


def parser_for(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )


def add_seeds(parser: argparse.ArgumentParser, first: int, count: int) -> None:
    parser.add_argument("--seeds", type=int, default=count, help="how many; each is one maze")
    parser.add_argument("--first-seed", type=int, default=first, help="the others follow it")


def seeds_of(arguments: argparse.Namespace) -> range:
    return range(arguments.first_seed, arguments.first_seed + arguments.seeds)


def seconds_of(work: Callable[[], object]) -> float:
    """Do the work, and return its processor time."""
    began = time.process_time()
    work()
    return time.process_time() - began


def best_seconds_of(work: Callable[[], object], rounds: int) -> float:
    return min(seconds_of(work) for _ in range(rounds))


def growth_of(small: Callable[[], object], large: Callable[[], object], rounds: int) -> Growth:
    """Time both in turn, and for about equally long, because a machine's speed varies."""
    small()  # loads the libraries
    times = []
    ratios = []
    for _ in range(rounds):
        small_time = fmean(seconds_of(small) for _ in range(10))
        large_time = seconds_of(large)
        times.append(large_time)
        ratios.append(large_time / small_time)
    return Growth(median(times), median(ratios))


def peak_memory() -> float:
    """Return the most MB that this process has held. `getrusage` would count its parent's too."""
    status = Path("/proc/self/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def in_new_process(work: Callable[..., T], *arguments: object) -> T:
    """Call `work` in a new Python, which has none of this one's memory and caches."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def keep_ros_on_this_machine(domain: str | None = None) -> None:
    """Keep a benchmark's nodes away from real robots. Without a `domain`, it picks one."""
    from mazebot.runs.nodes import on_this_machine

    environment = on_this_machine(os.environ)
    environment["ROS_DOMAIN_ID"] = domain or str(1 + os.getpid() % 100)
    os.environ.clear()
    os.environ.update(environment)
