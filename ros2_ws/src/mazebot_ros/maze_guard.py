"""The node `maze_guard`, the last one before the wheels. For a real robot, it runs on the robot."""

import math
import sys
import time
from collections.abc import Mapping

from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.pilot.config import GUARD_OPTIONS
from mazebot.pilot.control.guard import WALL_AHEAD, Guard, GuardDecision
from mazebot.pilot.inputs import Step
from mazebot.pilot.pilot import Status
from mazebot.robot.messages import from_odometry, from_scan, from_twist, values_of
from mazebot.robot.signals import STOP, Driver
from mazebot.run_options import KEEP_ESTOP, MAX_SPEED, ROBOT
from mazebot.solver_options import read_config
from mazebot_ros import graph, inbox, messages, parameters, topics
from mazebot_ros.estop_latch import EstopLatch
from mazebot_ros.guard_log import GuardLog
from mazebot_ros.inbox import Inbox
from mazebot_ros.node import MazeNode, run_node
from mazebot_ros.teleop import PlainPlayer, has_plain_player
from mazebot_ros.transforms import Mount
from mazebot_ros.wheels import Wheels

_CHECK_EVERY = 0.11  # s at most between decisions; a scan or a command causes one at once
_POLL_EVERY = 0.03  # s between polls of a `PlainPlayer`, whose messages cannot end a wait
_LOOK_EVERY = 0.25  # s between checks of the ROS graph
_ANNOUNCE_EVERY = 0.5  # s; a solver that starts late must learn who is driving


