"""Record a run as a rosbag, and replay any rosbag. None of it needs ROS."""

import importlib.util

from mazebot.errors import BadInputError

REQUIREMENT = "rosbags>=0.11.9,<0.12"


def require_rosbags() -> None:
    """rosdep has no key for it, so a colcon build comes without."""
    if importlib.util.find_spec("rosbags") is None:
        raise BadInputError(f"bags need the rosbags library: pip install '{REQUIREMENT}'")
