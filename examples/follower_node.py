"""A wall follower as a ROS node: mazebot run plain --node "python examples/follower_node.py" """

import math

import rclpy
from geometry_msgs.msg import Twist
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

GAP = 0.22  # m from the wall


def command_for(scan: LaserScan) -> Twist:
    """Steer so that the nearest wall ahead or on the right stays on the right, `GAP` away."""
    beams = [
        (distance, math.remainder(scan.angle_min + number * scan.angle_increment, math.tau))
        for number, distance in enumerate(scan.ranges)
        if scan.range_min < distance < scan.range_max
    ]
    distance, angle = min((beam for beam in beams if -2.6 < beam[1] < 0.5), default=(9, 0))
    error = angle + math.pi / 2 - min(max(4 * (distance - GAP), -0.6), 0.6) if distance < 0.6 else 0
    command = Twist()
    command.linear.x = 0.14 * max(0.0, 1 - abs(error))
    command.angular.z = min(max(1.6 * error, -0.9), 0.9)
    return command


if __name__ == "__main__":
    rclpy.init()
    node = rclpy.create_node("follower")
    wheels = node.create_publisher(Twist, "cmd_vel", 10)
    node.create_subscription(
        LaserScan, "scan", lambda scan: wheels.publish(command_for(scan)), qos_profile_sensor_data
    )
    rclpy.spin(node)
