"""A robot that shares no code with mazebot: its own walls, physics, lidar and messages."""

import math

import numpy as np
from builtin_interfaces.msg import Time
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header

# A slanted hook of walls without thickness. The robot starts inside it, at the origin.
CORNERS = [(1.0, -0.3), (-0.4, -0.25), (-0.3, 0.3), (1.5, 0.35), (1.6, -0.9), (0.1, -0.85)]
WALLS = np.array([CORNERS[:-1], CORNERS[1:]])
STEP = 0.05  # s


class OtherRobot:
    def __init__(self, node, command_type, qos=qos_profile_sensor_data, start_time=100.0):
        self.position = np.zeros(2)
        self.yaw = 0.0
        self.time = start_time
        self.steps = 0
        self.commands = []
        self.scans = 0
        self.is_scanning = True
        self.nearest = math.inf
        self.clock = node.create_publisher(Clock, "/clock", 10)
        self.scan = node.create_publisher(LaserScan, "scan", qos)
        self.odom = node.create_publisher(Odometry, "odom", qos)
        node.create_subscription(command_type, "cmd_vel", self.obey, 10)

    def obey(self, message):
        twist = getattr(message, "twist", message)
        self.commands.append((twist.linear.x, twist.angular.z))

    @property
    def command(self):
        return self.commands[-1] if self.commands else (0, 0)

    @property
    def clearance(self):
        spans = WALLS[1] - WALLS[0]
        offsets = self.position - WALLS[0]
        along = np.clip((spans * offsets).sum(1) / (spans * spans).sum(1), 0, 1)
        return np.linalg.norm(offsets - along[:, None] * spans, axis=1).min()

    def advance_one_scan(self):
        for _ in range(4):
            self.step()

    def step(self):
        speed, turn_rate = self.command
        self.yaw += turn_rate * STEP
        self.position += speed * STEP * np.array([math.cos(self.yaw), math.sin(self.yaw)])
        self.time += STEP
        self.steps += 1
        self.nearest = min(self.nearest, self.clearance)
        header = Header(stamp=Time(sec=int(self.time), nanosec=int(self.time % 1 * 1e9)))
        self.clock.publish(Clock(clock=header.stamp))
        odometry = Odometry(header=Header(stamp=header.stamp, frame_id="odom"))
        pose = odometry.pose.pose
        yaw = self.yaw + math.pi
        pose.position.x, pose.position.y = (np.array([4.8, -0.3]) - 1.02 * self.position).tolist()
        pose.orientation.z = math.sin(yaw / 2)
        pose.orientation.w = math.cos(yaw / 2)
        self.odom.publish(odometry)
        if self.steps % 4 == 0 and self.is_scanning:
            self.scan.publish(self.measure(header))
            self.scans += 1

    def measure(self, header):
        angles = self.yaw + np.linspace(-math.pi, math.pi, 240, endpoint=False)[:, None]
        lidar = self.position - 0.032 * np.array([math.cos(self.yaw), math.sin(self.yaw)])
        (sx, sy) = (WALLS[1] - WALLS[0]).T
        (ox, oy) = (WALLS[0] - lidar).T
        slant = np.cos(angles) * sy - np.sin(angles) * sx
        distance = (ox * sy - oy * sx) / slant
        along = (ox * np.sin(angles) - oy * np.cos(angles)) / slant
        ranges = np.where((distance > 0) & (along >= 0) & (along <= 1), distance, np.inf).min(1)
        ranges += np.random.default_rng(self.steps).normal(0, 0.01, 240)
        return LaserScan(
            header=header,
            angle_min=-math.pi,
            angle_increment=math.tau / 240,
            range_min=0.12,
            range_max=8.0,
            ranges=ranges.tolist(),
        )
