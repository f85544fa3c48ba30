"""Who has the wheel, the solver or a player, and what happens when they fall silent."""

import math

from mazebot.robot.profile import Profile
from mazebot.robot.signals import STOP, Command, Driver

SILENCE = 0.4  # s; leaves a tenth of a second to have the robot stopping within half a second


class Arbiter:
    def __init__(self, robot: Profile) -> None:
        self.driver = Driver.SOLVER
        self._robot = robot
        self._last_heard = -math.inf

    def offer(self, sender: Driver, command: Command, now: float) -> Command | None:
        """What to send to the wheels, if anything. A player takes the wheel by using it."""
        if sender is Driver.PLAYER:
            self.driver = sender
        if sender is not self.driver:
            return None
        self._last_heard = now
        return self._robot.within_limits(command) if all(map(math.isfinite, command)) else STOP

    def is_silent(self, now: float) -> bool:
        """Silence means stop, but never hands the wheel back."""
        return now - self._last_heard > SILENCE

    def hand_back(self) -> None:
        self.driver = Driver.SOLVER
