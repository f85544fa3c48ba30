"""Relay Gazebo's topics to stdout, and wheel commands from stdin, as lines of JSON.

It runs until stdin closes. It is a script that imports nothing from mazebot, because Gazebo's
bindings are built for one Python, and rclpy is often built for another.
"""

import importlib
import json
import math
import os
import pkgutil
import signal
import sys
from functools import partial
from typing import Any


def _library(name: str) -> str:
    """Return a Gazebo library's module name. Up to Ionic it has a version: `gz.transport13`."""
    found = pkgutil.iter_modules(importlib.import_module("gz").__path__)
    return "gz." + max(module.name for module in found if module.name.startswith(name))


def _send(topic: str, message: Any, *fields: Any) -> None:
    stamp = message.header.stamp.sec + message.header.stamp.nsec * 1e-9
    sys.stdout.write(json.dumps([topic, stamp, *fields]) + "\n")
    sys.stdout.flush()


def _on_scan(scan: Any) -> None:
    ranges = list(scan.ranges)
    _send("scan", scan, scan.angle_min, scan.angle_step, scan.range_min, scan.range_max, ranges)


def _on_odometry(topic: str, odometry: Any) -> None:
    at = odometry.pose.position
    q = odometry.pose.orientation
    twist = odometry.twist
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))
    _send(topic, odometry, (at.x, at.y, yaw), (twist.linear.x, twist.angular.z))


def main(arguments: list[str]) -> None:
    """Run the relay. The arguments are the odometry topics to relay, or `--check`."""
    transport = importlib.import_module(_library("transport"))
    messages = _library("msgs")
    scans = importlib.import_module(f"{messages}.laserscan_pb2")
    odometries = importlib.import_module(f"{messages}.odometry_pb2")
    twists = importlib.import_module(f"{messages}.twist_pb2")
    if arguments == ["--check"]:
        print("ok")
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # after Ctrl-C, one last command still comes
    node = transport.Node()
    wheels = node.advertise("/cmd_vel", twists.Twist)
    node.subscribe(scans.LaserScan, "/scan", _on_scan)
    for topic in arguments:
        node.subscribe(odometries.Odometry, f"/{topic}", partial(_on_odometry, topic))
    for line in sys.stdin:
        twist = twists.Twist()
        twist.linear.x, twist.angular.z = json.loads(line)
        wheels.publish(twist)
    os._exit(0)  # a callback that waits for the interpreter would hang an orderly exit


if __name__ == "__main__":
    main(sys.argv[1:])
