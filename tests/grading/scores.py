"""Jobs and scores for the tests of the bench that need no worker process."""

from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.do_job import score_of
from mazebot.grading.jobs import GRID, Conditions, Job
from mazebot.grading.request import BenchRequest
from mazebot.grading.score import Score

SOLVED = Score(Outcome.SOLVED, Cause.OUTSIDE, "it reached an exit")
GAVE_UP = Score(Outcome.GAVE_UP, Cause.LOOPING, "it walks in circles")


def grid_job(maze="plain", algorithm="tremaux", seed=0, **fields):
    return Job(maze, str(algorithm), GRID, "", seed, **fields)


def grid_request(mazes, algorithms, seeds="1"):
    return BenchRequest(mazes, {"seeds": seeds, "grid": "true"}, algorithms)


def conditions_with(**options):
    return Conditions.of(options)


def scores_for(mazes, algorithms, *, grid=False, **options):
    """Do a bench's jobs in this process."""
    options = {"seeds": "1", "grid": str(grid), **options}
    jobs = BenchRequest(mazes, options, [str(one) for one in algorithms]).jobs()
    return {job: score_of(job) for job in jobs}
