"""Simulated lidars, with the faults seen in their drivers' source and in public recordings."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points
from mazebot.maze.floor.walls import Walls
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER, TURTLEBOT4, WAFFLE
from mazebot.robot.signals import Scan
from mazebot.sim.raycast import cast

Track = Callable[[Floats], tuple[Points, Floats]]  # the lidar's positions and yaws at these times

_WEAK_BEYOND = 1.0  # m
_POST_RADIUS = 0.004  # m
_AN_EDGE = 0.1  # m at least between the ranges of two beams that are side by side
_MIXED_WITHIN = 2.0  # m at most between two surfaces whose ranges are mixed
_HEIGHTS = {BURGER.footprint: 0.182, WAFFLE.footprint: 0.132, TURTLEBOT4.footprint: 0.193}  # m
_USUAL_HEIGHT = 0.18  # m


def lidar_height_of(robot: Profile) -> float:
    """Return how far above the floor the robot's lidar is, in metres."""
    return _HEIGHTS.get(robot.footprint, _USUAL_HEIGHT)


class Tilt(NamedTuple):
    """How a lidar is tilted, and the heights that then decide what its beams hit."""

    dip: float  # rad below level, of the lowest beam
    towards: float  # rad, that beam's bearing in the lidar's frame
    height: float  # m from the floor to the lidar
    board_height: float  # m; everything but the maze's boards is too tall to see over

    def bearings(self, angles: Floats) -> Floats:
        """Return the directions over the floor of the beams at these angles."""
        off = angles - self.towards
        return self.towards + np.arctan2(np.sin(off), np.cos(off) * math.cos(self.dip))

    def ranges(self, angles: Floats, to_anything: Floats, to_tall: Floats) -> Floats:
        """Return each beam's range, from the distances over the floor to what is in its way.

        A beam that rises over one board also passes over all those behind it.
        """
        fall = np.cos(angles - self.towards) * math.sin(self.dip)  # m for each metre of beam
        level = np.sqrt(1 - fall * fall)
        is_over = -fall * np.minimum(to_anything, 1e3) / level > self.board_height - self.height
        to_floor = np.where(fall > 0, self.height / np.maximum(fall, 1e-9), np.inf)
        return np.minimum(np.where(is_over, to_tall, to_anything) / level, to_floor)


