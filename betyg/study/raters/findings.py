"""What `betyg raters` finds. docs/raters.md describes the keys."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from betyg.notices import warn
from betyg.study.raters.rating_list import RatingList
from betyg.wording.messages import Message
from classifiers.agreement.bootstrap import Estimate
from classifiers.agreement.pooling import LEAST_PROMPT_SHARE, POOLING_GAIN, explained_share, separate_ranges
from classifiers.agreement.sums import Bins
from classifiers.audit.discoveries import FALSE_DISCOVERY_RATE
from classifiers.raters.additive import AdditiveFit
from classifiers.raters.profiles import rater_profiles
from classifiers.raters.rasch import RaschModel
from classifiers.raters.reliability import alpha_within, reliability

LEAST_SEVERITY = 0.1
"""In standard deviations of the grades. A smaller one isn't remarked on, however certain it is."""
NARROW_SPREAD, WIDE_SPREAD, HIGH_INFIT = 0.8, 1.25, 1.3
FEWEST_SHARED = 5
"""A rater with fewer shared essays is shown, but not judged."""


class PooledPrompts(NamedTuple):
    """Prompts with different grades, which raters agree on without reading the essays."""

    column: str
    alpha: float
    """The mean within them."""


@dataclass(frozen=True)
class RaterFindings:
    ratings: RatingList
    agreement: dict[str, Estimate]
    raters: pd.DataFrame
    essays: pd.DataFrame
    seed: int
    pooled: PooledPrompts | None

    @property
    def panels(self) -> list[list[str]]:
        """The raters in sets that shared essays connect, the largest first."""
        return [own.tolist() for _, own in self.raters.groupby("panel")["rater"]]

    @property
    def is_connected(self) -> bool:
        return self.ratings.design.panels.size == 1

    def to_dict(self) -> dict[str, Any]:
        design, scale, raters = self.ratings.design, self.ratings.scale, self.raters.to_dict("records")
        return {
            **{name: estimate.value for name, estimate in self.agreement.items()},
            "intervals": {name: estimate.interval for name, estimate in self.agreement.items()},
            **({"krippendorff_alpha_within_prompts": self.pooled.alpha} if self.pooled else {}),
            "n_ratings": len(design.steps),
            "n_essays": design.essays.size,
            "n_shared": design.shared.essays.size,
            "connected": self.is_connected,
            "panels": self.panels,
            "raters": [row | {"severity_interval": _interval(row)} for row in raters],
            "essays": self.essays.to_dict("records"),
            "scale": {"labels": scale.labels, "values": scale.values},
            "seed": self.seed,
        }


def _interval(rater: dict[Any, Any]) -> tuple[float, float] | None:
    return None if np.isnan(rater["severity_low"]) else (rater["severity_low"], rater["severity_high"])


def study_raters(ratings: RatingList, seed: int = 0) -> RaterFindings:
    design, scale = ratings.design, ratings.scale
    if design.panels.size > 1:
        code = "raters.unconnected" if design.shared.essays.size else "raters.nothing_shared"
        warn(Message(code, count=design.panels.size))
    model, additive = RaschModel.fit(design), AdditiveFit.of(design)
    agreement = reliability(design, additive, scale.index(scale.at_steps(design.shared.steps)), seed)
    if pooled := _pooled_prompts(ratings, agreement["krippendorff_alpha"].value):
        warn(Message("raters.pooled", column=pooled.column))
    elif separate_ranges(scale.at_steps(design.steps)):
        warn(Message("raters.separate_ranges"))
    tables = _raters(ratings, model, additive), _essays(ratings, model, additive)
    return RaterFindings(ratings, agreement, *tables, seed, pooled)


def _pooled_prompts(ratings: RatingList, alpha: float) -> PooledPrompts | None:
    for column, prompts in ratings.prompts.items():
        if explained_share(ratings.design.steps, Bins(prompts, prompts.max() + 1)) >= LEAST_PROMPT_SHARE:
            within = alpha_within(ratings.design, prompts)
            if alpha - within > POOLING_GAIN:
                return PooledPrompts(column, within)
    return None


def _raters(ratings: RatingList, model: RaschModel, additive: AdditiveFit) -> pd.DataFrame:
    design = ratings.design
    table = pd.DataFrame(
        {
            "rater": ratings.raters,
            "n": design.raters.total().astype(int),
            "n_shared": design.shared.raters.total().astype(int),
            "panel": design.panels.of + 1,
            "mean": design.raters.mean(ratings.scale.at_steps(design.steps)),
            **rater_profiles(model, additive),
        }
    )
    judged = table["n_shared"] >= FEWEST_SHARED
    is_sure = {
        key: judged & (table[f"{key}_q"] <= FALSE_DISCOVERY_RATE) for key in ("severity", "spread", "infit")
    }
    least = LEAST_SEVERITY * design.steps.std()
    marks = pd.DataFrame(
        {
            "strict": is_sure["severity"] & (table["severity"] >= least),
            "lenient": is_sure["severity"] & (table["severity"] <= -least),
            "narrow": is_sure["spread"] & (table["spread"] <= NARROW_SPREAD),
            "wide": is_sure["spread"] & (table["spread"] >= WIDE_SPREAD),
            "uneven": is_sure["infit"] & (table["infit"] >= HIGH_INFIT),
            "too_few": ~judged,
        }
    )
    return table.assign(findings=[";".join(marks.columns[row]) for row in marks.to_numpy()])


def _essays(ratings: RatingList, model: RaschModel, additive: AdditiveFit) -> pd.DataFrame:
    """The interval is that of a mean of so many ratings, and takes the severities as known."""
    design, scale = ratings.design, ratings.scale
    fair, counts = model.fair_steps(design), design.essays.total()
    margin = stdtrit(additive.freedom, 0.975) * np.sqrt(additive.error_variance / counts)
    return pd.DataFrame(
        {
            "id": ratings.essays,
            "n": counts.astype(int),
            "mean": scale.at_steps(design.essays.mean(design.steps)).round(3),
            "fair_score": scale.at_steps(fair),
            "fair_score_low": scale.at_steps(fair - margin),
            "fair_score_high": scale.at_steps(fair + margin),
            "grade": scale.decode(scale.at_steps(fair)),
        }
    )
