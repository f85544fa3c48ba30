"""How the robot does in mazes 20 to 30 m across, and how often its doubt holds the truth."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from measuring import Targets, add_seeds, parser_for, seeds_of

import mazebot
from mazebot.core.finish import USUAL_GOAL_RADIUS
from mazebot.core.outcome import Cause
from mazebot.pilot.pilot import Pilot
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim import field, suite
from mazebot.sim.run_settings import RunSettings

WIDE_RADIUS = 0.5  # m
LEAST_SOLVED = 57 / 60  # with that radius
HELD = (0.9, 0.99)  # share of the keyframes
LONGEST_RUN = 2400.0  # s
LONGEST_IN_A_SUITE = 200.0  # s; a few long runs would have most of the keyframes


class Tally(NamedTuple):
    """How one run ended, and in how many of its keyframes the doubt held the true position."""

    cause: Cause
    held: int
    keyframes: int


def large_maze(seed: int, goal_radius: float) -> RunSettings:
    """From one corner to the opposite one, in cells of 1.5 or 2 m."""
    cell = (1.5, 2.0)[seed // 2 % 2]
    side = round((21 + seed % 9) / cell)
    far = (side - 0.5) * cell
    return RunSettings(
        mazebot.generate(side, side, seed=seed, braid=0.5),
        "explorer",
        lidar=("lds-01", "lds-02")[seed % 2],
        seed=seed,
        cell_size=cell,
        start=(cell / 2, cell / 2, 0),
        goal=(far, far),
        goal_radius=goal_radius,
        max_time=LONGEST_RUN,
    )


def suite_world(name: str, seed: int) -> RunSettings:
    robot, lidar = (field if name == "field" else suite).robot_and_lidar_of(seed)
    algorithm = ("tremaux", "explorer")[seed % 2]
    return RunSettings(name, algorithm, robot, lidar=lidar, seed=seed, max_time=LONGEST_IN_A_SUITE)


def tally_of(settings: RunSettings) -> Tally:
    run = SimulatedRun(settings.build(), str(settings.algorithm))
    pilot = run.pilot
    assert isinstance(pilot, Pilot)
    last_scan = None
    is_held = []
    while not run.result:
        run.tick()
        if pilot.slam.is_at_keyframe and pilot.slam.last_scan is not last_scan:
            last_scan = pilot.slam.last_scan
            truth = run.frame.to_local(run.simulator.base.pose.position)
            is_held.append(pilot.map.doubt.holds(truth - pilot.pose.position))
    return Tally(run.result.cause, sum(is_held), len(is_held))


def share_held(tallies: list[Tally]) -> float:
    return sum(one.held for one in tallies) / sum(one.keyframes for one in tallies)


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=370000, count=60)
    seeds = seeds_of(parser.parse_args())
    targets = Targets()
    with ProcessPoolExecutor() as pool:
        for radius in (USUAL_GOAL_RADIUS, WIDE_RADIUS):
            tallies = list(pool.map(tally_of, [large_maze(seed, radius) for seed in seeds]))
            for seed, tally in zip(seeds, tallies, strict=True):
                if tally.cause not in (Cause.REACHED_GOAL, Cause.POSITION_UNSURE):
                    print(f"seed {seed}: {tally.cause}")
            causes = Counter(one.cause for one in tallies)
            print(
                f"With a radius of {radius} m:", *(f"{n} {cause}," for cause, n in causes.items())
            )
            targets.check(not causes[Cause.FALSE_SOLVED], "no false claim")
        is_enough = causes[Cause.REACHED_GOAL] >= LEAST_SOLVED * len(seeds)
        targets.check(is_enough, f"57 of 60 solved with a radius of {WIDE_RADIUS} m")
        print(f"The doubt holds the robot in {share_held(tallies):.1%} of their keyframes.")
        for name in ("suite", "field", "classroom"):
            more = list(
                pool.map(tally_of, [suite_world(name, seed) for seed in seeds[: len(seeds) // 3]])
            )
            print(f"In {len(more)} runs of {name}, that is {share_held(more):.1%}.", flush=True)
            tallies += more
    print(f"In all, it is {share_held(tallies):.1%}.")
    targets.check(HELD[0] <= share_held(tallies) <= HELD[1], "a doubt that holds in 90 to 99%")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
