"""Run a user's `choose(place, ways)`."""

from collections.abc import Hashable, Sequence

from mazebot.algorithms.engine.chooser import Way
from mazebot.algorithms.engine.state import State
from mazebot.algorithms.user.loading import UserCodeError, UserFile
from mazebot.algorithms.user.offered_ways import OfferingChooser, UserWay
from mazebot.algorithms.user.sandbox import function_of
from mazebot.algorithms.user.tracing import Layer
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.core.seeded_random import SeededRandom


class UserChooser(OfferingChooser):
    """A chooser that asks the function `choose` in the user's file."""

    def __init__(self, file: UserFile, rng: SeededRandom, state: State) -> None:
        super().__init__(rng, state)
        self._name = file.name
        self._tracer = state.tracer
        self._function = function_of(file, rng.below(2**32), state.tracer, self._cell_of)
        self._places: list[Hashable] = []
        self._unvisited: set[Hashable] = set()  # places, or on a robot the passages to them

    def max_moves(self, cells: int) -> int:
        return max(min(20 * cells**2, 200_000), 10 * cells)

    @property
    def dice(self) -> object:
        """A value that changes whenever the user's code draws a random number."""
        return self._function.random_state

    def arrive(self, place: Hashable) -> None:
        super().arrive(place)
        if self._here == len(self._places):
            self._places.append(place)
            self._unvisited.discard(place)
            if self._tracer:
                self._tracer.draw(Layer.PLACE, place, self._here)
        if self._tracer and self._came_by is not None:
            self._tracer.end_step()

    def _choose(self, ways: Sequence[Way], onward: Sequence[Way]) -> Way | Verdict:
        offered = self._offer(ways)
        self._unvisited.difference_update(way.passage for way in ways)
        for way in ways:
            if way.to not in self._numbers:
                self._unvisited.add(way.passage if way.to is None else way.to)
        if self._tracer:
            told = {f"ways[{number}]": str(way) for number, way in enumerate(offered)}
            self._tracer.arguments = {"ways": None, **told}
        try:
            answer = self._checked(self._function(self._here, list(offered)), list(offered))
        except UserCodeError as error:
            return error.verdict
        if answer is None:
            reason = f"{self._name} says that there is no way out"
            return Verdict(Outcome.NO_EXIT, Cause.PROGRAM_SAYS_SO, reason)
        self._times[offered[answer].passage] += 1
        if self._tracer:
            self.state.rule = f"at place {self._here} it took ways[{list(offered).index(answer)}]"
        elif answer.is_back:
            self.state.rule = "turning back"
        else:
            self.state.rule = f"taking the way that {self._name} chose"
        return offered[answer]

    def _checked(self, answer: object, offered: list[UserWay]) -> UserWay | None:
        if answer is None:
            if self._function.forgot_to_return and self._unvisited:
                raise self._function.file.no_return
            return None
        if not isinstance(answer, UserWay):
            kind = type(answer).__name__
            raise UserCodeError(f"{self._name} returned a {kind}, not one of the ways")
        if answer not in offered:
            raise UserCodeError(
                f"{self._name} returned a way from an earlier call, not one of the ways; "
                "remember way.to instead"
            )
        return answer

    def _cell_of(self, place: object) -> Hashable | None:
        if isinstance(place, int) and 0 <= place < len(self._places):
            return self._places[place]
        return None
