"""A simulated robot in the window."""

import multiprocessing
import time

import pygame
import pytest

from mazebot.robot.signals import STOP, Driver
from mazebot.sim.settings import Settings
from mazebot.view.screens.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui import theme
from mazebot.view.ui.panel import WIDTH
from tests.helpers import SMALL, trial_of

FLOOR, PANEL = (0, 0, 800 - WIDTH, 500), (800 - WIDTH, 0, WIDTH, 500)


@pytest.fixture
def drive(open_window):
    def opened(algorithm="tremaux", size=(800, 600)):
        world, results = Settings(SMALL).build(), []
        show = SimulationSource(world, algorithm, 4, in_real_time=False, on_result=results.append)
        player = open_window(lambda app: Drive(app, show), size)
        player.scene, player.trial, player.results = show.scene, show._link._work.trial, results
        return player

    return opened


def test_it_draws_the_maze_robot_lidar_trail_map_and_marks(drive):
    player = drive()
    player.wait(2.5)
    for name in ("WALL", "ROBOT", "LIDAR", "TRAIL", "SEEN_FLOOR", "MAPPED_WALL", "ONCE", "PATH"):
        assert player.pixels_of(getattr(theme, name), FLOOR) > 30, name


@pytest.mark.parametrize("yaw", [0, 0.6, 1.5708, -2.5])
def test_its_map_lies_on_the_true_walls_whichever_way_it_started(open_window, yaw):
    world = Settings(SMALL, start=(0.75, 0.75, yaw), lidar="ideal").build()
    player = open_window(
        lambda app: Drive(app, SimulationSource(world, "pledge", 4, in_real_time=False))
    )
    player.wait(2)
    pixels, camera = (
        pygame.surfarray.array3d(pygame.display.get_surface()),
        player.screen.floor.lens.camera,
    )
    xs, ys = (pixels[: FLOOR[2]] == theme.MAPPED_WALL).all(axis=2).nonzero()
    offs = [
        world.walls.clearance(camera.on_floor(x + 1j * y))
        for x, y in zip(xs[::9], ys[::9], strict=True)
    ]
    assert len(offs) > 50
    assert max(offs) < 0.05


def test_it_draws_pledges_counter(drive):
    player = drive("pledge")
    player.wait(2)
    assert player.scene.notes.counter < -45
    assert player.pixels_of(theme.PATH, PANEL) > 30


@pytest.mark.parametrize(
    ("keys", "hidden"),
    [
        ("w", "WALL"),
        ("m", "MAPPED_WALL"),
        ("v", "WALL"),
        ("vv", "WALL MAPPED_WALL TRAIL ONCE"),
        ("vvv", ""),
    ],
)
def test_keys_hide_layers(drive, keys, hidden):
    player = drive()
    player.wait(1.5)
    player.press(*keys)
    for name in ("WALL", "MAPPED_WALL", "TRAIL", "ONCE", "LIDAR"):
        assert (player.pixels_of(getattr(theme, name), FLOOR) == 0) == (name in hidden.split()), (
            name
        )


def test_space_pauses_and_plus_and_minus_set_the_speed(drive):
    player = drive()
    player.press("space")
    player.wait(1)
    assert player.scene.time == 0
    player.press("space")
    for key, speed in [("=", 8), *[("-", speed) for speed in (4, 2, 1, 1)]]:
        player.press(key)
        assert player.scene.speed == speed
    player.wait(0.06, 0.06)
    assert player.scene.time == pytest.approx(0.05)


def test_the_arrows_take_the_wheel_and_enter_hands_it_back(drive):
    player = drive()
    player.hold("up")
    player.wait(1.5)
    assert (player.scene.driver, player.scene.speed) == (Driver.PLAYER, 1)
    assert player.trial.simulator.base.velocity == pytest.approx((0.2, 0))
    player.release("up")
    player.wait(1.5)
    assert player.trial.simulator.base.velocity == STOP
    player.press("return", *"====")
    player.wait_for(lambda: player.results)
    player.press("escape")
    assert ([result.outcome for result in player.results], player.is_open) == (["solved"], False)


HOLDS = {
    "key": lambda player: player.hold("left"),
    "stick": lambda player: player.stick(-0.8, 0.4),
    "mouse": lambda player: player.mouse(pygame.MOUSEBUTTONDOWN, 200 + 20j),
}


@pytest.mark.parametrize("hold", HOLDS)
@pytest.mark.parametrize("event", ["WINDOWFOCUSLOST", "CONTROLLERDEVICEREMOVED", "QUIT"])
def test_losing_the_focus_the_pad_or_the_window_stops_the_robot(drive, hold, event):
    player = drive()
    HOLDS[hold](player)
    assert player.trial.player.turn_rate > 0
    player.send(getattr(pygame, event))
    assert player.trial.player == STOP


def test_a_gamepad_does_not_drive_a_window_in_the_background(drive):
    player = drive()
    player.send(pygame.WINDOWFOCUSLOST)
    player.stick(0, 1)
    assert player.scene.driver is Driver.SOLVER


def test_letting_go_of_the_stick_or_the_mouse_stops_it(drive):
    player = drive()
    for hold, let_go in (
        ("stick", lambda: player.stick(0.1, -0.1)),
        ("mouse", lambda: player.mouse(pygame.MOUSEBUTTONUP, 0j)),
    ):
        HOLDS[hold](player)
        assert player.trial.player != STOP
        let_go()
        assert player.trial.player == STOP


def test_a_tiny_window_still_draws_and_closing_it_gives_one_result(drive):
    player = drive(size=(200, 120))
    player.wait(0.2)
    player.press("escape")
    assert [result.reason for result in player.results] == ["it was stopped before the end"]


def in_its_own_process(until):
    show = SimulationSource(Settings(SMALL).build(), "pledge", 16, in_real_time=True)
    for _ in range(20_000):
        if until(show):
            break
        show.advance(0.1)
        time.sleep(0.003)
    return show


def test_a_run_in_its_own_process_is_the_same_run_and_leaves_no_process():
    show, alone = (
        in_its_own_process(lambda show: show.result),
        trial_of(algorithm="pledge").finish(),
    )
    show.close()
    assert (show.result.sim_time, show.result.distance) == (alone.sim_time, alone.distance)
    assert not multiprocessing.active_children()


def test_a_simulator_that_dies_is_a_fault_and_no_crash():
    show = in_its_own_process(lambda show: show.scene.time)
    (child,) = multiprocessing.active_children()
    child.kill()
    child.join()
    for _ in range(3):
        show.advance(0.1)
    show.close()
    assert show.scene.status.state == "fault"
