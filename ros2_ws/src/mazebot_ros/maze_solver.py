"""`maze_solver`: the pilot. It answers every scan with one command."""

import math
import sys
from functools import partial

from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from mazebot.parsing import number, numbers, switch, whole_number
from mazebot.pilot.pilot import Pilot, Status
from mazebot.robot.mission import DEFAULT_EXIT_CLEARANCE, Bounds, Mission
from mazebot.robot.profiles import profile_named
from mazebot.robot.signals import STOP, Driver
from mazebot.solvers.catalogue import ALGORITHMS, DEFAULT_ALGORITHM, algorithm_named
from mazebot_ros import lifecycle, messages, parameters, topics
from mazebot_ros.inbox import Inbox
from mazebot_ros.telemetry import Telemetry
from mazebot_ros.wheels import Wheels

_SCAN_TIMEOUT = 0.45  # s on the node's clock
_PLAN_PERIOD, _MAP_PERIOD = 0.1, 0.5  # s of wall time


class Solver(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_solver")
        algorithm = parameters.text(self, "algorithm", DEFAULT_ALGORITHM, ", ".join(ALGORITHMS))
        self._new_pilot = partial(
            Pilot,
            algorithm_named(algorithm),
            profile_named(parameters.text(self, "robot", "burger", "the robot's profile")),
            self._read_mission(),
            parameters.read(self, "seed", 0, "for the choices at junctions", whole_number),
        )
        self._autostart = parameters.read(
            self, "autostart", True, "false: wait for maze/start", switch
        )
        self._pilot = self._new_pilot()
        self._hold = self._first_hold()
        self._driver = Driver.SOLVER
        self._stamp = 0.0

        self._wheels = Wheels(self)
        self._telemetry = Telemetry(self, algorithm)
        self._odometry = Inbox(self, topics.ODOM)
        topics.SCAN.subscribe(self, self._on_scan)
        topics.DRIVER.subscribe(self, self._on_driver)
        topics.offer(self, topics.START, self._start)
        topics.offer(self, topics.PAUSE, self._pause)
        topics.offer(self, topics.RESET, self._reset)
        self._watchdog = self.create_timer(_SCAN_TIMEOUT, self._on_silence)
        self._watchdog.cancel()
        self.every(_PLAN_PERIOD, lambda: self._telemetry.show_plan(self._pilot, self._stamp))
        self.every(_MAP_PERIOD, lambda: self._telemetry.show_map(self._pilot, self._stamp))
        self._report()

    def _read_mission(self) -> Mission:
        def limit(name: str, meaning: str) -> float:
            return (
                parameters.read(self, name, 0.0, f"{meaning}; 0 for no limit", number) or math.inf
            )

        def place(name: str, form: str) -> tuple[float, ...]:
            text = parameters.text(self, name, "", f"{form} in metres, in the starting frame")
            return numbers(name, text, form) if text else ()

        goal, bounds = place("goal", "X,Y"), place("bounds", "X_MIN,Y_MIN,X_MAX,Y_MAX")
        return Mission(
            goal=complex(*goal) if goal else None,
            bounds=Bounds(*bounds) if bounds else None,
            exit_clearance=parameters.read(
                self,
                "exit_clearance",
                DEFAULT_EXIT_CLEARANCE,
                "m to any wall that is outside",
                number,
            ),
            max_speed=limit("max_speed", "m/s"),
            max_time=limit("max_time", "s of driving"),
            max_radius=limit("max_radius", "m from the start"),
        )

    def _first_hold(self) -> Status | None:
        return None if self._autostart else Status("waiting", f"for a call to {topics.START}")

    def _held_back(self) -> Status | None:
        if self._hold or self._wheels.is_heard:
            return self._hold
        return Status("waiting", f"nothing subscribes to {self._wheels.topic}")

    def _on_scan(self, message: LaserScan) -> None:
        self._watchdog.reset()
        scan, odometry = messages.from_scan(message), map(messages.from_odometry, self._odometry)
        is_held = self._held_back() and self._driver is Driver.SOLVER
        self._wheels.send(
            self._pilot.step(scan, odometry, Driver.NOBODY if is_held else self._driver)
        )
        self._stamp = scan.stamp
        self._report()
        self._telemetry.show_motion(self._pilot, scan.stamp)

    def _on_silence(self) -> None:
        self._wheels.send(self._pilot.scans_stopped())
        self._report()

    def _on_driver(self, message: String) -> None:
        """Any driver but the solver is one that may move the robot."""
        self._driver = Driver.SOLVER if message.data == Driver.SOLVER.value else Driver.PLAYER

    def _start(self) -> str:
        if self._pilot.verdict:
            return f"the run is over; call {topics.RESET} for another"
        self._hold = None
        return "started"

    def _pause(self) -> str:
        self._hold = self._hold or Status("paused", f"until a call to {topics.START}")
        self._wheels.send(STOP)
        self._report()
        return "paused"

    def _reset(self) -> str:
        self._pilot, self._hold = self._new_pilot(), self._first_hold()
        self._wheels.send(STOP)
        self._report()
        return "forgot the maze; this is the new start"

    def _report(self) -> None:
        pilot = self._pilot
        held_back = self._held_back() if self._stamp or self._hold else None
        status = held_back if held_back and not pilot.verdict else pilot.status
        self._telemetry.report(status, pilot, is_held=self._hold is not None)

    def close(self) -> None:
        self._wheels.stop_for_good()


def main() -> int:
    return lifecycle.main(Solver)


if __name__ == "__main__":
    sys.exit(main())
