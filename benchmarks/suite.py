"""How often, how cleanly and how fast the robot gets out of the two suites, by `mazebot bench`.

python benchmarks/suite.py [FIRST SEED]    (it resumes from the folder `bench`)
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from earlier import RELEASED, REPOSITORY, source_at

FIRST_SEED, SEEDS, COMPARED = 90000, 167, 100  # only so many are run by the release too
SUCCESSES = 0.995
SPEED, OF_TREMAUX = 0.145, 0.7  # m/s on a Burger, and a ratio of times
OF_THE_RELEASE = 1.05  # of its total time
WALKERS = ("pledge", "tremaux", "explorer")

Runs = list[dict[str, Any]]


def bench(name: str, maze: str, first: int, seeds: int, source: Path = REPOSITORY) -> Runs:
    """Run the bench of that source, which prints its table."""
    folder, algorithms = f"bench/{name}", ",".join(WALKERS)
    command = f"bench {maze} --seeds {first}-{first + seeds - 1} --algorithm {algorithms}"
    subprocess.run(
        [sys.executable, "-m", "mazebot", *command.split(), "-o", folder],
        env=os.environ | {"PYTHONPATH": str(source / "game")},
    )
    with open(f"{folder}/runs.json", encoding="utf-8") as file:
        runs: Runs = json.load(file)["runs"]
    return runs


def total(runs: Runs, figure: str) -> float:
    return sum(run[figure] or 0.0 for run in runs)


def main() -> int:
    first = int(sys.argv[1]) if sys.argv[1:] else FIRST_SEED
    in_the_field = bench("field", "field", first, SEEDS)
    runs = bench("suite", "suite", first, SEEDS)
    with source_at(RELEASED) as source:
        released = bench("released", "suite", first, COMPARED, source)
    both = runs + in_the_field

    by_name = {name: [run for run in runs if run["algorithm"] == name] for name in WALKERS}
    is_met = not any(run["contacts"] or run["reason"].startswith("false") for run in both)
    is_met &= total(both, "success") >= SUCCESSES * len(both)
    for name, own in by_name.items():
        burgers = [run for run in own if run["robot"] == "burger"]
        speed = total(burgers, "distance") / total(burgers, "time")
        print(f"{name}: {speed:.3f} m/s in its {len(burgers)} runs on a Burger")
        before = [run for run in released if run["algorithm"] == name]
        now = total(own[:COMPARED], "time")
        print(f"{name}: {now / total(before, 'time'):.3f} of the time at {RELEASED}")
        is_met &= speed >= SPEED
    of_release = total(runs[: len(released)], "time") / total(released, "time")
    of_tremaux = total(by_name["explorer"], "time") / total(by_name["tremaux"], "time")
    print(f"All three take {of_release:.3f} of the time at {RELEASED}")
    print(f"The explorer takes {of_tremaux:.3f} of Trémaux's total time")
    is_met &= of_release <= OF_THE_RELEASE and of_tremaux <= OF_TREMAUX
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
