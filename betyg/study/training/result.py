"""A run's figures and settings. docs/formats.md describes them as the keys of result.json."""

import math
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, TypeAdapter

from classifiers.scale import Scale

Figure = Annotated[float, BeforeValidator(lambda value: math.nan if value is None else value)]
"""NaN where it is undefined, which JSON holds as null."""
Interval = Annotated[tuple[Figure, Figure], BeforeValidator(lambda ends: ends or (None, None))]


@dataclass(frozen=True, kw_only=True)
class FamilyResult:
    """The best of one classifier family, or the length baseline."""

    classifier: str
    qwk: Figure
    qwk_interval: Interval


@dataclass(frozen=True, kw_only=True)
class CurvePoint:
    n: int
    qwk: Figure
    qwk_interval: Interval


@dataclass(frozen=True, kw_only=True)
class OddEssay:
    id: str
    flags: list[str]


@dataclass(frozen=True, kw_only=True)
class InputIdentity:
    name: str
    digest: str
    """Of the essays and their grades."""


@dataclass(frozen=True, kw_only=True)
class TraitResult:
    classifier: str
    qwk: Figure
    qwk_interval: Interval
    qwk_pooled: Figure
    scale: Scale | None
    n: int


@dataclass(frozen=True, kw_only=True)
class TraitCorrelations:
    """The mean correlation between the traits, among people's grades and among the suggested ones."""

    human: Figure
    suggested: Figure
    difference: Figure
    interval: Interval
    more_alike: bool


@dataclass(frozen=True, kw_only=True)
class GroupDifference:
    """How much higher than the raters the scorer places a group, in standard deviations, and through what."""

    by: str
    group: str
    n: int
    smd: Figure
    smd_with_all_features: Figure | None = None
    features: list[dict[Any, Any]]


@dataclass(frozen=True, kw_only=True)
class LeftOutFeatures:
    features: list[str]
    qwk_with_them: Figure
    cost: Figure
    cost_interval: Interval


@dataclass(frozen=True, kw_only=True)
class Continuation:
    input_digest: str
    """Of the run that this one continues."""
    n_kept_reserved: int
    n_kept_training: int
    absent_reserved: list[str]
    absent_training: list[str]
    """The ids of earlier essays that this run lacks, in case a later one has them again."""


@dataclass(frozen=True, kw_only=True)
class KeptTogether:
    """The essays that are copies or drafts of each other, or share a value in one of the `columns`."""

    essays: int
    groups: int
    columns: list[str]


@dataclass(frozen=True, kw_only=True)
class PromptResult:
    """The scorer that was chosen for one prompt, or for all essays."""

    classifier: str
    features: list[str]
    params: dict[str, Any]
    qwk: Figure
    qwk_interval: Interval
    """Corrected for selection, at 95%."""
    qwk_fold_mean: Figure
    qwk_pooled: Figure
    """The winner's uncorrected figures."""
    comparison: list[FamilyResult]
    scale: Scale | None
    n: int
    learning_curve: list[CurvePoint] | None = None
    traits: dict[str, TraitResult] | None = None
    trait_likeness: TraitCorrelations | None = None
    routing: list[dict[Any, Figure]] | None = None
    """The agreement when people read a share of the most doubtful essays, a row for each share."""


@dataclass(frozen=True, kw_only=True)
class RunResult(PromptResult):
    """How good a trained model is, and what is needed to train it again.

    Attributes
    ----------
    qwk, qwk_interval
        The headline: cross-validated quadratic weighted kappa, corrected for selection, and its 95% interval.
        With a scorer for each prompt, it is the mean of theirs, and `prompts` has each.
    classifier, features, params
        The winner.
    comparison
        The headline of each classifier family that was tried, and of length alone.
    traits
        The same figures for each trait.
    verdicts
        ETS's criteria, as the report judges them.
    n, n_reserved, n_ungraded
        The essays that were trained on, set aside for the test, and left out.
    """

    prompts: dict[str, PromptResult] | None = None
    qwk_within_prompts: Figure | None = None
    qwk_by_prompt: dict[str, Figure] | None = None
    """Where one scorer serves several prompts: what it earns besides knowing each one's usual grade."""
    n_reserved: int
    raters: list[str] = field(default_factory=list)
    n_ungraded: int
    folds: int
    odd_essays: list[OddEssay] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seed: int
    command: str = ""
    provenance: dict[str, str]
    caveats: list[str] = field(default_factory=list)
    input: InputIdentity
    versions: dict[str, str]
    targets: list[str] | None = None
    """The columns that held the overall grade."""
    overall_is_mean_of_traits: bool | None = None
    cross_prompt: bool | None = None
    own_features: list[str] | None = None
    left_out: LeftOutFeatures | None = None
    groups: list[str] | None = None
    group_differences: list[GroupDifference] | None = None
    continues: Continuation | None = None
    verdicts: list[dict[str, Any]] | None = None
    kept_together: KeptTogether | None = None
    fair_scores: bool | None = None
    """Whether several raters gave their fair score, and not their mean."""
    value_added: dict[str, dict[str, Any]] | None = None
    """By trait: its partial correlation with the human trait, given the overall score, and the verdict."""

    @property
    def by_prompt(self) -> dict[str | None, PromptResult]:
        """Each of the run's scorers. The only one goes by None."""
        return {None: self} if self.prompts is None else dict(self.prompts.items())

    def to_dict(self) -> dict[str, Any]:
        """As in result.json, which leaves out what doesn't apply to the run."""
        return asdict(
            self, dict_factory=lambda items: {k: v for k, v in items if v is not None or k == "scale"}
        )

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return TypeAdapter(cls).validate_python(stored)
