import ast
import graphlib
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import mazebot
from tests.helpers import SMALL


def test_importing_the_package_loads_nothing_heavy():
    code = "import mazebot, sys; print(*set(sys.argv) & set(sys.modules))"
    heavy = ["pygame", "rclpy", "rosbags", "mazebot.pilot"]
    assert subprocess.check_output([sys.executable, "-c", code, *heavy], text=True).strip() == ""


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and for type checking count too."""
    root = Path(__file__).parents[1] / "game"
    files = {".".join(p.relative_to(root).with_suffix("").parts): p for p in root.rglob("*.py")}
    imports = {}
    for module, path in files.items():
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        imports[module] = {
            name
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            for name in (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
            if name in files
        }
    assert "mazebot.pilot.slam.frontend" in imports["mazebot.pilot.pilot"]
    graphlib.TopologicalSorter(imports).prepare()


def test_package_xml_has_the_same_version():
    manifest = (Path(__file__).parents[1] / "package.xml").read_text()
    assert re.findall("<version>(.*)</version>", manifest) == [mazebot.__version__]


def test_a_seed_repeats_a_run_exactly_and_another_seed_does_not():
    first, again, other = (
        replace(mazebot.run(SMALL, "tremaux", seed=seed, max_time=6), wall_time=0)
        for seed in (3, 3, 4)
    )
    assert first == again
    assert first.distance != other.distance


def test_bad_input_raises_the_public_error():
    with pytest.raises(mazebot.BadInputError, match="unknown lidar 'radar'"):
        mazebot.run(lidar="radar")
