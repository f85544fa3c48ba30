"""Search round the odometry's pose for the one that a scan fits, after a skid that it missed."""

from itertools import product

import numpy as np

from mazebot.core.geometry import Pose
from mazebot.pilot.slam.line_features import FeatureMap, LineFeatures

_SLIDES = np.linspace(-0.3, 0.3, 5)  # m; any farther, the next cell of a maze may fit as well
_TURNS = np.linspace(-0.72, 0.72, 13)  # rad; a maze looks much the same after a quarter turn
_SKIDS = np.array([*product(_SLIDES, _SLIDES, _TURNS)])
_MOST_FEATURES = 30
_TRIED = 6  # skids


def likely_skids(features: LineFeatures, pose: Pose, known: FeatureMap) -> list[Pose]:
    """The changes of x, y and yaw that best lay a scan's features on the known ones."""
    some = features.take(np.arange(0, len(features), 1 + len(features) // _MOST_FEATURES))
    x, y, yaw = (np.array(pose) + _SKIDS).T[..., None]
    facings = np.exp(1j * yaw)
    points = (x + 1j * y + facings * some.points).ravel()
    placed = LineFeatures(points, (facings * some.normals).ravel(), np.zeros(len(points)))
    misfits = known.distances_to(placed).reshape(len(_SKIDS), -1).sum(axis=1)
    return [Pose(*skid) for skid in _SKIDS[misfits.argsort(kind="stable")[:_TRIED]].tolist()]
