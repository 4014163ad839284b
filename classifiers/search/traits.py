"""A scorer for each of several traits, from one table and on the same folds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray

from classifiers.agreement.kappa import qwk
from classifiers.errors import DataError
from classifiers.scale import Floats, Scale
from classifiers.scorers.registry import BASELINE, FAMILIES, Grid
from classifiers.search.arguments import (
    check_grid,
    check_lengths,
    checked_essays,
    length_column,
    named_with_grid,
)
from classifiers.search.candidates import Candidate, candidates_of
from classifiers.search.checkpoint import Checkpoint, fingerprint
from classifiers.search.correction import corrected_qwk
from classifiers.search.runner import Runner, thread_pools
from classifiers.search.selection import Progress, Selection, select
from classifiers.search.trials import Arrays, Split, TrainingSet, splits_of
from classifiers.splits import Ints, group_numbers
from classifiers.tables import Kinds, as_table, named_features


def select_traits(
    table: pd.DataFrame,
    traits: Mapping[str, ArrayLike] | pd.DataFrame,
    scales: Mapping[str, Scale],
    folds: ArrayLike,
    *,
    clf: Any = "stack",
    kinds: Kinds | None = None,
    groups: ArrayLike | None = None,
    seed: int = 0,
    jobs: int = 1,
    grid: Mapping[str, Grid] | None = None,
    checkpoint: Path | None = None,
    progress: Progress | None = None,
    **search: Any,
) -> dict[str, Selection]:
    """As `select`, for several traits. `stack` learns them together, and the others one at a time.

    Parameters
    ----------
    table : DataFrame
    traits : mapping of str to array-like, or DataFrame
        Each trait's grades as values on its scale, with NaN where an essay has none.
    scales : mapping of str to Scale
    folds, clf, kinds, groups, seed, jobs, grid, checkpoint, progress, **search
        As for `select`.

    Returns
    -------
    dict of str to Selection
        Each has a scorer of its own. Its `grades` and `values` are NaN where the trait is.

    Raises
    ------
    DataError
        As `select` does. The message names the trait.

    Examples
    --------
    >>> table, quality = pd.DataFrame({"words": range(100, 500, 10)}), np.arange(40)
    >>> traits = {"content": quality // 10, "style": quality // 20}
    >>> scales = {name: Scale.infer(grades) for name, grades in traits.items()}
    >>> select_traits(table, traits, scales, quality % 2)["style"].scorer.predict(table[::39]).tolist()
    [0.0, 1.0]
    """
    table, (name, grids) = as_table(table, kinds), named_with_grid(clf, grid or {})
    check_grid(name, grids)
    given = {trait: np.asarray(traits[trait], dtype=float) for trait in traits}
    if not given:
        raise DataError("There are no traits.")
    known = {trait: _known(trait, table, values, scales, folds, groups) for trait, values in given.items()}

    def alone(trait: str, **settings: Any) -> Selection:
        rows = known[trait]
        own = table[rows], given[trait][rows], scales[trait], np.asarray(folds)[rows]
        return select(
            *own, groups=None if groups is None else np.asarray(groups)[rows], seed=seed, **settings
        )

    learns_together = name in FAMILIES and FAMILIES[name].learns_traits_together
    candidates = candidates_of(name, named_features(table), grids.get(name, {})) if learns_together else []
    if len(candidates) != 1:
        settings = {"clf": clf, "grid": grid, "jobs": jobs, "checkpoint": checkpoint, **search}
        found = {
            trait: alone(trait, progress=_part_of(progress, number, len(given)), **settings)
            for number, trait in enumerate(given)
        }
        return {trait: _for_all_rows(found[trait], known[trait]) for trait in given}

    graded = np.any(list(known.values()), axis=0)
    numbers = None if groups is None else group_numbers(np.asarray(groups)[graded], graded.sum())
    targets, own_scales = np.column_stack([*given.values()])[graded], [scales[trait] for trait in given]
    essays = TrainingSet(table[graded].reset_index(drop=True), targets, numbers, own_scales[0], seed)
    fold_numbers = group_numbers(np.asarray(folds)[graded], len(targets))
    saved = None
    if checkpoint and candidates[0].scorer(essays.scale, seed).exportable:
        saved = Checkpoint(Path(checkpoint), fingerprint(essays, fold_numbers, []))
    runner = Runner(essays, [], effective_n_jobs(jobs), saved, progress)
    found = dict(zip(given, _together(runner, candidates[0], own_scales, fold_numbers), strict=True))
    if length := length_column(named_features(table)):
        table = table[[length]]
        for trait in given:
            found[trait].comparison.extend(alone(trait, clf=BASELINE).comparison)
    runner.advance(1)
    return {trait: _for_all_rows(found[trait], known[trait]) for trait in given}


def _known(
    trait: str,
    table: pd.DataFrame,
    values: Floats,
    scales: Mapping[str, Scale],
    folds: ArrayLike,
    groups: ArrayLike | None,
) -> NDArray[np.bool_]:
    """The essays that have the trait, which are checked as `select` would check them."""
    try:
        if trait not in scales:
            raise DataError("It has no scale.")
        check_lengths(len(table), grades=values, fold_numbers=folds, groups=groups)
        if not (rows := ~np.isnan(values)).any():
            raise DataError("No essay has a grade for it.")
        checked_essays(
            table.iloc[rows, :0], values[rows], scales[trait], np.asarray(folds)[rows], None, 0, BASELINE
        )
    except DataError as error:
        raise DataError(f"The trait {trait!r} can't be learned. {error}") from error
    return rows


def _part_of(progress: Progress | None, number: int, parts: int) -> Callable[[int, int], None] | None:
    return (lambda done, total: progress(number * total + done, parts * total)) if progress else None


def _for_all_rows(selection: Selection, known: NDArray[np.bool_]) -> Selection:
    grades, values = np.full((2, len(known)), np.nan)
    grades[known], values[known] = selection.grades, selection.values
    return replace(selection, grades=grades, values=values)


@dataclass(frozen=True)
class TraitsTrial:
    """Fit all traits on a split's training essays, whose `values` are [essay, trait], and score the rest."""

    essays: TrainingSet
    scales: list[Scale]
    split: Split
    candidate: Candidate

    @property
    def key(self) -> str:
        return repr((self.split.name, self.candidate, self.scales))

    def fitted(self) -> dict[int, Any]:
        """A scorer for each trait that has two grades among the training essays."""
        table, targets, groups, scale, seed = self.essays.take(self.split.train)
        varied = [trait for trait in range(len(self.scales)) if len(self._levels(trait)) > 1]
        stack: Any = self.candidate.scorer(scale, seed)
        scorers = stack.fit_traits(table, targets[:, varied], [self.scales[one] for one in varied], groups)
        return dict(zip(varied, scorers, strict=True))

    def _levels(self, trait: int) -> Floats:
        values = self.essays.values[self.split.train, trait]
        return np.unique(self.scales[trait].nearest(values[~np.isnan(values)]))

    def run(self) -> Arrays:
        scorers, test = self.fitted(), self.essays.table.iloc[self.split.test]
        decisions = np.empty((len(self.scales), 2, len(test)))
        for trait in range(len(self.scales)):
            decisions[trait] = scorers[trait].decide(test) if trait in scorers else self._levels(trait)[0]
        return {"decisions": decisions}


def _together(runner: Runner, candidate: Candidate, scales: list[Scale], folds: Ints) -> list[Selection]:
    essays, everyone = runner.essays, np.arange(len(folds))
    trials = [TraitsTrial(essays, scales, split, candidate) for split in splits_of("fold", everyone, folds)]
    decisions = np.empty((len(scales), 2, len(folds)))
    runner.advance(0)
    with thread_pools().limit(limits=1):
        for trial, result in runner.perform(trials, len(trials) / (len(trials) + 1), threads=True):
            decisions[..., trial.split.test] = result["decisions"]
        scorers = TraitsTrial(essays, scales, Split("all", everyone, everyone[:0]), candidate).fitted()
    selections = []
    for trait, all_human in enumerate(essays.values.T):
        rows = ~np.isnan(all_human)
        human, (grades, values), own_folds = all_human[rows], decisions[trait][:, rows], folds[rows]
        groups = None if essays.groups is None else essays.groups[rows]
        point, interval = corrected_qwk(human, grades[None], groups, essays.seed)
        by_fold = pd.Series(
            [qwk(human[own_folds == f], grades[own_folds == f]) for f in np.unique(own_folds)]
        )
        row = {
            "classifier": candidate.classifier,
            "n_features": candidate.n_features,
            **candidate.shown_params,
        }
        selections.append(
            Selection(
                classifier=candidate.classifier,
                features=named_features(essays.table),
                params=candidate.shown_params,
                scorer=scorers[trait],
                grades=grades,
                values=values,
                qwk=point,
                qwk_interval=interval,
                qwk_fold_mean=float(by_fold.mean()),
                qwk_pooled=qwk(human, grades),
                candidates=pd.DataFrame(
                    [row | {"folds": len(by_fold), "qwk": by_fold.mean(), "status": "winner"}]
                ),
                comparison=[{"classifier": candidate.classifier, "qwk": point, "qwk_interval": interval}],
            )
        )
    return selections
