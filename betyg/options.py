"""What a user may say about how essays are read and analysed. None means: find out, or take the default."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from betyg.data.table import Table
    from betyg.school.rubric import Rubric
    from featurizer.extractor import FeatureFunction


@dataclass(frozen=True)
class ReadOptions:
    id_column: str | None = None
    text_column: str | None = None
    targets: tuple[str, ...] = ()
    grades: "Path | Table | None" = None
    scale: str | None = None
    encoding: str | None = None
    class_list: "Path | Table | None" = None


@dataclass(frozen=True)
class AnalysisOptions:
    lang: str | None = None
    tagger: str | None = None
    stanza_dir: Path | None = None
    pretokenized: bool = False
    jobs: int | None = None
    cache: bool = True
    encoder: str | Path | None = None


@dataclass(frozen=True)
class SplitOptions:
    """What is learned from which essays, and how they are split."""

    folds: int = 10
    reserve: float = 0.12
    seed: int = 0
    prompt: str | None = None
    shared: bool = False
    group: str | None = None
    fold_column: str | None = None
    merge: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    own_features: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    rubric: "Rubric | None" = None
    """Its criteria are further traits."""
    fair: bool = False
    """Whether several raters give their fair score, and not their mean."""


@dataclass(frozen=True)
class SearchOptions:
    """Which scorers are tried, and on which features."""

    clf: Any = "stack"
    """A name in the registry, or a scikit-learn estimator."""
    feature_set: str | None = None
    grid: dict[str, Any] = field(default_factory=dict)
    """By classifier, the values to try for each parameter."""
    search: str = "race"
    learning_curve: bool = False
    vectors: Path | None = None
    functions: "Mapping[str, FeatureFunction]" = field(default_factory=dict)
    """The user's own features of the annotated essay."""
    without: tuple[str, ...] = ()
    cross_prompt: bool = False
