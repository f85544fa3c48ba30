"""The check of `expect="safe"`: the pilot may drive differently from the bag, but not unsafely."""

import math

import numpy as np

from mazebot.pilot.control.local_obstacles import LocalObstacles
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.pilot.interface import AnyPilot
from mazebot.robot.signals import Command
from mazebot.robot.status import Phase

_CONFUSED_FOR = 2.0  # s; a person who walks close by confuses any pilot for a moment
_FORESEEN = 0.3  # s that a command is taken to last, as by the guard
_NOISE = 0.005  # m; a return that is so near may be in the footprint at any moment
_ROUNDING = 1e-6


class SafetyCheck:
    """The judge of a pilot in shadow mode. It must read the scans, and give safe commands.

    It sees the walls as the guard does, so that a wrong map cannot hide a wrong command.
    """

    def __init__(self, briefing: Briefing, pilot: AnyPilot) -> None:
        self._robot = briefing.robot
        self._pilot = pilot
        self._max_speed = briefing.mission.max_speed
        self._nearby = LocalObstacles(briefing.robot, briefing.config)
        self._was_running = False
        self._last_untroubled = math.inf  # s

    def breach(self, recorded: ControlCycle, command: Command) -> str:
        """What is wrong with the pilot's answer to that cycle, or an empty string."""
        if recorded.mission:
            self._max_speed = recorded.mission.max_speed
        allowed = self._robot.within_limits(command, self._max_speed)
        if not np.abs(np.subtract(command, allowed)).max() <= _ROUNDING:
            return "a command beyond the robot's limits"
        if not self._pilot.avoids_walls:
            return ""
        if trouble := self._new_trouble(recorded):
            return f"the recorded pilot drove on, but {trouble}"
        return "a command into a wall" if self._hits_wall(recorded, command) else ""

    def _new_trouble(self, recorded: ControlCycle) -> str:
        trouble = self._pilot.sensor_trouble
        if recorded.status:
            self._was_running = recorded.status.state is Phase.RUNNING
        if not (trouble and self._was_running):
            self._last_untroubled = recorded.time
        elif recorded.time - self._last_untroubled > _CONFUSED_FOR:
            return trouble.reason
        return ""

    def _hits_wall(self, recorded: ControlCycle, command: Command) -> bool:
        self._nearby.move(recorded.odometry)
        if recorded.scan:
            self._nearby.see(recorded.scan)
        walls = self._nearby.obstacles
        now = self._robot.distance_to(walls)
        then = self._robot.distance_to(command.travel(_FORESEEN).to_local(walls))
        return bool(((now > _NOISE) & (then < 0)).any())
