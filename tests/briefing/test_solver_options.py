import pytest

from mazebot import BadInputError
from mazebot.briefing.solver_options import brief, load_startup_map


def briefed(**texts):
    return brief(texts, load_startup_map(texts))


def test_a_briefing_takes_the_start_and_the_goal_that_its_map_marks():
    briefing = briefed(algorithm="wave", map="hall", cell_size="0.6")
    assert briefing.mission.goal == pytest.approx(-2.4j)
    assert abs(briefing.prior_map.walls).min() == pytest.approx(2.09, abs=0.02)
    assert briefed(algorithm="wave", map="hall", goal="1,0").mission.goal == 1


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"algorithm": "a-star"}, "needs a map"),
        ({"map": "hall"}, "tremaux uses no map"),
        ({"algorithm": "flood-fill"}, "needs cells"),
        ({"algorithm": "wave", "map": "hall", "goal": "900,0"}, "0 to 100 m across"),
        ({"algorithm": "wave", "map": "tower"}, "one floor"),
        ({"algorithm": "wave", "map": "hall", "start": "0,1,0"}, "inside a wall"),
    ],
)
def test_a_briefing_that_cannot_work_is_refused(texts, cause):
    with pytest.raises(BadInputError, match=cause):
        briefed(**texts)


def test_a_real_robots_start_is_never_guessed(slam_map):
    with pytest.raises(BadInputError, match="marks no start"):
        briefed(algorithm="wave", map=str(slam_map))
