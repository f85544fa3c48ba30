"""The base class of the algorithms that keep a hand on the wall."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from mazebot.algorithms.engine.rule import Rule
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.grid import Cell, Heading, Turn

IsOpen = Callable[[Heading], bool]  # whether a side of its cell is open; a walker senses no more

GO_STRAIGHT = Rule("No wall in hand: go straight on", "no wall to hold: going straight on")
TAKE_WALL = Rule("A wall ahead: put a hand on it", "a wall: putting a hand on it")
TURN_TO_HAND = Rule("Open on the hand's side: turn there", "open on the hand's side: turning there")
GO_ALONG = Rule("Open ahead: go along the wall", "along the wall")
TURN_AWAY = Rule("A corner: turn away from the hand", "a corner: turning away")
WALL_RULES = (GO_STRAIGHT, TAKE_WALL, TURN_TO_HAND, GO_ALONG, TURN_AWAY)

ENCLOSED = Verdict(Outcome.NO_EXIT, Cause.ENCLOSED, "it followed the wall right round the inside")
GOAL_OFF_THE_WALL = Verdict(
    Outcome.GAVE_UP,
    Cause.GOAL_NOT_FOUND,
    "it followed the outer wall right round; a goal inside needs tremaux",
)


class Walker(ABC):
    """An algorithm that moves from cell to cell, sensing only which sides of its cell are open."""

    def __init__(self, cell: Cell, heading: Heading, hand: Turn) -> None:
        self.cell = cell
        self.heading = heading
        self.hand = hand
        self.following = False  # whether its hand is on a wall
        self.counter = 0  # quarter turns since the start: right +1, left -1
        self.verdict: Verdict | None = None
        self.applied = GO_STRAIGHT  # the rule that was applied last
        self._counter_at: dict[tuple[Cell, Heading], int] = {}

    @abstractmethod
    def step(self, is_open: IsOpen) -> None:
        """Apply one rule: move a cell, turn, or both."""

    @abstractmethod
    def resume(self, counter: int, is_along_a_wall: bool) -> None:
        """Go on with a walk that someone else began."""

    def walk_until_wall(self, is_open: IsOpen) -> None:
        if is_open(self.heading):
            self.applied = GO_STRAIGHT
            self._go_ahead()
        else:
            self.applied = TAKE_WALL
            self._turn(self.hand.opposite)
            self.following = True

    def follow_wall(self, is_open: IsOpen) -> None:
        if is_open(self.heading.turned(self.hand)):
            self.applied = TURN_TO_HAND
            self._turn(self.hand)
            self._go_ahead()
        elif is_open(self.heading):
            self.applied = GO_ALONG
            self._go_ahead()
        else:
            self.applied = TURN_AWAY
            self._turn(self.hand.opposite)

    def completed_lap(self) -> Turn | None:
        """Record the cell and heading, and return the direction of the lap if one is complete.

        A lap is complete when it comes back to the same cell and heading without letting go of the
        wall. Otherwise the result is None.
        """
        before = self._counter_at.get((self.cell, self.heading))
        self._counter_at[self.cell, self.heading] = self.counter
        if before is None:
            return None
        return Turn.RIGHT if self.counter > before else Turn.LEFT

    def _turn(self, turn: Turn) -> None:
        self.heading = self.heading.turned(turn)
        self.counter += turn

    def _go_ahead(self) -> None:
        self.cell = self.heading.step_from(self.cell)
