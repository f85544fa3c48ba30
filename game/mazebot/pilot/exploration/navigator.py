"""The state machine that chooses the next waypoint, or ends the run.

    EXPLORING    the strategy leads
        the finish comes into view                       -> APPROACHING
        the strategy finds no exit                       -> the first of `_recoveries` that applies
    APPROACHING  it drives to the finish
        that was no finish after all                     -> EXPLORING, afresh
    INSPECTING   it drives up to a gap that is only just too narrow
        it is there, or cannot get there                 -> the first of `_recoveries` that applies
    WAITING      it stands, in case a person has shut it in
        a way has opened                                 -> EXPLORING, afresh
        none has                                         -> the first of `_recoveries` that applies

While it drives, arriving or reaching a limit of the mission ends the run.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from mazebot.algorithms.engine.walker import GOAL_OFF_THE_WALL
from mazebot.core.geometry import Points, Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.config import WIDE_MARGINS, PilotConfig
from mazebot.pilot.exploration.finish_detector import FinishDetector
from mazebot.pilot.exploration.strategy import WAYPOINT_RANGE, Notes, RouteTracker, Strategy
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid
from mazebot.robot.mission import AGAINST_A_WALL, MARK_THE_FINISH, Mission

_LOOK_EVERY = 1.0  # s between searches for the finish
_MOST_RESTARTS = 10
_MOST_RETRIES = 2
_WAIT_FOR_PEOPLE = 5.0  # s
_SHORT_SEARCH = 25.0  # s of driving, which it costs little to repeat
_LEFT_THE_MAZE = 2.7  # m from any wall, which is more than the middle of a hall
_TO_A_WAYPOINT = 0.6  # m that the robot may have to drive before its waypoint moves on
_USUAL_SPEED = 0.2  # m/s

_NO_PROOF = Verdict(
    Outcome.GAVE_UP, Cause.NO_PROOF, "it found no way out, though its map does not rule one out"
)
_ROOM_OR_MAZE = Verdict(
    Outcome.GAVE_UP,
    Cause.NO_PROOF,
    "it cannot tell whether it is in a room round the maze, or in a closed maze",
)
_HELD_UP = Verdict(
    Outcome.GAVE_UP,
    Cause.BLOCKED,
    "it found no way out, but something that the lidar cannot see has held it up",
)
_GOAL_AT_WALL = "on its map the goal is too near a wall"
_MISSED_GOAL = Verdict(
    Outcome.GAVE_UP, Cause.GOAL_NOT_FOUND, "it left the maze without having seen the goal"
)

Decision = complex | Verdict  # a waypoint, or the end of the run


class NavigatorState(Enum):
    """A state of the navigator. The top of this file shows how they follow each other."""

    EXPLORING = auto()
    APPROACHING = auto()
    INSPECTING = auto()
    WAITING = auto()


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
    ) -> None:
        self._start_strategy = start_strategy
        self._mission = mission
        self._grid = grid
        self._margins = margins
        self._config = config
        # A strategy may have taken a person for a wall, or circled a room whose middle is the
        # finish. So its "no exit" is believed only when none of these applies.
        self._recoveries = (
            self._approach_finish_on_map,
            self._give_up_on_inner_goal,
            self._retry,
            self._inspect_narrow_gap,
            self._wait_for_people,
            self._forget_map,
        )
        self._time = 0.0  # s
        self._robot = 0j
        self._next_look = 0.0  # s
        self._progress_time = 0.0  # s, when the waypoint last moved on
        self._progress_point = 0j  # where it was then
        self._no_exit = _NO_PROOF  # the strategy's last verdict, while the recoveries test it
        self._was_open = False  # whether the map may have had a way out, when it began to wait
        self._has_forgotten = False
        self._seek_finish()

    @property
    def notes(self) -> Notes:
        notes = self._strategy.notes if self._strategy else Notes()
        if self.state is NavigatorState.APPROACHING:
            finish = "open space" if self._mission.seeks_open_space else "the finish"
            return replace(notes, doing=f"heading for {finish}")
        if self.state is NavigatorState.INSPECTING:
            return replace(notes, doing="taking a closer look at a narrow gap")
        if self.state is NavigatorState.WAITING:
            return replace(notes, doing="shut in: waiting in case a person is in the way")
        return notes

    @property
    def line(self) -> Points | None:
        """The exact line to drive, if the strategy gives one besides its waypoint."""
        is_leading = self.state is NavigatorState.EXPLORING
        return self._strategy.line if self._strategy and is_leading else None

    def change_mission(self, mission: Mission) -> None:
        before = self._mission
        self._mission = mission
        if mission.finish != before.finish or mission.exit_clearance != before.exit_clearance:
            self._seek_finish()

    def start_afresh(self) -> None:
        """Begin a new strategy. The algorithms work from anywhere, so only time is lost."""
        self.state = NavigatorState.EXPLORING
        self._strategy: Strategy | None = None
        self._waiting_until: float | None = None

    def next_waypoint(self, time: float, costmap: Costmap, pose: Pose) -> Decision:
        """Where to drive, or how the run ends. `time` is how long the pilot has driven."""
        self._time = time
        self._robot = pose.position
        if self._strategy is None:
            self._strategy = self._start_strategy(costmap, pose, self._mission, self._restarts > 0)
            self._made_progress(self._robot)
        if self.state is NavigatorState.WAITING:
            decision = self._keep_waiting()
        elif self.state is NavigatorState.EXPLORING:
            decision = self._explore(costmap, self._strategy)
        else:
            decision = self._follow_route(costmap, self._strategy)
        return self._with_advice(decision) if isinstance(decision, Verdict) else decision

    # The states

    def _explore(self, costmap: Costmap, strategy: Strategy) -> Decision:
        verdict = self._end_of_run(costmap, can_get_nearer=True)
        if verdict:
            return verdict
        if self._is_stuck:
            is_cramped = costmap.clearance_at(np.array([self._robot]))[0] < self._margins.passage
            is_at_start = len(self._grid.trail) == 1
            cannot_set_off = is_cramped and is_at_start and self._restarts > 0
            return AGAINST_A_WALL if cannot_set_off else self._restart()
        if self._sights_finish(strategy):
            return self._note_progress(self._route.next_waypoint(costmap, self._robot))
        waypoint = strategy.next_waypoint(self._time, costmap, self._robot)
        self._finish.mission = strategy.mission or self._mission
        self._finish.known_walls = strategy.known_walls
        if isinstance(waypoint, Verdict):
            if waypoint.outcome is not Outcome.NO_EXIT or strategy.has_whole_map:
                return waypoint
            self._no_exit = waypoint
            return self._recover()
        may_miss = self._mission.seeks_only_goal and not strategy.finds_any_goal
        if may_miss and self._finish.has_room(costmap, self._robot, _LEFT_THE_MAZE):
            return _MISSED_GOAL
        return self._note_progress(waypoint)

    def _follow_route(self, costmap: Costmap, strategy: Strategy) -> Decision:
        """Both APPROACHING and INSPECTING drive along a route, and differ only at its end."""
        is_over = self._is_stuck or self._route.is_over(costmap, self._robot)
        verdict = self._end_of_run(costmap, can_get_nearer=not is_over)
        if verdict:
            return verdict
        if not is_over:
            self._sights_finish(strategy)  # which may give a better route
            return self._note_progress(self._route.next_waypoint(costmap, self._robot))
        self._made_progress(self._robot)
        self._finish.dismiss(self._route.end)
        return self._recover() if self.state is NavigatorState.INSPECTING else self._restart()

    def _keep_waiting(self) -> Decision:
        if self._waiting_until and self._time < self._waiting_until:
            return self._robot
        has_opened = not self._was_open and self._finish.may_have_way_out(self._robot)
        return self._restart() if has_opened else self._recover()

    # The recoveries. Each is told whether the map may have a way out, and gives None to pass.

    def _recover(self) -> Decision:
        is_open = self._finish.may_have_way_out(self._robot)
        for recovery in self._recoveries:
            decision = recovery(is_open)
            if decision is not None:
                return decision
        if self._mission.must_leave_outline and self._finish.outline().may_stand_in_room:
            return _ROOM_OR_MAZE
        if self._grid.felt.things:
            return _HELD_UP
        return _NO_PROOF if is_open else self._no_exit

    def _approach_finish_on_map(self, is_open: bool) -> Decision | None:
        route = self._finish.route_to_finish(self._robot, anywhere=True) if is_open else None
        return self._take_route(route, NavigatorState.APPROACHING)

    def _give_up_on_inner_goal(self, is_open: bool) -> Decision | None:
        """A hand on the wall would only go the same way round again."""
        cannot_find = self._strategy is not None and not self._strategy.finds_any_goal
        has_goal = self._mission.goal is not None
        return GOAL_OFF_THE_WALL if is_open and has_goal and cannot_find else None

    def _retry(self, is_open: bool) -> Decision | None:
        if not is_open or self._retries == _MOST_RETRIES:
            return None
        self._retries += 1
        return self._restart()

    def _inspect_narrow_gap(self, is_open: bool) -> Decision | None:
        route = None if is_open else self._finish.route_to_narrow_gap(self._robot)
        return self._take_route(route, NavigatorState.INSPECTING)

    def _wait_for_people(self, is_open: bool) -> Decision | None:
        """Someone who stood in a passage is on the map as a wall, until the robot sees them go."""
        if self._waiting_until is not None:
            return None
        self.state = NavigatorState.WAITING
        self._was_open = is_open
        self._waiting_until = self._time + _WAIT_FOR_PEOPLE
        return self._robot

    def _forget_map(self, _is_open: bool) -> Decision | None:
        """Search once more, for such a false wall may be out of view."""
        is_worth_it = self._grid.moving_obstacles.has_seen_any or self._time < _SHORT_SEARCH
        if self._has_forgotten or not is_worth_it:
            return None
        self._has_forgotten = True
        self._retries = 0
        self._grid.forget_all_but(self._robot, self._config.blind_zone)
        self.start_afresh()
        return self._robot

    # What they share

    def _seek_finish(self) -> None:
        self._finish = FinishDetector(self._grid, self._mission, self._margins)
        self._retries = 0
        self._restarts = 0
        self.start_afresh()

    def _end_of_run(self, costmap: Costmap, *, can_get_nearer: bool) -> Verdict | None:
        arrival = self._finish.arrived(costmap, self._robot, can_get_nearer)
        return arrival or self._mission.limit_reached(self._time, self._robot)

    def _sights_finish(self, strategy: Strategy) -> bool:
        """Look for the finish now and then, and set off for it if it is in view."""
        if self._time < self._next_look or strategy.knows_the_way:
            return False
        self._next_look = self._time + _LOOK_EVERY
        route = self._finish.route_to_finish(self._robot)
        return self._take_route(route, NavigatorState.APPROACHING) is not None

    def _take_route(self, route: Points | None, state: NavigatorState) -> Decision | None:
        if route is None:
            return None
        self.state = state
        self._route = RouteTracker(route)
        return self._robot

    def _note_progress(self, waypoint: complex) -> complex:
        if abs(waypoint - self._progress_point) > WAYPOINT_RANGE / 2:
            self._made_progress(waypoint)
        return waypoint

    def _made_progress(self, point: complex) -> None:
        self._progress_time = self._time
        self._progress_point = point

    @property
    def _is_stuck(self) -> bool:
        """Whether the waypoint has stood still for too long. A slow robot needs longer."""
        time_to_get_there = _TO_A_WAYPOINT / min(self._mission.max_speed, _USUAL_SPEED)  # s
        return self._time - self._progress_time > self._config.blocked_patience + time_to_get_there

    def _restart(self) -> Decision:
        self._restarts += 1
        if self._restarts > _MOST_RESTARTS:
            return Verdict(
                Outcome.GAVE_UP, Cause.BLOCKED, f"its way was barred {self._restarts} times"
            )
        self.start_afresh()
        return self._robot

    def _with_advice(self, verdict: Verdict) -> Verdict:
        """Add to a failure's reason what the user may have set wrongly."""
        if verdict.outcome is Outcome.SOLVED:
            return verdict
        found_none = verdict.outcome is Outcome.NO_EXIT or verdict.cause is Cause.NO_PROOF
        parts = [verdict.reason]
        if found_none or self._restarts > _MOST_RESTARTS:
            gaps = self._finish.narrow_gaps(self._robot)
            if gaps:
                parts.append(gaps)
        if self._finish.is_goal_cramped():
            parts.append(_GOAL_AT_WALL)
        if found_none and self._config.has_wide_margins:
            parts.append(WIDE_MARGINS)
        if found_none and self._mission.seeks_open_space:
            parts.append(MARK_THE_FINISH)
        return verdict._replace(reason="; ".join(parts))
