"""The watch screen as a debugger."""

import time

import pytest

import mazebot
from mazebot.algorithms.registry import ALGORITHMS
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.painting import COLOURS
from mazebot.algorithms.user.records import algorithm_in_file, mms_algorithm
from mazebot.algorithms.user.tracing import Layer
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.ui import theme
from tests.helpers import EXAMPLES, SMALL, python

MINE = """\
import mazebot
seen = []
def choose(place, ways):
    seen.append(place)
    mazebot.colour(place, "red")
    mazebot.label(place, f"n{len(seen)}")
    print("at", place)
    return ways[0]
"""


@pytest.fixture
def debug(watch, user_file):
    def opened(text, maze=SMALL):
        return watch(maze, algorithm_in_file(user_file(text)))

    return opened


@pytest.fixture
def debug_in_real_time(open_window, user_file, classroom):
    def opened(text):
        def first_screen(app):
            app.in_real_time = True
            return Watch(app, [(SMALL, algorithm_in_file(user_file(text)))])

        return open_window(first_screen)

    return opened


def wait_for_text(player, text):
    def is_shown():
        time.sleep(0.1)
        return text in player.text

    player.wait_for(is_shown, step=1, most=600)


def to_the_end(player):
    player.wait_for(lambda: player.screen.is_over, step=1)


def test_it_shows_the_line_the_variables_the_output_and_the_paint_and_steps_back(debug):
    player = debug(MINE)
    player.press("right", "right", "right")
    for text in ("seen [0, 1, 2]", "ways[0] turn 90, to None, times 0", "at 1 at 2", "3 moves"):
        assert text in player.text
    playback = player.screen.playbacks[0]
    assert list(playback.code.trace.lines) == [4, 5, 6, 7, 8]
    assert len(playback.code.tables[Layer.PLACE]) == 4
    painted = player.pixels_of(COLOURS["red"])
    player.press("left")
    assert "seen [0, 1] " in player.text
    assert "at 2" not in player.text
    assert painted > player.pixels_of(COLOURS["red"]) > 0


def test_a_traceback_is_shown_with_the_variables_of_its_line(debug):
    player = debug("def last(ways):\n    n = 9\n    return ways[n]\nchoose = lambda p, w: last(w)")
    to_the_end(player)
    assert "line 3, in last IndexError: list index out of range" in player.text
    assert " n 9" in player.text


def test_a_loop_is_named_and_drawn_after_a_few_laps(debug):
    player = debug("def choose(place, ways):\n    return ways[0]", mazebot.load("case-island"))
    player.press("e")
    assert "It repeats this loop of 10 moves" in player.text
    assert player.pixels_of(theme.TWICE) > 1000
    assert player.screen.playbacks[0].source.length < 40


@pytest.mark.slow
def test_saving_runs_the_file_again_and_so_does_r(debug_in_real_time, user_file):
    player = debug_in_real_time("def choose(place, ways):\n    ways[0]")
    wait_for_text(player, "without a return")
    user_file("def choose(place, ways)")
    wait_for_text(player, "line 1: expected ':'")
    user_file(MINE)
    player.press("r")
    wait_for_text(player, "It reached an exit")


@pytest.mark.slow
def test_a_loop_that_never_ends_is_shown_and_can_be_left(debug_in_real_time):
    player = debug_in_real_time(
        "from time import sleep\ndef plan(maze, n=5):\n    while n: print('again'), sleep(0.01)"
    )
    wait_for_text(player, "never ends in line 3")
    assert " n 5" in player.text
    assert "again again" in player.text
    player.press("escape")
    assert not player.is_open


def test_a_users_search_is_animated_and_a_dearer_route_is_pointed_out(debug):
    text = (EXAMPLES / "cheapest_first.py").read_text().replace("cost + step", "cost + 1")
    player = debug(text, mazebot.load("case-terrain"))
    player.press("right", "right")
    assert "2 cells" in player.text
    assert player.pixels_of(theme.FRONTIER) > 1000
    player.press("space")
    to_the_end(player)
    assert "but the cheapest costs 12" in player.text


def test_a_mouse_shows_its_statistics_and_has_a_reset_button(watch, user_file):
    program = """
def ask(command):
    print(command, flush=True)
    return input()
print("setWall 0 0 n")
while ask("wasReset") == "false":
    ask("turnLeft")
ask("ackReset")
"""
    algorithm = mms_algorithm(MmsProgram(python(user_file(program))))
    player = watch(mazebot.load("island"), algorithm)
    player.press("right", "right")
    assert "total-turns 2" in player.text
    assert player.pixels_of(theme.BAD) > 50  # there is no such wall
    player.press("x", "right")
    assert "ackReset: ack" in player.text


def test_two_planners_count_the_same_thing_and_keep_abreast(watch):
    player = watch(mazebot.load("plain"), ALGORITHMS["a-star"], ALGORITHMS["wave"])
    player.press(*["right"] * 6)
    a_star, wave = player.screen.playbacks
    assert a_star.cells_searched == 6 <= wave.cells_searched < 16
    player.press("i")
    assert "Queue: cost + estimate" in player.text
    player.press("space")
    to_the_end(player)
    assert a_star.cells_searched < wave.cells_searched
    assert f"{a_star.cells_searched} cells" in player.text


def test_dragging_the_bar_scrubs_both_ways(watch):
    player = watch(mazebot.load("plain"), ALGORITHMS["tremaux"])
    bar = player.screen._scrubber
    (playback,) = player.screen.playbacks
    player.wait(0)
    for share in (0.75, 0.25, 1):
        player.drag(complex(*bar.midleft), complex(bar.left + share * bar.width, bar.centery))
        assert playback.progress == pytest.approx(share * playback.length, abs=1)
    assert playback.solution == mazebot.solve(mazebot.load("plain"), "tremaux")


def test_a_wall_that_is_dragged_away_changes_the_run_but_not_the_callers_maze(watch):
    player = watch(SMALL, ALGORITHMS["wave"])
    to_the_end(player)
    tiles, corner = player.screen._panes[0]._drawn
    player.drag(corner + tiles.pixel(1.5 - 2j), corner + tiles.pixel(2.5 - 2j))
    assert "the route is 2 moves" in player.text
    assert player.screen.playbacks[0].maze.horizontal[2].sum() == 0
    assert SMALL.horizontal[2].sum() == 2


def test_the_rule_that_was_just_applied_is_lit(watch):
    player = watch(mazebot.load("plain"), ALGORITHMS["tremaux"])
    player.press("right")
    (playback,) = player.screen.playbacks
    lit = []
    for rule in playback.algorithm.rules:
        rects = [rect for text, rect in player.window.canvas.texts if text == rule.statement]
        if rects and player.pixels_of(theme.blend(theme.PANEL, theme.ACCENT, 0.3), rects[0]):
            lit.append(rule)
    assert lit == [playback.state.applied]
