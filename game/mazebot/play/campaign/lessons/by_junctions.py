"""The lessons of choosing at junctions: the mouse, Trémaux's chalk, and the ball of string."""

from typing import Any

from mazebot.algorithms.engine.walking import moved, ways_of
from mazebot.play.campaign.lessons.lesson import Act, Lesson, Work, going
from mazebot.play.runner import Runner

_CHALKED_BY_HAND = 4  # passages, and then the first that needs a second mark


class MouseLesson(Lesson):
    """Any way onward is right. It turns back only at a dead end."""

    def allowed(self) -> dict[Act, str]:
        ways = self.runner.ways()
        onward = [cell for cell in ways if cell != self.runner.came_from]
        why = "Any way onward will do" if onward else "This is a dead end"
        return _any_of(self.runner, onward or [*ways], why)

    def why_not(self, _act: Act) -> str:
        return "A mouse turns back only at a dead end."


class ChalkLesson(Lesson):
    """Trémaux's rule. Any unmarked passage is right, and the player makes the first marks."""

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self._is_unchalked = self._has_marked_twice = False

    @property
    def due(self) -> Work:
        return Work.CHALK if self._is_unchalked else Work.MOVE

    @property
    def prompt(self) -> str:
        if self.chores_done >= _CHALKED_BY_HAND and not self._is_unchalked:
            return "You have the idea. The chalk now marks new passages by itself."
        again = " again" * (self._marks_to(self.runner.came_from) > 1)
        return f"Press «C» to chalk the passage behind you{again}." * self._is_unchalked

    @property
    def is_shown(self) -> bool:
        is_known = self._has_marked_twice or self._marks_to(self.runner.came_from) == 1
        return self._is_unchalked and self.chores_done >= _CHALKED_BY_HAND and is_known

    def allowed(self) -> dict[Act, str]:
        if self._is_unchalked:
            return {Act(Work.CHALK): "Each passage gets a mark whenever you walk it."}
        runner = self.runner
        back = self.runner.came_from
        onward = [cell for cell in runner.ways() if cell != back]
        unmarked = [cell for cell in onward if not self._marks_to(cell)]
        if self._marks_to(back) == 1 and not onward:
            return _any_of(runner, [back], "This is a dead end")
        if self._marks_to(back) == 1 and unmarked != onward:
            return _any_of(runner, [back], "A new passage has led you to old marks")
        if unmarked:
            return _any_of(runner, unmarked, "There is an unmarked passage here")
        once = [cell for cell in onward if self._marks_to(cell) == 1]
        return _any_of(runner, once, "No passage here is unmarked, and one has a single mark")

    def why_not(self, act: Act) -> str:
        is_spent = self._marks_to(moved(self.runner.cell, act.what)) == 2
        return "No passage is walked a third time. " * is_spent + super().why_not(act)

    def do(self, act: Act) -> None:
        runner = self.runner
        sheet = self.runner.sheet
        if act.work is Work.MOVE:
            runner.step(act.what)
        else:
            self.chores_done += 1
            self._has_marked_twice |= self._marks_to(runner.came_from) == 2
        self._is_unchalked = act.work is Work.MOVE
        drawn = self._marks_to(runner.came_from) - self._is_unchalked
        sheet.set_passage(sheet.chalk, runner.came_from, runner.cell, drawn)

    def _marks_to(self, cell: Any) -> int:
        return self.runner.marks[frozenset((self.runner.cell, cell))]


class StringLesson(Lesson):
    """The ball of string: new floor to the right, else ahead, else left, and else back."""

    def allowed(self) -> dict[Act, str]:
        runner = self.runner
        ways = ways_of(runner.cell, runner.ways(), runner.last_move)
        new = [way for way in ways if way.to not in runner.visited]
        if not new:
            return _any_of(
                runner, [[*runner.string][-2]], "No new floor is here. Follow the string"
            )
        way = min(new, key=lambda way: way.turn)
        why = {
            -90: "There is new floor on your right",
            0: "No new floor is on your right, but some is ahead",
            90: "No new floor is on your right or ahead, but some is on your left",
        }
        return _any_of(runner, [way.to], why.get(round(way.turn), "The only new floor is behind"))


def _any_of(runner: Runner, cells: list[Any], why: str) -> dict[Act, str]:
    ways = runner.ways()
    return {act: text for cell in cells for act, text in going(ways[cell], why).items()}
