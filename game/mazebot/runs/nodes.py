"""Which ROS nodes make up a run, and with which parameters and environment.

`mazebot run` and the launch files both start their nodes from here.
"""

import atexit
import glob
import math
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.bags.opening import open_bag
from mazebot.bags.recording import Recording
from mazebot.bags.source import BagSource
from mazebot.briefing.map_files import require_map_name
from mazebot.briefing.run_options import (
    AUTOSTART,
    FASTEST,
    MAX_SPEED,
    PILOT_CONFIG,
    SLOWEST,
    USE_SIM_TIME,
    WATCHING,
)
from mazebot.briefing.solver_options import (
    SOLVER_OPTIONS,
    load_startup_map,
    read_config,
)
from mazebot.config.options import Option, Texts, options_of
from mazebot.core.errors import BadInputError, tell
from mazebot.gazebo.install import RELAY, Gazebo, ros_gz_bridge
from mazebot.gazebo.robot_model import spec_of
from mazebot.maze.formats import ros_map
from mazebot.pilot.config import GUARD_OPTIONS, PilotConfig
from mazebot.pilot.control.guard import Guard
from mazebot.robot.mission import Mission
from mazebot.robot.profiles import profile_named
from mazebot.runs import start_node
from mazebot.sim.run_settings import DRIFTING, RunSettings
from mazebot.sim.world import World
from mazebot.system.processes import Launch
from mazebot.system.shell import command_of
from mazebot.system.text_files import require_writable, write_all

# Each of these environment variables can name another machine to talk to.
_PEER_SETTINGS = (
    "ROS_STATIC_PEERS",
    "ROS_DISCOVERY_SERVER",
    "ROS_SUPER_CLIENT",
    "FASTRTPS_DEFAULT_PROFILES_FILE",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "FASTDDS_ENVIRONMENT_FILE",
    "CYCLONEDDS_URI",
    "GZ_RELAY",
)
# These middlewares can be kept on localhost. Zenoh cannot: it reaches whatever its router reaches.
_DDS = ("rmw_fastrtps_cpp", "rmw_fastrtps_dynamic_cpp", "rmw_cyclonedds_cpp")
_HEADLESS_GAZEBO = 4.0  # times real time; Gazebo does not wait for a solver that falls behind
_THROUGH_THE_GUARD = (("cmd_vel", "maze/cmd_auto"),)
_RELAYED = (
    ("cmd_vel", "maze/cmd_gazebo"),
    ("scan", "maze/gazebo_scan"),
    ("odom", "maze/gazebo_odom"),
    ("tf", "maze/gazebo_tf"),
)
_GAZEBOS_LIDARS = ("lds-01", "gazebo")  # these have its beams and its range
USERS_NODE = "the node"

Parameters = dict[str, str | float | bool | list[float]]


class NodeSpec(NamedTuple):
    """The parameters and the topic remappings with which one node is started."""

    parameters: Parameters
    remappings: tuple[tuple[str, str], ...] = ()
    program: Path | None = None  # for a node that is not one of ours
    command: str = ""  # for a user's own node, which is given no parameters
    launch: Launch | None = None  # for a hand-in


NodeSpecs = dict[str, NodeSpec]  # by the name of the executable


def for_backend(
    backend: str,
    options: Texts,
    speed: float | None,
    *,
    view: bool = False,
    gui: bool = False,
    node: str | None = None,
    patience: float,
) -> NodeSpecs:
    """Return the nodes of `mazebot run` or of a bench. `node` is a user's command."""
    if not speed:
        speed = _usual_speed(backend, is_watched=view or gui, has_users_node=bool(node))
    if backend == "gazebo":
        specs = in_gazebo(options, speed, view=view, gui=gui, solver=not node)
    else:
        specs = simulated(options, speed, view=view, solver=not node)
    if "maze_guard" not in specs:  # nothing else would notice that the driver has hung
        simulator_of(specs).parameters["patience"] = patience
    if node:
        simulator_of(specs).parameters["users_node"] = True
        specs[USERS_NODE] = NodeSpec({}, command=_command_for(node))
    return specs


def _command_for(node: str) -> str:
    """A node is a command, or the name of a Python file."""
    if node.lower().endswith(".py") and os.path.isfile(node):
        return command_of([sys.executable, start_node.__file__, node])
    return node


def _usual_speed(backend: str, *, is_watched: bool, has_users_node: bool) -> float:
    if has_users_node:
        return SLOWEST  # it may keep wall-clock time
    if is_watched:
        return WATCHING
    return _HEADLESS_GAZEBO if backend == "gazebo" else FASTEST


def simulator_of(specs: NodeSpecs) -> NodeSpec:
    return specs.get("maze_sim") or specs["maze_gazebo"]


