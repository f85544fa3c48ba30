import pytest

from mazebot import BadInputError
from mazebot.config.yaml_file import parse_fields, read_yaml


def test_a_field_keeps_its_line_and_its_value_as_typed():
    text = "# A title\nspeed:\t010\nsize: [1e-3, no]\nspeed: {a: 1}\n"
    assert [(one.name, one.line, one.text, one.texts) for one in parse_fields(text)] == [
        ("speed", 2, "010", None),
        ("size", 3, None, ["1e-3", "no"]),
        ("speed", 4, None, None),
    ]


def test_a_whole_file_is_read_with_yamls_types(tmp_path):
    file = tmp_path / "level.yaml"
    file.write_text("title: Trémaux\nfresh: {size: [5, 4], fog: true}\n", encoding="utf-8")
    assert read_yaml(file) == {"title": "Trémaux", "fresh": {"size": [5, 4], "fog": True}}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a: 1\nb: [2\nc: 3\n", "line 3: not YAML"),
        ("- 1\n- 2\n", "expected lines such as 'name: value'"),
        ("a: 1\n[b]: 2\n", "line 2: expected a line such as"),
        ("a: 1\nb: !!python/name:math.pi\n", "line 2: cannot read the value of b"),
    ],
)
def test_bad_yaml_is_refused_with_its_line(tmp_path, text, problem):
    (tmp_path / "bad.yaml").write_text(text)
    with pytest.raises(BadInputError, match=problem):
        read_yaml(tmp_path / "bad.yaml")
