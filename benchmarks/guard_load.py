"""The share of a core that `maze_guard` takes.

The guard stands between a solver and a simulator, which run in real time.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack

import psutil
from measuring import keep_ros_on_this_machine, parser_for

WARM_UP = 12.0  # s for the nodes to start and find each other

# It repeats the simulator's clock, as ros_gz_bridge sends one at each step of the physics.
FAST_CLOCK = """
import sys, time, rclpy
from rosgraph_msgs.msg import Clock
rclpy.init(signal_handler_options=rclpy.SignalHandlerOptions.NO)
node = rclpy.create_node("physics")
latest = [Clock()]
node.create_subscription(Clock, "/slow_clock", lambda message: latest.insert(0, message), 1)
clock = node.create_publisher(Clock, "/clock", 10)
node.create_timer(1 / float(sys.argv[1]), lambda: clock.publish(latest[0]))
rclpy.spin(node)
"""


def processor_time(process: psutil.Process) -> float:
    """Return the seconds of all its threads, those of DDS too."""
    times = process.cpu_times()
    return times.user + times.system


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="how long to measure")
    parser.add_argument("--lidar", default="lds-02", help="the simulated lidar")
    parser.add_argument("--waiting", action="store_true", help="the robot is never started")
    parser.add_argument("--clock-rate", metavar="HZ", help="use simulated time, at this rate")
    arguments = parser.parse_args()
    nodes = {
        "maze_sim": f"-p lidar:={arguments.lidar} -p maze:=spiral -r /clock:=/slow_clock",
        "maze_solver": f"-r cmd_vel:=maze/cmd_auto -p autostart:={not arguments.waiting}",
        "maze_guard": f"-p use_sim_time:={bool(arguments.clock_rate)}",
    }
    commands = [["-c", FAST_CLOCK, arguments.clock_rate]] if arguments.clock_rate else []
    for name, words in nodes.items():
        commands.append(["-m", f"mazebot_ros.{name}", "--ros-args", *words.split()])
    keep_ros_on_this_machine()
    with ExitStack() as cleanup:
        os.environ["MAZEBOT_DATA"] = cleanup.enter_context(tempfile.TemporaryDirectory())
        for command in commands:
            process = cleanup.enter_context(subprocess.Popen([sys.executable, *command]))
            cleanup.callback(process.terminate)
        guard = psutil.Process(process.pid)  # it was started last
        time.sleep(WARM_UP)
        before = processor_time(guard)
        time.sleep(arguments.seconds)
        share = (processor_time(guard) - before) / arguments.seconds
    print(f"The guard takes {share:.2%} of a core.")


if __name__ == "__main__":
    main()
