"""The node `maze_solver`, which runs the pilot. It answers every scan with one command.

What it does from one run to the next is in `solver/run_series.py`.
"""

import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import Pose as PoseMessage
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header, String

from mazebot.bags import stored_settings
from mazebot.bags.opening import start_recording
from mazebot.briefing.run_options import AUTOSTART, ROBOT, SAVE_MAP
from mazebot.briefing.solver_options import SOLVER_OPTIONS
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.config import PilotConfig
from mazebot.robot.messages import from_odometry, from_pose, from_scan
from mazebot.robot.node_status import GuardStatus, RefereeStatus, SolverSetup
from mazebot.robot.signals import Command, Driver
from mazebot_ros.common import graph, parameters, services, topics
from mazebot_ros.common.base_reports import BaseReports
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.common.transforms import Mount
from mazebot_ros.common.wheels import Wheels
from mazebot_ros.solver.run_series import RunSeries
from mazebot_ros.solver.settings import SolverSettings
from mazebot_ros.solver.start_frame import MAP_FRAME, in_start_frame, start_in_odometry
from mazebot_ros.solver.telemetry import Telemetry

# In seconds of wall time:
_LOOK_PERIOD = 0.1
_PATH_PERIOD = 0.1
_MAP_PERIOD = 0.5
_REPORT_PERIOD = 0.5
_CLOCK_PERIOD = 0.02  # a time-out in simulated time may be late by this


