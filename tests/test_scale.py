import os
import subprocess
import sys
from pathlib import Path


def test_the_quick_scale_run_meets_its_goals():
    """Each back end's run of the tests takes its own parts."""
    parts = ["reads", "crowd"] if os.environ.get("DATABASE_URL") else ["embedded"]
    command = [sys.executable, "-m", "benchmarks.scale", "--quick", *parts]
    done = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
