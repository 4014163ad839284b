"""How many lenient teachers `betyg audit` finds, and how often it finds one where there is none.

The essays are ASAP's prompts 3 and 4, graded 0 to 3. They are dealt to teachers of 30 essays each, at random
or streamed by ability. A lenient teacher adds one point, up to the top grade. The scorer is trained anew on
each run's grades, the lenient ones among them, as a user's would be, and gives out-of-fold values.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import norm

from benchmarks.data import asap, features_of
from betyg.wording.formatting import columns
from classifiers import RidgeScorer, Scale, StackScorer
from classifiers.agreement.sums import Bins
from classifiers.audit.discoveries import FALSE_DISCOVERY_RATE
from classifiers.audit.essays import plausibility
from classifiers.audit.graders import shifts
from featurizer.representations.ngrams import NGRAMS

PROMPTS = (3, 4)
CLASS_SIZE = 30
LENIENT_SHARE = 0.1
SCALE = Scale.infer([0, 3])
CLASSES = {
    "at random": ("score", 0.0),
    "by grade, r = 0.5": ("score", 0.5),
    "by grade, r = 0.8": ("score", 0.8),
    "by grade, r = 0.97": ("score", 0.97),
    "by length, r = 0.8": ("length", 0.8),
}
"""What pupils are streamed by, and how closely their place follows it."""


def deal(ability: np.ndarray, closeness: float, teachers: int, rng: np.random.Generator) -> np.ndarray:
    """The essays' positions, a class after another."""
    chosen = rng.permutation(len(ability))[: teachers * CLASS_SIZE]
    z = (ability[chosen] - ability.mean()) / ability.std()
    return chosen[np.argsort(closeness * z + np.sqrt(1 - closeness**2) * rng.normal(size=len(z)))]


def marked(human: np.ndarray, expected: np.ndarray, classes: Bins) -> np.ndarray:
    """1 for a teacher found to grade high, -1 for low, else 0."""
    found = shifts(human, expected, classes)
    return np.sign(found.raw) * (found.q <= FALSE_DISCOVERY_RATE)


def naively_marked(human: np.ndarray, expected: np.ndarray, classes: Bins) -> bool:
    """For comparison: each class's mean residual against its standard error, with Bonferroni's correction."""
    residual = human - expected
    limit = norm.isf(FALSE_DISCOVERY_RATE / 2 / classes.size)
    return bool((abs(classes.mean(residual)) > limit * residual.std() / np.sqrt(CLASS_SIZE)).any())


def out_of_fold(
    scorer: type, table: pd.DataFrame, folds: np.ndarray, rows: np.ndarray, grades: np.ndarray
) -> np.ndarray:
    """The values of these rows, from scorers that are trained on the others among them."""
    table, folds, values = table.iloc[rows], folds[rows], np.empty(len(rows))
    for fold in np.unique(folds):
        held = folds == fold
        values[held] = scorer(scale=SCALE).fit(table[~held], grades[~held]).decide(table[held]).values
    return values


def deals(essays: pd.DataFrame, by: str, closeness: float, teachers: int, runs: int) -> Iterator[tuple]:
    """For each run: the essays' positions and grades, their classes, and which teachers are lenient."""
    rng = np.random.default_rng([0, len(essays), round(100 * closeness), len(by)])
    teachers = min(teachers, len(essays) // CLASS_SIZE)
    classes = Bins(np.repeat(np.arange(teachers), CLASS_SIZE), teachers)
    for _ in range(runs):
        rows = deal(essays[by].to_numpy(dtype=float), closeness, teachers, rng)
        lenient = rng.permutation(teachers) < round(LENIENT_SHARE * teachers)
        yield rows, essays["score"].to_numpy(dtype=float)[rows], classes, lenient


def found(runs: Iterator[tuple], train: Callable, clean: np.ndarray) -> list[str]:
    """The lenient teachers that are found, the others that are marked, and the first with clean training."""
    counts = np.zeros(5, dtype=int)
    for rows, human, classes, lenient in runs:
        raised = np.minimum(human + lenient[classes.of], SCALE.values[-1])
        own, ideal = (
            marked(raised, plausibility(raised, values).expected, classes)
            for values in (train(rows, raised), clean[rows])
        )
        counts += np.sum(
            [(own > 0) & lenient, (ideal > 0) & lenient, lenient, (own != 0) & ~lenient, own != 0], axis=1
        )
    return [f"{counts[part]} of {counts[whole]}" for part, whole in ((0, 2), (1, 2), (3, 4))]


def false_alarms(runs: Iterator[tuple], clean: np.ndarray) -> list[str]:
    """With nobody lenient, the teachers' own grades are the clean ones."""
    alarms = []
    for rows, human, classes, _ in runs:
        expected = plausibility(human, clean[rows]).expected
        alarms.append([marked(human, expected, classes).any(), naively_marked(human, expected, classes)])
    return [f"{share:.0%}" for share in np.mean(alarms, axis=0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--runs", type=int, default=3, help="with lenient teachers, for each prompt and kind of class"
    )
    parser.add_argument(
        "--fair-runs", type=int, default=100, help="with nobody lenient, which need no training"
    )
    parser.add_argument("--teachers", type=int, default=57, help="at most 57 classes fit prompt 3")
    parser.add_argument("--clf", choices=["stack", "ridge"], default="stack")
    given = parser.parse_args()
    scorer, content = (StackScorer, NGRAMS) if given.clf == "stack" else (RidgeScorer, ())
    rows = []
    for prompt in PROMPTS:
        essays = asap().query(f"prompt == {prompt}").assign(length=lambda own: own["text"].str.len().rank())
        train = partial(
            out_of_fold, scorer, features_of(essays, "en", "full", content), essays["fold"].to_numpy()
        )
        clean = train(np.arange(len(essays)), essays["score"].to_numpy(dtype=float))
        for name, streaming in CLASSES.items():
            runs = partial(deals, essays, *streaming, given.teachers)
            rows.append(
                [
                    name,
                    prompt,
                    *found(runs(given.runs), train, clean),
                    *false_alarms(runs(given.fair_runs), clean),
                ]
            )
    header = [
        "Classes",
        "Prompt",
        "Lenient found",
        "If trained on clean grades",
        "False among found",
        "False alarms",
        "With plain residuals",
    ]
    print(columns(header, rows))
    print("The last two columns: the share of runs with any finding when nobody is lenient.")


if __name__ == "__main__":
    main()
