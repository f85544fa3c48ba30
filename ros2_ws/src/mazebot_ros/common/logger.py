"""A node's logger, for the classes that import no rclpy."""

from typing import Protocol


class Logger(Protocol):
    """What rclpy's logger and Python's have in common."""

    def info(self, message: str, /) -> object: ...

    def warning(self, message: str, /) -> object: ...

    def error(self, message: str, /) -> object: ...