def simulated(options: Texts, speed: float, *, view: bool, solver: bool = True) -> NodeSpecs:
    """Return the nodes of a run in the built-in simulator, or refuse bad options."""
    world = RunSettings.from_texts(options).build()
    world.require_readable()
    world.require_lidar()
    if solver and not options.get("odometry"):
        options = {**options, "odometry": DRIFTING}
    specs = {"maze_sim": _simulator(options, speed, view=view)}
    specs |= _driving_nodes(options, world, view=view, solver=solver)
    if view:
        specs["maze_view"].parameters["speed"] = speed
    return specs


def in_gazebo(
    options: Texts, speed: float, *, view: bool, gui: bool, solver: bool = True
) -> NodeSpecs:
    settings = RunSettings.from_texts(options)
    require_in_gazebo([settings.robot], [settings.lidar] if settings.lidar else [])
    world = settings.build()
    gazebo = Gazebo.find()
    specs = {"maze_gazebo": _simulator(options, speed, view=view or gui)}
    specs["maze_gazebo"].parameters["gui"] = gui
    drivers = _driving_nodes(options, world, view=view, solver=solver)
    # A user's controller meets the same robot as in the built-in simulator.
    relays = "maze_guard" not in drivers or any(options.get(name) for name in ("lidar", "odometry"))
    specs["maze_gazebo"].parameters["relay"] = relays
    remappings = _RELAYED if relays else ()
    if (official := ros_gz_bridge()) and not gazebo.is_beside_python:
        config = str(RELAY.with_name("ros_gz_bridge.yaml"))
        specs["ros_gz_bridge"] = NodeSpec({"config_file": config}, remappings, official)
    else:
        gazebo.python()  # it refuses now if Gazebo has no Python
        specs["maze_gz_bridge"] = NodeSpec({}, remappings)
    return specs | drivers


def require_in_gazebo(robots: Iterable[str], lidars: Iterable[str]) -> None:
    for robot in robots:
        spec_of(profile_named(robot))
    if any(lidar.lower() not in _GAZEBOS_LIDARS for lidar in lidars):
        raise BadInputError(f"in Gazebo, the lidar is {' or '.join(_GAZEBOS_LIDARS)}")


def _simulator(options: Texts, speed: float, *, view: bool) -> NodeSpec:
    given = {name: text for name, text in options.items() if text}
    return NodeSpec({**given, "speed": speed, "exit_on_outcome": not view})


def _driving_nodes(options: Texts, world: World, *, view: bool, solver: bool) -> NodeSpecs:
    """Return the guard, the solver and the window for a simulated robot.

    A user's own controller gets no guard, so that its contacts are counted.
    """
    settings = RunSettings.from_texts(options)
    common: Parameters = {"use_sim_time": True, "robot": settings.robot}
    window = {"maze_view": NodeSpec(dict(common))} if view else {}
    if not solver:
        if settings.algorithm or settings.from_map:
            raise BadInputError("algorithm and from_map are for mazebot's solver, which is off")
        return window
    common |= _given(options, [PILOT_CONFIG])
    parameters = common | _solvers_own(settings, world)
    if robot_algorithm_named(settings.algorithm_name).commands_wheels:
        return {"maze_solver": NodeSpec(parameters)} | window
    # A simulated emergency stop is not saved, or it would hold a real robot or the next run.
    guard = NodeSpec({**common, "keep_estop": False})
    return {"maze_guard": guard, "maze_solver": NodeSpec(parameters, _THROUGH_THE_GUARD)} | window


def _solvers_own(settings: RunSettings, world: World) -> Parameters:
    mission = world.pilots_mission
    solver: Parameters = {
        "algorithm": settings.algorithm_name,
        "seed": settings.seed,
        "max_time": mission.max_time,
        "goal_radius": mission.goal_radius,
    }
    if math.isfinite(mission.exit_clearance):
        solver["exit_clearance"] = mission.exit_clearance
    if mission.entrance is not None:
        solver["entrance"] = mission.entrance
    if mission.goal is not None:
        solver["goal"] = [mission.goal.real, mission.goal.imag]
    if mission.bounds is not None:
        solver["bounds"] = mission.bounds.numbers
    if robot_algorithm_named(settings.algorithm_name).needs_map:
        solver["map"] = settings.from_map or _saved_map(world)
    return solver


