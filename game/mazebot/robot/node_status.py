"""What the solver, the guard and the referee say about themselves, on a topic or in a bag.

Each record travels as a `DiagnosticStatus`: one word as its message, and pairs of texts. Only this
module knows the keys. `to_diagnostic` writes a record, and `read` reads a message of rclpy or of
`rosbags`. Any program can send one, so a value that cannot be read counts as missing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import Any, NamedTuple

from mazebot.core.finish import USUAL_GOAL_RADIUS, Finish
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome, Verdict
from mazebot.robot.holds import Hold, HoldCause
from mazebot.robot.signals import Driver
from mazebot.robot.status import Phase, Status
from mazebot.robot.status_values import Values, as_texts, finite_number, member_of, rounded


class Level(IntEnum):
    """How serious a `DiagnosticStatus` is."""

    OK = 0
    WARN = 1
    ERROR = 2


class Diagnostic(NamedTuple):
    """The fields of a `DiagnosticStatus`."""

    level: Level
    message: str
    values: dict[str, str]


_LEVELS: dict[Phase | Outcome, Level] = {
    Phase.WAITING: Level.WARN,
    Outcome.NO_EXIT: Level.WARN,
    Outcome.GAVE_UP: Level.WARN,
    Outcome.FAULT: Level.ERROR,
}


@dataclass(frozen=True)
class SolverStatus:
    """The topic `maze/status`. A bag holds only the status and the algorithm."""

    status: Status
    algorithm: str = ""
    run: int | None = None  # grows each time that it forgets the maze
    is_held: bool = False  # until a call to `maze/start`
    is_ready: bool = False  # for a new run, which needs nothing but that call
    claims: bool = True  # whether it says so itself when it is out
    rival_on: str = ""  # the topic of its commands, while another node sends on that too
    recoveries: int = 0  # times that the pilot has stepped in for the algorithm

    # In seconds, on the scans' clock
    origin: float | None = None  # when the frame `maze` was fixed
    began: float | None = None
    time: float | None = None  # from `began` to the outcome

    start: Pose = field(default_factory=Pose)  # where it was put down on a known map
    lidar_yaw: float | None = None  # rad; only if the mount is not as the profile and tf say
    lidar_upside_down: bool = False

    # The algorithm's notes
    counter: float | None = None  # degrees
    marked_once: int | None = None
    marked_twice: int | None = None
    turbo: bool | None = None

    def to_diagnostic(self) -> Diagnostic:
        state, reason, cause = self.status
        values: dict[str, object] = {
            "reason": reason,
            "cause": cause,
            "algorithm": self.algorithm,
            "origin": rounded(self.origin, 2),
            "began": rounded(self.began, 2),
            "time": rounded(self.time, 2),
            "counter": None if self.counter is None else round(self.counter),
            "marked_once": self.marked_once,
            "marked_twice": self.marked_twice,
            "turbo": self.turbo,
            "rival_on": self.rival_on or None,
            "recoveries": self.recoveries or None,
        }
        if self.run is not None:
            values["run"] = self.run
            values["held"] = self.is_held
            values["ready"] = self.is_ready
        if not self.claims:
            values["claims"] = False
        if self.start != Pose():
            values["start"] = ",".join(f"{part:.4f}" for part in self.start)
        if self.lidar_yaw is not None:
            values["lidar_yaw"] = rounded(self.lidar_yaw, 4)
            values["lidar_upside_down"] = self.lidar_upside_down
        return Diagnostic(_LEVELS.get(state, Level.OK), str(state), as_texts(values))

    @classmethod
    def read(cls, message: Any) -> "SolverStatus":
        values = Values(message)
        return cls(
            status=values.status(),
            algorithm=values.text("algorithm"),
            run=values.count("run"),
            is_held=values.switch("held") is True,
            is_ready=values.switch("ready") is True,
            claims=values.switch("claims") is not False,
            rival_on=values.text("rival_on"),
            recoveries=values.count("recoveries") or 0,
            origin=values.number("origin"),
            began=values.number("began"),
            time=values.number("time"),
            start=values.pose("start"),
            lidar_yaw=values.number("lidar_yaw"),
            lidar_upside_down=values.switch("lidar_upside_down") is True,
            counter=values.number("counter"),
            marked_once=values.count("marked_once"),
            marked_twice=values.count("marked_twice"),
            turbo=values.switch("turbo"),
        )


class MadeMap(str, Enum):
    """Whether the solver keeps a map from an earlier run, and how that run ended."""

    NONE = ""
    SOLVED = "solved"
    UNSOLVED = "unsolved"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class SolverSetup:
    """The topic `maze/setup`: the solver's settings in force."""

    parameters: Mapping[str, str] = field(default_factory=dict)  # as text, by name
    finish: Finish = field(default_factory=Finish)  # which may have come with a map
    is_finish_moved: bool = False  # since the solver started
    run: int | None = None  # the run in whose frame the finish is
    profile: str = ""  # the fingerprint of the robot's profile
    made_map: MadeMap = MadeMap.NONE

    @property
    def algorithm(self) -> str:
        return self.parameters.get("algorithm", "")

    @property
    def robot(self) -> str:
        return self.parameters.get("robot", "")

    @property
    def map_file(self) -> str:
        return self.parameters.get("map", "")

    @property
    def max_speed(self) -> float | None:
        """The speed limit in m/s, if there is one."""
        return finite_number(self.parameters.get("max_speed", "")) or None

    @property
    def goal_radius(self) -> float:
        return finite_number(self.parameters.get("goal_radius", "")) or USUAL_GOAL_RADIUS

    def to_diagnostic(self) -> Diagnostic:
        values: dict[str, object] = {
            **self.parameters,
            **self.finish.texts,
            "finish_moved": self.is_finish_moved,
            "run": self.run,
            "profile": self.profile,
            "made_map": self.made_map,
        }
        return Diagnostic(Level.OK, "setup", as_texts(values))

    @classmethod
    def read(cls, message: Any) -> "SolverSetup":
        values = Values(message)
        others = ("goal", "bounds", "finish_moved", "run", "profile", "made_map")
        return cls(
            parameters={key: text for key, text in values.texts.items() if key not in others},
            finish=values.finish(),
            is_finish_moved=values.switch("finish_moved") is True,
            run=values.count("run"),
            profile=values.text("profile"),
            made_map=member_of(MadeMap, values.text("made_map")) or MadeMap.NONE,
        )


