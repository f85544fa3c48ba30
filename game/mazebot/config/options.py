"""Declare an option once, for every way in which a user can give it.

An option that belongs to a class is declared on its field, as `Annotated[type, Option(...)]`.
The rest are in `run_options.py`. From these the command line makes its flags, the launch files
their arguments, the nodes their parameters, and a bag its settings.
"""

import inspect
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, get_type_hints

from mazebot.core.errors import require_between
from mazebot.core.parsing import number

Texts = Mapping[str, str]  # options as they were typed, by name; an empty text means the default


class Option(NamedTuple):
    """One thing that a user can set: how it is written, what it means, and how it is read."""

    form: str  # such as FILE or X,Y
    meaning: str
    parse: Callable[[str, str], Any] = lambda _name, text: text  # is given the name and the text
    default: Any = None
    name: str = ""  # on a field, this and the default come from the field
    limits: tuple[float, float, str] | None = None  # the least, the most, and their unit

    def read(self, texts: Texts) -> Any:
        """Its value among those texts, or else its default."""
        text = texts.get(self.name)
        return self.parse(self.name, text) if text else self.default

    def with_note(self, note: str) -> "Option":
        return self._replace(meaning=f"{self.meaning}; {note}")

    @property
    def parameter_default(self) -> str | float | bool:
        """The default as a ROS parameter holds it. Users write "no limit" as 0."""
        if self.default is None:
            return ""
        return 0.0 if self.default == math.inf else self.default

    @property
    def default_text(self) -> str:
        """The default as a user would type it."""
        value = self.parameter_default
        if isinstance(value, bool):
            return str(value).lower()
        return f"{value:g}" if isinstance(value, float) else str(value)


def quantity(unit: str, least: float, most: float, meaning: str) -> Option:
    """An option that is one number within limits. `check_limits` enforces them."""
    return Option(unit.upper(), f"{meaning} ({unit})", number, limits=(least, most, unit))


def upper_limit(unit: str, least: float, meaning: str) -> Option:
    return or_infinite(quantity(unit, least, math.inf, meaning), "0 for no limit")


def or_infinite(option: Option, note: str) -> Option:
    """The same quantity, for which 0 is read as infinity. That must be its default."""
    return option.with_note(note)._replace(parse=lambda name, text: number(name, text) or math.inf)


def options_of(owner: type) -> dict[str, Option]:
    """The options that are declared on the fields of a dataclass or a named tuple, by name."""
    hints = get_type_hints(owner, include_extras=True)
    options = {}
    for name, field in inspect.signature(owner).parameters.items():
        for option in getattr(hints[name], "__metadata__", ()):
            default = None if field.default is field.empty else field.default
            options[name] = option._replace(name=name, default=default)
    return options


def values_for(owner: type, texts: Texts) -> dict[str, Any]:
    """The arguments of that class that the texts give."""
    options = options_of(owner)
    return {name: option.read(texts) for name, option in options.items() if texts.get(name)}


def check_limits(instance: object) -> None:
    """Refuse an instance in which a quantity is out of its limits."""
    for name, option in options_of(type(instance)).items():
        if option.limits and getattr(instance, name) != option.default:
            require_between(name, getattr(instance, name), *option.limits)


def as_arguments(texts: Texts) -> list[str]:
    """The command-line arguments that give the same options. The maze needs no flag."""
    given = {name.replace("_", "-"): text for name, text in texts.items() if text}
    if given.get("maze", "").startswith("-"):
        given["maze"] = f"./{given['maze']}"  # or it would be taken for a flag
    return [text if name == "maze" else f"--{name}={text}" for name, text in given.items()]
