"""Pure pursuit: follow a path by steering on an arc towards a point a little way along it."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Points, Pose
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.grid_layer import CELL
from mazebot.pilot.planning.path_shortcut import distances_along
from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command

_FULL_SPEED_WITHIN = math.radians(28)
_PIVOT_BEYOND = math.radians(55)
_PIVOT_GAIN = 2.0  # rad/s for each radian; stable with 0.4 s from scan to wheels
_STRAIGHT = 0.04  # m to either side
_APPROACH_GAIN = 1.2  # m/s for each metre to go


class PurePursuit(NamedTuple):
    """The path controller. It blends into a turn on the spot as the path falls behind the robot."""

    robot: Profile
    config: PilotConfig

    def follow(self, path: Points, pose: Pose, max_speed: float, max_turn_rate: float) -> Command:
        """The command that follows the path, within those limits and the wheels' own."""
        along = distances_along(path)
        lookahead = self.config.lookahead
        if along[-1] < CELL / 4:
            return STOP

        # It must be able to stop before the path bends or ends.
        straight = max(lookahead, _straight_part(path, pose))
        speed = min(max_speed, self.robot.wheel_speed, _APPROACH_GAIN * along[-1])
        speed = min(speed, self.stoppable(min(straight, along[-1])))

        # Wheels that are slow to change their speed need a farther target.
        lookahead = max(lookahead, speed**2 / self.robot.wheel_acceleration)
        target = complex(np.interp(lookahead, along, path))
        distance, bearing = cmath.polar(pose.to_local(target))

        # Blend two turn rates: that of the arc through the target, and that of a turn on the spot.
        arc = speed * 2 * math.sin(bearing) / max(distance, lookahead / 2)
        pivot = min(
            _PIVOT_GAIN * abs(bearing),
            self.stoppable(abs(bearing), self.robot.wheel_separation / 2),
        )
        rolling = np.interp(abs(bearing), [_FULL_SPEED_WITHIN, _PIVOT_BEYOND], [1, 0])
        turn_rate = rolling * arc + (1 - rolling) * math.copysign(pivot, bearing)

        # If that turn is too fast, drive the same arc more slowly.
        limit = min(max_turn_rate, self.config.max_turn_rate)
        excess = max(1.0, abs(turn_rate) / limit)
        command = Command(float(rolling * speed / excess), float(np.clip(turn_rate, -limit, limit)))
        return self.robot.round_to_step(self.robot.within_limits(command), max_speed)

    def stoppable(self, within: float, lever: float = 1.0) -> float:
        """The fastest speed from which it can stop `within` so many metres.

        For a turn rate, give radians, and as `lever` the metres from the axle's middle to a wheel.
        """
        braking = self.robot.wheel_acceleration / lever
        delay = self.config.reaction_time
        return math.sqrt((braking * delay) ** 2 + 2 * braking * within) - braking * delay


def _straight_part(path: Points, pose: Pose) -> float:
    """The metres for which the path runs straight ahead."""
    local = pose.to_local(path[1:])
    farthest_aside = np.maximum.accumulate(np.abs(local.imag))  # up to each point
    return float(local.real[farthest_aside < _STRAIGHT].max(initial=0))
