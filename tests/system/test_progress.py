import time

from mazebot.system import progress


def test_slow_work_is_shown_with_how_far_it_has_come_and_quick_work_is_not(capsys, monkeypatch):
    monkeypatch.setattr(progress, "_AFTER", 60)
    with progress.shown("solving"):
        progress.report("9 moves")
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress, "_AFTER", 0.05)
    with progress.shown("solving"):
        progress.report("7 moves")
        while not (shown := capsys.readouterr().err):
            time.sleep(0.2)
    assert shown.startswith("mazebot: solving: ")
    assert "7 moves" in shown
