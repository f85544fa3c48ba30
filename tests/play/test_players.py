import pytest

from mazebot import BadInputError
from mazebot.play.players import add_player, is_shared, name_of, players, rename
from mazebot.play.saves import Saves


def test_each_player_has_their_own_stars_and_files_and_the_first_keeps_the_old_ones(data_folder):
    Saves(pytest.fail).record("mouse", stars=3)
    assert not is_shared()
    for name in ("  Zoë   Li ", "../con:"):
        add_player(name, pytest.fail).record("wave", stars=len(name) % 3 + 1)
    everyone = players(pytest.fail)
    assert [name_of(one) for one in everyone] == ["Player 1", "Zoë Li", "../con:"]
    assert [(one.stars("mouse"), one.stars("wave")) for one in everyone] == [(3, 0), (0, 3), (0, 2)]
    assert everyone[2].new_maze_path() == data_folder / "players/2/mazes/maze-1.txt"
    assert is_shared()


@pytest.mark.parametrize(
    ("name", "why"), [(" ", "1 to 20"), ("a" * 21, "1 to 20"), ("ADA", "already")]
)
def test_a_name_is_short_and_nobody_elses(name, why):
    ada = add_player("Ada", pytest.fail)
    with pytest.raises(BadInputError, match=why):
        add_player(name, pytest.fail)
    with pytest.raises(BadInputError, match=why):
        rename(Saves(pytest.fail), name, pytest.fail)
    rename(ada, "ADA", pytest.fail)
    assert [name_of(one) for one in players(pytest.fail)] == ["Player 1", "ADA"]
