"""Find the lidar's mount from the static transforms that a robot publishes."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from mazebot.geometry import Pose
from mazebot.robot.profile import Profile

_BASES = ("base_link", "base_footprint")
_SAME_PLACE, _SAME_YAW = 0.005, 0.01  # m, rad


class Joint(NamedTuple):
    """A static transform: the position and the rotation of a frame in its parent frame."""

    parent: str
    translation: tuple[float, float, float]
    quaternion: tuple[float, float, float, float]  # x, y, z, w


def mounted(robot: Profile, lidar_frame: str, joints: Mapping[str, Joint]) -> Profile:
    """Return the profile with the lidar's mount that the joints give.

    It returns `robot` itself if the joints agree with it, or do not lead from the lidar to the
    base.
    """
    frame, origin, rotation = lidar_frame, np.zeros(3), np.eye(3)
    for _ in joints:
        joint = joints.get(frame)
        if joint is None or not np.isfinite([*joint.translation, *joint.quaternion]).all():
            break
        turn = Rotation.from_quat(joint.quaternion if any(joint.quaternion) else (0, 0, 0, 1))
        frame, origin = joint.parent, turn.apply(origin) + joint.translation
        rotation = turn.as_matrix() @ rotation
        if frame.rpartition("/")[2] in _BASES:
            mount = Pose.at(complex(*origin[:2]), math.atan2(rotation[1, 0], rotation[0, 0]))
            off, is_upside_down = robot.lidar_mount.move_to(mount), bool(rotation[2, 2] < 0)
            agrees = abs(off.position) < _SAME_PLACE and abs(off.yaw) < _SAME_YAW
            if agrees and is_upside_down == robot.lidar_is_upside_down:
                break
            return replace(robot, lidar_mount=mount, lidar_is_upside_down=is_upside_down)
    return robot
