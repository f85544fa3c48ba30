import math
from typing import Annotated, NamedTuple

import pytest

from mazebot import BadInputError
from mazebot.config.options import (
    as_arguments,
    check_limits,
    options_of,
    quantity,
    upper_limit,
    values_for,
)


class Drive(NamedTuple):
    width: Annotated[float, quantity("m", 0.1, 2, "of the robot")] = 0.5
    max_time: Annotated[float, upper_limit("s", 1, "to stop after")] = math.inf


def test_an_empty_text_means_the_default_and_zero_means_no_limit():
    assert values_for(Drive, {"width": "", "max_time": "0"}) == {"max_time": math.inf}
    assert values_for(Drive, {"width": "1.5", "max_time": "9"}) == {"width": 1.5, "max_time": 9}
    assert [option.default_text for option in options_of(Drive).values()] == ["0.5", "0"]


@pytest.mark.parametrize("width", [0.09, 2.01, math.nan])
def test_a_quantity_must_be_within_its_limits(width):
    check_limits(Drive(width=2))
    with pytest.raises(BadInputError, match=r"width must be from 0\.1 to 2 m"):
        check_limits(Drive(width=width))


@pytest.mark.parametrize("text", ["wide", "nan", "inf", "1,2"])
def test_a_quantity_must_be_one_finite_number(text):
    with pytest.raises(BadInputError, match="width must be a number"):
        values_for(Drive, {"width": text})


def test_options_become_arguments_in_which_no_value_looks_like_a_flag():
    texts = {"maze": "-x.txt", "cell_size": "-1", "seed": ""}
    assert as_arguments(texts) == ["./-x.txt", "--cell-size=-1"]
