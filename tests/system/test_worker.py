"""The worker that runs a user's code, and stops it when it hangs."""

import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from types import SimpleNamespace

import psutil
import pytest

from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause
from mazebot.system import heartbeat
from mazebot.system.heartbeat import HEARTBEAT, PULSE_EVERY, Hang
from mazebot.system.worker import FairClock, Worker, WorkerError, supervised

PATIENCE = 0.3  # s


def as_users_code(source):
    with HEARTBEAT.watching("mine.py"):
        exec(compile(source, "mine.py", "exec"), {"beat": HEARTBEAT.beat, "sleep": time.sleep})


def serve_sources(link):
    while True:
        try:
            as_users_code(link.receive())
            link.send("done")
        except Hang as hang:
            link.send(hang.verdict)


def slow_outside_users_code():
    as_users_code("pass")
    time.sleep(4 * PATIENCE)
    as_users_code("for _ in range(24): sleep(0.05); beat()")
    return "done"


def refuse():
    raise BadInputError("not that")


def test_hung_code_is_interrupted_at_its_line_and_the_worker_goes_on():
    with closing(Worker(serve_sources, patience=PATIENCE)) as worker:
        for source in (
            "x = 1\nwhile x: sleep(0.01)",
            "try:\n    while True: sleep(0.01)\nexcept BaseException: pass",
        ):
            worker.send(source)
            verdict = worker.receive()
            assert verdict.cause is Cause.PROGRAM_HUNG
            assert verdict.reason == "it hung: no step in 0.3 s, in mine.py, line 2"
        worker.send("print('this is no packet'); import os; os.write(1, b'nor this')")
        assert worker.receive() == "done"


@pytest.mark.parametrize(
    ("source", "where"),
    [
        ("x = 1\nimport threading; threading.Event().wait()", "mine.py, line 2"),
        pytest.param("sum(range(10**15))", "mine.py", marks=pytest.mark.slow),
    ],
)
def test_code_that_cannot_be_interrupted_is_killed_with_what_it_started(classroom, source, where):
    child = "import subprocess; subprocess.Popen(['sleep', '99'], start_new_session=True); "
    with pytest.raises(WorkerError) as caught:
        supervised(as_users_code, child + source, patience=PATIENCE)
    assert caught.value.verdict.cause is Cause.PROGRAM_HUNG
    assert caught.value.verdict.reason.endswith(f"in {where}")


def test_neither_our_own_slow_work_nor_code_that_keeps_stepping_is_a_hang():
    assert supervised(slow_outside_users_code, patience=PATIENCE) == "done"


def test_bad_input_and_a_sudden_end_reach_the_caller():
    with pytest.raises(BadInputError, match="not that"):
        supervised(refuse)
    with pytest.raises(WorkerError) as caught:
        supervised(os._exit, 3)
    assert caught.value.verdict.cause is Cause.PROGRAM_ENDED


def test_ctrl_c_says_where_the_code_was_and_leaves_no_process(classroom, capsys):
    ctrl_c = "for pid in (os.getpid(), os.getppid()): os.kill(pid, signal.SIGINT)"
    with pytest.raises(KeyboardInterrupt):
        supervised(as_users_code, f"import os, signal\nsleep(0.3)\n{ctrl_c}\nsleep(99)")
    assert "stopped in mine.py" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("status", "used", "counted"),
    [
        (psutil.STATUS_RUNNING, 0.01, 0.01),
        (psutil.STATUS_RUNNING, 5.0, PULSE_EVERY),
        (psutil.STATUS_SLEEPING, 0.01, PULSE_EVERY),
    ],
)
def test_waiting_for_a_busy_processor_does_not_count(monkeypatch, status, used, counted):
    times = SimpleNamespace(user=used, system=0)
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: times)
    monkeypatch.setattr(psutil.Process, "status", lambda _: status)
    assert FairClock(os.getpid()).lap() == counted


def test_a_script_without_a_main_guard_runs_once_and_its_death_ends_the_worker(user_file):
    script = user_file(
        "import os\n"
        "from mazebot.system.worker import Worker\n"
        "print('began', flush=True)\n"
        "from tests.system.test_worker import send_pid\n"
        "print(Worker(send_pid).receive(), flush=True)\n"
        "os._exit(0)\n"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    # The worker shares the script's stderr, so this also waits for the worker's end.
    ran = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True)
    began, pid = ran.stdout.split()
    assert (began, ran.stderr) == ("began", "")
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(int(pid)).cmdline() == []


def send_pid(link):
    link.send(os.getpid())
    time.sleep(999)


def test_outside_a_worker_a_hang_is_told_once(monkeypatch, capsys):
    monkeypatch.setattr(heartbeat, "DEFAULT_PATIENCE", 3 * PULSE_EVERY)
    for beats in (1, 1, 2, 2, 3, 3, 3, 3, 3):
        HEARTBEAT.report(heartbeat.Pulse(-beats, "mine.py", beats))
    (told,) = capsys.readouterr().err.splitlines()
    assert "it hung: no step in 0.6 s, in mine.py, line 3" in told
