"""Each transition of the state machine, with a scripted strategy on a real map."""

import pytest

from mazebot.algorithms.engine.walker import GOAL_OFF_THE_WALL
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.exploration.navigator import Navigator, NavigatorState
from mazebot.pilot.exploration.strategy import Notes, Strategy
from mazebot.pilot.perception.felt_obstacles import FeltObstacle
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.mission import MARK_THE_FINISH, REACHED_THE_GOAL, Mission
from tests.helpers import boards, box, legs_at
from tests.pilot.scenes import CELL_ROOM, CORRIDOR, HALL, MARGINS, costmap_at, look, mapped

ENTERING, EXPLORING, APPROACHING, RETURNING, INSPECTING, FIXING, WAITING, ENDING = NavigatorState
NO_EXIT = Verdict(Outcome.NO_EXIT, Cause.SEARCHED_EVERYWHERE, "it has been everywhere")
LONG_AGO = 30.0  # s; a search that has lasted so long is not repeated without cause

SHUT_CORRIDOR = CORRIDOR + boards([0.9 - 0.25j, 0.9 + 0.25j])
# Open, but the way out is round a corner.
BEND = boards([1.5 + 2j, 1.5 - 0.25j, -0.3 - 0.25j, -0.3 + 0.25j, 1 + 0.25j, 1 + 2j])
PEN = boards([0.7 + 0.13j, 0.7 + 0.5j, -0.7 + 0.5j, -0.7 - 0.5j, 0.7 - 0.5j, 0.7 - 0.13j])


class Scripted(Strategy):
    notes = Notes("as scripted")

    def __init__(self, answer, traits):
        self.answer = answer
        for name, value in traits.items():
            setattr(self, name, value)

    def next_waypoint(self, time, costmap, robot):
        return self.answer(time) if callable(self.answer) else self.answer

    def follow(self, correction):
        self.answer = correction.moved_point(self.answer)


class Rig:
    def __init__(self, walls, answer=0.3 + 0j, mission=None, spots=(0,), config=None, **traits):
        self.grid = mapped(walls, *spots)
        self.starts = []
        self.log = EventLog()

        def start(_costmap, _pose, _mission, was_stuck):
            self.starts.append(was_stuck)
            return Scripted(answer, traits)

        self.navigator = Navigator(
            start, mission or Mission(), self.grid, MARGINS, config or PilotConfig(), self.log
        )

    def at(self, time, robot=0j):
        return self.navigator.next_waypoint(time, costmap_at(self.grid, robot), Pose.at(robot, 0))

    def until_verdict(self, start=LONG_AGO):
        for second in range(400):
            if isinstance(decision := self.at(start + second), Verdict):
                return decision
        raise AssertionError("the run never ends")

    @property
    def state(self):
        return self.navigator.state


def test_exploring_passes_on_the_strategys_waypoint_and_notes():
    rig = Rig(BEND)
    assert (rig.at(0), rig.state, rig.navigator.notes.doing) == (0.3, EXPLORING, "as scripted")


def test_exploring_to_approaching_when_the_finish_comes_into_view():
    rig = Rig(BEND, mission=Mission(1.25 + 1j))
    rig.at(0)
    look(rig.grid, BEND, 1.25 + 0j)
    rig.at(0.5)
    assert rig.state is EXPLORING  # it looks once a second
    rig.at(1)
    assert (rig.state, rig.navigator.notes.doing) == (APPROACHING, "heading for the finish")


def test_a_strategy_that_knows_the_way_is_left_to_lead():
    rig = Rig(BEND, mission=Mission(1 + 0j), leads_to_finish=True)
    assert (rig.at(0), rig.state) == (0.3, EXPLORING)


def test_approaching_to_solved_on_arrival():
    rig = Rig(BEND, mission=Mission(1 + 0j))
    assert not isinstance(rig.at(0), Verdict)
    assert rig.at(5, 0.99 + 0j) == REACHED_THE_GOAL


def test_approaching_to_exploring_afresh_when_the_route_is_blocked():
    rig = Rig(BEND, mission=Mission(1.25 + 0j))
    waypoint = rig.at(0)
    rig.grid.felt.things.append(FeltObstacle(waypoint + legs_at(0).starts / 3))
    rig.at(0.2)
    assert rig.state is EXPLORING
    rig.at(0.4)
    assert rig.starts == [False, True]


