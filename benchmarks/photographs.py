"""How many simulated photographs of mazes are read rightly, and what a large one costs.

python benchmarks/photographs.py [FIRST SEED]
"""

import subprocess
import sys
import tempfile

from earlier import REPOSITORY

FIRST_SEED, SEEDS = 6000, 300
LARGE_SEEDS, MOST_SECONDS, MOST_MEMORY = range(6), 5, 1000  # the last in MB

_SAVE = """
import sys
from tests.maze.pictures.camera import photograph
photograph(int(sys.argv[1]), (4000, 3000)).image.save(sys.argv[2], quality=92)
"""
# The whole command, with its imports.
_SOLVE = """
import re, sys, time
from mazebot.cli.main import main
status = main(["solve", sys.argv[1]])
memory = int(re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0]) / 1024
print(status, time.process_time(), memory)
"""


def python(*arguments: object) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=REPOSITORY, stdout=subprocess.PIPE, text=True).stdout


def main() -> int:
    is_met = True
    with tempfile.TemporaryDirectory() as folder:
        for seed in LARGE_SEEDS:
            python("-c", _SAVE, seed, file := f"{folder}/photograph.jpg")
            status, seconds, memory = map(float, python("-c", _SOLVE, file).split()[-3:])
            print(f"12 megapixels: exit status {status:g}, {seconds:.1f} s, {memory:.0f} MB")
            is_met &= not status and seconds < MOST_SECONDS and memory < MOST_MEMORY
    first = sys.argv[1] if sys.argv[1:] else FIRST_SEED
    tally = [sys.executable, "-m", "tests.maze.pictures.camera", str(first), str(SEEDS)]
    is_met &= subprocess.run(tally, cwd=REPOSITORY).returncode == 0
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
