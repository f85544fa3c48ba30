"""Every way in makes the same run, and saves a map whose walls and finish are in one frame."""

import json
import math
import os
import time
from contextlib import closing

import numpy as np
import pytest

import mazebot
from mazebot.algorithms.tremaux import TREMAUX
from mazebot.bags.opening import open_bag, options_recorded_in
from mazebot.bags.source import BagSource
from mazebot.briefing.solver_options import brief, read_map
from mazebot.cli.main import main
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.maze.formats import ros_map
from mazebot.robot.mission import Mission
from mazebot.runs import nodes
from mazebot.runs.make_run import RunRequest, make_run
from mazebot.sim.run_settings import RunSettings
from tests.helpers import SMALL

GOAL = 1.25 + 0.25j
ELSEWHERE = (0.25, 0.75, -1.0)  # the maze's own start is at 0.75, 0.75


@pytest.fixture(scope="module")
def first_map(tmp_path_factory):
    path = tmp_path_factory.mktemp("maps") / "first.yaml"
    assert mazebot.run(SMALL, goal=(GOAL.real, GOAL.imag), save_map=path).outcome == "solved"
    return path


def from_python(first_map):
    mazebot.run("small.txt", from_map=first_map, start=ELSEWHERE, save_map="second.yaml")


def by_command(first_map, *words):
    start = ",".join(map(str, ELSEWHERE))
    second_run = ["small.txt", f"--from-map={first_map}", f"--start={start}"]
    assert main(["run", *second_run, "--save-map=second.yaml", *words]) == 0


def headless(first_map):
    by_command(first_map, "--headless")


def as_a_gif(first_map):
    by_command(first_map, "--image=run.gif")


def in_a_window(first_map):
    def watch_to_the_end(window):
        source = window.app.screens[-1].source
        while not source.result:
            source.advance(0.1)
            time.sleep(0.002)
        source.close()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("mazebot.cli.display.has_display", lambda: True)
        patch.setattr("mazebot.view.window.Window.run", watch_to_the_end)
        by_command(first_map, "--speed=16")


@pytest.mark.parametrize(
    "way_in",
    [
        from_python,
        headless,
        pytest.param(as_a_gif, marks=pytest.mark.slow),
        pytest.param(in_a_window, marks=pytest.mark.slow),
    ],
)
def test_a_second_run_from_elsewhere_saves_its_walls_and_goal_in_one_frame(
    classroom, first_map, way_in
):
    way_in(first_map)
    saved = ros_map.read("second.yaml").floor_plan
    true_walls = RunSettings(SMALL).build().walls
    frame = Pose(*ELSEWHERE).then(saved.start.move_to(Pose()))
    gaps = [true_walls.clearance(point) for point in frame.to_world(saved.points_of(saved.blocked))]
    assert np.percentile(gaps, 95) < 0.04
    assert frame.to_world(saved.goal) == pytest.approx(GOAL, abs=0.01)
    assert RunSettings(SMALL, from_map="second.yaml").build().goal == pytest.approx(GOAL, abs=0.04)


def test_a_third_run_reaches_the_first_goal_though_the_second_never_saw_the_first_start(
    classroom, first_map
):
    mazebot.run(SMALL, from_map=first_map, start=(0.25, 0.25, 0.5), save_map="second.yaml")
    third = mazebot.run(SMALL, from_map="second.yaml", start=(0.6, 0.25, 3.0))
    assert (third.cause, third.contacts) == ("reached_goal", 0)
    assert abs(third.trail[-1] - GOAL) < Mission.goal_radius


def test_a_finish_that_is_marked_in_a_second_run_is_placed_by_the_maps_frame(first_map):
    run = RunRequest.of(RunSettings(SMALL, from_map=first_map, start=ELSEWHERE)).start()
    while run.pilot.start == Pose() and not run.result:  # until it has found itself
        run.tick()
    marked = run.frame.to_local(0.5 + 0.25j)
    run.move_finish(Finish(marked))
    assert run.frame.gap_to(RunSettings(SMALL).build().start) < 0.05
    assert run.simulator.referee.world.goal == pytest.approx(0.5 + 0.25j)
    assert run.stop().map.finish.goal == pytest.approx(marked)


