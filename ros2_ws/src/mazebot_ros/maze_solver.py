"""`maze_solver`: the pilot. It answers every scan with one command."""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.bags.maps import SAVE_MAP_MEANING, require_map_name, save_map
from mazebot.bags.recording import recording_to
from mazebot.errors import BadInputError
from mazebot.parsing import switch
from mazebot.pilot.briefing import Briefing, Step
from mazebot.pilot.pilot import SCAN_TIMEOUT, Pilot, Status
from mazebot.robot.messages import from_odometry, from_scan, values_of
from mazebot.robot.signals import STOP, Driver, Odometry, Scan
from mazebot.sim.briefing import BRIEFING_OPTIONS, brief
from mazebot_ros import graph, lifecycle, parameters, topics
from mazebot_ros.inbox import Inbox
from mazebot_ros.telemetry import Telemetry
from mazebot_ros.transforms import Mount
from mazebot_ros.wheels import Wheels

_PLAN_PERIOD, _MAP_PERIOD, _REPORT_PERIOD = 0.1, 0.5, 0.5  # s of wall time


class Solver(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_solver")
        recorded = parameters.recorded_briefing(self)
        self._briefing = briefing = recorded or self._read_briefing()
        self._autostart = parameters.read(
            self, "autostart", True, "false: wait for a start", switch
        )
        self._mount = Mount(self, briefing.robot, is_known=bool(recorded))
        if map_file := parameters.text(self, "save_map", "", SAVE_MAP_MEANING):
            require_map_name(map_file, None if recorded else self.get_parameter("map").value)
        self._map_file = map_file
        recording = recording_to(*parameters.recording(self))
        self._log = recording and recording.start(self.get_logger().error)
        self._start_afresh()
        self._hold = self._first_hold()
        self._driver, self._guard_says = Driver.SOLVER, ""
        self._stamp, self._is_mixed = 0.0, False
        self._last_scan: float | None = None  # on the steady clock

        self._wheels = Wheels(self, are_recorded=bool(recorded))
        self._telemetry = Telemetry(self, briefing.algorithm)
        self._odometry = Inbox(self, topics.ODOM)
        topics.SCAN.subscribe(self, self._on_scan)
        topics.DRIVER.subscribe(self, self._on_driver)
        topics.GUARD.subscribe(self, self._on_guard)
        topics.offer(self, topics.START, self._start)
        topics.offer(self, topics.PAUSE, self._pause)
        topics.offer(self, topics.RESET, self._reset)
        self._watchdog = self.create_timer(SCAN_TIMEOUT, self._on_silence)
        self._watchdog.cancel()
        self.every(_PLAN_PERIOD, lambda: self._telemetry.show_plan(self._pilot, self._stamp))
        self.every(_MAP_PERIOD, lambda: self._telemetry.show_map(self._pilot, self._stamp))
        self.every(_REPORT_PERIOD, self._report)
        self._report()

    def _read_briefing(self) -> Briefing:
        texts = {
            name: parameters.text(self, name, *option) for name, option in BRIEFING_OPTIONS.items()
        }
        return brief(texts | {"robot": parameters.robot_name(self)})

    def _start_afresh(self) -> None:
        briefing = replace(self._briefing, robot=self._mount.robot)
        briefing.require_lidar()
        pilot = briefing.pilot()
        assert isinstance(pilot, Pilot)
        self._pilot, self._has_begun = pilot, False
        if self._log:
            self._log.begin(briefing)

    def _take(self, scan: Scan | None, odometry: Sequence[Odometry], driver: Driver) -> None:
        was_over = self._pilot.verdict
        step = Step(self.time, scan, odometry, driver).taken_by(self._pilot)
        self._wheels.send(step.command or STOP)
        if self._log:
            self._log.write(step)
        if self._pilot.verdict and not was_over:
            self._save_map()

    def _save_map(self) -> None:
        try:
            if self._map_file:
                save_map(self._pilot.map.image(), self._map_file)
        except BadInputError as error:
            self.get_logger().error(str(error))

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
        scan, odometry = from_scan(message), list(self._odometry)
        is_mixed = bool(graph.several_robots(self))  # another robot's scans would spoil the map
        was_mixed, self._is_mixed = self._is_mixed, is_mixed
        if is_mixed:
            self._stop()
            return
        if self._mount.has_moved(message.header.frame_id) or (was_mixed and not self._has_begun):
            self._start_afresh()
        is_held = self._driver is Driver.SOLVER and (self._hold or self._obstruction())
        driver = Driver.NOBODY if is_held else self._driver
        self._take(scan, [*map(from_odometry, odometry)], driver)
        self._has_begun |= self._pilot.status.state == "running"
        self._stamp = scan.stamp
        self._report()
        self._telemetry.show_motion(self._pilot, scan.stamp, odometry[-1] if odometry else None)

    def _on_silence(self) -> None:
        # Simulators in two namespaces share /clock, and make it jump to and fro.
        is_recent = time.monotonic() - (self._last_scan or 0) < SCAN_TIMEOUT
        if not (is_recent and self.count_publishers(topics.CLOCK.name) > 1):
            self._take(None, (), self._driver)
            self._report()

    def _on_driver(self, message: String) -> None:
        self._driver = Driver.named(message.data)

    def _on_guard(self, status: DiagnosticStatus) -> None:
        self._guard_says = values_of(status).get("reason", "")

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
        if self._has_begun and not self._pilot.verdict:
            self._save_map()
        if self._log:
            self._log.close()


def main() -> int:
    return lifecycle.main(Solver)


if __name__ == "__main__":
    sys.exit(main())
