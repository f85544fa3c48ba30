"""Choose where to drive round a hull, to see the places that a proof of the outside still lacks."""

import numpy as np
from scipy import ndimage

from mazebot.core.geometry import Ints, Points
from mazebot.pilot.exploration.outside_proof import SPACING, VIEW_POINT, OutsideProof
from mazebot.pilot.planning.hulls import distances_to
from mazebot.pilot.planning.outline import LEAST_BEYOND, SHARE_OF_THE_GAP

_ABREAST = 0.6  # m along the way round
_WELL_IN_SIGHT = 0.3  # m nearer than the lidar can be trusted
_LEAST_LEAD = 0.9  # m ahead along the way that the robot is sent
_ROUND_A_CORNER = 2.0  # m ahead at most, where a straight line would cut the hull
_CUTS_IN = 0.05  # m by which a straight line may come nearer to the hull
_SMOOTH_OVER = 9  # points of the way


class Lookout:
    """The unseen place that the robot should see next, and the spot that it drives to for that."""

    def __init__(self, proof: OutsideProof, robot: complex) -> None:
        self._proof = proof
        self._robot = robot
        self._way = _way_round(proof)
        self._here = int(np.abs(self._way - robot).argmin())
        steps, choice = self._steps_and_choice()
        self._steps = int(steps[choice])
        self.target = complex(proof.unseen[choice])

    @property
    def spot(self) -> complex:
        """From well off the wall it sees more. A place is only driven up to as a last resort."""
        proof = self._proof
        outline = proof.outline
        direction = 1 if self._steps > 0 else -1
        steps = direction * np.arange(abs(self._steps) + 1)
        ahead = self._way[(self._here + steps) % len(self._way)]
        is_far_out = outline.distance_beyond(self.target)[0] > outline.finish_distance
        if abs(ahead[-1] - ahead[0]) < _ABREAST or (proof.needs_lap and is_far_out):
            spot = self.target
        elif proof.needs_lap:
            spot = complex(ahead[-1])
        else:
            is_enough = np.abs(ahead - self.target) < proof.sight - _WELL_IN_SIGHT
            is_enough &= np.abs(ahead - ahead[0]) > _LEAST_LEAD
            is_enough[-1] = True
            ahead = ahead[: is_enough.argmax() + 1]
            spot = complex(ahead[-1])
        line = np.linspace(self._robot, spot, 40, dtype=complex)
        if outline.distance_beyond(line).min() > LEAST_BEYOND - _CUTS_IN:
            return spot
        return complex(ahead[: round(_ROUND_A_CORNER / SPACING) + 1][-1])

    def _steps_and_choice(self) -> tuple[Ints, int]:
        """The anticlockwise steps along the way to each unseen place, and which comes first."""
        proof = self._proof
        count = len(self._way)
        abreast = np.abs(proof.unseen[:, None] - proof.rim.points).argmin(axis=1)
        steps = (abreast - self._here + count // 2) % count - count // 2
        if proof.needs_lap:
            # It goes that way round on which the last unseen place comes sooner.
            ahead = steps % count
            is_anticlockwise = ahead.max() < count - ahead.min()
            steps = ahead if is_anticlockwise else ahead - count
            choice = np.abs(steps).argmin()
        else:
            # It will have to go to both ends, so the nearer one comes first.
            is_left_first = steps.max() > 0 and (steps.max() < -steps.min() or steps.min() >= 0)
            choice = steps.argmax() if is_left_first else steps.argmin()
        if proof.target is not None:
            choice = np.abs(proof.unseen - proof.target).argmin()
        return steps, int(choice)


def _way_round(proof: OutsideProof) -> Points:
    """The rim, as far out as the robot should be. On a lap it sees how wide the floor is."""
    rim = proof.rim
    if not proof.needs_lap:
        return rim.at(proof.outline.finish_distance)
    gaps = distances_to(rim.feet, proof.outline.other_walls)
    gaps = ndimage.minimum_filter1d(gaps, _SMOOTH_OVER, mode="wrap")
    return rim.feet + np.clip(SHARE_OF_THE_GAP * gaps, LEAST_BEYOND, VIEW_POINT) * rim.normals
