"""Fill in the window's table of runs from the statuses on the topics."""

from collections.abc import Callable, Mapping
from pathlib import Path

from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Outcome
from mazebot.robot.signals import Driver
from mazebot.runs.run_table import BOTH, Run, RunTable
from mazebot.view.sources.scene import Scene

_REFEREE = "referee"
_SOLVER = "solver"


class Scorer:
    """The keeper of the window's table of runs.

    It takes each run's time and outcome from the referee, or from the solver if there is no
    referee. It saves the table as soon as a run ends.
    """

    def __init__(self, scene: Scene, log: Callable[[str], object], *, is_saved: bool) -> None:
        self._is_saved = is_saved
        self._log = log
        self._file: Path | None = None
        self.table = RunTable()
        self.max_speed: float | None = None  # m/s, the solver's limit
        self._scene = scene
        self._judge = _SOLVER
        self._is_solver_driving = False

    def on_solver_status(self, state: str, values: Mapping[str, str]) -> None:
        self._is_solver_driving = state in ("running", *Outcome)
        if self._judge == _SOLVER:
            self._on_judge_status(state, values)

    def on_referee_status(self, state: str, values: Mapping[str, str]) -> None:
        if self._judge != _REFEREE:
            self._judge = _REFEREE
            self.table = RunTable()
        self._on_judge_status(state, values)

    def tick(self, stamp: float) -> None:
        """Update the current run.

        Its time is the scan's stamp minus the start that was reported.
        """
        table = self.table
        if (run := table.under_way) and table.began is not None:
            run.time = max(0.0, stamp - table.began)
            run.distance = self._scene.distance
            self._describe(run)
        self._scene.time = table.current.time if table.current else 0.0

    def close(self) -> None:
        """Save a run that is still under way as stopped."""
        self._on_judge_status("", {})

    def _on_judge_status(self, state: str, values: Mapping[str, str]) -> None:
        ended = len(self.table.ended)
        self.table.follow(float(values["began"]) if "began" in values else None, self._judge)
        if (run := self.table.under_way) and state in list(Outcome):
            self._describe(run)
            run.outcome = state
            run.reason = values["reason"]
            run.time = float(values.get("sim_time") or values["time"])
            run.distance = float(values.get("distance", self._scene.distance))
        if self._is_saved and len(self.table.ended) > ended:
            self._save()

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
        self._log(news)
        self._scene.notices.append(news)

    def _describe(self, run: Run) -> None:
        scene = self._scene
        run.contacts = scene.contacts
        run.finish = str(scene.finish.to_local(scene.start))
        run.max_speed = self.max_speed
        has_wheel = {
            scene.algorithm: self._is_solver_driving,
            "player": scene.driver is Driver.PLAYER,
        }
        for driver, is_driving in has_wheel.items():
            if is_driving and driver not in run.driver.split(BOTH):
                run.driver = BOTH.join(filter(None, (run.driver, driver)))
