import subprocess
import sys

import pytest

from mazebot.runs import start_node

MAIN = "def main(args=None):\n    print('started')\n"


@pytest.mark.parametrize(
    "files",
    [
        {"node.py": MAIN},
        {"node.py": f"{MAIN}if __name__ == '__main__':\n    main()"},
        {"node.py": f"{MAIN}main()"},
        {"node.py": f"{MAIN}main()  # go"},
        {"lab/lab.py": f"from lab import a\nfrom . import a\n{MAIN}", "lab/__init__.py": "a = 1"},
        {"scripts/node.py": f"import tools.a\n{MAIN}", "tools/a.py": "", "package.xml": ""},
    ],
)
def test_a_node_is_started_once_without_building_its_package(user_file, files):
    node, *_ = [user_file(text, name) for name, text in files.items()]
    command = [sys.executable, start_node.__file__, node]
    assert subprocess.check_output(command, text=True) == "started\n"
