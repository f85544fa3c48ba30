"""`maze_solver`: the pilot. It answers every scan with one command."""

import sys
import time
from functools import partial

from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.parsing import switch, whole_number
from mazebot.pilot.pilot import Pilot, Status
from mazebot.robot.profiles import profile_named
from mazebot.robot.signals import STOP, Driver
from mazebot.sim.briefing import BRIEFING_OPTIONS, brief
from mazebot_ros import graph, lifecycle, messages, parameters, topics
from mazebot_ros.inbox import Inbox
from mazebot_ros.telemetry import Telemetry
from mazebot_ros.transforms import Mount
from mazebot_ros.wheels import Wheels

_SCAN_TIMEOUT = 0.45  # s on the node's clock
_PLAN_PERIOD, _MAP_PERIOD, _REPORT_PERIOD = 0.1, 0.5, 0.5  # s of wall time
_DRIVERS = {driver.value: driver for driver in Driver}


class Solver(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_solver")
        options = {
            name: parameters.text(self, name, *option) for name, option in BRIEFING_OPTIONS.items()
        }
        options["robot"] = parameters.robot_name(self)
        algorithm, mission, chart = brief(options)
        self._make_pilot = partial(
            Pilot,
            algorithm,
            mission=mission,
            chart=chart,
            seed=parameters.read(self, "seed", 0, "for the choices at junctions", whole_number),
        )
        self._autostart = parameters.read(
            self, "autostart", True, "false: wait for a start", switch
        )
        self._mount = Mount(self, profile_named(options["robot"]))
        self._start_afresh()
        self._hold = self._first_hold()
        self._driver, self._guard_says = Driver.SOLVER, ""
        self._stamp, self._is_mixed = 0.0, False
        self._last_scan: float | None = None  # on the steady clock

        self._wheels = Wheels(self)
        self._telemetry = Telemetry(self, options["algorithm"])
        self._odometry = Inbox(self, topics.ODOM)
        topics.SCAN.subscribe(self, self._on_scan)
        topics.DRIVER.subscribe(self, self._on_driver)
        topics.GUARD.subscribe(self, self._on_guard)
        topics.offer(self, topics.START, self._start)
        topics.offer(self, topics.PAUSE, self._pause)
        topics.offer(self, topics.RESET, self._reset)
        self._watchdog = self.create_timer(_SCAN_TIMEOUT, self._on_silence)
        self._watchdog.cancel()
        self.every(_PLAN_PERIOD, lambda: self._telemetry.show_plan(self._pilot, self._stamp))
        self.every(_MAP_PERIOD, lambda: self._telemetry.show_map(self._pilot, self._stamp))
        self.every(_REPORT_PERIOD, self._report)
        self._report()

    def _start_afresh(self) -> None:
        self._pilot, self._has_begun = self._make_pilot(self._mount.robot), False

    def _first_hold(self) -> Status | None:
        return None if self._autostart else Status("waiting", f"for a call to {topics.START}")

    def _obstruction(self) -> str:
        """What must be put right before anything may move."""
        topic = self._wheels.topic
        if crowd := graph.several_robots(self) or graph.rivals(self, topic):
            return crowd
        if self._last_scan is None:
            return graph.absence(self, topics.SCAN)
        if not self.count_publishers(self.resolve_topic_name(topics.ODOM.name)):
            return graph.absence(self, topics.ODOM)
        if self._mount.is_awaited:
            return "for the lidar's mount from tf_static"
        if self._wheels.is_heard:
            return ""
        if topic.endswith(topics.CMD_AUTO.name):
            return "there is no maze_guard: run guard.launch.py on the robot"
        return f"nothing subscribes to {topic}"

    def _on_scan(self, message: LaserScan) -> None:
        self._watchdog.reset()
        self._last_scan = time.monotonic()
        scan, odometry = messages.from_scan(message), list(self._odometry)
        is_mixed = bool(graph.several_robots(self))  # another robot's scans would spoil the map
        was_mixed, self._is_mixed = self._is_mixed, is_mixed
        if is_mixed:
            self._stop()
            return
        if self._mount.has_moved(message.header.frame_id) or (was_mixed and not self._has_begun):
            self._start_afresh()
        is_held = self._driver is Driver.SOLVER and (self._hold or self._obstruction())
        driver = Driver.NOBODY if is_held else self._driver
        self._wheels.send(self._pilot.step(scan, map(messages.from_odometry, odometry), driver))
        self._has_begun |= self._pilot.status.state == "running"
        self._stamp = scan.stamp
        self._report()
        self._telemetry.show_motion(self._pilot, scan.stamp, odometry[-1] if odometry else None)

    def _on_silence(self) -> None:
        # Simulators in two namespaces share /clock, and make it jump to and fro.
        is_recent = time.monotonic() - (self._last_scan or 0) < _SCAN_TIMEOUT
        if not (is_recent and self.count_publishers(topics.CLOCK.name) > 1):
            self._wheels.send(self._pilot.scans_stopped())
            self._report()

    def _on_driver(self, message: String) -> None:
        """An unknown driver is one that may move the robot."""
        self._driver = _DRIVERS.get(message.data, Driver.PLAYER)

    def _on_guard(self, status: DiagnosticStatus) -> None:
        self._guard_says = messages.values_of(status).get("reason", "")

    def _start(self) -> str:
        if self._pilot.verdict:
            return f"the run is over; call {topics.RESET} for another"
        if self._hold and not self._has_begun:  # it may have been carried into the maze since
            self._start_afresh()
        self._hold = None
        return "started"

    def _pause(self) -> str:
        self._hold = self._hold or Status("paused", f"until a call to {topics.START}")
        self._stop()
        return "paused"

    def _reset(self) -> str:
        self._start_afresh()
        self._hold = self._first_hold()
        self._stop()
        return "forgot the maze; this is the new start"

    def _stop(self) -> None:
        self._wheels.send(STOP)
        self._report()

    def _report(self) -> None:
        if self._pilot.verdict:
            status = self._pilot.status
        elif obstruction := self._obstruction():
            status = Status("waiting", obstruction)
        elif self._driver is Driver.NOBODY:
            status = Status("paused", f"the guard holds it: {self._guard_says}")
        else:
            status = self._hold or self._pilot.status
        self._telemetry.report(status, self._pilot, is_held=self._hold is not None)

    def close(self) -> None:
        self._wheels.stop_for_good()


def main() -> int:
    return lifecycle.main(Solver)


if __name__ == "__main__":
    sys.exit(main())
