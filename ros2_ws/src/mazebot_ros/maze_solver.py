"""The node `maze_solver`, which runs the pilot. It answers every scan with one command."""

import sys
import time
from collections.abc import Collection, Sequence
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped
from nav_msgs import msg as nav
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.bags.opening import start_recording
from mazebot.bags.recording import recording_to
from mazebot.briefing.run_options import AUTOSTART
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.pilot.user_pilot import MappingUserPilot
from mazebot.robot.hazards import Hazard, has_lift
from mazebot.robot.messages import from_odometry, from_scan, values_of
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Driver, Odometry, Scan
from mazebot.robot.status import Phase, Status
from mazebot_ros.common import graph, parameters, topics
from mazebot_ros.common.base_reports import BaseReports
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.common.transforms import Mount
from mazebot_ros.common.wheels import Wheels
from mazebot_ros.solver.settings import SolverSettings
from mazebot_ros.solver.solver_run import SolverRun
from mazebot_ros.solver.start_frame import in_start_frame
from mazebot_ros.solver.telemetry import Telemetry

_LOOK_PERIOD, _PLAN_PERIOD, _MAP_PERIOD, _REPORT_PERIOD = 0.1, 0.1, 0.5, 0.5  # s of wall time
_CLOCK_PERIOD = 0.02  # s of wall time, by which a time-out in simulated time may be late
_READY = Status(Phase.WAITING, f"for a call to {topics.START}")
_LIFTED = Status(Phase.PAUSED, f"it was picked up; put it down, and call {topics.START}")


