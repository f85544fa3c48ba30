"""Keep track of where the solver's frame `maze` lies on a simulator's floor."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.robot.mission import FINISH_RULES, Mission
from mazebot.robot.node_status import SolverSetup, SolverStatus
from mazebot.sim.referee import Referee
from mazebot_ros.common.logger import Logger

_TRACK = 400  # true poses that are kept; about 20 s
_SAME = 0.002  # m and rad


class FloorFrame:
    """The place of the solver's frame `maze` on the simulator's floor.

    That frame begins where the robot truly stood when the solver last started afresh, or on a
    known map at that map's start. A finish that someone marks is given in that frame, and is passed
    on to the referee.
    """

    def __init__(self, referee: Referee, logger: Logger, on_change: Callable[[], object]) -> None:
        """`on_change` is called when the frame or the referee's finish has moved."""
        self.origin = referee.world.start
        self._referee = referee
        self._logger = logger
        self._on_change = on_change
        self._put_down = self.origin  # the true pose when the solver started afresh
        self._track = deque([(0.0, self.origin)], _TRACK)
        self._followed: SolverStatus | None = None
        self._setup = SolverSetup()

    def track(self, time: float, pose: Pose) -> None:
        """Note where the robot truly is."""
        self._track.append((time, pose))

    def follow(self, solver: SolverStatus) -> None:
        """Move the frame, if the solver has started afresh or has found its place on a map."""
        before = self._followed
        stamp = solver.origin
        if stamp is None:
            return
        if before is None or before.run != solver.run or before.origin != stamp:
            _, self._put_down = min(self._track, key=lambda moment: abs(moment[0] - stamp))
        elif before.start == solver.start:
            return
        self._followed = solver
        origin = self._put_down.then(solver.start.move_to(Pose()))
        if self.origin.gap_to(origin) > _SAME:
            self.origin = origin
            self._on_change()
        self._move_finish()

    def take_setup(self, setup: SolverSetup) -> None:
        self._setup = setup
        self._move_finish()

    def _move_finish(self) -> None:
        """Give the referee the solver's finish, if it was moved after the solver started.

        Until then, the referee keeps the world's own finish.
        """
        setup = self._setup
        world = self._referee.world
        if not (setup.is_finish_moved and self._followed and setup.run == self._followed.run):
            return
        finish = setup.finish.to_world(self.origin).to_local(world.start)
        try:
            options = options_of(Mission)
            rules = {name: options[name].read(setup.parameters) for name in FINISH_RULES}
            mission = replace(world.mission, **rules).with_finish(finish)
        except BadInputError as error:
            self._logger.warning(f"the referee keeps its finish, as {error}")
            return
        if mission != world.mission:
            self._referee.change_mission(mission)
            self._on_change()
