"""The node `maze_view`, which shows the robot on the ROS topics in a window."""

import math
import sys
import time
from collections.abc import Mapping
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import OccupancyGrid, Path
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String
from visualization_msgs.msg import MarkerArray

from mazebot.config.options import Option
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.parsing import number
from mazebot.pilot.control.guard import EMERGENCY
from mazebot.robot.messages import from_pose, from_scan, values_of
from mazebot.robot.signals import STOP, Command, Driver
from mazebot.robot.status import Phase, Status
from mazebot.runs.run_table import RunTable
from mazebot.view.screen import App
from mazebot.view.screens.robot.contest import Contest
from mazebot.view.screens.robot.overhead import Overhead
from mazebot.view.sources.scene import Scene
from mazebot.view.window import Window, has_display
from mazebot_ros.common import markers, messages, parameters, topics
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.common.transforms import Mount
from mazebot_ros.view.remote_control import SIMULATOR, SOLVER, RemoteControl
from mazebot_ros.view.scorer import Scorer

_CALLBACKS_PER_FRAME = 3
_STEER_EVERY = 0.05  # s
_STOP_EVERY = 0.2  # s
_ANSWER_WITHIN = 2.0  # s; the guard sends its status twice a second
_LAST_COMMAND_LANDS = 0.15  # s; a command that came after the release would take control again
_FIRST_SPEED = Option("X", "the speed that maze_sim began with, or 0", number, 0.0, "speed")


