"""The lessons with a map: the player works on its cells first, and then walks the answer."""

from abc import abstractmethod
from typing import Any

from mazebot.algorithms.engine.walking import moved
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work, going
from mazebot.play.cell_layers import Tint
from mazebot.play.runner import Runner

_WALKED_BY_HAND = 5  # moves


class MapLesson(Lesson):
    """A lesson in which cells are picked until `_pickable` has none left."""

    _picked_by_hand: int
    _pick_prompt: str
    _walk_prompt: str

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self._sheet = runner.sheet
        self._picks = self._pickable()

    @property
    def due(self) -> Work:
        return Work.PICK if self._picks else Work.MOVE

    @property
    def prompt(self) -> str:
        if not self._picks:
            return self._walk_prompt
        return f"{self._pick_prompt} {self._picked_by_hand - self.chores_done} to go."

    @property
    def is_shown(self) -> bool:
        if self._picks:
            return self.chores_done >= self._picked_by_hand
        return self.runner.moves >= _WALKED_BY_HAND

    def allowed(self) -> dict[Act, str]:
        return {Act(Work.PICK, cell): why for cell, why in self._picks.items()} or self._moves()

    def do(self, act: Act) -> None:
        if act.work is Work.MOVE:
            self.runner.step(act.what)
            return
        self._pick(act.what)
        self.chores_done += 1
        self._picks = self._pickable()

    @abstractmethod
    def _pickable(self) -> dict[Any, str]:
        """Return the cells that may be picked next, each with its reason."""

    @abstractmethod
    def _pick(self, cell: Any) -> None: ...

    @abstractmethod
    def _moves(self) -> dict[Act, str]: ...


class FillLesson(MapLesson):
    """Dead-end filling. A pick fills a dead end back to its junction."""

    _picked_by_hand = 6
    _pick_prompt = "Pick a dead end to fill."
    _walk_prompt = "Now walk what is left."

    def __init__(self, runner: Runner) -> None:
        maze = runner.maze
        self._kept = {maze.start, *maze.ends()}
        cells = ((x, y) for y in range(maze.height) for x in range(maze.width))
        self._open = {cell: set(runner.ways(cell)) for cell in cells}  # those not yet filled
        super().__init__(runner)

    def why_not(self, act: Act) -> str:
        if act.work is Work.MOVE:
            is_back = moved(self.runner.cell, act.what) == self.runner.came_from
            return "That is the way you came." if is_back else "That way is filled."
        if act.what in self._kept:
            return "The start and the goal are never filled."
        if act.what not in self._open:
            return "That cell is filled already."
        return f"That cell has {len(self._open[act.what])} ways out. A dead end has only one."

    def _pickable(self) -> dict[Any, str]:
        return dict.fromkeys(filter(self._is_dead_end, self._open), "It has only one way out.")

    def _pick(self, cell: Any) -> None:
        while self._is_dead_end(cell):
            self._sheet.tint[self._sheet.at(cell)] = Tint.FILLED
            for beside in self._open.pop(filled := cell):
                self._open[cell := beside].remove(filled)

    def _moves(self) -> dict[Act, str]:
        runner = self.runner
        (cell, *_) = self._open[runner.cell] - {runner.came_from}
        return going(runner.ways()[cell], "Every other way is filled")

    def _is_dead_end(self, cell: Any) -> bool:
        return cell in self._open and cell not in self._kept and len(self._open[cell]) <= 1


class WaveLesson(MapLesson):
    """The wave, from the goal. A pick gives the next number to a cell at its front."""

    _picked_by_hand = 10
    _pick_prompt = "Pick a blank cell next to the lowest number that has one."
    _walk_prompt = "The wave has reached you. Walk down its numbers."

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self._sheet = runner.sheet
        self._settled: dict[Any, float] = {}
        self._queue = dict.fromkeys(runner.maze.ends(), 0.0)
        for end in runner.maze.ends():
            self._pick(end)
        super().__init__(runner)

    def why_not(self, act: Act) -> str:
        if act.work is Work.MOVE:
            lowest = min(self._numbers_round().values())
            return f"The lowest number next to you is {lowest:g}. Step there."
        if act.what in self._settled:
            return "That cell is done already."
        if act.what not in self._queue:
            return "No open way joins that cell to one that is done."
        return self._too_soon(self._queue[act.what], min(self._queue.values()))

    def _too_soon(self, number: float, lowest: float) -> str:
        return f"That cell would get {number:g}, but another still waits for its {lowest:g}."

    def _reason(self, number: float) -> str:
        beside = f"a {number - 1:g}" if number > 1 else "the goal"
        return f"It is next to {beside}, so it gets {number:g}."

    def _pickable(self) -> dict[Any, str]:
        if self.runner.maze.start in self._settled:
            self._sheet.frontier[:] = False
            return {}
        lowest = min(self._queue.values())
        return {cell: self._reason(n) for cell, n in self._queue.items() if n == lowest}

    def _pick(self, cell: Any) -> None:
        number = self._settled[cell] = self._queue.pop(cell)
        for beside in self.runner.ways(cell).keys() - self._settled.keys() - self._queue.keys():
            self._enqueue(beside, number)
        self._write(cell, number)
        self._sheet.frontier[self._sheet.at(cell)] = False

    def _enqueue(self, cell: Any, reached_from: float) -> None:
        self._queue[cell] = reached_from + 1

    def _write(self, cell: Any, number: float) -> None:
        self._sheet.numbers[self._sheet.at(cell)] = number
        self._sheet.highest_number = max(self._sheet.highest_number, number)

    def _numbers_round(self) -> dict[Any, float]:
        return {cell: self._settled[cell] for cell in self.runner.ways() if cell in self._settled}

    def _moves(self) -> dict[Act, str]:
        numbers = self._numbers_round()
        ways = self.runner.ways()
        lowest = min(numbers.values())
        why = f"The lowest number next to you is {lowest:g}"
        lower = (going(ways[cell], why) for cell, number in numbers.items() if number == lowest)
        return {act: text for one in lower for act, text in one.items()}


class DijkstraLesson(WaveLesson):
    """Dijkstra's algorithm: a wave whose queue is shown, with what each cell would cost."""

    _pick_prompt = "Pick the pink cell with the lowest white number."
    _walk_prompt = "Your own cell is settled. Step to the lowest white number each time."

    def _too_soon(self, number: float, lowest: float) -> str:
        return f"That cell costs {number:g}, and one in the queue costs only {lowest:g}."

    def _reason(self, number: float) -> str:
        return f"At {number:g} it is the cheapest in the queue, so no cheaper way to it is left."

    def _enqueue(self, cell: Any, reached_from: float) -> None:
        """A cost belongs to the cell that is entered, so the first way to it is the cheapest."""
        sheet = self._sheet
        cost = 1 if sheet.costs is None else float(sheet.costs[sheet.at(cell)])
        self._queue[cell] = reached_from + cost
        self._write(cell, self._queue[cell])
        sheet.frontier[sheet.at(cell)] = True
