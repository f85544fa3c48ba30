"""Write the values of a `DiagnosticStatus` as texts, and read them back by their types."""

import math
from collections.abc import Mapping
from enum import Enum
from typing import Any, TypeVar

from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Cause, Outcome
from mazebot.core.parsing import numbers
from mazebot.robot.messages import values_of
from mazebot.robot.status import Phase, Status

E = TypeVar("E", bound=Enum)


def rounded(value: float | None, digits: int) -> str | None:
    return None if value is None else f"{value:.{digits}f}"


def as_texts(values: Mapping[str, object]) -> dict[str, str]:
    """Write each value as text, and leave out those that are None."""
    texts = {}
    for key, value in values.items():
        if isinstance(value, bool):
            texts[key] = "true" if value else "false"
        elif value is not None:
            texts[key] = str(value)
    return texts


class Values:
    """The values of a `DiagnosticStatus`, read by their types."""

    def __init__(self, message: Any) -> None:
        self.texts = values_of(message)
        self._state = message.message

    def status(self) -> Status:
        reason = self.text("reason")
        if outcome := member_of(Outcome, self._state):
            return Status(outcome, reason, member_of(Cause, self.text("cause")) or Cause.UNSTATED)
        return Status(member_of(Phase, self._state) or Phase.WAITING, reason)

    def text(self, key: str) -> str:
        return self.texts.get(key, "")

    def switch(self, key: str) -> bool | None:
        return {"true": True, "false": False}.get(self.text(key))

    def number(self, key: str) -> float | None:
        return finite_number(self.text(key))

    def count(self, key: str) -> int | None:
        number = self.number(key)
        return None if number is None else int(number)

    def pose(self, key: str) -> Pose:
        try:
            return Pose(*numbers(key, self.text(key), "X,Y,YAW"))
        except BadInputError:
            return Pose()

    def finish(self) -> Finish:
        try:
            return Finish.parse(self.text("goal"), self.text("bounds"))
        except BadInputError:
            return Finish()


def finite_number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def member_of(kind: type[E], text: str) -> E | None:
    return next((member for member in kind if member.value == text), None)
