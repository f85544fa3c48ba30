import pytest

from mazebot import BadInputError
from mazebot.config.settings_file import reading_settings


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.yaml").write_text(text)
        with reading_settings("profile", tmp_path / "mine.yaml", ["top_speed"], 1) as settings:
            return settings

    return read


def test_a_name_may_have_any_letter_case_and_dashes(read):
    assert read("version: 1\nTop-Speed: 0,2\n") == {"top_speed": "0,2"}
    assert read("# nothing\n") == {}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("top_sped: 1", "line 1: unknown setting 'top_sped'; did you mean top_speed?"),
        ("top_speed: 1\ntop-speed: 2", "line 2: top_speed is given twice"),
        ("top_speed:", "line 1: top_speed has no value"),
        ("top_speed: [1]", "line 1: a setting takes one value"),
        ("version: 2", "this mazebot reads version 1"),
    ],
)
def test_a_bad_setting_is_refused_with_its_file_and_line(read, text, problem):
    with pytest.raises(BadInputError, match=f"mine.yaml: {problem}"):
        read(text)
