from mazebot.robot.events import EventCause, EventLog


def test_a_long_runs_choices_do_not_push_out_its_rare_events():
    log = EventLog()
    log.add(EventCause.STALL, "stuck")
    log.add(EventCause.RECOVERY, "afresh")
    for number in range(1000):
        log.add(EventCause.CHOICE, str(number))
    texts = [event.text for event in log.events]
    assert texts == ["stuck", "afresh", *map(str, range(802, 1000))]
    assert log.counts[EventCause.CHOICE] == 1000
    assert [event.text for event in log.since(1000)] == ["998", "999"]
    assert log.since(1002) == ()


def test_what_lasts_is_one_event_until_it_has_paused_or_is_elsewhere():
    log = EventLog()
    for time, place in [*((second, 0j) for second in range(20)), (30, 0j), (31, 0.3j), (32, 0.6j)]:
        log.advance(time, place)
        log.add_lasting(EventCause.HOLD, "a wall")
    assert [(event.time, event.place) for event in log.events] == [(0, 0), (30, 0), (32, 0.6j)]
