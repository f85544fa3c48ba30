"""How often, how cleanly and how fast the robot gets out of the suite, by `mazebot bench`.

python benchmarks/suite.py [FIRST SEED]    (it resumes from the folder `bench`)
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from earlier import RELEASED, REPOSITORY, source_at

FIRST_SEED, SEEDS, OTHER_SEEDS = 61300, 100, 20
SECOND_RUNS = 200  # they are short, so that one detour moves the ratio of a hundred by 0.01
SUCCESSES = 99
SPEED, OF_TREMAUX, OF_THE_BOUND = 0.145, 0.7, 1.15  # m/s on a Burger, and two ratios of times
OF_THE_RELEASE = 1.03  # of its total time
WALKERS = ("pledge", "tremaux", "explorer")

Runs = list[dict[str, Any]]


def bench(name: str, first: int, seeds: int, options: str, source: Path = REPOSITORY) -> Runs:
    """Run the bench of that source, which prints its table."""
    folder = f"bench/{name}"
    command = f"bench --seeds {first}-{first + seeds - 1} -o {folder} {options}".split()
    subprocess.run(
        [sys.executable, "-m", "mazebot", *command],
        env=os.environ | {"PYTHONPATH": str(source / "game")},
    )
    with open(f"{folder}/runs.json", encoding="utf-8") as file:
        runs: Runs = json.load(file)["runs"]
    return runs


def total(runs: Runs, figure: str) -> float:
    return sum(run[figure] or 0.0 for run in runs)


def main() -> int:
    first = int(sys.argv[1]) if sys.argv[1:] else FIRST_SEED
    runs = bench("walkers", first, SEEDS, f"--algorithm {','.join(WALKERS)}")
    with source_at(RELEASED) as source:
        released = bench("released", first, SEEDS, f"--algorithm {','.join(WALKERS)}", source)
    second = bench("second", first, SECOND_RUNS, "--algorithm explorer --robot burger --second-run")
    bench("others", first, OTHER_SEEDS, "--algorithm ball-of-string,wave,a-star")
    bench("sonar", first, OTHER_SEEDS // 2, "--algorithm pledge --lidar sonar plain g-trap spiral")

    by_name = {name: [run for run in runs if run["algorithm"] == name] for name in WALKERS}
    is_met = not any(run["contacts"] or run["reason"].startswith("false") for run in runs)
    for name, own in by_name.items():
        burgers = [run for run in own if run["robot"] == "burger"]
        speed = total(burgers, "distance") / total(burgers, "time")
        print(f"{name}: {speed:.3f} m/s in its {len(burgers)} runs on a Burger")
        before = [run for run in released if run["algorithm"] == name]
        ratio = total(own, "time") / total(before, "time")
        worse = sum(old["success"] > new["success"] for old, new in zip(before, own, strict=True))
        print(f"{name}: {ratio:.3f} of the time at {RELEASED}, and {worse} new failures")
        is_met &= ratio <= OF_THE_RELEASE and not worse
        is_met &= total(own, "success") >= SUCCESSES and speed >= SPEED
    of_tremaux = total(by_name["explorer"], "time") / total(by_name["tremaux"], "time")
    of_the_bound = total(second, "time") / total(second, "shortest_time")
    print(f"The explorer takes {of_tremaux:.3f} of Trémaux's total time")
    print(f"The second runs take {of_the_bound:.3f} times the total of their bounds")
    is_met &= total(second, "success") >= SUCCESSES / SEEDS * SECOND_RUNS
    is_met &= of_tremaux <= OF_TREMAUX and of_the_bound <= OF_THE_BOUND
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
