"""A simulation that runs in a process of its own."""

import time

import psutil
import pytest

from mazebot.algorithms.pledge import PLEDGE
from mazebot.algorithms.registry import algorithm_named
from mazebot.sim.run_settings import RunSettings
from mazebot.view.sources.simulation import SimulationSource
from tests.helpers import SMALL, simulated_run_of


def in_its_own_process(until, algorithm=PLEDGE, **options):
    world = RunSettings(SMALL, max_time=8).build()
    source = SimulationSource(world, algorithm, 16, in_real_time=True, **options)
    while not until(source):
        source.advance(0.1)
        time.sleep(0.003)
    return source


def workers():
    return [child for child in psutil.Process().children() if "-c" in child.cmdline()[:3]]


def test_a_run_in_its_own_process_is_the_same_run_and_leaves_no_process():
    before = workers()
    source = in_its_own_process(lambda source: source.result)
    source.close()
    assert source.result.trail == simulated_run_of(algorithm="pledge", max_time=8).finish().trail
    assert workers() == before


@pytest.mark.slow
def test_a_simulator_that_dies_is_a_fault_and_no_crash():
    before = workers()
    results = []
    source = in_its_own_process(lambda source: source.scene.time, on_result=results.append)
    (child,) = set(workers()) - set(before)
    child.kill()
    source.close()
    assert [result.cause for result in results] == ["program_ended"]
    assert source.scene.status.state == "fault"


@pytest.mark.slow
def test_closing_the_window_on_a_users_busy_code_ends_the_run(user_file, tmp_path, monkeypatch):
    monkeypatch.setattr("mazebot.view.sources.simulation._TO_CLOSE", 0.1)
    began = tmp_path / "began"
    code = f"import time\ndef drive(scan, odom):\n    open({str(began)!r}, 'w')\n    time.sleep(99)"
    results = []
    source = in_its_own_process(
        lambda _: began.exists(), algorithm_named(user_file(code)), on_result=results.append
    )
    source.close()
    assert [result.cause for result in results] == ["interrupted"]
