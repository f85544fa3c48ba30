"""Record a run as a rosbag, and replay any rosbag. None of it needs ROS."""

import re
from importlib import metadata

from mazebot.errors import BadInputError

REQUIREMENT = "rosbags>=0.11.9,<0.12"

_OLDEST, _TOO_NEW = (0, 11, 9), (0, 12)
# The pip of Ubuntu 24.04 needs this consent. That of 22.04 would refuse it as a flag.
_ON_A_ROS_INSTALL = f"PIP_BREAK_SYSTEM_PACKAGES=1 pip install --user '{REQUIREMENT}'"


def require_rosbags() -> None:
    """apt does not have it, so a colcon build comes without, or with whichever the user had."""
    remedy = f"pip install '{REQUIREMENT}' or, on a ROS install, {_ON_A_ROS_INSTALL}"
    try:
        found = metadata.version("rosbags")
    except metadata.PackageNotFoundError:
        raise BadInputError(f"bags need the rosbags library: {remedy}") from None
    if not _OLDEST <= tuple(map(int, re.findall(r"\d+", found))) < _TOO_NEW:
        raise BadInputError(f"rosbags {found} is installed, and is the wrong version: {remedy}")
