"""The checker's benchmarks with the default encoder, and what the encoder costs."""

import tempfile
from itertools import product
from pathlib import Path

import pandas as pd

from benchmarks import checker
from benchmarks.encoder_vectors import CLASS_SIZE, cached_encoder
from benchmarks.harness import Rows, Trial, benchmark
from benchmarks.processes import betyg
from betyg.data.demo import DEMO_ESSAYS

SPEED_AIMS = {"suggest": (15, 1_200), "feedback": (60, 1_500)}
"""Seconds and megabytes for a class, on two cores."""


@benchmark
def speed(trial: Trial) -> Rows:
    """Whole commands with no cache, on two cores. Each essay is two of the demo essays.

    It comes first, since a command's peak memory counts that of the process that starts it.
    """
    demo, rows = pd.read_csv(DEMO_ESSAYS)["text"], []
    texts = pd.Series(["\n\n".join(demo[at::CLASS_SIZE][:2]) for at in range(CLASS_SIZE)], name="text")
    for command, essays, output in (
        ("check", texts[:1], "errors.csv"),
        ("suggest", texts[: 8 if trial.quick else None], "suggestions.csv"),
        ("feedback", texts[: 2 if trial.quick else None], "sheets"),
    ):
        with tempfile.TemporaryDirectory() as folder:
            essays.to_csv(table := Path(folder, "class.csv"), index_label="id")
            options = "--encoder", "default", "--jobs", 2, "--no-cache"
            cost = betyg(command, table, "-o", Path(folder, output), *options)
        if command in SPEED_AIMS:
            trial.expect(f"The seconds of {command}", cost.wall, most=SPEED_AIMS[command][0])
            trial.expect(f"The megabytes of {command}", cost.megabytes, most=SPEED_AIMS[command][1])
        size = {"essays": len(essays), "words": sum(len(text.split()) for text in essays)}
        costs = {"time (s)": cost.wall, "CPU (s)": cost.cpu, "memory (MB)": cost.megabytes}
        rows.append({"command": f"`{command}`", **size, **costs})
    return rows


@benchmark
def learners_errors(trial: Trial) -> Rows:
    """The tokens that people have labelled wrong in learners' sentences."""
    sources = cached_encoder(trial.jobs).finding_sources
    swedish, english = (checker.learners_rows(trial, lang, sources) for lang in ("sv", "en"))
    trial.expect("F0.5 on MultiGED dev", swedish[-1]["token F0.5"], least=0.75)
    trial.expect("F0.5 on REALEC", english[-1]["token F0.5"], least=0.52)
    return swedish + english


@benchmark
def corrections(trial: Trial) -> Rows:
    """DaLAJ dev's errors in one word. Each sentence is checked alone."""
    rows = checker.corrections_rows(trial, cached_encoder(trial.jobs).finding_sources)
    for row in rows[:2]:
        trial.expect(f"Errors of form mended, {row['sentences']}", row["found and mended (%)"], least=45)
    return rows


@benchmark
def certainty(trial: Trial) -> Rows:
    """How many of the certain marks and of the doubts are right, for fluent and weak writers apart."""
    rows = checker.certainty_rows(trial, cached_encoder(trial.jobs).finding_sources)
    for row, (column, aim) in product(rows, checker.CERTAINTY_AIMS.items()):
        if row[column] is not None:
            trial.expect(f"{row['text']}, {row['writers']} writers: {column}", row[column], least=aim)
    return rows


@benchmark
def false_alarms(trial: Trial) -> Rows:
    """The marks in text that is correct, or nearly."""
    rows = checker.false_alarm_rows(trial, cached_encoder(trial.jobs).finding_sources)
    trial.expect("Certain marks on Talbanken", rows[0]["certain per 1,000 words"], most=1)
    trial.expect("Doubts on Talbanken", rows[0]["doubts per 1,000 words"], most=4)
    return rows
