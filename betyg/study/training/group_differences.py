"""Which features place a group higher or lower than the raters do, and the cost of leaving features out."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from betyg.study.training.dataset import Dataset
from betyg.study.training.features import TrainingFeatures
from betyg.study.training.figures import TrainedPrompt, mean_with_interval
from betyg.study.training.result import GroupDifference, LeftOutFeatures
from classifiers.agreement.evaluation import evaluate
from classifiers.agreement.fairness import MIN_GROUP
from classifiers.group_differences import features_behind_difference

SHOWN_FEATURES = 5
MOST_GROUPS = 6
"""Of each column, those with the largest differences."""


def group_differences(
    dataset: Dataset, features: TrainingFeatures, trained: Sequence[TrainedPrompt]
) -> list[GroupDifference]:
    """Out of fold, with each prompt's grades in their own standard deviations."""
    positions = np.concatenate([scorer.split.training.positions for scorer in trained])
    scores = pd.concat(map(_standard_scores, trained), ignore_index=True)
    table = features.table[features.named].iloc[positions]
    clusters = (
        np.concatenate([scorer.split.training.groups for scorer in trained])
        if len(dataset.group_sizes)
        else None
    )
    found = []
    for by, labels in dataset.groups.items():
        for group, own, smd in _largest(labels[positions], scores):
            carrying = features_behind_difference(
                table, scores["human"], scores["value"], own, dataset.seed, clusters
            )
            found.append(
                GroupDifference(
                    by=by,
                    group=group,
                    n=int(own.sum()),
                    smd=smd,
                    smd_with_all_features=_smd(scores, "with_all", own) if "with_all" in scores else None,
                    features=carrying.head(SHOWN_FEATURES).to_dict("records"),
                )
            )
    return found


def _standard_scores(trained: TrainedPrompt) -> pd.DataFrame:
    scores = pd.DataFrame(
        {
            "human": trained.split.training.values,
            "grade": trained.selection.grades,
            "value": trained.selection.values,
        }
    )
    if trained.with_all_features:
        scores["with_all"] = trained.with_all_features.grades
    return (scores - scores.mean()) / scores.std()


def _largest(labels: np.ndarray, scores: pd.DataFrame) -> Iterator[tuple[str, np.ndarray, float]]:
    sizes = pd.Series(labels[labels != ""]).value_counts()
    smds = {
        name: _smd(scores, "grade", labels == name)
        for name, n in sizes.items()
        if MIN_GROUP <= n < len(labels)
    }
    for name in sorted(smds, key=lambda name: -abs(smds[name]))[:MOST_GROUPS]:
        yield name, labels == name, smds[name]


def _smd(scores: pd.DataFrame, system: str, own: np.ndarray) -> float:
    return float((scores[system] - scores["human"])[own].mean())


def cost_of_leaving_out(names: list[str], trained: Sequence[TrainedPrompt], seed: int) -> LeftOutFeatures:
    """The same search with all features, on the same folds, in a paired bootstrap."""
    costs, with_them = [], []
    for scorer in trained:
        if full := scorer.with_all_features:
            split = scorer.split
            paired = evaluate(
                split.training.values,
                full.grades,
                split.scale,
                other=scorer.selection.grades,
                clusters=split.training.groups_if_any,
                seed=seed,
            )
            gain, cost = paired.gain["qwk"], full.qwk - scorer.selection.qwk
            low, high = np.add(gain.interval or (gain.value, gain.value), cost - gain.value)
            costs.append((cost, low, high))
            with_them.append(full.qwk)
    cost, interval = mean_with_interval(costs)
    return LeftOutFeatures(
        features=names, qwk_with_them=float(np.mean(with_them)), cost=cost, cost_interval=interval
    )