class ViewNode(MazeNode):
    """A node that builds a `Scene` from the topics, and sends the user's actions to other nodes."""

    def __init__(self) -> None:
        super().__init__("maze_view")
        recorded = parameters.recorded_briefing(self)
        robot = recorded.robot if recorded else parameters.robot(self)
        self._mount = Mount(self, robot, is_known=bool(recorded))
        self._screen = Overhead if recorded else Contest  # a recording cannot be driven
        self.scene = Scene(robot, is_remote=True)
        self._scorer = Scorer(self.scene, self.get_logger().info, is_saved=not recorded)
        self.settings: Mapping[str, str] = {}
        self._speed = parameters.read(self, _FIRST_SPEED)
        self._player = topics.CMD_PLAYER.publisher(self)
        self._remote = RemoteControl(self, self.scene.notices.append)
        self._last_steered = (0.0, STOP)
        self._wants_release = False
        self._next_stop = math.inf  # when to ask again for a stop that is not yet confirmed
        self._stopped_at = math.inf  # when it was first asked for
        self._has_paused = False  # for this stop; with no guard, Space may then go on
        self._guard_heard = -math.inf
        self._guard_warning = ""
        self._run: str | None = None
        self._claim = self.scene.status  # the status that the solver reports
        self._ruling: Status | None = None
        self._marked = self._worlds_finish = Finish()  # in the pilot's frame, and on the floor
        self._stamp = 0.0
        # Read once a frame, in this order: a scan is drawn from the pose that came with it.
        self._true_poses = PolledSubscription(self, topics.TRUE_POSE)
        handlers = (
            (topics.POSE, self._on_believed_pose),
            (topics.SCAN, self._on_scan),
            (topics.SETUP, self._on_setup),
            (topics.REFEREE, self._on_referee),
            (topics.STATUS, self._on_status),
            (topics.DRIVER, self._on_driver),
            (topics.GUARD, self._on_guard),
            (topics.MAP, self._on_map),
            (topics.PATH, self._on_path),
            (topics.MARKS, self._on_marks),
        )
        self._inboxes = [
            (PolledSubscription(self, topics.WORLD), self._on_world),
            (self._true_poses, self._on_pose),
            *((PolledSubscription(self, topic), handler) for topic, handler in handlers),
        ]

    @property
    def table(self) -> RunTable:
        return self._scorer.table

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
        scene = self.scene
        marked = self._marked
        scene.finish = marked.to_world(scene.start) if marked.is_marked else self._worlds_finish
        scene.status = self._ruling or self._claim
        self._scorer.tick(self._stamp)
        if self._wants_release and time.monotonic() - self._last_steered[0] > _LAST_COMMAND_LANDS:
            self._wants_release = False
            self._remote.call(topics.RELEASE)
        self._repeat_stop_request()
        scene.not_held = self._why_not_held()
        self._remote.send_waiting()
        return not self.is_done

    def steer(self, command: Command) -> None:
        self._wants_release = False
        now = time.monotonic()
        when, last = self._last_steered
        if not (self._player.get_subscription_count() or self.scene.notices):
            self.scene.notices.append("Only a guard can hand over the wheel, and there is none")
        if command != last or now - when >= _STEER_EVERY:
            self._player.publish(messages.to_twist_stamped(command, messages.to_time(self.time)))
            self._last_steered = now, command

    def hand_back(self) -> None:
        self._wants_release = True
        self._next_stop = math.inf
        self._stopped_at = math.inf

    def emergency_stop(self) -> None:
        self._wants_release = False
        self._next_stop = 0.0
        self._has_paused = False
        self._stopped_at = min(self._stopped_at, time.monotonic())
        self._remote.drop_waiting()  # a waiting release must not be sent after the stop
        self._repeat_stop_request()

    def reset(self) -> None:
        self._remote.call(topics.RESET if self.scene.walls is None else topics.PUT_BACK)

    def speed_run(self) -> None:
        """Ask for a speed run.

        A simulated robot is put back and started. A real one waits until someone carries it back.
        """
        then = () if self.scene.walls is None else (topics.PUT_BACK, topics.START)
        self._remote.call(topics.SPEED_RUN, *then)

    def change(self, **settings: str) -> None:
        self._remote.set(SOLVER, **settings)

    def mark_finish(self, finish: Finish) -> None:
        self.change(**finish.texts)

    def finish_here(self) -> None:
        self._remote.call(topics.FINISH_HERE)

    def set_paused(self, paused: bool) -> None:
        self._remote.call(topics.PAUSE if paused else topics.START)

    def set_speed(self, speed: float) -> None:
        if self._remote.has(SIMULATOR):
            self._remote.set(SIMULATOR, speed=float(speed))
            self.scene.speed = self._speed = speed

    def _repeat_stop_request(self) -> None:
        """Ask for the emergency stop until it is confirmed.

        The request is repeated because it may be lost. With no guard it pauses the solver, and a
        guard that starts or is found later is still asked.
        """
        if time.monotonic() < self._next_stop:
            return
        is_guarded = self.count_publishers(self.resolve_topic_name(topics.GUARD.name))
        is_confirmed = self.scene.guard == EMERGENCY if is_guarded else self.scene.is_paused
        if is_confirmed and self._next_stop:  # the first request is always sent
            self._stopped_at = math.inf
            self._has_paused = True
            if is_guarded:
                self._next_stop = math.inf
            return
        self._next_stop = time.monotonic() + _STOP_EVERY
        if self._remote.has(topics.ESTOP):
            self._remote.call(topics.ESTOP)
        elif self._remote.has(topics.PAUSE) and not self._has_paused:
            self._remote.call(topics.PAUSE)

    def _why_not_held(self) -> str:
        """Return why an emergency stop does not hold the robot, or an empty string."""
        now = time.monotonic()
        if self.scene.guard == EMERGENCY and now - self._guard_heard < _ANSWER_WITHIN:
            return self._guard_warning
        if self.scene.guard == EMERGENCY or now - self._stopped_at > _ANSWER_WITHIN:
            return "no guard answers"
        return ""

    def close(self) -> None:
        self._scorer.close()

    def _on_world(self, message: MarkerArray) -> None:
        scene = self.scene
        before = self.scene.start
        is_first = scene.walls is None
        scene.walls, scene.room, scene.start, self._worlds_finish = markers.from_scenery(message)
        if is_first or scene.start != before:
            scene.pose = scene.start
            scene.trail = []
            scene.speed = self._speed or None
            list(self._true_poses)  # discard them, as they are in the old frame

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
        self._stamp = scan.stamp

    def _on_setup(self, message: DiagnosticStatus) -> None:
        self.settings = {**self.settings, **values_of(message)}
        self._marked = Finish.parse(self.settings["goal"], self.settings["bounds"])
        self._scorer.max_speed = float(self.settings.get("max_speed") or 0) or None

    def _on_status(self, message: DiagnosticStatus) -> None:
        scene = self.scene
        values = values_of(message)
        scene.algorithm = values.get("algorithm", "")
        self._claim = Status(message.message, values.get("reason", ""))
        self._scorer.on_solver_status(message.message, values)
        if values.get("run") != self._run:
            self._run = values.get("run")
            scene.trail = []
            scene.distance = 0.0
        if "lidar_yaw" in values:  # the solver has found the lidar to be turned
            mount = scene.robot.lidar_mount._replace(yaw=float(values["lidar_yaw"]))
            is_flipped = values["lidar_upside_down"] == "true"
            scene.robot = replace(scene.robot, lidar_mount=mount, lidar_is_upside_down=is_flipped)
        scene.is_paused = values.get("held") == "true"
        counter = float(values["counter"]) if "counter" in values else None
        scene.notes = replace(scene.notes, counter=counter, turbo=values.get("turbo") == "true")

    def _on_referee(self, message: DiagnosticStatus) -> None:
        values = values_of(message)
        self.scene.contacts = int(values["contacts"])
        self._ruling = Status(message.message, values["reason"]) if "reason" in values else None
        if self._run is None and "began" in values:  # no solver has spoken
            self._claim = Status(Phase.RUNNING, "another node is driving")
        self._scorer.on_referee_status(message.message, values)

    def _on_driver(self, message: String) -> None:
        self.scene.driver = Driver.PLAYER if message.data == Driver.PLAYER.value else Driver.SOLVER

    def _on_guard(self, message: DiagnosticStatus) -> None:
        values = values_of(message)
        self.scene.guard = values.get("reason", "")
        self.scene.has_motors_off = values.get("motors_off") == "true"
        self._guard_warning = values.get("not_held", "")
        self._guard_heard = time.monotonic()
        self.settings = {**self.settings, "guard_speed": values.get("max_speed", "")}

    def _on_map(self, message: OccupancyGrid) -> None:
        self.scene.map = messages.from_grid(message)

    def _on_path(self, message: Path) -> None:
        self.scene.path = messages.from_path(message)

    def _on_marks(self, message: MarkerArray) -> None:
        self.scene.notes = markers.from_marks(message, self.scene.notes)


def main() -> int:
    return run_node(ViewNode)


if __name__ == "__main__":
    sys.exit(main())
