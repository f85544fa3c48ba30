"""The processor time that `mazebot bench` takes to grade a class, and that a `plan` takes."""

import json
import subprocess
import sys
import tempfile
import time
import timeit
from itertools import cycle, islice
from pathlib import Path

import psutil
from measuring import REPOSITORY, Targets, parser_for

import mazebot

MAZES = 50
CORES = 2
MOST_PER_STUDENT = 4.0  # s of processor time
MOST_GROWTH = 13  # for ten times the places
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


def time_to_plan(places: int) -> float:
    """Return the processor's seconds for a user's Dijkstra on a ladder of so many places."""
    rows = [f"p{one},p{one + step},{step}" for one in range(places - 2) for step in (1, 2)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "ladder.csv")
        file.write_text("\n".join(["from,to,cost", *rows]))
        ladder = mazebot.load(file)
    planner = str(REPOSITORY / "examples/cheapest_first.py")
    timer = timeit.Timer(lambda: mazebot.solve(ladder, planner), timer=time.process_time)
    return min(timer.repeat(5, 1))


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
    growth = time_to_plan(20_000) / time_to_plan(2_000)
    print(f"a user's plan takes {growth:.1f} times as long on 20,000 places as on 2,000")
    targets.check(growth < MOST_GROWTH, "a plan's time grows as its network does")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
