"""The rows of a form. Each is changed with left and right, a click, or digits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass
class Choice:
    label: str
    options: Sequence[str]
    value: str
    shown_as: Callable[[str], str] = str.capitalize

    def __str__(self) -> str:
        return self.shown_as(self.value)

    def change(self, by: int) -> None:
        self.value = self.options[(self.options.index(self.value) + by) % len(self.options)]

    def restore(self, value: str) -> None:
        self.value = value if value in self.options else self.value


@dataclass
class Number:
    label: str
    low: int
    high: int
    value: int
    step: int = 1
    unit: str = ""
    typing: str = ""  # on the way to 15, a 1 may be too small

    def __str__(self) -> str:
        return f"{self.typing or self.value}{self.unit}"

    def change(self, by: int) -> None:
        self.typing = ""
        self.restore(self.value + by * self.step)

    def restore(self, value: int) -> None:
        self.value = min(max(value, self.low), self.high)

    def type(self, key: str) -> None:
        """A digit, or Backspace."""
        typed = self.typing + key if key.isdigit() else (self.typing or str(self.value))[:-1]
        self.typing = str(min(int(typed or 0), self.high))
        self.restore(int(self.typing))


FormRow = Choice | Number
