"""Agreement in each group of essays, such as by gender or school, and the verdicts on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from betyg.study.evaluation.groups import Grouping
from betyg.study.evaluation.ratings import Ratings
from classifiers.agreement.fairness import Fairness, fairness
from classifiers.agreement.verdicts import Verdict, group_outcomes, subgroup_verdicts


@dataclass(frozen=True)
class Subgroups:
    by: str
    prompt: str | None
    labels: list[str]
    fairness: Fairness
    min_group: int

    def rows(self) -> list[dict[str, Any]]:
        table = {name: values.tolist() for name, values in self.fairness.groups.items()}
        outcomes = group_outcomes(self.fairness, self.min_group)
        return [
            {"group": label, **{name: values[at] for name, values in table.items()}}
            | {"n": int(table["n"][at]), "small": table["n"][at] < self.min_group, "reason": reason}
            | {"dsm_met": outcomes["dsm"][at], "qwk_met": outcomes["qwk"][at]}
            for at, (label, reason) in enumerate(zip(self.labels, self.fairness.reasons, strict=True))
        ]


def subgroups_of(ratings: Ratings, groupings: list[Grouping], min_group: int) -> list[Subgroups]:
    found = []
    for by in groupings:
        labels, rows, bins = by.among(ratings.rows)
        if labels:
            clusters = None if ratings.clusters is None else ratings.clusters[rows]
            figures = fairness(
                ratings.humans[0][rows], ratings.systems[0][rows], ratings.scale, bins, clusters
            )
            found.append(Subgroups(by.name, ratings.prompt, labels, figures, min_group))
    return found


def grouping_verdicts(names: list[str], subgroups: list[Subgroups]) -> list[Verdict]:
    """The verdict on DSM for each grouping, and then the further ones. Each prompt's groups count apart."""
    if not names:
        return [Verdict("subgroups", np.nan, reason="no groups were given")]
    each = []
    for name in names:
        own = [part for part in subgroups if part.by == name]
        labelled = [
            (
                [
                    label if part.prompt is None else f"{label} in prompt {part.prompt}"
                    for label in part.labels
                ],
                part.fairness,
            )
            for part in own
        ]
        none = Verdict("subgroups", np.nan, reason="no essay has a group", about=name)
        each.append(subgroup_verdicts(name, labelled, own[0].min_group) if own else [none])
    return [found[0] for found in each] + [verdict for found in each for verdict in found[1:]]
