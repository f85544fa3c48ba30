"""The flags with which `solve` and `watch` run a program for mms."""

import argparse

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.user.mms.program import MmsProgram
from mazebot.algorithms.user.records import mms_algorithm
from mazebot.briefing.run_options import PATIENCE
from mazebot.core.errors import BadInputError


def read_mouse(arguments: argparse.Namespace) -> Algorithm | None:
    if arguments.mouse and arguments.algorithm:
        raise BadInputError("give --mouse or --algorithm, not both")
    if arguments.go_on and not arguments.mouse:
        raise BadInputError("--go-on is for a --mouse")
    patience = PATIENCE.read(vars(arguments))
    if not arguments.mouse:
        return None
    return mms_algorithm(MmsProgram(arguments.mouse, arguments.go_on, patience))
