"""A script that runs a node's Python file as `ros2 run` would, without building its package.

python start_node.py FILE
"""

import re
import runpy
import sys
from pathlib import Path

_STARTS_ITSELF = re.compile(rb"__main__|^(?!def|async|\s|#).*\bmain\(", re.MULTILINE)


def _start(file: Path) -> None:
    root = next(folder for folder in file.parents if not (folder / "__init__.py").exists())
    ros_packages = [folder for folder in file.parents if (folder / "package.xml").exists()]
    sys.path[:1] = map(str, [root, file.parent, *ros_packages[:1]])
    if root == file.parent:
        names = runpy.run_path(str(file), run_name="__main__")
    else:  # its imports may be relative
        module = ".".join(file.relative_to(root).with_suffix("").parts)
        names = runpy.run_module(module, run_name="__main__", alter_sys=True)
    if "main" in names and not _STARTS_ITSELF.search(file.read_bytes()):
        names["main"]()  # as the script that setup.py makes does


if __name__ == "__main__":
    _start(Path(sys.argv.pop(1)).absolute())
