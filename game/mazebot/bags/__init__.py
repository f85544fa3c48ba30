"""Record a run as a rosbag, and replay any rosbag. None of it needs ROS."""

import re
from importlib import metadata

from mazebot.core.errors import BadInputError

REQUIREMENT = "rosbags>=0.11.9,<0.12"

_OLDEST = (0, 11, 9)
_TOO_NEW = (0, 12)
# pip needs this setting on Ubuntu 24.04. It is a variable, as pip on 22.04 would refuse the flag.
_ON_A_ROS_INSTALL = f"PIP_BREAK_SYSTEM_PACKAGES=1 pip install --user '{REQUIREMENT}'"


def require_rosbags() -> None:
    """Check that a suitable version of `rosbags` is installed.

    apt has no package for it, so after a colcon build it may be missing or of any version.
    """
    remedy = f"pip install '{REQUIREMENT}' or, on a ROS install, {_ON_A_ROS_INSTALL}"
    try:
        found = metadata.version("rosbags")
    except metadata.PackageNotFoundError:
        raise BadInputError(f"bags need the rosbags library: {remedy}") from None
    if not _OLDEST <= tuple(map(int, re.findall(r"\d+", found))) < _TOO_NEW:
        raise BadInputError(f"rosbags {found} is installed, and is the wrong version: {remedy}")
