"""How long the guard leaves the wheels without a command while a process beside it is frozen.

A simulated robot drives in real time. The solver, the window and a recorder are each frozen by
SIGSTOP at the worst moment: just after the guard has sent something that they listen to. The
recorder is a plain rclpy node that takes every topic, with DDS as it comes. Nothing has a raised
priority. Times are those at which the commands reach a subscriber. The window needs a display.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import pairwise
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import TwistStamped
from measuring import Targets, keep_ros_on_this_machine, parser_for
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import String
from std_srvs.srv import Trigger

from mazebot.robot.node_status import SolverStatus
from mazebot_ros.common import services, topics

VICTIMS = ("solver", "window", "recorder")
LIMIT = 0.5  # s of silence
FROZEN_FOR = 0.6  # s at least, and then until the guard is heard again
PATIENCE = 120.0  # s

RECORDER = """
import importlib, rclpy
from rclpy.qos import qos_profile_sensor_data

def take_new_topics():
    for topic, (kind, *_) in node.get_topic_names_and_types():
        if topic not in taken:
            package, name = kind.split("/msg/")
            kind = getattr(importlib.import_module(f"{package}.msg"), name)
            node.create_subscription(kind, topic, len, qos_profile_sensor_data, raw=True)
            taken.add(topic)

rclpy.init()
node = rclpy.create_node("recorder")
taken = set()
node.create_timer(0.5, take_new_topics)
rclpy.spin(node)
"""


class Base:
    """A stand-in for the robot's base. It notes when each of the guard's commands arrives."""

    def __init__(self) -> None:
        self.arrivals: list[float] = []  # s, on the system's clock
        self.is_moving = False
        self.announcements = 0  # of who drives, which the window listens to
        self._node = rclpy.create_node("base_listener")
        self._node.create_subscription(TwistStamped, "cmd_vel", self._on_command, 100)
        self._node.create_subscription(
            String, "maze/driver", self._on_driver, qos_profile_sensor_data
        )
        self._status = ""
        self._put_back = self._node.create_client(Trigger, services.PUT_BACK)
        self._start = self._node.create_client(Trigger, services.START)
        topics.STATUS.subscribe(self._node, self._on_status)
        self._executor = rclpy.executors.SingleThreadedExecutor()
        self._executor.add_node(self._node)

    def _on_command(self, message: TwistStamped, info: Any) -> None:
        self.arrivals.append(info["received_timestamp"] / 1e9)
        self.is_moving = bool(message.twist.linear.x or message.twist.angular.z)

    def _on_driver(self, _message: String) -> None:
        self.announcements += 1

    def _on_status(self, message: DiagnosticStatus) -> None:
        """Begin another run when one has ended."""
        status = SolverStatus.read(message).status
        self._status = f"{status.state}: {status.reason}"
        if status.verdict:
            print(f"(A run has ended. {self._status})", flush=True)
            carried = self._put_back.call_async(Trigger.Request())
            carried.add_done_callback(lambda _: self._start.call_async(Trigger.Request()))

    def wait_for(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                raise TimeoutError(f"the robot does not drive; {self._status}")
            self._executor.spin_once(timeout_sec=0.02)

    def silence_while_frozen(
        self, victim: "subprocess.Popen[bytes]", hears_commands: bool
    ) -> float:
        """Freeze the process once, and return the longest time between two commands."""
        woken = time.time()
        self.wait_for(lambda: self.is_moving and self.arrivals[-1] > woken)
        if not hears_commands:
            announcements = self.announcements
            self.wait_for(lambda: self.announcements > announcements)
        victim.send_signal(signal.SIGSTOP)
        frozen = time.time()
        del self.arrivals[:-1]
        self.wait_for(lambda: self.arrivals[-1] > frozen + FROZEN_FOR)
        victim.send_signal(signal.SIGCONT)
        return max(later - earlier for earlier, later in pairwise(self.arrivals))


def start(cleanup: ExitStack, *words: str) -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([sys.executable, *words], stdout=quiet, stderr=quiet)
    cleanup.callback(process.wait)
    cleanup.callback(process.kill)
    return process


def start_node(cleanup: ExitStack, name: str, *words: str) -> "subprocess.Popen[bytes]":
    return start(cleanup, "-m", f"mazebot_ros.{name}", "--ros-args", *words)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--freezes", type=int, default=300, help="of each process")
    parser.add_argument("--busy-loops", type=int, default=6, help="processes that load the cores")
    parser.add_argument(
        "--only", nargs="+", choices=VICTIMS, default=VICTIMS, help="what to freeze"
    )
    arguments = parser.parse_args()
    targets = Targets()
    keep_ros_on_this_machine(os.environ.get("ROS_DOMAIN_ID"))
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(tempfile.TemporaryDirectory())
        os.environ["MAZEBOT_DATA"] = folder
        os.chdir(folder)
        start(cleanup, "-m", "mazebot", "generate", "--size=30x30", "--output=maze.txt").wait()
        rclpy.init()
        base = Base()
        start_node(cleanup, "maze_sim", "-p", "maze:=maze.txt")
        start_node(cleanup, "maze_guard")
        victims = {
            "solver": start_node(cleanup, "maze_solver", "-r", "cmd_vel:=maze/cmd_auto"),
            "window": start_node(cleanup, "maze_view"),
            "recorder": start(cleanup, "-c", RECORDER),
        }
        base.wait_for(lambda: base.is_moving)
        for _ in range(arguments.busy_loops):
            start(cleanup, "-c", "while True: pass")
        for name in arguments.only:
            victim = victims[name]
            silences = [
                base.silence_while_frozen(victim, hears_commands=name != "window")
                for _ in range(arguments.freezes)
            ]
            if victim.poll() is not None:
                sys.exit(f"The {name} has ended with status {victim.returncode}.")
            late = sum(silence > LIMIT for silence in silences)
            print(
                f"{name}: {late} of {len(silences)} freezes gave a silence over {LIMIT} s; "
                f"the longest was {max(silences):.3f} s",
                flush=True,
            )
            targets.check(not late, f"no silence over {LIMIT} s")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
