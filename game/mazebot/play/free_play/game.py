"""The rules and the state of a game on foot."""

from dataclasses import dataclass

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.on_grid import solve
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import Grid, Tower
from mazebot.play.debugger.playback import Playback, playback_of
from mazebot.play.debugger.record import LiveSteps
from mazebot.play.free_play.hints import NO_WAY, Hint, hint_for
from mazebot.play.runner import Fog, Runner

RIVAL_PACE = 2  # moves a second; a beginner makes about four

_PLANNING_PACE = 1.2  # steps a second, for each cell of the maze's width and height
_PLANNING_BUDGET = 0.0015  # s of each frame that planning may use


@dataclass(frozen=True)
class Rules:
    """The settings of a game on foot: the maze, the algorithm, the fog and any rival."""

    maze: Grid
    algorithm: Algorithm  # the player gets its tools and hints
    fog: Fog
    seed: int = 0
    rival: Algorithm | None = None
    rival_pace: float = RIVAL_PACE  # moves a second


class Game:
    """The state of one game on foot: the player, any rival, the clock and the hint."""

    def __init__(self, rules: Rules) -> None:
        if isinstance(rules.maze, Maze):
            rules.maze.require_ends()
        if rules.maze.start in rules.maze.ends():
            raise BadInputError("this maze starts where it ends; move its start or its exit")
        algorithm = rules.algorithm
        if isinstance(rules.maze, Tower) and algorithm.follows_walls:
            raise BadInputError(f"{algorithm.title} gives no hints on stairs; try Trémaux")
        self.rules = rules
        self.player = Runner(rules.maze, algorithm.tools, rules.fog, algorithm.hand)
        self.rival: Playback | None = None
        if rules.rival:
            self.rival = playback_of(rules.maze, rules.rival, rules.seed, in_real_time=True)
        self.planner: Playback | None = None
        self.time = 0.0  # s since the first move
        self.hint: Hint | None = None  # None while hints are off
        self.has_had_hints = False
        self._ends = rules.maze.ends()

    @property
    def is_over(self) -> bool:
        return self.player.cell in self._ends or self.rival_is_out

    @property
    def rival_is_out(self) -> bool:
        return self.rival is not None and self.rival.runner.cell in self._ends

    @property
    def can_plan(self) -> bool:
        return self.rules.fog is Fog.NONE and self.rules.algorithm.needs_map

    def move(self, move: Move) -> bool:
        has_moved = not self.is_over and self.player.step(move)
        if has_moved and self.hint:
            self.hint = None if self.is_over else self._hint_here()
        return has_moved

    def toggle_hints(self) -> None:
        if not self.is_over:
            self.hint = None if self.hint else self._hint_here()
            self.has_had_hints = True

    def plan(self) -> None:
        """Start the planner, which searches from the goal back to the player.

        In that direction, its numbers get smaller along the player's way to the goal.
        """
        maze = self.rules.maze
        here = self.player.cell
        layers = self.player.layers
        route = solve(maze, self.rules.algorithm, start=here).route
        if not route:
            raise BadInputError(NO_WAY)
        layers.wipe_plan()
        backwards = LiveSteps(maze.between(route[-1], here), self.rules.algorithm)
        self.planner = Playback(backwards, layers=layers)

    def advance(self, seconds: float) -> None:
        if self.planner:
            sides = sum(self.player.layers.inside.shape)
            self.planner.advance(seconds * sides * _PLANNING_PACE, _PLANNING_BUDGET)
        if self.player.moves and not self.is_over:
            self.time += seconds
            rival = self.rival
            due = int(self.time * self.rules.rival_pace)
            while rival and rival.runner.moves < due and rival.step():
                pass  # turning on the spot is free, as it is for the player

    def _hint_here(self) -> Hint:
        return hint_for(self.player, self.rules.algorithm, self.rules.seed)
