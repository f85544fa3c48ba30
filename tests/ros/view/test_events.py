"""An event on its way from the guard, through the solver, to the window and into a bag."""

import mazebot
from mazebot.view.screens.robot.contest import Contest
from mazebot_ros.common import services, topics
from tests.ros.conftest import THROUGH_GUARD, state_of
from tests.view.player import Player


def test_a_hold_is_shown_and_is_recorded_with_the_referees_ruling(
    graph, view, small_maze, tmp_path
):
    statuses = graph.listen(topics.STATUS)
    graph.start("maze_sim", maze=small_maze)
    graph.start("maze_guard")
    solver = graph.start("maze_solver", *THROUGH_GUARD, record=tmp_path / "bag")
    player = Player(lambda app: Contest(app, view))

    def until(condition):
        graph.wait_for(condition, lambda: player.wait(0.02, 0.02))

    try:
        until(lambda: state_of(statuses) == "running")
        graph.call(services.ESTOP)
        until(lambda: "Hold The guard holds it back: the emergency stop is on" in player.text)
        player.assert_text_fits()
        graph.call(services.PUT_BACK)
    finally:
        player.window.close()
    solver.terminate()
    solver.wait(30)
    events = mazebot.replay(tmp_path / "bag").events
    assert [event.cause for event in events if "emergency stop" in event.text] == ["hold"]
    assert [event.text for event in events if event.cause == "verdict"] == [
        "by the referee, gave up: it was stopped before the end"
    ]
