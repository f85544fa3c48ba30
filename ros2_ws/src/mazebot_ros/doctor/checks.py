"""The checks of `mazebot doctor`, made from the ROS graph and a few seconds of messages."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.control.guard import EMERGENCY
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.robot.messages import from_scan, from_time, values_of
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Driver
from mazebot.runs.nodes import ignores_localhost
from mazebot_ros.common import graph, topics, wheels
from mazebot_ros.common.base_reports import CAN_READ, BaseReports

OK = "ok"
WARNING = "warning"
PROBLEM = "problem"

_SLOWEST = {topics.SCAN.name: 4.0, topics.ODOM.name: 8.0}  # Hz
_MOST_SKEW = 0.5  # s
_NARROWEST_VIEW = np.radians(175)
_FACTORY_DOMAINS = ("0", "30")  # ROS's default, and the one in the TurtleBot3 manual
_BRING_UP = "start the robot's bring-up, and look at its log"


class Finding(NamedTuple):
    """The result of one check: its level, what was found, and what to do about it."""

    check: str
    level: str
    what: str
    remedy: str = ""


class Received(NamedTuple):
    """A message, with the time at which it arrived."""

    message: Any
    arrival: float  # s, on this computer's clock

    @property
    def stamp(self) -> float:
        return from_time(self.message.header.stamp)


@dataclass
class Checks:
    """The messages that the doctor has received, and the checks that it makes on them."""

    node: Node
    base: BaseReports
    received: dict[str, list[Received]] = field(
        default_factory=dict
    )  # by the topic's relative name

    def findings(self) -> Iterator[Finding]:
        domain = os.environ.get("ROS_DOMAIN_ID") or "0"
        if not self._others():
            yield Finding(
                "network",
                PROBLEM,
                f"there is no other ROS node in ROS_DOMAIN_ID={domain}",
                "start the robot's bring-up; join its Wi-Fi; give this computer its ROS_DOMAIN_ID, "
                "ROS release and RMW_IMPLEMENTATION; unset ROS_LOCALHOST_ONLY and "
                "ROS_AUTOMATIC_DISCOVERY_RANGE on both",
            )
            return
        for sensor in (topics.SCAN, topics.ODOM):
            yield self._sensor(sensor)
        yield from self._view()
        yield self._commands()
        yield from self._base()
        yield from self._mismatches()
        yield from self._clock()
        yield self._domain(domain)
        yield from self._isolation()
        yield from self._guard()

    def _others(self) -> list[str]:
        return [name for name in self.node.get_node_names() if graph.is_visible(name)]

    def _topic(self, name: str) -> str:
        return str(self.node.resolve_topic_name(name))

    @property
    def _is_simulated(self) -> bool:
        return bool(self.node.count_publishers(topics.CLOCK.name))

    def _sensor(self, sensor: topics.Topic) -> Finding:
        name = sensor.name
        received = self.received[sensor.name]
        if not received:
            if graph.namespaces_with(self.node, sensor) and not self._publishers(name):
                remedy = "give that namespace to --namespace here, and to namespace:= in the launch"
                return Finding("namespace", PROBLEM, graph.absence(self.node, sensor), remedy)
            if sensor is topics.SCAN and graph.has_dock(self.node):
                what = f"nothing comes on {self._topic(name)}, and the robot has a dock"
                return Finding(name, PROBLEM, what, "undock it: its lidar is off on the dock")
            hint = "; the lidar must spin, and LDS_MODEL must name it" * (sensor is topics.SCAN)
            return Finding(name, PROBLEM, graph.absence(self.node, sensor), _BRING_UP + hint)
        times = [one.stamp if self._is_simulated else one.arrival for one in received]
        rate = (len(times) - 1) / max(times[-1] - times[0], 1e-9)
        what = f"{self._topic(name)} comes at {rate:.1f} Hz"
        if rate >= _SLOWEST[name]:
            return Finding(name, OK, what)
        remedy = "move nearer to the access point, stop camera streams, and charge the battery"
        return Finding("rate", PROBLEM, f"{what}, and {_SLOWEST[name]:g} are needed", remedy)

    def _view(self) -> Iterator[Finding]:
        scans = [from_scan(one.message) for one in self.received[topics.SCAN.name]]
        if not scans:
            return
        widest = max(abs(scan.angle_increment) * len(scan.ranges) for scan in scans)
        if not any(ScanFilter(BURGER, DEFAULT_CONFIG).filter(scan) for scan in scans):
            remedy = "uncover it, and stand the robot among walls that are higher than the lidar"
            yield Finding("scan", PROBLEM, "the lidar sees nothing", remedy)
        elif widest < _NARROWEST_VIEW:
            what = f"the lidar covers only {np.degrees(widest):.0f} degrees"
            yield Finding("scan", PROBLEM, what, "it must see half way round; move it off the wall")

    def _publishers(self, name: str) -> list[Any]:
        return list(self.node.get_publishers_info_by_topic(self._topic(name)))

    def _commands(self) -> Finding:
        topic = self._topic(topics.CMD_VEL)
        bases = graph.bases(self.node, topic)
        if not bases:
            return Finding("cmd_vel", PROBLEM, f"nothing subscribes to {topic}", _BRING_UP)
        base = next((base for base in bases if base.topic_type in wheels.TYPES), bases[0])
        what = f"{base.node_name} takes {base.topic_type} on {topic}"
        if base.topic_type not in wheels.TYPES:
            return Finding("cmd_vel", PROBLEM, what, "mazebot can send only Twist or TwistStamped")
        if mismatch := _qos_mismatch(topics.RELIABLE, base.qos_profile):
            remedy = "have it ask for the default QoS: reliable and volatile"
            return Finding("qos", PROBLEM, f"{what}, but not from mazebot ({mismatch})", remedy)
        return Finding("cmd_vel", OK, what)

    def _base(self) -> Iterator[Finding]:
        """Check what a TurtleBot 4's base reports, and that it can be heard."""
        if not graph.has_dock(self.node):
            return
        if not CAN_READ:
            what = "without irobot_create_msgs, bumps, edges and the dock go unnoticed"
            remedy = "install ros-$ROS_DISTRO-irobot-create-msgs on both machines; undock the robot"
            yield Finding("base", WARNING, what, remedy)
            return
        if obstruction := self.base.read().obstruction:
            what, _, remedy = obstruction.partition("; ")
            yield Finding("base", PROBLEM, what, remedy)
        if self._publishers(topics.HAZARD_DETECTION):
            yield Finding("hazards", OK, "the base reports bumps and edges")
        else:
            what = f"nothing publishes {topics.HAZARD_DETECTION}, so bumps and edges go unnoticed"
            remedy = "add it and kidnap_status to turtlebot4_bringup's config/republisher.yaml"
            yield Finding("hazards", WARNING, what, remedy)

    def _mismatches(self) -> Iterator[Finding]:
        """Find other nodes whose types or QoS do not match.

        The nodes of mazebot need no check: they match every sensor, and adapt to the base.
        """
        for name in (topics.SCAN.name, topics.ODOM.name, topics.CMD_VEL):
            topic = self._topic(name)
            everyone = self.node.get_subscriptions_info_by_topic(topic)
            subscribers = [one for one in everyone if one.node_name != self.node.get_name()]
            for sender, receiver in product(self._publishers(name), subscribers):
                what = f"{receiver.node_name} cannot hear {sender.node_name} on {topic}"
                if sender.topic_type != receiver.topic_type:
                    types = f"it takes {receiver.topic_type}, and is sent {sender.topic_type}"
                    yield Finding("type", WARNING, f"{what}: {types}", "give both the same type")
                elif mismatch := _qos_mismatch(sender.qos_profile, receiver.qos_profile):
                    remedy = f"change the QoS of {receiver.node_name}; best effort hears anyone"
                    yield Finding("qos", WARNING, f"{what}: {mismatch}", remedy)

    def _clock(self) -> Iterator[Finding]:
        if self._is_simulated:
            yield Finding("clock", OK, "time is simulated: launch with use_sim_time:=true")
            return
        skews = {
            name: median(one.stamp - one.arrival for one in self.received[name])
            for name in _SLOWEST
            if self.received[name]
        }
        for name, skew in skews.items():
            if abs(skew) > _MOST_SKEW:
                side = "ahead of" if skew > 0 else "behind"
                what = f"{self._topic(name)} is stamped {abs(skew):.1f} s {side} this clock"
                remedy = "the clocks are skewed: set both from the network, with chrony"
                yield Finding("clock", PROBLEM, what, remedy)
        if skews and max(map(abs, skews.values())) <= _MOST_SKEW:
            yield Finding("clock", OK, "the robot's clock agrees with this one")

    def _domain(self, domain: str) -> Finding:
        node = self.node
        topic = self._topic(topics.CMD_VEL)
        senders = self._publishers(topics.CMD_VEL)
        strangers = [one for one in senders if not one.node_name.startswith("maze_")]
        # If a mazebot node publishes too, only that node can tell its commands from a rival's.
        reports = self._last(topics.GUARD).get("rival"), self._last(topics.STATUS).get("reason")
        rivalry = next((text for text in reports if text and f"{topic} has rival" in text), "")
        if conflict := graph.several_robots(node) or rivalry:
            what, _, remedy = conflict.rpartition(": ")
            return Finding("domain", PROBLEM, f"the domain is shared: {what}", remedy)
        if strangers:
            names = graph.names(strangers)
            what = f"{names} publishes {topic}, and would be mazebot's rival"
            remedy = f"stop it, or {graph.TELEOP if 'teleop' in names else graph.OWN_DOMAIN}"
            if self.received[topics.CMD_VEL] and len(strangers) == len(senders):
                return Finding("domain", PROBLEM, what, remedy)
            what += " if it sent anything"
            return Finding("domain", WARNING, what, f"if it ever does, {remedy}")
        if domain in _FACTORY_DOMAINS and not self._is_simulated:
            what = f"ROS_DOMAIN_ID is {domain}, which is the default on every new robot"
            return Finding("domain", WARNING, what, f"if other robots are near, {graph.OWN_DOMAIN}")
        return Finding("domain", OK, f"nothing else shares its topics in ROS_DOMAIN_ID={domain}")

    def _isolation(self) -> Iterator[Finding]:
        """Warn of settings that seem to keep a played bag away from real robots, but do not."""
        environment = os.environ
        remedy = "play bags with replay.launch.py, which stays on localhost"
        asks_for_range = environment.get("ROS_AUTOMATIC_DISCOVERY_RANGE") in ("LOCALHOST", "OFF")
        is_humble = environment.get("ROS_DISTRO") == "humble"
        if ignores_localhost(environment):
            what = f"{environment['RMW_IMPLEMENTATION']} may not stay on this machine when told to"
            yield Finding("isolation", WARNING, what, remedy)
        elif is_humble and asks_for_range and environment.get("ROS_LOCALHOST_ONLY") != "1":
            what = (
                "Humble ignores ROS_AUTOMATIC_DISCOVERY_RANGE, and has ROS_LOCALHOST_ONLY instead"
            )
            yield Finding("isolation", WARNING, what, remedy)

    def _last(self, topic: topics.Topic) -> dict[str, str]:
        received = self.received[topic.name]
        return values_of(received[-1].message) if received else {}

    def _guard(self) -> Iterator[Finding]:
        guard = self._last(topics.GUARD)
        solver = self._last(topics.SETUP)
        if not guard:
            what = "there is no maze_guard, so nothing stops the robot when the Wi-Fi drops"
            remedy = "on the robot, run: ros2 launch mazebot guard.launch.py"
            yield Finding("guard", PROBLEM, what, remedy)
        elif guard.get("reason") == EMERGENCY:
            remedy = f"press Enter in the window, or call {self._topic(topics.RELEASE)}"
            yield Finding("guard", PROBLEM, EMERGENCY, remedy)
        elif guard.get("driver") == Driver.PLAYER:
            remedy = f"press Enter in the window, or call {self._topic(topics.RELEASE)}"
            yield Finding(
                "guard", WARNING, "a player has the wheel, so no solver can drive", remedy
            )
        else:
            yield Finding("guard", OK, f"maze_guard is running{_describe_settings(guard)}")
        if solver:
            yield Finding("solver", OK, f"maze_solver is running{_describe_settings(solver)}")
        if solver and guard.get("profile") not in (None, solver["profile"]):
            what, _, remedy = graph.other_profile(guard["robot"], solver["robot"]).rpartition(": ")
            yield Finding("profile", PROBLEM, what, remedy)


def _describe_settings(settings: Mapping[str, str]) -> str:
    """Describe a node's robot and speed limit, so that the user can see if one is missing."""
    if "robot" not in settings:
        return ""
    limit = float(settings.get("max_speed") or 0)
    return (
        f", for a {settings['robot']}, with {f'max_speed {limit:g}' if limit else 'no max_speed'}"
    )


def _qos_mismatch(offered: QoSProfile, requested: QoSProfile) -> str:
    """Return why two QoS profiles do not match, or an empty string.

    rclpy's own check is not used: it takes a discovered profile's infinite deadline for a real one.
    """
    lossy = ReliabilityPolicy.BEST_EFFORT
    latched = DurabilityPolicy.TRANSIENT_LOCAL
    if offered.reliability == lossy != requested.reliability:
        return "best effort is offered, and reliable is asked for"
    if offered.durability != latched == requested.durability:
        return "volatile is offered, and transient local is asked for"
    return ""
