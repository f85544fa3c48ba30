"""How the robot does in the 50 test worlds of the BARN Challenge: a field of posts, and a goal.

The worlds are not bundled. They are in `jackal_helper/worlds/BARN` of the repository
Daffan/the-barn-challenge (MIT), whose `run.py` gives the start, the goal and the score.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from measuring import Targets, parser_for

from mazebot.core.outcome import Cause, Outcome
from mazebot.runs.simulated_run import FinishedRun, SimulatedRun
from mazebot.sim.run_settings import RunSettings

TEST_WORLDS = range(0, 300, 6)
JACKAL = Path(__file__).with_name("jackal.yaml")
START = -2.25 + 3j  # m
HEADING = 1.57  # rad
GOAL = START + 10j

# The challenge's rule
UNDER_WAY = 0.1  # m from the start, where its clock starts
NEAR_THE_GOAL = 1.0  # m
TIME_LIMIT = 100.0  # s
BEST_SPEED = 2.0  # m/s
PATH_CELL = 0.15  # m
PATH_CORNER = -4.575 + 5.075j  # m

LONGEST_RUN = 200.0  # s
LEAST_SOLVED = 48
LEAST_SUCCESSES = 49
LEAST_SCORE = 0.22


class Attempt(NamedTuple):
    """One run: our own result, and the challenge's score, which is 0 for a failure."""

    result: FinishedRun
    score: float


def best_time(folder: Path, number: int) -> float:
    """The seconds that the world's own path takes at the challenge's best speed."""
    x, y = np.load(folder / "path_files" / f"path_{number}.npy").T
    path = np.concatenate([[START], PATH_CORNER + PATH_CELL * (x + 1j * y), [GOAL]])
    return float(np.abs(np.diff(path)).sum() / BEST_SPEED)


def attempt(folder: Path, number: int) -> Attempt:
    settings = RunSettings(
        str(folder / f"world_{number}.world"),
        "explorer",
        str(JACKAL),
        seed=number,
        start=(START.real, START.imag, HEADING),
        goal=(GOAL.real, GOAL.imag),
        max_time=LONGEST_RUN,
    )
    run = SimulatedRun(settings.build(), "explorer")
    simulator = run.simulator
    while not run.result and abs(simulator.base.pose.position - START) < UNDER_WAY:
        run.tick()
    began = simulator.time
    while not run.result and abs(simulator.base.pose.position - GOAL) > NEAR_THE_GOAL:
        run.tick()
    seconds = simulator.time - began
    is_success = not (run.result or simulator.referee.contacts) and seconds < TIME_LIMIT
    best = best_time(folder, number)
    score = best / min(max(seconds, 2 * best), 8 * best) if is_success else 0.0
    return Attempt(run.finish(), score)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("folder", type=Path, help="that holds world_0.world and path_files")
    folder = parser.parse_args().folder
    if not (folder / "path_files").is_dir():
        parser.error(f"{folder} is not BARN's folder of worlds: it has no path_files")
    with ProcessPoolExecutor() as pool:
        attempts = list(pool.map(partial(attempt, folder), TEST_WORLDS))
    for number, (result, score) in zip(TEST_WORLDS, attempts, strict=True):
        if result.outcome is not Outcome.SOLVED or not score:
            print(f"world {number}: {result.cause}, score {score:.3f}")
    solved = sum(result.outcome is Outcome.SOLVED for result, _ in attempts)
    false = sum(result.cause is Cause.FALSE_SOLVED for result, _ in attempts)
    successes = sum(score > 0 for _, score in attempts)
    mean_score = fmean(score for _, score in attempts)
    print(f"{solved} of {len(attempts)} are solved, and {false} are claimed falsely.")
    print(f"By the challenge's rule {successes} succeed, with a mean score of {mean_score:.3f}.")
    targets = Targets()
    targets.check(solved >= LEAST_SOLVED, f"{LEAST_SOLVED} solved")
    targets.check(not false, "no false claim")
    targets.check(successes >= LEAST_SUCCESSES, f"{LEAST_SUCCESSES} successes")
    targets.check(mean_score >= LEAST_SCORE, f"a mean score of {LEAST_SCORE}")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
