"""Turn the solver's parameters into the briefing for its next run.

The parameters can be set while the solver is running.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rclpy.parameter import Parameter
from std_msgs.msg import String

from mazebot.algorithms.registry import DEFAULT_ALGORITHM
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.bags import stored_settings
from mazebot.briefing.map_files import RunMap, as_plan, require_map_name, save_map
from mazebot.briefing.prior_maps import prior_map_of_run
from mazebot.briefing.run_options import ROBOT, SAVE_MAP, SECOND_RUN_ALGORITHM
from mazebot.briefing.solver_options import (
    MAP_OPTIONS,
    SOLVER_OPTIONS,
    IncompleteError,
    LoadedMap,
    brief,
    is_planner,
    load_startup_map,
    read_map,
)
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError
from mazebot.core.finish import Finish
from mazebot.core.geometry import Pose
from mazebot.pilot.config import PilotConfig
from mazebot.robot.mission import Mission
from mazebot_ros.common import markers, messages, parameters, topics
from mazebot_ros.common.node import MazeNode

_AT_ANY_TIME = (*options_of(Mission), SAVE_MAP.name)


class SolverSettings:
    """The parameters in force, and the best map that the runs so far have made."""

    def __init__(
        self,
        node: MazeNode,
        is_under_way: Callable[[], bool],
        on_change: Callable[[list[str]], None],
    ) -> None:
        """Declare the parameters.

        `on_change` is called after each new `briefing`, with the names of the changed parameters.
        """
        self.missing = ""  # what must be set before a run; until then the briefing is a stand-in
        self.made: RunMap | None = None
        self._node = node
        self._is_under_way = is_under_way
        self._on_change = on_change
        self._made_as_prior: LoadedMap | None = None
        self._is_finish_moved = False
        recorded = parameters.recorded_briefing(node)
        self.is_recorded = recorded is not None
        self._texts = parameters.texts(node, [SAVE_MAP], live=True)
        self._texts |= parameters.texts(node, [ROBOT])
        if not recorded:
            self._texts |= parameters.texts(node, SOLVER_OPTIONS, live=True)
            config = options_of(PilotConfig).values()
            self._texts |= parameters.config_texts(node, config, live=True)
        if saved := self._texts["save_map"]:
            require_map_name(saved, self._texts.get("map"))
        self._prior = None if recorded else load_startup_map(self._texts)
        self.briefing = recorded or brief(self._texts, self._prior)
        self._setup = topics.SETUP.publisher(node)
        self._finish = topics.FINISH.publisher(node)
        if recorded:
            topics.BRIEFING.subscribe(node, self._on_recorded_briefing)

    @property
    def algorithm(self) -> str:
        return self._texts.get("algorithm") or self.briefing.algorithm

    @property
    def plans_on_own_map(self) -> bool:
        prior_map = self.briefing.prior_map
        return bool(
            prior_map and self._made_as_prior and prior_map is self._made_as_prior.prior_map
        )

    def change(self, changes: Mapping[str, str]) -> None:
        """Apply the parameters that are being set. If they are refused, nothing changes."""
        texts = {**self._texts, **changes}
        changed = [name for name in changes if texts[name] != self._texts[name]]
        if self._is_under_way() and (late := set(changed) - set(_AT_ANY_TIME)):
            raise BadInputError(f"{min(late)} can be set only between runs; end this run first")
        if changes.get("save_map"):
            require_map_name(changes["save_map"], texts.get("map"))
        if self.is_recorded:
            self._texts = texts
            return
        is_new_map = any(one.name in changes for one in MAP_OPTIONS) and not self._is_under_way()
        prior = read_map(texts) if is_new_map else self._prior
        self._adopt(texts, prior, IncompleteError)
        self._on_change(changed)

    def set(self, **texts: str) -> None:
        """Set parameters as `ros2 param set` would, so that they always show the values in use."""
        if self.is_recorded:
            raise BadInputError("a bag is played with the settings that it was recorded with")
        changes = [Parameter(name, value=text) for name, text in texts.items()]
        if not (result := self._node.set_parameters_atomically(changes)).successful:
            raise BadInputError(result.reason)

    def mark(self, finish: Finish) -> None:
        self.set(**finish.texts)

    def choose_speed_run(self) -> None:
        """Choose a planner, with the map that was just made or else the one that was given."""
        planner = self.algorithm if is_planner(self.algorithm) else SECOND_RUN_ALGORITHM
        self.set(algorithm=planner, **({"map": ""} if self.made else {}))

    @property
    def start_on_map(self) -> Pose:
        """The start in the frame of the map's file. A run's own map begins at its start."""
        return self._prior.start if self._prior and self.briefing.prior_map else Pose()

    @property
    def has_map(self) -> bool:
        return bool(self.made or self._prior)

    def store_map(self, made: RunMap) -> None:
        """Keep a run's map as the best, and save it.

        An unsolved map never replaces a solved one.
        """
        log = self._node.get_logger()
        if self.made and self.made.is_solved and not made.is_solved:
            log.info("this run was not solved, so the map of the solved one is kept")
            return
        assert made.image
        self.made = made
        self._made_as_prior = LoadedMap(prior_map_of_run(as_plan(made.image)))
        try:
            if saved := self._texts["save_map"]:
                require_map_name(saved, self._texts.get("map"))  # `map` may have changed
                save_map(made, saved, log.info)
        except BadInputError as error:
            log.warning(f"this run's map is not saved: {error}")

    def prepare(self) -> None:
        """Make the briefing again before a run, as the map or the algorithm's file may be newer."""
        if not self.is_recorded:
            self._adopt(self._texts, self._prior, BadInputError)

    def publish(self, run: int) -> None:
        """Publish the settings and the finish. `run` numbers the frame that the finish is in."""
        mission = self.briefing.mission
        made = self.made
        values = {
            **self._texts,
            **mission.finish.texts,
            "algorithm": self.algorithm,
            "profile": self.briefing.robot.fingerprint,
            "finish_moved": str(self._is_finish_moved).lower(),
            "made_map": "" if made is None else "solved" if made.is_solved else "unsolved",
            "run": str(run),
        }
        self._setup.publish(messages.to_status(self._node.get_name(), "setup", values))
        self._finish.publish(markers.to_finish(mission.finish))

    def _adopt(
        self, texts: dict[str, str], prior: LoadedMap | None, tolerated: type[BadInputError]
    ) -> None:
        """Put these settings in force. A `tolerated` error is not raised: the solver waits."""
        try:
            briefing = brief(texts, prior or self._made_as_prior)
            missing = ""
        except tolerated as error:
            briefing = brief(texts | {"algorithm": DEFAULT_ALGORITHM}, prior)
            missing = str(error)
        old = self.briefing.mission
        new = briefing.mission
        self._is_finish_moved |= (
            old.finish != new.finish or old.exit_clearance != new.exit_clearance
        )
        self._texts = texts
        self._prior = prior
        self.briefing = briefing
        self.missing = missing

    def _on_recorded_briefing(self, message: String) -> None:
        """Take a briefing from a played bag. Like a bag, the topic may not name code to run."""
        try:
            briefing, _ = stored_settings.from_json(message.data)
        except BadInputError as error:
            self._node.get_logger().error(str(error))
            return
        if is_user_algorithm(briefing.algorithm):
            given = parameters.bag_source(self._node).algorithm
            briefing = replace(briefing, algorithm=given or DEFAULT_ALGORITHM)
        self.briefing = briefing
        self._on_change([])
