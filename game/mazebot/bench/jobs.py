"""The jobs of a bench, and how one job is run and scored."""

import hashlib
import os
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from mazebot.bags.maps import as_plan
from mazebot.bench import sketch
from mazebot.errors import BadInputError
from mazebot.options import as_arguments, options_of
from mazebot.outcome import Outcome
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.play.recipe import Recipe, maze_named
from mazebot.run_options import SECOND_RUN_ALGORITHM
from mazebot.sim import field
from mazebot.sim.settings import Settings
from mazebot.sim.suite import SOLD_WITH, SUITE, SUITE_OF_EXITS, MazeChoices, robot_and_lidar_of
from mazebot.sim.trial import Trial
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World
from mazebot.solvers.catalogue import AlongWalls, algorithm_named
from mazebot.solvers.on_grid import solve, steps
from mazebot.solvers.user_file import is_user_algorithm
from mazebot.version import __version__

GRID = "grid"  # in place of a robot

_MAP = "learnt.yaml"
_TRAIL_EVERY = 10  # ticks
_FLOOR_MARGIN = 1.5  # m of floor round the walls, in which the shortest route ends

Heartbeat = Callable[[], object]  # called after every step, to show that the run has not hung


class Job(NamedTuple):
    """One run that the bench must do: a maze, an algorithm, a robot, a lidar and a seed."""

    maze: str
    algorithm: str
    robot: str
    lidar: str
    seed: int
    is_second_run: bool = False  # score a planner's run on the map that this run makes

    @property
    def is_suite(self) -> bool:
        return Settings(self.maze).is_suite

    @property
    def kind(self) -> str:
        """The name under which a report groups this job's maze."""
        if not self.is_suite or self.robot == GRID:
            return self.maze
        return (
            field.kind_of(self.seed) if self.maze == field.NAME else MazeChoices.of(self.seed).kind
        )

    @property
    def grid_maze(self) -> str:
        return str(Recipe(*MazeChoices.of(self.seed)[1:])) if self.is_suite else self.maze

    @property
    def command(self) -> str:
        """The shell command that repeats this run."""
        options = options_of(Settings)
        texts = {name: str(value) for name, value in self._asdict().items() if name in options}
        if self.robot == GRID:
            return _command("watch", texts | {"maze": self.grid_maze, "robot": ""})
        if not self.is_second_run:
            return _command("run", texts)
        first, second = {"save_map": _MAP}, {"algorithm": "", "from_map": _MAP}
        return f"{_command('run', texts | first)} && {_command('run', texts | second)}"

    @property
    def key(self) -> str:
        """The job's key in the journal.

        It changes with mazebot's version, and with the files that the run reads.
        """
        digest = hashlib.sha256(repr((*self, __version__)).encode(errors="replace"))
        for name in filter(os.path.isfile, self[:3]):
            digest.update(Path(name).read_bytes() if os.access(name, os.R_OK) else b"")
        return digest.hexdigest()[:24]


@dataclass(frozen=True)
class Score:
    """The result of one job. On the grid, distances are in moves and there is no time."""

    outcome: str
    reason: str
    contacts: int = 0
    time: float | None = None  # s
    distance: float | None = None  # m
    shortest_time: float | None = None
    shortest_distance: float | None = None
    wall_time: float | None = None
    picture: str = ""  # an SVG picture, if the run failed

    @property
    def is_success(self) -> bool:
        return self.outcome == Outcome.SOLVED and not self.contacts


def jobs_of(
    mazes: Sequence[str],
    algorithms: Sequence[str],
    robots: Sequence[str],
    lidars: Sequence[str],
    seeds: range,
) -> Iterator[Job]:
    """Yield a job for every combination.

    If no robot or lidar is named, the suite takes each robot in turn, and each of its lidars.
    """
    # Following a wall never leads to a goal in the centre.
    need_exits = {
        a
        for a in algorithms
        if not is_user_algorithm(a) and isinstance(algorithm_named(a), AlongWalls)
    }
    for seed, maze, robot, lidar in product(seeds, mazes, robots or [""], lidars or [""]):
        is_suite = Settings(maze).is_suite
        if is_suite and not robot:
            robot, own = (field.robot_and_lidar_of if maze == field.NAME else robot_and_lidar_of)(
                seed
            )
            lidar = lidar or own
        elif is_suite and not lidar and robot in SOLD_WITH:
            lidar = SOLD_WITH[robot][seed % len(SOLD_WITH[robot])]
        for name in algorithms:
            its_maze = SUITE_OF_EXITS if is_suite and maze == SUITE and name in need_exits else maze
            yield Job(its_maze, name, robot or Settings.robot, lidar, seed)


def _command(name: str, options: dict[str, str]) -> str:
    return shlex.join(["mazebot", name, *as_arguments(options)])


def score_of(job: Job, heartbeat: Heartbeat) -> Score:
    try:
        return (_on_grid if job.robot == GRID else _on_robot)(job, heartbeat)
    except BadInputError as error:
        return Score(Outcome.FAULT.value, str(error))


def _on_grid(job: Job, heartbeat: Heartbeat) -> Score:
    maze, began = maze_named(job.grid_maze), perf_counter()
    for state in steps(maze, job.algorithm, seed=job.seed):
        solution = state.solution
        heartbeat()
    assert solution
    return Score(
        solution.outcome.value,
        solution.reason,
        distance=solution.steps,
        wall_time=perf_counter() - began,
        shortest_distance=solve(maze, "wave").length,
        picture="" if solution.outcome is Outcome.SOLVED else sketch.of_walk(maze, solution.walk),
    )


def _on_robot(job: Job, heartbeat: Heartbeat) -> Score:
    world = Settings(job.maze, job.algorithm, job.robot, job.lidar or None, job.seed).build()
    score, learnt = _drive(world, job.algorithm, heartbeat)
    if job.is_second_run and score.is_success and learnt:
        world = replace(world, learnt=as_plan(learnt))
        score, _ = _drive(world, SECOND_RUN_ALGORITHM, heartbeat)
    if shortest := TrueFloor(world, 0.1 if world.room else _FLOOR_MARGIN).shortest():
        return replace(score, shortest_time=shortest.time, shortest_distance=shortest.length)
    return score


def _drive(world: World, algorithm: str, heartbeat: Heartbeat) -> tuple[Score, MapImage | None]:
    trial, trail, touches = Trial(world, algorithm), [], list[complex]()
    base, referee = trial.simulator.base, trial.simulator.referee
    while (result := trial.result) is None:
        trial.tick()
        heartbeat()
        trail.append(base.pose.position)
        touches += [base.pose.position] * (referee.contacts - len(touches))
    figures = result.contacts, result.sim_time, result.distance
    score = Score(result.outcome.value, result.reason, *figures, wall_time=result.wall_time)
    if not score.is_success:
        trail = [*trail[::_TRAIL_EVERY], trail[-1]]
        score = replace(score, picture=sketch.of_drive(world.walls, trail, world.goal, touches))
    return score, trial.map
