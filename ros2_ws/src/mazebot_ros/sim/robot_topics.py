"""A simulated TurtleBot's sensors on ROS topics. Both simulators send them from here."""

from mazebot.robot.signals import STOP, Command, Odometry, Scan
from mazebot.sim.world import World
from mazebot_ros.common import messages, topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.common.transforms import Broadcaster
from mazebot_ros.sim.node_watch import NodeWatch


class RobotTopics:
    """The publishers of `scan`, `odom`, `imu` and `tf`."""

    def __init__(self, node: MazeNode, world: World, watch: NodeWatch) -> None:
        self._period = world.lidar.period
        self._watch = watch
        self._scan = topics.SCAN.publisher(node)
        self._odometry = topics.ODOM.publisher(node)
        self._imu = topics.IMU.publisher(node)
        self._transforms = Broadcaster(node)
        self._stamp = 0.0  # of the last odometry
        self._velocity = STOP

    def send_odometry(self, odometry: Odometry, velocity: Command) -> None:
        message = messages.to_odometry(odometry, velocity)
        self._odometry.publish(message)
        self._transforms.send_odometry(message)
        seconds = odometry.stamp - self._stamp
        if self._imu.get_subscription_count() and seconds > 0:
            acceleration = (velocity.speed - self._velocity.speed) / seconds
            self._imu.publish(messages.to_imu(odometry, velocity, acceleration))
        self._stamp = odometry.stamp
        self._velocity = velocity
        self._watch.hear_odometry(odometry)

    def send_scan(self, scan: Scan) -> None:
        self._scan.publish(messages.to_scan(self._watch.pass_scan(scan), self._period))
