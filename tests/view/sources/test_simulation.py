"""A simulation that runs in a process of its own."""

import multiprocessing
import time

from mazebot.sim.settings import Settings
from mazebot.view.sources.simulation import SimulationSource
from tests.helpers import SMALL, trial_of


def in_its_own_process(until):
    show = SimulationSource(Settings(SMALL).build(), "pledge", 16, in_real_time=True)
    for _ in range(20_000):
        if until(show):
            break
        show.advance(0.1)
        time.sleep(0.003)
    return show


def test_a_run_in_its_own_process_is_the_same_run_and_leaves_no_process():
    show, alone = (
        in_its_own_process(lambda show: show.result),
        trial_of(algorithm="pledge").finish(),
    )
    show.close()
    assert (show.result.sim_time, show.result.distance) == (alone.sim_time, alone.distance)
    assert not multiprocessing.active_children()


def test_a_simulator_that_dies_is_a_fault_and_no_crash():
    show = in_its_own_process(lambda show: show.scene.time)
    (child,) = multiprocessing.active_children()
    child.kill()
    child.join()
    for _ in range(3):
        show.advance(0.1)
    show.close()
    assert show.scene.status.state == "fault"
