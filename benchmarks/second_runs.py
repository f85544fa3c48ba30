"""How often a second run finishes when it is put down at a random pose on the first run's map.

python benchmarks/second_runs.py [FIRST SEED]
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

from mazebot.briefing.map_files import as_plan
from mazebot.core.geometry import Pose
from mazebot.core.outcome import Outcome
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.sim.suite import robot_and_lidar_of

FIRST_SEED, MAPS, POSES = 75000, 50, 2
FINISHED = 0.95
OFF_THE_WALL, IN_A_CORRIDOR = 0.04, 0.7  # m beyond the robot's turning circle, and from a wall


def second_runs(seed: int) -> list[RunResult]:
    world = RunSettings("suite", "explorer", *robot_and_lidar_of(seed), seed).build()
    first = SimulatedRun(world, "explorer")
    first.finish()
    assert first.map is not None
    plan, random = as_plan(first.map), np.random.default_rng(seed)
    assert plan.unknown is not None
    floor = (plan.start or Pose()).to_local(plan.points_of(~plan.blocked & ~plan.unknown))
    spots = world.start.to_world(random.choice(floor, 2000))
    room = np.array([world.walls.clearance(spot) for spot in spots])
    fits = (room > world.robot.swept_radius + OFF_THE_WALL) & (room < IN_A_CORRIDOR)
    # Not the floor that it only saw through a gap between two boards.
    driven = world.start.to_world(np.array(first.pilot.map.trail))  # type: ignore[union-attr]
    fits &= np.abs(spots[:, None] - driven).min(axis=1) < room + IN_A_CORRIDOR / 4
    results = []
    for spot in spots[fits & ~world.is_won_at(spots, room)][:POSES]:
        start = Pose.at(spot, random.uniform(-math.pi, math.pi))
        mission = world.mission.with_finish(world.finish.to_local(start))
        second = replace(world, start=start, mission=mission, learnt=plan, learnt_from=world.start)
        results.append(SimulatedRun(second, "dijkstra").finish())
    return results


def main() -> int:
    first = int(sys.argv[1]) if sys.argv[1:] else FIRST_SEED
    seeds, results = range(first, first + MAPS), list[RunResult]()
    with ProcessPoolExecutor() as pool:
        for seed, some in zip(seeds, pool.map(second_runs, seeds), strict=True):
            results += some
            for result in some:
                if result.outcome is not Outcome.SOLVED or result.contacts:
                    print(f"seed {seed}: {result}", flush=True)
    finished = sum(result.outcome is Outcome.SOLVED for result in results)
    unsure = sum("could not tell where" in result.reason for result in results)
    contacts = sum(result.contacts for result in results)
    print(f"{finished} of {len(results)} finished, {unsure} could not tell; {contacts} contacts")
    return bool(finished < FINISHED * len(results) or finished + unsure < len(results) or contacts)


if __name__ == "__main__":
    sys.exit(main())
