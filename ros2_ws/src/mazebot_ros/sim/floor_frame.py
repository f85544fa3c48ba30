"""Publish a simulator's true walls and pose in the solver's frame."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from diagnostic_msgs.msg import DiagnosticStatus

from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.parsing import numbers
from mazebot.robot.messages import values_of
from mazebot.robot.mission import Mission
from mazebot.sim.referee import Referee
from mazebot_ros.common import markers, messages, topics
from mazebot_ros.common.node import MazeNode

_TRACK = 400  # true poses that are kept; about 20 s
_SAME = 0.002  # m and rad


class FloorFrame:
    """The place of the solver's frame `maze` on the simulator's floor.

    That frame begins where the robot truly stood when the solver last started afresh, or on a
    known map at that map's start. A finish that someone marks is given in that frame, and is passed
    on to the referee.
    """

    def __init__(self, node: MazeNode, referee: Referee) -> None:
        self._node = node
        self._referee = referee
        self._origin = self._put_down = referee.world.start
        # `run`, `origin` and `start` of the solver's status, which name its frame.
        self._run = self._stamp = self._start = ""
        self._track = deque([(0.0, self._origin)], _TRACK)
        self._setup: Mapping[str, str] = {}
        self._true_pose = topics.TRUE_POSE.publisher(node)
        self._world = topics.WORLD.publisher(node)
        topics.SETUP.subscribe(node, self._on_setup)
        self._show_world()

    def update(self, time: float, pose: Pose) -> None:
        self._track.append((time, pose))
        if self._true_pose.get_subscription_count():
            self._true_pose.publish(messages.to_pose_stamped(self._origin.move_to(pose), time))

    def follow(self, status: Mapping[str, str]) -> None:
        """Move the frame if the values of the solver's status show that it has a new origin."""
        if "origin" not in status:
            return
        if (status["run"], status["origin"]) != (self._run, self._stamp):
            self._run = status["run"]
            self._stamp = status["origin"]
            stamp = float(status["origin"])
            _, self._put_down = min(self._track, key=lambda moment: abs(moment[0] - stamp))
        elif status.get("start", "") == self._start:
            return
        self._start = status.get("start", "")
        start = Pose(*numbers("start", self._start, "X,Y,YAW")) if self._start else Pose()
        origin = self._put_down.then(start.move_to(Pose()))
        if self._origin.gap_to(origin) > _SAME:
            self._origin = origin
            self._show_world()
        self._move_finish()

    def _on_setup(self, message: DiagnosticStatus) -> None:
        self._setup = values_of(message)
        self._move_finish()

    def _move_finish(self) -> None:
        """Give the referee the solver's finish, if it was moved after the solver started.

        Until then, the referee keeps the world's own finish.
        """
        setup = self._setup
        world = self._referee.world
        if setup.get("finish_moved") != "true" or setup["run"] != self._run:
            return
        marked = Finish.parse(setup["goal"], setup["bounds"]).to_world(self._origin)
        try:
            mission = replace(
                world.mission, exit_clearance=options_of(Mission)["exit_clearance"].read(setup)
            )
            mission = mission.with_finish(marked.to_local(world.start))
        except BadInputError as error:
            self._node.get_logger().warning(f"the referee keeps its finish, as {error}")
            return
        if mission != world.mission:
            self._referee.change_mission(mission)
            self._show_world()

    def _show_world(self) -> None:
        world = self._referee.world
        scenery = markers.Scenery(world.walls, world.room, self._origin, world.finish)
        self._world.publish(markers.to_scenery(scenery))
