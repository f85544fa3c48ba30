"""How often, how cleanly and how fast the robot gets out of the seeded 6x6 mazes.

python benchmarks/escape.py [--first-seed N] [--mazes N] [--jobs N] [--every-robot | --others]
"""

import argparse
import math
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from mazebot.outcome import Outcome
from mazebot.sim.referee import RunResult
from mazebot.sim.samples import case
from mazebot.sim.settings import Settings
from mazebot.sim.suite import SOLD_WITH
from mazebot.sim.trial import Trial
from mazebot.solvers.catalogue import robot_algorithm_named

ESCAPES = 57 / 60
MEAN_SPEED = 0.13  # m/s
TIMES_REAL_TIME = 15


def drive(settings: Settings) -> RunResult:
    return Trial(settings.build(), robot_algorithm_named(settings.algorithm_name)).finish()


def report(title: str, results: dict[Settings, RunResult]) -> bool:
    """Print the figures, and return whether they meet the targets."""
    clean = {s: r for s, r in results.items() if r.outcome is Outcome.SOLVED and not r.contacts}
    for settings in results.keys() - clean.keys():
        print(f"  {results[settings]}\n    {settings}")
    runs = results.values()
    false_solved = sum(run.reason.startswith("false solved") for run in runs)
    sim_time = sum(run.sim_time for run in runs)
    speed = sum(run.distance for run in runs) / sim_time
    pace = sim_time / sum(run.wall_time for run in runs)
    print(
        f"{title}: {len(clean)} of {len(runs)} out without contact, "
        f"{sum(run.contacts for run in runs)} contacts, {false_solved} false solved\n"
        f"  {sim_time / len(runs):.0f} s a run; {speed:.3f} m/s "
        f"(slowest {min(run.distance / run.sim_time for run in runs):.3f}); "
        f"{pace:.1f} times real time (slowest {min(r.sim_time / r.wall_time for r in runs):.1f})",
        flush=True,
    )
    enough = len(clean) >= math.ceil(ESCAPES * len(runs))
    return enough and not false_solved and speed >= MEAN_SPEED and pace >= TIMES_REAL_TIME


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=3000)
    parser.add_argument("--mazes", type=int, default=60)
    parser.add_argument("--jobs", type=int, help="processes; each run uses one core")
    parser.add_argument("--every-robot", action="store_true", help="with each of its lidars")
    parser.add_argument("--others", action="store_true", help="algorithms, shapes and the sonar")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.mazes)
    algorithms = ("pledge", "tremaux")
    if arguments.every_robot:
        groups = {
            f"{robot}, {lidar}": [case(s, a, robot, lidar) for s in seeds for a in algorithms]
            for robot, lidars in SOLD_WITH.items()
            for lidar in lidars
        }
    elif arguments.others:
        names = ("ball-of-string", "wave", "a-star")
        groups = {name: [case(s, name) for s in seeds] for name in names}
        groups["round"] = [Settings(None, algorithms[s % 2], seed=s, shape="round") for s in seeds]
        groups["sonar"] = [replace(case(3 * s, "pledge"), lidar="sonar") for s in seeds]  # square
    else:
        groups = {algorithm: [case(s, algorithm) for s in seeds] for algorithm in algorithms}
    with ProcessPoolExecutor(arguments.jobs) as pool:
        met = [
            report(title, dict(zip(cases, pool.map(drive, cases), strict=True)))
            for title, cases in groups.items()
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
