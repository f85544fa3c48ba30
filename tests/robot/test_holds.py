from mazebot.robot.holds import DOCKED, EMERGENCY_STOP, HoldCause


def test_a_reason_gives_the_remedy_if_there_is_one():
    assert DOCKED.reason == "the robot is on its dock; undock it"
    assert EMERGENCY_STOP.reason == "the emergency stop is on"


def test_another_command_may_pass_only_an_obstacle():
    obstacles = {cause for cause in HoldCause if cause.is_obstacle}
    assert obstacles == {HoldCause.WALL_AHEAD, HoldCause.TOUCHED, HoldCause.MOUNT_UNCHECKED}
