"""What is drawn of a simulated robot, its map and the walls."""

from dataclasses import replace

import pygame
import pytest

from mazebot.algorithms.pledge import PLEDGE
from mazebot.core.opening import Opening
from mazebot.pilot.exploration.strategy import Notes
from mazebot.pilot.pilot import Pilot
from mazebot.pilot.slam.position_doubt import Doubt
from mazebot.robot.events import EventCause
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui import theme
from mazebot.view.ui.panel import WIDTH
from tests.helpers import SMALL

FLOOR = (0, 0, 800 - WIDTH, 500)
PANEL = (800 - WIDTH, 0, WIDTH, 500)


def test_it_draws_the_maze_robot_lidar_trail_map_and_marks(drive):
    player = drive()
    player.wait(2.5)
    for name in ("WALL", "ROBOT", "LIDAR", "TRAIL", "SEEN_FLOOR", "MAPPED_WALL", "ONCE", "PATH"):
        assert player.pixels_of(getattr(theme, name), FLOOR) > 30, name


@pytest.mark.parametrize("yaw", [0.6, -2.5, pytest.param(1.5708, marks=pytest.mark.slow)])
def test_its_map_lies_on_the_true_walls_whichever_way_it_started(open_window, yaw):
    world = RunSettings(SMALL, start=(0.75, 0.75, yaw), lidar="ideal").build()
    player = open_window(
        lambda app: Drive(app, SimulationSource(world, PLEDGE, 4, in_real_time=False))
    )
    player.wait(2)
    pixels = pygame.surfarray.array3d(pygame.display.get_surface())
    camera = player.screen.floor.lens.camera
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


def pixels_near(player, place, colour):
    pixel = player.screen.floor.lens.camera.on_screen(place)
    return player.pixels_of(colour, (pixel.real - 4, pixel.imag - 4, 8, 8))


def test_the_entrance_and_an_event_lie_on_the_floor_whichever_way_it_started(
    open_window, monkeypatch
):
    monkeypatch.setattr(Pilot, "entrance", Opening(0.5 + 0.2j, 0.5 - 0.2j))
    world = RunSettings(SMALL, start=(0.75, 0.75, 1.57)).build()
    source = SimulationSource(world, PLEDGE, 1, in_real_time=False)
    player = open_window(lambda app: Drive(app, source))
    source._link._worker.run.pilot.log.add(EventCause.STALL, "a thick carpet", 0.5j)
    player.wait(1)
    assert pixels_near(player, 0.9 + 1.25j, theme.ENTRANCE) > 10
    assert pixels_near(player, 0.25 + 0.75j, theme.BAD) > 10
    player.mouse(pygame.MOUSEMOTION, player.screen.floor.lens.camera.on_screen(0.25 + 0.75j))
    assert "Stall A thick carpet" in player.text
    player.assert_text_fits()


def test_it_draws_the_legs_of_an_onlooker(open_window):
    world = replace(RunSettings(SMALL).build(), onlookers=(-0.3 + 0.75j,))
    source = SimulationSource(world, PLEDGE, 1, in_real_time=False)
    player = open_window(lambda app: Drive(app, source))
    player.wait(0.5)
    assert player.pixels_of(theme.LEGS) > 100


def test_the_doubt_is_a_ring_on_the_floor(open_window, monkeypatch):
    monkeypatch.setattr(Pilot, "notes", Notes(doubt=tuple(Doubt(0.5, 0.2).rim)))
    world = RunSettings(SMALL, start=(0.75, 0.75, 1.57)).build()
    source = SimulationSource(world, PLEDGE, 1, in_real_time=False)
    player = open_window(lambda app: Drive(app, source))
    player.wait(1)
    assert pixels_near(player, 0.75 + 1.25j, theme.DOUBT) > 10
    assert not pixels_near(player, 1.25 + 0.75j, theme.DOUBT)
