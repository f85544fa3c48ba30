"""The processor time that `mazebot bench` takes to grade a class on the grid."""

import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import psutil
from measuring import REPOSITORY, Targets, parser_for

MAZES = 50
CORES = 2
MOST_PER_STUDENT = 4.0  # s of processor time
WANDERER = "import random\ndef choose(place, ways):\n    return random.choice(ways)\n"


def write_class(folder: Path, students: int) -> None:
    """The class is made of the tests' `choose` files, most of which have a typical mistake."""
    files = sorted((REPOSITORY / "tests/grading/handed_in").glob("*.py"))
    texts = [text for text in map(Path.read_text, files) if "def choose" in text]
    folder.mkdir()
    for number, text in enumerate(islice(cycle([*texts, WANDERER]), students)):
        (folder / f"student_{number}.py").write_text(text)


def busy_time() -> float:
    """The whole machine's, in seconds: nobody waits for a sandbox, so `os.times` misses it."""
    times = psutil.cpu_times()
    return times.user + times.system


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--students", type=int, default=30, help=f"each in {MAZES} mazes")
    students = parser.parse_args().students
    words = ["bench", "suite", "--algorithm=class", "--grid", f"--seeds={MAZES}", f"--jobs={CORES}"]
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder, "class"), students)
        busy_before = busy_time()
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "mazebot", *words], cwd=folder, capture_output=True)
        waited = time.perf_counter() - began
        runs = len(json.loads(Path(folder, "bench/runs.json").read_bytes())["runs"])
    used = busy_time() - busy_before
    print(f"{runs} runs of {students} files: {used:.0f} s of processor time, {waited:.0f} s in all")
    targets = Targets()
    targets.check(runs == students * MAZES, "every run is graded")
    targets.check(used < MOST_PER_STUDENT * students, f"{MOST_PER_STUDENT:g} s for each student")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
