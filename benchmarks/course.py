"""How fast a user's `drive` is simulated, and how long a class takes to mark.

python benchmarks/course.py
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from earlier import REPOSITORY

import mazebot

TIMES_REAL_TIME, SIMULATED = 200, 300  # the last in s
STUDENTS, MAZES, CORES, MOST_SECONDS = 30, 50, 2, 60
COMMANDS = {"standing": "0, 0", "circling": "0.02, 0.8", "pushing at a wall": "0.1, 0"}


def drive_is_fast(folder: Path) -> bool:
    file, speeds = folder / "trivial.py", []
    for name, command in COMMANDS.items():
        file.write_text(f"def drive(scan, odom):\n    return {command}\n")
        began = time.process_time()
        seconds = mazebot.run(None, str(file), max_time=SIMULATED).sim_time
        speeds.append(seconds / (time.process_time() - began))
        print(f"A drive that is {name}: {speeds[-1]:.0f} times real time")
    return min(speeds) >= TIMES_REAL_TIME


def marking_is_fast(folder: Path) -> bool:
    """The class is made of the tests' `choose` files, most of which have a typical mistake."""
    files = [*sorted((REPOSITORY / "tests/grading/handed_in").glob("*.py"))]
    texts = [text for text in map(Path.read_text, files) if "def choose" in text]
    texts.append("import random\ndef choose(place, ways):\n    return random.choice(ways)\n")
    (folder / "class").mkdir()
    for number, text in enumerate(islice(cycle(texts), STUDENTS)):
        (folder / f"class/student_{number}.py").write_text(text)
    command = f"bench --algorithm class --grid --seeds {MAZES} --jobs {CORES}"
    before, began = os.times(), time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "mazebot", *command.split()], cwd=folder, capture_output=True
    )
    wall, used = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    runs = len((folder / "bench/runs.csv").read_text().splitlines()) - 1
    print(f"{runs} runs of {STUDENTS} files: {used:.0f} s of processor time, {wall:.0f} s in all")
    return runs == STUDENTS * MAZES and used / CORES < MOST_SECONDS


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        is_met = drive_is_fast(Path(folder)) & marking_is_fast(Path(folder))
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
