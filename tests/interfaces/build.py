"""Build the message packages beside this file, and install them in this virtual environment.

PyPI has no wheel of them. Each holds only the definitions that mazebot uses, with the fields of
the real package. It needs `pip install '.[messages]'`, CMake and a C++ compiler.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import numpy as np

PACKAGES = {"tf2_msgs": "geometry_msgs", "irobot_create_msgs": "std_msgs"}  # and what each uses
PREFIX = Path(sys.prefix)

MANIFEST = """\
<package format="3">
  <name>{name}</name>
  <version>0.0.0</version>
  <description>The part of {name} that mazebot's tests need</description>
  <maintainer email="maintainers@mazebot.example">The mazebot maintainers</maintainer>
  <license>Apache-2.0</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
</package>
"""
CMAKE_LISTS = """\
cmake_minimum_required(VERSION 3.20)
project({name})
find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package({dependency} REQUIRED)
file(GLOB definitions RELATIVE ${{PROJECT_SOURCE_DIR}} msg/* srv/*)
rosidl_generate_interfaces({name} ${{definitions}} DEPENDENCIES {dependency})
ament_package()
"""


def mend_wheels():
    """The wheels' CMake files name folders and a library of the machine that built them."""
    own = {
        r"/opt/python/[\w-]+/include/python[\d.]+": sysconfig.get_path("include"),
        r"/opt/python/[^;\"]+/numpy/_?core/include": np.get_include(),
        r"/usr/lib64/libtinyxml2\.so;": "",
    }
    for file in PREFIX.glob("share/*/cmake/*.cmake"):
        text = original = file.read_text()
        for theirs, ours in own.items():
            text = re.sub(theirs, ours, text)
        if text != original:
            file.write_text(text)


def build(name, dependency, scratch):
    source = shutil.copytree(Path(__file__).with_name(name), scratch / name)
    (source / "package.xml").write_text(MANIFEST.format(name=name))
    (source / "CMakeLists.txt").write_text(CMAKE_LISTS.format(name=name, dependency=dependency))
    settings = [
        f"-DCMAKE_PREFIX_PATH={PREFIX}",
        f"-DCMAKE_INSTALL_PREFIX={PREFIX}",
        f"-DPython3_EXECUTABLE={sys.executable}",
        "-DBUILD_TESTING=OFF",
    ]
    cmake("-S", source, "-B", source / "build", *settings)
    cmake("--build", source / "build", "--parallel", os.cpu_count(), "--target", "install")


def cmake(*words):
    environment = os.environ | {"AMENT_PREFIX_PATH": str(PREFIX)}
    command = ["cmake", *map(str, words)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


if __name__ == "__main__":
    if sys.prefix == sys.base_prefix:
        sys.exit("Run this in a virtual environment: make setup-messages")
    mend_wheels()
    with tempfile.TemporaryDirectory() as folder:
        for name, dependency in PACKAGES.items():
            build(name, dependency, Path(folder))
