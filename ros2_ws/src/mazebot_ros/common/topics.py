"""The names, types and QoS of every topic.

Names are relative, so that each robot can have its own namespace.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from geometry_msgs.msg import PoseStamped, PoseWithCovarianceStamped, TwistStamped
from nav_msgs.msg import OccupancyGrid, Odometry, Path
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.publisher import Publisher
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import Imu, LaserScan
from std_msgs.msg import String
from std_srvs.srv import Trigger
from visualization_msgs.msg import MarkerArray

from mazebot.core.errors import BadInputError

RELIABLE = QoSProfile(depth=10)
_LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
_EACH_CHANGE = QoSProfile(depth=30, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def _best_effort(depth: int) -> QoSProfile:
    """Return a best-effort QoS. A subscriber that uses it matches every publisher."""
    return QoSProfile(depth=depth, reliability=ReliabilityPolicy.BEST_EFFORT)


class Topic(NamedTuple):
    """A ROS topic: its name, its message type, and the QoS for publishers and subscribers."""

    name: str
    type: Any
    offered: QoSProfile = RELIABLE
    requested: QoSProfile = _best_effort(1)

    def publisher(self, node: Node) -> Publisher:
        return node.create_publisher(self.type, self.name, self.offered)

    def subscribe(
        self, node: Node, callback: Callable[[Any], None], **options: Any
    ) -> Subscription:
        return node.create_subscription(self.type, self.name, callback, self.requested, **options)


def every_message(name: str, message_type: Any) -> Topic:
    """Make a topic with a long queue, for a subscriber that needs more than the newest message."""
    return Topic(name, message_type, requested=_best_effort(200))


CLOCK = Topic("/clock", Clock)
SCAN = Topic("scan", LaserScan, requested=_best_effort(3))
ODOM = Topic("odom", Odometry, requested=_best_effort(50))
IMU = Topic("imu", Imu)
CMD_VEL = "cmd_vel"  # its type is whichever the base takes

# A base may have these. Their types are in packages that may not be installed.
HAZARD_DETECTION = "hazard_detection"
KIDNAP_STATUS = "kidnap_status"
DOCK_STATUS = "dock_status"
WHEEL_STATUS = "wheel_status"
MOTOR_POWER = "motor_power"  # a TurtleBot3's service
BASE_ESTOP = "e_stop"  # a Create 3's service

CMD_AUTO = Topic("maze/cmd_auto", TwistStamped)
CMD_REPLAY = Topic("maze/cmd_replay", TwistStamped, requested=RELIABLE)  # no base takes it
CMD_GAZEBO = Topic("maze/cmd_gazebo", TwistStamped)
BRIEFING = Topic("maze/briefing", String, requested=RELIABLE)  # from a bag that is played
HAZARDS = Topic("maze/hazards", String, requested=RELIABLE)  # likewise
CMD_PLAYER = Topic("maze/cmd_player", TwistStamped)
DRIVER = Topic("maze/driver", String, _LATCHED)
GUARD = Topic("maze/guard", DiagnosticStatus, _LATCHED, _LATCHED)

GOAL = Topic("goal_pose", PoseStamped, requested=RELIABLE)
OWN_GOAL = GOAL._replace(name="maze/goal")  # for RViz, since Nav2 drives off on `goal_pose`
INITIAL_POSE = Topic("initialpose", PoseWithCovarianceStamped, requested=RELIABLE)
SETUP = Topic("maze/setup", DiagnosticStatus, _LATCHED, _LATCHED)
FINISH = Topic("maze/finish", MarkerArray, _LATCHED, _LATCHED)
STATUS = Topic("maze/status", DiagnosticStatus, _LATCHED, _EACH_CHANGE)
MAP = Topic("maze/map", OccupancyGrid, _LATCHED, _LATCHED)
POSE = Topic("maze/pose", PoseStamped)
PATH = Topic("maze/path", Path)
MARKS = Topic("maze/marks", MarkerArray, _LATCHED, _LATCHED)
EVENTS = Topic("maze/events", DiagnosticArray, _LATCHED, _LATCHED)

WORLD = Topic("maze/world", MarkerArray, _LATCHED, _LATCHED)
TRUE_POSE = Topic("maze/true_pose", PoseStamped)
GROUND_TRUTH = Topic("maze/ground_truth", Odometry, requested=_best_effort(50))  # in Gazebo
GAZEBO_SCAN = SCAN._replace(name="maze/gazebo_scan")  # with no noise, for the relay
COMMANDED = Topic("maze/commanded", TwistStamped)  # what a simulator has heard on `cmd_vel`
REFEREE = Topic("maze/referee", DiagnosticStatus, _LATCHED, _EACH_CHANGE)


def offer(node: Node, service: str, action: Callable[[], str | Awaitable[str]]) -> None:
    """Offer a `Trigger` service.

    `action` returns what it did, or raises `BadInputError` to say why it refuses.
    """

    async def serve(_request: Trigger.Request, _response: Trigger.Response) -> Trigger.Response:
        try:
            done = action()
            message = done if isinstance(done, str) else await done
        except BadInputError as error:
            return Trigger.Response(success=False, message=str(error))
        return Trigger.Response(success=True, message=message)

    # The service has its own callback group, so that timers keep running while an action waits.
    node.create_service(Trigger, service, serve, callback_group=ReentrantCallbackGroup())
