"""`betyg evaluate` against RSMTool's `rsmeval` on the same 200 rows, each with its report.

Both get a second rater and one grouping. RSMTool is installed in out/rsmtool, which needs Python 3.11.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.data import DATA, ROOT
from betyg.wording.formatting import columns

TABLE = DATA / "oracle" / "double_scored" / "input.csv"
PEER = ROOT / "out" / "rsmtool"
EXPERIMENT = {
    "experiment_id": "peer",
    "predictions_file": str(TABLE),
    "id_column": "id",
    "system_score_column": "score",
    "human_score_column": "h1",
    "second_human_score_column": "h2",
    "subgroups": ["L1"],
    "trim_min": 1,
    "trim_max": 6,
}
OURS = "--human h1 --human2 h2 --system score --by L1 --scale 1,2,3,4,5,6 --json -o report.html"


def install_peer() -> Path:
    if not (PEER / "bin" / "rsmeval").exists():
        if not (python := shutil.which("python3.11")):
            sys.exit("RSMTool 12 needs python3.11 on the PATH.")
        subprocess.run([python, "-m", "venv", PEER], check=True)
        subprocess.run([PEER / "bin" / "pip", "install", "--quiet", "rsmtool==12.*"], check=True)
    return PEER / "bin"


def timed(command: list, folder: str, path: str) -> tuple[float, float, str]:
    """Seconds on the clock and on the processor, and what the command printed."""
    before, start = os.times(), time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    wall, after = time.perf_counter() - start, os.times()
    if done.returncode:
        sys.exit(done.stderr[-3000:])
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return wall, cpu, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs, peer = parser.parse_args().runs, install_peer()
    path, times = f"{peer}{os.pathsep}{os.environ['PATH']}", []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "peer.json").write_text(json.dumps(EXPERIMENT))
            *theirs, _ = timed([peer / "rsmeval", "peer.json", "peer"], folder, path)
            *ours, printed = timed(
                [sys.executable, "-m", "betyg", "evaluate", TABLE, *OURS.split()], folder, path
            )
            figures = pd.read_csv(Path(folder, "peer", "output", "peer_eval.csv"), index_col=0)
            if abs(figures.loc["raw_trim", "wtkappa"] - json.loads(printed)["qwk"]) > 1e-9:
                sys.exit("The two disagree on QWK.")
        times.append([theirs, ours])
    theirs, ours = np.median(times, axis=0)
    rows = {"rsmeval": theirs, "betyg evaluate": ours, "ratio": theirs / ours}
    header = [f"Median of {runs}", "Wall, s", "CPU, s"]
    print(columns(header, [[name, *(f"{value:.2f}" for value in row)] for name, row in rows.items()]))


if __name__ == "__main__":
    main()
