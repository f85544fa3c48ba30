"""The rows of a form. Each is changed with left and right, a click, or digits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass
class Choice:
    """A row of a form that selects one of several options."""

    label: str
    options: Sequence[str]
    value: str
    shown_as: Callable[[str], str] = str.capitalize
    starts_as_saved: bool = True  # with the value of the last time

    def __str__(self) -> str:
        return self.shown_as(self.value)

    def change(self, by: int) -> None:
        self.value = self.options[(self.options.index(self.value) + by) % len(self.options)]

    def restore(self, value: str) -> None:
        if value in self.options:
            self.value = value


@dataclass
class Number:
    """A row of a form that holds a whole number from `low` to `high`."""

    label: str
    low: int
    high: int
    value: int
    step: int = 1
    unit: str = ""
    starts_as_saved: bool = True
    typing: str = ""  # the digits so far, kept apart because the 1 of 15 may be below `low`

    def __str__(self) -> str:
        return f"{self.typing or self.value}{self.unit}"

    def change(self, by: int) -> None:
        self.typing = ""
        self.restore(self.value + by * self.step)

    def restore(self, value: int) -> None:
        self.value = min(max(value, self.low), self.high)

    def type(self, key: str) -> None:
        """Handle a typed digit, or Backspace."""
        shown = self.typing or str(self.value)
        typed = self.typing + key if key.isdigit() else shown[:-1]
        self.typing = str(min(int(typed or 0), self.high))
        self.restore(int(self.typing))


FormRow = Choice | Number
