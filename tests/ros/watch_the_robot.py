"""Print the simulated robot's true position and the referee's ruling, as lines of JSON."""

import json
import time

from mazebot.robot.messages import from_pose, values_of
from mazebot_ros.common import topics
from mazebot_ros.common.node import MazeNode, run_node


class Watcher(MazeNode):
    def __init__(self):
        super().__init__("watcher")
        topics.TRUE_POSE.subscribe(self, self.on_pose)
        topics.REFEREE.subscribe(self, self.on_ruling)

    def on_pose(self, message):
        pose = from_pose(message.pose)
        print(json.dumps({"time": time.monotonic(), "pose": pose}), flush=True)

    def on_ruling(self, status):
        if status.message != "running":
            print(json.dumps({"outcome": status.message, **values_of(status)}), flush=True)
            self.is_done = True


if __name__ == "__main__":
    run_node(Watcher)
