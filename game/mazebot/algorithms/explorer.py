"""The explorer: it looks down every corridor, so its map holds more than it has walked.

An edge of the map is a seen cell that opens into an unseen one. Go by the shortest known way to the
best edge. That is the nearest one or, with a goal, the one that promises the shortest way to the
goal. A dead end that has been seen to its end has no edge, so it is skipped. On a robot,
`pilot/exploration/frontiers.py` does the same on the lidar's map.
"""

from collections.abc import Generator
from heapq import heappop, heappush

from mazebot.algorithms.engine.algorithm import ByMap
from mazebot.algorithms.engine.rule import Rule
from mazebot.algorithms.engine.state import State
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import sides_of
from mazebot.maze.cells.grid import Cell, Heading, Maze

TO_FINISH = Rule("The finish is on the map: go there", "the finish is on its map: going there")
TO_EDGE = Rule("Else go to the map's nearest edge", "heading for the edge of its map")

SEEN_ALL = Verdict(Outcome.NO_EXIT, Cause.SEARCHED_EVERYWHERE, "it has seen all that it can reach")
GOAL_WEIGHT = 2.5  # a way through a maze is longer than the straight line


def explore(maze: Maze, state: State) -> Generator[None, None, Verdict]:
    known = _KnownMap(maze)
    route = list[int]()
    node = known.node_of(maze.start)
    while True:
        known.look_from(node)
        if not route or not (route[0] in known.ends or route[0] in known.edges):
            route = known.to_best_edge(node)
            if not route:
                return SEEN_ALL
        state.apply(TO_FINISH if route[0] in known.ends else TO_EDGE)
        node = route.pop()
        state.cell = divmod(node, maze.height)
        yield


class _KnownMap:
    """The cells that have been seen, numbered column by column."""

    def __init__(self, maze: Maze) -> None:
        self._height = maze.height
        self._sides = sides_of(maze)
        self._goal = min(maze.goals, default=None)
        self._all_ends = maze.ends()
        self._jumps = {side: self.node_of(side.value) for side in Heading}
        self.ends: set[int] = set()
        self.edges: dict[int, int] = {}  # how many unseen cells each opens into
        self._joined: dict[int, list[int]] = {}  # each seen cell's seen neighbours
        self._promise: dict[int, float] = {}  # the moves that are guessed to be left from each
        self._looked_from: set[int] = set()

    def node_of(self, cell: Cell) -> int:
        return cell[0] * self._height + cell[1]

    def look_from(self, node: int) -> None:
        """See every cell that is in a straight, open line from this one."""
        if node in self._looked_from:
            return
        self._looked_from.add(node)
        cell = divmod(node, self._height)
        self._see(cell)
        for heading in self._sides(cell):
            far = cell
            while heading in self._sides(far):
                self._see(far := heading.step_from(far))

    def to_best_edge(self, start: int) -> list[int]:
        """Return the route to the best edge, last cell first. A seen end beats any edge."""
        wanted = self.ends or self.edges
        joined = self._joined
        promise = dict.fromkeys(joined, 0.0) if self.ends else self._promise
        came_from = {start: start}
        queue = [(0.0, 0, start)]
        while queue:
            _, moves, node = heappop(queue)
            if node in wanted:
                route = [node]
                while (node := came_from[node]) != start:
                    route.append(node)
                return route
            moves += 1
            for other in joined[node]:
                if other not in came_from:
                    came_from[other] = node
                    heappush(queue, (moves + promise[other], moves, other))
        return []

    def _see(self, cell: Cell) -> None:
        if (node := cell[0] * self._height + cell[1]) in self._joined:
            return
        beside = [node + self._jumps[side] for side in self._sides(cell)]
        seen = self._joined[node] = [other for other in beside if other in self._joined]
        for other in seen:
            self._joined[other].append(node)
            if left := self.edges.pop(other) - 1:
                self.edges[other] = left
        if len(beside) > len(seen):
            self.edges[node] = len(beside) - len(seen)
        if cell in self._all_ends:
            self.ends.add(node)
        to_goal = abs(complex(*self._goal) - complex(*cell)) if self._goal else 0
        self._promise[node] = GOAL_WEIGHT * to_goal


EXPLORER = ByMap(explore, name="explorer", title="Explorer", rules=(TO_FINISH, TO_EDGE))
