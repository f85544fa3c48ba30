"""The wall follower: keep one hand on the wall.

That leads out only if this wall is joined to the wall beside the exit.
"""

from collections.abc import Hashable, Sequence

from mazebot.algorithms.engine.algorithm import AlongWalls
from mazebot.algorithms.engine.chooser import BEHIND, Chooser, Way
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.engine.walker import ENCLOSED, TURN_TO_HAND, WALL_RULES, IsOpen, Walker
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Turn

ON_AN_ISLAND = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "it is circling an island")
IN_A_LOOP = Verdict(Outcome.GAVE_UP, Cause.LOOPING, "it is going round a loop")
SEEN_IT_ALL = Verdict(
    Outcome.NO_EXIT, Cause.SEARCHED_EVERYWHERE, "it walked every passage and came back"
)


class WallFollower(Walker):
    """A walker that finds a wall and never lets go of it."""

    def step(self, is_open: IsOpen) -> None:
        if not self.following and is_open(self.heading.turned(self.hand)):
            self.walk_until_wall(is_open)
            return
        self.following = True
        self.follow_wall(is_open)
        if lap := self.completed_lap():
            self.verdict = ON_AN_ISLAND if lap is self.hand else ENCLOSED

    def resume(self, counter: int, is_along_a_wall: bool) -> None:
        self.counter = counter
        self.following = is_along_a_wall


class StairFollower(Chooser):
    """The wall follower for a maze of several levels.

    Up and down have fixed positions in the order in which it tries the ways.
    """

    def __init__(self, rng: SeededRandom, state: State, hand: Turn) -> None:
        super().__init__(rng, state)
        self._hand = hand
        self._offered: set[Hashable] = set()
        self._walked: set[tuple[Hashable, Hashable]] = set()  # (passage, the place it led to)

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        self._offered.update(way.passage for way in ways)
        way = min(ways, key=self._order, default=None)
        if way is None or (way.passage, way.to) in self._walked:
            walked = {passage for passage, _ in self._walked}
            return SEEN_IT_ALL if walked == self._offered else IN_A_LOOP
        self._walked.add((way.passage, way.to))
        self.state.apply(TURN_TO_HAND, "taking the first way from the hand's side")
        return way

    def _order(self, way: Way) -> tuple[bool, float]:
        """Sort the ways from the hand's side round to the other, with the way back last."""
        turn_from_hand = way.turn if self._hand is Turn.RIGHT else -way.turn
        return way.turn == BEHIND, turn_from_hand


WALL_LEFT = AlongWalls(
    WallFollower, Turn.LEFT, StairFollower, name="wall-left", title="Wall, left", rules=WALL_RULES
)
WALL_RIGHT = AlongWalls(
    WallFollower,
    Turn.RIGHT,
    StairFollower,
    name="wall-right",
    title="Wall, right",
    rules=WALL_RULES,
)
