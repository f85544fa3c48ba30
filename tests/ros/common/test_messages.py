import numpy as np
import pytest
from rclpy.serialization import serialize_message
from visualization_msgs.msg import Marker

from mazebot.bags.topics import TYPES
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.opening import Opening
from mazebot.pilot.exploration.strategy import ChalkMark, Notes
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.robot.events import Event, EventCause
from mazebot.robot.messages import from_odometry, from_scan, from_twist
from mazebot.robot.node_status import RefereeStatus
from mazebot.robot.signals import Command, Odometry, Scan
from mazebot_ros.common import markers, messages
from tests.helpers import boards, box

pytestmark = pytest.mark.quick


def drawn(*arrays):
    """What RViz shows after these messages."""
    shown = {}
    for array in arrays:
        shown |= {(marker.ns, marker.id): marker.action for marker in array.markers}
    return sorted(name for (name, _), action in shown.items() if action == Marker.ADD)


def test_a_route_a_string_and_a_finish_go_when_the_next_run_has_none():
    earlier = markers.to_notes(Notes(route=(0j, 1 + 0j), string=(0j,)))
    assert drawn(earlier) == ["route", "string"]
    assert drawn(earlier, markers.to_notes(Notes())) == []
    bare = markers.Scenery(boards(box(-1, -1, 1, 1)), None, Pose(), Finish())
    with_goal = markers.to_scenery(bare._replace(finish=Finish(0.5 + 0j)))
    assert drawn(with_goal) == ["goal", "walls"]
    assert drawn(with_goal, markers.to_scenery(bare)) == ["walls"]
    assert markers.from_scenery(markers.to_scenery(bare))[1:] == bare[1:]


def as_in_a_bag(message, kind):
    return TYPES.deserialize_cdr(serialize_message(message), kind)


def test_what_a_node_sends_is_read_back_from_its_bytes():
    command = Command(1, -0.5)  # Humble refuses an int
    reading = Odometry(2.25, Pose(1, -2, 0.5))
    ruling = RefereeStatus(contacts=2, began=1.5)
    sent = messages.to_twist_stamped(command, 3)
    assert from_twist(as_in_a_bag(sent, "geometry_msgs/msg/TwistStamped")) == command
    sent = messages.to_odometry(reading, command)
    assert from_odometry(as_in_a_bag(sent, "nav_msgs/msg/Odometry")) == reading
    sent = messages.to_status("maze_sim", ruling)
    assert RefereeStatus.read(as_in_a_bag(sent, "diagnostic_msgs/msg/DiagnosticStatus")) == ruling
    sent = messages.to_scan(Scan(1.5, -1, 0.5, 0, 8, np.array([1, np.inf, 2.5])))
    scan = from_scan(as_in_a_bag(sent, "sensor_msgs/msg/LaserScan"))
    assert (scan.stamp, scan.angles.tolist()) == (1.5, [-1, -0.5, 0])
    assert scan.ranges.tolist() == [1, np.inf, 2.5]


def test_the_window_gets_the_map_the_path_and_the_chalk_that_the_solver_has():
    cells = np.array([[-1, 0, 100], [0, 0, 100]], np.int8)
    image = messages.from_grid(messages.to_grid(MapImage(1 - 2j, 0.25, cells), 0))
    assert (image.corner, image.resolution, image.cells.tolist()) == (1 - 2j, 0.25, cells.tolist())
    assert messages.from_path(messages.to_path(np.array([0j, 1 + 2j]), 0)).tolist() == [0, 1 + 2j]
    notes = Notes(marks=(ChalkMark(Pose(1, 2, 0.5), 2),), route=(0j, 1j), doubt=(1, 2j, 1))
    shown = markers.from_notes(markers.to_notes(notes), Notes())
    assert (shown.marks[0].pose, shown.marks[0].times) == (pytest.approx((1, 2, 0.5)), 2)
    assert (shown.route, shown.doubt) == (notes.route, notes.doubt)


def test_the_entrance_and_the_events_are_drawn_until_a_run_has_none():
    entrance = Opening(1 + 0.25j, 1 - 0.25j)
    events = [Event(1.0, 0j, EventCause.CHOICE, "left"), Event(2.0, 1j, EventCause.STALL, "stuck")]
    marks = markers.to_notes(Notes(), entrance, events)
    assert drawn(marks) == ["choices", "entrance", "events", "last_event"]
    assert markers.entrance_in(marks) == entrance
    assert drawn(marks, markers.to_notes(Notes())) == []
    assert markers.entrance_in(markers.to_notes(Notes())) is None


def test_events_are_read_back_from_their_bytes_without_those_that_make_no_sense():
    events = [Event(1.8e9 + n, 1 - 2j, EventCause.HOLD, "a wall") for n in range(4)]
    sent = messages.to_events(events, 3)
    sent.status[0].name = "weather"
    sent.status[1].values[1].value = "nan"
    sent.status[2].values = []
    received = as_in_a_bag(sent, "diagnostic_msgs/msg/DiagnosticArray")
    assert messages.from_events(received) == events[3:]
