"""The pose graph: keyframes about a step apart, joined by springs along the robot's way.

A spring is stiff where the scans have fixed the move between its two nodes well. Closing a loop
adds one more, which pulls. One sparse solve then tells how far each node gives way. The old springs
were in balance before, so only their stiffness is needed, and not their lengths.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from mazebot.core.geometry import Floats, Ints, Points, no_points
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.position_doubt import SAMPLES

IN_STEP = 0.025  # m of deviation between two parts of the map, up to which they count as one

_SPACING = 0.7  # m between two nodes
_LEVER = 2.0  # m, at which an error of heading is judged
_LEAST_PLAY = np.diag(np.square([2e-4, 2e-4, 1e-4]))  # of a spring, in m, m and rad
_FIXED = 1e12 * np.eye(3)  # the stiffness of what holds the start


class Loop(NamedTuple):
    """A spring from an old node to the robot's pose."""

    node: int
    stiffness: Floats
    pulls: Floats  # its force on the pose, and then its force in each sample


class PoseGraph:
    """The nodes, each with the sample errors of its x, y and yaw, and the springs between them."""

    def __init__(self, start: complex, errors: Floats) -> None:
        self.current = 0  # the node that the robot is at
        self._positions = np.append(no_points(), start)
        self._errors = errors[None].copy()
        # For two nodes, the information on the second one's x, y and yaw, given the first
        self._springs: dict[tuple[int, int], Floats] = {}

    def resume_at(self, position: complex) -> Floats:
        """Go on from the nearest node. Returns the sample errors of a pose that is tied to it."""
        node = int(np.abs(self._positions - position).argmin())
        self.current = node
        return _carrying(position - self._positions[node]) @ self._errors[node]

    def drift_from(self, node: int, position: complex, errors: Floats) -> Floats:
        """The part of a pose's sample errors that it does not share with the node."""
        return errors - _carrying(position - self._positions[node]) @ self._errors[node]

    def visit(self, position: complex, errors: Floats) -> None:
        """Go on to a node that is near and in step with this pose, or else to a new one."""
        distances = np.abs(self._positions - position)
        for node in np.argsort(distances)[: np.count_nonzero(distances < _SPACING)].tolist():
            x, y, yaw = np.square(self.drift_from(node, position, errors)).mean(axis=1)
            if x + y + _LEVER**2 * yaw < IN_STEP**2:
                self._go_to(node)
                return
        self._add_node(position, errors)

    def close_loop(self, position: complex, errors: Floats, loop: Loop) -> Correction:
        """Tie the robot's pose to an old node, and move all the nodes to the new balance."""
        node, stiffness, pulls = loop
        self._add_node(position, errors)
        self._springs[node, self.current] = stiffness + self._springs.get((node, self.current), 0)
        forces = np.zeros((len(self._positions), 3, 1 + SAMPLES))
        forces[self.current] = pulls
        forces[node] = -_carrying(position - self._positions[node]).T @ pulls
        moves = splu(self._stiffness()).solve(forces.reshape(-1, 1 + SAMPLES)).reshape(forces.shape)
        correction = Correction(self._positions, moves[..., 0], moves[..., 1:])
        self._positions = correction.moved(self._positions, np.arange(len(moves)))
        self._errors += correction.of_errors
        return correction

    def _add_node(self, position: complex, errors: Floats) -> None:
        self._positions = np.append(self._positions, position)
        self._errors = np.append(self._errors, errors[None], axis=0)
        self._go_to(len(self._positions) - 1)

    def _go_to(self, node: int) -> None:
        last = self.current
        self.current = node
        if node == last or (last, node) in self._springs or (node, last) in self._springs:
            return
        drift = self.drift_from(last, self._positions[node], self._errors[node])
        self._springs[last, node] = np.linalg.inv(drift @ drift.T / SAMPLES + _LEAST_PLAY)

    def _stiffness(self) -> sparse.csc_matrix:
        """The information matrix of the whole graph."""
        nodes: Ints = np.array(list(self._springs))
        springs = np.array(list(self._springs.values()))
        steps: Points = np.diff(self._positions[nodes]).ravel()
        # How much each spring stretches as its two nodes move
        stretch = np.array([np.hstack([-_carrying(step), np.eye(3)]) for step in steps])
        blocks = stretch.transpose(0, 2, 1) @ springs @ stretch
        blocks[0, :3, :3] += _FIXED  # the first spring begins at the start
        parts = (3 * nodes[..., None] + np.arange(3)).reshape(-1, 6)
        rows, columns = np.broadcast_arrays(parts[:, :, None], parts[:, None, :])
        return sparse.csc_matrix((blocks.ravel(), (rows.ravel(), columns.ravel())))


def _carrying(step: complex) -> Floats:
    """How a small change of a pose moves another pose, which is fixed to it a step away."""
    return np.array([[1, 0, -step.imag], [0, 1, step.real], [0, 0, 1]])
