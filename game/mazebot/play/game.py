"""One person's go at one maze."""

from collections.abc import Iterable
from dataclasses import dataclass

from mazebot.maze.graph import Move
from mazebot.play.hints import Hint, hint_for
from mazebot.play.playback import Playback
from mazebot.play.runner import Fog, Runner
from mazebot.play.sheet import Grid
from mazebot.play.tricks import TRICKS, Tool
from mazebot.solvers.catalogue import Planner

_PLANNING_PACE = 14  # steps a second


@dataclass(frozen=True)
class Rules:
    maze: Grid
    trick: str  # that hints come from. A planner can also be set to work on the player's map
    tools: Iterable[Tool]
    fog: Fog
    seed: int = 0
    rival: str | None = None
    rival_pace: float = 4  # moves a second


class Game:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.tools = rules, set(rules.tools)
        self.player = Runner(rules.maze, rules.fog)
        self.rival = Playback(rules.maze, rules.rival, rules.seed) if rules.rival else None
        self.planner: Playback | None = None
        self.time = 0.0  # s since the first move
        self.hint: Hint | None = None  # while hints are on
        self.has_had_hints = False
        self._ends = rules.maze.ends()

    @property
    def is_over(self) -> bool:
        return self.player.cell in self._ends

    @property
    def rival_is_out(self) -> bool:
        return self.rival is not None and self.rival.runner.cell in self._ends

    @property
    def can_plan(self) -> bool:
        return self.planner is None and isinstance(TRICKS[self.rules.trick], Planner)

    def move(self, move: Move) -> bool:
        has_moved = not self.is_over and self.player.step(move)
        if has_moved and self.hint:
            self.hint = None if self.is_over else self._hint_here()
        return has_moved

    def toggle_hints(self) -> None:
        self.hint = None if self.hint else self._hint_here()
        self.has_had_hints = True

    def plan(self) -> None:
        """From the goal back to the player, so that the numbers fall on the way there."""
        backwards = self.rules.maze.between(min(self._ends), self.player.cell)
        self.planner = Playback(backwards, self.rules.trick, sheet=self.player.sheet)

    def advance(self, seconds: float) -> None:
        if self.planner:
            self.planner.advance(seconds, _PLANNING_PACE)
        if self.player.moves and not self.is_over:
            self.time += seconds
            rival, due = self.rival, int(self.time * self.rules.rival_pace)
            while rival and not rival.solution and rival.runner.moves < due:
                rival.step()  # turning on the spot is free, as it is for the player

    def _hint_here(self) -> Hint:
        return hint_for(self.player, self.rules.trick, self.rules.seed)
