"""What the feedback sheets cost."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import betyg
from benchmarks import processes
from benchmarks.harness import Rows, Trial, benchmark
from betyg.data.demo import DEMO_ESSAYS

SLIPS = ("Vi åker till sverige", "Jag tycker att det är intresant", "Hon har ett röd hus", "De är kul")


@benchmark
def pupils(trial: Trial) -> Rows:
    """`feedback` for a class and for a school year, on the demo essays."""
    essays, rows = pd.read_csv(DEMO_ESSAYS)["text"], []
    for count in (30,) if trial.quick else (30, 300):
        texts = [f"{essays[at % len(essays)]} Det var dag {at}." for at in range(count)]
        with TemporaryDirectory() as folder:
            pd.DataFrame({"text": texts}).to_csv(table := Path(folder, "essays.csv"), index_label="id")
            cost = processes.betyg("feedback", table, "-o", Path(folder, "sheets"), "--no-cache", "--jobs=1")
        words = sum(len(text.split()) for text in texts)
        rows.append({"pupils": count, "words": words, "CPU time, s": cost.cpu, "memory, MB": cost.megabytes})
    trial.expect("the memory, in MB", cost.megabytes, most=600)
    return rows


@benchmark
def marks(trial: Trial) -> Rows:
    """One essay with ten times the marks, all of them on its sheet."""
    betyg.feedback([SLIPS[0]])
    seconds = {}
    for count in (500, 5000):
        text = "".join(f"{SLIPS[at % len(SLIPS)]} om {at} dagar.\n" for at in range(count))
        with TemporaryDirectory() as folder:
            start = time.process_time()
            made = betyg.feedback([text[:200_000]], folder, max_marks=count)
            seconds[int(made.common_errors["count"].sum())] = time.process_time() - start
    (few, short), (many, long) = seconds.items()
    trial.expect("the growth in time for each mark", (long / many) / (short / few), most=1.2)
    return [{"marks": count, "CPU time, s": value} for count, value in seconds.items()]
