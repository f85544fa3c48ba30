"""Refuse a task of an assignment that no answer could solve."""

from collections.abc import Iterable

from mazebot.algorithms.on_grid import solve
from mazebot.core.errors import BadInputError
from mazebot.grading.jobs import GRID, Job
from mazebot.grading.points import Points
from mazebot.play.mazes import maze_named
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.shortest_route import shortest_route

_AT_THE_FINISH = 0.05  # m; a way that is shorter than this needs no answer


def require_solvable(jobs: Iterable[Job], points: Points) -> None:
    """Check each world of these jobs once. One that is made to have no exit asks for a proof."""
    worlds = {(job.maze, job.robot, job.lidar, job.seed): job for job in jobs}
    for job in worlds.values():
        if job.robot == GRID:
            _check_on_the_grid(job, points)
        elif job.has_exit is not False:
            _check_for_a_robot(job, points)


def _check_on_the_grid(job: Job, points: Points) -> None:
    if points.par_time:
        raise BadInputError("par_time is for a robot, not for the grid")
    if job.has_exit is None and solve(maze_named(job.grid_maze), "wave").length is None:
        raise BadInputError("it cannot be solved: no way leads from the start to the finish")


def _check_for_a_robot(job: Job, points: Points) -> None:
    world = RunSettings.from_texts(job.options | {"algorithm": ""}).build()
    if world.unread:  # only Gazebo knows its walls
        return
    cannot = f"it cannot be solved with seed {job.seed}" if job.suite else "it cannot be solved"
    shortest = shortest_route(world, is_claimed=False)
    if shortest is None:
        raise BadInputError(f"{cannot}: no way to the finish leaves the robot room to turn")
    if shortest.length < _AT_THE_FINISH:
        raise BadInputError("the robot starts at the finish; give another start, goal or bounds")
    robot = world.robot
    least = shortest.time * robot.wheel_speed / (world.wheel_limit or robot.wheel_speed)
    for name, limit in (("max_time", world.mission.max_time), ("par_time", points.par_time)):
        if limit and limit < least:
            raise BadInputError(f"{cannot} within its {name}: the way takes {least:.1f} s at least")
