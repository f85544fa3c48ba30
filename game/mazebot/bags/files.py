"""Read the files of a bag, even if they are split, compressed or cut off."""

import re
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path, PurePath
from typing import Any

from rosbags.rosbag2.storage_mcap import McapReader
from rosbags.rosbag2.storage_sqlite3 import Sqlite3Reader

from mazebot.bags import mcap_file
from mazebot.bags.recording import NOT_IN_A_URI
from mazebot.bags.topics import TYPES, BagTopic
from mazebot.config.yaml_file import read_yaml
from mazebot.core.errors import BadInputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd  # installed with rosbags

_METADATA = "metadata.yaml"
_STORAGE = re.compile(r"[^.].*(\.mcap|\.db3)(\.zstd?)?", re.IGNORECASE)
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_SQLITE_MAGIC = b"SQLite format 3\0"
_COPY_AGAIN = "copy it again from where it was recorded"


class BagFiles:
    """A reader of a bag's storage files.

    It opens each file separately, so that little depends on `metadata.yaml`.
    """

    def __init__(self, path: Path, tell: Callable[[str], object]) -> None:
        self._tell = tell
        self._cleanup = ExitStack()
        self._readers: list[tuple[str, Any]] = []
        with self._cleanup as cleanup:
            with _naming_damage("it"):
                files, self._should_be_whole = self._files_of(path)
            for file in files:
                with _naming_damage(file.name):
                    self._open(file)
            self._cleanup = cleanup.pop_all()
        self.counts: Counter[BagTopic] = Counter()
        for _, reader in self._readers:
            self.counts += {BagTopic(c.topic, c.msgtype): c.msgcount for c in reader.connections}
        spans = [reader.metadata for _, reader in self._readers if reader.metadata.message_count]
        self.start = min((span.start_time for span in spans), default=0) / 1e9  # s
        self.end = max((span.end_time for span in spans), default=0) / 1e9

    def messages(self, wanted: Collection[BagTopic]) -> Iterator[tuple[BagTopic, float, Any]]:
        """Yield each message of those topics as (topic, recording time in s, message)."""
        by_name = {topic[:2]: topic for topic in wanted}
        for name, reader in self._readers:
            chosen = [c for c in reader.connections if (c.topic, c.msgtype) in by_name]
            read = reader.messages if _has_index(reader) else reader.messages_scan
            with _naming_damage(name):
                for connection, time, data in read(chosen) if chosen else ():
                    topic = by_name[connection.topic, connection.msgtype]
                    plain = zstd.decompress(data) if data[:4] == _ZSTD_MAGIC else data
                    yield topic, time / 1e9, TYPES.deserialize_cdr(plain, topic.type)

    def close(self) -> None:
        self._cleanup.close()

    def _files_of(self, path: Path) -> tuple[list[Path], bool]:
        """Return the bag's files, and whether the recording is known to be complete."""
        if not path.exists():
            raise BadInputError("there is no such bag")
        folder = path.parent if path.name == _METADATA else path
        if folder.is_file():
            if folder.suffix.lower() == ".bag":
                raise BadInputError("this is a ROS 1 bag; convert it with rosbags-convert")
            if not _STORAGE.fullmatch(folder.name):
                raise BadInputError(
                    "this is not a bag; name a bag's folder, or a .mcap or .db3 file"
                )
            return [folder], False
        if listed := _listed_in(folder / _METADATA):
            if missing := [name for name in listed if not (folder / name).is_file()]:
                raise BadInputError(
                    f"{_METADATA} lists {missing[0]}, which is missing; {_COPY_AGAIN}, "
                    f"or remove {_METADATA} to replay the files that are there"
                )
            return [folder / name for name in listed], True
        found = {file for file in folder.iterdir() if _STORAGE.fullmatch(file.name)}
        if not found:
            inner = next(folder.glob(f"*/{_METADATA}"), None)
            hint = f"; there is a bag in {inner.parent}" if inner else ""
            raise BadInputError(f"this folder holds no .mcap or .db3 file{hint}")
        self._tell(f"no usable {_METADATA}, as when a recording is cut off; reading what is there")
        # A recorder that was killed while compressing a file leaves it in both forms.
        unique = [file for file in found if file.with_suffix("") not in found]
        return sorted(unique, key=_natural_order), False

    def _open(self, file: Path) -> None:
        name = file.name
        if file.suffix.lower().startswith(".zst"):
            file = self._decompressed(file)
        if not file.stat().st_size:
            self._report_truncated(name)
            return
        is_mcap = file.suffix.lower() == ".mcap"
        if is_mcap and mcap_file.is_cut_off(file):
            self._report_truncated(name)
            file = self._copied(file)
            mcap_file.repair(file)
        reader = McapReader(file) if is_mcap else Sqlite3Reader(self._readable_database(file))
        reader.open()
        self._cleanup.callback(reader.close)
        self._readers.append((name, reader))

    def _report_truncated(self, name: str) -> None:
        if self._should_be_whole:
            raise BadInputError(
                f"{name} is truncated; {_COPY_AGAIN}, or remove {_METADATA} to replay what is left"
            )
        self._tell(f"{name} is truncated, so the replay ends early; if it is a copy, {_COPY_AGAIN}")

    def _readable_database(self, database: Path) -> Path:
        """Return the path of a database that rosbags can read.

        A killed recorder leaves an SQLite journal. rosbags ignores it, so it is applied to a copy.
        """
        journals = [Path(f"{database}{end}") for end in ("-journal", "-wal")]
        if any(map(Path.exists, journals)) or NOT_IN_A_URI & set(str(database)):
            original = database
            database = self._copied(database)
            for journal in filter(Path.exists, journals):
                shutil.copyfile(journal, f"{database}{str(journal).removeprefix(str(original))}")
            with closing(sqlite3.connect(database)) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
        with database.open("rb") as file:
            header = file.read(32)
        page = int.from_bytes(header[16:18], "big")
        pages = int.from_bytes(header[28:32], "big")
        if header.startswith(_SQLITE_MAGIC) and database.stat().st_size < page * pages:
            raise BadInputError(
                f"its database is truncated; {_COPY_AGAIN}, or rescue it with sqlite3's .recover"
            )
        return database

    def _decompressed(self, file: Path) -> Path:
        plain = self._scratch(file.with_suffix(""))
        with zstd.open(file) as source, plain.open("wb") as target:
            try:
                shutil.copyfileobj(source, target)
            except EOFError:
                raise BadInputError(f"{file.name} is truncated; {_COPY_AGAIN}") from None
        return plain

    def _copied(self, file: Path) -> Path:
        """Return a temporary copy, so that the user's own file is never changed."""
        return Path(shutil.copyfile(file, self._scratch(file)))

    def _scratch(self, like: Path) -> Path:
        folder = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="mazebot-"))
        return Path(folder) / f"bag{like.suffix}"


def _listed_in(metadata: Path) -> list[str]:
    try:
        paths = read_yaml(metadata)["rosbag2_bagfile_information"]
        return [PurePath(path).name for path in paths["relative_file_paths"]]
    except (OSError, LookupError, TypeError, ValueError, RecursionError):
        return []


def _natural_order(file: Path) -> list[str]:
    """Return a sort key that puts part 10 after part 9."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", file.name)]


def _has_index(reader: Any) -> bool:
    """Whether the file has an index.

    Without one, rosbags' usual reader refuses messages that are a little out of order, or skips
    them all.
    """
    return not isinstance(reader, McapReader) or any(c.channel_count for c in reader.chunks)


@contextmanager
def _naming_damage(name: str) -> Iterator[None]:
    """Turn any error into a `BadInputError` that names the file.

    For a damaged file, rosbags passes on whatever SQLite, zstd or `struct` raises.
    """
    try:
        yield
    except BadInputError:
        raise
    except OSError as error:
        raise BadInputError(f"cannot read {name}: {error.strerror or error}") from None
    except Exception as error:
        cause = " ".join(str(error).split()).rstrip(".")[:200] or type(error).__name__
        raise BadInputError(f"{name} is damaged ({cause}); {_COPY_AGAIN}") from None
