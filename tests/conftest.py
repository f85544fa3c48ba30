import importlib.util
import json
import os
import signal
import uuid
from pathlib import Path

import pytest

from mazebot import BadInputError
from mazebot.cli.main import main
from mazebot.gazebo.install import Gazebo
from mazebot.system import progress
from tests.helpers import SMALL_TEXT, running_in

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"  # as strict about a message's types as Humble is

# The tests that need a part of ROS, by that part. Only `launch_ros` needs a ROS install.
NEEDED_BY = {
    "rclpy": "ros",
    "launch_ros": "ros/test_launch_files.py",
    "tf2_msgs": "ros/common/test_transforms.py",
    "irobot_create_msgs": "ros/guard/test_turtlebot4.py",
}
MISSING = [module for module in NEEDED_BY if importlib.util.find_spec(module) is None]
collect_ignore = [NEEDED_BY[module] for module in MISSING]

LACKS_DATA = "MAZEBOT_TEST_DATA does not name a folder with "
SLOW_FOLDERS = [Path(__file__).parent / name for name in ("ros", "pilot/runs")]


def pytest_itemcollected(item):
    is_in_slow_folder = any(folder in item.path.parents for folder in SLOW_FOLDERS)
    if is_in_slow_folder and not item.get_closest_marker("quick"):
        item.add_marker("slow")
    if getattr(item.function, "is_hypothesis_test", False):
        # Hypothesis would catch the usual time-out, and then run the hanging example again.
        item.add_marker(pytest.mark.timeout(120, method="thread"))


def pytest_addoption(parser):
    meaning = "fail where a test cannot run, unless it only lacks the outside test data"
    parser.addoption("--no-skips", action="store_true", help=meaning)


def pytest_configure(config):
    # A shell's background job ignores Ctrl-C, and so would every process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    needed = [module for module in MISSING if module != "launch_ros"]
    if config.getoption("--no-skips") and needed:
        raise pytest.UsageError(f"--no-skips: {needed[0]} is not installed")


def pytest_terminal_summary(terminalreporter):
    for module in MISSING:
        left_out = f"tests/{NEEDED_BY[module]}"
        terminalreporter.write_line(f"{module} is not installed, so {left_out} was left out.")
    lacking = {_lacking_data(report) for report in terminalreporter.stats.get("skipped", [])}
    if names := sorted(lacking - {None}):
        terminalreporter.write_line(
            f"Tests were skipped for want of outside data: {', '.join(names)}. "
            "See docs/developer/README.md."
        )


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if session.config.getoption("--no-skips") and not all(map(_lacking_data, skipped)):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _lacking_data(report):
    """The outside data for want of which a test was skipped, or None."""
    _file, _line, reason = report.longrepr
    return reason.partition(LACKS_DATA)[2] or None


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or changes the user's own progress."""
    folder = tmp_path_factory.getbasetemp() / f"data-{uuid.uuid4()}"
    monkeypatch.setenv("MAZEBOT_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_progress(monkeypatch):
    """What a command says on stderr must not depend on this machine's speed."""
    monkeypatch.setattr(progress, "_AFTER", 3600)


def _outside_data(name):
    """Public files that are not bundled; see docs/developer/README.md."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared" / "data"
    path = Path(os.environ.get("MAZEBOT_TEST_DATA", beside_checkout)) / name
    if not path.exists():
        pytest.skip(LACKS_DATA + name)
    return path


@pytest.fixture(scope="session")
def contest_mazes():
    return _outside_data("mazes")


@pytest.fixture(scope="session")
def school_maze():
    return _outside_data("worlds/school_maze.sdf")


@pytest.fixture(scope="session")
def slam_map():
    return _outside_data("maps/map_maze_2.yaml")


@pytest.fixture(scope="session")
def real_bags():
    return _outside_data("bags")


@pytest.fixture(scope="session")
def gazebo():
    try:
        return Gazebo.find()
    except BadInputError as error:
        pytest.skip(str(error))


@pytest.fixture
def user_file(tmp_path):
    def saved(text, name="mine.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return str(tmp_path / name)

    return saved


@pytest.fixture
def classroom(tmp_path, monkeypatch):
    """Work in a folder that holds small.txt. No process may be left in it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "small.txt").write_text(SMALL_TEXT)
    yield tmp_path
    assert running_in(tmp_path) == []


@pytest.fixture
def bench(classroom, capsys):
    """Run a bench there, and return its rows."""

    def rows(*words):
        assert main(["bench", *map(str, words), "--json"]) in (0, 1)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return rows
