"""Do one job of a bench, and score it."""

import math
from collections import deque
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.engine.state import Solution
from mazebot.algorithms.on_grid import solve, steps_of
from mazebot.algorithms.registry import algorithm_named
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.records import mms_algorithm
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.cases import has_searched_enough
from mazebot.grading.jobs import GRID, Job
from mazebot.grading.reports import sketch
from mazebot.grading.score import Score
from mazebot.maze.cells.graph import AnyMaze, Graph
from mazebot.maze.cells.grid import Maze
from mazebot.play.mazes import maze_named
from mazebot.runs import nodes, over_ros
from mazebot.runs.make_run import RunRequest, make_run
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.shortest_route import shortest_route
from mazebot.sim.way_along import share_of_the_way
from mazebot.sim.world import World
from mazebot.system.processes import Launch

_HAS_BEGUN = 0.5  # m; a robot that drove less has not reached what a case tests
_MAY_HAVE_LOOPED = 15.0  # m; a robot that drove less has not gone round and round in a case
_FAIR_PACE = 0.85  # of real time; a node that keeps wall-clock time is put out by less
_LATE_START = 1.0  # s


def score_of(job: Job, launch: Launch | None = None) -> Score:
    """Do the job in this process, which is one of the bench's supervised workers.

    `launch` starts a hand-in that runs as a process of its own: a mouse, or anything over ROS.
    """
    try:
        if job.robot == GRID:
            return _on_grid(job, launch)
        return _on_robot(job, launch)
    except BadInputError as error:
        return Score(Outcome.FAULT, Cause.BAD_INPUT, str(error))


def _on_grid(job: Job, launch: Launch | None) -> Score:
    maze = maze_named(job.grid_maze)
    began = perf_counter()
    algorithm = _algorithm_of(job, launch)
    (state,) = deque(steps_of(maze, algorithm, job.seed), maxlen=1)  # only the last one
    solution = state.solution
    assert solution
    score = Score(
        solution.outcome,
        solution.cause,
        solution.reason,
        contacts=solution.crashes,
        distance=solution.steps,
        wall_time=perf_counter() - began,
        shortest_distance=solve(maze, "wave").length,
        asked=solution.asked,
        mms_score=solution.score,
    )
    if algorithm.needs_map:
        solution.least_cost = solve(maze, "dijkstra").cost
        score = replace(score, cost=solution.cost, least_cost=solution.least_cost)
    if score.outcome is Outcome.NO_EXIT and score.shortest_distance is not None:
        reason = f"false no_exit: {score.reason}"
        score = replace(score, outcome=Outcome.FAULT, cause=Cause.FALSE_NO_EXIT, reason=reason)
    if solution.is_dearer and (job.case or job.entry.is_users):
        reason = f"its route costs {score.cost:g}, and the cheapest {score.least_cost:g}"
        score = replace(score, reason=reason, is_right=False)
    if job.case and not job.case.has_exit and isinstance(maze, Maze):
        score = _judged_without_exit(job, maze, solution, score)
    if score.is_success:
        return score
    has_begun = bool(solution.steps or solution.asked)
    score = _with_mistake(job, score, has_begun=has_begun, may_have_looped=bool(solution.loop))
    if job.task_name and not algorithm.needs_map:
        score = replace(score, progress=_share_walked(maze, solution))
    return replace(score, picture=sketch.of_walk(maze, solution, state.numbers))


def _share_walked(maze: AnyMaze, solution: Solution) -> float | None:
    """Return by what share a walk has, at best, shortened its way to the finish."""
    graph = Graph.of(maze)
    left = replace(graph, links=graph.links.T.tocsr()).moves_to_each(graph.ends)
    whole = left[graph.start]
    if not 0 < whole < math.inf:
        return None
    return float(1 - left[graph.nodes([maze.start, *solution.walk])].min() / whole)


def _algorithm_of(job: Job, launch: Launch | None) -> Algorithm:
    if not job.program:
        return algorithm_named(job.algorithm)
    conditions = job.conditions
    program = MmsProgram(job.algorithm, conditions.go_on, conditions.patience, launch=launch)
    return mms_algorithm(program)


