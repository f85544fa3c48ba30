"""Write a rosbag that stays readable up to its last seconds, even if the process is killed."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rosbags import interfaces
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer, WriterError

from mazebot.bags import mcap_file
from mazebot.bags.recording import Recording, is_taken
from mazebot.bags.topics import TYPES, BagTopic
from mazebot.briefing.run_options import MCAP
from mazebot.core.errors import BadInputError

_DISK_ERRORS = (OSError, sqlite3.Error)


class BagWriter:
    """A writer of one rosbag, in MCAP or sqlite3, that survives a kill or a full disk."""

    def __init__(self, recording: Recording, tell: Callable[[str], object]) -> None:
        self._folder = recording.folder
        self._is_mcap = recording.storage == MCAP
        self._tell = tell
        self._connections: dict[BagTopic, interfaces.Connection] = {}
        self._last_time = -1  # ns
        try:
            if self._folder.is_dir() and not is_taken(self._folder):
                self._folder.rmdir()
            self._writer = self._opened()
        except (*_DISK_ERRORS, WriterError) as error:
            raise BadInputError(f"cannot record in {self._folder}: {_in_words(error)}") from None
        self._storage: Any = self._writer.storage

    def write(self, topic: BagTopic, time: float, message: Any) -> None:
        """Write a message. Its time is made later than the last, so readers keep this order."""
        self._last_time = max(self._last_time + 1, round(time * 1e9))
        self._attempt(lambda: self._write(topic, TYPES.serialize_cdr(message, topic.type)))

    def flush(self) -> None:
        """Make sure that everything written so far can be read if the process is killed."""
        self._attempt(self._end_chunk if self._is_mcap else self._storage.conn.commit)

    def close(self) -> None:
        self.flush()
        self._attempt(self._writer.close)

    def _opened(self) -> Writer:
        if self._is_mcap:
            writer = Writer(self._folder, version=9, storage_plugin=StoragePlugin.MCAP)
            writer.set_compression(CompressionMode.STORAGE, CompressionFormat.ZSTD)
        else:
            writer = Writer(self._folder, version=8)  # Humble cannot read the QoS of version 9
        writer.open()
        if not self._is_mcap:  # waiting for an SD card would hold up the pilot
            writer.storage.conn.execute("PRAGMA synchronous = OFF")  # type: ignore[union-attr]
        return writer

    def _write(self, topic: BagTopic, data: memoryview) -> None:
        if topic not in self._connections:
            self._connections[topic] = self._writer.add_connection(
                topic.name, topic.type, typestore=TYPES, offered_qos_profiles=[_qos_of(topic)]
            )
        self._writer.write(self._connections[topic], self._last_time, data)

    def _end_chunk(self) -> None:
        """Close the MCAP chunk and write a valid ending, which the next chunk overwrites."""
        storage = self._storage
        if storage.chunk.bio.tell():
            storage.close_chunk()
        storage.bio.write(mcap_file.ENDING)
        storage.bio.flush()
        storage.bio.seek(-len(mcap_file.ENDING), os.SEEK_CUR)

    def _attempt(self, action: Callable[[], object]) -> None:
        """Do something to the bag. A disk error ends the recording, but not the run."""
        try:
            if self._writer.storage:
                action()
        except _DISK_ERRORS as error:
            with suppress(*_DISK_ERRORS):
                self._writer.abort()
            with suppress(OSError):
                if self._is_mcap and mcap_file.is_cut_off(self._storage.path):
                    mcap_file.repair(self._storage.path)
            self._tell(
                f"the recording has stopped: {_in_words(error)}; {self._folder} has the rest"
            )


def _in_words(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _qos_of(topic: BagTopic) -> interfaces.Qos:
    durability = interfaces.QosDurability
    unset = interfaces.QosTime(0, 0)
    return interfaces.Qos(
        interfaces.QosHistory.KEEP_LAST,
        1 if topic.is_latched else 10,
        interfaces.QosReliability.RELIABLE,
        durability.TRANSIENT_LOCAL if topic.is_latched else durability.VOLATILE,
        unset,
        unset,
        interfaces.QosLiveliness.AUTOMATIC,
        unset,
        avoid_ros_namespace_conventions=False,
    )
