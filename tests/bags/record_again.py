"""Record the bags in `recorded` anew, after a deliberate change to the pilot: `make bags`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).parent / "recorded"
RUNS = {
    "pledge": "--algorithm pledge --shape crooked --seed 1",
    "tremaux-lds-02": "--lidar lds-02 --shape curved --goal 1.3,0.3 --seed 2",
    "a-star-turtlebot4": "--algorithm a-star --robot turtlebot4 --bounds=-1,-1,1.2,1",
    "gazebo": "--backend gazebo --seed 3",
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(FOLDER.with_name("small.txt"), scratch)
        for name, options in RUNS.items():
            command = [sys.executable, "-m", "mazebot", "run", "small.txt", "--headless"]
            command += [*options.split(), "--record", name, "--storage", "mcap"]
            subprocess.run(command, cwd=scratch, check=True)
            shutil.rmtree(FOLDER / name, ignore_errors=True)
            shutil.move(os.path.join(scratch, name), FOLDER / name)
