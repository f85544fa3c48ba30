from types import SimpleNamespace

import pytest

from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.robot.holds import HoldCause
from mazebot.robot.node_status import (
    GuardStatus,
    Level,
    MadeMap,
    RefereeStatus,
    SolverSetup,
    SolverStatus,
)
from mazebot.robot.signals import Driver
from mazebot.robot.status import Phase, Status

LOST = Verdict(Outcome.FAULT, Cause.LOST, "it is lost")
SOLVER = SolverStatus(
    Status.of(LOST),
    "pledge",
    run=3,
    is_held=True,
    claims=False,
    rival_on="/cmd_vel",
    origin=0.0,
    began=1.5,
    time=12.25,
    start=Pose(1, -2, 0.5),
    lidar_yaw=3.1416,
    lidar_upside_down=True,
    counter=-90,
    marked_once=2,
    marked_twice=0,
    turbo=False,
)
GUARD = GuardStatus(
    HoldCause.EMERGENCY_STOP,
    "stop",
    Driver.NOBODY,
    "burger",
    "ab12",
    0.1,
    "/cmd_vel",
    True,
    "it moves",
)
REFEREE = RefereeStatus(2, 0.0, LOST, 4.5, 1.125)


def message_of(word, **values):
    pairs = [SimpleNamespace(key=key, value=value) for key, value in values.items()]
    return SimpleNamespace(message=word, values=pairs)


@pytest.mark.parametrize(
    "record",
    [
        SOLVER,
        SolverStatus(Status(Phase.WAITING, "for a call"), run=1, is_ready=True),
        SolverSetup({"seed": "1"}, Finish(1 - 2j), True, 4, "ab12", MadeMap.UNSOLVED),
        SolverSetup(),
        GUARD,
        GuardStatus(),
        REFEREE,
        RefereeStatus(),
    ],
)
def test_a_status_is_read_as_it_was_written(record):
    _, word, values = record.to_diagnostic()
    assert record.read(message_of(word, **values)) == record


def test_the_keys_and_the_values_are_those_of_the_manual():
    assert SOLVER.to_diagnostic() == (
        Level.ERROR,
        "fault",
        {
            "reason": "it is lost",
            "cause": "lost",
            "algorithm": "pledge",
            "run": "3",
            "held": "true",
            "ready": "false",
            "claims": "false",
            "rival_on": "/cmd_vel",
            "origin": "0.00",
            "began": "1.50",
            "time": "12.25",
            "start": "1.0000,-2.0000,0.5000",
            "lidar_yaw": "3.1416",
            "lidar_upside_down": "true",
            "counter": "-90",
            "marked_once": "2",
            "marked_twice": "0",
            "turbo": "false",
        },
    )
    level, word, values = GUARD.to_diagnostic()
    assert (level, word, GuardStatus().to_diagnostic().message) == (1, "holding", "passing")
    keys = "reason", "cause", "robot", "max_speed", "driver", "motors_off", "not_held"
    texts = ["stop", "emergency_stop", "burger", "0.1", "nobody", "true", "it moves"]
    assert [values[key] for key in keys] == texts
    assert REFEREE.to_diagnostic().values == {
        "contacts": "2",
        "began": "0.00",
        "reason": "it is lost",
        "cause": "lost",
        "sim_time": "4.50",
        "distance": "1.125",
    }


@pytest.mark.parametrize("values", [{}, {"cause": "of_a_later_release"}])
def test_a_cause_that_is_missing_or_unknown_is_unstated(values):
    unstated = Verdict(Outcome.GAVE_UP, Cause.UNSTATED, "tired")
    message = message_of("gave_up", reason="tired", **values)
    assert SolverStatus.read(message).status == Status.of(unstated)
    assert RefereeStatus.read(message).verdict == unstated
    assert GuardStatus.read(message_of("holding", **values)).cause is HoldCause.UNSTATED


def test_values_that_make_no_sense_count_as_missing():
    message = message_of("dancing", run="inf", began="soon", start="1,2", held="yes", goal="far")
    assert SolverStatus.read(message) == SolverStatus(Status(Phase.WAITING, ""))
    assert SolverSetup.read(message).finish == Finish()
