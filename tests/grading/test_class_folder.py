"""Hand-ins as students and learning platforms leave them."""

import io
import zipfile
from pathlib import Path

import pytest

from mazebot.core.errors import BadInputError
from mazebot.grading import class_folder
from mazebot.grading.class_folder import hand_ins_in
from mazebot.grading.hand_in import ANY_ANSWER, Answer

ANSWER = b"def choose(place, ways):\n    return ways[0]\n"
USES_UTILS = b"from utils import pick\ndef choose(place, ways):\n    return pick(ways)\n"
UTILS = b"def pick(ways):\n    return ways[0]\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(params=["class", "class.zip"])
def found(request, tmp_path):
    """Save a class, and return each student's main file and the names of all their files."""

    def students(files, answer=ANY_ANSWER):
        path = tmp_path / request.param
        if path.suffix:
            path.write_bytes(zipped(files))
        for name, content in () if path.suffix else files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
        hand_ins = [one for one in hand_ins_in(path, answer) if not one.problem]
        return {Path(one.name).name: (one.main, sorted(one.files)) for one in hand_ins}

    return students


def test_a_file_a_folder_and_a_zip_are_each_a_student(found):
    inner = {"lab\\maze.py": ANSWER, "__MACOSX/lab/._maze.py": b"\0", "../../out.py": UTILS}
    files = {"s1.py": ANSWER, "s2/maze.PY": ANSWER, "s3.py.txt": ANSWER, "s4.ZIP": zipped(inner)}
    assert found(files) == {
        "s1.py": ("s1.py", ["s1.py"]),
        "s2": ("maze.PY", ["maze.PY"]),
        "s3.py.txt": ("s3.py", ["s3.py"]),
        "s4.ZIP": ("lab/maze.py", ["lab/maze.py"]),
    }


def test_the_exports_of_moodle_and_canvas_give_each_student_their_own_files(found):
    with_helper = ("maze.py", ["maze.py", "utils.py"])
    assert found(
        {
            "Ada L_123451_assignsubmission_file/lab.zip": zipped({"maze.py": ANSWER}),
            "Bo_123452_assignsubmission_file_maze.py": USES_UTILS,
            "Bo_123452_assignsubmission_file_utils.py": UTILS,
            "cy_LATE_1001_5001_maze-2.py": USES_UTILS,
            "cy_LATE_1001_5002_utils-1.py": UTILS,
            "di_2027_01_maze.py": ANSWER,
        }
    ) == {
        "Ada L_123451_assignsubmission_file": ("maze.py", ["maze.py"]),
        "Bo_123452": with_helper,
        "cy_LATE_1001": with_helper,
        "di_2027_01_maze.py": ("di_2027_01_maze.py", ["di_2027_01_maze.py"]),
    }


def test_a_repositorys_answer_is_neither_its_test_nor_its_helper_nor_its_tools(found):
    repository = {
        "src/maze.py": b"import base\n" + ANSWER,
        "src/base.py": ANSWER,
        "test_maze.py": b"from src.maze import choose",
        "env/pyvenv.cfg": b"",
        "env/lib/other.py": ANSWER,
        ".git/hooks/hook.py": ANSWER,
    }
    students = found({f"lab-ada/{name}": data for name, data in repository.items()} | {"b.py": b""})
    assert students["lab-ada"] == ("src/maze.py", ["src/base.py", "src/maze.py", "test_maze.py"])


def test_an_answer_that_does_not_compile_is_still_the_one_that_is_marked(found):
    files = {"ada/maze.py": b"def choose(place, ways)\n", "ada/utils.py": UTILS, "bo.py": b"x ="}
    assert [main for main, _ in found(files).values()] == ["maze.py", "bo.py"]


def test_a_lone_file_gets_the_helpers_that_it_imports_and_no_classmates_answer(found, capsys):
    files = {"ada.py": USES_UTILS, "bo.py": b"from ada import choose", "utils.py": b"import lib.a"}
    assert found(files | {"lib/a.py": UTILS}) == {
        "ada.py": ("ada.py", ["ada.py", "lib/a.py", "utils.py"]),
        "bo.py": ("bo.py", ["bo.py"]),
    }
    told = capsys.readouterr().err
    assert "bo.py cannot import ada.py" in told
    assert "utils.py is not marked: it is a helper" in told


@pytest.mark.parametrize(
    ("files", "line"),
    [
        ({"bo.pdf": b"%PDF"}, "bo.pdf is not marked: it is no Python file"),
        ({"bo/lab.ipynb": b"{}"}, "bo is not marked: it holds no Python file"),
        ({"bo.zip": b"Rar!"}, "bo.zip is not marked: File is not a zip file"),
        ({"bo/a.py": ANSWER, "bo/b.py": ANSWER}, "not clear which file to mark: a.py or b.py"),
        ({"bo/a.py": UTILS, "bo/b.py": UTILS}, "none of its files is of the kind `choose`"),
        ({"bo.zip": zipped({"a.py": ANSWER, "film": bytes(2000)})}, "bo.zip is not marked: it has"),
    ],
)
def test_what_cannot_be_marked_gets_a_line_that_says_why(found, capsys, monkeypatch, files, line):
    monkeypatch.setattr(class_folder, "_MOST_BYTES", 1000)
    assert list(found({"ada.py": ANSWER, **files})) == ["ada.py"]
    assert line in capsys.readouterr().err


def test_a_file_beside_a_checkout_or_a_folder_named_like_a_function_takes_neither(tmp_path, capsys):
    (tmp_path / "mine.py").write_bytes(b"from mazebot import colour\n" + ANSWER)
    for folder in ("mazebot", "colour"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "example.py").write_bytes(ANSWER)
    assert list(class_folder.hand_in_of(tmp_path / "mine.py").files) == ["mine.py"]
    assert capsys.readouterr().err == ""


def test_a_link_to_a_classmates_file_is_not_followed(tmp_path):
    (tmp_path / "ada.py").write_bytes(ANSWER)
    (tmp_path / "bo").mkdir()
    (tmp_path / "bo/maze.py").symlink_to("../ada.py")
    assert [one.main for one in hand_ins_in(tmp_path)] == ["ada.py", ""]


def test_a_packages_node_is_the_file_that_steers_or_that_the_assignment_names(found):
    node = b"import rclpy\nrclpy.init()\nTOPIC = 'cmd_vel'\ndef plan(grid): pass\n"
    package = {
        "ada/setup.py": b"",
        "ada/lab/driver.py": node,
        "ada/lab/listener.py": b"import rclpy\nrclpy.init()",
        "ada/lab/search.py": b"def plan(maze): pass",
        "bo/old.py": node,
        "bo/src/Task2.py": node,
        "cy.py": ANSWER,
    }
    students = found(package, Answer(("node",), ("task2.py",)))
    assert {name: main for name, (main, _) in students.items()} == {
        "ada": "lab/driver.py",
        "bo": "src/Task2.py",
    }


def test_a_command_needs_no_python_and_runs_in_the_top_folder(found):
    files = {"ada/repo/Makefile": b"", "ada/repo/a/main.cpp": b"", "bo/main.c": b""}
    students = found(files, Answer(("mouse",), command="make run"))
    assert [main for main, _ in students.values()] == ["repo/Makefile", "main.c"]


def test_a_class_without_any_answer_is_refused(found):
    with pytest.raises(BadInputError, match="holds no Python file"):
        found({"notes.txt": b""})
