"""The node `maze_sim`, which puts the built-in simulator on ROS topics."""

import math
import sys
import time
from collections.abc import Mapping

from geometry_msgs.msg import PoseStamped, Twist, TwistStamped
from rosgraph_msgs.msg import Clock

from mazebot.briefing.run_options import SPEED
from mazebot.robot.messages import from_time, from_twist
from mazebot.robot.signals import STOP
from mazebot.sim.simulator import TICK, Simulator
from mazebot_ros.common import messages, parameters, topics, wheels
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.sim.referee_topics import RefereeTopics, read_world
from mazebot_ros.sim.robot_topics import RobotTopics

_POLL = 0.004  # s of wall time
_CATCH_UP = 4  # ticks that are made up at most after a delay
_FOR_THE_SOLVER = 1.0  # s of wall time


class SimNode(MazeNode):
    """A node that runs the built-in simulator and its referee."""

    def __init__(self) -> None:
        super().__init__("maze_sim")
        world = read_world(self)
        self._speed = parameters.read(self, SPEED, live=True)
        self._simulator = Simulator(world)
        self._referee_topics = RefereeTopics(self, self._simulator.referee, self._carry_to_start)
        self._due = time.monotonic()  # when the next tick is
        self._last_tick = self._due
        self._is_answered = True
        self._scan_stamp = 0.0  # of the last scan that was sent
        self._solver_stamp = 0.0  # of the last scan that the solver has answered
        self._solver_heard = -math.inf  # on the wall clock

        self._clock_topic = topics.CLOCK.publisher(self)
        self._sensors = RobotTopics(self, world, self._referee_topics.watch)
        wheels.BaseInput(self, self._on_command)
        topics.POSE.subscribe(self, self._on_solver_pose)
        parameters.on_change(self, self._on_parameters)
        self.every(_POLL, self._keep_pace)

    def _on_parameters(self, changes: Mapping[str, str]) -> None:
        self._speed = SPEED.read(changes)

    async def _carry_to_start(self) -> None:
        self._simulator.put_back()

    def _on_command(self, message: Twist | TwistStamped) -> None:
        self._simulator.command(self._referee_topics.pass_command(from_twist(message)))
        self._is_answered = True
        self._keep_pace()

    def _on_solver_pose(self, message: PoseStamped) -> None:
        """Unlike a command, the solver's pose says which scan it answers."""
        self._solver_stamp = from_time(message.header.stamp)
        self._solver_heard = time.monotonic()
        self._keep_pace()

    def _waits_for_the_solver(self, now: float) -> bool:
        """Whether time stands still, so that a busy machine adds no latency to a fast run."""
        is_behind = self._solver_stamp < self._scan_stamp
        return self._speed > 1 and is_behind and now < self._solver_heard + _FOR_THE_SOLVER

    def _keep_pace(self) -> None:
        """Run the ticks that are due. While a scan is unanswered, go no faster than real time."""
        now = time.monotonic()
        period = TICK / self._speed
        self._due = max(self._due, now - _CATCH_UP * period)
        while self._due <= now and (self._is_answered or now - self._last_tick >= TICK):
            if self._waits_for_the_solver(now):
                return
            self._due += period
            self._last_tick = now
            self._tick()

    def _tick(self) -> None:
        simulator = self._simulator
        base = simulator.base
        odometry, scan = simulator.tick()
        self._clock_topic.publish(Clock(clock=messages.to_time(simulator.time)))
        self._sensors.send_odometry(odometry, base.velocity)
        self._referee_topics.update(simulator.time, base.pose, is_still=base.velocity == STOP)
        if scan is not None:
            self._sensors.send_scan(scan)
            self._is_answered = False
            self._scan_stamp = from_time(messages.to_time(scan.stamp))

    def close(self) -> None:
        self._referee_topics.close()


def main() -> int:
    return run_node(SimNode)


if __name__ == "__main__":
    sys.exit(main())
