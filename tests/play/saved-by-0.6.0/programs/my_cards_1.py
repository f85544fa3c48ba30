"""A way through a maze, built from cards in mazebot's workshop. Change it as you like.

mazebot watch island --algorithm THIS_FILE.py
mazebot bench --algorithm THIS_FILE.py
ros2 launch mazebot gazebo.launch.py algorithm:=THIS_FILE.py
"""

from typing import Any

AHEAD, RIGHT, LEFT, BACK = 0, 1, -1, -2  # quarter turns


def play_a_card():
    """Your cards. The first that fits is played."""
    if me.counter == 0 and me.way(AHEAD):
        # Counter at 0, open ahead: step
        me.take(me.way(AHEAD))
    elif me.counter == 0:
        # Counter at 0: turn left
        me.turn(LEFT)
    elif me.way(RIGHT):
        # Open on the right: turn right and step
        me.take(me.way(RIGHT))
    elif me.way(AHEAD):
        # Open ahead: step
        me.take(me.way(AHEAD))
    else:
        # Always: turn left
        me.turn(LEFT)


def choose(place, ways):
    """Play cards until one takes a way. mazebot calls this at each place."""
    me.arrive(place, ways)
    for _ in range(abs(me.counter) + 8):
        play_a_card()
        if me.taken:
            return me.taken
    if me.has_been_everywhere():
        return None  # there is no way out
    raise RuntimeError("no card takes a step from here")


class Senses:
    """The mouse's or the robot's view of one place, with its turn counter.

    A robot's ways lie at any angle. Each is put on the nearest of four sides, and what is left
    over is carried on to the next place, so that the counter never drifts.
    """

    def __init__(self) -> None:
        self.counter = 0  # quarter turns since the start, right positive
        self.ways: list[Any] = []  # from right to left
        self.taken: Any = None  # the way by which it leaves this place
        self._slant = 0.0  # degrees by which it truly points to the left of its counter
        self._counters: dict[Any, int] = {}  # what the counter would read along each way
        self._slants: dict[Any, float] = {}
        self._has_new_way: dict[Any, bool] = {}  # for each place

    def arrive(self, place: Any, ways: list[Any]) -> None:
        self._place, self.ways, self.taken = place, ways, None
        self._has_new_way[place] = self.marked(0) is not None
        self._counters, self._slants = {}, {}
        for way in ways:
            side = min(max(round(-(self._slant + way.turn) / 90), BACK), RIGHT)
            self._counters[way] = self.counter + side
            self._slants[way] = self._slant + way.turn + 90 * side

    def way(self, side: int) -> Any:
        """The way on that side, or None at a wall."""
        return next((way for way in self.ways if self._side_of(way) == side), None)

    def marked(self, times: int) -> Any:
        """A way with so many chalk marks, or None."""
        return next((way for way in self.ways if way.times == times), None)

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

    def take(self, way: Any) -> None:
        self.turn(self._side_of(way))
        self.taken, self._slant = way, self._slants[way]
        others = (other for other in self.ways if other is not way)
        self._has_new_way[self._place] = any(other.times == 0 for other in others)

    def _side_of(self, way: Any) -> int:
        return (self._counters[way] - self.counter - BACK) % 4 + BACK


me = Senses()