class GuardNode(MazeNode):
    """A node that passes on the commands that `Guard` allows.

    It has its own loop instead of the executor's, to use less of a small CPU.
    """

    def __init__(self) -> None:
        super().__init__("maze_guard")
        self._robot_name, robot = parameters.read(self, ROBOT), parameters.robot(self)
        self._fingerprint = robot.fingerprint
        config = read_config(parameters.config_texts(self, GUARD_OPTIONS))
        self._guard = Guard(robot, parameters.read(self, MAX_SPEED, live=True), config)
        self._mount = Mount(self, robot)
        self._latch = EstopLatch(self) if parameters.read(self, KEEP_ESTOP) else None
        if self._latch and self._latch.was_left_on():
            self._guard.emergency_stop()
        self._recording = GuardLog(self)
        self._recording.begin(robot)
        self._decision, self._announced = GuardDecision(STOP), Driver.SOLVER
        self._solver: Mapping[str, str] | None = None  # the solver's settings
        self._decided_at = self._looked_at = self._announced_at = -math.inf

        self._wheels = Wheels(self)
        self._driver = topics.DRIVER.publisher(self)
        self._status = topics.GUARD.publisher(self)
        self._odometry, self._scans = Inbox(self, topics.ODOM), Inbox(self, topics.SCAN)
        self._player, self._auto = Inbox(self, topics.CMD_PLAYER), Inbox(self, topics.CMD_AUTO)
        self._setup = Inbox(self, topics.SETUP)
        self._plain_player: PlainPlayer | None = None
        topics.offer(self, topics.ESTOP, self._emergency_stop)
        topics.offer(self, topics.RELEASE, self._release)
        parameters.on_change(self, self._limit_speed)
        self._enforce()

    def run(self) -> None:
        inboxes = self._scans, self._player, self._auto
        while not self.should_end():
            due = min(self._decided_at + _CHECK_EVERY, self._guard.next_timeout(self._decided_at))
            longest = _POLL_EVERY if self._plain_player else math.inf
            if inbox.wait(self, inboxes, min(due - time.monotonic(), longest)):
                self.executor.spin_once(timeout_sec=0)
            scans, is_commanded = list(self._scans), self._take_commands()
            for scan in scans:
                self._on_scan(scan)
            if scans or is_commanded or time.monotonic() >= due:
                self._enforce(must_send=is_commanded)

    def _limit_speed(self, changes: Mapping[str, str]) -> None:
        if "max_speed" in changes:
            self._guard.limit_speed(MAX_SPEED.read(changes))

    def _take_commands(self) -> bool:
        """Give the new commands to the guard. Return whether one came from the current driver."""
        players = [*self._player, *(self._plain_player or ())]
        offers = [(Driver.PLAYER, one) for one in players]
        offers += [(Driver.SOLVER, one) for one in self._auto]
        now = time.monotonic()
        return sum(self._guard.offer(who, from_twist(one), now) for who, one in offers) > 0

    def _on_scan(self, message: LaserScan) -> None:
        if self._mount.has_moved(message.header.frame_id):
            self._guard.remount(self._mount.robot)
            self._recording.begin(self._mount.robot)
        self._take_odometry()
        scan, guard, (command, why) = from_scan(message), self._guard, self._decision
        guard.see(scan, time.monotonic())
        status = Status(_state_of(why), why)
        self._recording.write(Step(self.time, scan, (), guard.driver, command, status))

    def _take_odometry(self) -> None:
        readings = [*map(from_odometry, self._odometry)]
        self._guard.move(readings)
        self._recording.odometry += readings

    def _emergency_stop(self) -> str:
        self._guard.emergency_stop()
        self._enforce(must_send=True)
        if self._latch:
            self._latch.set()
        return f"stopped until a call to {topics.RELEASE}"

    def _release(self) -> str:
        if self._latch:
            self._latch.clear()
        self._guard.release()
        self._enforce(must_send=True)
        return "the solver has the wheel"

    def _enforce(self, *, must_send: bool = False) -> None:
        guard, before, now = self._guard, self._decision, time.monotonic()
        self._take_odometry()
        may_start_moving = must_send and before.command == STOP
        if may_start_moving or now - self._looked_at >= _LOOK_EVERY:
            self._check_graph()
        self._decided_at = now = time.monotonic()
        self._decision = decision = guard.decide(now)
        is_holding = decision.why and decision.command == STOP  # resent, in case one is lost
        if must_send or is_holding or decision.command != before.command:
            self._wheels.send(decision.command)
        has_changed = decision.why != before.why or guard.driver is not self._announced
        if has_changed or now - self._announced_at >= _ANNOUNCE_EVERY:
            self._announce()
        if has_changed:
            self._log(decision.why)

    def _check_graph(self) -> None:
        self._looked_at = time.monotonic()
        self._wheels.look()
        solvers = self.resolve_topic_name(topics.CMD_AUTO.name)
        self._guard.hold = (
            graph.several_robots(self)
            or self._wheels.conflict
            or (graph.rivalry(self, solvers) if self.count_publishers(solvers) > 1 else "")
            or self._other_profile()
        )
        if self._plain_player is None and has_plain_player(self):
            self._wheels.send(STOP)  # the guard is blocked while the DDS participant is made
            self._plain_player = PlainPlayer(self)

    def _other_profile(self) -> str:
        """Return why the solver's robot profile may not be this guard's, or an empty string.

        With the wrong robot's shape, either the solver or the guard would misjudge every gap.
        """
        for message in self._setup:
            self._solver = values_of(message)
        if not self.count_publishers(self._setup.subscription.topic_name):
            self._solver = None
            return ""
        if self._solver is None:
            return "the solver has not yet said which robot profile it uses"
        if self._solver.get("profile") == self._fingerprint:
            return ""
        return graph.other_profile(self._robot_name, self._solver.get("robot", ""))

    def _log(self, why: str) -> None:
        if why == WALL_AHEAD:
            self.get_logger().info(why, throttle_duration_sec=5)
        elif why:
            self.get_logger().warning(f"holding the robot: {why}")

    def _announce(self) -> None:
        self._announced, self._announced_at = self._guard.driver, time.monotonic()
        values = {
            "reason": self._decision.why,
            "robot": self._robot_name,
            "profile": self._fingerprint,
            "max_speed": parameters.as_text(self.get_parameter("max_speed").value),
            "rival": self._wheels.conflict,
        }
        self._driver.publish(String(data=self._announced.value))
        state = _state_of(self._decision.why)
        self._status.publish(messages.to_status(self.get_name(), state, values))

    def close(self) -> None:
        self._wheels.send_final_stop()
        self._recording.close()
        if self._plain_player:
            self._plain_player.close()


def _state_of(why: str) -> str:
    return "holding" if why else "passing"


def main() -> int:
    return run_node(GuardNode)


if __name__ == "__main__":
    sys.exit(main())
