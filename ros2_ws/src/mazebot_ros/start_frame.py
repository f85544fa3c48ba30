"""Convert between the frame `maze`, where the robot started, and the odometry's frame."""

import cmath

from geometry_msgs.msg import PoseStamped
from nav_msgs.msg import Odometry

from mazebot.errors import BadInputError
from mazebot.geometry import Pose
from mazebot.robot.messages import from_pose
from mazebot_ros.messages import START_FRAME, from_point


def start_in(odometry: Odometry, pose: Pose) -> Pose:
    """Return the frame `maze` in the odometry's frame. `pose` is the pilot's at the same time."""
    return from_pose(odometry.pose.pose).then(pose.move_to(Pose()))


def in_start_frame(place: PoseStamped, odometry: Odometry | None, pose: Pose) -> complex:
    """Return a place's position in the frame `maze`. It may be given in either frame."""
    frame, point = place.header.frame_id.lstrip("/"), from_point(place.pose.position)
    if not cmath.isfinite(point):
        raise BadInputError("its position is not two finite numbers")
    if frame == START_FRAME:
        return point
    known = odometry.header.frame_id.lstrip("/") if odometry else ""
    if odometry is None or frame != known:
        either = f"{START_FRAME} or {known}" if known else START_FRAME
        raise BadInputError(f"it is in the frame {frame!r}; give it in {either}")
    return start_in(odometry, pose).to_local(point)
