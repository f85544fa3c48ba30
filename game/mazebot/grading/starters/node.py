"""My ROS 2 node. It reads `scan`, and steers by `cmd_vel`. There is also `odom`."""

import math

import rclpy
from geometry_msgs.msg import TwistStamped
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan


class Driver(Node):
    """A node that answers each scan with a command."""

    def __init__(self) -> None:
        super().__init__("driver")
        self.wheels = self.create_publisher(TwistStamped, "cmd_vel", 10)
        self.create_subscription(LaserScan, "scan", self.on_scan, qos_profile_sensor_data)

    def on_scan(self, scan: LaserScan) -> None:
        ahead = []  # the distances that the beams in front have measured, in metres
        for number, distance in enumerate(scan.ranges):
            angle = scan.angle_min + number * scan.angle_increment
            is_measured = scan.range_min < distance < scan.range_max
            if is_measured and math.cos(angle) > 0.8:
                ahead.append(distance)
        command = TwistStamped()
        # This only bounces off the walls. Do better.
        if min(ahead, default=math.inf) < 0.3:
            command.twist.angular.z = 0.8  # rad/s, to the left
        else:
            command.twist.linear.x = 0.12  # m/s
        self.wheels.publish(command)


if __name__ == "__main__":
    rclpy.init()
    rclpy.spin(Driver())
