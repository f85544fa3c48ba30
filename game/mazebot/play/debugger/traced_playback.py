"""The old way to start a playback, until its callers have moved."""

from typing import Any

from mazebot.play.algorithms import as_algorithm
from mazebot.play.debugger import playback


def playback_of(maze: Any, algorithm: Any, seed: int, _patience: None) -> playback.Playback:
    return playback.playback_of(maze, as_algorithm(algorithm), seed, in_real_time=True)
