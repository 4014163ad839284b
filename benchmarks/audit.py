"""How many lenient teachers `betyg audit` finds, and how often it finds one where there is none.

The essays are ASAP's prompts 3 and 4, graded 0 to 3. They are dealt to teachers of 30 essays each, at random
or streamed by ability. A lenient teacher adds one point, up to the top grade. The scorer is trained anew on
each run's grades, the lenient ones among them, as a user's would be, and gives out-of-fold values.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import norm

from benchmarks.data import asap, features_of
from benchmarks.harness import Rows, Trial, benchmark
from classifiers import Scale, StackScorer
from classifiers.agreement.sums import Bins
from classifiers.audit.discoveries import FALSE_DISCOVERY_RATE
from classifiers.audit.essays import plausibility
from classifiers.audit.graders import shifts
from featurizer.representations.ngrams import NGRAMS

PROMPTS = (3, 4)
TEACHERS, CLASS_SIZE = 57, 30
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


def out_of_fold(table: pd.DataFrame, folds: np.ndarray, rows: np.ndarray, grades: np.ndarray) -> np.ndarray:
    """The values of these rows, from scorers that are trained on the others among them."""
    table, folds, values = table.iloc[rows], folds[rows], np.empty(len(rows))
    for fold in np.unique(folds):
        held = folds == fold
        values[held] = StackScorer(scale=SCALE).fit(table[~held], grades[~held]).decide(table[held]).values
    return values


def deals(essays: pd.DataFrame, by: str, closeness: float, runs: int) -> Iterator[tuple]:
    """For each run: the essays' positions and grades, their classes, and which teachers are lenient."""
    rng = np.random.default_rng([0, len(essays), round(100 * closeness), len(by)])
    classes = Bins(np.repeat(np.arange(TEACHERS), CLASS_SIZE), TEACHERS)
    for _ in range(runs):
        rows = deal(essays[by].to_numpy(dtype=float), closeness, TEACHERS, rng)
        lenient = rng.permutation(TEACHERS) < round(LENIENT_SHARE * TEACHERS)
        yield rows, essays["score"].to_numpy(dtype=float)[rows], classes, lenient


def found(runs: Iterator[tuple], train: Callable) -> Iterator[dict[str, int]]:
    for rows, human, classes, lenient in runs:
        raised = np.minimum(human + lenient[classes.of], SCALE.values[-1])
        marks = marked(raised, plausibility(raised, train(rows, raised)).expected, classes)
        yield {
            "lenient": lenient.sum(),
            "found": (marks[lenient] > 0).sum(),
            "others marked": (marks[~lenient] != 0).sum(),
        }


def false_alarms(runs: Iterator[tuple], clean: np.ndarray) -> Iterator[dict[str, int]]:
    """With nobody lenient, the teachers' own grades are the clean ones."""
    for rows, human, classes, _ in runs:
        expected = plausibility(human, clean[rows]).expected
        yield {
            "false alarms, %": 100 * marked(human, expected, classes).any(),
            "with a plain test, %": 100 * naively_marked(human, expected, classes),
        }


@benchmark
def lenient_teachers(trial: Trial) -> Rows:
    """Two runs a prompt with lenient teachers, and 100 without."""
    counts, alarms = ({name: [] for name in CLASSES} for _ in range(2))
    for prompt in PROMPTS:
        essays = asap().query(f"prompt == {prompt}").assign(length=lambda own: own["text"].str.len().rank())
        table = features_of(essays, "en", "full", NGRAMS, trial.jobs)
        train = partial(out_of_fold, table, essays["fold"].to_numpy())
        clean = train(np.arange(len(essays)), essays["score"].to_numpy(dtype=float))
        for name, streaming in CLASSES.items():
            counts[name] += found(deals(essays, *streaming, 1 if trial.quick else 2), train)
            alarms[name] += false_alarms(deals(essays, *streaming, 5 if trial.quick else 100), clean)
    rows = [
        {
            "classes": name,
            **pd.DataFrame(counts[name]).sum(),
            **pd.DataFrame(alarms[name]).mean(),
        }
        for name in CLASSES
    ]
    trial.expect("the share found in random classes", rows[0]["found"] / rows[0]["lenient"], least=0.8)
    return rows
