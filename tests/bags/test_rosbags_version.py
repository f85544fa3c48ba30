import re
from importlib import metadata
from pathlib import Path

import pytest

import mazebot
from mazebot.bags import REQUIREMENT
from tests.bags.conftest import PLEDGE

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("version", ["0.10.11", "0.11.8", "0.12.0", "1.0"])
def test_a_wrong_version_is_named_and_the_bag_is_not_blamed(monkeypatch, tmp_path, version):
    (tmp_path / f"rosbags-{version}.dist-info").mkdir()
    (tmp_path / f"rosbags-{version}.dist-info/METADATA").write_text(
        f"Name: rosbags\nVersion: {version}\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert metadata.version("rosbags") == version
    with pytest.raises(mazebot.BadInputError, match=f"rosbags {version} is installed") as refusal:
        mazebot.replay(PLEDGE)
    manual = (ROOT / "docs/robot/README.md").read_text(encoding="utf-8")
    (line,) = re.findall("^PIP_BREAK.*?'.*?'", manual, re.MULTILINE)
    assert line in str(refusal.value)


def test_pip_installs_the_version_that_is_asked_for():
    assert f'"{REQUIREMENT}"' in (ROOT / "setup.py").read_text()
