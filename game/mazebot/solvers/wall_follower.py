"""Keep one hand on the wall. That leads out only if this wall is joined to the exit's."""

from mazebot.outcome import Outcome, Verdict
from mazebot.solvers.walker import ENCLOSED, IsOpen, Walker

ON_AN_ISLAND = Verdict(Outcome.GAVE_UP, "it is circling an island")


class WallFollower(Walker):
    def step(self, is_open: IsOpen) -> None:
        if not self.following and is_open(self.heading.turned(self.hand)):
            self.walk_until_wall(is_open)
            return
        self.following = True
        self.follow_wall(is_open)
        if lap := self.completed_lap():
            self.verdict = ON_AN_ISLAND if lap is self.hand else ENCLOSED
