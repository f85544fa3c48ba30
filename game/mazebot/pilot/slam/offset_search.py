"""Search round a pose for the one that a scan fits, after a skid or a long drift."""

from itertools import product

import numpy as np

from mazebot.core.geometry import Floats, Pose
from mazebot.pilot.slam.feature_map import FeatureMap
from mazebot.pilot.slam.line_features import LineFeatures

_SLIDES = np.linspace(-0.3, 0.3, 5)  # m; any farther, the next cell of a maze may fit as well
_TURNS = np.linspace(-0.72, 0.72, 13)  # rad; a maze looks much the same after a quarter turn
SKIDS = np.array([*product(_SLIDES, _SLIDES, _TURNS)])

_MOST_FEATURES = 30


def likeliest_offsets(
    features: LineFeatures, pose: Pose, known: FeatureMap, offsets: Floats
) -> list[Pose]:
    """These changes of x, y and yaw, sorted by how well they lay a scan on the known features."""
    some = features.take(np.arange(0, len(features), 1 + len(features) // _MOST_FEATURES))
    x, y, yaw = (np.array(pose) + offsets).T[..., None]
    facings = np.exp(1j * yaw)
    points = (x + 1j * y + facings * some.points).ravel()
    placed = LineFeatures(points, (facings * some.normals).ravel(), np.zeros(len(points)))
    misfits = known.distances_to(placed).reshape(len(offsets), -1).sum(axis=1)
    return [Pose(*offset) for offset in offsets[misfits.argsort(kind="stable")].tolist()]
