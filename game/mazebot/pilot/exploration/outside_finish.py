"""Watch for the outside of the maze, where no finish is marked.

It picks a spot beyond one of the maze's outlines, and sends the robot there. Then it sends it on to
look, until the spot is proved to be outside, or the outline has grown round it.
"""

from collections import deque

import numpy as np

from mazebot.core.geometry import Floats, Mask, Points, Pose, depth_in_hull
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.exploration.finish_detector import TRIED_RADIUS, FinishDetector
from mazebot.pilot.exploration.lookout import Lookout
from mazebot.pilot.exploration.outside_proof import OutsideProof
from mazebot.pilot.grid_layer import CELL, GridWindow
from mazebot.pilot.planning.costmap import Costmap, Margins
from mazebot.pilot.planning.hulls import nearest_on
from mazebot.pilot.planning.outline import LEAST_BEYOND, WIDEST_CORRIDOR, Outline, porch_of
from mazebot.pilot.planning.path_shortcut import resampled
from mazebot.pilot.slam.occupancy_grid import TRAIL_STEP, OccupancyGrid
from mazebot.robot.mission import LEFT_THE_OUTLINE, Mission

NEVER_INSIDE = Verdict(
    Outcome.GAVE_UP,
    Cause.NEVER_INSIDE,
    "it has never had walls all round it, so it cannot tell where outside is; "
    "put it down at the entrance or inside the maze, or mark the finish with a goal or bounds",
)

_PAST_THE_HULL = 0.15  # m; a robot so far beyond it has left the walls
_SPARE = 0.15  # m aimed for beyond what is needed
_MOST_ROOM = 1.1  # m round a promising spot; more cannot be seen all at once
_LEAST_ROOM = 0.5  # m
_BEFORE_THE_ENTRANCE = 2.0  # m
_FROM_THE_START = 3.0  # m of driving, in which it may still be looking for the entrance
_WELL_INSIDE = 0.3  # m
_FAR_OUT = 4.0  # m beyond it
_LONGEST_SEARCH = 15.0  # m that it drives straight on to find a wall
_STRAIGHT_ON = np.linspace(0, 2, 40).astype(complex)  # m
_MOST_LAPS = 1.5  # for one proof
_ONE_PLACE = 1.0  # m
_LONGEST_STAY = 25  # looks, about a second apart
_AT_THE_SPOT = 0.3  # m
_SAME_HULL = 0.25  # m
_NOT_INSIDE = 10.0  # m of misfit for a lookout within the hull


