"""The topics of a recording, and the message types of any bag."""

from typing import Any, NamedTuple

from rosbags.typesys import Stores, get_typestore

# The few types that are read are the same in every release, so a bag's own are not needed.
TYPES = get_typestore(Stores.ROS2_JAZZY)


class Topic(NamedTuple):
    name: str  # within the robot's namespace
    type: str
    is_latched: bool = False


SCAN = Topic("/scan", "sensor_msgs/msg/LaserScan")
ODOM = Topic("/odom", "nav_msgs/msg/Odometry")
TF = Topic("/tf", "tf2_msgs/msg/TFMessage")
TF_STATIC = Topic("/tf_static", TF.type, is_latched=True)
CMD_VEL = Topic("/cmd_vel", "geometry_msgs/msg/TwistStamped")
CMD_VEL_UNSTAMPED = Topic("/cmd_vel", "geometry_msgs/msg/Twist")
STATUS = Topic("/maze/status", "diagnostic_msgs/msg/DiagnosticStatus", is_latched=True)
DRIVER = Topic("/maze/driver", "std_msgs/msg/String", is_latched=True)
SETTINGS = Topic("/maze/settings", "std_msgs/msg/String", is_latched=True)
MISSION = Topic("/maze/mission", "std_msgs/msg/String")
BUMPER = Topic("/maze/bumper", "std_msgs/msg/Bool")


def make(kind: str, *fields: Any, **named: Any) -> Any:
    """A message, by a name such as `std_msgs/Header`."""
    return TYPES.types[kind.replace("/", "/msg/")](*fields, **named)
