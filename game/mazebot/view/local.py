"""Watch a run in this process."""

import time
from collections.abc import Callable

from mazebot.pilot.pilot import Status
from mazebot.robot.signals import Command, Driver
from mazebot.sim.referee import RunResult
from mazebot.sim.simulator import TICK
from mazebot.sim.trial import Trial
from mazebot.view.scene import Scene
from mazebot.view.window import Window

_FRAME_BUDGET = 0.03  # s of simulating; a slow machine falls behind rather than freezing
_MAP_REFRESH = 0.2  # s of wall time


class LocalShow:
    def __init__(
        self, trial: Trial, algorithm: str, speed: float, on_result: Callable[[RunResult], None]
    ) -> None:
        world = trial.simulator.world
        self.scene = Scene(
            world.robot,
            algorithm,
            speed=speed,
            walls=world.walls,
            room=world.room,
            start=world.start,
            goal=world.goal,
            pose=world.start,
        )
        self._trial = trial
        self._on_result = on_result
        self._owed = 0.0  # s of simulated time
        self._map_age = 0.0

    def advance(self, seconds: float) -> bool:
        scene, trial = self.scene, self._trial
        if scene.is_paused or trial.result:
            return True
        self._owed += seconds * (scene.speed or 1)
        deadline = time.perf_counter() + _FRAME_BUDGET
        while self._owed >= TICK and not trial.result and time.perf_counter() < deadline:
            self._owed -= TICK
            self._tick()
        self._owed = min(self._owed, TICK)
        self._map_age += seconds
        if trial.pilot.map and (self._map_age >= _MAP_REFRESH or trial.result):
            scene.map, self._map_age = trial.pilot.map.image(), 0.0
        if trial.result:
            scene.status = Status(trial.result.outcome.value, trial.result.reason)
            self._on_result(trial.result)
        else:
            # Glide between ticks, which are only 20 a second.
            base = trial.simulator.base
            scene.pose = base.pose.then(base.velocity.travel(0 if base.is_touching else self._owed))
        return True

    def _tick(self) -> None:
        scene, trial, scan = self.scene, self._trial, self._trial.scan
        trial.tick()
        scene.move_robot(trial.simulator.base.pose)
        scene.time, scene.contacts = trial.simulator.time, trial.simulator.referee.contacts
        if trial.scan is not None and trial.scan is not scan:
            scene.show_scan(trial.scan)
            scene.status, scene.notes, scene.path = (
                trial.pilot.status,
                trial.pilot.notes,
                trial.pilot.path,
            )

    def steer(self, command: Command) -> None:
        self._trial.player, self.scene.driver = command, Driver.PLAYER

    def hand_back(self) -> None:
        self._trial.player, self.scene.driver = None, Driver.SOLVER

    def emergency_stop(self) -> None:
        self.set_paused(True)

    def reset(self) -> None:
        """A simulated run is repeated by running it again."""

    def set_paused(self, paused: bool) -> None:
        self.scene.is_paused = paused

    def set_speed(self, speed: float) -> None:
        self.scene.speed = speed


def watch(
    trial: Trial, algorithm: str, speed: float, on_result: Callable[[RunResult], None]
) -> None:
    """Until the window is closed. `on_result` is called once, as soon as there is one."""
    Window(LocalShow(trial, algorithm, speed, on_result)).run()
    if trial.result is None:
        on_result(trial.stop())
