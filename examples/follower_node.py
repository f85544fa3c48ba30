"""A wall follower as a ROS node: mazebot run plain --node "python examples/follower_node.py" """

import math

import rclpy
from geometry_msgs.msg import Twist
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import LaserScan

GAP = 0.22  # m that it keeps from the wall
NEAR = 0.6  # m; it does not follow a wall that is farther away
SPEED = 0.14  # m/s
TURN_RATE = 0.9  # rad/s, at most


def clamp(value: float, limit: float) -> float:
    """Return the value, but no less than -limit and no more than limit."""
    return min(max(value, -limit), limit)


def nearest_wall(scan: LaserScan) -> tuple[float, float]:
    """Return the distance and the angle of the nearest wall that is ahead or on the right."""
    beams = []
    for number, distance in enumerate(scan.ranges):
        # From -pi to pi: 0 is ahead, and -pi/2 is right.
        angle = math.remainder(scan.angle_min + number * scan.angle_increment, math.tau)
        if scan.range_min < distance < scan.range_max and -2.6 < angle < 0.5:
            beams.append((distance, angle))
    return min(beams, default=(math.inf, 0.0))


def command_for(scan: LaserScan) -> Twist:
    """Steer so that the nearest wall stays on the right, `GAP` away."""
    distance, angle = nearest_wall(scan)
    heading = 0.0  # where it wants to go, in radians to the left
    if distance < NEAR:
        along_the_wall = angle + math.pi / 2
        towards_the_wall = clamp(4 * (distance - GAP), 0.6)
        heading = along_the_wall - towards_the_wall
    command = Twist()
    command.linear.x = SPEED * max(0.0, 1 - abs(heading))  # slower in a sharp turn
    command.angular.z = clamp(1.6 * heading, TURN_RATE)
    return command


if __name__ == "__main__":
    rclpy.init()
    node = rclpy.create_node("follower")
    wheels = node.create_publisher(Twist, "cmd_vel", 10)
    node.create_subscription(
        LaserScan, "scan", lambda scan: wheels.publish(command_for(scan)), qos_profile_sensor_data
    )
    rclpy.spin(node)
