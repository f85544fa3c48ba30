"""Compare the built-in simulator's scans with Gazebo's, from random poses in a user's world.

python -m tests.gazebo.scan_agreement WORLD...
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.gazebo.install import RELAY, Gazebo
from mazebot.gazebo.world import set_pose_request, world_sdf
from mazebot.runs.nodes import environment_for
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.simulator import Simulator
from mazebot.system.processes import ProcessTree

WITHIN = 0.03  # m; three standard deviations of the noise of Gazebo's lidar
REACH = 3.5  # m


def poses_in(world, count):
    random = np.random.default_rng(0)
    low, high = world.walls.extent
    poses = []
    while len(poses) < count:
        pose = Pose(*random.uniform((low.real, low.imag, -3), (high.real, high.imag, 3)).tolist())
        is_among_walls = 0.25 < world.walls.clearance(pose.position) < 1.5
        if is_among_walls and not world.sdf.is_solid_at(pose.position):
            poses.append(pose)
    return poses


def our_scan(world):
    simulator = Simulator(world)
    while (scan := simulator.tick()[1]) is None:
        pass
    return scan.ranges


def gazebos_scan(messages, pose):
    """Wait until the robot has stood at the pose for three scans."""
    scans = 0
    is_there = False
    for topic, _stamp, *fields in messages:
        if topic != "scan":
            is_there = Pose(*fields[0]).gap_to(pose) < 0.01
        elif is_there and (scans := scans + 1) == 3:
            return np.array(fields[-1])
    raise AssertionError("Gazebo has ended")


def shares_alike(file, count=20):
    """Return, for each pose, the share of the beams that agree. Gazebo's have their noise."""
    world = RunSettings(file, lidar="ideal").build()
    gazebo = Gazebo.find()
    tree = ProcessTree()
    environment = gazebo.environment(environment_for(os.environ, network=False)) | tree.mark
    environment["GZ_SIM_RESOURCE_PATH"] = os.pathsep.join(map(str, world.sdf.model_folders))
    quiet = {"env": environment, "stderr": subprocess.DEVNULL, "text": True}
    with ExitStack() as stack:
        path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "world.sdf")
        path.write_text(world_sdf(world, 2), encoding="utf-8")
        server = [gazebo.program, "sim", "-s", "-r", "--headless-rendering", path]
        stack.enter_context(subprocess.Popen(server, stdout=subprocess.DEVNULL, **quiet))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = [gazebo.python(), RELAY, "maze/ground_truth"]
        relay = stack.enter_context(subprocess.Popen(command, **pipes, **quiet))
        stack.callback(tree.end)
        messages = (json.loads(line) for line in relay.stdout if line.startswith('["'))
        gazebos_scan(messages, world.start)
        shares = []
        for pose in poses_in(world, count):
            moved = replace(world, start=pose)
            subprocess.check_output([gazebo.program, *set_pose_request(moved)], **quiet)
            scans = np.minimum([our_scan(moved), gazebos_scan(messages, pose)], REACH)
            shares.append(np.mean(np.abs(scans[0] - scans[1]) <= WITHIN))
    return np.array(shares)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        shares = shares_alike(name)
        print(f"{name}: {shares.mean():.1%} of the beams agree; at worst {shares.min():.1%}")