class OutsideFinish(FinishDetector):
    """The detector of the outside."""

    def __init__(self, grid: OccupancyGrid, mission: Mission, margins: Margins) -> None:
        super().__init__(grid, mission, margins)
        self._proved: OutsideProof | None = None
        self._left_before: Outline | None = None  # if it has had to go in again
        self._spot: complex | None = None
        self._driven_before = 0.0  # m, when it picked that spot
        self._places: deque[complex] = deque(maxlen=_LONGEST_STAY)  # at its last looks
        self._target: complex | None = None  # that it has set out to see
        self._has_no_wall = False

    def arrived(self, costmap: Costmap, robot: complex, can_get_nearer: bool) -> Verdict | None:
        if self._has_no_wall and self._driven > _LONGEST_SEARCH:
            return NEVER_INSIDE
        if self._is_round_at_porch(robot):
            return LEFT_THE_OUTLINE
        if self._proved is None:
            return None
        outline = self._proved.outline
        needed = outline.finish_distance if can_get_nearer else LEAST_BEYOND - _SPARE / 2
        if outline.distance_beyond(robot)[0] < needed:
            return None
        if outline.room_lacking(np.array([robot]))[0] > (0 if can_get_nearer else _SPARE):
            return None
        self._keep_on_map(self._proved)
        self._left_before = outline
        return LEFT_THE_OUTLINE if outline.has_held_robot else NEVER_INSIDE

    def route_to_finish(self, pose: Pose, *, with_shortcuts: bool = True) -> Points | None:
        robot = pose.position
        window = self._in_sight_of(robot)
        outlines = self.outlines()
        self._has_no_wall = not outlines
        self._proved = None
        self.is_promising = True
        self.is_far_off = False
        if not outlines:
            self.doing = "driving on until it sees a wall"
            return pose.to_world(_STRAIGHT_ON)
        outlines = [one for one in outlines if one.stands_free or one.stands_in_room]
        depths = (float(depth_in_hull(np.array(robot), one.hull)) for one in outlines)
        self.is_far_off = self._driven > _FROM_THE_START and min(depths, default=0) > _WELL_INSIDE
        if self._spot is not None and not _behind(outlines, self._spot):
            # The outline has grown round the spot, but the robot may have left it since.
            has_left = self._target is not None and _behind(outlines, robot)
            self._spot = robot if has_left else None
        if self._spot is None:
            self._pick(self._promising_spot(outlines, window, robot, with_shortcuts))
        spot = self._spot
        outlines = [] if spot is None else _behind(outlines, spot)
        if spot is None or not outlines:
            self.is_promising = False
            self._places.clear()
            return None
        # A wall that bars the lap round one outline is part of the next.
        outlines = [one for one in outlines if one.gap > LEAST_BEYOND] or outlines
        far_map = self._grid.far_map
        proofs = [
            OutsideProof(one, spot, robot, far_map, self._is_known_floor, self._target)
            for one in outlines
        ]
        return self._route_to_prove(min(proofs, key=lambda one: one.effort), window, robot)

    def route_on_map(self, robot: complex) -> Points | None:
        outlines = [one for one in self.outlines() if one.stands_free or one.stands_in_room]
        window = self._grid.whole
        route = self._route_to_best(self._merit(outlines, window, 0.0), window, robot)
        self._pick(None if route is None else complex(route[-1]))
        self.is_promising = route is not None
        return route

    def dismiss(self, spot: complex) -> None:
        super().dismiss(spot if self._spot is None else self._spot)
        self._spot = None
        self._proved = None

    def begin_again(self) -> None:
        self._spot = None
        self._proved = None
        self._places.clear()
        super().begin_again()

    @property
    def outline(self) -> Outline | None:
        return self._proved.outline if self._proved else super().outline

    @property
    def may_stand_in_room(self) -> bool:
        """So they may, if they leave more floor round other walls than a corridor is wide."""
        outlines = self.outlines()
        for outline in outlines[:-1] + self.outlines(by_entrance=False)[:-1]:
            is_wide = outline.usual_gap > outline.corridor + _SPARE or outline.stands_in_room
            if is_wide and outline.has_way_round and outline.has_held_robot:
                return True
        # A maze that stands against the room's wall has no way round.
        entrance = self._grid.entrance
        if entrance is None or not outlines:
            return False
        window = GridWindow.around(porch_of(entrance), _BEFORE_THE_ENTRANCE)
        room = self._room(window)[entrance.depth_of(window.centres) < 0]
        return bool(room.max() > _promising_room(outlines[-1]))

    def _finishes(self, costmap: Costmap) -> Mask:
        """Only walls all round rule the outside out, so these are the edges of the map."""
        return costmap.window.rim

    @property
    def _driven(self) -> float:
        return len(self._grid.trail) * TRAIL_STEP

    def _is_round_at_porch(self, robot: complex) -> bool:
        """Whether it has come round to the front of an entrance that the user has vouched for."""
        entrance = self._grid.entrance
        if not (self.mission.entrance and entrance and self._grid.is_entrance_shut):
            return False
        is_near = abs(robot - porch_of(entrance)) < entrance.width + _AT_THE_SPOT
        return is_near and bool(entrance.depth_of(robot) < -_PAST_THE_HULL)

    def _pick(self, spot: complex | None) -> None:
        self._spot = spot
        self._driven_before = self._driven
        self._target = None

    def _promising_spot(
        self, outlines: list[Outline], window: GridWindow, robot: complex, with_shortcuts: bool
    ) -> complex | None:
        """A spot beyond an outline with more room than a junction, or a long way beside it."""
        if not with_shortcuts:
            outlines = _behind(outlines, robot)
        if not outlines or any(abs(robot - spot) < TRIED_RADIUS for spot in self.tried):
            return None
        if any(one.has_robot_beside for one in _behind(outlines, robot)):
            return robot
        route = self._route_to_best(self._merit(outlines, window, 1.0), window, robot)
        if route is None:
            return None
        return complex(route[-1]) if with_shortcuts else robot

    def _merit(self, outlines: list[Outline], window: GridWindow, roominess: float) -> Floats:
        """How good a spot each cell is. `roominess` is 1 to ask for much room, and 0 for none."""
        room = self._room(window)
        for spot in self.tried:
            room[np.abs(window.centres - spot) < TRIED_RADIUS] = 0
        merit = np.full(room.shape, -np.inf)
        for outline in outlines:
            wanted = roominess * _promising_room(outline)
            is_roomy = room > max(wanted, self._margins.passage)
            is_roomy[1::2] = False  # one cell in four is enough
            is_roomy[:, 1::2] = False
            spots = window.centres[is_roomy]
            distances = outline.distance_beyond(spots)
            is_good = distances > max(wanted - _SPARE, LEAST_BEYOND)
            is_good[is_good] = _may_be_out(outline, spots[is_good])
            good = np.where(
                is_good, np.minimum(distances, outline.finish_distance + _SPARE), -np.inf
            )
            merit[is_roomy] = np.maximum(merit[is_roomy], good)
        return merit

    def _route_to_prove(
        self, proof: OutsideProof, window: GridWindow, robot: complex
    ) -> Points | None:
        """The route to the spot, or on to more evidence, or at last well clear of the maze."""
        self._spot = proof.spot
        outline = proof.outline
        has_left = outline.distance_beyond(robot)[0] > _PAST_THE_HULL
        self.doing = "heading for open space"
        if self._was_proved(outline) or (proof.is_complete and self._is_enough(proof, robot)):
            self._proved = proof
        elif proof.is_complete or self._is_in_vain(proof, robot):
            self.dismiss(robot)
            self.tried.append(robot)
            self._places.clear()
            self.is_promising = False
            return None
        costmap = Costmap.of(self._grid, window, self._margins)
        paths = costmap.paths_from(robot)
        if not has_left and self._target is None:
            route = paths.towards(self._spot)
            return route if abs(route[-1] - self._spot) < _AT_THE_SPOT else None
        cells = paths.reached & costmap.passable
        spots = window.centres[cells]
        distances = outline.distance_beyond(spots)
        if self._proved:
            short_by = np.maximum(outline.finish_distance - distances, outline.room_lacking(spots))
            misfit = np.maximum(short_by + _SPARE, 0) + paths.cost[cells] / 20
        else:
            self.doing = "looking whether this is the outside"
            is_inside = distances <= _PAST_THE_HULL
            lookout = Lookout(proof, robot)
            misfit = np.abs(spots - lookout.spot) + np.where(is_inside, _NOT_INSIDE, 0)
            self._target = lookout.target
        if not len(spots):
            return None
        return _straightened(paths.towards(spots[misfit.argmin()]), costmap)

    def _keep_on_map(self, proof: OutsideProof) -> None:
        """Save the evidence with the map, so that a second run need not gather it again."""
        window = self._grid.whole
        is_floor = ~self._grid.seen(window)
        is_floor[is_floor] = proof.shows_floor(window.centres[is_floor])
        self._grid.add_far_floor(window, is_floor)

    def _is_in_vain(self, proof: OutsideProof, robot: complex) -> bool:
        """Whether it has driven too far for this proof, or has kept to one place for too long."""
        self._places.append(robot)
        has_stayed = np.abs(np.array(self._places) - robot).max() < _ONE_PLACE
        if has_stayed and len(self._places) == _LONGEST_STAY:
            return True
        return self._driven - self._driven_before > _MOST_LAPS * proof.way_round

    def _was_proved(self, outline: Outline) -> bool:
        before = self._left_before
        if before is None or not before.has_held_robot:
            return False
        changes = before.distance_beyond(outline.hull), outline.distance_beyond(before.hull)
        return bool(np.concatenate(changes).max() < _SAME_HULL)

    def _is_enough(self, proof: OutsideProof, robot: complex) -> bool:
        """A tight way round may be the maze's own outer corridor, if it leads on to somewhere."""
        if not (proof.outline.stands_free or proof.outline.is_mostly_walled):
            return False
        if self.mission.entrance or not proof.may_be_corridor:
            return True
        return not self.ways_out(robot).may_lead_out

    def _is_known_floor(self, points: Points) -> Mask:
        if self.prior_map is None:
            return np.zeros(len(points), bool)
        return self.prior_map.is_floor(points)


