"""The lessons of choosing at junctions: the mouse, Trémaux's chalk, and the ball of string."""

from typing import Any

from mazebot.algorithms import ball_of_string, random_mouse, tremaux
from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.grid_walk import moved
from mazebot.algorithms.engine.rule import Rule
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work
from mazebot.play.judge import RightMove
from mazebot.play.runner import Runner

_CHALKED_BY_HAND = 4  # passages, and then the first that needs a second mark

_CHALK_REASONS: dict[Rule | None, str] = {
    tremaux.DEAD_END: "This is a dead end",
    tremaux.KNOWN_JUNCTION: "A new passage has led you to old marks",
    tremaux.TAKE_UNMARKED: "There is an unmarked passage here",
    tremaux.TAKE_ONCE_MARKED: "No passage here is unmarked, and one has a single mark",
}
_NEW_FLOOR_REASONS = {  # by the turn, in degrees to the left
    -90: "There is new floor on your right",
    0: "No new floor is on your right, but some is ahead",
    90: "No new floor is on your right or ahead, but some is on your left",
}


class MouseLesson(Lesson):
    """The random mouse. Any way onward is right, and it turns back only at a dead end."""

    def why_not(self, _act: Act) -> str:
        return "A mouse turns back only at a dead end."

    def _reason_for(self, right: RightMove) -> str:
        if right.rule == random_mouse.DEAD_END:
            return "This is a dead end"
        return "Any way onward will do"


class ChalkLesson(Lesson):
    """Trémaux's rule. Any unmarked passage is right, and the player makes the first marks."""

    def __init__(self, runner: Runner, algorithm: Algorithm) -> None:
        super().__init__(runner, algorithm)
        self._must_chalk = False  # the passage that was just walked
        self._has_marked_twice = False

    @property
    def due(self) -> Work:
        return Work.CHALK if self._must_chalk else Work.MOVE

    @property
    def prompt(self) -> str:
        if self._must_chalk:
            again = " again" if self._marks_behind == 2 else ""
            return f"Press «C» to chalk the passage behind you{again}."
        if self.chores_done >= _CHALKED_BY_HAND:
            return "You have the idea. The game now chalks new passages for you."
        return ""

    @property
    def is_shown(self) -> bool:
        has_done_one_like_it = self._marks_behind == 1 or self._has_marked_twice
        return self._must_chalk and self.chores_done >= _CHALKED_BY_HAND and has_done_one_like_it

    def allowed(self) -> dict[Act, str]:
        if self._must_chalk:
            return {Act(Work.CHALK): "Each passage gets a mark whenever you walk it."}
        return super().allowed()

    def why_not(self, act: Act) -> str:
        why = super().why_not(act)
        if self._marks_to(moved(self.runner.cell, act.what)) == 2:
            return f"No passage is walked a third time. {why}"
        return why

    def do(self, act: Act) -> None:
        if act.work is Work.MOVE:
            self.runner.step(act.what)
            self._must_chalk = True
            self._draw_behind(self._marks_behind - 1)  # the new mark is the player's to make
            return
        self._must_chalk = False
        self.chores_done += 1
        if self._marks_behind == 2:
            self._has_marked_twice = True
        self._draw_behind(self._marks_behind)

    def _reason_for(self, right: RightMove) -> str:
        return _CHALK_REASONS[right.rule]

    @property
    def _marks_behind(self) -> int:
        return self._marks_to(self.runner.came_from)

    def _marks_to(self, cell: Any) -> int:
        return self.runner.marks[frozenset((self.runner.cell, cell))]

    def _draw_behind(self, marks: int) -> None:
        layers = self.runner.layers
        layers.set_passage(layers.chalk, self.runner.came_from, self.runner.cell, marks)


class StringLesson(Lesson):
    """The ball of string: new floor to the right, else ahead, else left, and else back."""

    def _reason_for(self, right: RightMove) -> str:
        if right.rule == ball_of_string.WIND_IN:
            return "No new floor is here. Follow the string"
        return _NEW_FLOOR_REASONS.get(round(right.turn), "The only new floor is behind")
