"""The node `maze_view`, which shows the robot on the ROS topics in a window.

What it makes of the statuses and of the user's keys is in `view/remote_robot.py`.
"""

import sys
from collections.abc import Callable
from typing import Any

from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import OccupancyGrid, Path
from sensor_msgs.msg import LaserScan
from visualization_msgs.msg import MarkerArray

from mazebot.config.options import Option
from mazebot.core.errors import BadInputError
from mazebot.core.parsing import number
from mazebot.robot.messages import from_pose, from_scan, from_twist
from mazebot.robot.node_status import GuardStatus, RefereeStatus, SolverSetup, SolverStatus
from mazebot.robot.signals import Driver
from mazebot.view.screen import App
from mazebot.view.screens.robot.contest import Contest
from mazebot.view.screens.robot.overhead import Overhead
from mazebot.view.sources.scene import Scene
from mazebot.view.window import Window, has_display
from mazebot_ros.common import markers, messages, parameters, topics
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.common.transforms import Mount
from mazebot_ros.view.remote_control import RemoteControl
from mazebot_ros.view.remote_robot import RemoteRobot
from mazebot_ros.view.scorer import Scorer

_CALLBACKS_PER_FRAME = 3
_FIRST_SPEED = Option("X", "the speed that maze_sim began with, or 0", number, 0.0, "speed")


class ViewNode(MazeNode):
    """A node that connects a `RemoteRobot` to the topics, and opens a window on it."""

    def __init__(self) -> None:
        super().__init__("maze_view")
        recorded = parameters.recorded_briefing(self)
        profile = recorded.robot if recorded else parameters.robot(self)
        self._mount = Mount(self, profile, is_known=bool(recorded))
        self._screen = Overhead if recorded else Contest  # a recording cannot be driven
        self._first_speed = parameters.read(self, _FIRST_SPEED)
        self._scene = Scene(profile, is_remote=True)
        self._remote = RemoteControl(self, self._scene.notices.append)
        scorer = Scorer(self._scene, self.get_logger(), is_saved=not recorded)
        self.robot = RemoteRobot(self._scene, scorer, self._remote, self._receive)

        # Read once a frame, in this order: a scan is drawn from the pose that came with it.
        robot = self.robot
        self._handlers: dict[PolledSubscription, Callable[[Any], None]] = {}
        self._listen(topics.WORLD, self._on_world)
        self._true_poses = self._listen(topics.TRUE_POSE, self._on_true_pose)
        self._listen(topics.POSE, self._on_believed_pose)
        self._listen(topics.SCAN, self._on_scan)
        self._listen(topics.SETUP, lambda message: robot.hear_setup(SolverSetup.read(message)))
        self._listen(
            topics.REFEREE, lambda message: robot.hear_referee(RefereeStatus.read(message))
        )
        self._listen(topics.STATUS, lambda message: robot.hear_solver(SolverStatus.read(message)))
        self._listen(topics.DRIVER, lambda message: robot.hear_driver(Driver.named(message.data)))
        self._listen(topics.GUARD, lambda message: robot.hear_guard(GuardStatus.read(message)))
        self._listen(topics.COMMANDED, lambda message: robot.hear_command(from_twist(message)))
        self._listen(topics.MAP, self._on_map)
        self._listen(topics.PATH, self._on_path)
        self._listen(topics.MARKS, self._on_marks)
        self._listen(
            topics.EVENTS, lambda message: robot.hear_events(messages.from_events(message))
        )

    def run(self) -> None:
        if not has_display():
            raise BadInputError("maze_view needs a display")
        app = App()
        app.open(self._screen(app, self.robot))
        Window(app).run()

    def close(self) -> None:
        self.robot.close()

    def _listen(self, topic: topics.Topic, handler: Callable[[Any], None]) -> PolledSubscription:
        subscription = PolledSubscription(self, topic)
        self._handlers[subscription] = handler
        return subscription

    def _receive(self) -> bool:
        for _ in range(_CALLBACKS_PER_FRAME):
            self.executor.spin_once(timeout_sec=0)
        for subscription, handler in self._handlers.items():
            for message in subscription:
                handler(message)
        self._remote.send_waiting()
        return not self.is_done

    def _on_world(self, message: MarkerArray) -> None:
        scene = self._scene
        scenery = markers.from_scenery(message)
        if not scene.is_simulated or scenery.start != scene.start:
            scene.pose = scenery.start
            scene.trail = []
            scene.speed = scene.speed or self._first_speed or None
            list(self._true_poses)  # discard them, as they are in the old frame
        scene.walls = scenery.walls
        scene.room = scenery.room
        scene.start = scenery.start
        self.robot.worlds_finish = scenery.finish
        self._scene.goal_radius = scenery.goal_radius

    def _on_true_pose(self, message: PoseStamped) -> None:
        if self._scene.is_simulated:
            self._scene.move_robot(self._scene.start.then(from_pose(message.pose)))

    def _on_believed_pose(self, message: PoseStamped) -> None:
        if not self._scene.is_simulated:
            self._scene.move_robot(from_pose(message.pose))

    def _on_scan(self, message: LaserScan) -> None:
        if self._mount.has_moved(message.header.frame_id):
            self._scene.robot = self._mount.robot
        self.robot.hear_scan(from_scan(message))

    def _on_map(self, message: OccupancyGrid) -> None:
        self._scene.map = messages.from_grid(message)

    def _on_path(self, message: Path) -> None:
        self._scene.path = messages.from_path(message)

    def _on_marks(self, message: MarkerArray) -> None:
        self._scene.notes = markers.from_notes(message, self._scene.notes)
        self._scene.entrance = markers.entrance_in(message)


def main() -> int:
    return run_node(ViewNode)


if __name__ == "__main__":
    sys.exit(main())
