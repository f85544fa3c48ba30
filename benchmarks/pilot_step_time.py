"""The processor time of the pilot's step and of a whole run, and the memory, in large mazes."""

import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from measuring import Targets, in_new_process, parser_for, peak_memory, seconds_of

import mazebot
from mazebot.robot.signals import Command
from mazebot.runs.make_run import RunRequest
from mazebot.sim.run_settings import RunSettings

LARGE_SIDE = 51  # cells; the area is ten times that of a contest maze
LEAST_PACE = 40  # times real time, in the contest maze
MOST_STEP = 20.0  # ms, at the 99th percentile
MOST_MEMORY = 300  # MB


class Cost(NamedTuple):
    """What one run has cost."""

    ending: str
    pace: float  # simulated seconds in one second of processor time
    slow_step: float  # ms, at the 99th percentile
    worst_step: float  # ms
    memory: float  # MB


def cost_of(settings: RunSettings) -> Cost:
    run = RunRequest.of(settings).start()
    step = run.pilot.step
    step_times = []

    def timed_step(*arguments: Any) -> Command:
        began = time.process_time()
        command = step(*arguments)
        step_times.append(1000 * (time.process_time() - began))
        return command

    run.pilot.step = timed_step  # type: ignore[method-assign, assignment]
    seconds = seconds_of(run.finish)
    result = run.stop()
    return Cost(
        ending=f"{result.outcome} after {result.sim_time:.0f} s",
        pace=result.sim_time / seconds,
        slow_step=float(np.percentile(step_times, 99)),
        worst_step=max(step_times),
        memory=peak_memory(),
    )


def report(maze_name: str, settings: RunSettings, targets: Targets) -> Cost:
    cost = in_new_process(cost_of, settings)
    print(
        f"{maze_name}, {settings.algorithm}: {cost.pace:.0f} times real time, "
        f"99th percentile {cost.slow_step:.1f} ms, worst {cost.worst_step:.0f} ms, "
        f"{cost.memory:.0f} MB ({cost.ending})",
        flush=True,
    )
    targets.check(cost.slow_step < MOST_STEP, f"a step under {MOST_STEP:g} ms")
    targets.check(cost.memory < MOST_MEMORY, f"under {MOST_MEMORY} MB")
    return cost


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("maze", help="a 16x16 contest maze, such as classic/apec2019.txt")
    parser.add_argument("--max-time", type=float, default=2400, help="simulated s for each run")
    arguments = parser.parse_args()
    targets = Targets()
    for algorithm in ("tremaux", "explorer"):
        settings = RunSettings(arguments.maze, algorithm, max_time=arguments.max_time)
        cost = report(Path(arguments.maze).name, settings, targets)
        targets.check(cost.pace >= LEAST_PACE, f"{LEAST_PACE} times real time")
    large = mazebot.generate(LARGE_SIDE, LARGE_SIDE, seed=1, braid=0.2).between(goal=(0, 0))
    for algorithm in ("tremaux", "explorer", "pledge"):
        settings = RunSettings(large, algorithm, max_time=arguments.max_time)
        report(f"{LARGE_SIDE}x{LARGE_SIDE}", settings, targets)
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
