"""Convert between the frame `maze`, where the robot started, and the odometry's frame."""

import numpy as np
from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Odometry

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.robot.messages import from_pose
from mazebot_ros.common.messages import START_FRAME

_MAP_FRAME = "map"
_FARTHEST = 1e4  # m


def start_in(odometry: Odometry, pose: Pose) -> Pose:
    """Return the frame `maze` in the odometry's frame. `pose` is the pilot's at the same time."""
    return from_pose(odometry.pose.pose).then(pose.move_to(Pose()))


def in_start_frame(
    place: PoseStamped, odometry: Odometry | None, pose: Pose, start_on_map: Pose | None
) -> Pose:
    """Return a place in the frame `maze`. With `start_on_map`, it may be in the frame `map`."""
    frame = place.header.frame_id.lstrip("/")
    given = from_pose(place.pose)
    if not abs(given.position) < _FARTHEST:
        raise BadInputError(f"its position is not two finite numbers below {_FARTHEST:g}")
    given = given._replace(yaw=float(np.nan_to_num(given.yaw)))  # a goal needs none
    if frame == START_FRAME:
        return given
    starts = {_MAP_FRAME: start_on_map} if start_on_map else {}
    if odometry:
        starts[odometry.header.frame_id.lstrip("/")] = start_in(odometry, pose)
    if frame not in starts:
        either = " or ".join(filter(None, (START_FRAME, *starts)))
        raise BadInputError(f"it is in the frame {frame!r}; give it in {either}")
    return starts[frame].move_to(given)
