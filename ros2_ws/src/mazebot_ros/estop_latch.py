"""Keep the emergency stop in a file, so that it stays on when the guard restarts."""

import os
from urllib.parse import quote

from rclpy.node import Node

from mazebot.data_folder import data_folder, make_folder
from mazebot.errors import BadInputError
from mazebot.text_files import write
from mazebot_ros import topics


class EstopLatch:
    """A file that exists while the emergency stop is on. Each domain and namespace has its own."""

    def __init__(self, node: Node) -> None:
        self._log = node.get_logger()
        robot = f"{node.context.get_domain_id()}{node.get_namespace()}".rstrip("/")
        self._file = data_folder() / "emergency-stops" / quote(robot, safe="")

    def was_left_on(self) -> bool:
        """Whether an earlier guard left the stop on.

        It is also true if no file can be written, because an earlier guard could not have saved its
        stop either.
        """
        if os.path.exists(self._file):
            self._log.warning(f"an earlier guard's emergency stop is on until {topics.RELEASE}")
            return True
        trial = self._file.with_name(f"{self._file.name}.trial")
        try:
            make_folder(trial.parent)
            write(trial, "")
            trial.unlink(missing_ok=True)
        except BadInputError as error:
            self._log.error(
                f"it cannot know if an emergency stop was left on ({error}), so it starts with "
                f"one until {topics.RELEASE}; name a folder that it can write in as MAZEBOT_DATA"
            )
            return True
        return False

    def set(self) -> None:
        try:
            make_folder(self._file.parent)
            write(self._file, "")
        except BadInputError as error:
            self._log.error(f"the emergency stop may not outlive this guard: {error}")

    def clear(self) -> None:
        try:
            if os.path.exists(self._file):
                self._file.unlink()
        except OSError as error:
            self._log.error(f"cannot remove {self._file}: {error.strerror}")
