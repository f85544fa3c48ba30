"""Simulated people who stand round a maze and watch."""

import cmath
import math

import numpy as np

from mazebot.core.geometry import Points, Pose
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile
from mazebot.sim.passer_by import LEG

_STANCE = np.array([0.1j, -0.1j])  # m from a person's middle to each leg
_SHIFT = 0.15  # m at most from the person's place
_STEP_SPEED = 0.4  # m/s
_STANDING = (2.0, 12.0)  # s between two shifts
_KEPT_DISTANCE = 0.35  # m between a leg that moves and the robot; it can stop in less


class Onlookers:
    """People who each keep to a place, and now and then shift their feet.

    Nobody moves a leg that is near the robot, so the robot must avoid them.
    """

    def __init__(self, places: tuple[complex, ...], robot: Profile, seed: int) -> None:
        self._places = places
        self._room = robot.swept_radius + _KEPT_DISTANCE
        self._rng = SeededRandom(seed ^ 0x1E65)
        self._feet = np.array([self._stance_at(place, 0) for place in places], complex)
        self._wanted = self._feet.copy()
        self._due = [self._rng.between(0, _STANDING[1]) for _ in places]  # s
        self.legs = self._as_walls() if places else None

    def advance(self, time: float, seconds: float, robot: complex) -> None:
        for person, due in enumerate(self._due):
            if time >= due:
                self._wanted[person] = self._stance_at(self._places[person], _SHIFT)
                self._due[person] = time + self._rng.between(*_STANDING)
        ways = self._wanted - self._feet
        lengths = np.abs(ways)
        moves = (lengths > 1e-6) & (np.abs(self._feet - robot) > self._room)
        if moves.any():
            shares = np.minimum(1, _STEP_SPEED * seconds / lengths[moves])
            self._feet[moves] += shares * ways[moves]
            self.legs = self._as_walls()

    def _stance_at(self, place: complex, shift: float) -> Points:
        """Return where two feet stand, within `shift` of the place and facing any way."""
        rng = self._rng
        aside = cmath.rect(rng.between(0, shift), rng.between(0, math.tau))
        return Pose.at(place + aside, rng.between(0, math.pi)).to_world(_STANCE)

    def _as_walls(self) -> Walls:
        feet = self._feet.flatten()
        return Walls(feet, feet + 1e-3, LEG)
