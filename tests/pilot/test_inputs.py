"""Each kind of pilot, through the interface that they share."""

import numpy as np
import pytest

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause
from mazebot.pilot.inputs import Briefing, ControlCycle
from mazebot.robot.hazards import Hazard, HazardKind
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import BURGER
from mazebot.robot.signals import STOP, Echoes, Odometry
from mazebot.robot.status import Phase
from tests.helpers import EXAMPLES
from tests.pilot.scenes import CELL_ROOM, scan_of

LIDAR = Briefing("pledge", BURGER, Mission())
SONAR = Briefing("pledge", BURGER, Mission(), has_sonar=True)
USERS = Briefing(str(EXAMPLES / "wall_follower.py"), BURGER, Mission())
every_pilot = pytest.mark.parametrize(
    "briefing", [LIDAR, SONAR, USERS], ids=["lidar", "sonar", "user's"]
)


def cycle_at(time, briefing, **news):
    """A cycle of a robot that stands in a small room."""
    scan = scan_of(CELL_ROOM, Pose(), time)
    if briefing.has_sonar:
        scan = Echoes(time, 0, np.pi / 2, 0.02, 4, np.full(4, 0.5))
    return ControlCycle(time, scan, [Odometry(time, Pose())], **news)


@pytest.mark.parametrize(
    ("briefing", "makes_claims", "avoids_walls", "has_map"),
    [(LIDAR, True, True, True), (SONAR, True, False, False), (USERS, False, False, False)],
)
def test_each_pilot_says_what_it_promises(briefing, makes_claims, avoids_walls, has_map):
    pilot = briefing.pilot()
    assert pilot.makes_claims == makes_claims
    assert pilot.avoids_walls == avoids_walls
    assert (pilot.map is not None) == has_map


@every_pilot
def test_each_pilot_stops_when_the_scans_do(briefing):
    pilot = briefing.pilot()
    for time in np.arange(0, 1.5, 0.2):
        cycle_at(time, briefing).taken_by(pilot)
    answered = ControlCycle(2.0, None).taken_by(pilot)
    assert answered.command == STOP
    assert answered.status.state is Phase.WAITING


@every_pilot
@pytest.mark.parametrize("in_shadow", [False, True])
def test_each_pilot_takes_all_the_news_and_drives_on(briefing, in_shadow):
    pilot = briefing.pilot()
    news = {"hint": Pose(), "hazards": [Hazard(0.0, HazardKind.BUMP)]}
    cycle_at(0.0, briefing, **news).taken_by(pilot, in_shadow=in_shadow)
    for time in np.arange(0.2, 1.5, 0.2):
        answered = cycle_at(time, briefing).taken_by(pilot, in_shadow=in_shadow)
    assert answered.status.state is Phase.RUNNING


@pytest.mark.parametrize("briefing", [LIDAR, USERS], ids=["lidar", "user's"])
def test_a_new_mission_reaches_the_pilot(briefing):
    pilot = briefing.pilot()
    cycle_at(0.0, briefing, mission=Mission(max_time=1)).taken_by(pilot)
    for time in np.arange(0.2, 6, 0.2):
        cycle_at(time, briefing).taken_by(pilot)
    assert pilot.verdict.cause is Cause.OUT_OF_TIME


def test_a_node_maps_for_a_users_drive_and_still_promises_nothing():
    pilot = USERS.mapping_pilot()
    assert pilot.map is not None
    assert not pilot.makes_claims
    assert not pilot.avoids_walls


def test_a_node_refuses_the_sonar_robot():
    with pytest.raises(BadInputError, match="no ROS topics"):
        SONAR.mapping_pilot()


def test_a_planner_is_refused_without_a_map():
    with pytest.raises(BadInputError, match="no map to give it"):
        Briefing("wave", BURGER, Mission()).pilot()
