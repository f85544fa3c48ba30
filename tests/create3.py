"""A TurtleBot 4 with its bumper, its cliff sensors and their reflex, after iRobot's own model."""

import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from mazebot.core.geometry import Pose, distance_to_segments
from mazebot.robot.hazards import BaseMonitor
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import TURTLEBOT4
from mazebot.robot.signals import STOP, Command
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.lidar import LIDARS
from mazebot.sim.world import World
from tests.helpers import boards, box

BACKUP_LIMIT, BUMP, CLIFF, STALL, WHEEL_DROP, PROXIMITY = range(6)
BUMPER = ["right", "front_right", "front_center", "front_left", "left"]  # 36 degrees each
CLIFF_SENSORS = {
    "cliff_front_left": 0.16 + 0.045j,
    "cliff_front_right": 0.16 - 0.045j,
    "cliff_side_left": 0.06 + 0.145j,
    "cliff_side_right": 0.06 - 0.145j,
}
IN_THE_AIR = [
    *((CLIFF, sensor) for sensor in CLIFF_SENSORS),
    (WHEEL_DROP, "wheel_drop_left"),
    (WHEEL_DROP, "wheel_drop_right"),
]
REFLEX = 0.05  # m that it backs off

ROOM = boards(box(-1, -1.2, 2.6, 1.2))
SHOE = boards(box(0.95, -0.1, 1.05, 0.16))
# A corridor leads east to the open. Another leaves it northwards, and leads out too.
SIDES = [-0.4 + 0.4j, -0.4 - 0.4j, 2.4 - 0.4j], [2.4 + 0.4j, 0.4 + 0.4j, 0.4 + 1.6j]
FORK = boards(*SIDES, [-0.4 + 0.4j, -0.4 + 2.4j, 1.4 + 2.4j], [0.4 + 1.6j, 1.4 + 1.6j])
ONE_WAY = boards(SIDES[0], [2.4 + 0.4j, -0.4 + 0.4j])


def has_stairs(point):
    return 1.3 < point.real < 2.4 and abs(point.imag) < 0.4


def world_of(walls, low=None, start=(0, 0, 0), seed=0, **mission):
    """`low` are walls that the lidar does not see."""
    mission = Mission(**{"max_time": 300} | mission)
    solid = walls + low if low else walls
    return World(solid, Pose(*start), mission, TURTLEBOT4, LIDARS["rplidar"], seed, has_guard=True)


class Create3:
    """It takes over a simulator. `is_pit` says of a point whether there is no floor."""

    def __init__(self, simulator, walls, is_pit=lambda point: False):
        self.detections = []
        self.touches = 0
        self.is_lifted = False
        self._simulator = simulator
        self._solid = simulator.world.walls
        self._is_pit = is_pit
        self._tick = simulator.tick
        self._obey = simulator.command
        self._backing_from = None
        simulator.world = replace(simulator.world, walls=walls)
        simulator.tick = self.tick
        simulator.command = self.command

    def command(self, command):
        if self._backing_from is None:
            self._obey(STOP if self.is_lifted else command)

    def tick(self):
        readings = self._tick()
        pose = self._simulator.base.pose
        assert not self._is_pit(pose.position), "it has fallen"
        self.detections = IN_THE_AIR if self.is_lifted else self._sense(pose)
        if self.detections and not self.is_lifted:
            if self._backing_from is None:
                self.touches += 1
            self._backing_from = pose.position
            self._obey(Command(-0.14, 0))
        elif self._backing_from is not None and abs(pose.position - self._backing_from) > REFLEX:
            self._backing_from = None
            self._obey(STOP)
        return readings

    def _sense(self, pose):
        found = [
            (CLIFF, name) for name, at in CLIFF_SENSORS.items() if self._is_pit(pose.to_world(at))
        ]
        if self._simulator.base.is_touching:
            bearings = np.radians(np.arange(-89, 90))
            rim = pose.to_world(0.171 * np.exp(1j * bearings))[:, None]
            gaps = distance_to_segments(rim, self._solid.starts, self._solid.ends).min(axis=1)
            zone = int((bearings[gaps.argmin()] + math.pi / 2) / math.radians(36))
            found.append((BUMP, f"bump_{BUMPER[zone]}"))
        return found


def hazard_message(time, detections):
    """With the fields of a `HazardDetectionVector`, for the tests that need no ROS."""
    stamp = SimpleNamespace(sec=int(time), nanosec=round(time % 1 * 1e9))
    return SimpleNamespace(
        header=SimpleNamespace(stamp=stamp),
        detections=[
            SimpleNamespace(type=kind, header=SimpleNamespace(frame_id=sensor))
            for kind, sensor in detections
        ],
    )


def run_on(world, walls, algorithm, is_pit=lambda point: False):
    """A run in which the pilot and the guard hear the base. Gives the run and the base."""
    run = SimulatedRun(world, algorithm)
    monitor = BaseMonitor()
    base = Create3(run.simulator, walls, is_pit)

    def tick():
        readings = base.tick()
        time = run.simulator.time
        monitor.on_hazards(hazard_message(time, base.detections))
        hazards = monitor.new_hazards()
        run.pilot.feel(hazards)
        run.guard.move(readings[:1])
        run.guard.feel(hazards, time)
        return readings

    run.simulator.tick = tick
    return run, base
