import numpy as np

from mazebot.pilot.control.yield_to_people import Yielding
from mazebot.robot.events import EventLog

PATH = np.linspace(0, 0.5, 11) + 0j


def test_it_waits_only_for_someone_on_the_next_part_of_its_path():
    spots = 0.15, 0.15 + 0.2j, 0.45
    waits = [Yielding(0.12, 2, EventLog()).must_wait(0, PATH, np.array([spot])) for spot in spots]
    assert waits == [True, False, False]


def test_it_goes_round_someone_who_outstays_its_patience():
    yielding = Yielding(0.12, 3, EventLog())
    person = np.array([0.15 + 0j])
    assert all(yielding.must_wait(time, PATH, person) for time in (0, 2.9))
    assert not len(yielding.to_go_round(2.9, person))
    yielding.must_wait(3.1, PATH, person)
    assert list(yielding.to_go_round(3.3, person)) == [0.15]
    assert not yielding.must_wait(3.3, PATH, person)


def test_waiting_and_going_round_are_one_event_each_at_the_person_who_is_in_the_way():
    log = EventLog()
    yielding = Yielding(0.12, 3, log)
    for time in np.arange(0, 5, 0.2):
        log.advance(time, 0j)
        yielding.must_wait(time, PATH, np.array([2j, 0.15]))
    seen = [(round(event.time, 1), event.place, event.cause) for event in log.events]
    assert seen == [(0, 0.15, "barred"), (3.2, 0.15, "barred")]
