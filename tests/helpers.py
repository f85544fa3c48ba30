import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil

from mazebot.algorithms.engine.algorithm import AlongWalls
from mazebot.algorithms.pledge import Pledge
from mazebot.algorithms.registry import algorithm_named
from mazebot.core.geometry import Pose
from mazebot.maze.cells.grid import Turn
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats.micromouse import parse
from mazebot.robot.mission import Mission
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.world import World

EXAMPLES = Path(__file__).parents[1] / "examples"
EXAMPLE = str(EXAMPLES / "least_walked.py")
HANDED_IN = Path(__file__).parent / "grading/handed_in"  # right answers, and typical mistakes

SMALL_TEXT = """\
o---o---o---o
|           |
o   o---o   o
|   | S     |
o   o---o---o
|            
o---o---o---o
"""  # noqa: W291
SMALL = parse(SMALL_TEXT)
CLOSED_TEXT = SMALL_TEXT.replace("|            \n", "|           |\n")
CLOSED = parse(CLOSED_TEXT)


class _HeadingOnly(Pledge):
    def may_let_go(self):
        return self.counter % 4 == 0


HEADING_ONLY_PLEDGE = AlongWalls(
    _HeadingOnly, Turn.RIGHT, name="heading-only", title="Heading only"
)


def boards(*lines):
    return Walls.along([np.array(line, complex) for line in lines])


def legs_at(x):
    spots = np.array([x + 0.09j, x - 0.09j])
    return Walls(spots, spots + 0.001, 0.11)


def box(left, bottom, right, top):
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    return [complex(*corner) for corner in corners]


def simulated_run_of(maze=SMALL, algorithm="tremaux", mission=None, lidar=None, **settings):
    world = RunSettings(maze, **settings).build()
    world = replace(
        world, mission=replace(world.mission, **mission or {}), lidar=lidar or world.lidar
    )
    return SimulatedRun(
        world, algorithm_named(algorithm) if isinstance(algorithm, str) else algorithm
    )


def simulated_run_among(walls, algorithm="pledge", start=(0, 0, 0), **mission):
    world = World(walls, Pose(*start), Mission(**{"max_time": 200} | mission))
    return SimulatedRun(world, algorithm_named(algorithm))


def run_until(run, time):
    while run.simulator.time < time and run.result is None:
        run.tick()


def tamper(run, scans=lambda scan: scan, odometry=lambda reading: reading):
    """Change what the pilot senses. Returns the growing list of its stamps and commands."""
    step, commands = run.pilot.step, []

    def tampered(scan, readings, driver):
        command = step(scans(scan), [new for old in readings if (new := odometry(old))], driver)
        commands.append((scan.stamp, command))
        return command

    run.pilot.step = tampered
    return commands


def pose_error(run):
    believed = run.simulator.world.start.then(run.pilot.pose)
    return run.simulator.base.pose.move_to(believed)


def assert_escapes(run):
    result = run.finish()
    assert (result.outcome, result.contacts) == ("solved", 0), result
    return result


def python(*words):
    return shlex.join([sys.executable, *map(str, words)])


def running_in(folder):
    """The other processes that work in that folder."""
    everyone = psutil.process_iter(["cwd", "cmdline"])
    others = [one.info for one in everyone if one.pid != os.getpid() and one.info["cmdline"]]
    return [one["cmdline"] for one in others if one["cwd"] == str(folder)]
