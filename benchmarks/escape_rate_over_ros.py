"""Whether `maze_solver` gets out, against a simulator that runs fast and never waits for it."""

import subprocess
import sys
import time

import rclpy
from geometry_msgs.msg import TwistStamped
from measuring import Targets, add_seeds, keep_ros_on_this_machine, parser_for, seeds_of
from rclpy.node import Node
from rosgraph_msgs.msg import Clock

from mazebot.core.outcome import Outcome
from mazebot.robot.messages import from_twist
from mazebot.robot.node_status import SolverStatus
from mazebot.sim.samples import case
from mazebot.sim.simulator import TICK, Simulator
from mazebot_ros.common import messages, topics
from mazebot_ros.common.polled_subscription import PolledSubscription

ALGORITHMS = ("pledge", "tremaux")
DISCOVERY = 1.0  # s for the last topics to be matched


def race(node: Node, simulator: Simulator, speed: float) -> bool:
    """Print the figures, and return whether it got out without a contact."""
    clock = topics.CLOCK.publisher(node)
    scans = topics.SCAN.publisher(node)
    odometry = topics.ODOM.publisher(node)
    commands = PolledSubscription(
        node, topics.Topic(topics.CMD_VEL, TwistStamped, requested=topics.RELIABLE)
    )
    statuses = PolledSubscription(node, topics.STATUS)
    while not (scans.get_subscription_count() and node.count_publishers(topics.CMD_VEL)):
        time.sleep(0.1)
    time.sleep(DISCOVERY)
    simulator.referee.start_clock()
    list(commands)  # these came before the first scan, and do not count
    began = time.monotonic()
    sent = 0
    answered = 0
    verdict = None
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
        for message in statuses:
            verdict = verdict or SolverStatus.read(message).status.verdict
    result = simulator.referee.judge(verdict)
    pace = result.sim_time / result.wall_time
    print(f"  {result}; {pace:.1f} times real time, {answered} commands for {sent} scans")
    return result.outcome is Outcome.SOLVED and not result.contacts


def escapes(seed: int, algorithm: str, speed: float) -> bool:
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
    parser = parser_for(__doc__)
    add_seeds(parser, first=3000, count=6)
    parser.add_argument("--speed", type=float, default=15, help="times real time")
    arguments = parser.parse_args()
    keep_ros_on_this_machine()
    rclpy.init(args=[])
    seeds = seeds_of(arguments)
    targets = Targets()
    for algorithm in ALGORITHMS:
        clean = sum(escapes(seed, algorithm, arguments.speed) for seed in seeds)
        print(f"{algorithm}: {clean} of {len(seeds)} out without contact", flush=True)
        targets.check(clean == len(seeds), "every run is a success")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
