"""Find the lidar's mount from the transforms that a robot publishes."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazebot.core.geometry import Floats, Pose
from mazebot.robot.profile import Profile

_USUAL_BASES = ("base_link", "base_footprint")
_ODOM = "odom"  # a part of the name, as in odom_combined
_SAME_PLACE = 0.005  # m
_SAME_YAW = 0.01  # rad
_NO_ROTATION = (0, 0, 0, 1)


class Joint(NamedTuple):
    """A transform: the position and the rotation of a frame in its parent frame."""

    parent: str
    translation: tuple[float, float, float]
    quaternion: tuple[float, float, float, float]  # x, y, z, w


class TransformTree(NamedTuple):
    """The names that the scans and the odometry give to their frames."""

    lidar: str
    odometry: str = ""
    base: str = ""  # the odometry's child frame


def mounted(robot: Profile, frames: TransformTree, joints: Mapping[str, Joint]) -> Profile | None:
    """Return the profile with the lidar's mount that the joints give, or None if they give none.

    It returns `robot` itself if the joints agree with it.
    """
    lidar, odometry, base = (name.lstrip("/") for name in frames)
    # What hangs from the odometry's frame moves, so it says nothing of the mount.
    joints = {frame: joint for frame, joint in joints.items() if joint.parent != odometry}
    of_lidar = _in_ancestors(lidar, joints)
    usual = [frame for frame in of_lidar if frame.rpartition("/")[2] in _USUAL_BASES]
    for name in (base, *usual):
        for shared, of_base in _in_ancestors(name, joints).items():
            if shared in of_lidar and name != lidar:
                return _with_mount(robot, np.linalg.inv(of_base) @ of_lidar[shared])
    return None


def frames_on_tf(lidar: str, joints: Mapping[str, Joint]) -> TransformTree | None:
    """Find the odometry among the joints: a frame that hangs from one named `odom`.

    Of several robots, it takes the one that carries the lidar. It returns None if that is unclear.
    """
    moving = [frame for frame, joint in joints.items() if _ODOM in joint.parent.rpartition("/")[2]]
    carriers = _in_ancestors(lidar.lstrip("/"), joints)
    own = [frame for frame in carriers if frame in moving]
    if not own and len(moving) != 1:
        return None
    base = (own or moving)[0]
    return TransformTree(lidar, joints[base].parent, base)


def _in_ancestors(frame: str, joints: Mapping[str, Joint]) -> dict[str, Floats]:
    """The frame's pose, as a 4 x 4 matrix, in itself and in each frame that it hangs from."""
    from scipy.spatial.transform import Rotation  # slow to load, and few runs have transforms

    poses = {frame: np.eye(4)}
    while frame in joints:
        joint = joints[frame]
        is_loop = joint.parent in poses
        if is_loop or not np.isfinite(np.append(joint.translation, joint.quaternion)).all():
            break
        step = np.eye(4)
        turn = joint.quaternion if any(joint.quaternion) else _NO_ROTATION
        step[:3, :3] = Rotation.from_quat(turn).as_matrix()
        step[:3, 3] = joint.translation
        poses[joint.parent] = step @ poses[frame]
        frame = joint.parent
    return poses


def _with_mount(robot: Profile, pose: Floats) -> Profile:
    """The profile with its lidar at that pose, which is a 4 x 4 matrix in the base's frame."""
    mount = Pose.at(complex(pose[0, 3], pose[1, 3]), math.atan2(pose[1, 0], pose[0, 0]))
    off = robot.lidar_mount.move_to(mount)
    is_upside_down = bool(pose[2, 2] < 0)
    agrees = abs(off.position) < _SAME_PLACE and abs(off.yaw) < _SAME_YAW
    if agrees and is_upside_down == robot.lidar_is_upside_down:
        return robot
    return replace(robot, lidar_mount=mount, lidar_is_upside_down=is_upside_down)
