"""Turn the solver's parameters into the briefing for its next run.

The parameters can be set while the solver is running.
"""

from collections.abc import Mapping
from dataclasses import replace

from mazebot.algorithms.registry import DEFAULT_ALGORITHM, robot_algorithm_named
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.briefing.map_files import RunMap, as_plan, require_map_name, save_map
from mazebot.briefing.prior_maps import prior_map_of_run
from mazebot.briefing.run_options import SAVE_MAP, SECOND_RUN_ALGORITHM
from mazebot.briefing.solver_options import (
    MAP_OPTIONS,
    IncompleteError,
    LoadedMap,
    brief,
    load_startup_map,
    read_map,
)
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.pilot.inputs import Briefing
from mazebot.robot.mission import Mission
from mazebot.robot.node_status import MadeMap, SolverSetup
from mazebot_ros.common.logger import Logger

_AT_ANY_TIME = (*options_of(Mission), SAVE_MAP.name)


class SolverSettings:
    """The parameters in force, and the best map that the runs so far have made."""

    def __init__(
        self, texts: Mapping[str, str], logger: Logger, recorded: Briefing | None = None
    ) -> None:
        """`texts` are the parameters. `recorded` is the briefing of a bag that is played."""
        self.is_recorded = recorded is not None
        self.missing = ""  # what must be set before a run; until then the briefing is a stand-in
        self.made_map: RunMap | None = None
        self._texts = dict(texts)
        self._logger = logger
        self._made_map_loaded: LoadedMap | None = None
        self._is_finish_moved = False
        if file := texts.get("save_map"):
            require_map_name(file, texts.get("map"))
        self._given_map = None if recorded else load_startup_map(texts)
        self.briefing = recorded or brief(texts, self._given_map)

    @property
    def algorithm(self) -> str:
        """The name of the chosen algorithm, even while the briefing is a stand-in."""
        return self._texts.get("algorithm") or self.briefing.algorithm

    @property
    def has_map(self) -> bool:
        return bool(self.made_map or self._given_map)

    @property
    def plans_on_own_map(self) -> bool:
        own = self._made_map_loaded
        return own is not None and self.briefing.prior_map is own.prior_map

    @property
    def start_on_map(self) -> Pose:
        """The start in the frame of the map's file. A run's own map begins at its start."""
        if self._given_map and self.briefing.prior_map:
            return self._given_map.start
        return Pose()

    def setup(self, run: int) -> SolverSetup:
        """Describe the settings to other nodes. `run` numbers the frame that the finish is in."""
        made_map = MadeMap.NONE
        if self.made_map:
            made_map = MadeMap.SOLVED if self.made_map.is_solved else MadeMap.UNSOLVED
        radius = f"{self.briefing.mission.goal_radius:g}"  # it may have come with a map
        return SolverSetup(
            parameters=self._texts | {"algorithm": self.algorithm, "goal_radius": radius},
            finish=self.briefing.mission.finish,
            is_finish_moved=self._is_finish_moved,
            run=run,
            profile=self.briefing.robot.fingerprint,
            made_map=made_map,
        )

    def change(self, changes: Mapping[str, str], *, is_under_way: bool) -> list[str]:
        """Apply the parameters that are being set, and return the names of those that changed.

        If one is refused, nothing changes.
        """
        texts = {**self._texts, **changes}
        changed = [name for name in changes if texts[name] != self._texts.get(name, "")]
        too_late = [name for name in changed if name not in _AT_ANY_TIME]
        if is_under_way and too_late:
            raise BadInputError(f"{min(too_late)} can be set only between runs; end this run first")
        if changes.get("save_map"):
            require_map_name(changes["save_map"], texts.get("map"))
        if self.is_recorded:
            self._texts = texts
            return changed
        is_new_map = any(option.name in changes for option in MAP_OPTIONS) and not is_under_way
        given_map = read_map(texts) if is_new_map else self._given_map
        self._adopt(texts, given_map, IncompleteError)
        return changed

    def changes_for_speed_run(self) -> dict[str, str]:
        """Return the parameters for a planner on the map just made, or else on the given one."""
        is_planner = robot_algorithm_named(self.algorithm).needs_map
        changes = {"algorithm": self.algorithm if is_planner else SECOND_RUN_ALGORITHM}
        if self.made_map:
            changes["map"] = ""
        return changes

    def take_recorded(self, briefing: Briefing, given_algorithm: str | None) -> None:
        """Take a briefing from a played bag. Like a bag, its topic may not name code to run."""
        if is_user_algorithm(briefing.algorithm):
            briefing = replace(briefing, algorithm=given_algorithm or DEFAULT_ALGORITHM)
        self.briefing = briefing

    def store_map(self, made: RunMap) -> None:
        """Keep a run's map, and save it. An unsolved map never replaces a solved one."""
        if self.made_map and self.made_map.is_solved and not made.is_solved:
            self._logger.info("this run was not solved, so the map of the solved one is kept")
            return
        assert made.image
        self.made_map = made
        floor_plan = as_plan(made.image, start=made.start)
        self._made_map_loaded = LoadedMap(prior_map_of_run(floor_plan))
        try:
            if file := self._texts.get("save_map"):
                require_map_name(file, self._texts.get("map"))  # `map` may have changed
                save_map(made, file, self._logger.info)
        except BadInputError as error:
            self._logger.warning(f"this run's map is not saved: {error}")

    def prepare(self) -> None:
        """Make the briefing again before a run, as the map or the algorithm's file may be newer."""
        if not self.is_recorded:
            self._adopt(self._texts, self._given_map, BadInputError)

    def _adopt(
        self, texts: dict[str, str], given_map: LoadedMap | None, tolerated: type[BadInputError]
    ) -> None:
        """Put these settings in force. A `tolerated` error is not raised: the solver waits."""
        try:
            briefing = brief(texts, given_map or self._made_map_loaded)
            missing = ""
        except tolerated as error:
            briefing = brief(texts | {"algorithm": DEFAULT_ALGORITHM}, given_map)
            missing = str(error)
        if not briefing.mission.has_finish_of(self.briefing.mission):
            self._is_finish_moved = True
        self._texts = texts
        self._given_map = given_map
        self.briefing = briefing
        self.missing = missing
