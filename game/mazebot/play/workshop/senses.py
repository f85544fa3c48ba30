"""What a program of cards can sense and do. `Senses` is copied into each program that is saved."""

from typing import Any

# The sides, in quarter turns to the right.
AHEAD = 0
RIGHT = 1
LEFT = -1
BACK = -2


class Senses:
    """The mouse's or the robot's view of one place, with its turn counter.

    A robot's ways lie at any angle. Each is put on the nearest of four sides, and what is left
    over is carried on to the next place, so that the counter never drifts.
    """

    def __init__(self) -> None:
        self.counter = 0  # quarter turns since the start, right positive
        self.ways: list[Any] = []  # from right to left
        self.taken: Any = None  # the way by which it leaves this place
        self._hand: int | None = None  # the side, left or right, that it has looked to first
        self._slant = 0.0  # degrees by which it truly points to the left of its counter
        self._counters: dict[Any, int] = {}  # what the counter would read along each way
        self._slants: dict[Any, float] = {}
        self._has_new_way: dict[Any, bool] = {}  # for each place

    def arrive(self, place: Any, ways: list[Any]) -> None:
        self._place = place
        self.ways = ways
        self.taken = None
        self._has_new_way[place] = self.way_with(marks=0) is not None
        self._counters = {}
        self._slants = {}
        leftmost = LEFT if self.way_back() else BACK  # however sharp a bend, it is no way back
        for way in ways:
            nearest = round(-(self._slant + way.turn) / 90)
            side = BACK if way.is_back else min(max(nearest, leftmost), RIGHT)
            self._counters[way] = self.counter + side
            self._slants[way] = self._slant + way.turn + 90 * side

    def is_open(self, side: int) -> bool:
        if self._hand is None and side in (LEFT, RIGHT):
            self._hand = side
        return self._way_on(side) is not None

    def way_with(self, marks: int) -> Any:
        """The rightmost way with so many chalk marks, or None."""
        return next((way for way in self.ways if way.times == marks), None)

    def new_way_towards_goal(self) -> Any:
        """The unmarked way that points most nearly at the goal. None if all lead away from it."""
        new = [way for way in self.ways if way.times == 0 and way.off_goal is not None]
        nearer = [way for way in new if way.off_goal < 90]
        return min(nearer, key=lambda way: way.off_goal, default=None)

    def way_back(self) -> Any:
        return next((way for way in self.ways if way.is_back), None)

    def faces_north(self) -> bool:
        """North is the way that it faced at the start."""
        return self.counter % 4 == 0

    def has_met_old_chalk(self) -> bool:
        """Whether it came by a new passage, and another one here is marked."""
        is_new = self.way_back() is not None and self.way_back().times == 1
        return is_new and any(way.times for way in self.ways if not way.is_back)

    def has_been_everywhere(self) -> bool:
        return not any(self._has_new_way.values())

    def turn(self, side: int) -> None:
        self.counter += side

    def step(self, side: int) -> None:
        """Turn to that side, and step. To turn back is two left turns."""
        self.take(self._way_on(side))

    def take(self, way: Any) -> None:
        self.turn(self._side_of(way))
        self.taken = way
        self._slant = self._slants[way]
        others = (other for other in self.ways if other is not way)
        self._has_new_way[self._place] = any(other.times == 0 for other in others)

    def _way_on(self, side: int) -> Any:
        """Of several ways on that side, the one nearest to its hand. None at a wall."""
        ways = self.ways[::-1] if self._hand == LEFT else self.ways
        return next((way for way in ways if self._side_of(way) == side), None)

    def _side_of(self, way: Any) -> int:
        return (self._counters[way] - self.counter - BACK) % 4 + BACK