@pytest.mark.parametrize("patience", [10, 20])
def test_a_waypoint_that_stands_still_restarts_the_strategy(patience):
    rig = Rig(BEND, config=PilotConfig(blocked_patience=patience))
    for time in (0, patience + 2.9, patience + 2.95):
        rig.at(time)
    assert rig.starts == [False]
    for time in (patience + 3.1, patience + 3.2):
        rig.at(time)
    assert rig.starts == [False, True]


def test_after_a_finish_that_was_none_it_returns_and_the_same_strategy_goes_on():
    rig = Rig(BEND, mission=Mission(1.25 + 1j))
    rig.at(0)
    look(rig.grid, BEND, 1.25 + 0j)
    rig.at(1)
    for time in (2, 3, 20):
        rig.at(time, 1.25 + 0j)
    assert rig.state is RETURNING
    robot = 1.25 + 0j
    for step in range(1, 9):
        robot = rig.at(20 + step / 100, robot)
    assert (rig.state, robot, rig.starts) == (EXPLORING, 0.3, [False])


def test_a_restart_is_an_event_that_says_why_and_counts_as_a_recovery():
    rig = Rig(BEND)
    for time in (0, 1, 15):
        rig.at(time)
    barred, recovery = rig.log.events
    assert (barred.cause, barred.place) == (EventCause.BARRED, 0.3)
    assert (recovery.cause, "no progress" in recovery.text) == (EventCause.RECOVERY, True)


def test_a_waypoint_that_moves_is_progress():
    rig = Rig(BEND, lambda time: 0.3 * (time % 2) + 0j)
    for time in range(30):
        rig.at(time)
    assert rig.starts == [False]


def test_it_gives_up_after_ten_restarts():
    verdict = Rig(BEND).until_verdict()
    assert verdict == (Outcome.GAVE_UP, Cause.BLOCKED, "its way was barred 11 times")


def test_a_robot_that_cannot_set_off_from_a_wall_is_named_as_the_cause():
    tight = boards([1 + 0.12j, -0.3 + 0.12j, -0.3 - 0.5j, 1 - 0.5j])
    verdict = Rig(tight).until_verdict()
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.AGAINST_A_WALL)


def test_a_limit_of_the_mission_ends_any_driving_state():
    for goal, state in ((None, EXPLORING), (1 + 0j, APPROACHING)):
        rig = Rig(BEND, mission=Mission(goal, max_time=2))
        rig.at(0)
        assert (rig.state, rig.at(2.1).cause) == (state, Cause.OUT_OF_TIME)


def test_only_a_no_exit_from_part_of_a_map_is_doubted():
    circling = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "it is circling")
    assert Rig(BEND, circling).at(0) == circling
    assert Rig(BEND, NO_EXIT, has_whole_map=True).at(0).outcome is Outcome.NO_EXIT


def test_a_hand_on_the_wall_that_has_left_the_maze_gives_up_on_a_goal():
    plain = boards(box(-2.9, -2.9, 2.9, 2.9))
    goal = Mission(9 + 0j)
    assert Rig(plain, mission=goal, finds_any_goal=False).at(0).cause is Cause.GOAL_NOT_FOUND
    assert Rig(plain, mission=goal).at(0) == 0.3


# The recoveries, in their order


def test_no_exit_to_approaching_when_the_map_has_a_finish_out_of_sight():
    corridor = boards([4 + 0.25j, -0.3 + 0.25j, -0.3 - 0.25j, 4 - 0.25j])
    rig = Rig(corridor, NO_EXIT, Mission(3.8 + 0j), spots=(0, 2))
    assert (rig.at(0), rig.state) == (0, APPROACHING)


def test_a_strategy_that_gets_no_help_is_not_led_to_a_finish_on_the_map():
    rig = Rig(BEND, NO_EXIT, Mission(1 + 0j), leads_to_finish=True, gets_help=False)
    assert rig.until_verdict().cause is Cause.NO_PROOF


def test_no_exit_from_a_hand_on_the_wall_blames_a_goal_inside():
    assert Rig(BEND, NO_EXIT, Mission(1.25 + 1j), finds_any_goal=False).at(0) == GOAL_OFF_THE_WALL


