"""Do one job of a bench, and score it."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from mazebot.algorithms.on_grid import solve, steps_of
from mazebot.algorithms.registry import Planner, algorithm_named
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.briefing.map_files import as_plan
from mazebot.briefing.run_options import SECOND_RUN_ALGORITHM
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.grading.cases import has_searched_enough
from mazebot.grading.jobs import GRID, Job
from mazebot.grading.reports import sketch
from mazebot.grading.score import Score as Score
from mazebot.maze.cells.grid import Maze
from mazebot.pilot.slam.occupancy_grid import MapImage
from mazebot.play.mazes import maze_named
from mazebot.runs import nodes, over_ros
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.true_floor import TrueFloor
from mazebot.sim.world import World

_TRAIL_EVERY = 10  # ticks
_BEGUN, _LAPS = 0.5, 15.0  # m that a robot has driven in a case
_FLOOR_MARGIN = 1.5  # m of floor round the walls, in which the shortest route ends

Heartbeat = Callable[[], object]  # called after every step, to show that the run has not hung


def score_of(job: Job, heartbeat: Heartbeat) -> Score:
    try:
        return (_on_grid if job.robot == GRID else _on_robot)(job, heartbeat)
    except BadInputError as error:
        return Score(Outcome.FAULT.value, str(error))


def _on_grid(job: Job, heartbeat: Heartbeat) -> Score:
    maze = maze_named(job.grid_maze)
    began = perf_counter()
    conditions = job.conditions
    algorithm = (
        MmsProgram(job.algorithm, conditions.go_on, conditions.patience)
        if job.program
        else algorithm_named(job.algorithm)
    )
    for state in steps_of(maze, algorithm, job.seed):
        solution = state.solution
        heartbeat()
    assert solution
    score = Score(
        solution.outcome.value,
        solution.reason,
        solution.crashes,
        distance=solution.steps,
        wall_time=perf_counter() - began,
        shortest_distance=solve(maze, "wave").length,
        asked=solution.asked,
        mms_score=solution.score,
    )
    if isinstance(algorithm, Planner):
        solution.least_cost = solve(maze, "dijkstra").cost
        score = replace(score, cost=solution.cost, least_cost=solution.least_cost)
    if solution.outcome is Outcome.NO_EXIT and score.shortest_distance is not None:
        score = replace(score, outcome=Outcome.FAULT.value, reason=f"false no_exit: {score.reason}")
    if job.case and not job.case.has_exit and isinstance(maze, Maze):
        is_earned = not job.entry.is_users or has_searched_enough(maze, solution)
        too_soon = ", before it could know" * (score.outcome == Outcome.NO_EXIT and not is_earned)
        passes = is_earned and score.outcome == Outcome.NO_EXIT
        score = replace(score, reason=score.reason + too_soon, passes_case=passes)
    elif job.case and solution.is_dearer:
        reason = f"its route costs {score.cost:g}, and the cheapest {score.least_cost:g}"
        score = replace(score, reason=reason, passes_case=False)
    if score.is_success:
        return score
    score = _diagnosed(job, score, bool(solution.steps or solution.asked), bool(solution.loop))
    return replace(score, picture=sketch.of_walk(maze, solution, state.numbers))


def _diagnosed(job: Job, score: Score, has_begun: bool, may_have_looped: bool) -> Score:
    if not job.case or score.is_success or score.contacts:
        return score
    verdict = Verdict(Outcome(score.outcome), Cause.UNSTATED, score.reason)
    may_have_looped |= not job.entry.is_users  # a built-in algorithm stops by itself
    mistake = job.case.mistake_in(verdict, has_begun=has_begun, may_have_looped=may_have_looped)
    return replace(score, mistake=mistake)


def _on_robot(job: Job, heartbeat: Heartbeat) -> Score:
    world = RunSettings.from_texts(job.options).build()
    if job.backend != "sim":
        score = _over_ros(job, world, heartbeat)
    else:
        score, learnt = _drive(world, job.algorithm, heartbeat)
        if job.is_second_run and score.is_success and learnt:
            world = replace(world, learnt=as_plan(learnt))
            score, _ = _drive(world, SECOND_RUN_ALGORITHM, heartbeat)
    if job.case and not job.case.has_exit:
        score = replace(score, passes_case=score.outcome == Outcome.NO_EXIT)
    score = _diagnosed(job, score, (score.distance or 0) > _BEGUN, (score.distance or 0) > _LAPS)
    if world.unread:
        return score
    if shortest := TrueFloor(world, 0.1 if world.room else _FLOOR_MARGIN).shortest():
        return replace(score, shortest_time=shortest.time, shortest_distance=shortest.length)
    return score


def _drive(world: World, algorithm: str, heartbeat: Heartbeat) -> tuple[Score, MapImage | None]:
    trial = SimulatedRun(world, algorithm)
    trail = []
    touches = list[complex]()
    base = trial.simulator.base
    referee = trial.simulator.referee
    while (result := trial.result) is None:
        trial.tick()
        heartbeat()
        trail.append(base.pose.position)
        touches += [base.pose.position] * (referee.contacts - len(touches))
    return _scored(result, world, [*trail[::_TRAIL_EVERY], trail[-1]], touches), trial.map


def _over_ros(job: Job, world: World, heartbeat: Heartbeat) -> Score:
    node = job.algorithm if job.program else None
    (_, _, speed, _, patience) = job.conditions
    plans = nodes.for_backend(job.backend, job.options, speed, node=node, patience=patience)
    result, trail, touches = over_ros.run(plans, heartbeat=heartbeat)
    return _scored(result, world, trail or [world.start.position], touches)


def _scored(result: RunResult, world: World, trail: list[complex], touches: list[complex]) -> Score:
    figures = result.contacts, result.sim_time, result.distance
    score = Score(result.outcome.value, result.reason, *figures, wall_time=result.wall_time)
    if score.is_success:
        return score
    return replace(score, picture=sketch.of_drive(world.walls, trail, world.goal, touches))
