"""The form that comes before a mode."""

from mazebot import generate
from mazebot.algorithms.registry import algorithm_named
from mazebot.play.mazes import fingerprint
from mazebot.view.ui import theme
from tests.helpers import EXAMPLE


def options_of(player, mode):
    player.click(mode)
    if mode == "Race":
        player.press("escape")
    options = {row.label: getattr(row, "options", None) for row in player.screen.rows}
    player.press("escape")
    return options


def test_the_form_makes_the_maze_of_its_code_and_is_remembered(open_window):
    player = open_window()
    player.open_mode("Free play", Maze="prim", Width=12, Height=4, Loops=30, Seed=907)
    wanted = generate(12, 4, generator="prim", seed=907, braid=0.3)
    assert fingerprint(player.screen.game.rules.maze) == fingerprint(wanted)
    player.window.close()
    player = open_window()
    player.click("Free play")
    assert "mazebot play prim-12x4-30-907" in player.text
    player.press("n")
    assert "prim-12x4-30-907" not in player.text


def test_a_typed_number_stays_within_its_limits(player):
    player.click("Drive")
    player.press("down", "9", "9")
    assert player.screen["Width"] == 24
    player.press("backspace", "backspace")
    assert player.screen["Width"] == 2


def test_the_preview_hides_a_maze_that_will_be_played_in_fog(player):
    player.click("Free play")
    in_fog = player.pixels_of(theme.WALL)
    player.choose("Fog", "none")
    assert player.pixels_of(theme.WALL) > 3 * in_fog > 0


def test_each_mode_offers_only_the_algorithms_that_can_do_its_job(player):
    race = options_of(player, "Race")
    assert {"compass", "wave"} <= set(race["Tools"])
    assert not {"explorer", "flood-fill"} & set(race["Tools"])
    assert "flood-fill" in race["Rival"]
    assert "wave" not in race["Rival"]
    solvers = options_of(player, "Drive")["Solver"]
    assert "explorer" in solvers
    assert not {"compass", "flood-fill"} & set(solvers)


def test_the_players_own_algorithm_comes_before_the_saved_choice(open_window):
    player = open_window(own_algorithm=algorithm_named(EXAMPLE))
    for mode, label in (("Race", "Rival"), ("Watch", "Algorithm"), ("Drive", "Solver")):
        player.app.saves.remember({f"{mode}.{label}".lower(): "pledge"})
        player.click(mode)
        if mode == "Race":
            player.press("escape")
        assert player.screen[label] == EXAMPLE
        assert "least_walked.py" in player.text
        player.press("escape")
