"""How a feature is declared. The declaration drives the columns, the docs and the explanations."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import SupportsFloat

from featurizer.features.essay import Essay

FAMILIES = ("length", "vocabulary", "sentences", "correctness", "content")
SETS = ("thesis", "full", "signals")
"""`signals` are the measures behind the warnings; no scorer is trained on them."""

Formula = Callable[[Essay], float]


class Unit(StrEnum):
    """What a feature's figure is shown in. A share is stored as a fraction, and shown per 100."""

    INDEX = auto()
    PERCENT = auto()
    WORDS = auto()
    SENTENCES = auto()
    PARAGRAPHS = auto()
    LETTERS = auto()
    CHARACTERS = auto()
    KINDS = auto()
    QUOTATIONS = auto()
    PER_SENTENCE = auto()
    PER_100_WORDS = auto()
    PER_100_PAIRS = auto()
    PER_100_NOUNS = auto()


@dataclass(frozen=True)
class Feature:
    name: str
    family: str
    set: str
    number: int | None
    """Its place among the thesis's 46."""
    formula: str
    unit: Unit
    since: int
    """The first version of the features whose set has it."""
    compute: Formula
    labels: Mapping[str, str]
    """What it measures, by language, if the catalogue doesn't say."""


DECLARED: dict[str, Feature] = {}


def feature(
    *,
    family: str,
    formula: str,
    unit: Unit | str = Unit.INDEX,
    set: str = "full",
    number: int | None = None,
    name: str | None = None,
    since: int = 1,
    en: str = "",
    sv: str = "",
) -> Callable[[Formula], Formula]:
    """Declare the function as a feature of its own name. A `number` makes it one of the thesis's."""

    def declare(compute: Formula) -> Formula:
        column = name or compute.__name__
        if column in DECLARED:
            raise ValueError(f"The feature {column} is declared twice.")
        labels = {language: label for language, label in (("en", en), ("sv", sv)) if label}
        DECLARED[column] = Feature(
            column, family, "thesis" if number else set, number, formula, Unit(unit), since, compute, labels
        )
        return compute

    return declare


def ratio(part: SupportsFloat, whole: float) -> float:
    """Undefined, and so NaN, when there is no whole."""
    return float(part) / whole if whole else math.nan
