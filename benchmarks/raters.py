"""`betyg raters` on simulated raters, whose true severity is known."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import betyg
from benchmarks import processes
from benchmarks.harness import Rows, Trial, benchmark

TOP = 5
DESIGNS = {
    "two raters an essay, at random": (600, 12, 2, False),
    "three raters an essay, at random": (300, 12, 3, False),
    "own class, and a colleague's; classes differ": (600, 12, 2, True),
    "two raters an essay, 30 essays each": (180, 12, 2, False),
}
"""The essays, the raters, the raters of one essay, and whether they have classes of unequal strength."""


def simulated(essays, raters, each, in_classes, random):
    """Ratings from 0 to 5, and each rater's true severity in steps. They don't follow the Rasch model."""
    quality, severity = random.normal(TOP / 2, 1.1, essays), random.normal(0, 0.4, raters)
    who = np.array([random.choice(raters, each, replace=False) for _ in range(essays)])
    if in_classes:
        quality = (quality + TOP / 2) / 2 + random.normal(0, 0.9, raters)[who[:, 0]]

    def graded(quality, severity):
        latent = quality[:, None] - severity
        return (latent + random.normal(0, 0.5, latent.shape)).round().clip(0, TOP)

    means = graded(np.tile(quality, max(1, 50_000 // essays))[:50_000], severity).mean(axis=0)
    columns = {
        "id": np.arange(essays).repeat(each),
        "rater": who.ravel(),
        "grade": graded(quality, severity[who]).ravel(),
    }
    return pd.DataFrame(columns), means.mean() - means


def errors(found, truth):
    """How far each severity is from the truth, and whether its interval holds that."""
    true = truth[found["rater"].astype(int)]
    return abs(found["severity"] - true), (found["severity_low"] <= true) & (true <= found["severity_high"])


@benchmark
def recovery(trial: Trial) -> Rows:
    """Twenty panels of twelve raters for each design."""
    random, rows = np.random.default_rng(trial.seed), []
    for name, design in DESIGNS.items():
        panels = (simulated(*design, random) for _ in range(2 if trial.quick else 20))
        off, covered = np.concatenate(
            [errors(betyg.raters(table).raters, truth) for table, truth in panels], axis=1
        )
        rows.append(
            {
                "design": name,
                "essays a rater": design[0] * design[2] // design[1],
                "mean error, steps": off.mean(),
                "within 0.15, %": round(100 * (off <= 0.15).mean()),
                "intervals that hold the truth, %": round(100 * covered.mean()),
            }
        )
        trial.expect(f"the mean error with {name}", off.mean(), most=0.15)
        trial.expect(f"the intervals' coverage with {name}", covered.mean(), least=0.9)
    return rows


@benchmark
def speed(trial: Trial) -> Rows:
    """The whole command with its report, on 100,000 ratings."""
    rows, essays = [], 5000 if trial.quick else 50_000
    for raters in (100, 2000)[: 1 if trial.quick else None]:
        with tempfile.TemporaryDirectory() as folder:
            table, truth = simulated(essays, raters, 2, False, np.random.default_rng(trial.seed))
            table.to_csv(path := Path(folder, "ratings.csv"), index=False)
            cost = processes.betyg("raters", path, "-o", Path(folder, "report.html"))
            off = errors(pd.read_csv(Path(folder, "report-tables", "raters.csv")), truth)[0]
        rows.append(
            {
                "ratings": len(table),
                "raters": raters,
                "CPU seconds": cost.cpu,
                "mean error, steps": off.mean(),
            }
        )
        trial.expect("the CPU time", cost.cpu, most=60)
    return rows
