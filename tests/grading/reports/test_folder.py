import pytest

from mazebot.cli.main import main
from mazebot.grading.reports.folder import write_reports
from tests.grading.scores import GAVE_UP, grid_job


def test_each_student_gets_one_page_inside_the_folder_that_shows_nobody_else(tmp_path):
    names = ["ada/maze.py", "bo/maze.py", "Cy.py", "cy.py", "../<di>.py", "tremaux"]
    write_reports(tmp_path, {grid_job("plain", name): GAVE_UP for name in names})
    pages = sorted(page.name for page in tmp_path.glob("students/*.html"))
    assert pages == ["Cy.html", "ada_maze.html", "bo_maze.html", "cy_.html", "di.html"]
    page = (tmp_path / "students/ada_maze.html").read_text()
    assert "ada/maze.py: 0 of 1 runs" in page
    assert "bo/maze.py" not in page


@pytest.mark.parametrize("files", [["report.html"], ["marks.csv", "journal.jsonl"]])
def test_a_file_that_no_bench_wrote_is_not_replaced(classroom, capsys, files):
    for name in files:
        (classroom / name).write_text("mine")
    assert main(["bench", "--grid", "-o", "."]) == 2
    assert f"no bench wrote {files[0]}" in capsys.readouterr().err
    assert (classroom / files[0]).read_text() == "mine"
