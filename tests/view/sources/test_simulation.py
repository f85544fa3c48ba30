"""A simulation that runs in a process of its own."""

import multiprocessing
import time

from mazebot.sim.run_settings import RunSettings
from mazebot.view.sources.simulation import SimulationSource
from tests.helpers import SMALL, trial_of


def in_its_own_process(until):
    source = SimulationSource(RunSettings(SMALL).build(), "pledge", 16, in_real_time=True)
    for _ in range(20_000):
        if until(source):
            break
        source.advance(0.1)
        time.sleep(0.003)
    return source


def test_a_run_in_its_own_process_is_the_same_run_and_leaves_no_process():
    source, alone = (
        in_its_own_process(lambda source: source.result),
        trial_of(algorithm="pledge").finish(),
    )
    source.close()
    assert (source.result.sim_time, source.result.distance) == (alone.sim_time, alone.distance)
    assert not multiprocessing.active_children()


def test_a_simulator_that_dies_is_a_fault_and_no_crash():
    source = in_its_own_process(lambda source: source.scene.time)
    (child,) = multiprocessing.active_children()
    child.kill()
    child.join()
    for _ in range(3):
        source.advance(0.1)
    source.close()
    assert source.scene.status.state == "fault"
