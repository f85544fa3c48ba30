"""The node `maze_guard`, the last one before the wheels. For a real robot, it runs on the robot."""

import math
import sys
import time
from collections.abc import Mapping

from rclpy.parameter import Parameter
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.briefing.run_options import KEEP_ESTOP, MAX_SPEED, ROBOT
from mazebot.briefing.solver_options import read_config
from mazebot.pilot.config import GUARD_OPTIONS
from mazebot.pilot.control.guard import IN_THE_WAY, Guard, GuardDecision
from mazebot.pilot.inputs import ControlCycle
from mazebot.robot.messages import from_odometry, from_scan, from_twist, values_of
from mazebot.robot.signals import STOP, Driver
from mazebot_ros.common import graph, messages, parameters, polled_subscription, topics
from mazebot_ros.common.base_reports import BaseReports
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.common.transforms import Mount
from mazebot_ros.common.wheels import Wheels
from mazebot_ros.guard.clock import GuardClock
from mazebot_ros.guard.console import never_waiting_for_output
from mazebot_ros.guard.emergency_stop import EmergencyStop
from mazebot_ros.guard.memory import Fact, Memory
from mazebot_ros.guard.recording import GuardLog
from mazebot_ros.guard.teleop import PlainPlayer, has_plain_player

# In seconds of wall time:
_CHECK_EVERY = 0.11  # at most between decisions; a scan or a command causes one at once
_POLL_EVERY = 0.03  # between polls of a `PlainPlayer`, whose messages cannot end a wait
_LOOK_EVERY = 0.25  # between checks of the ROS graph
_ANNOUNCE_EVERY = 0.5  # a solver that starts late must learn who is driving


