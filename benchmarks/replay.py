"""How fast bags replay, by processor time, and in how much memory.

python benchmarks/replay.py [FOLDER OF REAL BAGS]
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import mazebot
from mazebot.bags.opening import open_bag
from mazebot.bags.source import BagSource
from mazebot.maze.formats.micromouse import parse

TIMES_REAL_TIME = 20
MOST_GROWTH = 1.05  # in memory, for a bag ten times as long
SHORT = 150  # s
ROUNDS = 3

# The mouse wanders there until its time is up, and has seen all of it within the short bag.
_SHUT = """\
o---o---o---o
|           |
o   o---o   o
|   | S     |
o   o   o   o
|           |
o---o---o---o
"""


def replayed(bag: Path) -> tuple[float, float, float]:
    """Times real time for all of it and for reading alone, and the peak of memory in MB."""
    sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    began = time.process_time()
    duration = mazebot.replay(bag).duration
    between, peak = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for _ in open_bag(BagSource(bag), lambda _: None):
        pass
    return duration / (between - began), duration / (time.process_time() - between), peak / 1024


def measure(name: str, bag: Path, rounds: int = ROUNDS) -> tuple[float, float]:
    """The median round, each in a new process, with the loading of the libraries."""
    results = []
    for _ in range(rounds):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            results.append(pool.submit(replayed, bag).result())
    pace, reading, peak = sorted(results)[rounds // 2]
    print(f"{name}: {pace:.1f} times real time (reading alone: {reading:.0f}), in {peak:.0f} MB")
    return pace, peak


def main() -> int:
    paces, is_flat = [], True
    with tempfile.TemporaryDirectory() as scratch:
        for storage in ("mcap", "sqlite3"):
            peaks = []
            for seconds in (SHORT, 10 * SHORT):
                bag = Path(scratch, f"{storage}-{seconds}")
                options = {"max_time": seconds, "record": bag, "storage": storage}
                duration = mazebot.run(parse(_SHUT), "random-mouse", **options).sim_time  # type: ignore[arg-type]
                size = sum(file.stat().st_size for file in bag.iterdir()) / 1e6
                pace, peak = measure(f"{storage}, {duration:.0f} s, {size:.1f} MB", bag, 1)
                paces.append(pace)
                peaks.append(peak)
            is_flat &= peaks[1] < MOST_GROWTH * peaks[0]
    for bag in sorted(Path(sys.argv[1]).iterdir()) if sys.argv[1:] else ():
        paces.append(measure(bag.name, bag)[0])
    is_met = is_flat and min(paces) >= TIMES_REAL_TIME
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
