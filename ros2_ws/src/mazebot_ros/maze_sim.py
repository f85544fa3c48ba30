"""`maze_sim`: the built-in simulator and its referee."""

import sys
import time
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import Twist, TwistStamped
from rcl_interfaces.msg import SetParametersResult
from rclpy.parameter import Parameter
from rosgraph_msgs.msg import Clock

from mazebot.errors import BadInputError, require_between
from mazebot.outcome import Outcome, Verdict
from mazebot.parsing import number, switch
from mazebot.robot.signals import STOP
from mazebot.sim.options import OPTIONS, describe, settings_from
from mazebot.sim.referee import INTERRUPTED, RunResult
from mazebot.sim.simulator import FASTEST, SLOWEST, TICK, Simulator
from mazebot_ros import lifecycle, markers, messages, parameters, topics

_POLL = 0.004  # s of wall time
_CATCH_UP = 4  # ticks
_SETTLING = 1.0  # s that the robot is given to stop after the solver's verdict
_OUTCOMES = {outcome.value: outcome for outcome in Outcome}


def _speed(name: str, text: str) -> float:
    speed = number(name, text)
    require_between(name, speed, SLOWEST, FASTEST, "times real time")
    return speed


class Sim(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_sim")
        options = {name: parameters.text(self, name, "", describe(name)) for name in OPTIONS}
        world = settings_from(options).build()
        self._speed = _speed(
            "speed", parameters.text(self, "speed", 1.0, "times real time", live=True)
        )
        stamped = parameters.read(self, "stamped", True, "take TwistStamped, not Twist", switch)
        self._exits = parameters.read(self, "exit_on_outcome", False, "end with the run", switch)
        self._result_file = parameters.text(
            self, "result_file", "", "write the result here as JSON"
        )
        self.add_on_set_parameters_callback(self._on_parameters)

        self._simulator = Simulator(world)
        self._due = self._last_tick = time.monotonic()
        self._is_answered = True
        self._has_begun = False
        self._claim: tuple[Verdict, float] | None = None  # and when to judge it at the latest
        self._result: RunResult | None = None

        self._clock_topic = topics.CLOCK.publisher(self)
        self._scan = topics.SCAN.publisher(self)
        self._odometry = topics.ODOM.publisher(self)
        self._true_pose = topics.TRUE_POSE.publisher(self)
        self._referee = topics.REFEREE.publisher(self)
        scenery = markers.Scenery(world.walls, world.room, world.start, world.goal)
        topics.WORLD.publisher(self).publish(markers.to_scenery(scenery))
        command_type = TwistStamped if stamped else Twist
        self.create_subscription(command_type, topics.CMD_VEL, self._on_command, topics.RELIABLE)
        topics.STATUS.subscribe(self, self._on_status)
        self.every(_POLL, self._keep_pace)
        self._announce("running", {})

    def _on_parameters(self, changed: list[Parameter]) -> SetParametersResult:
        try:
            for parameter in changed:
                if parameter.name == "speed":
                    self._speed = _speed("speed", parameters.as_text(parameter.value))
        except BadInputError as error:
            return SetParametersResult(successful=False, reason=str(error))
        return SetParametersResult(successful=True)

    def _on_command(self, message: Twist | TwistStamped) -> None:
        self._simulator.command(messages.from_twist(message))
        self._is_answered = True
        self._keep_pace()

    def _on_status(self, status: DiagnosticStatus) -> None:
        if status.message == "running" and not self._has_begun:
            self._has_begun = True
            self._simulator.referee.start_clock()
        if status.message not in _OUTCOMES:
            self._claim = self._result = None
        elif self._claim is None:
            verdict = Verdict(
                _OUTCOMES[status.message], messages.values_of(status).get("reason", "")
            )
            self._claim = verdict, self._simulator.time + _SETTLING

    def _keep_pace(self) -> None:
        """Until a scan is answered, time runs no faster than on a real robot."""
        now, period = time.monotonic(), TICK / self._speed
        self._due = max(self._due, now - _CATCH_UP * period)
        while self._due <= now and (self._is_answered or now - self._last_tick >= TICK):
            self._due, self._last_tick = self._due + period, now
            self._tick()

    def _tick(self) -> None:
        simulator, base = self._simulator, self._simulator.base
        contacts = simulator.referee.contacts
        odometry, scan = simulator.tick()
        self._clock_topic.publish(Clock(clock=messages.to_time(simulator.time)))
        self._odometry.publish(messages.to_odometry(odometry, base.velocity))
        if self._true_pose.get_subscription_count():
            from_start = simulator.world.start.move_to(base.pose)
            self._true_pose.publish(messages.to_pose_stamped(from_start, simulator.time))
        if scan is not None:
            self._scan.publish(messages.to_scan(scan, simulator.world.lidar.period))
            self._is_answered = False
        if self._result:
            return
        if simulator.referee.contacts != contacts:
            self._announce("running", {})
        if self._claim and (base.velocity == STOP or simulator.time > self._claim[1]):
            self._judge(self._claim[0])
            self.is_done |= self._exits

    def _judge(self, claim: Verdict) -> None:
        self._result = result = self._simulator.referee.judge(claim)
        self.get_logger().info(str(result))
        figures = {"sim_time": f"{result.sim_time:.2f}", "distance": f"{result.distance:.3f}"}
        self._announce(result.outcome.value, {"reason": result.reason, **figures})
        if self._result_file:
            try:
                Path(self._result_file).write_text(result.to_json() + "\n", encoding="utf-8")
            except OSError as error:
                raise BadInputError(f"cannot write {self._result_file}: {error.strerror}") from None

    def _announce(self, state: str, values: dict[str, str]) -> None:
        contacts = {"contacts": str(self._simulator.referee.contacts)}
        self._referee.publish(messages.to_status(self.get_name(), state, values | contacts))

    def close(self) -> None:
        if self._result is None:
            self._judge(self._claim[0] if self._claim else INTERRUPTED)


def main() -> int:
    return lifecycle.main(Sim)


if __name__ == "__main__":
    sys.exit(main())