def _judged_without_exit(job: Job, maze: Maze, solution: Solution, score: Score) -> Score:
    """A case that has no exit asks for a proof of that."""
    if score.outcome is not Outcome.NO_EXIT:
        return replace(score, is_right=False)
    if job.entry.is_users and not has_searched_enough(maze, solution):
        return replace(score, reason=f"{score.reason}, before it could know", is_right=False)
    return replace(score, is_right=True)


def _with_mistake(job: Job, score: Score, *, has_begun: bool, may_have_looped: bool) -> Score:
    """Add the mistake that the job's case catches, if the run has failed in that way."""
    if not job.case or score.is_success or score.contacts or not has_begun:
        return score
    # A built-in algorithm notices a loop, and stops before it has gone round for long.
    has_noticed = not job.entry.is_users and score.cause is not Cause.OUT_OF_TIME
    if job.case.fits(score, may_have_looped=may_have_looped or has_noticed):
        return replace(score, mistake=job.case.mistake)
    return score


def _on_robot(job: Job, launch: Launch | None) -> Score:
    request = RunRequest.of(RunSettings.from_texts(job.options))
    result = _driven(job, request, launch)
    score = _scored(job, result, request.world)
    is_out = score.is_success and score.outcome is Outcome.SOLVED
    if job.is_second_run and is_out and result.map.image:
        request = request.second_run(result)
        score = _scored(job, make_run(request), request.world)
    driven = score.distance or 0
    has_begun = driven > _HAS_BEGUN and not result.traps  # or the trap may be the cause
    score = _with_mistake(
        job, score, has_begun=has_begun, may_have_looped=driven > _MAY_HAVE_LOOPED
    )
    commands_wheels = bool(job.program) or request.algorithm.commands_wheels
    return _with_shortest_route(score, request.world, commands_wheels=commands_wheels)


def _with_shortest_route(score: Score, world: World, *, commands_wheels: bool) -> Score:
    if world.unread:  # a wall that we could not read may be in the way
        return score
    shortest = shortest_route(world, is_claimed=not commands_wheels)
    if not shortest:
        return score
    return replace(score, shortest_time=shortest.time, shortest_distance=shortest.length)


def _driven(job: Job, request: RunRequest, launch: Launch | None) -> FinishedRun:
    if job.backend == "sim":
        return make_run(request)
    node = job.algorithm if job.program else None
    conditions = job.conditions
    specs = nodes.for_backend(
        job.backend, job.options, conditions.speed, node=node, patience=conditions.patience
    )
    if launch and node:
        specs[nodes.USERS_NODE] = specs[nodes.USERS_NODE]._replace(launch=launch)
    elif launch:
        specs["maze_solver"].parameters["algorithm"] = Path(job.algorithm).name
        specs["maze_solver"] = specs["maze_solver"]._replace(launch=launch)
    return over_ros.run_nodes(specs, quiet=True)


def _scored(job: Job, result: FinishedRun, world: World) -> Score:
    score = Score(
        result.outcome,
        result.cause,
        result.reason,
        contacts=result.contacts,
        time=result.sim_time,
        distance=result.distance,
        wall_time=result.wall_time,
        recoveries=None if job.program else result.recoveries,
        log=result.log,
    )
    if result.outcome is Outcome.NO_EXIT:
        # The referee has made a fault of any false claim, if it could see every wall.
        score = replace(score, is_right=not (job.has_exit or world.unread))
    if score.is_success:
        return score
    trail = result.trail or [world.start.position]
    if job.task_name and not (score.has_right_end or world.unread):
        score = replace(score, progress=share_of_the_way(world, trail))
    if job.program and result.sim_time < _FAIR_PACE * result.wall_time - _LATE_START:
        pace = result.sim_time / result.wall_time
        reason = f"{score.reason}; the machine ran the simulation at only {pace:.0%} of real time"
        score = replace(score, reason=reason, was_starved=True)
    return replace(score, picture=sketch.of_drive(world.walls, trail, world.goal, result.touches))
