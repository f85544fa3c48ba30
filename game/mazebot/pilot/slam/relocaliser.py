"""Relocalisation: decide where on a known map the robot has been put down.

It is placed when one pose fits and no other does, or when the pose that it was told of fits. It
goes on comparing as the robot drives, until it has seen too much for any look-alike to be left.
"""

from collections.abc import Generator
from typing import NamedTuple

from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.pilot.slam.global_match import KnownFloor, Match, Surroundings
from mazebot.pilot.slam.occupancy_grid import OccupancyGrid

BY_EYE = 0.15  # m and rad within which a user puts a robot at its start
BY_MOUSE = 0.4  # m and rad within which a user points at it on a map

_SEARCH_EVERY = 0.3  # m
_LONGEST_SEARCH = 12.0  # m of driving
_ENOUGH = 3.0  # m of wall that must fit, to be placed without a hint
_PLENTY = 7.0  # m of wall that must fit, to be certain
_NOISE = 0.15  # m of wall that may conflict at the true pose
_NEAR_A_HINT = 1.5  # times its reach
_OFF_THE_MAP = 1  # m of wall that the map may lack; it must have a third of the rest
_MARGIN = 0.8  # m by which a score is clearly better
_MARGIN_SHARE = 0.05  # of its support, on top of that
_PARTLY_MAPPED = 0.6  # share of the best pose's support

# Metres of conflict for each metre of support. Boards get moved, and a user's hint is trusted more.
_FITS_WELL = 0.06
_FITS = 0.3
_FITS_AS_TOLD = 0.6


class PoseGuess(NamedTuple):
    """The pose on the map at which the robot is thought to be, and how far off that may be."""

    pose: Pose
    reach: float  # m and rad


class Relocaliser:
    """The search for the robot's pose on a known map. It has its own new map to compare."""

    def __init__(self, known: KnownFloor, hint: PoseGuess | None, *, may_revise: bool) -> None:
        """Unless it `may_revise` its answer later, it needs a hint or certainty to give one."""
        self.is_placed = False
        self.is_certain = False
        self.has_searched = False
        self._look_alikes = 0  # the poses that fitted in the last search
        self._known = known
        self._may_revise = may_revise
        self._hint = hint  # of the new map's origin
        self._search: Generator[None, None, Pose | None] | None = None
        self._searched_at: complex | None = None
        self._driven = 0.0  # m

    @property
    def has_given_up(self) -> bool:
        return not self.is_placed and self._driven > _LONGEST_SEARCH

    @property
    def failure(self) -> Verdict:
        count = self._look_alikes
        why = f"{count} places look alike" if count > 1 else "no place fits well enough"
        return Verdict(
            Outcome.GAVE_UP,
            Cause.NOT_LOCATED,
            f"it could not tell where it is on its map, as {why}; "
            "put it down at the map's start, or give its pose on initialpose",
        )

    def take_hint(self, hint: PoseGuess, pose: Pose) -> None:
        """Note where on the known map the robot is thought to be, while it is at `pose`."""
        self._hint = hint._replace(pose=_move_between(pose, hint.pose))
        self._search = None
        self._searched_at = None
        self.is_placed = False
        self.is_certain = False

    def update(self, grid: OccupancyGrid, pose: Pose) -> Pose | None:
        """Do a little of the search. Returns the move that puts `grid` onto the known map.

        The caller must make that move. Each is returned only once.
        """
        moved = None if self._searched_at is None else abs(pose.position - self._searched_at)
        if not self._search and (moved is None or moved > _SEARCH_EVERY):
            self._search = self._place(Surroundings.on(grid, pose), pose)
            self._searched_at = pose.position
            self._driven += moved or 0.0
        if self._search is None:
            return None
        try:
            return next(self._search)
        except StopIteration as end:
            move: Pose | None = end.value
        self._search = None
        self.has_searched = True
        if move and self._searched_at is not None:
            self._searched_at = move.to_world(self._searched_at)
        return move

    def _place(self, seen: Surroundings, pose: Pose) -> Generator[None, None, Pose | None]:
        """One whole search, in small parts. It returns what `update` does."""
        hinted = self._near_hint(seen, pose)
        if hinted and not self.is_placed and _fits(hinted, seen, _FITS_WELL):
            return self._adopt(hinted, pose)
        matches = yield from self._known.search(seen)
        if hinted:
            matches.append(hinted)
        matches.sort(key=lambda match: -match.score)
        fitting = [match for match in matches if _fits(match, seen, _FITS)]
        rivals = _rivals(fitting)
        self._look_alikes = len(rivals)

        # The hint stands, unless another pose is clearly better.
        is_beaten = hinted and fitting and _is_clearly_better(fitting[0], hinted)
        if hinted and _fits(hinted, seen, _FITS_AS_TOLD) and not is_beaten:
            self.is_certain = len(rivals) == 1 and hinted.support > _PLENTY
            if not self.is_placed:
                return self._adopt(hinted, pose)
            self._hint = PoseGuess(_move_between(pose, hinted.pose), BY_EYE)
            return None

        # Without a hint, exactly one pose must fit, and with much wall.
        self.is_placed = False
        self._hint = None
        least_support = _ENOUGH if self._may_revise else _PLENTY
        if len(rivals) != 1 or rivals[0].support <= least_support:
            return None
        best = rivals[0]
        if _fits(best, seen, _FITS_WELL) or best.support > 2 * _PLENTY:
            return self._adopt(best, pose)
        return None

    def _near_hint(self, seen: Surroundings, pose: Pose) -> Match | None:
        if self._hint is None:
            return None
        expected = self._hint.pose.then(pose)
        reach = self._hint.reach
        match = self._known.search_near(seen, expected, reach)
        return match if match.pose.gap_to(expected) < _NEAR_A_HINT * reach else None

    def _adopt(self, match: Match, pose: Pose) -> Pose:
        self.is_placed = True
        self._hint = PoseGuess(Pose(), BY_EYE)
        if not self._may_revise:
            self.is_certain = True
        return _move_between(pose, match.pose)


def _move_between(on_new_map: Pose, on_known_map: Pose) -> Pose:
    """The move that puts the new map onto the known one, from the robot's pose on each."""
    return on_known_map.then(on_new_map.move_to(Pose()))


def _fits(match: Match, seen: Surroundings, tolerance: float) -> bool:
    is_on_the_map = match.support >= (seen.wall_length - _OFF_THE_MAP) / 3
    return is_on_the_map and match.conflict <= _NOISE + tolerance * match.support


def _is_clearly_better(match: Match, other: Match) -> bool:
    return match.score - other.score > _MARGIN + _MARGIN_SHARE * match.support


def _rivals(matches: list[Match]) -> list[Match]:
    """The best match, and the others that nothing seen so far speaks against."""
    rivals: list[Match] = []
    for match in matches:
        best = matches[0]
        # At the fringe of the map the true pose has less support, but no more conflict.
        is_unrefuted = (
            match.conflict <= best.conflict + _NOISE
            and match.support >= _PARTLY_MAPPED * best.support
        )
        is_new = not any(match.is_at(rival.pose) for rival in rivals)
        if is_new and (is_unrefuted or not _is_clearly_better(best, match)):
            rivals.append(match)
    return rivals