def test_no_exit_on_an_open_map_is_retried_twice_and_is_then_no_proof():
    rig = Rig(BEND, NO_EXIT)
    verdict = rig.until_verdict()
    assert rig.starts == [False, True, True]
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.NO_PROOF)
    assert "does not rule one out" in verdict.reason


def test_no_exit_is_no_proof_where_the_outer_wall_may_be_a_room():
    rig = Rig(CORRIDOR + boards(box(-1.3, -1.2, 2, 1.2)), NO_EXIT, spots=(0, 1.5, -0.8 + 0.7j))
    look(rig.grid, CORRIDOR + boards(box(-1.3, -1.2, 2, 1.2)), -0.8 - 0.7j)
    verdict = rig.until_verdict()
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.NO_PROOF)
    assert "in a room round the maze" in verdict.reason


def test_no_exit_is_not_claimed_after_something_unseen_has_held_it_up():
    rig = Rig(CELL_ROOM, NO_EXIT)
    rig.grid.felt.things.append(FeltObstacle(legs_at(0.4).starts))
    verdict = rig.until_verdict()
    assert (verdict.outcome, verdict.cause) == (Outcome.GAVE_UP, Cause.BLOCKED)


@pytest.mark.parametrize(
    ("walls", "options", "advice"),
    [
        (PEN + HALL, {}, "too narrow"),
        (CELL_ROOM, {"mission": Mission(0.48 + 0j)}, "the goal is too near a wall"),
        (CELL_ROOM, {"config": PilotConfig(extra_margin=0.01)}, "extra_margin"),
    ],
)
def test_a_failure_names_what_the_user_may_have_set_wrongly(walls, options, advice):
    assert (
        advice in Rig(walls, NO_EXIT, has_whole_map=True, gets_help=False, **options).at(0).reason
    )
    assert advice not in Rig(CELL_ROOM, NO_EXIT, has_whole_map=True).at(0).reason


def test_no_exit_to_inspecting_at_a_gap_that_is_just_too_narrow_and_then_to_waiting():
    rig = Rig(PEN + HALL, NO_EXIT)
    rig.at(LONG_AGO)
    assert rig.state is INSPECTING
    robot = 0j
    for step in range(1, 9):
        robot = rig.at(LONG_AGO + step / 10, robot)
    assert (rig.state, robot.real > 0.4) == (WAITING, True)


def test_no_exit_to_waiting_and_then_to_the_verdict():
    rig = Rig(CELL_ROOM, NO_EXIT)
    assert [rig.at(LONG_AGO + wait) for wait in (0, 4.9)] == [0, 0]
    assert rig.state is WAITING
    assert rig.at(LONG_AGO + 5) == NO_EXIT._replace(reason=f"{NO_EXIT.reason}; {MARK_THE_FINISH}")


def test_waiting_to_exploring_afresh_when_the_way_has_opened():
    rig = Rig(SHUT_CORRIDOR + HALL, NO_EXIT)
    rig.at(LONG_AGO)
    look(rig.grid, CORRIDOR + HALL, 0j)
    assert (rig.state, rig.at(LONG_AGO + 5), rig.state) == (WAITING, 0, EXPLORING)


@pytest.mark.parametrize("cause", ["a short search", "a person"])
def test_waiting_to_exploring_on_a_new_map_but_only_once(cause):
    room = boards(box(-0.7, -0.7, 0.7, 0.7))
    rig = Rig(room, NO_EXIT)
    start = 0 if cause == "a short search" else LONG_AGO
    if cause == "a person":
        look(rig.grid, room + legs_at(0.4), 0j, scans=1)
    rig.at(start)
    rig.at(start + 5)
    assert (rig.state, len(rig.grid.wall_points(rig.grid.whole))) == (EXPLORING, 0)
    look(rig.grid, room, 0j, scans=40)
    assert rig.until_verdict(start + 6).outcome is Outcome.NO_EXIT
    assert len(rig.starts) == 2


def test_a_new_finish_restarts_it_from_any_state_and_a_new_limit_does_not():
    rig = Rig(CELL_ROOM, NO_EXIT)
    rig.at(0)
    rig.navigator.change_mission(Mission(max_speed=0.1))
    assert rig.state is WAITING
    rig.navigator.change_mission(Mission(0.2 + 0j))
    assert rig.state is EXPLORING