def test_the_result_holds_the_trail_and_a_map_that_a_second_run_can_use():
    world = RunSettings(SMALL, start=(1.25, 0.75, 0), goal=(0.25, 1.25)).build()
    request = RunRequest(world, TREMAUX)
    first = make_run(request)
    assert first.trail[0] == world.start.position
    assert np.abs(np.diff(first.trail)).sum() == pytest.approx(first.distance, rel=0.02)
    assert (first.touches, first.map.is_solved) == ([], True)
    assert make_run(request.second_run(first)).cause == "reached_goal"


HANGS = """
def drive(scan, odom):
    while scan.time > 1:
        pass
    return 0.1, 0
"""


@pytest.mark.parametrize(
    "shown", ["--headless", pytest.param("--image=run.gif", marks=pytest.mark.thorough)]
)
def test_a_users_hang_ends_the_run_with_its_line_and_a_whole_bag(
    classroom, user_file, capsys, shown
):
    words = ["small.txt", "--algorithm", user_file(HANGS), "--patience=0.5", "--record=bag"]
    assert main(["run", *words, shown, "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert (result["cause"], "mine.py, line" in result["reason"]) == ("program_hung", True)
    assert result["distance"] > 0.05
    assert (classroom / "bag/metadata.yaml").exists()


def test_a_users_file_that_ends_its_process_is_a_fault(user_file):
    ends = user_file("import os\ndef drive(scan, odom):\n    os._exit(0)\n")
    assert mazebot.run(SMALL, ends, patience=5).cause == "program_ended"


def test_without_a_patience_a_users_file_runs_in_this_process(user_file):
    tells = user_file("import os\ndef drive(scan, odom):\n    raise ValueError(os.getpid())\n")
    assert str(os.getpid()) in mazebot.run(SMALL, tells).reason
    with pytest.raises(mazebot.BadInputError, match="patience must be from"):
        mazebot.run(SMALL, tells, patience=0)


def test_the_json_has_the_cause_and_no_map(classroom, capsys):
    assert main(["run", "small.txt", "--headless", "--json", "--max-time=1"]) == 1
    printed = json.loads(capsys.readouterr().out)
    assert printed["cause"] == "out_of_time"
    assert list(printed) == [
        "outcome",
        "cause",
        "reason",
        "sim_time",
        "wall_time",
        "distance",
        "contacts",
        "recoveries",
    ]


@pytest.mark.parametrize("answer", ["no", False])
def test_the_word_on_the_entrance_reaches_the_pilot_and_a_repeat_of_the_run(tmp_path, answer):
    mazebot.run("plain", entrance=answer, max_time=1, record=tmp_path / "bag")
    with closing(open_bag(BagSource(tmp_path / "bag"), print)) as bag:
        assert bag.briefing.mission.entrance is False
    again = options_recorded_in(tmp_path / "bag", None)
    assert RunSettings.from_texts(again.texts).entrance is False


def test_a_goals_radius_is_saved_with_the_map_and_a_second_run_keeps_it(tmp_path):
    saved = tmp_path / "map.yaml"
    mazebot.run(SMALL, goal=(1.3, 0.3), goal_radius=0.4, max_time=2, save_map=saved)
    assert RunSettings(SMALL, "dijkstra", from_map=saved).build().mission.goal_radius == 0.4
    assert RunSettings(saved, goal_radius=0.2).build().mission.goal_radius == 0.2
    texts = {"map": str(saved)}
    assert brief(texts, read_map(texts)).mission.goal_radius == 0.4
    assert brief(texts | {"goal_radius": "0.15"}, read_map(texts)).mission.goal_radius == 0.15


def test_a_goals_radius_is_in_the_bag_and_reaches_the_solvers_node(tmp_path):
    mazebot.run(SMALL, goal=(1.3, 0.3), goal_radius=0.4, max_time=1, record=tmp_path / "bag")
    with closing(open_bag(BagSource(tmp_path / "bag"), pytest.fail)) as bag:
        assert bag.briefing.mission.goal_radius == 0.4
    specs = nodes.simulated({"goal": "1.3,0.3", "goal_radius": "0.4"}, 1, view=False, solver=True)
    assert specs["maze_solver"].parameters["goal_radius"] == 0.4


@pytest.mark.parametrize("radius", [0, 0.05, 9, math.nan])
def test_a_goals_radius_is_within_limits(radius):
    with pytest.raises(mazebot.BadInputError, match="goal_radius"):
        mazebot.run(SMALL, goal=(1.3, 0.3), goal_radius=radius)
