"""The kinds of algorithm, and the table that finds an algorithm by its name."""

import os
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial

from mazebot.algorithms.a_star import a_star, a_star_at_once
from mazebot.algorithms.ball_of_string import BallOfString
from mazebot.algorithms.dead_end_fill import dead_end_fill
from mazebot.algorithms.dijkstra import dijkstra, dijkstra_at_once
from mazebot.algorithms.engine.at_once import Floor, Walking, ball_of_string, random_mouse, tremaux
from mazebot.algorithms.engine.chooser import Chooser
from mazebot.algorithms.engine.planner import Route, Search
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.engine.walker import Walker
from mazebot.algorithms.explorer import explore
from mazebot.algorithms.flood_fill import flood_fill
from mazebot.algorithms.pledge import Pledge
from mazebot.algorithms.random_mouse import RandomMouse
from mazebot.algorithms.tremaux import Tremaux
from mazebot.algorithms.user.loading import DRIVE, PLAN, UserFile, is_user_algorithm, read_user_file
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.user_chooser import UserChooser
from mazebot.algorithms.user.user_planner import user_route, user_search
from mazebot.algorithms.wall_follower import StairFollower, WallFollower
from mazebot.algorithms.wave import wave, wave_at_once
from mazebot.core.errors import BadInputError, look_up
from mazebot.core.outcome import Verdict
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.graph import Graph
from mazebot.maze.cells.grid import Heading, Maze, Turn


@dataclass(frozen=True)
class AlongWalls:
    """An algorithm that follows walls from cell to cell, with one hand on the wall."""

    walker: type[Walker]
    hand: Turn
    on_stairs: Callable[[SeededRandom, State, Turn], Chooser] | None = None  # for several levels


@dataclass(frozen=True)
class ByJunctions:
    """An algorithm that chooses among the passages of a place."""

    chooser: Callable[[SeededRandom, State], Chooser]
    at_once: Callable[[Floor, Heading, SeededRandom], Walking] | None = None  # as a planner's


@dataclass(frozen=True)
class ByCells:
    """An algorithm that walks, and is told the maze's size and the goal's cell."""

    walk: Callable[[Maze, State], Generator[None, None, Verdict]]


@dataclass(frozen=True)
class ByMap:
    """An algorithm that explores by the map that it makes. A robot has its own strategy for it."""

    walk: Callable[[Maze, State], Generator[None, None, Verdict]]


@dataclass(frozen=True)
class Planner:
    """An algorithm that sees the whole maze."""

    search: Callable[[Graph, State], Search]
    at_once: Callable[[Graph], Route] | None = None  # the same search, faster and without steps

    def route(self, graph: Graph, _state: State | None = None) -> Route:
        """Return the route alone, without showing the steps of the search."""
        if self.at_once:
            return self.at_once(graph)
        search = self.search(graph, State())
        try:
            while True:
                next(search)
        except StopIteration as stop:
            return stop.value


class UserPlanner(Planner):
    """A user's `plan(maze)`. Its search and its `route` may raise `UserCodeError`."""

    def __init__(self, file: UserFile) -> None:
        super().__init__(partial(user_search, file))
        self._file = file

    def route(self, graph: Graph, state: State | None = None) -> Route:
        return user_route(self._file, graph, state or State())


@dataclass(frozen=True)
class ByVelocity:
    """A user's `drive(scan, odom)`, which commands the wheels itself."""

    file: UserFile


RobotAlgorithm = AlongWalls | ByJunctions | ByMap | Planner | ByVelocity
GridAlgorithm = AlongWalls | ByJunctions | ByMap | Planner | ByCells | MmsProgram
Algorithm = RobotAlgorithm | GridAlgorithm

ALGORITHMS: dict[str, Algorithm] = {
    "pledge": AlongWalls(Pledge, Turn.RIGHT),
    "pledge-left": AlongWalls(Pledge, Turn.LEFT),
    "tremaux": ByJunctions(Tremaux, tremaux),
    "wall-left": AlongWalls(WallFollower, Turn.LEFT, StairFollower),
    "wall-right": AlongWalls(WallFollower, Turn.RIGHT, StairFollower),
    "random-mouse": ByJunctions(RandomMouse, random_mouse),
    "ball-of-string": ByJunctions(BallOfString, ball_of_string),
    "explorer": ByMap(explore),
    "flood-fill": ByCells(flood_fill),
    "dead-end-fill": Planner(dead_end_fill),
    "wave": Planner(wave, wave_at_once),
    "a-star": Planner(a_star, a_star_at_once),
    "dijkstra": Planner(dijkstra, dijkstra_at_once),
}
FOR_ROBOTS = [name for name, algorithm in ALGORITHMS.items() if not isinstance(algorithm, ByCells)]
DEFAULT_ALGORITHM = "tremaux"  # it finds a goal inside too, and needs no map


def algorithm_named(name: str) -> Algorithm:
    """Return the algorithm with this name, or a user's algorithm if the name is a `.py` path."""
    if is_user_algorithm(name):
        file = read_user_file(os.path.expanduser(name))
        if file.function == DRIVE:
            return ByVelocity(file)
        return (
            UserPlanner(file) if file.function == PLAN else ByJunctions(partial(UserChooser, file))
        )
    key = name.lower().replace("é", "e").replace("a*", "a-star").replace("astar", "a-star")
    return look_up("algorithm", key, ALGORITHMS)


def robot_algorithm_named(name: str) -> RobotAlgorithm:
    algorithm = algorithm_named(name)
    if isinstance(algorithm, ByCells | MmsProgram):
        raise BadInputError(f"{name} needs cells, so it cannot drive a robot; try mazebot solve")
    return algorithm


def for_the_grid(algorithm: Algorithm) -> GridAlgorithm:
    if isinstance(algorithm, ByVelocity):
        raise BadInputError(f"{algorithm.file.name} drives by the lidar; try mazebot run")
    return algorithm
