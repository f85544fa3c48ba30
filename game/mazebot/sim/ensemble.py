"""The nodes of a simulated run, as `mazebot run --backend ros` and the launch file start them."""

from collections.abc import Mapping
from typing import NamedTuple

from mazebot.errors import require_between
from mazebot.sim.options import settings_from
from mazebot.sim.simulator import FASTEST, SLOWEST

# Each of these can name another machine to talk to.
_PEER_SETTINGS = (
    "ROS_STATIC_PEERS",
    "ROS_DISCOVERY_SERVER",
    "ROS_SUPER_CLIENT",
    "FASTRTPS_DEFAULT_PROFILES_FILE",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "FASTDDS_ENVIRONMENT_FILE",
    "CYCLONEDDS_URI",
)


class NodePlan(NamedTuple):
    parameters: dict[str, str | float | bool | list[float]]
    remappings: tuple[tuple[str, str], ...] = ()


def ensemble(options: Mapping[str, str], speed: float, *, view: bool) -> dict[str, NodePlan]:
    """By executable. Bad options are refused here, before anything has started."""
    settings = settings_from(options)
    mission = settings.build().mission
    require_between("speed", speed, SLOWEST, FASTEST, "times real time")
    given = {name: text for name, text in options.items() if text}
    solver = NodePlan(
        {
            "use_sim_time": True,
            "algorithm": settings.algorithm,
            "robot": settings.robot,
            "seed": settings.seed,
            "exit_clearance": mission.exit_clearance,
            "max_time": mission.max_time,
        },
        (("cmd_vel", "maze/cmd_auto"),),
    )
    if mission.goal is not None:
        solver.parameters["goal"] = [mission.goal.real, mission.goal.imag]
    nodes = {
        "maze_sim": NodePlan({**given, "speed": speed, "exit_on_outcome": not view}),
        "maze_guard": NodePlan({"use_sim_time": True, "robot": settings.robot}),
        "maze_solver": solver,
    }
    if view:
        nodes["maze_view"] = NodePlan(
            {"use_sim_time": True, "robot": settings.robot, "speed": speed}
        )
    return nodes


def on_this_machine(environment: Mapping[str, str]) -> dict[str, str]:
    """The environment with discovery kept on localhost, where no real robot can hear."""
    local = {name: value for name, value in environment.items() if name not in _PEER_SETTINGS}
    local["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    local.pop("ROS_LOCALHOST_ONLY", None)  # later releases warn of it
    if environment.get("ROS_DISTRO") == "humble":
        local["ROS_LOCALHOST_ONLY"] = "1"
    return local
