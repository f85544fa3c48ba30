"""Keep a robot that starts at the entrance from leaving by it, while there may be another way out.

The robot goes in, and the entrance becomes a wall on its map, so every algorithm keeps off it. That
wall goes again once the inside has been searched, or the opening has proved to be an inner one.
"""

import numpy as np

from mazebot.core.geometry import Points
from mazebot.core.opening import Opening
from mazebot.pilot.exploration.finish_detector import FinishDetector
from mazebot.pilot.exploration.ways_out import WaysOut
from mazebot.pilot.grid_layer import GridWindow
from mazebot.pilot.planning.costmap import Margins
from mazebot.pilot.planning.entrance import IN_FRONT, EntranceSearch, opening_passed
from mazebot.pilot.planning.hulls import distances_to
from mazebot.pilot.planning.outline import PORCH, Outline
from mazebot.pilot.planning.outline_search import boards_among, pieces_of
from mazebot.pilot.slam.far_map import GRAIN
from mazebot.pilot.slam.occupancy_grid import TRAIL_STEP, OccupancyGrid
from mazebot.robot.events import EventCause, EventLog

_IN_VIEW = 3.0  # m round the start
_NEAR_THE_START = 2.0  # m
_THOROUGH_EVERY = 3  # reviews
_LOOKED_ABOUT = 6  # points of the trail
_LONG_GONE = 15  # points of the trail, after which only an outline can show the entrance
_A_WALL = 0.6  # m
_NO_WALL = 1.0  # m of misfit for a jamb that stands alone; it may be a board seen end on
_CLEARLY_LIKELIER = 0.5  # m of misfit
_MOST_WALLS = 0.5  # share of them
_MOST_CHANGES = 6  # of its mind
_MOST_RETHINKS = 12  # the same, with those before a verdict
_SAME_JAMB = 0.2  # m
_AT_THE_SPOT = TRAIL_STEP + 0.12  # m, so that a point of the trail is sure to lie there
_CARRIED = 0.8  # m between two points of the trail
_IN_THE_DOORWAY = 0.05  # m in front of it, where the robot has not begun outside
_PAST_THE_WALL = 0.04  # m that the robot goes in beyond what it needs to turn


