"""The metadata lives here, not in pyproject.toml, because colcon reads it from this call."""

import re
import sys
from glob import glob
from pathlib import Path

from setuptools import find_packages, setup

SOURCE = Path(__file__).resolve().parent
VERSION = re.findall(r'__version__ = "(.+)"', (SOURCE / "game/mazebot/version.py").read_text())[0]
NODES = (
    "maze_solver",
    "maze_guard",
    "maze_sim",
    "maze_gazebo",
    "maze_gz_bridge",
    "maze_view",
    "maze_replay",
)

# A community build of ROS 2 Jazzy, for machines without a ROS install.
HAS_ROS_WHEELS = (
    'sys_platform == "linux" and platform_machine == "x86_64" and python_version < "3.14"'
)
ROS_MESSAGES = (
    "diagnostic-msgs",
    "geometry-msgs",
    "nav-msgs",
    "sensor-msgs",
    "std-srvs",
    "visualization-msgs",
)
ROS_WHEELS = ["ros-rclpy[fastrtps]==7.1.6", *(f"ros-jazzy-{name}" for name in ROS_MESSAGES)]
# These build the message packages that the tests need and that have no wheel.
MESSAGE_TOOLS = (
    "ament-cmake",
    "ament-cmake-gmock",
    "ament-cmake-gtest",
    "ament-cmake-include-directories",
    "ament-cmake-pytest",
    "ament-cmake-ros",
    "ament-package",
    "python-cmake-module",
    "rosidl-core-generators",
    "rosidl-default-generators",
)

REQUIREMENTS = [
    "numpy>=1.21",
    "scipy>=1.8",
    "scikit-image>=0.18",
    "PyYAML>=5.4",
    "Pillow>=9.0",
    "Jinja2>=3.0",
    "platformdirs>=2.5",
    "psutil>=5.9",
    "tqdm>=4.57",
    "rosbags>=0.11.9,<0.12",  # the recorder reaches into its storage classes
    "trimesh>=4.0",
    "pycollada>=0.8",  # trimesh reads COLLADA with it
    "resvg-py>=0.5",  # renders SVG
    "pypdfium2>=4.30",  # renders PDF
    'pygame>=2.1.2; python_version < "3.14"',
    'pygame-ce>=2.5; python_version >= "3.14"',
]
# colcon runs these commands, and pip does not. It installs no requirement: package.xml has those.
# Yet its scripts would insist on each one as soon as pygame loads pkg_resources.
IS_COLCON = bool({"install", "develop"} & set(sys.argv))

setup(
    name="mazebot",
    version=VERSION,
    description="A TurtleBot gets out of a maze that it has never seen",
    long_description=(SOURCE / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages("game") + find_packages("ros2_ws/src"),
    package_dir={"mazebot": "game/mazebot", "mazebot_ros": "ros2_ws/src/mazebot_ros"},
    package_data={
        "mazebot": [
            "py.typed",
            "*/examples/*",
            "maze/cases/*",
            "gazebo/*.yaml",
            "grading/starters/*.yaml",
            "*/templates/*.jinja",
            "*/*/templates/*.jinja",
            "play/*/*.yaml",
            "play/campaign/levels/*.yaml",
            "view/ui/fonts/*",
        ],
        "mazebot_ros": ["py.typed"],
    },
    data_files=[
        ("share/ament_index/resource_index/packages", ["ros2_ws/resource/mazebot"]),
        ("share/mazebot", ["package.xml"]),
        ("share/mazebot/launch", glob("launch/*.launch.py") + glob("launch/*.rviz")),
        ("lib/mazebot", [f"ros2_ws/libexec/{node}" for node in NODES]),
    ],
    install_requires=[] if IS_COLCON else REQUIREMENTS,
    extras_require={
        "ros": [f"{wheel}; {HAS_ROS_WHEELS}" for wheel in ROS_WHEELS],
        "messages": ["catkin_pkg", *(f"ros-jazzy-{name}" for name in MESSAGE_TOOLS)],
        "test": ["pytest", "pytest-timeout", "pytest-xdist", "hypothesis", "mcap"],
        "bench": ["pyastar2d", "mazelib", "ir-sim"],
        "lint": [
            "ruff~=0.17.8",
            "mypy~=2.5.0",
            "import-linter~=2.18",
            "types-PyYAML",
            "types-psutil",
            "types-tqdm",
        ],
    },
    entry_points={
        "console_scripts": [
            "mazebot = mazebot.cli.main:main",
            *(f"{node} = mazebot_ros.{node}:main" for node in NODES),
        ]
    },
)
