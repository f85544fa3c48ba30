"""Fill in the window's table of runs from the statuses on the topics."""

from pathlib import Path

from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Verdict
from mazebot.robot.node_status import RefereeStatus, SolverStatus
from mazebot.robot.signals import Driver
from mazebot.runs.run_table import Judge, Run, RunTable
from mazebot.view.sources.scene import Scene
from mazebot_ros.common.logger import Logger


class Scorer:
    """The keeper of the window's table of runs.

    It takes each run's time and outcome from the referee, or from the solver if there is no
    referee. It saves the table as soon as a run ends.
    """

    def __init__(self, scene: Scene, logger: Logger, *, is_saved: bool) -> None:
        self.table = RunTable()
        self.max_speed: float | None = None  # m/s, the solver's limit
        self._scene = scene
        self._logger = logger
        self._is_saved = is_saved
        self._file: Path | None = None
        self._judge = Judge.SOLVER
        self._has_solver_driven = False

    def hear_solver(self, solver: SolverStatus) -> None:
        self._has_solver_driven = solver.status.has_driven
        if self._judge is Judge.SOLVER:
            self._follow(solver.began, solver.status.verdict, solver.time)

    def hear_referee(self, referee: RefereeStatus) -> None:
        if self._judge is Judge.SOLVER:
            self._judge = Judge.REFEREE
            self.table = RunTable()
        self._follow(referee.began, referee.verdict, referee.sim_time, referee.distance)

    def tick(self, stamp: float) -> None:
        """Bring the current run up to date. `stamp` is that of the newest scan, in seconds."""
        table = self.table
        if (run := table.under_way) and table.began is not None:
            run.time = max(0.0, stamp - table.began)
            run.distance = self._scene.distance
            self._describe(run)
        self._scene.time = table.current.time if table.current else 0.0

    def close(self) -> None:
        """Save a run that is still under way as stopped."""
        self._follow(began=None)

    def _follow(
        self,
        began: float | None,
        verdict: Verdict | None = None,
        time: float | None = None,
        distance: float | None = None,
    ) -> None:
        ended_before = len(self.table.ended)
        self.table.follow(began, self._judge)
        if verdict and (run := self.table.under_way):
            self._describe(run)
            run.outcome = verdict.outcome
            run.reason = verdict.reason
            run.time = run.time if time is None else time
            run.distance = self._scene.distance if distance is None else distance
        if self._is_saved and len(self.table.ended) > ended_before:
            self._save()

    def _describe(self, run: Run) -> None:
        scene = self._scene
        run.contacts = scene.contacts
        run.finish = str(scene.finish.to_local(scene.start))
        run.max_speed = self.max_speed
        if self._has_solver_driven:
            run.add_driver(scene.algorithm)
        if scene.driver is Driver.PLAYER:
            run.add_driver(Driver.PLAYER.value)

    def _save(self) -> None:
        try:
            file = self.table.save(Path())
        except BadInputError as error:
            self._tell(f"The table of runs is not saved: {error}")
            return
        if file != self._file:
            self._file = file
            self._tell(f"Each run is saved in {file}")

    def _tell(self, news: str) -> None:
        self._logger.info(news)
        self._scene.notices.append(news)
