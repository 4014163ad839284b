"""`betyg evaluate`: on our own scorer's subgroups, and against RSMTool's `rsmeval`."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import betyg
from benchmarks import processes
from benchmarks.accuracy import in_ten_folds
from benchmarks.data import DATA, ROOT, ellipse
from benchmarks.harness import Rows, Trial, benchmark
from classifiers import StackScorer

TABLE = DATA / "oracle" / "double_scored" / "input.csv"
PEER = ROOT / "out" / "rsmtool" / "bin"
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
OURS = "--human h1 --human2 h2 --system score --by L1 --scale 1-6"


@benchmark
def fairness(trial: Trial) -> Rows:
    """The default scorer's out-of-fold grades for ELLIPSE, in each group that is large enough to judge."""
    scores = in_ten_folds("ELLIPSE", StackScorer, trial.jobs, trial.quick)
    table = ellipse().loc[scores.index].assign(system=scores["grade"])
    groups = betyg.evaluate(
        table, human="score", system="system", by=["gender", "race_ethnicity", "ses"]
    ).groups
    headings = {
        "group": "group",
        "n": "essays",
        "qwk": "QWK",
        "dsm": "DSM",
        "dsm_low": "from",
        "dsm_high": "to",
        "verdict": "verdict",
    }
    return groups.loc[~groups["small"], list(headings)].rename(columns=headings).to_dict("records")


@benchmark
def speed(trial: Trial) -> Rows:
    """200 rows with a second rater, a grouping and the report. It installs RSMTool, with python3.11."""
    if not (PEER / "rsmeval").exists():
        subprocess.run(["python3.11", "-m", "venv", PEER.parent], check=True)
        subprocess.run([PEER / "pip", "install", "--quiet", "rsmtool==12.*"], check=True)
    variables, seconds = os.environ | {"PATH": f"{PEER}{os.pathsep}{os.environ['PATH']}"}, []
    for _ in range(1 if trial.quick else 3):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "peer.json").write_text(json.dumps(EXPERIMENT))
            started = os.times().elapsed
            subprocess.run(
                [PEER / "rsmeval", "peer.json", "peer"],
                cwd=folder,
                env=variables,
                check=True,
                capture_output=True,
            )
            theirs = os.times().elapsed - started
            seconds.append(
                [
                    theirs,
                    processes.betyg("evaluate", TABLE, *OURS.split(), "-o", Path(folder, "ours.html")).wall,
                ]
            )
            qwk = pd.read_csv(Path(folder, "ours-tables", "statistics.csv"), index_col=0).loc["qwk", "value"]
            peer = pd.read_csv(Path(folder, "peer", "output", "peer_eval.csv"), index_col=0)
            trial.expect(
                "the gap between the two QWKs", abs(peer.loc["raw_trim", "wtkappa"] - qwk), most=1e-6
            )
    theirs, ours = np.median(seconds, axis=0)
    trial.expect("the ratio to rsmeval", theirs / ours, least=10)
    return [{"`betyg evaluate`, seconds": ours, "`rsmeval`, seconds": theirs, "ratio": theirs / ours}]
