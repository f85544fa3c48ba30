"""Lidars, with their faults."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mazebot.geometry import Pose
from mazebot.maze.walls import Walls
from mazebot.robot.signals import Scan
from mazebot.sim.raycast import cast

_BEAMS_IN_PACKET = 6


@dataclass(frozen=True)
class Lidar:
    beams: int = 360
    period: float = 0.2  # s
    range_min: float = 0.0  # m
    range_max: float = 12.0  # m
    no_return: float = math.inf  # what it reports when too near, too far or lost
    near_noise: float = 0.0  # m, standard deviation
    far_noise: float = 0.0  # the same as a share of the range, wherever that is more
    packet_loss: float = 0.0  # share of packets
    sweeps: bool = False  # False: every beam is measured at the moment of the stamp

    def scan(
        self, walls: Walls, track: Sequence[Pose], stamp: float, random: np.random.Generator
    ) -> Scan:
        """`track` is the lidar's pose at even times over the period that ends at `stamp`."""
        poses = np.array(track if self.sweeps else [track[-1]])
        # An LDS spins clockwise, so the last beam of the array is the oldest.
        moments = np.linspace(len(poses) - 1, 0, self.beams)
        x, y, yaw = (np.interp(moments, np.arange(len(poses)), column) for column in poses.T)
        increment = math.tau / self.beams
        truth = cast(walls, x + 1j * y, yaw + increment * np.arange(self.beams), self.range_max)

        noise = np.maximum(self.near_noise, self.far_noise * np.minimum(truth, self.range_max))
        ranges = np.round(truth + noise * random.standard_normal(self.beams), 3)
        lost = random.random(self.beams // _BEAMS_IN_PACKET + 1) < self.packet_loss
        invalid = (ranges < self.range_min) | (ranges > self.range_max)
        ranges[invalid | np.repeat(lost, _BEAMS_IN_PACKET)[: self.beams]] = self.no_return
        return Scan(stamp, 0.0, increment, self.range_min, self.range_max, ranges)


LIDARS = {
    # ROBOTIS states 15 mm under 0.5 m and 5 % beyond: taken as two and about three deviations.
    "lds-01": Lidar(
        range_min=0.12,
        range_max=3.5,
        no_return=0.0,
        near_noise=0.0075,
        far_noise=0.015,
        packet_loss=0.007,
        sweeps=True,
    ),
    "ideal": Lidar(),
}
