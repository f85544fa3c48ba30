"""Keep one or more playbacks at the same position, and move them forwards and back."""

import math
from collections.abc import Sequence
from time import perf_counter

from mazebot.play.debugger.playback import Playback

END = 10**9  # a position that no run reaches


class Timeline:
    """Playbacks that are shown at one position, which is a `Playback.progress`."""

    def __init__(self, playbacks: Sequence[Playback]) -> None:
        self.playbacks = playbacks
        self.position = 0.0
        self.is_seeking = False  # until they have reached a position that was asked for

    @property
    def length(self) -> int:
        return max(playback.length for playback in self.playbacks)

    @property
    def is_over(self) -> bool:
        return all(playback.solution for playback in self.playbacks)

    def play(self, progress: float, budget: float) -> None:
        """Go on by so much, or by less if that takes more than `budget` seconds."""
        if not self.is_seeking:
            self.position += progress
        share = budget / len(self.playbacks)
        for playback in self.playbacks:
            playback.step(math.inf, perf_counter() + share, until=math.floor(self.position))
        running = [one.progress for one in self.playbacks if not one.solution]
        if not running:
            self.position = max(playback.progress for playback in self.playbacks)
        elif not self.is_seeking:
            self.position = min(self.position, min(running) + 1)
        if not running or min(running) >= self.position:
            self.is_seeking = False

    def look_ahead(self, budget: float) -> None:
        for playback in self.playbacks:
            playback.source.look_ahead(perf_counter() + budget / len(self.playbacks))

    def seek(self, position: int) -> None:
        """Set the position. `play` then goes there."""
        self.position = max(position, 0)
        self.is_seeking = True
        for playback in self.playbacks:
            if playback.progress and playback.progress_before >= self.position:
                playback.rewind()

    def step_on(self) -> None:
        running = [one.progress for one in self.playbacks if not one.solution]
        self.seek(min(running, default=self.length) + 1)

    def step_back(self) -> None:
        if self.is_seeking:
            self.seek(min(int(self.position), self.length) - 1)
        else:
            self.seek(max(playback.progress_before for playback in self.playbacks))

    def stop_seeking_the_end(self) -> None:
        if self.position >= END:
            self.is_seeking = False

    def close(self) -> None:
        for playback in self.playbacks:
            playback.close()
