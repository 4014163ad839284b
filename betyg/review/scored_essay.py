"""One essay's result."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from betyg.model.flags.flag import Flag, tidied
from betyg.model.model import Model, PromptModel
from featurizer.annotation.document import Document


@dataclass(slots=True)
class ScoredEssay:
    """One essay's result. It has no grade, value or confidence if it can't be scored."""

    id: str
    prompt: str | None
    flags: list[Flag] = field(default_factory=list)
    grade: str | None = None
    value: float | None = None
    confidence: float | None = None
    features: Mapping[str, Any] = field(default_factory=dict)
    """What the scorer was given, if that was kept."""
    document: Document | None = None
    """The sentences that the features came from, if those were kept and the scorer reads more than them."""
    traits: Mapping[str, list[Any]] = field(default_factory=dict)
    """The grade, value and confidence of each."""
    doubt: float | None = None
    """The grade's expected squared error, by which essays are routed to people."""

    def add(self, *flags: Flag) -> None:
        self.flags = tidied([*self.flags, *flags])

    def has(self, flag: str) -> bool:
        return any(one.name == flag for one in self.flags)


def by_prompt(
    model: Model, scored: list[ScoredEssay], positions: Iterable[int]
) -> list[tuple[PromptModel, list[int]]]:
    """The essays that each of the model's scorers is to grade."""
    rows = defaultdict(list)
    for position in positions:
        rows[None if None in model.prompt_models else scored[position].prompt].append(position)
    return [(one, rows[prompt]) for prompt, one in model.prompt_models.items() if prompt in rows]
