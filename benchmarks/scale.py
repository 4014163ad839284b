"""Time and memory from 10,000 essays to 100,000."""

import tempfile
from pathlib import Path

import pandas as pd

from benchmarks import processes
from benchmarks.data import asap
from benchmarks.forgeries import sentences_of
from benchmarks.harness import Rows, Trial, benchmark
from betyg.review.scoring import DRAFTS_AT_ONCE

PROMPT, TRAINING_ESSAYS = 4, 300
LIMITS_MB = {"features": 1000, "select": 8000, "score": 700}


def spliced(count: int) -> pd.DataFrame:
    """Each is the first half of one ASAP essay and the second half of another with the same grade."""
    essays = asap().query("prompt == @PROMPT")
    first = essays.sample(count, replace=True, random_state=0).sort_values("score", kind="stable")
    second = pd.concat(
        essays[essays["score"] == grade].sample(size, replace=True, random_state=1)
        for grade, size in first.groupby("score").size().items()
    )
    texts = [
        " ".join([*one[: (len(one) + 1) // 2], *other[len(other) // 2 :], f"({number})"])
        for number, (one, other) in enumerate(
            zip(map(sentences_of, first["text"]), map(sentences_of, second["text"]), strict=True)
        )
    ]
    return pd.DataFrame({"text": texts, "grade": first["score"].to_numpy()}).sample(frac=1, random_state=0)


def costs(count: int, jobs: int) -> dict[str, processes.Cost]:
    """The three commands in a row, as a user would give them: `features` starts with an empty cache."""
    with tempfile.TemporaryDirectory() as name:
        essays, run = Path(name, "essays.csv"), Path(name, "run")
        spliced(count).to_csv(essays, index_label="id")
        commands = {
            "features": (essays, "-o", Path(name, "features.csv")),
            "select": (essays, "-o", run),
            "score": (run, essays, "-o", Path(name, "scores.csv")),
        }
        shared = ("--lang=en", f"--jobs={jobs}")
        return {
            command: processes.betyg(command, *arguments, *shared, BETYG_CACHE=Path(name, "cache"))
            for command, arguments in commands.items()
        }


@benchmark
def commands(trial: Trial) -> Rows:
    """`features`, `select` and `score` on ten times the essays."""
    few = 200 if trial.quick else 10_000
    small, large = costs(few, trial.jobs), costs(10 * few, trial.jobs)
    for command, cost in large.items():
        trial.expect(f"the growth in time of {command}", cost.wall / small[command].wall, most=12)
        trial.expect(f"the memory of {command}, in MB", cost.megabytes, most=LIMITS_MB[command])
    return [
        {
            "command": command,
            f"{few:,} essays, s": small[command].wall,
            f"{10 * few:,} essays, s": cost.wall,
            "largest process, MB": cost.megabytes,
        }
        for command, cost in large.items()
    ]


@benchmark
def score(trial: Trial) -> Rows:
    """`score` alone. The essays come again after each turn, and then from the cache, which saves an hour."""
    turn, rows = 200 if trial.quick else DRAFTS_AT_ONCE, []
    essays = spliced(TRAINING_ESSAYS + turn)
    with tempfile.TemporaryDirectory() as name:
        table, run = Path(name, "essays.csv"), Path(name, "run")
        shared, cache = ("--lang=en", "--jobs=1"), Path(name, "cache")
        essays[:TRAINING_ESSAYS].to_csv(table, index_label="id")
        processes.betyg("select", table, "-o", run, "--folds=2", *shared, BETYG_CACHE=cache)
        for turns in (1, 50):
            many = pd.concat([essays[["text"]][TRAINING_ESSAYS:]] * turns, ignore_index=True)
            many.to_csv(table, index_label="id")
            cost = processes.betyg(
                "score", run, table, "-o", Path(name, "out.csv"), *shared, BETYG_CACHE=cache
            )
            rows.append({"essays": len(many), "memory, MB": cost.megabytes})
    trial.expect("The memory of score, in MB", cost.megabytes, most=LIMITS_MB["score"])
    return rows
