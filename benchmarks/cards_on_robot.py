"""How often Pledge and Trémaux, built from cards, get the robot out of a crooked maze."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from measuring import Targets, add_seeds, parser_for, seeds_of

from mazebot.core.outcome import Outcome
from mazebot.play.workshop.card_chooser import algorithm_of
from mazebot.play.workshop.cards import program_of
from mazebot.runs.make_run import RunRequest, make_run
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.run_settings import RunSettings

PROGRAMS = {
    "Pledge": "zero-ahead zero-turn right ahead left back",
    "Trémaux": "old-chalk unmarked once",
}


def run(cards: str, seed: int) -> FinishedRun:
    world = RunSettings(seed=seed, shape="crooked").build()
    return make_run(RunRequest(world, algorithm_of(program_of(cards))))


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=410_000, count=20)
    seeds = seeds_of(parser.parse_args())
    targets = Targets()
    with ProcessPoolExecutor() as pool:
        for name, cards in PROGRAMS.items():
            out = 0
            for seed, result in zip(seeds, pool.map(partial(run, cards), seeds), strict=True):
                if result.outcome is Outcome.SOLVED and not (result.recoveries or result.contacts):
                    out += 1
                else:
                    print(f"{name}, seed {seed}: {result}", flush=True)
            print(f"{name}: {out} of {len(seeds)} out by the cards alone, with no contact")
            targets.check(out == len(seeds), f"{name} gets out of every maze")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
