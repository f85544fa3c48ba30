"""What the guard keeps on disk, so that a restart changes nothing."""

import json
import math
import os
from enum import Enum
from pathlib import Path
from urllib.parse import quote

from mazebot.core.errors import BadInputError
from mazebot.system.data_folder import data_folder, make_folder
from mazebot.system.text_files import write
from mazebot_ros.common.logger import Logger

_VERSION = 1


class Fact(Enum):
    """Something that is true while its file exists. The value is the name of the file's folder."""

    EMERGENCY_STOP = "emergency-stops"
    PLAYER_HAS_WHEEL = "players-wheels"
    MOTORS_OFF = "motors-off"
    SPEED_LOWERED = "speed-limits"


class Memory:
    """The guard's files. Each domain and namespace has its own.

    A disk can be slow, so the caller stops the wheels before it changes anything here.
    """

    def __init__(self, domain: int, namespace: str, logger: Logger, *, is_kept: bool) -> None:
        """Unless it `is_kept`, nothing is read or written."""
        self._logger = logger
        self._is_kept = is_kept
        self._name = quote(f"{domain}{namespace}".rstrip("/"), safe="")

    def why_unwritable(self) -> str:
        """Return why an earlier guard could not have kept anything, or an empty string."""
        probe = self._file(Fact.EMERGENCY_STOP).with_name(f"{self._name}.trial")
        try:
            if self._is_kept:
                make_folder(probe.parent)
                write(probe, "")
                probe.unlink(missing_ok=True)
        except BadInputError as error:
            return str(error)
        return ""

    def has(self, fact: Fact) -> bool:
        return self._is_kept and os.path.exists(self._file(fact))

    def keep(self, fact: Fact, text: str = "") -> None:
        try:
            if self._is_kept:
                make_folder(self._file(fact).parent)
                write(self._file(fact), text)
        except BadInputError as error:
            self._logger.error(f"a guard that is started again will not know of this: {error}")

    def forget(self, fact: Fact) -> None:
        try:
            if self.has(fact):
                self._file(fact).unlink()
        except OSError as error:
            self._logger.error(f"cannot remove {self._file(fact)}: {error.strerror}")

    def keep_speed_limit(self, max_speed: float) -> None:
        self.keep(Fact.SPEED_LOWERED, json.dumps({"version": _VERSION, "max_speed": max_speed}))

    def speed_limit(self) -> float:
        """Return the limit in m/s that an earlier guard was given while it ran, if any."""
        if not self.has(Fact.SPEED_LOWERED):
            return math.inf
        try:
            return float(json.loads(self._file(Fact.SPEED_LOWERED).read_bytes())["max_speed"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            self._logger.error(f"ignoring {self._file(Fact.SPEED_LOWERED)}: {error}")
            return math.inf

    def _file(self, fact: Fact) -> Path:
        return data_folder() / fact.value / self._name
