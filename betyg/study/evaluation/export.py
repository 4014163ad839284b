"""An evaluation as the plain values of its JSON. docs/evaluation.md describes the keys."""

from typing import Any

from betyg.study.evaluation.agreement import EvaluationResult, PromptEvaluation
from betyg.study.evaluation.subgroups import grouping_verdicts
from classifiers.agreement import confusion
from classifiers.agreement.evaluation import Agreement, Figures
from classifiers.agreement.verdicts import Verdict, verdicts

VERDICT_KEYS = ("criterion", "value", "interval", "reason", "about", "group", "met", "close")


def evaluation_dict(found: EvaluationResult) -> dict[str, Any]:
    if found.sources.prompt is None:
        body = _part_dict(found.parts[0])
    else:
        prompts = {part.ratings.prompt: _part_dict(part) for part in found.parts}
        body = _agreement_dict(found.overall) | {"prompts": prompts}
    if found.within:
        within = found.within.system["qwk"]
        body["intervals"]["qwk_within_prompts"] = within.interval
        each = {part.ratings.prompt: part.agreement.system["qwk"].value for part in found.pooled_prompts}
        body |= {"qwk_within_prompts": within.value, "qwk_by_prompt": each}
    if found.traits:
        added = value_added_dicts(found)
        body["traits"] = {
            name: evaluation_dict(own) | {"value_added": added[name]} for name, own in found.traits.items()
        }
    if found.parts[0].ratings.expected is not None and found.sources.expected:
        body["squared_error_of"] = found.sources.expected.name
    if found.ungraded:
        body |= {"n_ungraded": found.ungraded.n, "qwk_with_ungraded": found.ungraded.qwk}
    if found.rated is not found.overall:
        paired = _agreement_dict(found.rated)
        body |= {key: paired[key] for key in ("human2", "degradation", "prmse")}
    return body | {"verdicts": verdict_dicts(found.verdicts), "seed": found.seed, "warnings": found.warnings}


def _part_dict(part: PromptEvaluation) -> dict[str, Any]:
    ratings = part.ratings
    by = {
        own.by: {"groups": own.rows(), **{name: test._asdict() for name, test in own.fairness.tests.items()}}
        for own in part.subgroups
    }
    return _agreement_dict(part.agreement) | {
        "scale": {"labels": ratings.scale.labels, "values": ratings.scale.values},
        "confusion": confusion(ratings.humans[0], ratings.systems[0], ratings.scale),
        "by": by,
        "verdicts": verdict_dicts(
            verdicts(part.agreement.system, part.agreement.degradation)
            + (grouping_verdicts(list(by), part.subgroups) if by else [])
        ),
    }


def _agreement_dict(e: Agreement) -> dict[str, Any]:
    p = {"p": {name: gain.p for name, gain in e.gain.items()}}
    return {
        "n": e.n,
        **_figures_dict(e.system | e.true_score),
        "rounded": _figures_dict(e.rounded) if e.rounded else None,
        "human2": {"n": e.n_double, **_figures_dict(e.raters)} if e.n_double else None,
        "degradation": _figures_dict(e.degradation) if e.n_double else None,
        "system2": _figures_dict(e.other) if e.other else None,
        "comparison": _figures_dict(e.gain) | p if e.gain else None,
    }


def _figures_dict(figures: Figures) -> dict[str, Any]:
    return {name: estimate.value for name, estimate in figures.items()} | {
        "intervals": {name: estimate.interval for name, estimate in figures.items()},
        "unavailable": {
            name: estimate.reason for name, estimate in figures.items() if not estimate.available
        },
    }


def value_added_dicts(found: EvaluationResult) -> dict[str, dict[str, Any]]:
    """A trait `adds` to the overall score if its whole interval is above 0."""
    return {
        name: {"partial_correlation": added.value, "interval": added.interval}
        | {"adds": added.interval[0] > 0 if added.interval else None}
        for name, added in found.value_added.items()
    }


def verdict_dicts(found: list[Verdict]) -> list[dict[str, Any]]:
    return [
        {name: getattr(verdict, name) for name in VERDICT_KEYS}
        | {"verdict": verdict.word, "groups": [group._asdict() for group in verdict.groups]}
        for verdict in found
    ]
