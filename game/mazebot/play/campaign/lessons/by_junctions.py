"""The lessons of choosing at junctions: the mouse, Trémaux's chalk, and the ball of string."""

from mazebot.algorithms import ball_of_string, tremaux
from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.rule import Rule
from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work
from mazebot.play.judge import RightMove
from mazebot.play.runner import Runner

_CHALK_REASONS: dict[Rule | None, str] = {
    tremaux.DEAD_END: "This is a dead end",
    tremaux.KNOWN_JUNCTION: "A new way has led you to old chalk",
    tremaux.TAKE_UNMARKED: "There is a way with no mark",
    tremaux.TAKE_ONCE_MARKED: "Every way here is marked, and one has only one mark",
}
_NEW_FLOOR_REASONS = {  # by the turn, in degrees to the left
    -90: "There is new floor on your right",
    0: "No new floor is on your right, but some is ahead",
    90: "No new floor is on your right or ahead, but some is on your left",
}


class MouseLesson(Lesson):
    """The first walk, in which the player may go anywhere."""

    has_rule = False

    def allowed(self) -> dict[Act, str]:
        return {Act(Work.MOVE, move): "" for move in self.runner.ways().values()}

    def _reason_for(self, _right: RightMove) -> str:
        return "Any way will do"


class ChalkLesson(Lesson):
    """Trémaux's rule. The goal is in the last passage, so each loop leads to the player's chalk."""

    def __init__(self, runner: Runner, algorithm: Algorithm) -> None:
        super().__init__(runner, algorithm)
        maze = runner.maze
        assert isinstance(maze, Maze)
        self._passages = sum(len(maze.neighbours(cell)) for cell in maze.cells()) // 2

    @property
    def is_over(self) -> bool:
        return len(self.runner.marks) == self._passages

    @property
    def prompt(self) -> str:
        return f"Passages left to try: {self._passages - len(self.runner.marks)}."

    def _reason_for(self, right: RightMove) -> str:
        return _CHALK_REASONS[right.rule]


class StringLesson(Lesson):
    """The ball of string: new floor to the right, else ahead, else left, and else back."""

    def _reason_for(self, right: RightMove) -> str:
        if right.rule == ball_of_string.WIND_IN:
            return "No new floor is here, and the string leads back"
        return _NEW_FLOOR_REASONS.get(round(right.turn), "The only new floor is behind")