@dataclass(frozen=True)
class Lidar:
    """A model of a spinning 2D lidar: its beams, range, noise and faults."""

    beams: int = 360
    beam_jitter: int = 0  # a scan may have this many beams more or fewer
    period: float = 0.2  # s
    angle_min: float = 0.0
    range_min: float = 0.0  # m
    range_max: float = 12.0  # m
    stated_limits: tuple[float, float] | None = None  # the range that its messages claim, if wrong
    no_return: float = math.inf  # what it reports when too near, too far or lost
    too_near: float | None = None  # what it reports when too near, if that is something else
    near_noise: float = 0.0  # m, standard deviation
    far_noise: float = 0.0  # standard deviation as a share of the range; the larger noise is used
    angle_noise: float = 0.0  # rad, standard deviation
    packet: int = 1  # beams that are lost together
    packet_loss: float = 0.0  # share of packets
    weak_loss: float = 0.0  # extra share of beams that are lost beyond a metre
    false_ranges: float = 0.0  # share of beams that read 8 to 60 m
    shadows: tuple[tuple[float, float], ...] = ()  # the middle and width of blind sectors, in rad
    trims: bool = False  # leaves out the invalid beams at both ends of the array
    sweeps: bool = False  # False: every beam is measured at the moment of the stamp
    stamps_start: bool = False  # the stamp is the sweep's beginning, not its end
    field_of_view: float = math.tau  # rad that the array spans
    posts: tuple[complex, ...] = ()  # parts of the robot that are in view, in the lidar's frame
    glossy_beyond: float = math.pi / 2  # rad from head on, at which a wall returns nothing
    dark_beyond: float = math.inf  # m, at which a wall returns nothing
    mixes_edges: bool = False  # a beam across an edge reads between the two surfaces
    tilt: Tilt | None = None

    def narrowed(self, field_of_view: float, ahead: float) -> "Lidar":
        """The same lidar, seeing only that angle round the bearing `ahead`."""
        return replace(self, field_of_view=field_of_view, angle_min=ahead - field_of_view / 2)

    def scan(
        self,
        walls: Walls,
        track: Track,
        end: float,
        random: np.random.Generator,
        legs: Walls | None = None,
        room: Walls | None = None,
    ) -> Scan:
        """Simulate the scan that ends at time `end`, while the lidar moves along `track`.

        `room` is the part of `walls` that a tilted lidar cannot see over.
        """
        beams = self.beams + int(random.random() * (2 * self.beam_jitter + 1)) - self.beam_jitter
        increment = math.tau / beams
        steps = np.arange(beams, dtype=float)
        angles = self.angle_min + increment * steps
        # They all spin clockwise, so the last beam of the array is the oldest.
        sweep_time = self.period if self.sweeps else 0.0
        positions, yaws = track(end - steps * (sweep_time / (beams - 1)))
        true_angles = yaws + (self.tilt.bearings(angles) if self.tilt else angles)
        if self.angle_noise:
            true_angles += self.angle_noise * random.standard_normal(beams)
        to_legs = self._cast(legs, positions, true_angles)
        truth = np.minimum(self._cast(walls, positions, true_angles), to_legs)
        if self.tilt:
            to_tall = np.minimum(self._cast(room, positions, true_angles), to_legs)
            truth = self.tilt.ranges(angles, truth, to_tall)
            truth[truth > self.range_max] = np.inf

        stamp = max(0.0, end - self.period) if self.stamps_start else end
        return self.measured(self._as_reflected(truth, angles, random), stamp, random)

    def measured(self, truth: Floats, stamp: float, random: np.random.Generator) -> Scan:
        """Return the scan that it reports for these true ranges, which go once round."""
        beams = len(truth)
        increment = math.tau / beams
        angles = self.angle_min + increment * np.arange(beams, dtype=float)
        noise = np.maximum(self.near_noise, self.far_noise * np.minimum(truth, self.range_max))
        ranges = np.rint(1000 * (truth + noise * random.standard_normal(beams))) / 1000
        valid = (ranges >= self.range_min) & (ranges <= self.range_max)
        valid &= ~self._lost(angles, truth, random)
        ranges[~valid] = self.no_return
        if self.too_near is not None:
            ranges[truth < self.range_min] = self.too_near
        if self.false_ranges:
            is_false = random.random(beams) < self.false_ranges
            ranges[is_false] = random.uniform(8, 60, np.count_nonzero(is_false))
            valid = valid | is_false

        covered = min(beams, round(self.field_of_view / increment) + 1)
        (kept,) = valid[:covered].nonzero()
        first = 0
        last = covered - 1
        if self.trims and len(kept):
            first = kept[0]
            last = kept[-1]
        limits = self.stated_limits or (self.range_min, self.range_max)
        return Scan(stamp, float(angles[first]), increment, *limits, ranges[first : last + 1])

    def _cast(self, walls: Walls | None, origins: Points, angles: Floats) -> Floats:
        if walls is None:
            return np.full(len(angles), np.inf)
        return cast(walls, origins, angles, self.range_max)

    def _as_reflected(self, truth: Floats, angles: Floats, random: np.random.Generator) -> Floats:
        """Change the true ranges as the walls' surfaces and the robot's own parts would."""
        ranges = np.where(truth > self.dark_beyond, np.inf, truth)
        if self.glossy_beyond < math.pi / 2:
            steps = np.abs(
                np.diff(np.log(np.minimum(truth, 1e3)), append=np.log(min(truth[0], 1e3)))
            )
            slant = np.arctan(np.minimum(steps, np.roll(steps, 1)) / (angles[1] - angles[0]))
            ranges[slant > self.glossy_beyond] = np.inf
        if self.mixes_edges:
            steps = np.diff(np.minimum(ranges, 1e3), append=min(ranges[0], 1e3))
            is_edge = (np.abs(steps) > _AN_EDGE) & (np.abs(steps) < _MIXED_WITHIN)
            ranges[is_edge] += steps[is_edge] * random.random(np.count_nonzero(is_edge))
        for post in self.posts:
            along = post * np.exp(-1j * angles)
            ranges[(along.real > 0) & (np.abs(along.imag) < _POST_RADIUS)] = abs(post)
        return ranges

    def _lost(self, angles: Floats, truth: Floats, random: np.random.Generator) -> Mask:
        packets = random.random(len(angles) // self.packet + 1) < self.packet_loss
        lost = packets.repeat(self.packet)[: len(angles)]
        if self.weak_loss:
            lost |= (truth > _WEAK_BEYOND) & (random.random(len(angles)) < self.weak_loss)
        for middle, width in self.shadows:
            lost |= np.abs(angles - middle) < width / 2
        return lost


LIDARS = {
    # ROBOTIS states 15 mm under 0.5 m and 5 % beyond. These are taken as two and about three
    # standard deviations.
    "lds-01": Lidar(
        range_min=0.12,
        range_max=3.5,
        no_return=0.0,
        near_noise=0.0075,
        far_noise=0.015,
        packet=6,
        packet_loss=0.007,
        sweeps=True,
    ),
    # Stated: 10 mm under 0.3 m, then 3 %. The rate, the beams and the losses are as recorded.
    "lds-02": Lidar(
        beams=216,
        beam_jitter=18,
        period=0.093,
        range_min=0.16,
        range_max=8.0,
        stated_limits=(0.0, 100.0),
        no_return=math.nan,
        near_noise=0.005,
        far_noise=0.01,
        packet_loss=0.07,
        weak_loss=0.18,
        false_ranges=0.012,
        trims=True,
        sweeps=True,
    ),
    # Stated: 10 mm under 1 m, then 20 mm. Its driver throws away each beam's own angle.
    "lds-03": Lidar(
        beams=400,
        beam_jitter=8,
        period=0.1,
        range_min=0.15,
        stated_limits=(0.1, 100.0),
        no_return=math.nan,
        near_noise=0.005,
        far_noise=0.005,
        angle_noise=0.004,
        packet_loss=0.02,
        sweeps=True,
    ),
    # As recorded on a TurtleBot 4, where two sectors behind the robot were always blind.
    "rplidar": Lidar(
        beams=720,
        period=0.135,
        angle_min=-3.12414,
        range_min=0.15,
        near_noise=0.001,
        far_noise=0.002,
        packet=6,
        packet_loss=0.08,
        shadows=((1.42, 0.18), (1.85, 0.18)),
        sweeps=True,
        stamps_start=True,
    ),
    # As in ROBOTIS's model for Gazebo.
    "gazebo": Lidar(range_min=0.12, range_max=3.5, too_near=-math.inf, near_noise=0.01),
    "ideal": Lidar(),
}
