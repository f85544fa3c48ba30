"""The node `maze_gazebo`, which runs a maze in Gazebo."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from nav_msgs.msg import Odometry

from mazebot.briefing.run_options import GUI, RELAY, SPEED
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.gazebo.install import Gazebo
from mazebot.gazebo.world import set_pose_request, world_sdf
from mazebot.maze.arena import touches
from mazebot.robot.messages import from_odometry, from_twist
from mazebot.sim.referee import INTERRUPTED, Referee
from mazebot.system.processes import ProcessTree
from mazebot_ros.common import parameters, topics
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.polled_subscription import PolledSubscription
from mazebot_ros.sim.gazebo_robot import GazeboRobot
from mazebot_ros.sim.referee_topics import RefereeTopics, read_world

_CHECK_EVERY = 0.02  # s of wall time
_FIRST_SCAN_WITHIN = 120.0  # s; a first start compiles shaders
_GRACE = 3.0  # s for Gazebo to end by itself
_NOT_AN_ERROR = r"Warning \[.*?(?=\(\d{4}-|\n|$)|\x1b\[[\d;]*m"  # warnings and colour codes
_TOUCHING = 0.002  # m; Gazebo stops a robot at a wall, so the two never overlap
_PUT_DOWN = 0.05  # m and rad
_ANSWER_WITHIN = 15.0  # s
_STILL = 0.005  # m/s and rad/s
_ENDED_ON_REQUEST = (0, -signal.SIGINT, -signal.SIGTERM, 128 + signal.SIGINT)


class GazeboNode(MazeNode):
    """A node that writes the world, runs Gazebo on it, and referees by Gazebo's true pose."""

    def __init__(self) -> None:
        super().__init__("maze_gazebo")
        world = read_world(self)
        self._world = world
        speed = parameters.read(self, SPEED)
        gui = parameters.read(self, GUI)
        self._padded_walls = replace(world.walls, thickness=world.walls.thickness + 2 * _TOUCHING)
        self._referee = Referee(world)
        self._referee_topics = RefereeTopics(self, self._referee, self._carry_to_start)
        relays = parameters.read(self, RELAY)
        self._robot = GazeboRobot(self, world, self._referee_topics) if relays else None
        self._ending = INTERRUPTED
        self._pose = world.start
        self._truth = PolledSubscription(self, topics.GROUND_TRUTH)
        self._first_scan = topics.SCAN.subscribe(self, self._on_first_scan)
        self._deadline: float | None = time.monotonic() + _FIRST_SCAN_WITHIN
        self.every(_CHECK_EVERY, self._check)
        for why in world.sdf.unread if world.sdf else ():
            self.get_logger().warning(f"the referee cannot see a part of the world: {why}")

        self._gazebo = Gazebo.find()
        sdf = world_sdf(world, speed, has_noise=not relays)
        self._cleanup = ExitStack()
        folder = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mazebot-")))
        (folder / "world.sdf").write_text(sdf, encoding="utf-8")
        self._log = folder / "gazebo.log"
        self._process_tree = ProcessTree()  # or Gazebo's window would outlive it
        self._cleanup.callback(self._process_tree.end)
        server = ["-s", "-r", "--headless-rendering", "--seed", str(world.seed % 2**31)]
        self._processes = [self._start(["sim", "-v", "1", *server, str(folder / "world.sdf")])]
        if gui:
            self._processes.append(self._start(["sim", "-v", "1", "-g"]))
        self.get_logger().info("Gazebo is starting; waiting for its first scan")

    def _start(self, arguments: list[str]) -> "subprocess.Popen[bytes]":
        environment = self._gazebo.environment(os.environ) | self._process_tree.mark
        if own := self._world.sdf:
            environment["GZ_SIM_RESOURCE_PATH"] = os.pathsep.join(map(str, own.model_folders))
        with self._log.open("ab") as log:
            command = [str(self._gazebo.program), *arguments]
            return subprocess.Popen(
                command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    async def _carry_to_start(self) -> None:
        start = self._world.start
        request = self._start(set_pose_request(self._world))
        await self.until(lambda: request.poll() is not None, _ANSWER_WITHIN)
        if not await self.until(lambda: self._pose.gap_to(start) < _PUT_DOWN, _GRACE):
            raise BadInputError("Gazebo did not put the robot back; is it paused?")

    def _on_first_scan(self, _scan: object) -> None:
        self._deadline = None
        self.get_logger().info("the first scan has come")
        self.destroy_subscription(self._first_scan)

    def _check(self) -> None:
        for message in self._truth:
            self._watch(message)
        ended = [process.poll() for process in self._processes if process.poll() is not None]
        if ended and ended[0] in _ENDED_ON_REQUEST and self._deadline is None:
            self.is_done = True
        elif ended:
            self._fail(f"Gazebo ended with status {ended[0]}")
        elif self._deadline is None:
            return
        elif any("Failed to load a world" in error for error in self._errors()):
            self._fail("Gazebo could not load the world")  # and would run an empty one instead
        elif time.monotonic() > self._deadline:
            self._fail(f"Gazebo gave no scan within {_FIRST_SCAN_WITHIN:g} s")

    def _watch(self, message: Odometry) -> None:
        stamp, pose = from_odometry(message)
        self._pose = pose
        if self._robot and self._deadline is not None:
            return  # a user's code gets its time from the first scan on
        is_touching = touches(self._world.robot, pose, self._padded_walls)
        self._referee.watch(stamp, pose, is_touching)
        if self._robot:
            is_carried = self._referee_topics.judge.is_carrying
            self._robot.follow(stamp, pose, is_touching=is_touching, is_carried=is_carried)
        is_still = max(map(abs, from_twist(message.twist))) < _STILL
        self._referee_topics.update(stamp, pose, is_still=is_still)

    def _errors(self) -> list[str]:
        log = self._log.read_text(encoding="utf-8", errors="replace")
        return [line for line in re.sub(_NOT_AN_ERROR, "", log).splitlines() if line.strip()]

    def _fail(self, reason: str) -> None:
        if not self.should_end():  # Ctrl-C in a terminal reaches Gazebo too
            self.get_logger().error("\n".join([reason, *self._errors()[-10:]]))
            self._ending = Verdict(Outcome.FAULT, Cause.SIMULATOR_FAILED, reason)
        self.is_done = True

    def close(self) -> None:
        with self._cleanup:
            self._referee_topics.close(self._ending)


def main() -> int:
    return run_node(GazeboNode)


if __name__ == "__main__":
    sys.exit(main())
