"""Short codes that people copy or type, such as `cards1-4G7K-2MX`. See docs/formats.md."""

import re
import textwrap
import zlib

from mazebot.core.errors import BadInputError

VERSION = 1

_DIGITS = "0123456789ACDEFGHJKMNPQRTVWXY"  # no letter that looks like a figure or another letter
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_CHECKS = 2**15  # so about one mistyped code in 30,000 is taken for another
_LONGEST = 4000  # characters


def is_code(kind: str, text: str) -> bool:
    """Whether the text begins as a code of that kind does."""
    return _parts_of(kind, text) is not None


def encode(kind: str, number: int) -> str:
    number = number * _CHECKS + _check_of(number)
    digits = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return "-".join([f"{kind}{VERSION}", *textwrap.wrap(digits or "0", 4)])


def decode(kind: str, text: str) -> int:
    """Return the number in a code. Letter case, spaces and dashes do not matter."""
    parts = _parts_of(kind, text)
    if parts is None:
        raise BadInputError(f"that is not a code; one begins with {kind}{VERSION}-")
    if int(parts[1]) != VERSION:
        raise BadInputError("that code is from another version of mazebot")
    digits = re.sub(r"[\W_]", "", parts[2]).upper().translate(_LOOK_ALIKES)
    if not 0 < len(digits) <= _LONGEST or not set(digits) <= set(_DIGITS):
        raise mistyped()
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    number, check = divmod(number, _CHECKS)
    if check != _check_of(number):
        raise mistyped()
    return number


def mistyped() -> BadInputError:
    return BadInputError("that code has a mistake in it, or a part is missing")


def _parts_of(kind: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(rf"\W*{kind} ?(\d)[\W_](.*)", text, re.IGNORECASE | re.DOTALL)


def _check_of(number: int) -> int:
    return zlib.crc32(f"{number:x}".encode()) % _CHECKS
