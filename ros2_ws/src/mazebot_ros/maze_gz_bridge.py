"""The node `maze_gz_bridge`, which takes the place of `ros_gz_bridge`."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

import numpy as np
from geometry_msgs.msg import Twist, TwistStamped
from rosgraph_msgs.msg import Clock

from mazebot.core.geometry import Pose
from mazebot.gazebo.install import RELAY, Gazebo
from mazebot.robot.messages import from_twist
from mazebot.robot.signals import STOP, Command, Odometry, Scan
from mazebot_ros.common import messages, topics, wheels
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.transforms import Broadcaster


class BridgeNode(MazeNode):
    """A node that carries a TurtleBot's topics between Gazebo and ROS."""

    def __init__(self) -> None:
        super().__init__("maze_gz_bridge")
        self._clock_topic = topics.CLOCK.publisher(self)
        self._scan = topics.SCAN.publisher(self)
        self._odometry = {
            topic.name: topic.publisher(self) for topic in (topics.ODOM, topics.GROUND_TRUTH)
        }
        self._transforms = Broadcaster(self)
        wheels.BaseInput(self, self._on_command)

        gazebo = Gazebo.find()
        self._relay = subprocess.Popen(
            [gazebo.python(), str(RELAY), *self._odometry],
            env=gazebo.environment(os.environ),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _on_command(self, message: Twist | TwistStamped) -> None:
        self._send(from_twist(message))

    def _send(self, command: Command) -> None:
        with suppress(BrokenPipeError):  # the relay has ended, so `_read` will end the node
            print(json.dumps(command), file=self._relay.stdin)

    def _read(self) -> None:
        assert self._relay.stdout is not None
        for line in self._relay.stdout:
            if not line.startswith('["'):  # Gazebo's libraries print there too
                continue
            topic, stamp, *fields = json.loads(line)
            if topic == topics.SCAN.name:
                angle_min, increment, nearest, farthest, ranges = fields
                scan = Scan(stamp, angle_min, increment, nearest, farthest, np.array(ranges))
                self._scan.publish(messages.to_scan(scan))
            else:
                self._publish_odometry(topic, stamp, Pose(*fields[0]), Command(*fields[1]))
        self.is_done = True

    def _publish_odometry(self, topic: str, stamp: float, pose: Pose, velocity: Command) -> None:
        """Publish an odometry or a true pose, and `/clock` with each odometry.

        Gazebo's own clock ticks ten times as often, which would cost every node ten times as much.
        """
        message = messages.to_odometry(Odometry(stamp, pose), velocity)
        if topic == topics.ODOM.name:
            self._clock_topic.publish(Clock(clock=message.header.stamp))
            self._transforms.send_odometry(message)
        else:
            message.header.frame_id = "world"
        self._odometry[topic].publish(message)

    def close(self) -> None:
        self._send(STOP)
        assert self._relay.stdin is not None
        with suppress(BrokenPipeError):
            self._relay.stdin.close()
        self._reader.join()
        self._relay.wait()


def main() -> int:
    return run_node(BridgeNode)


if __name__ == "__main__":
    sys.exit(main())
