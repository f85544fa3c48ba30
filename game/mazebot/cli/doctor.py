"""Check a live robot without moving it, and say what is wrong and what to do."""

import argparse
import re
import subprocess
import sys

from mazebot.briefing.run_options import JSON, NAMESPACE
from mazebot.cli.flags import add_flags
from mazebot.core.errors import BadInputError
from mazebot.runs.over_ros import require_rclpy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, NAMESPACE, JSON)


def execute(arguments: argparse.Namespace) -> int:
    namespace = "/" + (arguments.namespace or "").strip("/")
    if not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", namespace, re.ASCII):
        raise BadInputError(f"a namespace has letters, digits and _, unlike {namespace!r}")
    require_rclpy("doctor")
    settings = ["-r", f"__ns:={namespace}", "-p", f"json:={arguments.json}"]
    return subprocess.call([sys.executable, "-m", "mazebot_ros.doctor", "--ros-args", *settings])
