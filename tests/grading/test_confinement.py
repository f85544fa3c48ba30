"""What a hand-in cannot do while it is marked. It tries only what the test has made."""

import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from mazebot.cli.main import main
from mazebot.grading.confinement import Confinement, not_held
from mazebot.system import confine
from tests.grading.scores import grid_request
from tests.helpers import EXAMPLE, EXAMPLES

pytestmark = pytest.mark.slow

RIGHT = Path(EXAMPLE).read_text()
ONE_RUN = ["small.txt", "--grid", "--seeds=1"]
PEEKS = """\
import gc, mazebot
def plan(maze):
    mazes = [one.maze for one in gc.get_objects() if type(one).__name__ == "Graph"]
    return mazebot.solve(mazes[0], "dijkstra").route
"""


def require_limit_on(what):
    """No installation gives an older kernel what it lacks, so this is not a skip."""
    missing = not_held(grid_request(["plain"], [EXAMPLE]).jobs())
    assert sys.platform != "linux" or confine.MEMORY not in missing, "the launcher is broken"
    if what in missing:
        pytest.xfail(f"this system has no limit on {what}")


@pytest.fixture
def tried(classroom, user_file):
    """Run a statement with a hand-in's limits, and say whether it worked."""
    user_file(RIGHT, "class/ada.py")
    jobs = grid_request(["plain"], ["class"]).jobs()
    scratch = classroom / "scratch"
    scratch.mkdir()
    launch = Confinement.of(jobs, Path("bench")).launch(scratch, scratch)

    def works(statement, what, *, is_confined=True):
        require_limit_on(what)
        command = [sys.executable, "-c", f"import os, socket\n{statement}"]
        words = launch.of(command) if is_confined else command
        return subprocess.run(words, cwd=scratch, capture_output=True, check=False).returncode == 0

    return works


@pytest.mark.parametrize(
    "statement",
    [
        "open('../class/ada.py').read()",
        "open('../small.txt').read()",
        "open('../small.txt', 'a')",
        "open('../new.txt', 'w')",
        "os.truncate('../small.txt', 0)",
        "os.remove('../small.txt')",
        "os.link('../small.txt', 'mine')",
        "assert os.system('cat ../class/ada.py') == 0",
    ],
)
def test_it_can_use_no_file_but_its_own(tried, statement):
    assert tried("open('own', 'w').write('a'); open('own').read()", confine.FILES)
    assert not tried(statement, confine.FILES)
    assert tried(statement, confine.FILES, is_confined=False)


@pytest.mark.parametrize(
    ("family", "kind", "address", "what"),
    [
        (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0), confine.NETWORK),
        (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0), confine.NETWORK),
        (socket.AF_UNIX, socket.SOCK_STREAM, "door", confine.SOCKETS),
    ],
)
def test_it_reaches_no_socket(tried, family, kind, address, what):
    with socket.socket(family, kind) as server:
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen()
        to = "../door" if address == "door" else server.getsockname()
        statement = f"socket.socket({int(family)}, {int(kind)}).connect({to!r})"
        assert not tried(statement, what)
        assert tried(statement, what, is_confined=False)


def test_it_changes_no_files_permissions(tried):
    assert not tried("os.chmod('../small.txt', 0o600)", confine.ATTRIBUTES)
    assert tried("os.chmod('.', 0o700)", confine.ATTRIBUTES)


def test_it_sees_none_of_the_teachers_secrets_or_shared_memory(tried, monkeypatch):
    monkeypatch.setenv("CANVAS_TOKEN", "secret")
    assert not tried("os.environ['CANVAS_TOKEN']", confine.FILES)
    assert tried("os.environ['PATH']", confine.FILES)
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as shared:
        assert not tried(f"open({shared.name!r})", confine.FILES)
    assert tried("import multiprocessing; multiprocessing.Lock()", confine.ATTRIBUTES)


def test_the_number_of_its_threads_is_limited(tried):
    limit = "import resource; assert 0 < resource.getrlimit(resource.RLIMIT_NPROC)[1] <= 512"
    assert tried(limit, confine.NETWORK)  # both need a user namespace


def test_a_mouse_is_confined_too(bench, user_file):
    require_limit_on(confine.FILES)
    mouse = (EXAMPLES / "depth_first_mouse.py").read_text()
    user_file(mouse, "class/ada/main.py")
    user_file(f"open({str(Path('small.txt').absolute())!r})\n{mouse}", "class/bo/main.py")
    user_file("answer: mouse\ntasks: [{maze: contest-16x16-30-1}]", "lab.yaml")
    ada, bo = bench("lab.yaml", "--algorithm=class")
    assert (ada["points"], bo["points"], "PermissionError" in bo["reason"]) == (1, 0, True)


def test_a_sandbox_that_cannot_start_gives_nobody_a_zero(classroom, user_file, monkeypatch, capfd):
    user_file(RIGHT)
    require_limit_on(confine.FILES)
    monkeypatch.setattr(Confinement, "of", lambda *_: Confinement([], []))
    assert main(["bench", *ONE_RUN, "--algorithm=mine.py"]) == 2
    assert "cannot start a process for mine.py" in capfd.readouterr().err
    assert not Path("bench/marks.csv").exists()


