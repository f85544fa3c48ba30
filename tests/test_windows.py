"""The commands of a course, given to cmd.exe and run by Windows's Python under Wine."""

import csv
import fcntl
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from mazebot.cli.main import main
from tests.helpers import HANDED_IN, SMALL_TEXT

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv/windows/python/python.exe"
PREFIX = ROOT / ".venv/windows/wine"

# Python's `input` would hide a CR, which a mouse in C or Java may keep.
BYTE_MOUSE = """\
import sys

def ask(command):
    print(command, flush=True)
    reply = sys.stdin.buffer.readline()
    assert reply in (b"true\\n", b"false\\n", b"ack\\n"), reply
    return reply

while True:
    ask("turnRight")
    while ask("wallFront") == b"true\\n":
        ask("turnLeft")
    ask("moveForward")
"""


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="module")
def wine():
    """Wine's environment, with its server running."""
    if not (shutil.which("wine") and shutil.which("wineserver")):
        pytest.skip("Wine is not installed: apt install wine wine64")
    if not PYTHON.exists():
        pytest.skip("Windows's Python is not installed: make setup-windows")
    # Nothing else is inherited: PYTHONUTF8 would hide a fault, and DISPLAY would show dialogs.
    environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ} | {
        "LC_ALL": "C.UTF-8",  # which gives the code page 1252
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        # Python's own C library; and no Mono, no Gecko, and no entries in the user's menus.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
        "WINEPATH": on_windows(PYTHON.parent),
        "PYTHONPATH": on_windows(ROOT / "game"),
    }

    def call(*words):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.call(words, env=environment, cwd=PREFIX, timeout=200, **quiet)

    PREFIX.mkdir(exist_ok=True)
    with open(PREFIX / "tests.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # or one of pytest's workers would end another's server
        try:
            call("wineserver", "--persistent")
            assert call("wine", "wineboot") == 0
            yield environment
        finally:
            call("wineserver", "--kill")
            call("wineserver", "--wait")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "my course"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def cmd(wine, folder, data_folder):
    """Give a line to cmd.exe in that folder, check its exit status, and return what it printed."""
    (folder / "mazebot.bat").write_text("@python -m mazebot %*\r\n")  # for pip's mazebot.exe
    environment = wine | {"MAZEBOT_DATA": on_windows(data_folder)}

    def typed(line, status=0):
        # In a file, because Wine would quote an argument anew.
        (folder / "typed.bat").write_text(f"@{line}\r\n")
        done = subprocess.run(
            ["wine", "cmd", "/c", "typed.bat"],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="cp1252",
            timeout=200,
        )
        assert done.returncode == status, f"{line}\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout

    return typed


@pytest.mark.parametrize(
    ("kind", "flags", "verdict"),
    [
        ("choose", "", "gave_up: it repeats a loop"),
        ("plan", "", "found no route, but there is one"),
        ("drive", "--max-time 10", "gave_up: it ran out of time"),
        ("mouse", "", "gave_up: it repeats a loop"),
    ],
    ids=["choose", "plan", "drive", "mouse"],
)
def test_the_command_that_new_prints_runs_the_starter(cmd, kind, flags, verdict):
    command = cmd(f'mazebot new {kind} "my {kind}.py"').splitlines()[-1]
    assert verdict in cmd(f"{command} {flags} --image tried.gif", status=1)
    with Image.open("tried.gif") as animation:
        assert animation.is_animated


def test_a_seed_gives_the_same_maze_and_route_as_on_this_system(cmd, capsys):
    cmd('mazebot generate --size 9x7 --seed 3 -o "my maze.txt"')
    solved = json.loads(cmd('mazebot solve "my maze.txt" --json'))
    assert main(["generate", "--size", "9x7", "--seed", "3", "-o", "here.txt"]) == 0
    assert Path("my maze.txt").read_text() == Path("here.txt").read_text()
    capsys.readouterr()
    assert main(["solve", "my maze.txt", "--json"]) == 0
    assert solved == json.loads(capsys.readouterr().out)


def test_the_robot_gets_out_of_a_maze(cmd):
    Path("small.txt").write_text(SMALL_TEXT)
    result = json.loads(cmd("mazebot run small.txt --headless --json"))
    assert (result["outcome"], result["contacts"]) == ("solved", 0)


def test_replies_to_a_mouse_end_without_a_carriage_return(cmd):
    Path("mouse.py").write_text(BYTE_MOUSE)
    result = json.loads(cmd('mazebot solve plain --mouse "python mouse.py" --json'))
    assert result["outcome"] == "solved"


def test_a_student_may_print_what_the_code_page_lacks(cmd):
    assert cmd('python -c "import locale; print(locale.getencoding())"') == "cp1252\n"
    source = 'def choose(place, ways):\n    print("→")\n    return ways[0]\n'
    Path("arrow.py").write_text(source, encoding="utf-8")
    for flags in ("", "--trust"):  # each has its own kind of process
        bench = f"mazebot bench plain --algorithm arrow.py --grid --seeds 1 --json {flags}"
        assert json.loads(cmd(bench))["outcome"] == "solved"
        shutil.rmtree("bench")


def test_a_class_is_marked_and_a_command_in_runs_json_repeats_its_run(cmd):
    Path("handed in/bob b").mkdir(parents=True)
    shutil.copy(HANDED_IN / "tremaux.py", "handed in/ada a.py")
    shutil.copy(HANDED_IN / "right_hand.py", "handed in/bob b/main.py")
    with zipfile.ZipFile("handed in/cy c.zip", "w") as archive:
        archive.write(HANDED_IN / "tremaux.py", "work/main.py")
    bench = 'mazebot bench case-island --algorithm "handed in" --grid --seeds 1 -o "my marks"'
    cmd(bench, status=1)
    with open("my marks/marks.csv", encoding="utf-8-sig", newline="") as marks:
        assert {row["entry"]: row["case-island"] for row in csv.DictReader(marks)} == {
            r"handed in\ada a.py": "pass",
            r"handed in\bob b": "fail",
            r"handed in\cy c.zip": "pass",
        }
    ada, _bob, _cy = json.loads(Path("my marks/runs.json").read_bytes())["runs"]
    assert f"solved: {ada['reason']}" in cmd(f"{ada['command']} --image again.gif")
