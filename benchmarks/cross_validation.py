"""Cross-validation for the benchmarks of accuracy, and the figures that they share."""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from benchmarks import data
from betyg.model.grounds import without_grounds
from classifiers import Scale, StackScorer, qwk
from classifiers.calibration.confidence import Confidence
from classifiers.estimators import LengthScorer
from classifiers.search.arguments import length_column
from classifiers.splits import make_folds
from featurizer.features import feature_names
from featurizer.representations.ngrams import NGRAMS


def sampled(essays, quick, by=None):
    """All the essays, or for a quick run 300; with `by`, 100 of each kind."""
    if not quick:
        return essays
    return essays.groupby(by).sample(100, random_state=0) if by else essays.sample(300, random_state=0)


def tables_of(essays, lang, jobs=1):
    """What the default scorer reads, and what decides whether an essay gets a grade at all."""
    measured = list(dict.fromkeys([*feature_names("thesis"), *feature_names("signals")]))
    table = data.features_of(essays, lang, "full", NGRAMS, jobs)
    return table, data.features_of(essays, lang, measured, jobs=jobs)


def ten_folds(essays, target):
    return make_folds(essays["id"], essays[target], None, 10, seed=0)


def decisions(scorer_class, table, human, scales, train, test):
    """Grades and values for each column of `human`. Several are learned together, by `stack`."""
    if len(scales) > 1:
        scorers = scorer_class().fit_traits(table[train], human[train], scales)
    else:
        own = {"column": length_column(list(table))} if scorer_class is LengthScorer else {}
        scorers = [scorer_class(scale=scales[0], **own).fit(table[train], human[train, 0])]
    return [scorer.decide(table[test]) for scorer in scorers]


def traits_out_of_fold(table, traits, folds, jobs, measures=None, spare_fold=False, scorer_class=StackScorer):
    """For each trait: `human`, `fold`, `grade`, `value`, `confidence`, `doubt` and `refused`.

    No essay's own grades have a part in its row. With `measures`, an essay that betyg would leave without a
    grade is `refused`, and counts as given the lowest. With `spare_fold`, the fold after the test fold, on
    which published systems tune, isn't trained on.
    """
    human, folds = traits.to_numpy(dtype=float), np.unique(folds, return_inverse=True)[1]
    scales, count = [Scale.infer(traits[name].dropna()) for name in traits], folds.max() + 1
    splits = [((folds - fold) % count > spare_fold, folds == fold) for fold in range(count)]
    grades, values = np.empty((2, *human.shape))
    refused = np.zeros(len(human), dtype=bool)
    fits = (delayed(decisions)(scorer_class, table, human, scales, *split) for split in splits)
    for (train, test), decided in zip(splits, Parallel(jobs)(fits), strict=True):
        grades[test], values[test] = np.transpose(decided, (1, 2, 0))
        if measures is not None:
            refused[test] = without_grounds(measures[train], human[train, 0], measures[test], grades[test, 0])
    found = {}
    for column, (name, scale) in enumerate(zip(traits, scales, strict=True)):
        own = {"human": human[:, column], "grade": grades[:, column], "value": values[:, column]}
        scores = pd.DataFrame({**own, "fold": folds, "refused": refused}, table.index).dropna()
        found[name] = _with_confidence(scores, scale)
        found[name].loc[scores["refused"], ["grade", "confidence", "doubt"]] = scale.values[0], 0, np.nan
    return found


def out_of_fold(scorer_class, table, human, folds, jobs, measures=None, spare_fold=False):
    traits = pd.DataFrame({"grade": np.asarray(human)})
    return traits_out_of_fold(table, traits, folds, jobs, measures, spare_fold, scorer_class)["grade"]


def _with_confidence(scores, scale):
    """Each fold's is learned from the other folds'."""
    for fold, own in scores.groupby("fold"):
        others = scores[scores["fold"] != fold]
        confidence = Confidence.fit(others["human"], others["grade"], others["value"], scale)
        scores.loc[own.index, "confidence"] = confidence.probability(own["grade"], own["value"])
        scores.loc[own.index, "doubt"] = confidence.doubt(own["grade"], own["value"])
    return scores


def fold_mean(scores):
    return np.mean([qwk(fold["human"], fold["grade"]) for _, fold in scores.groupby("fold")])