class EntranceKeeper:
    """The keeper of the entrance on a map. It is idle if the run did not start at one."""

    def __init__(
        self, grid: OccupancyGrid, finish: FinishDetector, margins: Margins, log: EventLog
    ) -> None:
        self.is_searched = False  # the maze behind it, so the robot may leave by it
        self.is_credible = True
        mission = finish.mission
        self._grid = grid
        self._finish = finish
        self._reviews = 0
        self._margins = margins
        self._log = log
        self._is_wanted = mission.entrance is not False and not mission.seeks_only_goal
        self._is_sure = bool(mission.entrance)
        self._is_settled = False
        self._changes = 0
        self._refuted: list[Opening] = []
        self._dead_ends: list[Opening] = []
        self._barred: Opening | None = None
        grid.is_entrance_shut = False
        if not self._is_wanted:
            grid.entrance = None

    @property
    def opening(self) -> Opening | None:
        return self._grid.entrance

    @property
    def began_outside(self) -> bool:
        start = self._grid.start.position
        return bool(self.opening and self.opening.depth_of(start) < -_IN_THE_DOORWAY)

    @property
    def inside(self) -> complex:
        """The spot just inside, where the algorithm begins."""
        assert self.opening
        return self.opening.middle + (self._margins.passage + _PAST_THE_WALL) * self.opening.inward

    @property
    def in_front(self) -> complex:
        assert self.opening
        return self.opening.middle - PORCH / 2 * self.opening.inward

    def review(self, robot: complex) -> None:
        """Think again about where the entrance is, and whether the maze behind it is searched."""
        if not self._is_wanted:
            return
        self._reviews += 1
        before = self.opening
        self._look(robot)
        if self.opening == before and self._reviews % _THOROUGH_EVERY != 1:
            return
        outlines = self._finish.outlines()
        # Without the true entrance, outlines may grow from the room's wall or from a box.
        is_known = self.opening is not None and self.is_credible
        is_doubtful = not (is_known and outlines and outlines[0].has_held_robot)
        likely = self._finish.outlines(by_entrance=False) if is_doubtful else outlines
        beyond = [one for one in likely if one.distance_beyond(robot)[0] > 0]
        # Only in a room must it know the entrance before it can prove that it is outside.
        is_in_room = not any(one.stands_free for one in beyond)
        beside = [one for one in beyond if one.has_robot_beside and one.has_way_round]
        if is_in_room and beside:
            self._confirm(beside)
            outlines = self._finish.outlines()
        if outlines and not self.is_searched:
            self._reconsider(self._surely_the_mazes(outlines))
        if self._grid.is_entrance_shut and self.other_ways().are_shut:
            self.end_search()

    def other_ways(self) -> WaysOut:
        """The ways from just inside the entrance that do not lead back through it."""
        was_shut = self._grid.is_entrance_shut
        self._grid.is_entrance_shut = True
        ways = self._finish.ways_out(self.inside)
        self._grid.is_entrance_shut = was_shut
        return ways

    def end_search(self) -> None:
        assert self.opening
        self.is_searched = True
        self._grid.is_entrance_shut = False
        self._log.add(EventCause.ENTRANCE, "it has found no other way out, so it may go back")

    def note_barred(self) -> None:
        """The robot cannot get in. Once, that may be a person; again, and it is no entrance."""
        opening = self.opening
        assert opening
        if opening == self._barred:
            self.rule_out()
        self._barred = opening

    def rule_out(self) -> None:
        """The robot has found no room behind the opening, so it will never take it again."""
        assert self.opening
        self._dead_ends.append(self.opening)
        self._take(None)
        self._is_settled = False

    def keep(self, robot: complex) -> bool:
        """Shut or open the entrance on the map, and return whether the robot must go in first."""
        is_barred = self.opening is not None and self.is_credible and not self.is_searched
        must_go_in = is_barred and (self._has_left(robot) or self._is_in_the_way(robot))
        self._grid.is_entrance_shut = is_barred and not must_go_in
        return must_go_in

    def has_mistaken_entrance(self, outline: Outline | None) -> bool:
        """Look once more before a verdict, since the first guess was made from a few scans.

        Returns whether a likelier entrance joins other walls to the outline. That was then only a
        part of the maze, and a lap round it has proved nothing.
        """
        known = self.opening
        if known is None or outline is None:
            return False
        search = self._search()
        for opening in self._openings(search):
            if search.misfit(opening) > search.misfit(known) - _CLEARLY_LIKELIER:
                break
            joins_others = bool(distances_to(np.array(opening), outline.walls).max() > _SAME_JAMB)
            if joins_others:
                is_sound = self._is_convincing(opening, search) and self._changes < _MOST_RETHINKS
            else:
                is_sound = outline.has_in_front(opening)
            if is_sound and self._has_walls(opening, search):
                self._take(opening)
                return joins_others
        return False

    def was_way_out(self, robot: complex) -> bool:
        """Whether a robot that is at the finish came there by the entrance."""
        outline = self._finish.outline if self._is_wanted else None
        if outline is None:
            return False
        self._confirm([outline])
        if not self._is_door_of(outline):
            passed = opening_passed(outline, self._grid.start)
            self._take(passed if passed and self._leads_on(passed) else None)
            self._is_settled = True
        opening = self.opening
        if opening is None:
            return False
        is_on_hull = outline.has_in_front(opening) and outline.is_walled_at(np.array(opening)).all()
        if not self._has_left(robot):
            self.is_credible = outline.opens_outwards(opening)
            return False
        # From an entrance in a bay of the outer wall, it has come all the way over open floor.
        trail = np.array(self._grid.trail)
        (steps,) = np.nonzero(opening.is_crossed_by(trail))
        way_out = trail[steps.max(initial=0) :]
        way_out = way_out[np.abs(way_out - opening.middle) > PORCH]
        self.is_credible = bool(is_on_hull) or all(map(outline.is_open_at, way_out))
        return self.is_credible

    def is_whole_maze_behind(self, outline: Outline | None) -> bool:
        """Whether the floor behind the entrance runs along most of the outline's walls."""
        return outline is not None and self.other_ways().share_beside(outline.walls) > _MOST_WALLS

    def _is_door_of(self, outline: Outline) -> bool:
        """Whether the opening leads into the whole maze, and not into a nook or past a box."""
        opening = self.opening
        if not (opening and outline.opens_outwards(opening)):
            return False
        return self._has_walls(opening, self._search()) and self.is_whole_maze_behind(outline)

    def _has_left(self, robot: complex) -> bool:
        """Whether it has passed the entrance outwards since it stood inside, or never gone in."""
        opening = self.opening
        if opening is None:
            return False
        way = np.array([*self._grid.trail, robot])
        (jumps,) = np.nonzero(np.abs(np.diff(way)) > _CARRIED)
        way = way[jumps.max(initial=-1) + 1 :]
        # It may have come back to there by another way.
        is_inside = (np.abs(way - self.inside) < _AT_THE_SPOT) & (opening.depth_of(way) > 0)
        is_inside[-1] = False  # only the trail remembers, or this would undo itself as it drove off
        way = way[np.flatnonzero(is_inside).max(initial=0) :]
        (steps,) = np.nonzero(opening.is_crossed_by(way))
        if len(steps):
            return bool(opening.depth_of(way[steps[-1] + 1]) <= 0)
        is_near = abs(way[0] - opening.middle) < IN_FRONT + opening.width / 2
        return bool(is_near and opening.depth_of(way[0]) <= 0)

    def _look(self, robot: complex) -> None:
        """Look for the entrance anew, while the robot is near enough to see more of it."""
        grid = self._grid
        is_near = abs(robot - grid.start.position) < _NEAR_THE_START
        has_gone = not is_near if self.opening else len(grid.trail) > _LONG_GONE
        if has_gone or self._changes >= _MOST_CHANGES:
            self._is_settled = True
        if self._is_settled or not is_near:
            return
        search = self._search()
        found = self._openings(search)
        for opening in found:
            is_known = self.opening is not None and _is_same(opening, self.opening)
            if is_known or self._is_convincing(opening, search):
                # Of several gaps from one jamb, the plainest need not be the likeliest.
                rivals = (one for one in found if _shares_jamb(one, opening))
                self._take(next((one for one in rivals if not self._is_refuted(one)), opening))
                return
        if self.opening and grid.is_seen_at(np.array([self.opening.middle]))[0]:  # not forgotten
            self._take(None)

    def _is_convincing(self, opening: Opening, search: EntranceSearch) -> bool:
        return not self._is_refuted(opening) and (self._is_sure or search.is_plain(opening))

    def _is_refuted(self, opening: Opening) -> bool:
        return any(_is_same(opening, refuted) for refuted in self._refuted)

    def _confirm(self, outlines: list[Outline]) -> None:
        """Find the entrance on outlines that the robot has got beyond, if it has missed it."""
        known = self.opening
        is_on_hull = known and any(one.has_in_front(known) for one in outlines)
        if known and is_on_hull and self._has_walls(known, self._search()):
            return
        # The far map keeps more of a glossy wall.
        found = self._openings(self._search()) + self._openings(self._search(outlines[-1].walls))
        found = [one for one in found if not _is_walled_up(one, outlines[-1].walls)]
        on_hull = (one for one in found if any(outline.has_in_front(one) for outline in outlines))
        if best := next(on_hull, None):
            self._take(best)
            self._is_settled = True

    def _surely_the_mazes(self, outlines: list[Outline]) -> Outline:
        """The innermost outline or, as a prior map is whole, its first with floor all round."""
        whole = (one for one in outlines if one.stands_free or one.stands_in_room)
        return next(whole, outlines[0]) if self._finish.prior_map else outlines[0]

    def _reconsider(self, outline: Outline) -> None:
        """Judge the opening anew, by walls that are surely the maze's."""
        if self.opening is None or self._is_sure:
            return
        was_credible = self.is_credible
        self.is_credible = outline.opens_outwards(self.opening)
        if was_credible and not self.is_credible:
            self._refuted.append(self.opening)
            text = "this is no entrance: the maze's walls stand round it"
            self._log.add(EventCause.ENTRANCE, text, self.opening.middle)

    def _search(self, far_walls: Points | None = None) -> EntranceSearch:
        grid = self._grid
        start = grid.start.position
        walls = grid.visible_wall_points(GridWindow.around(start, _IN_VIEW))
        if far_walls is not None:
            walls = np.append(walls, far_walls[np.abs(far_walls - start) < _IN_VIEW])
        return EntranceSearch(walls, grid.is_seen_at, grid.start, 2 * self._margins.squeeze)

    def _openings(self, search: EntranceSearch) -> list[Opening]:
        def misfit(opening: Opening) -> float:
            return search.misfit(opening) + (0 if self._has_walls(opening, search) else _NO_WALL)

        found = search.openings(any_heading=self._is_sure)
        return sorted(filter(self._leads_on, found), key=misfit)

    def _leads_on(self, opening: Opening) -> bool:
        return not any(_is_same(opening, dead_end) for dead_end in self._dead_ends)

    def _has_walls(self, opening: Opening, search: EntranceSearch) -> bool:
        """From the start alone, a wall that is seen at a slant looks like a thing too."""
        if len(self._grid.trail) < _LOOKED_ABOUT or not search.ends_at_thing(opening):
            return True
        # The far map keeps more of a glossy wall.
        far_map = self._grid.far_map
        points, pieces, lengths = pieces_of(np.append(far_map.walls(), opening))
        is_wall = lengths > _A_WALL
        is_wall[pieces[boards_among(points, pieces, far_map.boards())]] = True
        return all(is_wall[pieces[np.abs(points - side).argmin()]] for side in opening)

    def _take(self, opening: Opening | None) -> None:
        before = self.opening
        if opening == before or (opening and before and _is_same(opening, before)):
            return
        if opening:
            self._changes += 1
            self._log.add(EventCause.ENTRANCE, "this may be the entrance", opening.middle)
        elif before and self.is_credible:
            self._log.add(EventCause.ENTRANCE, "this is no entrance after all", before.middle)
        self._grid.entrance = opening
        self._grid.is_entrance_shut = False
        self.is_searched = False
        self.is_credible = True

    def _is_in_the_way(self, robot: complex) -> bool:
        """Whether the robot stands too near to the entrance for a wall to be put there."""
        opening = self.opening
        assert opening
        if self._grid.is_entrance_shut or abs(opening.offset_of(robot)) > opening.width / 2:
            return False
        return bool(0 <= opening.depth_of(robot) < self._margins.passage - _PAST_THE_WALL)


def _is_walled_up(opening: Opening, far_walls: Points) -> bool:
    """Whether the far map has a wall in the opening, which was never seen from near."""
    is_on_line = np.abs(opening.depth_of(far_walls)) < GRAIN
    is_between = np.abs(opening.offset_of(far_walls)) < opening.width / 2 - 2 * _SAME_JAMB
    return bool((is_on_line & is_between).any())


def _shares_jamb(one: Opening, other: Opening) -> bool:
    return min(abs(one.left - other.left), abs(one.right - other.right)) < _SAME_JAMB


def _is_same(one: Opening, other: Opening) -> bool:
    return max(abs(one.left - other.left), abs(one.right - other.right)) < _SAME_JAMB
