"""An earlier commit's source, for a benchmark to compare with in the same run."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
RELEASED = "620ca82"  # 0.3.0


@contextmanager
def source_at(commit: str) -> Iterator[Path]:
    """A temporary folder that holds the repository as it was at that commit."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=REPOSITORY)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)
