"""The topics of a recording, and the message types of any bag."""

from typing import NamedTuple

from rosbags.typesys import Stores, get_typestore

# The few types that are read are the same in every ROS release, so a bag need not define them.
TYPES = get_typestore(Stores.ROS2_JAZZY)


class BagTopic(NamedTuple):
    """A topic in a bag: its name, its message type, and whether it is latched."""

    name: str  # within the robot's namespace
    type: str
    is_latched: bool = False


SCAN = BagTopic("/scan", "sensor_msgs/msg/LaserScan")
ODOM = BagTopic("/odom", "nav_msgs/msg/Odometry")
TF = BagTopic("/tf", "tf2_msgs/msg/TFMessage")
TF_STATIC = BagTopic("/tf_static", TF.type, is_latched=True)
CMD_VEL = BagTopic("/cmd_vel", "geometry_msgs/msg/TwistStamped")
CMD_VEL_UNSTAMPED = BagTopic("/cmd_vel", "geometry_msgs/msg/Twist")
STATUS = BagTopic("/maze/status", "diagnostic_msgs/msg/DiagnosticStatus", is_latched=True)
GUARD = STATUS._replace(name="/maze/guard")
REFEREE = STATUS._replace(name="/maze/referee")
DRIVER = BagTopic("/maze/driver", "std_msgs/msg/String", is_latched=True)
SETTINGS = BagTopic("/maze/settings", "std_msgs/msg/String", is_latched=True)
MISSION = BagTopic("/maze/mission", "std_msgs/msg/String")
PUT_DOWN = BagTopic("/maze/put_down", "std_msgs/msg/String")
HAZARDS = BagTopic("/maze/hazards", "std_msgs/msg/String")
BUMPER = BagTopic("/maze/bumper", "std_msgs/msg/Bool")
