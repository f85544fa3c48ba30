"""A lab day, through the window's events alone. It leaves a picture of each step in `tmp_path`."""

import csv
from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest

import mazebot
from mazebot.core.geometry import rectangle
from mazebot.gazebo.world import world_sdf
from mazebot.maze.floor.walls import Walls
from mazebot.robot.messages import values_of
from mazebot.robot.signals import Driver
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screens.robot.contest import Contest
from mazebot.view.ui import theme
from mazebot_ros.common import services, topics
from mazebot_ros.view.remote import SOLVER
from tests.ros.conftest import THROUGH_GUARD
from tests.view.player import Player

MAZE = """\
o---o---o---o---o
|               |
o   o---o---o   o
|   | S         |
o   o---o---o---o
|       |       |
o   o   o   o   o
|   |       |   |
o---o---o---o   o
"""
START = 0.75, 1.25, 0.3  # put down by eye, and not square to the maze
CORNERS = -0.12 - 0.12j, 2.12 + 2.12j  # just outside its walls
# A real robot has none of these, and whoever carries it back tells no solver.
UNSIMULATED = [
    word
    for name in ("world", "referee", "true_pose", "next_run")
    for word in ("-r", f"maze/{name}:=unseen/{name}")
]


@pytest.fixture
def classroom(tmp_path):
    """0.8 m of floor round the maze, with a box and a chair on it."""
    (tmp_path / "maze.txt").write_text(MAZE)
    world = RunSettings(tmp_path / "maze.txt", room=0.8, start=START).build()
    box = -0.6 + 2.5j + rectangle(0.15, 0.2)
    chair = 1.0 - 0.58j + rectangle(0.17, 0.17)
    furniture = Walls.along(
        [np.append(box, box[0]), *(np.array([leg, leg + 0.01]) for leg in chair)]
    )
    file = tmp_path / "classroom.sdf"
    file.write_text(world_sdf(replace(world, walls=world.walls + furniture), with_robot=False))
    return file


