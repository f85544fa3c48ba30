"""The options that several commands, launch files and nodes share, or that no class owns.

The others are declared on the fields of `RunSettings`, `Mission`, `PilotConfig` and `BagSource`.
"""

from functools import partial

from mazebot.algorithms.registry import DEFAULT_ALGORITHM, FOR_ROBOTS
from mazebot.config.options import Option, options_of
from mazebot.core.errors import require_between
from mazebot.core.parsing import number, numbers, switch, whole_number
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import ROBOTS
from mazebot.system.heartbeat import DEFAULT_PATIENCE

# Speeds of a simulation, in times real time
SLOWEST = 1.0
WATCHING = 2.0
FASTEST = 16.0

SECOND_RUN_ALGORITHM = "dijkstra"
FILE_OPTIONS = ("maze", "robot", "from_map", "pilot_config")  # of a run; each may name a file
MCAP = "mcap"
SQLITE = "sqlite3"


def _switch(name: str, default: bool, meaning: str) -> Option:
    return Option("true|false", meaning, switch, default, name)


def _speed(name: str, text: str) -> float:
    speed = number(name, text)
    require_between(name, speed, SLOWEST, FASTEST, "times real time")
    return speed


def _patience(name: str, text: str) -> float:
    patience = number(name, text)
    require_between(name, patience, 0.5, 3600, "s")
    return patience


# The robot and its pilot
ALGORITHM = Option(
    "NAME",
    f"{', '.join(FOR_ROBOTS)}, or a Python file",
    default=DEFAULT_ALGORITHM,
    name="algorithm",
)
ROBOT = Option("NAME", f"{', '.join(ROBOTS)}, or a YAML profile", default="burger", name="robot")
SEED = Option("N", "the seed of every random choice", whole_number, 0, "seed")
PILOT_CONFIG = Option(
    "FILE", "a YAML file of the pilot's delays, time-outs and margins", name="pilot_config"
)
MAX_SPEED = options_of(Mission)["max_speed"]
GOAL_RADIUS = options_of(Mission)["goal_radius"]
MAPS_GOAL_RADIUS = GOAL_RADIUS._replace(
    default=None, meaning=f"{GOAL_RADIUS.meaning}; default: a map's own, or {GOAL_RADIUS.default}"
)
MAX_TIME = Option(
    "S", "give up after this long (default: longer for a larger maze)", number, name="max_time"
)
AUTOSTART = _switch("autostart", True, "false: wait for Space in the window, or for maze/start")
KEEP_ESTOP = _switch("keep_estop", True, "keep an emergency stop, and who drives, over a restart")

SOLVER = _switch("solver", True, "false: start no solver, so that your own node can drive")

# A user's program
NODE = Option(
    "COMMAND", "run this ROS node, or its Python file, in place of the solver", name="node"
)
MOUSE = Option("COMMAND", "run this program for the micromouse simulator mms", name="mouse")
GO_ON = _switch("go_on", False, "let the mouse go on after the goal, until its program ends")
PATIENCE = Option(
    "S",
    "a user's file or program that is silent for so long has hung",
    _patience,
    DEFAULT_PATIENCE,
    "patience",
)

# A maze or a map
MAP = Option("FILE", "for a planner: a ROS map, or any other maze file", name="map")
START = Option(
    "X,Y,YAW",
    "the robot's start, in metres in the maze's frame and radians from east (default: the S mark)",
    partial(numbers, form="X,Y,YAW"),
    name="start",
)
CELL_SIZE = Option(
    "M",
    "width of the narrowest cell in metres (default: 0.5 for a burger)",
    number,
    name="cell_size",
)
AGAIN = Option(
    "BAG", "repeat the simulated run that this bag recorded; other options change it", name="again"
)

# What is saved
RECORD = Option("DIR", "a new folder, in which to record the run as a rosbag", name="record")
STORAGE = Option(
    "NAME",
    f"the bag's format: {MCAP} or {SQLITE} (default: {SQLITE} on Humble, else {MCAP})",
    name="storage",
)
RECORD_NOTE = Option("TEXT", "any text, to be kept in the bag", name="record_note")
SAVE_MAP = Option("FILE", "save the pilot's map as .yaml, or as a picture in .png", name="save_map")
RESULT_FILE = Option("FILE", "write the referee's result to this file, as JSON", name="result_file")
TRAIL_FILE = Option("FILE", "write the robot's true trail to this file, as JSON", name="trail_file")
READY_FILE = Option("FILE", "write this file once the robot's topics are live", name="ready_file")

# How the nodes run
SPEED = Option("X", "run this many times faster than real time", _speed, 1.0, "speed")
VIEW = _switch("view", True, "open the window")
GUI = _switch("gui", False, "open Gazebo's own window too")
NETWORK = _switch("network", False, "let the ROS nodes talk to other machines")
STAMPED = _switch("stamped", True, "take TwistStamped commands, until a user's node sends Twist")
RELAY = _switch("relay", False, "stand between the bridge and the robot's usual topics")
USERS_NODE = _switch("users_node", False, "judge one run of a user's node, and name its traps")
EXIT_ON_OUTCOME = _switch("exit_on_outcome", False, "end the node when the run ends")
USE_SIM_TIME = _switch("use_sim_time", False, "set it to true if the robot is simulated")
NAMESPACE = Option("NAME", "the robot's namespace, if it has one", name="namespace")
GUARD = _switch("guard", False, "start a guard here, for a simulator or when this is the robot")
RVIZ = _switch("rviz", False, "open RViz")
JSON = _switch("json", False, "print the result as one JSON object")
