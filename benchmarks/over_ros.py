"""Whether `maze_solver` keeps up with a simulator that runs ahead and never waits for it.

python benchmarks/over_ros.py [--speed X] [--first-seed N] [--mazes N]
"""

import argparse
import os
import subprocess
import sys
import time

import rclpy
from geometry_msgs.msg import TwistStamped
from rclpy.node import Node
from rosgraph_msgs.msg import Clock

from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.messages import from_twist, values_of
from mazebot.runs.nodes import on_this_machine
from mazebot.sim.samples import case
from mazebot.sim.simulator import TICK, Simulator
from mazebot_ros.common import messages, topics
from mazebot_ros.common.polled_subscription import PolledSubscription

DISCOVERY = 1.0  # s for the last topics to be matched


def race(node: Node, simulator: Simulator, speed: float) -> bool:
    """Print the figures, and return whether it got out cleanly."""
    clock, scans, odometry = (t.publisher(node) for t in (topics.CLOCK, topics.SCAN, topics.ODOM))
    commands = PolledSubscription(
        node, topics.Topic(topics.CMD_VEL, TwistStamped, requested=topics.RELIABLE)
    )
    statuses = PolledSubscription(node, topics.STATUS)
    while not (scans.get_subscription_count() and node.count_publishers(topics.CMD_VEL)):
        time.sleep(0.1)
    time.sleep(DISCOVERY)
    simulator.referee.start_clock()
    began, sent, answered, verdict = time.monotonic(), 0, -len(list(commands)), None
    while verdict is None:
        time.sleep(max(0, began + (simulator.time + TICK) / speed - time.monotonic()))
        reading, scan = simulator.tick()
        for command in commands:
            simulator.command(from_twist(command))
            answered += 1
        clock.publish(Clock(clock=messages.to_time(simulator.time)))
        odometry.publish(messages.to_odometry(reading, simulator.base.velocity))
        if scan is not None:
            scans.publish(messages.to_scan(scan, simulator.world.lidar.period))
            sent += 1
        for status in statuses:
            if status.message in list(Outcome):
                verdict = Verdict(
                    Outcome(status.message), Cause.UNSTATED, values_of(status)["reason"]
                )
    result = simulator.referee.judge(verdict)
    pace = result.sim_time / result.wall_time
    print(f"  {result}; {pace:.1f} times real time, {answered} commands for {sent} scans")
    return result.outcome is Outcome.SOLVED and not result.contacts


def drive(seed: int, algorithm: str, speed: float) -> bool:
    world = case(seed, algorithm).build()
    parameters = {"use_sim_time": True, "algorithm": algorithm, "max_time": world.mission.max_time}
    words = [word for name, value in parameters.items() for word in ("-p", f"{name}:={value}")]
    command = [sys.executable, "-m", "mazebot_ros.maze_solver", "--ros-args", *words]
    node = Node("free_running_robot")
    with subprocess.Popen([*command, "--log-level", "warn"]) as solver:
        try:
            return race(node, Simulator(world), speed)
        finally:
            solver.terminate()
            node.destroy_node()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--speed", type=float, default=15, help="times real time")
    parser.add_argument("--first-seed", type=int, default=3000)
    parser.add_argument("--mazes", type=int, default=6)
    arguments = parser.parse_args()
    environment = on_this_machine(os.environ) | {"ROS_DOMAIN_ID": str(1 + os.getpid() % 100)}
    os.environ.clear()
    os.environ.update(environment)
    rclpy.init(args=[])
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.mazes)
    failures = 0
    for algorithm in ("pledge", "tremaux"):
        clean = sum(drive(seed, algorithm, arguments.speed) for seed in seeds)
        print(f"{algorithm}: {clean} of {len(seeds)} out without contact", flush=True)
        failures += len(seeds) - clean
    return 1 if failures else 0


if __name__ == "__main__":
    raise SystemExit(main())
