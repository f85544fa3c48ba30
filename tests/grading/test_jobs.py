import pytest

from mazebot.grading.jobs import GRID, Conditions, Entry, Job, jobs_of
from mazebot.sim.suite import KITS
from tests.helpers import EXAMPLES

DRIVE = str(EXAMPLES / "wall_follower.py")


def jobs_for(maze, entry, robots=(), seeds=1, backend="sim"):
    return list(jobs_of([maze], [entry], robots, [], range(seeds), Conditions(backend)))


def test_the_suite_takes_each_robot_and_lidar_in_turn_but_not_in_gazebo():
    def kits(**options):
        jobs = jobs_for("suite", Entry("tremaux"), seeds=len(KITS), **options)
        return {(job.robot, job.lidar) for job in jobs}

    assert kits() == set(KITS)
    assert kits(robots=["waffle"]) == {kit for kit in KITS if kit[0] == "waffle"}
    assert kits(backend="gazebo") == {("burger", "")}


@pytest.mark.parametrize(
    ("entry", "suite"),
    [
        (Entry("tremaux"), "suite"),
        (Entry("a-star"), "suite"),
        (Entry("pledge"), "suite-exits"),
        (Entry(DRIVE), "suite-exits"),
        (Entry("./driver", "node"), "suite-exits"),
    ],
)
def test_what_cannot_find_a_goal_in_the_centre_gets_mazes_with_an_exit(entry, suite):
    assert [job.maze for job in jobs_for("suite", entry)] == [suite]


@pytest.mark.parametrize(
    ("algorithm", "first", "count"),
    [("tremaux", "case-dead-end", 7), (DRIVE, "case-dead-end", 5), ("wave", "case-detour", 5)],
)
def test_each_kind_of_entry_gets_its_own_cases_with_the_first_seed_only(algorithm, first, count):
    jobs = jobs_for("cases", Entry(algorithm), seeds=3)
    assert (jobs[0].maze, len(jobs), {job.seed for job in jobs}) == (first, count, {0})


def test_a_file_hides_the_cases_of_its_name(classroom):
    for name in ("cases", "case-g"):
        (classroom / name).touch()
        (job,) = jobs_for(name, Entry("tremaux"))
        assert (job.maze, job.case) == (name, None)


def test_a_mouse_is_on_the_grid_in_contest_mazes():
    (job,) = jobs_for("suite", Entry("./mouse", "mouse"))
    assert (job.robot, job.lidar) == (GRID, "")
    assert job.grid_maze.startswith("contest-16x16-")


@pytest.mark.parametrize(
    ("job", "command"),
    [
        (
            Job("a b.txt", "$(mine).py", GRID, "", 2),
            "mazebot watch 'a b.txt' '--algorithm=$(mine).py' --seed=2",
        ),
        (
            Job("plain", "./m", GRID, "", 0, program="mouse", conditions=Conditions(go_on=True)),
            "mazebot watch plain --seed=0 --mouse=./m --go-on",
        ),
        (
            Job("plain", "./n", "waffle", "", 0, program="node", conditions=Conditions("gazebo")),
            "mazebot run plain --robot=waffle --seed=0 --node=./n --backend=gazebo",
        ),
    ],
)
def test_a_jobs_command_has_its_options_and_is_quoted_for_a_shell(job, command):
    assert job.command == command
