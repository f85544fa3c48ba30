"""The explorer: it looks down every corridor, so its map holds more than it has walked.

An edge of the map is a seen cell that opens into an unseen one. Go by the shortest known way to the
best edge. That is the nearest one or, with a goal, the one that promises the shortest way to the
goal. A dead end that has been seen to its end has no edge, so it is skipped. On a robot,
`pilot/exploration/frontiers.py` does the same on the lidar's map.
"""

from heapq import heappop, heappush

from mazebot.algorithms.engine.algorithm import ByMap, Moves
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import sides_of
from mazebot.maze.cells.grid import Cell, Maze

TO_FINISH = Rule("The finish is on the map: go there", "the finish is on its map: going there")
TO_EDGE = Rule("Else go to the map's nearest edge", "heading for the edge of its map")

SEEN_ALL = Verdict(Outcome.NO_EXIT, Cause.SEARCHED_EVERYWHERE, "it has seen all that it can reach")
GOAL_WEIGHT = 2.5  # a way through a maze is longer than the straight line


def explore(maze: Maze, state: State) -> Moves:
    """Walk to one edge of the map after another, and pause after each move."""
    known = _KnownMap(maze)
    route: list[Cell] = []  # last cell first
    cell = maze.start
    while True:
        known.look_from(cell)
        if not route or not known.is_worth_going_to(route[0]):
            route = known.route_to_best_edge(cell)
            if not route:
                return SEEN_ALL
        state.apply(TO_FINISH if route[0] in known.ends else TO_EDGE)
        cell = route.pop()
        state.cell = cell
        yield


class _KnownMap:
    """The cells that the explorer has seen."""

    def __init__(self, maze: Maze) -> None:
        self._open_sides = sides_of(maze)
        self._goal = min(maze.goals, default=None)
        self._all_ends = maze.ends()
        self.ends: set[Cell] = set()  # those that have been seen
        self._edges: dict[Cell, int] = {}  # how many unseen cells each opens into
        self._neighbours: dict[Cell, list[Cell]] = {}  # each seen cell's seen neighbours
        self._guess: dict[Cell, float] = {}  # how many moves may be left from each seen cell
        self._looked_from: set[Cell] = set()

    def is_worth_going_to(self, cell: Cell) -> bool:
        return cell in self.ends or cell in self._edges

    def look_from(self, cell: Cell) -> None:
        """See every cell that is in a straight, open line from this one."""
        if cell in self._looked_from:
            return
        self._looked_from.add(cell)
        self._see(cell)
        for heading in self._open_sides(cell):
            far = cell
            while heading in self._open_sides(far):
                far = heading.step_from(far)
                self._see(far)

    def route_to_best_edge(self, start: Cell) -> list[Cell]:
        """Return the route to the best edge, last cell first. A seen end beats any edge."""
        wanted = self.ends or self._edges
        came_from = {start: start}
        queue = [(0.0, 0, start)]  # (moves + guess, moves, cell)
        while queue:
            _, moves, cell = heappop(queue)
            if cell in wanted:
                return _route_back(cell, start, came_from)
            for neighbour in self._neighbours[cell]:
                if neighbour not in came_from:
                    came_from[neighbour] = cell
                    guess = 0.0 if self.ends else self._guess[neighbour]
                    heappush(queue, (moves + 1 + guess, moves + 1, neighbour))
        return []

    def _see(self, cell: Cell) -> None:
        if cell in self._neighbours:
            return
        beside = [side.step_from(cell) for side in self._open_sides(cell)]
        seen = [other for other in beside if other in self._neighbours]
        self._neighbours[cell] = seen
        for other in seen:
            self._neighbours[other].append(cell)
            self._edges[other] -= 1
            if self._edges[other] == 0:
                del self._edges[other]
        if len(beside) > len(seen):
            self._edges[cell] = len(beside) - len(seen)
        if cell in self._all_ends:
            self.ends.add(cell)
        to_goal = abs(complex(*self._goal) - complex(*cell)) if self._goal else 0
        self._guess[cell] = GOAL_WEIGHT * to_goal


def _route_back(cell: Cell, start: Cell, came_from: dict[Cell, Cell]) -> list[Cell]:
    """Return the cells from `cell` back to the one after the start."""
    route = [cell]
    while came_from[route[-1]] != start:
        route.append(came_from[route[-1]])
    return route


EXPLORER = ByMap(explore, name="explorer", title="Explorer", rules=(TO_FINISH, TO_EDGE))
