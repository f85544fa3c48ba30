"""How often a second run finishes when it is put down at a random pose on the first run's map."""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np
from measuring import Targets, add_seeds, parser_for, seeds_of

from mazebot.core.geometry import Points, Pose
from mazebot.core.outcome import Cause, Outcome
from mazebot.runs.make_run import RunRequest, make_run
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import robot_and_lidar_of
from mazebot.sim.world import World

POSES = 2  # on each map
LEAST_FINISHED = 0.95
OFF_THE_WALL = 0.04  # m beyond the robot's turning circle
IN_A_CORRIDOR = 0.7  # m from the nearest wall, at most


def spots_to_start(world: World, trail: list[complex], random: np.random.Generator) -> Points:
    """Return random points of the mapped floor, inside the maze, where the robot can turn."""
    learnt = world.learnt
    assert learnt
    assert learnt.unknown is not None
    floor = (learnt.start or Pose()).to_local(learnt.points_of(~learnt.blocked & ~learnt.unknown))
    spots = world.start.to_world(random.choice(floor, 2000))
    clearance = np.array([world.walls.clearance(spot) for spot in spots])
    fits = (clearance > world.robot.swept_radius + OFF_THE_WALL) & (clearance < IN_A_CORRIDOR)
    # This leaves out the floor that the first run only saw through a gap between two boards.
    to_trail = np.abs(spots[:, None] - np.array(trail)).min(axis=1)
    fits &= to_trail < clearance + IN_A_CORRIDOR / 4
    return spots[fits & ~world.is_won_at(spots, clearance)]


def second_runs(seed: int) -> list[FinishedRun]:
    robot, lidar = robot_and_lidar_of(seed)
    request = RunRequest.of(RunSettings("suite", "explorer", robot, lidar, seed))
    first = make_run(request)
    second = request.second_run(first)
    world = second.world
    random = np.random.default_rng(seed)
    results = []
    for spot in spots_to_start(world, first.trail, random)[:POSES]:
        start = Pose.at(spot, random.uniform(-math.pi, math.pi))
        mission = world.mission.with_finish(world.finish.to_local(start))
        moved = replace(world, start=start, mission=mission, learnt_from=world.start)
        results.append(make_run(replace(second, world=moved)))
    return results


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=75000, count=50)
    seeds = seeds_of(parser.parse_args())
    results = []
    with ProcessPoolExecutor() as pool:
        for seed, on_this_map in zip(seeds, pool.map(second_runs, seeds), strict=True):
            results += on_this_map
            for result in on_this_map:
                if result.outcome is not Outcome.SOLVED or result.contacts:
                    print(f"seed {seed}: {result}", flush=True)
    finished = sum(result.outcome is Outcome.SOLVED for result in results)
    unsure = sum(result.cause is Cause.NOT_LOCATED for result in results)
    contacts = sum(result.contacts for result in results)
    print(
        f"{finished} of {len(results)} finished, {unsure} could not tell where they were; "
        f"{contacts} contacts"
    )
    targets = Targets()
    targets.check(finished >= LEAST_FINISHED * len(results), f"{LEAST_FINISHED:.0%} finish")
    targets.check(finished + unsure == len(results), "the others say that they cannot tell")
    targets.check(not contacts, "no contact")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
