"""Find the best scorer for a table of essays, with an honest figure for it. docs/search.md has the method."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import ArrayLike

from classifiers.agreement.kappa import qwk
from classifiers.errors import DataError
from classifiers.estimators import Estimator
from classifiers.inputs import InputKind
from classifiers.scale import Floats, Scale
from classifiers.scorers.registry import BASELINE, Grid, family
from classifiers.search.arguments import (
    check_grid,
    checked_essays,
    checked_thesis_columns,
    length_column,
    named_with_grid,
)
from classifiers.search.candidates import Candidate, candidates_of
from classifiers.search.checkpoint import Checkpoint, fingerprint
from classifiers.search.choices import members
from classifiers.search.correction import corrected_qwk
from classifiers.search.runner import Runner, thread_pools
from classifiers.search.search import Search
from classifiers.search.trials import Split, TrainingSet, splits_of
from classifiers.splits import Ints, make_folds
from classifiers.tables import Kinds, as_table, named_features

Progress = Callable[[int, int], None]
Notify = Callable[[str], None]

SEARCHES = ("race", "exhaustive")
CURVE_PARTS = 16
CURVE_STEPS = (1, 2, 4, 8, 12, 16)
RANKING_COST, FINAL_FIT_COST = 2, 1


@dataclass(frozen=True)
class Selection:
    """What `select` found.

    Attributes
    ----------
    classifier : str
        The winner's family.
    features : list of str
        The named features that the winner uses. ``scorer.kinds_`` has its other columns too.
    params : dict
        Its point of the grid.
    scorer : estimator
        The winner, refitted on all essays.
    grades, values : ndarray
        Its grades and continuous values, out of fold.
    qwk : float
        The QWK to expect on new essays: corrected for the selection.
    qwk_interval : tuple of float
        The 95% interval of `qwk`.
    qwk_fold_mean, qwk_pooled : float
        The winner's uncorrected QWK, as a mean over the folds and over all essays at once.
    candidates : DataFrame
        `classifier`, `n_features`, a column a parameter, `folds` done, their mean `qwk`, and `status`.
    comparison : list of dict
        `classifier`, `qwk` and `qwk_interval` for each family, and for `length` if the table has it.
    """

    classifier: str
    features: list[str]
    params: dict[str, Any]
    scorer: Estimator
    grades: Floats
    values: Floats
    qwk: float
    qwk_interval: tuple[float, float]
    qwk_fold_mean: float
    qwk_pooled: float
    candidates: pd.DataFrame
    comparison: list[dict[str, Any]]


def select(
    table: pd.DataFrame,
    values: ArrayLike,
    scale: Scale | Sequence[str],
    folds: ArrayLike,
    *,
    clf: Any = "stack",
    kinds: Kinds | None = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    jobs: int = 1,
    grid: Mapping[str, Grid] | None = None,
    search: str = "race",
    thesis_columns: Sequence[str] | None = None,
    checkpoint: Path | None = None,
    progress: Progress | None = None,
    notify: Notify | None = None,
    note: Notify | None = None,
) -> Selection:
    """Choose the candidate with the best mean QWK over the folds, and refit it on all essays.

    Parameters
    ----------
    table : DataFrame
        A row an essay, as a scorer's `fit` takes it.
    values : array-like of shape (essays,)
        The human grades, as values on the scale.
    scale : Scale or sequence of str
        The levels, lowest first.
    folds : array-like of shape (essays,)
        Each essay's fold.
    clf : str or estimator
        `stack`, `ridge`, `lda`, `svm-rbf`, `svm-poly`, `ert` or `lstm`; or `thesis` or `all` for several.
        Or one of this package's estimators, whose parameters but `scale` and `seed` are kept; or any
        scikit-learn regressor, as `RegressorScorer` takes it.
    kinds : mapping of str to InputKind, optional
        The kinds of columns, beside those in ``table.attrs["kinds"]``. Any other is a named feature.
    groups : array-like of shape (essays,), optional
        Essays with the same value stay together in inner folds and resamples.
    seed : int
    jobs : int
        The number of fits at a time. The result doesn't depend on it.
    grid : mapping, optional
        Values in place of the default ones: ``{family: {parameter: [values]}}``.
    search : {"race", "exhaustive"}
        Whether successive halving narrows a large grid down first.
    thesis_columns : sequence of str, optional
        Limits the thesis's four families to these features.
    checkpoint : Path, optional
        A folder, in which finished work is kept for the same call to find.
    progress : callable, optional
        Gets the steps done and their total.
    notify, note : callable, optional
        `notify` gets warnings about the result, and `note` (by default `notify`) the time that an
        exhaustive search will take.

    Returns
    -------
    Selection

    Raises
    ------
    DataError
        If the grades, the folds, the features or the grid can't be used.

    Examples
    --------
    >>> table, grades = pd.DataFrame({"words": range(100, 500, 10)}), np.arange(40) // 10
    >>> found = select(table, grades, Scale.of(["IG", "G", "VG", "MVG"]), np.arange(40) % 4, clf="ridge")
    >>> found.features, found.qwk > 0.9
    (['words'], True)
    """
    notify, (clf, grid) = notify or (lambda message: None), named_with_grid(clf, grid or {})
    if search not in SEARCHES:
        raise DataError(f"The search is {' or '.join(SEARCHES)}, but got {search!r}.")
    table, scale = as_table(table, kinds), Scale.given(scale)
    essays, fold_numbers = checked_essays(table, values, scale, folds, groups, seed, clf)
    names = members(clf, len(essays.values), len(np.unique(scale.nearest(essays.values))), notify)
    check_grid(clf, grid)
    columns, named = checked_thesis_columns(table, thesis_columns), named_features(table)
    grids = {n: candidates_of(n, columns if family(n).eliminates else named, grid.get(n, {})) for n in names}
    if length := length_column(named):
        grids[BASELINE] = [Candidate(BASELINE, 1, (("column", length),))]

    if not grids[names[0]][0].scorer(scale, seed).exportable:
        checkpoint = None  # Nothing tells whether a user's code is still the same.
    saved = Checkpoint(Path(checkpoint), fingerprint(essays, fold_numbers, columns)) if checkpoint else None
    runner = Runner(essays, columns, effective_n_jobs(jobs), saved, progress)
    with thread_pools().limit(limits=1):
        done = _searched(Search(runner, fold_numbers), grids, grid, search == "race", note or notify)
        selection = _selection(done, names, list(grids), notify)
    runner.advance(1)
    return selection


def learning_curve(
    table: pd.DataFrame,
    values: ArrayLike,
    scale: Scale,
    folds: ArrayLike,
    selection: Selection,
    *,
    kinds: Kinds | None = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    jobs: int = 1,
    thesis_columns: Sequence[str] | None = None,
    progress: Progress | None = None,
) -> list[dict[str, Any]]:
    """`n`, `qwk` and `qwk_interval` for the winner's settings, trained on growing parts of the essays.

    The arguments are those that `select` got. The last point is the selection's `qwk_pooled`: the settings
    are taken as given, so the curve isn't corrected for their choice.
    """
    table = as_table(table, kinds)
    essays, fold_numbers = checked_essays(table, values, scale, folds, groups, seed, selection.classifier)
    runner = Runner(
        essays, checked_thesis_columns(table, thesis_columns), effective_n_jobs(jobs), None, progress
    )
    point = tuple((name, getattr(selection.scorer, name)) for name in selection.params)
    winner = Candidate(selection.classifier, len(selection.features), point)
    splits = splits_of("fold", np.arange(len(fold_numbers)), fold_numbers)
    parts = [_parts(essays, split.train) for split in splits]
    curve = {}
    for step in CURVE_STEPS:
        smaller = [
            Split(f"{split.name} step {step}", split.train[part < step], split.test)
            for split, part in zip(splits, parts, strict=True)
        ]
        n = round(float(np.mean([len(split.train) for split in smaller])))
        if step == CURVE_PARTS:
            grades = selection.grades
        elif min(len(split.train) for split in smaller) < 10:
            continue
        else:
            runner.rank(smaller if winner.family.eliminates else [])
            runner.run([winner], smaller, step / sum(CURVE_STEPS[:-1]))
            grades = runner.out_of_fold(winner, smaller)[0]
        estimate, interval = corrected_qwk(essays.values, grades[None], essays.groups, seed)
        curve[n] = {"n": n, "qwk": estimate, "qwk_interval": interval}
    runner.advance(1)
    return list(curve.values())


def _parts(essays: TrainingSet, rows: Ints) -> Ints:
    """Equal parts of these essays, in whole groups, in an order such that the first few span the grades."""
    groups = essays.take(rows).whole_groups()
    count = min(CURVE_PARTS, int(groups.max()) + 1)
    if count < 2:
        return np.zeros(len(rows), dtype=np.intp)
    parts = make_folds(rows, essays.values[rows], groups, count, essays.seed)
    return np.random.default_rng(essays.seed).permutation(count)[parts] * CURVE_PARTS // count


def _searched(
    search: Search,
    grids: Mapping[str, list[Candidate]],
    given: Mapping[str, Grid],
    race: bool,
    note: Notify,
) -> Search:
    ranking = RANKING_COST * any(family(name).eliminates for name in grids)
    whole = ranking + sum(family(name).cost for name in grids) + FINAL_FIT_COST
    search.runner.advance(0)
    if not race:
        note(search.duration(list(grids.values())))
    if ranking:
        search.runner.rank(search.splits, ranking / whole)
    for name, grid in grids.items():
        search.run(grid, given.get(name, {}), race, family(name).cost / whole)
    return search


def _selection(search: Search, names: list[str], compared: list[str], notify: Notify) -> Selection:
    runner, winner = search.runner, search.best(names)
    everyone = np.arange(len(runner.essays.values))
    essays = runner.essays_for(winner, Split("all", everyone, everyone[:0]))
    scorer = essays.fit(winner)
    if not (runner.converged(winner, search.splits) and getattr(scorer, "converged_", True)):
        notify(
            f"The winning {winner.classifier} hit its iteration limit, so it may be poorly fitted. "
            "Give it a smaller C or a larger max_iter in the grid."
        )
    grades, values = runner.out_of_fold(winner, search.splits)
    by_family = {name: search.estimate([name]) for name in compared}
    headline = search.estimate(names) if len(names) > 1 else by_family[names[0]]
    return Selection(
        classifier=winner.classifier,
        features=[name for name, kind in scorer.kinds_.items() if kind == InputKind.NAMED],
        params=winner.shown_params,
        scorer=scorer,
        grades=grades,
        values=values,
        qwk=headline.qwk,
        qwk_interval=headline.interval,
        qwk_fold_mean=runner.mean_qwk(winner, search.splits),
        qwk_pooled=qwk(essays.values, grades),
        candidates=search.table(names, winner),
        comparison=[
            {"classifier": name, "qwk": point, "qwk_interval": interval}
            for name, (point, interval) in by_family.items()
        ],
    )
