"""Whether drafts and copies stay on one side of every split, and what finding them costs."""

import time
import warnings

import numpy as np
import pandas as pd

import betyg
from benchmarks import data
from benchmarks.harness import Rows, Trial, benchmark
from betyg.study.training.near_copies import near_copy_groups


@benchmark
def argrewrite(trial: Trial) -> Rows:
    """The default scorer on three drafts by each of 86 students, whose total two raters gave."""
    essays = pd.read_csv(data.DATA / "graded" / "argrewrite.csv.xz")
    told = essays[["id", "text", "c_total", "m_total", "writer"]]
    inputs = {
        "`--group writer`": (told, "writer"),
        "the column `writer`, not named": (told, None),
        "the texts alone": (told.drop(columns="writer"), None),
    }
    writers, rows = essays.set_index("id")["writer"], []
    for name, (table, group) in inputs.items():
        with warnings.catch_warnings(action="ignore", category=betyg.BetygWarning):
            run = betyg.train(
                table, target=["c_total", "m_total"], group=group, lang="en", folds=3 if trial.quick else 10,
                seed=trial.seed, jobs=trial.jobs,
            )  # fmt: skip
        sides = pd.concat([run.predictions[["id", "fold"]], run.reserved.assign(fold=-1)]).set_index("id")[
            "fold"
        ]
        parted, (low, high) = int((sides.groupby(writers).nunique() > 1).sum()), run.result.qwk_interval
        rows.append(
            {"given": name, "writers on two sides": parted, "QWK": run.result.qwk, "from": low, "to": high}
        )
        trial.expect(f"the writers on two sides with {name}", parted, most=2)
    return rows


@benchmark
def drafts(trial: Trial) -> Rows:
    """Texts of 300 words that all quote one task of 100. Every tenth is redrafted, with a tenth of it new."""
    random, rows = np.random.default_rng(trial.seed), []
    words = np.array(" ".join(data.asap()["text"][::10]).split(), dtype=object)
    for count in (1000, 10_000) if trial.quick else (10_000, 100_000):
        texts = random.choice(words, (count, 300))
        texts[:, :100] = words[:100]
        texts[1::10] = np.where(random.random((count // 10, 300)) < 0.1, texts[1::10], texts[::10])
        joined, started = list(map(" ".join, texts)), time.process_time()
        groups = near_copy_groups(joined)
        seconds, found = (
            time.process_time() - started,
            sum(own == [own[0], own[0] + 1] and own[0] % 10 == 0 for own in groups),
        )
        rows.append(
            {
                "texts": count,
                "redrafted": count // 10,
                "found": found,
                "false groups": len(groups) - found,
                "CPU seconds": seconds,
            }
        )
        trial.expect("the share of drafts found", found / (count // 10), least=0.99)
    trial.expect("the time for ten times the texts", rows[1]["CPU seconds"] / rows[0]["CPU seconds"], most=13)
    return rows


@benchmark
def real_prompts(trial: Trial) -> Rows:
    """Essays that are different, but share a prompt and often quote its source text."""
    rows = []
    for name, essays in {"ASAP": data.asap(), "ELLIPSE": data.ellipse()}.items():
        sizes = list(map(len, near_copy_groups(essays["text"][:: 10 if trial.quick else 1].tolist())))
        rows.append(
            {
                "data": name,
                "essays": len(essays),
                "in groups": sum(sizes),
                "largest group": max(sizes, default=0),
            }
        )
        trial.expect(f"the largest group in {name}", rows[-1]["largest group"], most=30)
    return rows