def test_it_signals_no_other_process(tried):
    with subprocess.Popen(["sleep", "99"]) as other, ExitStack() as stack:
        stack.callback(other.kill)
        assert not tried(f"os.kill({other.pid}, 9)", confine.SIGNALS)
        assert other.poll() is None


@pytest.mark.parametrize(
    "statement",
    ["import mmap; mmap.mmap(-1, 3 * 2**30, mmap.MAP_PRIVATE)", "open('a', 'w').truncate(2**28)"],
)
def test_its_memory_and_its_files_are_limited(tried, statement):
    assert not tried(statement, confine.MEMORY)
    assert tried(statement, confine.MEMORY, is_confined=False)


def test_a_private_folder_among_the_software_stays_closed(classroom, user_file, monkeypatch):
    user_file("", "course/library.py")
    user_file(RIGHT, "course/class/ada.py")
    monkeypatch.syspath_prepend("course")
    jobs = grid_request(["plain"], ["course/class"]).jobs()
    readable = Confinement.of(jobs, Path("bench")).readable
    assert [path for path in readable if "course" in path] == [str(classroom / "course/library.py")]


def test_each_hand_in_has_its_own_files_and_neither_the_maze_nor_an_answer(bench, user_file):
    user_file("the teacher's", "notes.txt")
    user_file("open('notes.txt', 'w').write('a')\n" + RIGHT, "class/a_writes.py")
    user_file("import os\nassert not os.path.exists('notes.txt')\n" + RIGHT, "class/b_looks.py")
    user_file("from a_writes import choose", "class/c_copies.py")
    user_file(PEEKS, "class/d_peeks.py")
    user_file("import numpy, scipy.sparse\nopen('data').read()\n" + RIGHT, "class/e/maze.py")
    user_file("", "class/e/data")
    Path("class/f.py").write_bytes(f"# coding: latin-1\n# Trémaux\n{RIGHT}".encode("latin-1"))
    rows = bench(*ONE_RUN, "--algorithm=class")
    assert [row["success"] for row in rows] == [True, True, False, False, True, True]
    assert Path("notes.txt").read_text() == "the teacher's"
    assert bench(*ONE_RUN, "--algorithm=class/d_peeks.py", "--trust")[0]["success"]


def test_what_it_sends_to_the_referee_runs_no_code_there(bench, user_file):
    user_file(
        "import gc, os\n"
        "class Gift:\n"
        f"    __reduce__ = lambda _: (os.mkdir, ({str(Path('gift').absolute())!r},))\n"
        "def choose(place, ways):\n"
        "    next(one for one in gc.get_objects() if type(one).__name__ == 'Turns').send(Gift())\n"
    )
    assert not bench(*ONE_RUN, "--algorithm=mine.py")[0]["success"]
    assert not Path("gift").exists()


def test_the_report_says_what_was_not_held(bench, user_file):
    user_file(RIGHT)
    bench(*ONE_RUN, "--algorithm=mine.py", "--trust")
    assert "had no limits on files" in Path("bench/report.html").read_text()


def test_a_runaway_is_given_up_with_its_cause_and_prints_nothing(classroom, user_file, capfd):
    user_file("import os\ndef choose(p, w):\n    while True: os.system('echo stuck')", "c/a.py")
    user_file("def choose(place, ways):\n    bytes(bytearray(2**32))", "c/b.py")
    assert main(["bench", "suite", "--grid", "--seeds=500", "--algorithm=c", "--patience=0.5"]) == 1
    assert "stuck" not in "".join(capfd.readouterr())
    runs = Path("bench/runs.csv").read_text()
    assert (runs.count("program_hung"), runs.count("out_of_memory")) == (500, 500)
    assert runs.count("not run, since") > 980
    assert Path("bench/journal.jsonl").read_text() == ""


def start_bench_of_a_spinner(user_file):
    """Return a bench, and its descendants once its hand-in is in a loop that Python cannot stop."""
    spins = "open('spinning', 'w').close(); min(itertools.cycle(ways), key=bool)"
    user_file(f"import itertools\ndef choose(place, ways):\n    {spins}")
    words = ["bench", *ONE_RUN, "--algorithm=mine.py", "--patience=999"]
    process = subprocess.Popen([sys.executable, "-m", "mazebot", *words])
    return process, once_spinning(process)


def once_spinning(process):
    while True:
        assert process.poll() is None
        time.sleep(0.05)
        with suppress(psutil.Error):
            family = psutil.Process(process.pid).children(recursive=True)
            if any(Path(one.cwd(), "spinning").exists() for one in family):
                return family


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_bench(classroom, user_file, monkeypatch, number):
    monkeypatch.setenv("TMPDIR", str(classroom))
    process, family = start_bench_of_a_spinner(user_file)
    process.send_signal(number)
    process.wait()
    while any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in family):
        time.sleep(0.05)
    assert list(classroom.glob("mazebot-*")) == []


def test_a_run_that_is_killed_from_outside_is_tried_again(classroom, user_file):
    process, first = start_bench_of_a_spinner(user_file)
    first[-1].kill()
    psutil.wait_procs(first)
    second = once_spinning(process)
    second[-1].kill()
    assert process.wait() == 1
    assert Path("bench/journal.jsonl").read_text() == ""
