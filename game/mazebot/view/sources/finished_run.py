"""Play back a run that was made over ROS, from the moments that its simulator has kept."""

from collections import deque

from mazebot.core.outcome import Verdict
from mazebot.robot.status import Phase, Status
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.world import World
from mazebot.view.sources.world_scene import scene_of


class FinishedRunSource:
    """A `SceneSource` that shows where the robot truly went, and what it was commanded."""

    def __init__(self, world: World, run: FinishedRun, algorithm: str) -> None:
        self.scene = scene_of(world, algorithm)
        self.scene.status = Status(Phase.RUNNING, "")
        self.scene.contacts = 0
        self._run = run
        self._moments = deque(run.moments)

    def advance(self, seconds: float) -> bool:
        scene = self.scene
        scene.time += seconds
        while self._moments and self._moments[0].time <= scene.time:
            _, pose, scene.command, scene.contacts = self._moments.popleft()
            scene.move_robot(pose)
        if not self._moments:
            run = self._run
            scene.status = Status.of(Verdict(run.outcome, run.cause, run.reason))
            scene.time = run.sim_time
            scene.distance = run.distance
            scene.contacts = run.contacts
        return True

    def set_paused(self, paused: bool) -> None:
        """It is only played for an animation, which has no keys."""

    def set_speed(self, speed: float) -> None:
        """Likewise."""

    def close(self) -> None:
        """It holds nothing."""
