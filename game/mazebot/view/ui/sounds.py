"""The game's sound effects. They are computed here, and not read from files."""

from enum import Enum
from functools import cached_property

import numpy as np
import pygame

_RATE = 22050  # samples a second
_A = 440.0  # Hz


class Sound(Enum):
    """A sound effect: its loudness, the seconds of each note, and its notes in semitones from A."""

    STEP = (0.05, 0.04, (-5,))
    CLICK = (0.08, 0.05, (10,))
    BUMP = (0.3, 0.12, (-22,))
    WIN = (0.2, 0.13, (3, 7, 10, 15))
    LOSE = (0.2, 0.2, (-2, -6, -9))


class Sounds:
    """The player of sound effects. It is silent when muted, or if there is no sound card."""

    def __init__(self) -> None:
        self.is_muted = True

    def play(self, sound: Sound) -> None:
        if not self.is_muted and sound in self._made:
            self._made[sound].play()

    @cached_property
    def _made(self) -> dict[Sound, "pygame.mixer.Sound"]:
        """Make the sounds on first use, as opening a sound card would delay the first frame."""
        try:
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # no sound card, or no mixer in this pygame
            return {}
        return {sound: pygame.mixer.Sound(buffer=_samples(*sound.value)) for sound in Sound}


def _samples(loudness: float, length: float, notes: tuple[int, ...]) -> bytes:
    time = np.arange(int(length * _RATE)) / _RATE
    envelope = np.minimum(1, time / 0.004) * (1 - time / length) ** 2
    waves = [np.sin(2 * np.pi * _A * 2 ** (note / 12) * time) * envelope for note in notes]
    return (np.concatenate(waves) * loudness * 2**15).astype(np.int16).tobytes()
