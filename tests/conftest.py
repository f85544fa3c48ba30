import importlib.util
import os
from pathlib import Path

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"

HAS_ROS = importlib.util.find_spec("rclpy") is not None
collect_ignore = [] if HAS_ROS else ["ros"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a test cannot run")


def pytest_configure(config):
    if config.getoption("--no-skips") and not HAS_ROS:
        raise pytest.UsageError("--no-skips: rclpy is not installed")


def pytest_terminal_summary(terminalreporter):
    if not HAS_ROS:
        terminalreporter.write_line("rclpy is not installed, so the ROS tests were left out.")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def contest_mazes():
    """Public mazes that have no licence to be bundled; see docs/development.md."""
    beside_checkout = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("MAZEBOT_TEST_DATA", beside_checkout)) / "mazes"
    if not folder.is_dir():
        pytest.skip("MAZEBOT_TEST_DATA does not name a folder with the contest mazes")
    return folder
