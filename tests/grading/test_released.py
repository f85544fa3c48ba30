"""Earlier releases wrote the folders in `released/` for `WORDS`. Never write them again."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import HANDED_IN

RELEASED = Path(__file__).with_name("released")
WORDS = ["small.txt", "--grid", "--seeds=1", "--jobs=1", "--algorithm=tremaux,gives_up.py"]


def table_in(path):
    with path.open(newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("release", ["0.3.0", "0.6.0"])
def test_a_bench_goes_on_in_the_folder_of_an_earlier_release_and_loses_nothing(bench, release):
    old = RELEASED / release
    new = Path(shutil.copytree(old, "bench"))
    shutil.copy(HANDED_IN / "gives_up.py", ".")

    rows = bench(*WORDS)

    assert [row["outcome"] for row in rows] == ["solved", "fault"]
    assert all((new / file.relative_to(old)).exists() for file in old.rglob("*"))
    assert (new / "journal.jsonl").read_text().startswith((old / "journal.jsonl").read_text())
    assert table_in(new / "marks.csv") == table_in(RELEASED / "0.6.0/marks.csv")

    # A teacher's spreadsheet finds each column where it was, and a script finds each key.
    old_headings = table_in(old / "runs.csv")[0]
    assert table_in(new / "runs.csv")[0][: len(old_headings)] == old_headings
    before = json.loads((old / "runs.json").read_text())
    after = json.loads((new / "runs.json").read_text())
    assert after["version"] == before["version"]
    assert after["algorithms"]["tremaux"].keys() >= before["algorithms"]["tremaux"].keys()
    del before["runs"][0]["wall_time"]
    assert after["runs"][0].items() >= before["runs"][0].items()
