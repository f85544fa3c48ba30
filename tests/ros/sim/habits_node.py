"""A node with one of the habits that students' nodes have: python habits_node.py HABIT"""

import math
import sys

import rclpy
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from sensor_msgs.msg import Imu, LaserScan


def towards_a_point(odometry):
    """It takes the odometry to start at zero."""
    pose = odometry.pose.pose
    bearing = math.atan2(-pose.position.y, 2 - pose.position.x)
    off = math.remainder(bearing - 2 * math.atan2(pose.orientation.z, pose.orientation.w), math.tau)
    return (0.18, off / 2) if abs(off) < 0.3 else (0, math.copysign(1, off))


HABITS = {
    "ok": (LaserScan, "scan", lambda _: (0.2, 0)),
    "idle": (LaserScan, "scan", lambda _: (0, 0)),
    "fast": (LaserScan, "scan", lambda _: (0.25, 0)),
    "nearest": (LaserScan, "scan", lambda scan: (0.2 * (min(scan.ranges[:20]) > 0.15), 0)),
    "origin": (Odometry, "odom", towards_a_point),
    "imu": (Imu, "imu", lambda imu: (0.2 * (imu.linear_acceleration.z > 9), 0)),
    "laser": (LaserScan, "laser", lambda _: (0.2, 0)),
}


def main(habit):
    rclpy.init()
    node = rclpy.create_node("student")
    wheels = node.create_publisher(Twist, "cmd_vel", 10)
    kind, topic, answer = HABITS[habit]

    def send(message):
        command = Twist()
        command.linear.x, command.angular.z = map(float, answer(message))
        wheels.publish(command)

    node.create_subscription(kind, topic, send, 10)
    node.get_logger().info(f"my habit is <{habit}>")
    rclpy.spin(node)


if __name__ == "__main__":
    main(sys.argv[1])
