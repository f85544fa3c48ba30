"""The options for recording, which `run` and `replay` share."""

import argparse
import shlex
from collections.abc import Iterable

from mazebot.bags.recording import RECORD_OPTIONS, Recording, recording_to


def add_record_options(parser: argparse.ArgumentParser) -> None:
    for (name, meaning), form in zip(RECORD_OPTIONS.items(), ("DIR", "NAME"), strict=True):
        parser.add_argument(f"--{name}", metavar=form, help=meaning)


def read_recording(arguments: argparse.Namespace, command: Iterable[str]) -> Recording | None:
    return recording_to(arguments.record, arguments.storage, shlex.join(["mazebot", *command]))
