import importlib.util
import os
from pathlib import Path

import pytest

from mazebot import BadInputError
from mazebot.gazebo.install import Gazebo

os.environ["SDL_VIDEODRIVER"] = "dummy"

HAS_ROS = importlib.util.find_spec("rclpy") is not None
HAS_LAUNCH = importlib.util.find_spec("launch_ros") is not None
collect_ignore = [] if HAS_ROS else ["ros"]
collect_ignore_glob = [] if HAS_LAUNCH else ["*/test_launch_files.py"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a test cannot run")


def pytest_configure(config):
    if config.getoption("--no-skips") and not HAS_ROS:
        raise pytest.UsageError("--no-skips: rclpy is not installed")


def pytest_terminal_summary(terminalreporter):
    if not HAS_ROS:
        terminalreporter.write_line("rclpy is not installed, so the ROS tests were left out.")
    elif not HAS_LAUNCH:
        terminalreporter.write_line("launch_ros is not installed, so no launch file was run.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _outside_data(name):
    """Public files that are not bundled; see docs/development.md."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared" / "data"
    path = Path(os.environ.get("MAZEBOT_TEST_DATA", beside_checkout)) / name
    if not path.exists():
        pytest.skip(f"MAZEBOT_TEST_DATA does not name a folder with {name}")
    return path


@pytest.fixture(scope="session")
def contest_mazes():
    return _outside_data("mazes")


@pytest.fixture(scope="session")
def school_maze():
    return _outside_data("worlds/school_maze.sdf")


@pytest.fixture(scope="session")
def gazebo():
    try:
        return Gazebo.find()
    except BadInputError as error:
        pytest.skip(str(error))
