"""The processor time of a step of the simulator, beside ir-sim, and how fast a `drive` runs.

It needs `pip install '.[bench]'`.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from timeit import timeit

import irsim
import numpy as np
import yaml
from measuring import Targets, parser_for

from mazebot.core.geometry import as_columns
from mazebot.maze.floor.walls import Walls
from mazebot.robot.signals import Command
from mazebot.runs.make_run import RunRequest, make_run
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import TICK, Simulator
from mazebot.sim.world import World

CELL = 0.5  # m
STEPS = 40  # in each round
DRIVEN_FOR = 300  # s
LEAST_TIMES_THE_PEER = 20
LEAST_PACE = 200  # times real time

TURNING = Command(0.0, 0.5)
DRIVES = {"standing": "0, 0", "circling": "0.02, 0.8", "pushing at a wall": "0.1, 0"}

Step = Callable[[], object]


def our_step(world: World) -> Step:
    """One tick, with a scan. In a run, only every fourth tick has a scan."""
    simulator = Simulator(replace(world, lidar=replace(world.lidar, period=TICK)))
    simulator.command(TURNING)
    return simulator.tick


def peers_step(world: World) -> Step:
    """The same walls, robot and 360 beams in ir-sim."""
    lidar = {
        "name": "lidar2d",
        "range_max": 3.5,
        "angle_range": 6.2832,
        "number": 360,
        "noise": True,
    }
    robot = {
        "kinematics": {"name": "diff"},
        "shape": {"name": "circle", "radius": 0.1},
        "state": list(world.start),
        "sensors": [lidar],
    }
    boards = [
        {"shape": {"name": "polygon", "vertices": outline}, "state": [0, 0, 0]}
        for outline in as_columns(world.walls.outlines).tolist()
    ]
    scene = {
        "world": {"width": 9, "height": 9, "step_time": TICK},
        "robot": [robot],
        "obstacle": boards,
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "maze.yaml")
        file.write_text(yaml.safe_dump(scene))
        peer = irsim.make(str(file), display=False, disable_all_plot=True, log_level="ERROR")
    return lambda: peer.step(np.array(TURNING)[:, None])


def cut_at_each_cell(walls: Walls) -> Walls:
    lines = [
        np.linspace(start, end, round(abs(end - start) / CELL) + 1)
        for start, end in zip(walls.starts, walls.ends, strict=True)
    ]
    return Walls.along(lines)


def median_times(steps: list[Step], rounds: int) -> list[float]:
    """Return each step's time in ms. They take turns, because a machine's speed varies."""
    times: list[list[float]] = [[] for _ in steps]
    for _ in range(rounds):
        for step, its_times in zip(steps, times, strict=True):
            its_times.append(1000 * timeit(step, timer=time.process_time, number=STEPS) / STEPS)
    return [statistics.median(its_times) for its_times in times]


def report_steps(maze: str, rounds: int, targets: Targets) -> None:
    world = RunSettings(maze, cell_size=CELL).build()
    in_pieces = replace(world, walls=cut_at_each_cell(world.walls))
    steps = [our_step(world), peers_step(in_pieces), peers_step(world)]
    ours, by_cell, by_line = median_times(steps, rounds)
    print(f"A step with a scan: {ours:.2f} ms")
    for what, peers in (("cell's wall", by_cell), ("line of walls", by_line)):
        print(f"ir-sim, with an obstacle for each {what}: {peers:.1f} ms, {peers / ours:.0f} times")
    is_faster = by_cell / ours >= LEAST_TIMES_THE_PEER
    targets.check(is_faster, f"{LEAST_TIMES_THE_PEER} times as fast as ir-sim")


def report_drives(targets: Targets) -> None:
    for name, command in DRIVES.items():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "trivial.py")
            file.write_text(f"def drive(scan, odom):\n    return {command}\n")
            request = RunRequest.of(RunSettings(algorithm=str(file), max_time=DRIVEN_FOR))
            began = time.process_time()
            result = make_run(request)
            pace = result.sim_time / (time.process_time() - began)
        print(f"A drive that is {name}: {pace:.0f} times real time")
        targets.check(pace >= LEAST_PACE, f"a drive at {LEAST_PACE} times real time")


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("maze", help="a 16x16 contest maze, such as classic/apec2019.txt")
    parser.add_argument("--rounds", type=int, default=7, help=f"of {STEPS} steps each")
    arguments = parser.parse_args()
    targets = Targets()
    report_steps(arguments.maze, arguments.rounds, targets)
    report_drives(targets)
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