def _straightened(route: Points, costmap: Costmap) -> Points:
    """The route without its steps from cell to cell, where the floor is open."""

    def room_at(points: Points) -> Floats:
        return costmap.clearance_at(points) * costmap.seen[costmap.window.indices(points, 1)]

    line = resampled(route[[0, -1]], CELL)
    return line if room_at(line).min() > 0.9 * min(room_at(route).min(), _LEAST_ROOM) else route


def _behind(outlines: list[Outline], spot: complex) -> list[Outline]:
    """Those of the outlines that the spot may be outside of."""
    beyond = [one for one in outlines if one.distance_beyond(spot)[0] > _PAST_THE_HULL]
    return [one for one in beyond if _may_be_out(one, np.array([spot]))[0]]


def _may_be_out(outline: Outline, spots: Points) -> Mask:
    """Which of these spots beyond the outline are worth a proof. In a hall, most are not."""
    feet = nearest_on(outline.hull, spots)
    return outline.is_walled_at(feet) | (np.abs(spots - feet) > _FAR_OUT)


def _promising_room(outline: Outline) -> float:
    """The clearance that is more than a junction of this maze has, or else a wide corridor."""
    in_junction = float(np.clip(0.8 * outline.corridor, _LEAST_ROOM, _MOST_ROOM))
    return max(in_junction, min(outline.corridor, WIDEST_CORRIDOR + _SPARE) / 2 + _SPARE)