class SolverNode(MazeNode):
    """A node that connects a `RunSeries` to the robot's topics."""

    def __init__(self) -> None:
        super().__init__("maze_solver")
        settings = self._read_settings()
        self._is_recorded = settings.is_recorded
        self._mount = Mount(self, settings.briefing.robot, is_known=self._is_recorded)
        self._wheels = Wheels(self, are_recorded=self._is_recorded)
        self._base = BaseReports(self, are_recorded=self._is_recorded)
        self._odometry = PolledSubscription(self, topics.ODOM)
        self._telemetry = Telemetry(self)
        self._last_scan: float | None = None  # on the steady clock
        self._last_odometry: Odometry | None = None
        autostart = parameters.read(self, AUTOSTART)
        recorder = start_recording(parameters.recording(self), self.get_logger().error)
        self._runs = RunSeries(self, settings, recorder, autostart=autostart)
        self._watchdog = self.create_timer(self._scan_timeout, self._on_scan_timeout)
        self._watchdog.cancel()
        self._subscribe()
        if recorder:
            topics.REFEREE.subscribe(self, self._on_ruling)
        self._offer_services()
        self._start_timers()
        self._report()

    def _read_settings(self) -> SolverSettings:
        recorded = parameters.recorded_briefing(self)
        texts = parameters.texts(self, [SAVE_MAP], live=True)
        texts |= parameters.texts(self, [ROBOT])
        if not recorded:
            texts |= parameters.texts(self, SOLVER_OPTIONS, live=True)
            texts |= parameters.config_texts(self, options_of(PilotConfig).values(), live=True)
        return SolverSettings(texts, self.get_logger(), recorded)

    def _subscribe(self) -> None:
        topics.SCAN.subscribe(self, self._on_scan)
        topics.DRIVER.subscribe(self, self._on_driver)
        topics.GUARD.subscribe(self, self._on_guard)
        topics.GOAL.subscribe(self, self._on_goal)
        topics.OWN_GOAL.subscribe(self, self._on_goal)
        topics.INITIAL_POSE.subscribe(self, self._on_initial_pose)
        if self._is_recorded:
            topics.BRIEFING.subscribe(self, self._on_recorded_briefing)

    def _offer_services(self) -> None:
        runs = self._runs
        actions = {
            services.START: runs.start,
            services.PAUSE: runs.pause,
            services.RESET: runs.reset,
            services.NEXT_RUN: runs.next_run,
            services.SPEED_RUN: runs.speed_run,
            services.FINISH_HERE: runs.finish_here,
        }
        for service, action in actions.items():
            topics.offer(self, service, partial(self._serve, action))
        parameters.on_change(self, runs.change_settings)

    def _start_timers(self) -> None:
        runs = self._runs
        telemetry = self._telemetry
        if self.uses_sim_time:
            self.every(_CLOCK_PERIOD, self.read_clock)
        self.every(_LOOK_PERIOD, self._wheels.look)
        self.every(_PATH_PERIOD, lambda: telemetry.show_path(runs.run.pilot, runs.run.stamp))
        self.every(_MAP_PERIOD, lambda: telemetry.show_map(runs.shown_map, runs.run.stamp))
        self.every(_REPORT_PERIOD, self._report)

    # What it is told

    def _on_scan(self, message: LaserScan) -> None:
        self.read_clock()
        self._watchdog.timer_period_ns = round(self._scan_timeout * 1e9)
        self._watchdog.reset()
        self._last_scan = time.monotonic()
        hazards = self._base.new_hazards()
        odometry = list(self._odometry)
        if graph.several_robots(self):
            self._runs.skip_scan()
            self._report()
            return
        if self._mount.has_moved(message.header.frame_id):
            self._runs.remount(self._mount.robot)
        readings = [from_odometry(one) for one in odometry]
        self._runs.take_scan(from_scan(message), readings, hazards)
        self._report()
        newest = odometry[-1] if odometry else None
        self._last_odometry = newest or self._last_odometry
        self._telemetry.show_motion(self._runs.run.pilot.pose, message, newest, self._mount.robot)

    @property
    def _scan_timeout(self) -> float:
        return self._runs.run.briefing.config.scan_timeout

    def _on_scan_timeout(self) -> None:
        # Simulators in two namespaces share /clock, and make it jump back and forth.
        is_recent = time.monotonic() - (self._last_scan or 0) < self._scan_timeout
        if is_recent and self.count_publishers(topics.CLOCK.name) > 1:
            return
        self._runs.scans_stopped()
        self._report()

    def _on_driver(self, message: String) -> None:
        self._runs.driver = Driver.named(message.data)

    def _on_guard(self, message: DiagnosticStatus) -> None:
        self._runs.hear_guard(GuardStatus.read(message))

    def _on_ruling(self, message: DiagnosticStatus) -> None:
        self._runs.hear_referee(RefereeStatus.read(message))

    def _on_goal(self, message: PoseStamped) -> None:
        try:
            goal = self._in_start_frame(message.header, message.pose, {})
            self._runs.mark_finish(Finish(goal.position))
        except BadInputError as error:
            self.get_logger().error(f"ignoring a goal: {error}")

    def _on_initial_pose(self, message: PoseWithCovarianceStamped) -> None:
        on_map = {MAP_FRAME: self._runs.settings.start_on_map}
        try:
            self._runs.hint = self._in_start_frame(message.header, message.pose.pose, on_map)
        except BadInputError as error:
            self.get_logger().error(f"ignoring a pose on {topics.INITIAL_POSE.name}: {error}")

    def _in_start_frame(self, header: Header, place: PoseMessage, starts: dict[str, Pose]) -> Pose:
        """Convert a place in the frame `maze`, the odometry's frame, or one of `starts`."""
        if odometry := self._last_odometry:
            start = start_in_odometry(from_odometry(odometry).pose, self._runs.run.pilot.pose)
            starts = starts | {odometry.header.frame_id.lstrip("/"): start}
        return in_start_frame(from_pose(place), header.frame_id.lstrip("/"), starts)

    def _on_recorded_briefing(self, message: String) -> None:
        try:
            briefing, _ = stored_settings.from_json(message.data)
        except BadInputError as error:
            self.get_logger().error(str(error))
            return
        self._runs.take_recorded_briefing(briefing, parameters.bag_source(self).algorithm)

    def _serve(self, action: Callable[[], str]) -> str:
        answer = action()
        self._report()
        return answer

    def _report(self) -> None:
        self._telemetry.show_status(replace(self._runs.status(), rival_on=self._wheels.rival_on))

    def close(self) -> None:
        self._wheels.send_final_stop()
        self._runs.close()

    # What the `RunSeries` asks of its `SolverHost`

    @property
    def drives_real_wheels(self) -> bool:
        is_simulated = self.uses_sim_time or self._is_recorded
        return not (is_simulated or self._wheels.is_through_guard)

    def obstruction(self) -> str:
        if hold := graph.several_robots(self) or self._wheels.conflict or self._base.read().hold:
            return hold.reason
        if self._last_scan is None:
            return graph.absence(self, topics.SCAN)
        if not graph.is_published(self, topics.ODOM.name):
            return graph.absence(self, topics.ODOM)
        if self._mount.is_awaited:
            return "for the lidar's mount from tf"
        if self._wheels.has_subscriber:
            return ""
        if self._wheels.is_through_guard:
            return "there is no maze_guard: run guard.launch.py on the robot"
        return f"nothing subscribes to {self._wheels.topic}"

    def send(self, command: Command) -> None:
        self._wheels.send(command)

    def show_setup(self, setup: SolverSetup) -> None:
        self._telemetry.show_setup(setup)

    def set_own_parameters(self, texts: Mapping[str, str]) -> None:
        parameters.set_texts(self, texts)


def main() -> int:
    return run_node(SolverNode)


if __name__ == "__main__":
    sys.exit(main())
