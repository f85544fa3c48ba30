"""The statistics and the score of mms."""

from dataclasses import dataclass, replace

_UNSOLVED = 2000
_RESET_PENALTY = 15
_SHARE_OF_TOTAL = 0.1


@dataclass
class _Tally:
    distance: int = 0  # half steps, as mms counts it
    turns: int = 0
    effective_distance: float = 0.0

    @property
    def cost(self) -> float:
        return self.turns + self.effective_distance


class Stats:
    """The tallies of all of a mouse's moves, of its current run, and of its best run."""

    def __init__(self) -> None:
        self._total = _Tally()
        self._current = _Tally()
        self._best: _Tally | None = None
        self._is_running = False
        self._penalty = 0

    @property
    def is_solved(self) -> bool:
        return self._best is not None

    @property
    def score(self) -> float:
        """The score, of which less is better."""
        return self._best.cost + _SHARE_OF_TOTAL * self._total.cost if self._best else _UNSOLVED

    @property
    def texts(self) -> dict[str, str]:
        """The answer to `getStat` for each name."""
        tallies = {"total": self._total, "current-run": self._current, "best-run": self._best}
        texts = {"score": f"{self.score:g}"}
        for run, tally in tallies.items():
            for name, value in vars(tally or _Tally()).items():
                texts[f"{run}-{name.replace('_', '-')}"] = f"{value:g}" if tally else "-1"
        return texts

    def add_move(self, half_steps: int) -> None:
        for tally in self._counting:
            tally.distance += half_steps
            tally.effective_distance += half_steps / 2 + 1 if half_steps > 2 else half_steps

    def add_turn(self) -> None:
        for tally in self._counting:
            tally.turns += 1

    def start_run(self) -> None:
        self._current = _Tally(effective_distance=self._penalty)
        self._total.effective_distance += self._penalty
        self._is_running = True
        self._penalty = 0

    def finish_run(self) -> None:
        self._is_running = False
        if self._best is None or self._current.cost < self._best.cost:
            self._best = replace(self._current)

    def abandon_run(self) -> None:
        self._is_running = False

    def penalise_reset(self) -> None:
        self._is_running = False
        self._penalty = _RESET_PENALTY

    @property
    def _counting(self) -> list[_Tally]:
        return [self._total, self._current] if self._is_running else [self._total]
