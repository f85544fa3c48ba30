"""`maze_view`: the window, on whatever robot is on the topics."""

import sys
import time
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import OccupancyGrid, Path
from rcl_interfaces.srv import SetParameters
from rclpy.parameter import Parameter
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray

from mazebot.errors import BadInputError
from mazebot.outcome import Outcome
from mazebot.parsing import number
from mazebot.pilot.pilot import Status
from mazebot.robot.messages import from_pose, from_scan, values_of
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.view.scene import Scene
from mazebot.view.screen import App
from mazebot.view.screens.drive import Drive
from mazebot.view.screens.overhead import Overhead
from mazebot.view.window import Window, has_display
from mazebot_ros import lifecycle, markers, messages, parameters, topics
from mazebot_ros.inbox import Inbox
from mazebot_ros.transforms import Mount

_CALLBACKS_PER_FRAME = 3
_STEER_EVERY = 0.05  # s
_LONGEST_SCAN_GAP = 2.0  # s
_LAST_COMMAND_LANDS = 0.15  # s; one that arrived after the release would take the wheel again


class View(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_view")
        recorded = parameters.recorded_briefing(self)
        robot = recorded.robot if recorded else parameters.robot(self)
        self._mount = Mount(self, robot, is_known=bool(recorded))
        self._screen = Overhead if recorded else Drive  # a recording cannot be driven
        self.scene = Scene(robot, is_remote=True, goal=recorded.mission.goal if recorded else None)
        self._speed = parameters.read(self, "speed", 0.0, "that maze_sim began with", number)
        self._player = topics.CMD_PLAYER.publisher(self)
        self._triggers = {
            name: self.create_client(Trigger, name)
            for name in (topics.START, topics.PAUSE, topics.RESET, topics.ESTOP, topics.RELEASE)
        }
        self._sim_parameters = self.create_client(SetParameters, "maze_sim/set_parameters")
        self._last_steered = (0.0, STOP)
        self._wants_release = False
        self._last_stamp = 0.0
        self._run: str | None = None
        self._ruling: Status | None = None
        # Read once a frame, in this order: a scan is drawn from the pose that came with it.
        handlers = (
            (topics.WORLD, self._on_world),
            (topics.TRUE_POSE, self._on_pose),
            (topics.POSE, self._on_believed_pose),
            (topics.SCAN, self._on_scan),
            (topics.STATUS, self._on_status),
            (topics.REFEREE, self._on_referee),
            (topics.DRIVER, self._on_driver),
            (topics.GUARD, self._on_guard),
            (topics.MAP, self._on_map),
            (topics.PATH, self._on_path),
            (topics.MARKS, self._on_marks),
        )
        self._inboxes = [(Inbox(self, topic), handler) for topic, handler in handlers]

    def run(self) -> None:
        if not has_display():
            raise BadInputError("maze_view needs a display")
        app = App()
        app.open(self._screen(app, self))
        Window(app).run()

    def advance(self, _seconds: float) -> bool:
        for _ in range(_CALLBACKS_PER_FRAME):
            self.executor.spin_once(timeout_sec=0)
        for inbox, handler in self._inboxes:
            for message in inbox:
                handler(message)
        if self._wants_release and time.monotonic() - self._last_steered[0] > _LAST_COMMAND_LANDS:
            self._wants_release = False
            self._call(topics.RELEASE)
        return not self.is_done

    def steer(self, command: Command) -> None:
        self._wants_release, now = False, time.monotonic()
        when, last = self._last_steered
        if command != last or now - when >= _STEER_EVERY:
            self._player.publish(
                messages.to_twist_stamped(command, self.get_clock().now().to_msg())
            )
            self._last_steered = now, command

    def hand_back(self) -> None:
        self._wants_release = True

    def emergency_stop(self) -> None:
        self._wants_release = False
        has_guard = self._triggers[topics.ESTOP].service_is_ready()
        self._call(topics.ESTOP if has_guard else topics.PAUSE)

    def reset(self) -> None:
        self._call(topics.RESET)

    def set_paused(self, paused: bool) -> None:
        self._call(topics.PAUSE if paused else topics.START)

    def set_speed(self, speed: float) -> None:
        if self._sim_parameters.service_is_ready():
            parameter = Parameter("speed", value=float(speed)).to_parameter_msg()
            self._sim_parameters.call_async(SetParameters.Request(parameters=[parameter]))
            self.scene.speed = speed

    def _call(self, service: str) -> None:
        if self._triggers[service].service_is_ready():
            self._triggers[service].call_async(Trigger.Request())
        else:
            self.get_logger().warning(f"nothing offers {service}")

    def _on_world(self, message: MarkerArray) -> None:
        scene = self.scene
        scene.walls, scene.room, scene.start, scene.goal = markers.from_scenery(message)
        scene.pose, scene.trail, scene.speed = scene.start, [], self._speed or None

    def _on_pose(self, message: PoseStamped) -> None:
        if self.scene.walls is not None:
            self.scene.move_robot(self.scene.start.then(from_pose(message.pose)))

    def _on_believed_pose(self, message: PoseStamped) -> None:
        if self.scene.walls is None:
            self.scene.move_robot(from_pose(message.pose))

    def _on_scan(self, message: LaserScan) -> None:
        if self._mount.has_moved(message.header.frame_id):
            self.scene.robot = self._mount.robot
        scan = from_scan(message)
        self.scene.show_scan(scan)
        if self.scene.status.state == "running" or self.scene.driver is Driver.PLAYER:
            self.scene.time += min(max(0.0, scan.stamp - self._last_stamp), _LONGEST_SCAN_GAP)
        self._last_stamp = scan.stamp

    def _on_status(self, message: DiagnosticStatus) -> None:
        scene, values = self.scene, values_of(message)
        if values.get("run") != self._run:
            self._run = values.get("run")
            scene.trail, scene.distance, scene.time = [], 0.0, 0.0
        scene.algorithm = values.get("algorithm", "")
        scene.status = Status(message.message, values.get("reason", ""))
        if self._ruling and message.message in list(Outcome):
            scene.status = self._ruling
        scene.is_paused = values.get("held") == "true"
        counter = float(values["counter"]) if "counter" in values else None
        scene.notes = replace(scene.notes, counter=counter, turbo=values.get("turbo") == "true")

    def _on_referee(self, message: DiagnosticStatus) -> None:
        values = values_of(message)
        self.scene.contacts = int(values["contacts"])
        self._ruling = Status(message.message, values["reason"]) if "reason" in values else None
        self.scene.status = self._ruling or self.scene.status

    def _on_driver(self, message: String) -> None:
        self.scene.driver = Driver.PLAYER if message.data == Driver.PLAYER.value else Driver.SOLVER

    def _on_guard(self, message: DiagnosticStatus) -> None:
        self.scene.guard = values_of(message).get("reason", "")

    def _on_map(self, message: OccupancyGrid) -> None:
        self.scene.map = messages.from_grid(message)

    def _on_path(self, message: Path) -> None:
        self.scene.path = messages.from_path(message)

    def _on_marks(self, message: MarkerArray) -> None:
        self.scene.notes = markers.from_marks(message, self.scene.notes)


def main() -> int:
    return lifecycle.main(View)


if __name__ == "__main__":
    sys.exit(main())
