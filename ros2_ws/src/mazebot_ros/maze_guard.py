"""The node `maze_guard`, the last one before the wheels. For a real robot, it runs on the robot."""

import math
import sys
import time
from collections.abc import Mapping

from rclpy.parameter import Parameter
from sensor_msgs.msg import LaserScan

from mazebot.briefing.run_options import KEEP_ESTOP, MAX_SPEED, ROBOT
from mazebot.briefing.solver_options import read_config
from mazebot.pilot.config import GUARD_OPTIONS
from mazebot.pilot.control.guard import Guard, GuardDecision
from mazebot.pilot.inputs import ControlCycle
from mazebot.robot.holds import Hold, HoldCause
from mazebot.robot.messages import from_odometry, from_scan, from_twist
from mazebot.robot.node_status import GuardStatus, SolverSetup
from mazebot.robot.signals import STOP, Driver
from mazebot_ros.common import graph, messages, parameters, polled_subscription, services, topics
from mazebot_ros.common.base_reports import BaseReports
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.common.recording import BackgroundRecording
from mazebot_ros.common.transforms import Mount
from mazebot_ros.common.wheels import Wheels
from mazebot_ros.guard.clock import GuardClock
from mazebot_ros.guard.console import never_waiting_for_output
from mazebot_ros.guard.emergency_stop import EmergencyStop
from mazebot_ros.guard.memory import Fact, Memory
from mazebot_ros.guard.motor_switch import MotorSwitch
from mazebot_ros.guard.teleop import PlainPlayer, has_plain_player

# In seconds of wall time:
_CHECK_EVERY = 0.11  # at most between decisions; a scan or a command causes one at once
_POLL_EVERY = 0.03  # between polls of a `PlainPlayer`, whose messages cannot end a wait
_LOOK_EVERY = 0.25  # between checks of the ROS graph
_ANNOUNCE_EVERY = 0.5  # a solver that starts late must learn who is driving

