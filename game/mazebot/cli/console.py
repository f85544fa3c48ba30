"""Results go to stdout, everything else to stderr."""

import argparse
from collections.abc import Mapping

from mazebot.errors import tell
from mazebot.outcome import Outcome

SOLVED, NOT_SOLVED, BAD_INPUT = range(3)


def tell_assumptions(file: str, assumed: Mapping[str, str], arguments: argparse.Namespace) -> None:
    """Say what stands in for a mark that neither the file nor the command line gave."""
    for option, assumption in assumed.items():
        if not getattr(arguments, option, None):
            tell(f"{file}: {assumption}")


def exit_status(outcome: Outcome) -> int:
    return SOLVED if outcome is Outcome.SOLVED else NOT_SOLVED
