"""How often, how cleanly and how fast the robot gets out of the three suites, by `mazebot bench`.

If it is interrupted, the same command resumes.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from measuring import Targets, add_seeds, parser_for, seeds_of

from mazebot.core.outcome import Cause, Outcome

ALGORITHMS = ("pledge", "tremaux", "explorer")
LEAST_SUCCESS_RATE = 0.995  # in suite and field
LEAST_RIGHT_IN_CLASSROOM = 290 / 300
LEAST_SPEED = 0.145  # m/s on a Burger
MOST_OF_TREMAUX = 0.7  # the explorer's time divided by Trémaux's

Runs = list[dict[str, Any]]


def bench(suite: str, seeds: range, output: Path) -> Runs:
    """Run a bench, which prints its own table. Print its failures, and return all its runs."""
    print(f"In {suite}:", flush=True)
    folder = output / suite
    words = [suite, f"--seeds={seeds[0]}-{seeds[-1]}", f"--algorithm={','.join(ALGORITHMS)}"]
    status = subprocess.call([sys.executable, "-m", "mazebot", "bench", *words, "-o", folder])
    if status not in (0, 1):
        sys.exit(status)
    runs: Runs = json.loads((folder / "runs.json").read_bytes())["runs"]
    for run in runs:
        if not run["success"]:
            print(f"  {run['command']}\n    {run['outcome']}: {run['reason']}")
    solved = [run for run in runs if run["success"] and run["outcome"] == Outcome.SOLVED]
    alone = sum(run["recoveries"] == 0 for run in solved)
    print(f"{total(runs, 'success'):.0f} of {len(runs)} runs are right.", end=" ")
    print(f"The rule alone got out in {alone} of the {len(solved)} that are solved.")
    return runs


def total(runs: Runs, figure: str) -> float:
    return sum(run[figure] or 0.0 for run in runs)


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=90000, count=167)
    parser.add_argument("-o", "--output", type=Path, default="bench", help="for the reports")
    arguments = parser.parse_args()
    in_suite = bench("suite", seeds_of(arguments), arguments.output)
    in_both = in_suite + bench("field", seeds_of(arguments), arguments.output)
    in_classroom = bench("classroom", seeds_of(arguments), arguments.output)
    in_all = in_both + in_classroom

    targets = Targets()
    causes = {Cause(run["cause"]) for run in in_all}
    targets.check(not causes & {Cause.FALSE_SOLVED, Cause.FALSE_NO_EXIT}, "no false claim")
    targets.check(not total(in_all, "contacts"), "no contact")
    rate = total(in_both, "success") / len(in_both)
    targets.check(rate >= LEAST_SUCCESS_RATE, f"{LEAST_SUCCESS_RATE:.1%} successes")
    rate = total(in_classroom, "success") / len(in_classroom)
    targets.check(rate >= LEAST_RIGHT_IN_CLASSROOM, "290 of 300 right in classroom")

    runs_of = {name: [run for run in in_suite if run["algorithm"] == name] for name in ALGORITHMS}
    for name, runs in runs_of.items():
        if on_burger := [run for run in runs if run["robot"] == "burger"]:
            speed = total(on_burger, "distance") / total(on_burger, "time")
            print(f"{name}: {speed:.3f} m/s in its {len(on_burger)} runs on a Burger in suite")
            targets.check(speed >= LEAST_SPEED, f"{LEAST_SPEED} m/s")
    of_tremaux = total(runs_of["explorer"], "time") / total(runs_of["tremaux"], "time")
    print(f"The explorer takes {of_tremaux:.3f} of Trémaux's total time in suite")
    targets.check(of_tremaux <= MOST_OF_TREMAUX, f"{MOST_OF_TREMAUX} of Trémaux's time")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