_PROFILE_UNKNOWN = Hold(
    HoldCause.BAD_SETUP, "the solver has not yet said which robot profile it uses"
)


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
        self._max_speed = self._first_max_speed  # m/s
        self._guard = Guard(robot, self._max_speed, config)
        self._mount = Mount(self, robot)
        logger = self.get_logger()
        domain = self.context.get_domain_id()
        is_kept = parameters.read(self, KEEP_ESTOP)
        self._memory = Memory(domain, self.get_namespace(), logger, is_kept=is_kept)
        self._stop = EmergencyStop(MotorSwitch(self, self._memory), self._memory, logger)
        self._recording = BackgroundRecording(*parameters.recording_texts(self), logger)
        self._recording.begin(robot)
        self._decision = GuardDecision(STOP)
        self._announced: GuardStatus | None = None
        self._solver: SolverSetup | None = None
        self._bad_setup: Hold | None = None  # that the ROS graph shows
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
        topics.offer(self, services.ESTOP, self._emergency_stop)
        topics.offer(self, services.RELEASE, self._release)
        parameters.on_change(self, self._limit_speed)
        self._take_over_from_earlier_guard()
        self._enforce()

    @property
    def time(self) -> float:
        if self.uses_sim_time:
            return self._guard_clock.stamp()
        return super().time

    def run(self) -> None:
        awaited = self._scans, self._player, self._auto
        while not self.should_end():
            longest = _POLL_EVERY if self._plain_player else math.inf
            if polled_subscription.wait(self, awaited, min(self._seconds_until_due(), longest)):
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
        from_players = list(self._player)
        if self._plain_player:
            from_players += self._plain_player
        if from_players and self._guard.has_wheel is not Driver.PLAYER:
            self._wheels.send(STOP)
            self._memory.keep(Fact.PLAYER_HAS_WHEEL)
        offers = [(Driver.PLAYER, message) for message in from_players]
        offers += [(Driver.SOLVER, message) for message in self._auto]
        now = self._guard_clock.now()
        are_taken = [self._guard.offer(who, from_twist(message), now) for who, message in offers]
        return any(are_taken)

    def _on_scan(self, message: LaserScan) -> None:
        if self._mount.has_moved(message.header.frame_id):
            self._guard.remount(self._mount.robot)
            self._recording.begin(self._mount.robot)
        self._take_odometry()
        scan = from_scan(message)
        self._guard_clock.hear(scan.stamp, is_simulated=self._is_simulated)
        self._guard.see(scan, self._guard_clock.now())
        cycle = ControlCycle(self.time, scan, (), self._guard.driver, self._decision.command)
        self._recording.write(cycle, self._current_status())

    def _take_odometry(self) -> None:
        readings = [from_odometry(message) for message in self._odometry]
        if readings:
            self._guard_clock.hear(readings[-1].stamp, is_simulated=self._is_simulated)
        self._guard.move(readings)
        self._recording.odometry += readings

    def _limit_speed(self, changes: Mapping[str, str]) -> None:
        if "max_speed" not in changes:
            return
        max_speed = MAX_SPEED.read(changes)
        self._guard.limit_speed(max_speed)
        self._max_speed = max_speed
        self._wheels.send(STOP)
        if max_speed < self._first_max_speed:
            self._memory.keep_speed_limit(max_speed)
        else:
            self._memory.forget(Fact.SPEED_LOWERED)

    def _emergency_stop(self) -> str:
        self._guard.emergency_stop()
        self._enforce(must_send=True)
        self._stop.engage(self._guard_clock.now())
        return f"stopped until a call to {services.RELEASE}"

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
                f"a player had the wheel, and keeps it until {services.RELEASE}"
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
        guard.outside_hold = self._bad_setup or base.hold
        guard.feel(base.new_hazards(), now)
        decision = guard.decide(now)
        self._decision = decision
        self._decided_at = time.monotonic()
        self._timeout = guard.next_timeout(now)
        is_holding = decision.hold and decision.command == STOP  # resent, in case one is lost
        if must_send or is_holding or decision.command != before.command:
            self._wheels.send(decision.command)
        self._stop.update(guard.pose, self._wheels.rivals, now)
        self._announce()
        if decision.hold and decision.hold != before.hold:
            self._log(decision.hold)

    def _check_graph(self) -> None:
        self._looked_at = time.monotonic()
        self._is_simulated = self.uses_sim_time and self.count_publishers(topics.CLOCK.name) > 0
        self._wheels.look()
        self._bad_setup = (
            graph.several_robots(self)
            or self._wheels.conflict
            or self._several_solvers()
            or self._other_profile()
        )
        if self._plain_player is None and has_plain_player(self):
            self._wheels.send(STOP)  # the guard is blocked while the DDS participant is made
            self._plain_player = PlainPlayer(self)

    def _several_solvers(self) -> Hold | None:
        topic = self.resolve_topic_name(topics.CMD_AUTO.name)
        return graph.rivalry(self, topic) if self.count_publishers(topic) > 1 else None

    def _other_profile(self) -> Hold | None:
        """Return a hold unless the solver is known to have this guard's robot profile.

        With the wrong robot's shape, either the solver or the guard would misjudge every gap.
        """
        for message in self._setup:
            self._solver = SolverSetup.read(message)
        if not graph.is_published(self, topics.SETUP.name):
            self._solver = None
            return None
        if self._solver is None:
            return _PROFILE_UNKNOWN
        if self._solver.profile != self._fingerprint:
            return graph.other_profile(self._robot_name, self._solver.robot)
        return None

    # What it says

    def _log(self, hold: Hold) -> None:
        if hold.cause.is_obstacle:
            self.get_logger().info(hold.reason, throttle_duration_sec=5)
        else:
            self.get_logger().warning(f"holding the robot: {hold.reason}")

    def _current_status(self) -> GuardStatus:
        hold = self._decision.hold
        return GuardStatus(
            cause=hold.cause if hold else None,
            reason=hold.reason if hold else "",
            driver=self._guard.driver,
            robot=self._robot_name,
            profile=self._fingerprint,
            max_speed=self._max_speed if math.isfinite(self._max_speed) else None,
            rival_on=self._wheels.rival_on,
            has_motors_off=self._stop.has_motors_off,
            not_held=self._stop.warning,
        )

    def _announce(self) -> None:
        """Publish the driver and the status, if they have changed or it is time to repeat them."""
        status = self._current_status()
        if status == self._announced and time.monotonic() - self._announced_at < _ANNOUNCE_EVERY:
            return
        self._announced = status
        self._announced_at = time.monotonic()
        self._driver.publish(messages.to_string(status.driver.value))
        self._status.publish(messages.to_status(self.get_name(), status))

    def close(self) -> None:
        self._wheels.send_final_stop()
        if self.should_end():  # it was not a crash, so the next launch is the user's own
            self._memory.forget(Fact.SPEED_LOWERED)
        self._recording.close()
        if self._plain_player:
            self._plain_player.close()


def main() -> int:
    with never_waiting_for_output():
        return run_node(GuardNode)


if __name__ == "__main__":
    sys.exit(main())