class Teacher(Player):
    def __init__(self, graph, view, size, folder):
        super().__init__(lambda app: Contest(app, view), size)
        self._graph = graph
        self._folder = folder
        self._pictures = 0

    def until(self, condition):
        self._graph.wait_for(condition, lambda: self.wait(0.02, 0.02))

    def reads(self, text):
        self.until(lambda: text in self.text)

    def waits_for_the_nodes(self):
        """A key that is pressed long before its service is found does nothing."""
        wanted = services.START, services.SPEED_RUN, services.FINISH_HERE, services.PUT_BACK
        wanted += services.RELEASE, SOLVER
        self.until(lambda: all(map(self.screen.source._remote.has, wanted)))

    def look(self, name):
        """Once the camera has come to rest."""
        self.wait(1, 0.1)
        self._pictures += 1
        pygame.image.save(
            pygame.display.get_surface(), self._folder / f"{self._pictures}-{name}.png"
        )
        for (one, here), (other, there) in combinations(self.window.canvas.texts, 2):
            assert not here.colliderect(there), (name, one, other)
            assert "\N{HORIZONTAL ELLIPSIS}" not in one, name


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("is_simulated", "size"), [(True, (1280, 720)), (False, (800, 600))], ids=["simulated", "real"]
)
def test_bounds_are_dragged_and_three_runs_are_made_with_no_relaunch(
    graph, view, classroom, tmp_path, monkeypatch, is_simulated, size
):
    monkeypatch.chdir(tmp_path)
    rulings = graph.listen(
        topics.REFEREE._replace(name="maze/referee" if is_simulated else "unseen/referee")
    )
    graph.start("maze_sim", *([] if is_simulated else UNSIMULATED), maze=classroom, speed=6)
    graph.start("maze_guard")
    given = {"algorithm": "explorer", "save_map": "map.yaml", "record": "day"}
    solver = graph.start("maze_solver", *THROUGH_GUARD, autostart=False, **given)
    teacher = Teacher(graph, view, size, tmp_path)

    def table():
        return view.table.runs

    def has_ended(count):
        return lambda: len(table()) == count and table()[-1].outcome

    def carry_back():
        if not is_simulated:
            teacher.reads("Put the robot")
            assert graph.call(services.PUT_BACK, lambda: teacher.wait(0)).success

    teacher.reads("Ready")
    teacher.waits_for_the_nodes()
    teacher.until(lambda: len(view.scene.returns) and bool(view.scene.walls) == is_simulated)
    teacher.press("b")
    teacher.look("marking")
    start = RunSettings(classroom).build().start
    corners = (view.scene.start.to_world(start.to_local(corner)) for corner in CORNERS)
    one, other = map(teacher.screen.floor.lens.camera.on_screen, corners)
    teacher.mouse(pygame.MOUSEBUTTONDOWN, one)
    teacher.mouse(pygame.MOUSEMOTION, other)
    teacher.look("dragging")
    teacher.mouse(pygame.MOUSEBUTTONUP, other)
    teacher.until(lambda: view.scene.finish.bounds)
    assert view.scene.finish.to_local(view.scene.start).bounds.yaw == pytest.approx(-0.3, abs=0.03)
    teacher.press("space")
    teacher.until(has_ended(1))
    teacher.look("explored")
    assert teacher.pixels_of(theme.GOAL) > 300

    teacher.press("r")
    teacher.reads("Ready")
    teacher.press("s")
    if not is_simulated:
        teacher.reads("Dijkstra")
        carry_back()
        teacher.look("ready-for-the-speed-run")
        teacher.press("space")
    teacher.until(lambda: len(table()) == 2 and table()[-1].distance > 1.5)
    teacher.look("speed-run")
    teacher.until(has_ended(2))

    teacher.press("r")
    teacher.reads("Ready")
    carry_back()
    teacher.press("a")
    teacher.reads("Pledge")
    teacher.press("space")
    teacher.until(has_ended(3))
    teacher.look("three-runs")
    teacher.click("Save as CSV")
    assert "Saved as" in teacher.text

    (saved,) = tmp_path.glob("runs-*.csv")
    rows = list(csv.DictReader(saved.read_text().splitlines()))
    algorithms = ["explorer", "dijkstra", "pledge"]
    assert [(row["driver"], row["outcome"]) for row in rows] == [(a, "solved") for a in algorithms]
    assert float(rows[1]["time"]) < float(rows[2]["time"])
    graph.wait_for(lambda: sum(one.message == "solved" for one in rulings) == 3)
    truths = [values_of(one) for one in rulings if one.message == "solved"]
    for row, truth in zip(rows, truths, strict=True):
        assert f"{float(row['time']):.1f} s" in teacher.text
        # The solver goes a little way past the line before it is sure.
        allowed = 0 if is_simulated else 1.5
        assert float(row["time"]) == pytest.approx(float(truth["sim_time"]), abs=allowed)
        assert (truth["reason"], truth["contacts"]) == ("it left the bounds", "0")

    solver.terminate()
    solver.wait(30)
    replayed = mazebot.replay(tmp_path / "day")
    assert [(run.algorithm, run.outcome) for run in replayed.runs] == [
        (a, "solved") for a in algorithms
    ]
    assert replayed.divergence is None
    if not is_simulated:
        times = [float(row["time"]) for row in rows]
        assert [run.duration for run in replayed.runs] == pytest.approx(times, abs=0.01)
    assert mazebot.run(classroom, from_map=tmp_path / "map.yaml").reason == "it left the bounds"


def test_the_robot_is_driven_to_the_finish_before_any_run_and_then_races_there(
    graph, view, small_maze, tmp_path
):
    graph.start("maze_sim", maze=small_maze, start=[0.25, 0.25, 0.0], speed=3)
    graph.start("maze_guard")
    graph.start("maze_solver", *THROUGH_GUARD, autostart=False)
    teacher = Teacher(graph, view, (800, 600), tmp_path)
    teacher.reads("Ready")
    teacher.waits_for_the_nodes()
    teacher.until(lambda: view.scene.walls and view.scene.map and view.scene.guard.robot)
    teacher.press("s")
    teacher.reads("There is no map yet")
    teacher.hold("up")
    teacher.until(lambda: view.scene.pose.x > 0.75)
    teacher.release("up")
    teacher.look("driving")
    teacher.until(lambda: view.scene.driver is Driver.PLAYER)
    teacher.press("f")
    teacher.reads("Solved")
    teacher.press("k")
    teacher.reads("0.05 m/s")
    teacher.press("s")
    teacher.until(lambda: len(view.table.runs) == 2 and view.table.runs[1].outcome)
    teacher.look("raced")
    by_hand, raced = view.table.runs
    assert (by_hand.drivers, raced.drivers, raced.outcome) == (["player"], ["dijkstra"], "solved")
    assert raced.max_speed == 0.05
    assert 0.03 < raced.distance / raced.time < 0.052
