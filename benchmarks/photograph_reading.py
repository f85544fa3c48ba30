"""How many simulated photographs of mazes are read correctly, and what a large one costs."""

import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO

from measuring import (
    REPOSITORY,
    Targets,
    add_seeds,
    in_new_process,
    parser_for,
    peak_memory,
)

MOST_SECONDS = 5
MOST_MEMORY = 1000  # MB

# The simulated camera is part of the tests.
_TAKE_LARGE_PHOTOGRAPH = """
import sys
from tests.maze.pictures.camera import photograph
photograph(int(sys.argv[1]), (4000, 3000)).image.save(sys.argv[2], quality=92)
"""


def solve(file: str) -> tuple[int, float, float]:
    """Return the exit status, the seconds and the MB of the whole command, with its imports."""
    from mazebot.cli.main import main

    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        status = main(["solve", file])
    return status, time.process_time(), peak_memory()


def report_large(seed: int, targets: Targets) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/photograph.jpg"
        command = [sys.executable, "-c", _TAKE_LARGE_PHOTOGRAPH, str(seed), file]
        subprocess.check_call(command, cwd=REPOSITORY)
        status, seconds, memory = in_new_process(solve, file)
    print(f"12 megapixels: exit status {status}, {seconds:.1f} s, {memory:.0f} MB", flush=True)
    targets.check(status == 0, "each large photograph is solved")
    targets.check(seconds < MOST_SECONDS, f"under {MOST_SECONDS} s")
    targets.check(memory < MOST_MEMORY, f"under {MOST_MEMORY} MB")


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=6000, count=300)
    parser.add_argument("--large", type=int, default=6, help="photographs of 12 megapixels")
    arguments = parser.parse_args()
    targets = Targets()
    for seed in range(arguments.large):
        report_large(seed, targets)
    camera = [sys.executable, "-m", "tests.maze.pictures.camera"]
    seeds = [str(arguments.first_seed), str(arguments.seeds)]
    status = subprocess.call([*camera, *seeds], cwd=REPOSITORY)
    targets.check(status == 0, "95% are read correctly, and none wrongly")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
