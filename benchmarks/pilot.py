"""What the simulator and the pilot cost: the processor time of a step and a run, and memory.

python benchmarks/pilot.py CONTEST_MAZE    (the figures in the manual are for classic/apec2019.txt)
"""

import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

import mazebot
from mazebot.core.geometry import as_columns
from mazebot.maze.floor.walls import Walls
from mazebot.robot.signals import Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import TICK, Simulator
from mazebot.sim.world import World

TIMES_THE_PEER, TIMES_REAL_TIME = 20, 40
MOST_STEP, MOST_MEMORY = 20.0, 300  # ms at the 99th percentile, and MB
CELL = 0.5  # m
ROUNDS, STEPS = 7, 40
LARGE, LARGE_TIME = 51, 2400  # cells a side, ten times a contest maze's area; and s driven there

_TURNING = Command(0.0, 0.5)


def our_step(world: World) -> Callable[[], object]:
    """One tick, with a scan. In a run, three ticks without one come between."""
    simulator = Simulator(replace(world, lidar=replace(world.lidar, period=TICK)))
    simulator.command(_TURNING)
    return simulator.tick


def peers_step(world: World) -> Callable[[], object]:
    """The same walls, robot and 360 beams in ir-sim."""
    import irsim

    lidar = {
        "name": "lidar2d",
        "range_max": 3.5,
        "angle_range": 6.2832,
        "number": 360,
        "noise": True,
    }
    robot = {"kinematics": {"name": "diff"}, "shape": {"name": "circle", "radius": 0.1}}
    boards = [
        {"shape": {"name": "polygon", "vertices": outline}, "state": [0, 0, 0]}
        for outline in as_columns(world.walls.outlines).tolist()
    ]
    scene = {
        "world": {"width": 9, "height": 9, "step_time": TICK},
        "robot": [robot | {"state": list(world.start), "sensors": [lidar]}],
        "obstacle": boards,
    }
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "maze.yaml").write_text(yaml.safe_dump(scene))
        peer = irsim.make(
            f"{folder}/maze.yaml", display=False, disable_all_plot=True, log_level="ERROR"
        )
    return lambda: peer.step(np.array(_TURNING)[:, None])


def simulator_steps(maze: str) -> list[float]:
    """In ms, the median of rounds that take turns: ours, then the peer's with an obstacle for each
    cell's wall, as the file has them, and for each run of walls in a line.
    """
    world = RunSettings(maze, cell_size=CELL).build()
    runs = zip(world.walls.starts, world.walls.ends, strict=True)
    pieces = Walls.along([np.linspace(a, b, round(abs(b - a) / CELL) + 1) for a, b in runs])
    steps = our_step(world), peers_step(replace(world, walls=pieces)), peers_step(world)
    times: list[list[float]] = [[] for _ in steps]
    for _ in range(ROUNDS):
        for step, taken in zip(steps, times, strict=True):
            began = time.process_time()
            for _ in range(STEPS):
                step()
            taken.append(1000 * (time.process_time() - began) / STEPS)
    return [statistics.median(taken) for taken in times]


def drive(settings: RunSettings) -> tuple[str, float, float, float]:
    """The result, times real time, the pilot's 99th percentile in ms, and the peak in MB."""
    trial, times = SimulatedRun(settings.build(), settings.algorithm_name), []
    step = trial.pilot.step

    def timed(*arguments: Any) -> Command:
        began = time.process_time()
        command = step(*arguments)
        times.append(1000 * (time.process_time() - began))
        return command

    trial.pilot.step = timed  # type: ignore[method-assign, assignment]
    began = time.process_time()
    result = trial.finish()
    pace = result.sim_time / (time.process_time() - began)
    told = f"{result.outcome} after {result.sim_time:.0f} s, worst step {max(times):.0f} ms"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return told, pace, float(np.percentile(times, 99)), peak


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    contest, is_met = sys.argv[1], True
    large = mazebot.generate(LARGE, LARGE, seed=1, braid=0.2).between(goal=(0, 0))
    runs = [
        RunSettings(maze, name, max_time=LARGE_TIME)
        for maze in (contest, large)
        for name in ("tremaux", "explorer")
    ]
    for settings in [*runs, RunSettings(large, "pledge", max_time=LARGE_TIME)]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            told, pace, step, peak = pool.submit(drive, settings).result()
        name = f"{LARGE}x{LARGE}" if settings.maze is large else Path(contest).name
        print(
            f"{name}, {settings.algorithm}: {pace:.0f} times real time, "
            f"99th percentile {step:.1f} ms, {peak:.0f} MB ({told})",
            flush=True,
        )
        is_met &= step < MOST_STEP and peak < MOST_MEMORY
        is_met &= settings.maze is large or pace >= TIMES_REAL_TIME
    ours, by_cell, by_run = simulator_steps(contest)
    print(f"A step with a scan: {ours:.2f} ms")
    for what, peers in (("cell's wall", by_cell), ("run of walls", by_run)):
        print(f"ir-sim, with an obstacle for each {what}: {peers:.1f} ms, {peers / ours:.0f} times")
    is_met &= by_cell / ours >= TIMES_THE_PEER
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
