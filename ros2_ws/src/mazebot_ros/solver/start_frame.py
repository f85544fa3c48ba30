"""Convert places to the frame `maze`, where the robot started."""

import math
from collections.abc import Mapping

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.robot.messages import START_FRAME

MAP_FRAME = "map"  # that of a map's file
_FARTHEST = 1e4  # m


def start_in_odometry(by_odometry: Pose, by_pilot: Pose) -> Pose:
    """Return the frame `maze` in the odometry's frame, from the robot's pose in each of them."""
    return by_odometry.then(by_pilot.move_to(Pose()))


def in_start_frame(place: Pose, frame: str, starts: Mapping[str, Pose]) -> Pose:
    """Convert a place that is given in `frame`. `starts` holds the start in each known frame."""
    if not abs(place.position) < _FARTHEST:
        raise BadInputError(f"its position is not two finite numbers below {_FARTHEST:g}")
    if not math.isfinite(place.yaw):  # a goal needs none
        place = place._replace(yaw=0.0)
    if frame == START_FRAME:
        return place
    if frame not in starts:
        either = " or ".join(name for name in [START_FRAME, *starts] if name)
        raise BadInputError(f"it is in the frame {frame!r}; give it in {either}")
    return starts[frame].move_to(place)
