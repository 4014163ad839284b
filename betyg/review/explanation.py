"""Why an essay got its value, in a teacher's words."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from betyg.model.figures import feature_label, figure_text
from betyg.model.flags.evidence import described, feature_text
from betyg.model.model import Model, PromptModel
from betyg.review.borders import NextGrade, next_grade
from betyg.review.review import Review
from betyg.review.telling_sentences import EssayPassage, passages
from betyg.wording import Phrases
from classifiers.inputs import InputKind
from classifiers.scale import Scale, as_number
from classifiers.scorers.contributions import Player, contributions
from featurizer.features import FAMILIES, FEATURES

OTHER = "other"
"""The family of features that aren't ours."""
NEGLIGIBLE = 0.005
"""A contribution that is shown as 0.00."""
ARRAY_REASONS = {InputKind.NGRAMS: "wording", InputKind.VECTORS: "encoder"}
"""Columns of arrays mean nothing one by one, so those of a kind are a single reason, under this name."""


@dataclass(frozen=True)
class Reason:
    name: str
    description: str
    contribution: float
    value: float | None = None
    """The essay's figure."""
    typical: dict[str, float] = field(default_factory=dict)
    """The median figure of each grade's training essays."""
    label: str = ""
    figure: str = ""
    typical_figures: dict[str, str] = field(default_factory=dict)
    """`description`, `value` and `typical` as a person reads them: "Stavfel" and "1,2 per 100 ord"."""


@dataclass(frozen=True)
class ReasonGroup:
    name: str
    description: str
    contribution: float
    features: list[Reason]
    """Those that matter most come first."""


@dataclass(frozen=True)
class Explanation:
    id: str
    grade: str | None
    value: float | None
    confidence: float | None
    flags: list[dict[str, str]]
    summary: list[str] = field(default_factory=list)
    base: float | None = None
    """A typical essay's value. With the families' contributions it adds up to `value`."""
    families: list[ReasonGroup] = field(default_factory=list)
    next_grade: NextGrade | None = None
    passages: list[EssayPassage] = field(default_factory=list)
    """In the essay's order. Their contributions add up to that of its word choice."""


def explain(model: Model, review: Review, say: Phrases) -> Explanation:
    """The draft must have been scored with what it was `measured` by kept."""
    flags = [described(flag, say) for flag in review.flags]
    if not (review.suggestion and review.measured and (part := model.for_prompt(review.prompt))):
        return Explanation(review.id, None, None, None, flags)
    (grade, value, confidence, *_), (features, document) = review.suggestion, review.measured
    scored = (review.id, grade, value, confidence, flags)
    border = next_grade(part.scorer, grade, value)
    kinds = {name: kind for name, kind in part.scorer.kinds_.items() if name in model.kinds}
    if InputKind.NAMED not in kinds.values():
        summary = [say("reasons.not_feature_based"), _about_border(border, say)]
        return Explanation(*scored, summary, next_grade=border)
    teams = _teams(kinds)
    typical = dict(zip(part.typical.names, part.typical.overall, strict=True))
    graded = {**features, **{name: float(own) for name, own in part.as_graded(features).items()}}
    base, amounts = contributions(part.scorer, graded, typical, list(teams.values()))
    families = []
    for family, team in teams.items():
        reasons = [_reason(player, amounts[player], features, part, say) for player in team]
        reasons.sort(key=lambda reason: -abs(reason.contribution))
        has_arrays = any(kinds[player[0]] in ARRAY_REASONS for player in team)
        title = say(f"families.{'word_choice' if has_arrays else family}")
        families.append(ReasonGroup(family, title, sum(reason.contribution for reason in reasons), reasons))
    start = _about_start(base, value, part.scorer.scale_, say)
    summary = [start, _about_length(families, say), _about_border(border, say)]
    if (useful := part.norms.useful_words) and features["words"] > useful:
        summary.append(say("reasons.useful_length", words=round(useful)))
    found = []
    if of_arrays := [amount for player, amount in amounts.items() if kinds[player[0]] in ARRAY_REASONS]:
        summary.append(
            say("reasons.about_encoder" if InputKind.VECTORS in kinds.values() else "reasons.about_wording")
        )
        if document:
            found = passages(part.scorer, graded, document, sum(of_arrays))
    return Explanation(*scored, summary, base, families, border, found)


def _teams(kinds: Mapping[str, InputKind]) -> dict[str, list[Player]]:
    """The columns by family."""
    teams: dict[str, list[Player]] = defaultdict(list)
    for name, kind in kinds.items():
        if kind is InputKind.NAMED:
            teams[FEATURES[name].family if name in FEATURES else OTHER].append((name,))
    for wanted in ARRAY_REASONS:
        if columns := tuple(name for name, kind in kinds.items() if kind is wanted):
            teams["content"].append(columns)
    return {family: teams[family] for family in (*FAMILIES, OTHER) if family in teams}


def _reason(
    player: Player, amount: float, features: Mapping[str, Any], part: PromptModel, say: Phrases
) -> Reason:
    name, typical = player[0], part.typical
    if reason := ARRAY_REASONS.get(part.scorer.kinds_[name]):
        return Reason(reason, say(f"reasons.{reason}"), amount, label=say(f"reasons.{reason}"))
    by_grade = dict(zip(typical.grades, typical.by_grade[:, typical.names.index(name)].tolist(), strict=True))
    value = float(features[name])
    figures = {grade: figure_text(name, median, say) for grade, median in by_grade.items()}
    shown = (feature_label(name, say), figure_text(name, value, say), figures)
    return Reason(name, feature_text(name, say), amount, value, by_grade, *shown)


def _about_start(base: float, value: float, scale: Scale, say: Phrases) -> str:
    start = say("reasons.start", base=say.number(base, ".2f"), value=say.number(value, ".2f"))
    if as_number(scale.labels[-1]) == scale.values[-1]:
        return start
    low, high = say.number(scale.values[0]), say.number(scale.values[-1])
    ends = say("reasons.scale", lowest=scale.labels[0], low=low, highest=scale.labels[-1], high=high)
    return f"{start} {ends}"


def _about_border(border: NextGrade, say: Phrases) -> str:
    if border.distance < NEGLIGIBLE:
        return say("reasons.on_border", grade=border.grade)
    key = f"reasons.{'near' if border.near else 'far'}_{'higher' if border.higher else 'lower'}"
    return say(key, grade=border.grade, distance=say.number(border.distance, ".2f"))


def _about_length(families: list[ReasonGroup], say: Phrases) -> str:
    amount = next((family.contribution for family in families if family.name == "length"), None)
    if amount is None:
        return say("reasons.length_unused")
    if abs(amount) < NEGLIGIBLE:
        return say("reasons.length_nothing")
    share = abs(amount) / sum(abs(family.contribution) for family in families)
    key = "reasons.length_raises" if amount > 0 else "reasons.length_lowers"
    return say(key, amount=say.number(abs(amount), ".2f"), share=say.number(share, ".0%"))
