"""Jobs and scores for the tests of the bench that need no worker process."""

from mazebot.core.outcome import Cause, Outcome
from mazebot.grading.do_job import score_of
from mazebot.grading.jobs import GRID, Job
from mazebot.grading.request import BenchRequest
from mazebot.grading.score import Score

SOLVED = Score(Outcome.SOLVED, Cause.OUTSIDE, "it reached an exit")
GAVE_UP = Score(Outcome.GAVE_UP, Cause.LOOPING, "it walks in circles")


def grid_job(maze="plain", algorithm="tremaux", seed=0, **fields):
    return Job(maze, str(algorithm), GRID, "", seed, **fields)


def scores_for(mazes, algorithms, seeds="1", **request):
    """Do a bench's jobs in this process."""
    jobs = BenchRequest(mazes, seeds, [str(one) for one in algorithms], **request).jobs()
    return {job: score_of(job) for job in jobs}
