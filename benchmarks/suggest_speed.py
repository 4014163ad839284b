"""`betyg suggest` on 30 Word files from a cold start, and an update after one more grade."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import processes
from betyg.data.demo import DEMO_ESSAYS
from betyg.options import AnalysisOptions
from betyg.review.suggesting import rows
from betyg.review.suggesting.comparison import MOST_ESSAYS, compare_flagged
from betyg.review.suggesting.suggestions import suggest_grades
from classifiers.scale import Scale
from tests.support import samples

CLASS_SIZE = 30


def cold_start(essays: pd.DataFrame, repeats: int) -> None:
    """A new process and an empty cache each time. A first run compiles the bytecode, as installing does."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        for id, text in zip(essays["id"], essays["text"], strict=True):
            (folder / "class" / f"{id}.docx").write_bytes(samples.docx(text.split("\n\n")))
        essays[["id", "grade"]].head(8).to_csv(folder / "grades.csv", index=False)
        command = ("suggest", folder / "class", "--grades", folder / "grades.csv", "-o", folder / "out.csv")
        costs = [
            processes.betyg(*command, BETYG_CACHE=folder / f"cache-{run}", PYTHONDONTWRITEBYTECODE="")
            for run in range(1 + repeats)
        ][1:]
    wall, cpu, megabytes = np.median(costs, axis=0)
    print(f"{len(essays)} Word files, cold: {wall:.2f} s ({cpu:.2f} s of CPU, {megabytes:.0f} MB)")


def updates(essays: pd.DataFrame, repeats: int) -> None:
    """The largest class is the demo essays' features many times over, with a little noise."""
    analysed = rows.analyse(list(essays["text"]), rows.extractor_for(AnalysisOptions(jobs=1, cache=False)))
    random, scale = np.random.default_rng(0), Scale.infer(essays["grade"])
    for size, graded in ((CLASS_SIZE, 6), (CLASS_SIZE, CLASS_SIZE), (MOST_ESSAYS, 10), (MOST_ESSAYS, 900)):
        drawn = np.arange(size) % len(essays)
        features = analysed.select_dtypes("number").iloc[drawn].reset_index(drop=True)
        features *= random.normal(1, 0.02, features.shape)
        comparison = compare_flagged(features, list(map(str, range(size))), [[] for _ in drawn])
        grades = [*essays["grade"].iloc[drawn[:graded]], *[None] * (size - graded)]
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            suggest_grades(comparison, grades, scale)
            times.append(time.perf_counter() - start)
        print(f"An update, {size:,} essays with {graded} grades: {1000 * statistics.median(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="each time is the median of this many")
    essays, repeats = pd.read_csv(DEMO_ESSAYS).head(CLASS_SIZE), parser.parse_args().repeats
    cold_start(essays, repeats)
    updates(essays, repeats)


if __name__ == "__main__":
    main()
