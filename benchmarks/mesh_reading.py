"""The processor time and the memory that `mazebot solve` takes for a world of one large mesh."""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import trimesh
from measuring import Targets, parser_for

import mazebot
from mazebot.maze.floor.layout import Layout
from mazebot.maze.formats.meshes import MAX_FACES

FACES = 1_000_000
MOST_SECONDS = 10
MOST_MEGABYTES = 1000
SECONDS_TO_REFUSE = 3
WORLD = """<sdf version="1.8"><model name="maze"><static>true</static><link name="walls">
<collision name="walls"><geometry><mesh><uri>{}</uri></mesh></geometry></collision>
</link></model></sdf>"""


def write_mesh(faces: int, files: list[Path]) -> None:
    """Write a maze on a board, with its faces cut up until it has at least so many."""
    walls = Layout(mazebot.generate(12, 12, seed=1), 0.5).walls
    boxes = [trimesh.creation.box(bounds=[(-0.1, -0.1, 0), (6.1, 6.1, 0.05)])]
    for corners in walls.outlines:
        least = corners.real.min(), corners.imag.min(), 0.05
        most = corners.real.max(), corners.imag.max(), 0.35
        boxes.append(trimesh.creation.box(bounds=[least, most]))
    mesh: Any = trimesh.util.concatenate(boxes)
    while (missing := faces - len(mesh.faces)) > 0:
        mesh = mesh.subdivide(range(min(len(mesh.faces), missing // 3 + 1)))
    for file in files:
        mesh.export(file)


def measured(mesh: Path) -> tuple[int, float, float]:
    """Return the command's exit status, its seconds and its megabytes."""
    world = mesh.with_suffix(".sdf")
    world.write_text(WORLD.format(mesh.name))
    command = [sys.executable, "-m", "mazebot", "solve", str(world), "--algorithm=wave"]
    _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss / 1000


def main() -> int:
    parser_for(__doc__).parse_args()
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"maze.{kind}") for kind in ("stl", "obj", "dae", "glb")]
        too_large = Path(folder, "large.glb")
        with ProcessPoolExecutor(1) as pool:  # a child's peak begins at its parent's memory
            pool.submit(write_mesh, FACES, files).result()
            pool.submit(write_mesh, MAX_FACES + 1, [too_large]).result()
        for file in files:
            status, seconds, megabytes = measured(file)
            print(f"{FACES} faces as {file.suffix}: {seconds:.1f} s, {megabytes:.0f} MB")
            is_met = status == 0 and seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES
            targets.check(is_met, f"{file.suffix} in {MOST_SECONDS} s and {MOST_MEGABYTES} MB")
        status, seconds, _ = measured(too_large)
        print(f"too many faces: {seconds:.1f} s")
        targets.check(status != 0 and seconds < SECONDS_TO_REFUSE, "a quick refusal")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
