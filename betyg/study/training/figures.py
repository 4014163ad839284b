"""From each prompt's trained scorers to the run's figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from betyg.model.flags.flag import Flag
from betyg.model.model import PromptModel
from betyg.study.training.result import CurvePoint, FamilyResult, PromptResult, TraitCorrelations, TraitResult
from betyg.study.training.splitting import PromptSplit
from classifiers.routing import routing_table
from classifiers.search.selection import Selection
from classifiers.traits import trait_likeness


@dataclass(frozen=True)
class TrainedPrompt:
    split: PromptSplit
    selection: Selection
    model: PromptModel
    odd: dict[int, list[Flag]]
    """The flags of the training essays that have any, by position."""
    ranking: pd.DataFrame
    learning_curve: list[CurvePoint] | None = None
    traits: dict[str, Selection] = field(default_factory=dict)
    with_all_features: Selection | None = None
    """For comparison, if the user left some out."""

    def result(self, seed: int) -> PromptResult:
        chosen, rows = self.selection, self.split.training
        doubt = self.model.confidence.doubt(chosen.grades, chosen.values)
        routing = routing_table(
            rows.values, chosen.grades, doubt, rows.groups_if_any, seed, scale=self.split.scale
        )
        return PromptResult(
            classifier=chosen.classifier, features=chosen.features, params=chosen.params,
            qwk=chosen.qwk, qwk_interval=chosen.qwk_interval,
            qwk_fold_mean=chosen.qwk_fold_mean, qwk_pooled=chosen.qwk_pooled,
            comparison=[FamilyResult(**row) for row in chosen.comparison],
            scale=self.split.scale, n=len(rows), learning_curve=self.learning_curve,
            traits={name: self._trait_result(name) for name in self.traits} or None,
            trait_likeness=self._likeness(seed), routing=routing.to_dict("records"),
        )  # fmt: skip

    def _trait_result(self, name: str) -> TraitResult:
        chosen = self.traits[name]
        return TraitResult(
            classifier=chosen.classifier, qwk=chosen.qwk, qwk_interval=chosen.qwk_interval,
            qwk_pooled=chosen.qwk_pooled, scale=self.split.trait_scales[name],
            n=int(np.isfinite(chosen.grades).sum()),
        )  # fmt: skip

    def _likeness(self, seed: int) -> TraitCorrelations | None:
        if len(self.traits) < 2:
            return None
        rows = self.split.training
        suggested = pd.DataFrame({name: chosen.grades for name, chosen in self.traits.items()})
        found = trait_likeness(
            pd.DataFrame(rows.traits)[list(suggested)], suggested, rows.groups_if_any, seed
        )
        return TraitCorrelations(**vars(found), more_alike=bool(found.more_alike))


def mean_with_interval(figures: Sequence[Sequence[float]]) -> tuple[float, tuple[float, float]]:
    """From each prompt's figure and its interval's ends. They are independent, so the arms add in squares."""
    points = np.array(figures, dtype=float)
    below, above = np.linalg.norm(points[:, 1:] - points[:, :1], axis=0) / len(points)
    mean = float(points[:, 0].mean())
    return mean, (mean - float(below), mean + float(above))


def over_prompts(prompts: Sequence[PromptResult]) -> PromptResult:
    families = _gathered([{row.classifier: row for row in prompt.comparison} for prompt in prompts])
    traits = _gathered([prompt.traits or {} for prompt in prompts])
    return PromptResult(
        **_mean_of_scorers(prompts),
        features=list(dict.fromkeys(name for prompt in prompts for name in prompt.features)),
        params={},
        qwk_fold_mean=float(np.mean([prompt.qwk_fold_mean for prompt in prompts])),
        comparison=[
            FamilyResult(classifier=name, **_mean_qwk(rows))
            for name, rows in families.items()
            if len(rows) == len(prompts)
        ],
        traits={name: TraitResult(**_mean_of_scorers(rows)) for name, rows in traits.items()} or None,
        trait_likeness=_mean_likeness([own.trait_likeness for own in prompts if own.trait_likeness]),
        routing=list(map(_mean_routing, zip(*(prompt.routing or () for prompt in prompts), strict=True))),
    )


def _gathered(prompts: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for prompt in prompts for name in prompt)
    return {name: [prompt[name] for prompt in prompts if name in prompt] for name in names}


def _mean_qwk(figures: Sequence[Any]) -> dict[str, Any]:
    qwk, interval = mean_with_interval([(own.qwk, *own.qwk_interval) for own in figures])
    return {"qwk": qwk, "qwk_interval": interval}


def _mean_of_scorers(figures: Sequence[PromptResult | TraitResult]) -> dict[str, Any]:
    return _mean_qwk(figures) | {
        "classifier": ", ".join(dict.fromkeys(own.classifier for own in figures)),
        "qwk_pooled": float(np.mean([own.qwk_pooled for own in figures])),
        "scale": None,
        "n": sum(own.n for own in figures),
    }


def _mean_likeness(prompts: Sequence[TraitCorrelations]) -> TraitCorrelations | None:
    if not (defined := [own for own in prompts if np.isfinite(own.difference)]):
        return None
    difference, interval = mean_with_interval([(own.difference, *own.interval) for own in defined])
    human = float(np.mean([own.human for own in defined]))
    return TraitCorrelations(
        human=human,
        suggested=human + difference,
        difference=difference,
        interval=interval,
        more_alike=interval[0] > 0,
    )


def _mean_routing(prompts: Sequence[Mapping[str, float]]) -> dict[str, float]:
    rows = pd.DataFrame(prompts)
    mean = rows.mean().to_dict() | {"share": prompts[0]["share"], "essays": int(rows["essays"].sum())}
    for name in ("qwk", "gain"):
        ends = [f"{name}_low", f"{name}_high"]
        mean.update(zip(ends, mean_with_interval(rows[[name, *ends]].to_numpy().tolist())[1], strict=True))
    return mean