class GuardNode(MazeNode):
    """A node that passes on the commands that `Guard` allows.

    It has its own loop instead of the executor's, to use less of a small CPU.
    """

    def __init__(self) -> None:
        super().__init__("maze_guard")
        for subscription in self.clock_subscriptions():
            self.destroy_subscription(subscription)
        self._guard_clock = GuardClock()
        self._is_simulated = False
        robot = parameters.robot(self)
        self._robot_name = parameters.read(self, ROBOT)
        self._fingerprint = robot.fingerprint
        config = read_config(parameters.config_texts(self, GUARD_OPTIONS))
        self._first_max_speed = parameters.read(self, MAX_SPEED, live=True)
        self._guard = Guard(robot, self._first_max_speed, config)
        self._mount = Mount(self, robot)
        self._memory = Memory(self, is_kept=parameters.read(self, KEEP_ESTOP))
        self._stop = EmergencyStop(self, self._memory)
        self._recording = GuardLog(self)
        self._recording.begin(robot)
        self._decision = GuardDecision(STOP)
        self._announced: object = None
        self._solver: Mapping[str, str] | None = None  # the solver's settings
        self._trouble = ""  # in the ROS graph
        self._timeout = math.inf  # on the guard's clock; the times below are on the wall's
        self._decided_at = -math.inf
        self._looked_at = -math.inf
        self._announced_at = -math.inf

        self._wheels = Wheels(self)
        self._driver = topics.DRIVER.publisher(self)
        self._status = topics.GUARD.publisher(self)
        self._odometry = PolledSubscription(self, topics.ODOM)
        self._scans = PolledSubscription(self, topics.SCAN)
        self._player = PolledSubscription(self, topics.CMD_PLAYER)
        self._auto = PolledSubscription(self, topics.CMD_AUTO)
        self._setup = PolledSubscription(self, topics.SETUP)
        self._base = BaseReports(self)
        self._plain_player: PlainPlayer | None = None
        topics.offer(self, topics.ESTOP, self._emergency_stop)
        topics.offer(self, topics.RELEASE, self._release)
        parameters.on_change(self, self._limit_speed)
        self._take_over_from_earlier_guard()
        self._enforce()

    @property
    def time(self) -> float:
        if self.uses_sim_time:
            return self._guard_clock.stamp()
        return super().time

    def run(self) -> None:
        inboxes = self._scans, self._player, self._auto
        while not self.should_end():
            longest = _POLL_EVERY if self._plain_player else math.inf
            if polled_subscription.wait(self, inboxes, min(self._seconds_until_due(), longest)):
                self.executor.spin_once(timeout_sec=0)
            scans = list(self._scans)
            is_commanded = self._take_commands()
            for scan in scans:
                self._on_scan(scan)
            if scans or is_commanded or self._seconds_until_due() <= 0:
                self._enforce(must_send=is_commanded)

    def _seconds_until_due(self) -> float:
        """The wall time until it must decide again, even if nothing comes."""
        clock = self._guard_clock
        until_timeout = (self._timeout - clock.now()) / clock.pace
        return min(until_timeout, self._decided_at + _CHECK_EVERY - time.monotonic())

    # What it is told

    def _take_commands(self) -> bool:
        """Give the new commands to the guard. Return whether one came from the current driver."""
        players = [*self._player, *(self._plain_player or ())]
        if players and self._guard.has_wheel is not Driver.PLAYER:
            self._wheels.send(STOP)
            self._memory.keep(Fact.PLAYER_HAS_WHEEL)
        offers = [(Driver.PLAYER, one) for one in players]
        offers += [(Driver.SOLVER, one) for one in self._auto]
        now = self._guard_clock.now()
        are_taken = [self._guard.offer(who, from_twist(one), now) for who, one in offers]
        return any(are_taken)

    def _on_scan(self, message: LaserScan) -> None:
        if self._mount.has_moved(message.header.frame_id):
            self._guard.remount(self._mount.robot)
            self._recording.begin(self._mount.robot)
        self._take_odometry()
        scan = from_scan(message)
        self._guard_clock.hear(scan.stamp, is_simulated=self._is_simulated)
        self._guard.see(scan, self._guard_clock.now())
        command = self._decision.command
        self._recording.write(ControlCycle(self.time, scan, (), self._guard.driver, command))

    def _take_odometry(self) -> None:
        readings = [*map(from_odometry, self._odometry)]
        if readings:
            self._guard_clock.hear(readings[-1].stamp, is_simulated=self._is_simulated)
        self._guard.move(readings)
        self._recording.odometry += readings

    def _limit_speed(self, changes: Mapping[str, str]) -> None:
        if "max_speed" not in changes:
            return
        max_speed = MAX_SPEED.read(changes)
        self._guard.limit_speed(max_speed)
        self._wheels.send(STOP)
        if max_speed < self._first_max_speed:
            self._memory.keep_speed_limit(max_speed)
        else:
            self._memory.forget(Fact.SPEED_LOWERED)

    def _emergency_stop(self) -> str:
        self._guard.emergency_stop()
        self._enforce(must_send=True)
        self._stop.engage(self._guard_clock.now())
        return f"stopped until a call to {topics.RELEASE}"

    def _release(self) -> str:
        self._wheels.send(STOP)  # the motors must not wake up to an old command
        self._stop.release()
        self._memory.forget(Fact.PLAYER_HAS_WHEEL)
        self._guard.release()
        self._enforce(must_send=True)
        return "the solver has the wheel"

    def _take_over_from_earlier_guard(self) -> None:
        if self._memory.has(Fact.PLAYER_HAS_WHEEL):
            self.get_logger().warning(
                f"a player had the wheel, and keeps it until {topics.RELEASE}"
            )
            self._guard.has_wheel = Driver.PLAYER
        if (max_speed := self._memory.speed_limit()) < self._first_max_speed:
            self.set_parameters([Parameter("max_speed", value=max_speed)])
        if self._stop.was_left_on():
            self._emergency_stop()

    # What it does

    def _enforce(self, *, must_send: bool = False) -> None:
        guard = self._guard
        before = self._decision
        self._take_odometry()
        may_start_moving = must_send and before.command == STOP
        if may_start_moving or time.monotonic() - self._looked_at >= _LOOK_EVERY:
            self._check_graph()
        now = self._guard_clock.now()
        base = self._base.read()
        guard.hold = self._trouble or base.obstruction
        guard.feel(base.new_hazards(), now)
        decision = guard.decide(now)
        self._decision = decision
        self._decided_at = time.monotonic()
        self._timeout = guard.next_timeout(now)
        is_holding = decision.why and decision.command == STOP  # resent, in case one is lost
        if must_send or is_holding or decision.command != before.command:
            self._wheels.send(decision.command)
        self._stop.update(guard.pose, self._wheels.rivals, now)
        self._announce()
        if decision.why != before.why:
            self._log(decision.why)

    def _check_graph(self) -> None:
        self._looked_at = time.monotonic()
        self._is_simulated = self.uses_sim_time and self.count_publishers(topics.CLOCK.name) > 0
        self._wheels.look()
        solvers = self.resolve_topic_name(topics.CMD_AUTO.name)
        self._trouble = (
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

    # What it says

    def _log(self, why: str) -> None:
        if why in IN_THE_WAY:
            self.get_logger().info(why, throttle_duration_sec=5)
        elif why:
            self.get_logger().warning(f"holding the robot: {why}")

    def _announce(self) -> None:
        """Publish the driver and the status, if they have changed or it is time to repeat them."""
        driver = self._guard.driver
        why = self._decision.why
        news = driver, why, self._stop.has_motors_off, self._stop.warning
        if news == self._announced and time.monotonic() - self._announced_at < _ANNOUNCE_EVERY:
            return
        self._announced = news
        self._announced_at = time.monotonic()
        values = {
            "reason": why,
            "driver": driver.value,
            "robot": self._robot_name,
            "profile": self._fingerprint,
            "max_speed": parameters.as_text(self.get_parameter("max_speed").value),
            "rival": self._wheels.conflict,
            "motors_off": str(self._stop.has_motors_off).lower(),
            "not_held": self._stop.warning,
        }
        self._driver.publish(String(data=driver.value))
        self._status.publish(messages.to_status(self.get_name(), _state_of(why), values))

    def close(self) -> None:
        self._wheels.send_final_stop()
        if self.should_end():  # it was not a crash, so the next launch is the user's own
            self._memory.forget(Fact.SPEED_LOWERED)
        self._recording.close()
        if self._plain_player:
            self._plain_player.close()


def _state_of(why: str) -> str:
    return "holding" if why else "passing"


def main() -> int:
    with never_waiting_for_output():
        return run_node(GuardNode)


if __name__ == "__main__":
    sys.exit(main())
