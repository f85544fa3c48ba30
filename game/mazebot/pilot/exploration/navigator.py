"""The state machine that chooses the next waypoint, or ends the run.

    ENTERING     it drives in by the entrance; once in                       -> EXPLORING, afresh
    EXPLORING    the strategy leads, until the finish may be in view         -> APPROACHING
                 or until it finds no exit                                   -> a recovery
    APPROACHING  it drives to the finish, or to see whether it is one; if not -> RETURNING
    RETURNING    it drives back to where the strategy left off               -> EXPLORING
    INSPECTING   it drives up to a gap that is only just too narrow          -> a recovery
    FIXING       at the goal but unsure, it seeks walls that it knows well   -> APPROACHING
    WAITING      it stands, in case a person has shut it in                  -> a recovery
    ENDING       it drives back to the entrance, which is the only opening

Arriving, or reaching a limit of the mission, ends the run.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum

import numpy as np

from mazebot.core.geometry import Points, Pose
from mazebot.core.opening import Opening
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import PilotConfig
from mazebot.pilot.exploration.advice import with_advice
from mazebot.pilot.exploration.entrance_keeper import EntranceKeeper
from mazebot.pilot.exploration.marked_finish import MarkedFinish, has_room
from mazebot.pilot.exploration.outside_finish import OutsideFinish
from mazebot.pilot.exploration.position_fix import PositionFix, surer_place
from mazebot.pilot.exploration.progress import Progress
from mazebot.pilot.exploration.recoveries import Recoveries, Recovery, Remedy
from mazebot.pilot.exploration.strategy import Notes, RouteTracker, Strategy
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.prior_map import AlignedMap
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.events import EventCause, EventLog
from mazebot.robot.mission import (
    AGAINST_A_WALL,
    BACK_AT_THE_ENTRANCE,
    LEFT_BY_THE_ENTRANCE,
    Mission,
)

_LOOK_EVERY = 1.0  # s between searches for the finish and the entrance
_WELL_INSIDE = 2  # times as long, while no finish is near
_MOST_SETBACKS = 10
_WAIT_FOR_PEOPLE = 5.0  # s
_LEFT_THE_MAZE = 2.7  # m from any wall, which is more than the middle of a hall
_THERE = 0.25  # m from the end of a way back

_LOOP_CLOSED = "it knows this place again, and corrects its map by up to {:.0f} cm"
_GOES_TO_FIX = "it may be at the goal, but is unsure, so it goes back to walls that it knows well"
_MISSED_GOAL = Verdict(
    Outcome.GAVE_UP, Cause.GOAL_NOT_FOUND, "it left the maze without having seen the goal"
)
_ONLY_A_PART = Verdict(
    Outcome.GAVE_UP,
    Cause.NO_PROOF,
    "what it took for the entrance leads into only a small part of the maze",
)
_BARRED = Verdict(Outcome.GAVE_UP, Cause.BLOCKED, f"its way was barred {_MOST_SETBACKS + 1} times")

Decision = complex | Verdict  # a waypoint, or the end of the run


class NavigatorState(Enum):
    """A state of the navigator, in words for the user."""

    ENTERING = "going in by the entrance"
    EXPLORING = "exploring"
    APPROACHING = "heading for the finish"
    RETURNING = "going back to where the algorithm left off"
    INSPECTING = "taking a closer look at a narrow gap"
    FIXING = "going to fix its position"
    WAITING = "shut in: waiting in case a person is in the way"
    ENDING = "going back to the entrance"


class Navigator:
    """The state machine that runs a strategy, watches for the finish, and recovers from dead ends.

    `start_strategy` is given the costmap, the pose, the mission, and whether the robot got stuck.
    """

    def __init__(
        self,
        start_strategy: Callable[[Costmap, Pose, Mission, bool], Strategy],
        mission: Mission,
        grid: OccupancyGrid,
        margins: Margins,
        config: PilotConfig,
        log: EventLog,
        prior_map: AlignedMap | None = None,
    ) -> None:
        self._prior_map = prior_map
        self._start_strategy = start_strategy
        self._mission = mission
        self._grid = grid
        self._margins = margins
        self._config = config
        self._log = log
        self._time = 0.0  # s
        self._pose = Pose()
        self._robot = 0j
        self._next_look = 0.0  # s
        self._is_looking = False  # in this step
        self._progress = Progress(config.blocked_patience)
        self._route = RouteTracker(np.zeros(1, complex))
        self._no_exit = _BARRED  # the strategy's last verdict, while the recoveries test it
        self._waiting_until = 0.0  # s
        self._was_open = False  # whether the map may have had a way out, when it began to wait
        self._forgets_once_in = False
        self._position_fix: PositionFix | None = None  # it tries one at most for each finish
        self._seek_finish()

    @property
    def notes(self) -> Notes:
        notes = self._strategy.notes if self._strategy else Notes()
        if self.state is NavigatorState.EXPLORING:
            return notes
        is_approaching = self.state is NavigatorState.APPROACHING
        doing = self._finish.doing if is_approaching else self.state.value
        return replace(notes, doing=doing, rules=())

    @property
    def line(self) -> Points | None:
        """The exact line to drive, if there is one besides the waypoint."""
        if self.state is NavigatorState.APPROACHING and self._route.is_straight:
            return self._route.near_part
        is_leading = self.state is NavigatorState.EXPLORING
        return self._strategy.line if self._strategy and is_leading else None

    @property
    def entrance(self) -> Opening | None:
        return self._keeper.opening if self._keeper.is_credible else None

    def change_mission(self, mission: Mission) -> None:
        has_new_finish = not mission.has_finish_of(self._mission)
        self._mission = mission
        if has_new_finish:
            self._seek_finish()

    def start_afresh(self) -> complex:
        """Begin a new strategy where the robot stands. The algorithms work from anywhere."""
        self.state = NavigatorState.EXPLORING
        self._strategy: Strategy | None = None
        self._left_off: complex | None = None  # where the strategy last led
        self._recoveries.has_waited = False
        return self._robot

    def follow(self, correction: Correction) -> None:
        """Move the route and the algorithm's notes with the map, now that a loop is closed."""
        self._log.add(EventCause.SENSOR, _LOOP_CLOSED.format(100 * correction.largest))
        self._route.move(correction.moved)
        if self._left_off is not None:
            self._left_off = correction.moved_point(self._left_off)
        if self._strategy:
            self._strategy.follow(correction)
        if self._position_fix:
            self._position_fix.explorer.follow(correction)

    def next_waypoint(self, time: float, costmap: Costmap, pose: Pose) -> Decision:
        """Where to drive, or how the run ends. `time` is how long the pilot has driven."""
        self._time = time
        self._pose = pose
        self._robot = pose.position
        self._is_looking = time >= self._next_look
        if self._is_looking:
            is_well_inside = self.state is NavigatorState.EXPLORING and self._finish.is_far_off
            self._next_look = time + _LOOK_EVERY * (_WELL_INSIDE if is_well_inside else 1)
        decision = self._mission.limit_reached(time, self._robot) or self._mind_entrance()
        if decision is None:
            decision = {
                NavigatorState.ENTERING: self._enter,
                NavigatorState.EXPLORING: self._explore,
                NavigatorState.APPROACHING: self._approach,
                NavigatorState.RETURNING: self._return,
                NavigatorState.INSPECTING: self._inspect,
                NavigatorState.FIXING: self._fix,
                NavigatorState.WAITING: self._wait,
                NavigatorState.ENDING: self._end_at_entrance,
            }[self.state](costmap)
        if not isinstance(decision, Verdict):
            return decision
        parts = self._finish, self._grid, self._margins, self._config
        return with_advice(decision, self._robot, *parts)

    def _mind_entrance(self) -> Decision | None:
        """Keep the entrance shut on the map for as long as it must be, with the robot inside."""
        was_shut = self._grid.is_entrance_shut
        if self._is_looking:
            self._keeper.review(self._robot)
        must_go_in = self._keeper.keep(self._robot)
        is_entering = self.state is NavigatorState.ENTERING
        is_exploring = self.state is NavigatorState.EXPLORING
        is_newly_shut = is_exploring and self._grid.is_entrance_shut and not was_shut
        if must_go_in and not is_entering:
            self._drive_to(self._keeper.inside, NavigatorState.ENTERING)
        elif (is_entering and not must_go_in) or is_newly_shut:
            self.start_afresh()
            if self._forgets_once_in:
                self._forgets_once_in = False
                self._grid.forget_all_but(self._robot, self._config.blind_zone)
        # The costmap in hand shows the entrance as it was.
        return self._robot if was_shut != self._grid.is_entrance_shut else None

    # The states

    def _enter(self, costmap: Costmap) -> Decision:
        if self._is_stuck:
            self._keeper.note_barred()
            self._grid.forget_all_but(self._robot, self._config.blind_zone)  # to see it anew
            return self._restart("it cannot get in by the entrance")
        if self._is_looking or self._route.is_over(costmap, self._robot):
            self._route = RouteTracker(self._route_to(self._keeper.inside))
        return self._follow_route(costmap)

    def _explore(self, costmap: Costmap) -> Decision:
        if self._strategy is None:
            was_stuck = self._setbacks > 0
            self._strategy = self._start_strategy(costmap, self._pose, self._mission, was_stuck)
            self._progress.reset(self._time, self._robot)
        strategy = self._strategy
        if arrival := self._finish.arrived(costmap, self._robot, can_get_nearer=True):
            return self._arrive(arrival)
        if self._is_stuck:
            is_cramped = costmap.clearance_at(np.array([self._robot]))[0] < self._margins.passage
            if is_cramped and len(self._grid.trail) == 1 and self._setbacks > 0:
                return AGAINST_A_WALL
            self._log.add(EventCause.BARRED, "it cannot get to this spot", self._progress.point)
            if self._grid.is_entrance_shut and not self._keeper.other_ways().has_floor:
                self._keeper.rule_out()  # it has shut itself in a nook
            return self._restart("it has made no progress")
        if self._sights_finish():
            return self._follow_route(costmap)
        waypoint = strategy.next_waypoint(self._time, costmap, self._robot)
        self._left_off = self._robot if strategy.must_resume else None
        self._finish.mission = strategy.mission or self._mission
        self._finish.prior_map = strategy.prior_map
        if isinstance(waypoint, Verdict):
            self._log.add(EventCause.CHOICE, f"the algorithm stops: {waypoint.reason}")
            self._no_exit = waypoint
            return self._recover() if waypoint.outcome is Outcome.NO_EXIT else waypoint
        may_miss = self._mission.seeks_only_goal and not strategy.finds_any_goal
        if may_miss and has_room(self._grid, costmap, self._robot, _LEFT_THE_MAZE):
            return _MISSED_GOAL
        return self._progress.watch(self._time, waypoint)

    def _approach(self, costmap: Costmap) -> Decision:
        finish = self._finish
        self._is_looking |= self._route.is_over(costmap, self._robot)
        self._sights_finish()  # which may give a better route
        is_over = self._is_stuck or self._route.is_over(costmap, self._robot)
        if arrival := finish.arrived(costmap, self._robot, can_get_nearer=not is_over):
            return self._arrive(arrival)
        if finish.is_promising and not is_over:
            return self._follow_route(costmap)
        if finish.is_promising:
            self._log.add(EventCause.BARRED, "it cannot get to this spot", self._route.end)
            finish.dismiss(self._route.end)
            if not self._mission.seeks_open_space:  # it will try for the same finish again
                self._setbacks += 1
        self._log.add(EventCause.FINISH, "it has found no finish here, so the algorithm goes on")
        if self._setbacks > _MOST_SETBACKS:
            return _BARRED
        if self._left_off is None:
            return self.start_afresh()
        return self._drive_to(self._left_off, NavigatorState.RETURNING)

    def _return(self, costmap: Costmap) -> Decision:
        if self._route.ends_within(_THERE, costmap, self._robot):
            self.state = NavigatorState.EXPLORING
            self._progress.reset(self._time, self._robot)
            return self._explore(costmap)
        if self._is_stuck or self._route.is_over(costmap, self._robot):
            return self._restart("it cannot get back to where the algorithm left off")
        if self._strategy and self._strategy.gets_help:
            self._sights_finish()
        return self._follow_route(costmap)

    def _inspect(self, costmap: Costmap) -> Decision:
        if self._is_stuck or self._route.is_over(costmap, self._robot):
            self._finish.dismiss(self._route.end)
            return self._recover()
        self._sights_finish()
        return self._follow_route(costmap)

    def _fix(self, costmap: Costmap) -> Decision:
        goal = self._finish.mission.goal
        assert self._position_fix
        assert goal is not None
        waypoint = self._position_fix.next_waypoint(self._time, costmap, self._robot)
        if waypoint is None or self._is_stuck:
            return self._drive_to(goal, NavigatorState.APPROACHING)
        return self._progress.watch(self._time, waypoint)

    def _wait(self, _costmap: Costmap) -> Decision:
        if self._time < self._waiting_until:
            return self._robot
        has_opened = not self._was_open and self._finish.ways_out(self._robot).may_lead_out
        return self._restart("a way has opened") if has_opened else self._recover()

    def _end_at_entrance(self, costmap: Costmap) -> Decision:
        if self._is_stuck or self._route.ends_within(_THERE, costmap, self._robot):
            return BACK_AT_THE_ENTRANCE
        return self._follow_route(costmap)

    # The changes of state

    def _arrive(self, arrival: Verdict) -> Decision:
        """What it means to be at the finish, given the way by which the robot came there."""
        keeper = self._keeper
        if arrival.cause is Cause.REACHED_GOAL:
            return arrival
        if arrival.cause is Cause.POSITION_UNSURE:
            return self._fix_position_or(arrival)
        if keeper.has_mistaken_entrance(self._finish.outline):
            self._finish.begin_again()
            return self._robot
        if not keeper.was_way_out(self._robot):
            return arrival
        if keeper.is_searched:
            recovery = self._recoveries.outside_entrance(keeper.other_ways(), self._time)
            if isinstance(recovery, Verdict):
                return recovery
            if recovery is None:
                return self._without_other_opening()
            self._log.add(EventCause.RECOVERY, f"it has left by the entrance, but {recovery.why}")
            self._forgets_once_in = recovery.remedy is Remedy.FORGET
        keeper.is_searched = False
        self._finish.begin_again()
        return self._robot

    def _without_other_opening(self) -> Decision:
        keeper = self._keeper
        if not (self._mission.entrance or keeper.is_whole_maze_behind(self._finish.outline)):
            return _ONLY_A_PART
        if keeper.began_outside:
            return self._drive_to(keeper.in_front, NavigatorState.ENDING)
        return LEFT_BY_THE_ENTRANCE

    def _fix_position_or(self, unsure: Verdict) -> Decision:
        place = surer_place(self._grid, self._robot, self._mission.goal_radius)
        if place is None or self._position_fix:
            return unsure
        self._log.add(EventCause.FINISH, _GOES_TO_FIX, place)
        self._position_fix = PositionFix(self._grid, self._margins, self._pose, place, self._log)
        self._progress.reset(self._time, self._robot)
        self.state = NavigatorState.FIXING
        return self._robot

    def _recover(self) -> Decision:
        assert self._strategy
        self._left_off = None
        recovery = self._recoveries.after(self._no_exit, self._strategy, self._robot, self._time)
        match recovery:
            case Recovery(Remedy.APPROACH | Remedy.INSPECT as remedy, why, np.ndarray() as route):
                self._log.add(EventCause.RECOVERY, why, route[-1])
                is_gap = remedy is Remedy.INSPECT
                self._set_off(
                    route, NavigatorState.INSPECTING if is_gap else NavigatorState.APPROACHING
                )
            case Recovery(Remedy.OPEN_ENTRANCE):
                self._keeper.end_search()
                self.start_afresh()
            case Recovery(Remedy.RETRY, why):
                return self._restart(why)
            case Recovery(Remedy.WAIT):
                self._log.add(EventCause.BARRED, "it is shut in, and waits in case of a person")
                self.state = NavigatorState.WAITING
                self._was_open = self._finish.ways_out(self._robot).may_lead_out
                self._waiting_until = self._time + _WAIT_FOR_PEOPLE
            case Recovery(Remedy.FORGET, why):
                self._log.add(EventCause.RECOVERY, why)
                self._grid.forget_all_but(self._robot, self._config.blind_zone)
                self.start_afresh()
        return recovery if isinstance(recovery, Verdict) else self._robot

    def _restart(self, why: str) -> Decision:
        self._setbacks += 1
        if self._setbacks > _MOST_SETBACKS:
            return _BARRED
        self._log.add(EventCause.RECOVERY, f"it starts the algorithm afresh: {why}")
        return self.start_afresh()

    def _seek_finish(self) -> None:
        kind = OutsideFinish if self._mission.must_leave_outline else MarkedFinish
        self._finish = kind(self._grid, self._mission, self._margins)
        self._finish.prior_map = self._prior_map
        self._keeper = EntranceKeeper(self._grid, self._finish, self._margins, self._log)
        self._recoveries = Recoveries(self._grid, self._finish)
        self._position_fix = None
        self._setbacks = 0
        self.start_afresh()

    def _sights_finish(self) -> bool:
        """Look for the finish now and then, and set off for it if it is in view."""
        if not self._is_looking:
            return False
        leads_there = self._strategy is not None and self._strategy.leads_to_finish
        route = self._finish.route_to_finish(self._pose, with_shortcuts=not leads_there)
        if route is None:
            return False
        if self.state is not NavigatorState.APPROACHING:
            self._log.add(EventCause.FINISH, f"the pilot takes over, {self._finish.doing}")
            self._set_off(route, NavigatorState.APPROACHING)
        self._route = RouteTracker(route)
        return True

    def _drive_to(self, spot: complex, state: NavigatorState) -> complex:
        self._set_off(self._route_to(spot), state)
        return self._robot

    def _set_off(self, route: Points, state: NavigatorState) -> None:
        self.state = state
        self._route = RouteTracker(route)
        self._progress.reset(self._time, self._robot)

    def _route_to(self, spot: complex) -> Points:
        """The route to a spot, or as near to it as the floor has been seen."""
        costmap = Costmap.of(self._grid, self._grid.whole, self._margins)
        return costmap.paths_from(self._robot).towards(spot)

    def _follow_route(self, costmap: Costmap) -> complex:
        return self._progress.watch(self._time, self._route.next_waypoint(costmap, self._robot))

    @property
    def _is_stuck(self) -> bool:
        return self._progress.is_stuck(self._time, self._mission.max_speed)