@dataclass(frozen=True)
class GuardStatus:
    """The topic `maze/guard`."""

    cause: HoldCause | None = None  # None while it passes the commands on as they are
    reason: str = ""
    driver: Driver = Driver.SOLVER
    robot: str = ""
    profile: str = ""  # the fingerprint of the robot's profile
    max_speed: float | None = None  # m/s
    rival_on: str = ""  # the topic of its commands, while another node sends on that too
    has_motors_off: bool = False  # the base has confirmed an emergency stop
    not_held: str = ""  # why the emergency stop does not hold the robot

    @classmethod
    def of(cls, hold: Hold | None) -> "GuardStatus":
        return cls(hold.cause, hold.reason) if hold else cls()

    @property
    def hold(self) -> Hold | None:
        return Hold(self.cause, self.reason) if self.cause else None

    @property
    def is_emergency_stop(self) -> bool:
        return self.cause is HoldCause.EMERGENCY_STOP

    def to_diagnostic(self) -> Diagnostic:
        values: dict[str, object] = {
            "reason": self.reason,
            "cause": self.cause,
            "driver": self.driver.value,
            "robot": self.robot,
            "profile": self.profile,
            "max_speed": self.max_speed or 0.0,
            "rival_on": self.rival_on or None,
            "motors_off": self.has_motors_off,
            "not_held": self.not_held,
        }
        if self.cause is None:
            return Diagnostic(Level.OK, "passing", as_texts(values))
        return Diagnostic(Level.WARN, "holding", as_texts(values))

    @classmethod
    def read(cls, message: Any) -> "GuardStatus":
        values = Values(message)
        cause = None
        if message.message != "passing":
            cause = member_of(HoldCause, values.text("cause")) or HoldCause.UNSTATED
        return cls(
            cause=cause,
            reason=values.text("reason"),
            driver=member_of(Driver, values.text("driver")) or Driver.SOLVER,
            robot=values.text("robot"),
            profile=values.text("profile"),
            max_speed=values.number("max_speed") or None,
            rival_on=values.text("rival_on"),
            has_motors_off=values.switch("motors_off") is True,
            not_held=values.text("not_held"),
        )


@dataclass(frozen=True)
class RefereeStatus:
    """The topic `maze/referee`. The time and the distance come with the verdict."""

    contacts: int = 0
    began: float | None = None  # s of simulated time; None until somebody drives
    verdict: Verdict | None = None
    sim_time: float | None = None  # s
    distance: float | None = None  # m

    def to_diagnostic(self) -> Diagnostic:
        state: Phase | Outcome = Phase.RUNNING
        values: dict[str, object] = {
            "contacts": self.contacts,
            "began": rounded(self.began, 2),
            "sim_time": rounded(self.sim_time, 2),
            "distance": rounded(self.distance, 3),
        }
        if self.verdict:
            state = self.verdict.outcome
            values["reason"] = self.verdict.reason
            values["cause"] = self.verdict.cause
        return Diagnostic(_LEVELS.get(state, Level.OK), str(state), as_texts(values))

    @classmethod
    def read(cls, message: Any) -> "RefereeStatus":
        values = Values(message)
        return cls(
            contacts=values.count("contacts") or 0,
            began=values.number("began"),
            verdict=values.status().verdict,
            sim_time=values.number("sim_time"),
            distance=values.number("distance"),
        )


NodeStatus = SolverStatus | SolverSetup | GuardStatus | RefereeStatus
