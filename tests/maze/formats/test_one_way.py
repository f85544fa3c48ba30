"""A column that seems to say "one way" is followed or refused, and never ignored."""

import pytest

from mazebot import BadInputError, solve
from mazebot.maze.files import parse


def test_a_title_may_be_a_question():
    network = parse("from,to,cost,One-way?\nA,B,1,yes\nC,B,1,yes\n")
    assert solve(network, "wave").outcome == "no_exit"


@pytest.mark.parametrize(
    "text", ["from,to,oneway\nA,B,yes\nB,C,no\n", "here,there,one way\nA,B,1\nB,C,0\n"]
)
def test_links_need_no_cost(text):
    network = parse(text)
    assert solve(network, "wave").route == ["A", "B", "C"]
    assert network.links == {(0, 1): 1, (1, 2): 1, (2, 1): 1}


@pytest.mark.parametrize(
    ("title", "one_way", "both_ways"),
    [
        ("is_oneway", "TRUE", "FALSE"),
        ("One Way (y/n)", "Y", "N"),
        ("directed", "1", "0"),
        ("unidirectional", "x", ""),
        ("bidirectional", "no", "yes"),
        ("Two-way?", "no", "yes"),
        ("undirected", "false", "true"),
        ("Type", "Directed", "Undirected"),
        ("direction", "one-way", "both"),
        ("direction", "unidirectional", "bidirectional"),
        ("arrow", "->", "<->"),
        ("notes", "one way", ""),
    ],
)
def test_the_title_or_the_fields_say_which_links_are_one_way(title, one_way, both_ways):
    network = parse(f"from,to,cost,{title}\nA,B,2,{one_way}\nB,C,3,{both_ways}\n")
    assert network.links == {(0, 1): 2, (1, 2): 3, (2, 1): 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("from,to,oneway\nA,B,-1\n", "line 2: oneway must be yes or no"),
        ("from,to,direction\nA,B,1\nB,C,2\n", "line 2: the column 'direction' seems to say"),
        ("from,to,notes\nA,B,one-way on Sundays\n", "line 2: the column 'notes' seems to say"),
        ("from,to,cost,reverse_cost\nA,B,1,-1\n", "the column 'reverse_cost' seems to say"),
        ("from,to,oneway,twoway\nA,B,yes,yes\n", "line 2: the columns oneway and twoway disagree"),
        ("from,to,km,oneway\nA,B,5,no\n", "no column is called cost; if 'km' is"),
    ],
)
def test_what_is_not_clear_is_refused(text, cause):
    with pytest.raises(BadInputError, match=cause):
        parse(text)


def test_a_compass_direction_says_nothing_of_the_way_back():
    assert parse("from,to,cost,direction\nA,B,2,north\n").links == {(0, 1): 2, (1, 0): 2}