class Solver(MazeNode):
    """A node that runs one `SolverRun` after another, and holds the robot when it must not move."""

    _attempt: SolverRun

    def __init__(self) -> None:
        super().__init__("maze_solver")
        self._settings = settings = SolverSettings(
            self, lambda: self._attempt.is_under_way, self._on_settings
        )
        self._autostart = parameters.read(self, AUTOSTART)
        self._mount = Mount(self, settings.briefing.robot, is_known=settings.is_recorded)
        recording = recording_to(*parameters.recording(self))
        self._log = start_recording(recording, self.get_logger().error)
        self._watchdog = self.create_timer(
            settings.briefing.config.scan_timeout, self._on_scan_timeout
        )
        self._watchdog.cancel()
        self._start_afresh(1)
        self._hold = None if self._autostart else _READY
        self._driver = Driver.SOLVER
        self._guard_reason = ""
        self._has_several_robots = False
        self._last_scan: float | None = None  # on the steady clock
        self._hint: Pose | None = None  # from `initialpose`, until the pilot drives
        self._last_odometry: nav.Odometry | None = None

        self._wheels = Wheels(self, are_recorded=settings.is_recorded)
        self._telemetry = telemetry = Telemetry(self)
        self._odometry = PolledSubscription(self, topics.ODOM)
        self._base = BaseReports(self, are_recorded=settings.is_recorded)
        topics.SCAN.subscribe(self, self._on_scan)
        topics.DRIVER.subscribe(self, self._on_driver)
        topics.GUARD.subscribe(self, self._on_guard)
        topics.GOAL.subscribe(self, self._on_goal)
        topics.OWN_GOAL.subscribe(self, self._on_goal)
        topics.INITIAL_POSE.subscribe(self, self._on_initial_pose)
        topics.offer(self, topics.START, self._start)
        topics.offer(self, topics.PAUSE, self._pause)
        topics.offer(self, topics.RESET, self._reset)
        topics.offer(self, topics.NEXT_RUN, self._next_run)
        topics.offer(self, topics.SPEED_RUN, self._speed_run)
        topics.offer(self, topics.FINISH_HERE, self._finish_here)
        parameters.on_change(self, settings.change)
        if self.uses_sim_time:
            self.every(_CLOCK_PERIOD, self.read_clock)
        self.every(_LOOK_PERIOD, self._wheels.look)
        self.every(
            _PLAN_PERIOD, lambda: telemetry.show_plan(self._attempt.pilot, self._attempt.stamp)
        )
        self.every(_MAP_PERIOD, lambda: telemetry.show_map(self._shown_map, self._attempt.stamp))
        self.every(_REPORT_PERIOD, self._report)
        self._report()

    # From a scan to a command

    def _on_scan(self, message: LaserScan) -> None:
        self.read_clock()
        self._watchdog.reset()
        hazards = self._base.new_hazards()
        if self._last_scan is None:
            hazards = []  # there is no telling where they were felt
        self._last_scan = time.monotonic()
        scan = from_scan(message)
        odometry = list(self._odometry)
        # Another robot's scans would spoil the map.
        has_several_robots = bool(graph.several_robots(self))
        had_several_robots = self._has_several_robots
        self._has_several_robots = has_several_robots
        if has_several_robots:
            self._stop()
            return
        was_carried = self._hold is not None and self._attempt.was_carried
        is_stale = had_several_robots or was_carried or has_lift(hazards)
        is_remounted = self._mount.has_moved(message.header.frame_id)
        if is_remounted or (is_stale and not self._attempt.has_begun):
            self._start_afresh()
            hazards = []
        if has_lift(hazards) and self._attempt.is_under_way:
            self._hold = _LIFTED
        is_held = self._driver is Driver.SOLVER and (self._hold or self._obstruction())
        driver = Driver.NOBODY if is_held else self._driver
        self._take(scan, [*map(from_odometry, odometry)], driver, hazards)
        self._report()
        newest = odometry[-1] if odometry else None
        self._last_odometry = newest or self._last_odometry
        self._telemetry.show_motion(self._attempt.pilot.pose, message, newest, self._mount.robot)

    def _on_scan_timeout(self) -> None:
        # Simulators in two namespaces share /clock, and make it jump back and forth.
        is_recent = (
            time.monotonic() - (self._last_scan or 0) < self._attempt.briefing.config.scan_timeout
        )
        if not (is_recent and self.count_publishers(topics.CLOCK.name) > 1):
            self._take(None, (), self._driver, ())
            self._report()

    def _take(
        self,
        scan: Scan | None,
        odometry: Sequence[Odometry],
        driver: Driver,
        hazards: Sequence[Hazard],
    ) -> None:
        attempt = self._attempt
        was_over = attempt.pilot.verdict and not attempt.is_put_down
        hint = None
        may_drive = driver is Driver.SOLVER and not (was_over or attempt.pilot.slam.trouble)
        if may_drive or attempt.is_put_down:
            hint = self._hint
            self._hint = None
        step = attempt.take(self.time, scan, odometry, driver, hint, hazards)
        command = step.command or STOP
        if attempt.guard and self._drives_real_wheels:
            command = attempt.guard.check(command, odometry, scan, time.monotonic(), hazards)
        self._wheels.send(command)
        if self._log:
            self._log.write(step)
        if attempt.pilot.verdict and not was_over:
            self._store_map()

    @property
    def _drives_real_wheels(self) -> bool:
        """Whether its commands may reach a real robot without passing `maze_guard`."""
        is_simulated = self.uses_sim_time or self._settings.is_recorded
        return not (is_simulated or self._wheels.topic.endswith(topics.CMD_AUTO.name))

    def _obstruction(self) -> str:
        """Return what must be fixed before the robot may move, or an empty string."""
        topic = self._wheels.topic
        if conflict := graph.several_robots(self) or self._wheels.conflict:
            return conflict
        if obstruction := self._base.read().obstruction:
            return obstruction
        if self._last_scan is None:
            return graph.absence(self, topics.SCAN)
        if not self.count_publishers(self.resolve_topic_name(topics.ODOM.name)):
            return graph.absence(self, topics.ODOM)
        if self._mount.is_awaited:
            return "for the lidar's mount from tf"
        if self._wheels.has_subscriber:
            return self._settings.missing
        if topic.endswith(topics.CMD_AUTO.name):
            return "there is no maze_guard: run guard.launch.py on the robot"
        return f"nothing subscribes to {topic}"

    def _on_driver(self, message: String) -> None:
        self._driver = Driver.named(message.data)

    def _on_guard(self, status: DiagnosticStatus) -> None:
        self._guard_reason = values_of(status).get("reason", "")

    # From one run to the next

    def _start(self) -> str:
        attempt = self._attempt
        if attempt.has_begun and attempt.pilot.is_lost:
            attempt.is_put_down = True
            self._hold = None
            return "started; it will find itself on its map"
        if attempt.pilot.verdict:
            return f"the run is over; call {topics.RESET} for another"
        if self._hold and not attempt.has_begun:  # it may have been moved into the maze since
            if (
                attempt.is_finish_marked
                and attempt.was_steered
                and not attempt.pilot.slam.is_displaced
            ):
                self._carry_finish_over()
            self._start_afresh()
        self._hold = None
        return "started"

    def _carry_finish_over(self) -> None:
        """Keep the marked finish at its place on the floor, now that the start has moved."""
        mission = self._attempt.mission
        pose = self._attempt.pilot.pose
        if mission.arrival_at(pose.position, clearance=0.0):
            raise BadInputError("the robot seems to be at the finish; put it back, and reset it")
        self._settings.mark(mission.finish.to_local(pose))

    def _pause(self) -> str:
        self._hold = self._hold or Status(Phase.PAUSED, f"until a call to {topics.START}")
        self._stop()
        return "paused"

    def _reset(self) -> str:
        self._end_run(None if self._autostart else _READY)
        return "forgot the maze; this is the new start"

    def _next_run(self) -> str:
        self._end_run(_READY)
        return f"put the robot at the start, and call {topics.START}"

    def _speed_run(self) -> str:
        if not (self._settings.has_map or self._attempt.made_map()):
            raise BadInputError("there is no map yet; explore the maze first")
        message = self._next_run()
        self._settings.choose_speed_run()
        return message

    def _end_run(self, hold: Status | None) -> None:
        if not self._attempt.pilot.verdict:
            self._store_map()
        self._start_afresh()
        self._hold = hold
        self._stop()

    def _start_afresh(self, number: int = 0) -> None:
        settings = self._settings
        settings.prepare()
        robot = settings.briefing.robot if settings.is_recorded else self._mount.robot
        briefing = replace(settings.briefing, robot=robot)
        self._attempt = SolverRun(number or self._attempt.number + 1, briefing)
        self._watchdog.timer_period_ns = round(briefing.config.scan_timeout * 1e9)
        self._makes_a_map = not settings.plans_on_own_map
        settings.publish(self._attempt.number)
        if self._log:
            self._log.begin(briefing)

    def _store_map(self) -> None:
        attempt = self._attempt
        settings = self._settings
        # If a player only drove the robot back to the start, no run will have this map's frame.
        is_wanted = attempt.has_begun or attempt.is_finish_marked or not settings.made
        if self._makes_a_map and is_wanted and (made := attempt.made_map()):
            settings.store_map(made)
            settings.publish(attempt.number)

    # The finish and the other settings

    def _on_settings(self, changed: Collection[str]) -> None:
        attempt = self._attempt
        settings = self._settings
        is_new_finish = any(name in changed for name in Finish._fields)
        attempt.mission = settings.briefing.mission
        attempt.is_finish_marked |= is_new_finish
        if is_new_finish and not attempt.is_under_way:
            self._store_map()
        may_start_driving = not (attempt.has_begun or self._hold)  # without a call to `_start`
        if may_start_driving and not attempt.is_briefed_by(settings.briefing):
            self._start_afresh()
        settings.publish(self._attempt.number)

    def _on_goal(self, message: PoseStamped) -> None:
        try:
            self._settings.mark(Finish(self._in_start_frame(message).position))
        except BadInputError as error:
            self.get_logger().error(f"ignoring a goal: {error}")

    def _on_initial_pose(self, message: PoseWithCovarianceStamped) -> None:
        place = PoseStamped(header=message.header, pose=message.pose.pose)
        try:
            self._hint = self._in_start_frame(place, self._settings.start_on_map)
        except BadInputError as error:
            self.get_logger().error(f"ignoring a pose on {topics.INITIAL_POSE.name}: {error}")

    def _in_start_frame(self, place: PoseStamped, on_map: Pose | None = None) -> Pose:
        return in_start_frame(place, self._last_odometry, self._attempt.pilot.pose, on_map)

    def _finish_here(self) -> str:
        pilot = self._attempt.pilot
        if pilot.is_displaced or self._last_scan is None:
            raise BadInputError("it does not know where it is; drive it there, and do not carry it")
        if not (self._attempt.has_begun or self._attempt.was_steered):
            raise BadInputError("this is the start; drive the robot to the finish first")
        self._settings.mark(Finish(pilot.pose.position))
        return f"the finish is here: {self._attempt.mission.finish}"

    # Status and telemetry

    def _stop(self) -> None:
        self._wheels.send(STOP)
        self._report()

    def _report(self) -> None:
        attempt = self._attempt
        pilot = self._attempt.pilot
        if pilot.verdict:
            status = pilot.status
        elif obstruction := self._obstruction():
            status = Status(Phase.WAITING, obstruction)
        elif self._driver is Driver.NOBODY:
            status = Status(Phase.PAUSED, f"the guard holds it: {self._guard_reason}")
        else:
            status = self._hold or pilot.status
        facts = {
            "algorithm": (attempt.briefing if attempt.has_begun else self._settings).algorithm,
            "run": str(attempt.number),
            "held": str(self._hold is not None).lower(),
        }
        if (found := pilot.slam.robot) != attempt.briefing.robot:
            facts |= _remount_facts(found)
            self.get_logger().warning(
                "the lidar is not mounted as the profile and tf say; going on with "
                + " and ".join(f"{name}: {value}" for name, value in _remount_facts(found).items()),
                once=True,
            )
        if isinstance(pilot, MappingUserPilot):
            facts["claims"] = "false"
        if pilot.start != Pose():
            facts["start"] = ",".join(f"{part:.4f}" for part in pilot.start)
        self._telemetry.report(status, pilot.notes, facts | attempt.times)

    def _shown_map(self) -> MapImage:
        """Return the pilot's map or, before a speed run, the map that the run will use."""
        settings = self._settings
        attempt = self._attempt
        made = settings.plans_on_own_map and not attempt.has_begun and settings.made
        return (made and made.image) or attempt.pilot.map.image()

    def close(self) -> None:
        self._wheels.send_final_stop()
        if not self._attempt.pilot.verdict:
            self._store_map()
        if self._log:
            self._log.close()


def _remount_facts(robot: Profile) -> dict[str, str]:
    return {
        "lidar_yaw": f"{robot.lidar_mount.yaw:.4f}",
        "lidar_upside_down": str(robot.lidar_is_upside_down).lower(),
    }


def main() -> int:
    return run_node(Solver)


if __name__ == "__main__":
    sys.exit(main())
