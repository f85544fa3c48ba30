"""The lessons with a map: the player works on its cells first, and then walks the answer.

A planner takes its cells in one fixed order, but the player may pick any that is equally right. So
these lessons keep the map themselves. The walk is left to the judge.
"""

from abc import abstractmethod
from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work
from mazebot.play.campaign.level_mazes import MARSH_BY_HAND
from mazebot.play.cell_layers import Tint
from mazebot.play.judge import RightMove
from mazebot.play.runner import Runner

_WALKED_BY_HAND = 5  # moves


class MapLesson(Lesson):
    """A lesson in which cells are picked until `_pickable` has none left."""

    _picked_by_hand: int
    _pick_prompt: str
    _walk_prompt: str

    def __init__(self, runner: Runner, algorithm: Algorithm) -> None:
        super().__init__(runner, algorithm)
        self._layers = runner.layers
        self._prepare()
        self._picks = self._pickable()
        self._picked = 0

    @property
    def due(self) -> Work:
        return Work.PICK if self._picks else Work.MOVE

    @property
    def prompt(self) -> str:
        if not self._picks:
            return self._walk_prompt
        return self._pick_prompt

    @property
    def is_shown(self) -> bool:
        if self._picks:
            return self._picked >= self._picked_by_hand
        return self.runner.moves >= _WALKED_BY_HAND

    def allowed(self) -> dict[Act, str]:
        if self._picks:
            return {Act(Work.PICK, cell): why for cell, why in self._picks.items()}
        return super().allowed()

    def do(self, act: Act) -> None:
        if act.work is Work.MOVE:
            self.runner.step(act.what)
            return
        self._pick(act.what)
        self._picked += 1
        self._picks = self._pickable()

    @abstractmethod
    def _prepare(self) -> None:
        """Set the map up, as it is before the first pick."""

    @abstractmethod
    def _pickable(self) -> dict[Any, str]:
        """Return the cells that may be picked next, each with its reason."""

    @abstractmethod
    def _pick(self, cell: Any) -> None:
        """Do the algorithm's work on this cell."""


class FillLesson(MapLesson):
    """Dead-end filling. A pick fills a dead end back to its junction."""

    _picked_by_hand = 4
    _pick_prompt = "Click a dead end to fill it."
    _walk_prompt = "Now walk what is left."

    def _prepare(self) -> None:
        maze = self.runner.maze
        self._kept = {maze.start, *maze.ends()}
        cells = ((x, y) for y in range(maze.height) for x in range(maze.width))
        # Each cell that is not filled yet, with its neighbours that are not filled either.
        self._open = {cell: set(self.runner.ways(cell)) for cell in cells}

    def why_not(self, act: Act) -> str:
        if act.work is Work.MOVE:
            return "That step leads away from the goal."
        if act.what in self._kept:
            return "The start and the goal are never filled."
        if act.what not in self._open:
            return "That cell is filled already."
        return f"That cell has {len(self._open[act.what])} ways out. A dead end has only one."

    def _pickable(self) -> dict[Any, str]:
        return dict.fromkeys(filter(self._is_dead_end, self._open), "It has only one way out.")

    def _pick(self, cell: Any) -> None:
        while self._is_dead_end(cell):
            self._layers.tint[self._layers.at(cell)] = Tint.FILLED
            neighbours = self._open.pop(cell)
            if not neighbours:
                return
            (onward,) = neighbours
            self._open[onward].remove(cell)
            cell = onward

    def _reason_for(self, _right: RightMove) -> str:
        return "Keep to the way that is not filled"

    def _is_dead_end(self, cell: Any) -> bool:
        return cell in self._open and cell not in self._kept and len(self._open[cell]) <= 1


class WaveLesson(MapLesson):
    """The wave, from the goal. A pick gives the next number to a cell at its front."""

    _picked_by_hand = 6
    _pick_prompt = "Click a blank cell next to the goal, or next to the lowest number."
    _walk_prompt = "The wave has reached you. Walk down its numbers."

    def _prepare(self) -> None:
        self._settled: dict[Any, float] = {}
        self._queue = dict.fromkeys(self._ends, 0.0)
        for end in self._ends:
            self._pick(end)

    def why_not(self, act: Act) -> str:
        if act.work is Work.MOVE:
            return "There was a lower number next to you."
        if act.what in self._settled:
            return "That cell is done already."
        if act.what not in self._queue:
            return "No open way joins that cell to one that is done."
        return self._too_soon(self._queue[act.what], min(self._queue.values()))

    def _too_soon(self, number: float, lowest: float) -> str:
        return f"That cell would get {number:g}, but another cell must get {lowest:g} first."

    def _reason_to_pick(self, number: float) -> str:
        beside = f"a {number - 1:g}" if number > 1 else "the goal"
        return f"It is next to {beside}, so it gets {number:g}."

    def _pickable(self) -> dict[Any, str]:
        if self.runner.maze.start in self._settled:
            self._layers.frontier[:] = False
            return {}
        lowest = min(self._queue.values())
        return {cell: self._reason_to_pick(n) for cell, n in self._queue.items() if n == lowest}

    def _pick(self, cell: Any) -> None:
        number = self._queue.pop(cell)
        self._settled[cell] = number
        for beside in self.runner.ways(cell).keys() - self._settled.keys() - self._queue.keys():
            self._enqueue(beside, number)
        self._write(cell, number)
        self._layers.frontier[self._layers.at(cell)] = False

    def _enqueue(self, cell: Any, reached_from: float) -> None:
        self._queue[cell] = reached_from + 1

    def _write(self, cell: Any, number: float) -> None:
        self._layers.numbers[self._layers.at(cell)] = number
        self._layers.highest_number = max(self._layers.highest_number, number)

    def _reason_for(self, _right: RightMove) -> str:
        return "Walk down the numbers"


class DijkstraLesson(WaveLesson):
    """Dijkstra's algorithm: a wave whose queue is shown, with what each cell would cost."""

    _pick_prompt = "Click the pink cell with the lowest white number."
    _walk_prompt = "Your own cell is settled. Step to the lowest white number each time."
    _marsh_settled = 0

    @property
    def prompt(self) -> str:
        if self._is_marsh_due:
            return f"Marsh is costly, but its turn has come. {self._pick_prompt}"
        return super().prompt

    @property
    def is_shown(self) -> bool:
        return super().is_shown and not self._is_marsh_due

    def do(self, act: Act) -> None:
        if act.work is Work.PICK and self._cost_of(act.what) > 1:
            self._marsh_settled += 1
        super().do(act)

    @property
    def _is_marsh_due(self) -> bool:
        """Whether the game must stop, so that the player settles some marsh too."""
        is_next = any(self._cost_of(cell) > 1 for cell in self._picks)
        return is_next and self._marsh_settled < MARSH_BY_HAND

    def _cost_of(self, cell: Any) -> float:
        costs = self._layers.costs
        return 1 if costs is None else float(costs[self._layers.at(cell)])

    def _too_soon(self, number: float, lowest: float) -> str:
        return f"That cell costs {number:g}, and another pink one costs only {lowest:g}."

    def _reason_to_pick(self, number: float) -> str:
        return f"At {number:g} it is the cheapest pink cell, so no cheaper way to it is left."

    def _enqueue(self, cell: Any, reached_from: float) -> None:
        """A cost belongs to the cell that is entered, so the first way to it is the cheapest."""
        layers = self._layers
        self._queue[cell] = reached_from + self._cost_of(cell)
        self._write(cell, self._queue[cell])
        layers.frontier[layers.at(cell)] = True
