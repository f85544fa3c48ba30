"""The checks of `mazebot doctor`, made from the ROS graph and a few seconds of messages."""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from mazebot.pilot.config import DEFAULT_CONFIG
from mazebot.pilot.perception.scan_filter import ScanFilter
from mazebot.robot.messages import from_scan, from_time
from mazebot.robot.node_status import GuardStatus, SolverSetup, SolverStatus
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import Driver
from mazebot.runs.nodes import ignores_localhost
from mazebot_ros.common import graph, services, topics, wheels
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


class Checks:
    """The messages that the doctor has received, and the checks that it makes on them."""

    def __init__(self, node: Node, base: BaseReports) -> None:
        self.node = node
        self.base = base
        self.received: dict[str, list[Received]] = defaultdict(list)  # by the topic's name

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
        yield self._guard()
        yield from self._solver()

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
            remedy = _BRING_UP
            if sensor is topics.SCAN:
                remedy += "; the lidar must spin, and LDS_MODEL must name it"
            return Finding(name, PROBLEM, graph.absence(self.node, sensor), remedy)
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
        if hold := self.base.read().hold:
            yield Finding("base", PROBLEM, hold.problem, hold.remedy)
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
        topic = self._topic(topics.CMD_VEL)
        conflict = graph.several_robots(self.node)
        # If a mazebot node publishes too, only that node can tell its commands from a rival's.
        statuses = [self._guard_status(), self._solver_status()]
        if any(status and status.rival_on == topic for status in statuses):
            conflict = conflict or graph.rivalry(self.node, topic)
        if conflict:
            what = f"the domain is shared: {conflict.problem}"
            return Finding("domain", PROBLEM, what, conflict.remedy)
        senders = self._publishers(topics.CMD_VEL)
        strangers = [one for one in senders if not one.node_name.startswith("maze_")]
        if strangers:
            what = f"{graph.names(strangers)} publishes {topic}, and would be mazebot's rival"
            remedy = f"stop it, or {graph.remedy_for(strangers)}"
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

    def _guard_status(self) -> GuardStatus | None:
        received = self.received[topics.GUARD.name]
        return GuardStatus.read(received[-1].message) if received else None

    def _solver_status(self) -> SolverStatus | None:
        received = self.received[topics.STATUS.name]
        return SolverStatus.read(received[-1].message) if received else None

    def _guard(self) -> Finding:
        guard = self._guard_status()
        if guard is None:
            what = "there is no maze_guard, so nothing stops the robot when the Wi-Fi drops"
            remedy = "on the robot, run: ros2 launch mazebot guard.launch.py"
            return Finding("guard", PROBLEM, what, remedy)
        release = f"press Enter in the window, or call {self._topic(services.RELEASE)}"
        if guard.is_emergency_stop:
            return Finding("guard", PROBLEM, guard.reason, release)
        if guard.driver is Driver.PLAYER:
            what = "a player has the wheel, so no solver can drive"
            return Finding("guard", WARNING, what, release)
        return Finding("guard", OK, _is_running("maze_guard", guard.robot, guard.max_speed))

    def _solver(self) -> Iterator[Finding]:
        if not (received := self.received[topics.SETUP.name]):
            return
        solver = SolverSetup.read(received[-1].message)
        yield Finding("solver", OK, _is_running("maze_solver", solver.robot, solver.max_speed))
        guard = self._guard_status()
        if guard and guard.profile and guard.profile != solver.profile:
            hold = graph.other_profile(guard.robot, solver.robot)
            yield Finding("profile", PROBLEM, hold.problem, hold.remedy)


def _is_running(node: str, robot: str, max_speed: float | None) -> str:
    """Name a node's robot and speed limit, so that the user can see if one is missing."""
    if not robot:
        return f"{node} is running"
    limit = f"max_speed {max_speed:g}" if max_speed else "no max_speed"
    return f"{node} is running, for a {robot}, with {limit}"


def _qos_mismatch(offered: QoSProfile, requested: QoSProfile) -> str:
    """Return why two QoS profiles do not match, or an empty string.

    rclpy's own check is not used: it takes a discovered profile's infinite deadline for a real one.
    """
    lossy = ReliabilityPolicy.BEST_EFFORT
    latched = DurabilityPolicy.TRANSIENT_LOCAL
    if offered.reliability == lossy and requested.reliability != lossy:
        return "best effort is offered, and reliable is asked for"
    if offered.durability != latched and requested.durability == latched:
        return "volatile is offered, and transient local is asked for"
    return ""
