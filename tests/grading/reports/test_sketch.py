from collections import Counter
from xml.etree import ElementTree

from mazebot.grading.do_job import score_of
from mazebot.grading.reports import sketch
from tests.grading.scores import grid_job
from tests.helpers import HANDED_IN, boards


def kinds_in(picture):
    return Counter(part.get("class") for part in ElementTree.fromstring(picture))


def test_a_drive_is_drawn_with_north_up_and_a_margin():
    svg = ElementTree.fromstring(
        sketch.of_drive(boards([0, 3]), [1 + 1j, 2 + 2j], 3 + 2j, [2 + 1j])
    )
    paths = {path.get("class"): path.get("d").split() for path in svg.iter("path")}
    dots = {dot.get("class"): (dot.get("cx"), dot.get("cy")) for dot in svg.iter("circle")}
    assert svg.get("viewBox") == "-0.10 -2.10 3.20 2.20"
    assert paths == {"walls": ["M0.00,-0.00", "3.00,-0.00"], "trail": ["M1.00,-1.00", "2.00,-2.00"]}
    assert dots == {
        "start": ("1.00", "-1.00"),
        "end": ("2.00", "-2.00"),
        "touch": ("2.00", "-1.00"),
        "goal": ("3.00", "-2.00"),
    }


def test_a_walk_shows_the_loop_that_it_repeats():
    score = score_of(grid_job("case-island", HANDED_IN / "right_hand.py"))
    assert kinds_in(score.picture).keys() == {"walls", "trail", "loop", "start", "end"}


def test_a_route_shows_the_rough_ground_the_cells_asked_about_and_every_goal():
    on_terrain = score_of(grid_job("case-terrain", HANDED_IN / "counts_moves.py"))
    with_goals = score_of(grid_job("case-three-goals", HANDED_IN / "first_goal.py"))
    assert kinds_in(on_terrain.picture)["rough"] > 0
    assert kinds_in(on_terrain.picture)["asked"] == on_terrain.asked
    assert kinds_in(with_goals.picture)["goal"] == 3
