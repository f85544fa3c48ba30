"""`maze_guard`: passes on the solver's commands or the player's, and stops when they do."""

import sys
import time
from functools import partial

from geometry_msgs.msg import TwistStamped
from std_msgs.msg import String

from mazebot.pilot.arbiter import Arbiter
from mazebot.robot.profiles import profile_named
from mazebot.robot.signals import STOP, Driver
from mazebot_ros import lifecycle, messages, parameters, topics
from mazebot_ros.wheels import Wheels

_CHECK_EVERY = 0.04  # s
_ANNOUNCE_EVERY = 0.5  # s; a solver that starts late must learn who is driving


class Guard(lifecycle.MazeNode):
    def __init__(self) -> None:
        super().__init__("maze_guard")
        robot = profile_named(parameters.text(self, "robot", "burger", "the robot's profile"))
        self._arbiter = Arbiter(robot)
        self._wheels = Wheels(self)
        self._driver = topics.DRIVER.publisher(self)
        topics.CMD_AUTO.subscribe(self, partial(self._on_command, Driver.SOLVER))
        topics.CMD_PLAYER.subscribe(self, partial(self._on_command, Driver.PLAYER))
        topics.offer(self, topics.RELEASE, self._release)
        self.every(_CHECK_EVERY, self._check)
        self.every(_ANNOUNCE_EVERY, self._announce)
        self._announce()

    def _on_command(self, sender: Driver, message: TwistStamped) -> None:
        before = self._arbiter.driver
        command = self._arbiter.offer(sender, messages.from_twist(message), time.monotonic())
        if command is not None:
            self._wheels.send(command)
        if self._arbiter.driver is not before:
            self._announce()

    def _check(self) -> None:
        if self._arbiter.is_silent(time.monotonic()):
            self._wheels.send(STOP)

    def _release(self) -> str:
        self._arbiter.hand_back()
        self._wheels.send(STOP)
        self._announce()
        return "the solver has the wheel"

    def _announce(self) -> None:
        self._driver.publish(String(data=self._arbiter.driver.value))

    def close(self) -> None:
        self._wheels.stop_for_good()


def main() -> int:
    return lifecycle.main(Guard)


if __name__ == "__main__":
    sys.exit(main())
