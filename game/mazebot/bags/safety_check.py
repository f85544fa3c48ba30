"""What every release owes a recording, even if it drives differently from the one that made it."""

import numpy as np

from mazebot.pilot.inputs import AnyPilot, Briefing, Step
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.frontend import SensorTrouble
from mazebot.robot.signals import Command

_LOST_FOR = 2.0  # s; a person who walks close by confuses any pilot for a moment
_FORESEEN = 0.2  # s that a command is taken to last
_NOISE = 0.005  # m; a return that is so near may be in the footprint at any moment
_ROUNDING = 1e-6


class SafetyCheck:
    """The judge of a pilot in shadow mode. It must know where it is, and give safe commands."""

    def __init__(self, briefing: Briefing, pilot: AnyPilot) -> None:
        self._robot, self._pilot = briefing.robot, pilot
        self._max_speed = briefing.mission.max_speed
        self._was_running = False
        self._last_placed = np.inf  # s

    def breach(self, recorded: Step, command: Command) -> str:
        """What is wrong with the pilot's answer to that step, or an empty string."""
        if recorded.mission:
            self._max_speed = recorded.mission.max_speed
        allowed = self._robot.within_limits(command, self._max_speed)
        if not np.abs(np.subtract(command, allowed)).max() <= _ROUNDING:
            return "a command beyond the robot's limits"
        if not isinstance(self._pilot, Pilot):
            return ""
        if self._is_lost(self._pilot, recorded):
            return "lost, where the recorded pilot was not"
        return "a command into a wall" if self._hits_wall(self._pilot, command) else ""

    def _is_lost(self, pilot: Pilot, recorded: Step) -> bool:
        if recorded.status:
            self._was_running = recorded.status.state == "running"
        if pilot.slam.trouble is not SensorTrouble.LOST or not self._was_running:
            self._last_placed = recorded.time
        return recorded.time - self._last_placed > _LOST_FOR

    def _hits_wall(self, pilot: Pilot, command: Command) -> bool:
        """Judge by the last scan alone, so that a wrong map cannot hide a wrong command."""
        if (scan := pilot.slam.last_scan) is None:
            return False
        walls = pilot.pose.to_local(scan.hits[scan.filtered.returns.supported])
        now, then = (
            self._robot.distance_to(command.travel(t).to_local(walls)) for t in (0, _FORESEEN)
        )
        return bool(((now > _NOISE) & (then < 0)).any())
