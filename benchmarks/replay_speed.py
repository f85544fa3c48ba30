"""How fast bags replay, by processor time, and in how much memory."""

import io
import sys
import tempfile
import time
from contextlib import redirect_stderr
from pathlib import Path
from typing import NamedTuple

from measuring import Targets, in_new_process, parser_for, peak_memory

import mazebot
from mazebot.bags.opening import open_bag
from mazebot.bags.source import BagSource
from mazebot.maze.formats.micromouse import parse

LEAST_PACE = 20  # times real time
MOST_GROWTH = 1.05  # in memory, for a bag ten times as long

# It has no exit, so a random mouse wanders until its time is up. It soon has seen all of it.
_CLOSED_MAZE = """\
o---o---o---o
|           |
o   o---o   o
|   | S     |
o   o   o   o
|           |
o---o---o---o
"""


class Cost(NamedTuple):
    """What one replay has cost. The time includes loading the libraries that it needs."""

    pace: float  # times real time
    reading_pace: float  # the same, without the pilot
    memory: float  # MB


def cost_of(bag: Path) -> Cost:
    began = time.process_time()
    with redirect_stderr(io.StringIO()):
        duration = mazebot.replay(bag).duration
    replayed = time.process_time()
    memory = peak_memory()
    for _ in open_bag(BagSource(bag), lambda _: None):
        pass
    read = time.process_time()
    return Cost(duration / (replayed - began), duration / (read - replayed), memory)


def report(name: str, bag: Path, rounds: int, targets: Targets) -> Cost:
    """Print the median round. Each is in a new process."""
    cost = sorted(in_new_process(cost_of, bag) for _ in range(rounds))[rounds // 2]
    print(
        f"{name}: {cost.pace:.1f} times real time (reading alone: {cost.reading_pace:.0f}), "
        f"in {cost.memory:.0f} MB",
        flush=True,
    )
    targets.check(cost.pace >= LEAST_PACE, f"{LEAST_PACE} times real time")
    return cost


def report_own_bag(storage: str, seconds: float, targets: Targets) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        bag = Path(folder, "bag")
        maze = parse(_CLOSED_MAZE)
        result = mazebot.run(maze, "random-mouse", max_time=seconds, record=bag, storage=storage)
        size = sum(file.stat().st_size for file in bag.iterdir()) / 1e6
        return report(f"{storage}, {result.sim_time:.0f} s, {size:.1f} MB", bag, 1, targets)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("bags", nargs="?", type=Path, help="a folder of real robots' bags")
    parser.add_argument("--seconds", type=float, default=150, help="of the shorter own bags")
    parser.add_argument("--rounds", type=int, default=3, help="for each real bag")
    arguments = parser.parse_args()
    targets = Targets()
    for storage in ("mcap", "sqlite3"):
        short = report_own_bag(storage, arguments.seconds, targets)
        long = report_own_bag(storage, 10 * arguments.seconds, targets)
        is_flat = long.memory < MOST_GROWTH * short.memory
        targets.check(is_flat, "a longer bag takes no more memory")
    if arguments.bags:
        for bag in sorted(arguments.bags.iterdir()):
            report(bag.name, bag, arguments.rounds, targets)
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
