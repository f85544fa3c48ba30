import pytest

from mazebot import BadInputError
from mazebot.core.short_code import decode, encode

NUMBER = 2**70 + 1023
CODE = encode("maze", NUMBER)


@pytest.mark.parametrize("number", [0, 1, 28, 29, NUMBER])
def test_a_number_comes_back(number):
    assert decode("maze", encode("maze", number)) == number


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        CODE.upper(),
        f'  "{CODE}".\r\n',
        CODE.replace("-", " "),
        CODE.replace("-", "\N{EN DASH}"),
        CODE[:6] + CODE[6:].replace("-", ""),
        CODE[:6] + CODE[6:].replace("0", "O").replace("1", "l").replace("5", "s"),
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert decode("maze", typed) == NUMBER


def test_every_wrong_missing_or_swapped_letter_is_noticed():
    places = [place for place in range(6, len(CODE)) if CODE[place] != "-"]
    wrong = [CODE[:at] + letter + CODE[at + 1 :] for at in places for letter in ("", "7", "É")]
    wrong += [CODE[: at - 1] + CODE[at] + CODE[at - 1] + CODE[at + 1 :] for at in places[1:]]
    for text in {text for text in wrong if text.replace("-", "") != CODE.replace("-", "")}:
        with pytest.raises(BadInputError, match="mistake"):
            decode("maze", text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "not a code"),
        ("cards1-CBED-X68", "not a code"),
        ("maze2-ABCD", "another version"),
        ("maze1-", "mistake"),
        ("maze1-" + "A" * 10**6, "mistake"),
    ],
    ids=range(5),
)
def test_anything_else_is_refused_with_its_reason(text, why):
    with pytest.raises(BadInputError, match=why):
        decode("maze", text)