def _saved_map(world: World) -> str:
    """Save the true map, with its start, in a file that is deleted when this process ends."""
    folder = tempfile.mkdtemp(prefix="mazebot-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = os.path.join(folder, "map.yaml")
    write_all(ros_map.render(world.as_map(), path))
    return path


def real_solver(given: Texts, *, view: bool) -> NodeSpecs:
    """Check the launch arguments, and return the solver and the window for a real robot."""
    load_startup_map(given)
    texts = _given(given, [*SOLVER_OPTIONS, PILOT_CONFIG, *options_of(PilotConfig).values()])
    autostart = AUTOSTART.read(given)
    solver = NodeSpec({**_on_robot(given), **texts, "autostart": autostart}, _THROUGH_THE_GUARD)
    specs = {"maze_solver": solver}
    if view:
        specs["maze_view"] = NodeSpec(_on_robot(given))
    return specs


def real_guard(given: Texts) -> NodeSpecs:
    # Check the parameters here. A guard that refused them would be restarted for ever.
    Guard(profile_named(given["robot"]), MAX_SPEED.read(given), read_config(given))
    texts = _given(given, [MAX_SPEED, PILOT_CONFIG, *GUARD_OPTIONS])
    return {"maze_guard": NodeSpec({**_on_robot(given), **texts})}


def replayed(options: Texts, speed: float, *, view: bool) -> NodeSpecs:
    """Return the nodes that play a bag. There is no guard, and no node publishes `cmd_vel`."""
    given: Parameters = {name: text for name, text in options.items() if text}
    with closing(open_bag(BagSource.from_texts(options), lambda _: None)) as bag:
        bag.briefing.mapping_pilot()  # it refuses now what the solver would refuse
    common: Parameters = {"use_sim_time": True, **given}
    specs = {
        "maze_replay": NodeSpec({**given, "speed": speed, "exit_on_outcome": not view}),
        "maze_solver": NodeSpec(common),
    }
    if view:
        specs["maze_view"] = NodeSpec(dict(common))
    return specs


def add_outputs(specs: NodeSpecs, recording: Recording | None, map_file: str | None) -> None:
    """Add the parameters that make a node record the run and save its map."""
    if not (recording or map_file):
        return
    spec = specs.get("maze_solver") or specs.get("maze_guard")
    if spec is None and (map_file or specs.keys().isdisjoint(("maze_sim", "maze_gazebo"))):
        raise BadInputError(
            "save_map needs mazebot's solver, and record needs that, the guard or a simulator"
        )
    spec = spec or simulator_of(specs)
    if map_file:
        require_map_name(map_file, spec.parameters.get("map"))
        spec.parameters["save_map"] = map_file
    if recording:
        folder, storage, note = recording
        spec.parameters.update(record=str(folder), storage=storage, record_note=note)


def add_driving_options(solver: NodeSpec, given: Texts) -> None:
    """Give a simulated robot's solver the launch arguments `autostart` and `max_speed`."""
    Mission(max_speed=MAX_SPEED.read(given))  # it refuses a bad limit
    solver.parameters.update(_given(given, [MAX_SPEED]), autostart=AUTOSTART.read(given))


def add_result_file(specs: NodeSpecs, result_file: str) -> None:
    """Make the referee write its result to a file."""
    require_writable(result_file)
    simulator_of(specs).parameters["result_file"] = result_file


def files_read_by(spec: NodeSpec) -> list[str]:
    """Return the files that a solver's parameters name. A map's picture lies beside it."""
    named = [str(spec.parameters.get(name, "")) for name in ("robot", "pilot_config", "map")]
    paths = [Path(name) for name in named if os.path.isfile(name)]
    return [str(file) for path in paths for file in path.parent.glob(f"{glob.escape(path.stem)}.*")]


def _given(texts: Texts, options: Iterable[Option]) -> Parameters:
    return {option.name: texts[option.name] for option in options if texts.get(option.name)}


def _on_robot(given: Texts) -> Parameters:
    profile_named(given["robot"])
    return {"use_sim_time": USE_SIM_TIME.read(given), "robot": given["robot"]}


def environment_for(inherited: Mapping[str, str], *, network: bool) -> dict[str, str]:
    """Return the environment variables for the nodes of a simulated run.

    Without `network`, the nodes stay on this machine and Gazebo gets its own partition. Two Gazebos
    in one partition would drive each other's robots.
    """
    if network:
        return dict(inherited)
    if ignores_localhost(inherited):
        theirs = inherited["RMW_IMPLEMENTATION"]
        tell(f"{theirs} could reach a real robot, so this run uses {_DDS[0]}")
    return {"GZ_PARTITION": f"mazebot-{os.getpid()}"} | on_this_machine(inherited)


def ignores_localhost(environment: Mapping[str, str]) -> bool:
    """Whether the chosen middleware ignores the ROS settings that keep nodes on this machine."""
    return (environment.get("RMW_IMPLEMENTATION") or _DDS[0]) not in _DDS


def on_this_machine(environment: Mapping[str, str]) -> dict[str, str]:
    """Return the environment with discovery limited to localhost, away from any real robot."""
    local = {name: value for name, value in environment.items() if name not in _PEER_SETTINGS}
    local |= {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST", "GZ_IP": "127.0.0.1"}
    local["SKIP_DEFAULT_XML_FILE"] = "1"  # a DDS profile in the working folder can name peers too
    local.pop("ROS_LOCALHOST_ONLY", None)  # releases after Humble print a warning for it
    if environment.get("ROS_DISTRO") == "humble":
        local["ROS_LOCALHOST_ONLY"] = "1"
    if ignores_localhost(environment):
        local["RMW_IMPLEMENTATION"] = _DDS[0]
    return local
