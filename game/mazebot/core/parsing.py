"""Parse numbers and switches from a command line, a launch argument or a ROS parameter."""

import math
import re

from mazebot.core.errors import BadInputError


def numbers(what: str, text: str, form: str) -> tuple[float, ...]:
    """Parse one finite number for each part of `form`, such as "X,Y". Errors name `what`."""
    try:
        values = tuple(map(float, re.split(r"\s*[,;]\s*|\s+", text.strip("[]() \t"))))
    except ValueError:
        values = ()
    if len(values) != len(form.split(",")) or not all(map(math.isfinite, values)):
        raise BadInputError(f"{what} must be {form} in numbers such as 1.5, not {text!r}")
    return values


def number(what: str, text: str) -> float:
    try:
        return numbers(what, text, "N")[0]
    except BadInputError:
        raise BadInputError(f"{what} must be a number such as 1.5, not {text!r}") from None


def whole_number(what: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadInputError(f"{what} must be a whole number, not {text!r}") from None


def switch(what: str, text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise BadInputError(f"{what} must be true or false, not {text!r}")
    return text.lower() == "true"
