"""A class's drafts compared with each other: all that is known before their teacher has graded any."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.model.flags.batch import untrained_flags
from betyg.model.flags.flag import NOT_COMPARABLE, has_grounds
from betyg.review.batch import Batch
from betyg.review.review import Review
from betyg.review.rows import FINDINGS, findings_in_cell, with_kinds
from betyg.review.suggesting.model_start import ModelStart, model_start
from betyg.wording.errors import UserError
from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.suggesting.ordering import MEASURES, Mask, class_scores
from classifiers.suggesting.process import vector_kernel
from featurizer.extractor import ENCODER_VECTOR

if TYPE_CHECKING:
    from featurizer.representations.encoder.ready import ReadyModel

MOST_ESSAYS = 1_000
LEAST_ESSAYS = 5
"""Among fewer, an essay's place in the class says too little."""


@dataclass(frozen=True, eq=False)
class ClassComparison:
    """Lists and arrays have an entry for each of the class's drafts in order, and then for each example."""

    reviews: list[Review]
    """Of the class's drafts alone, with no suggestion."""
    ids: list[str]
    names: list[str]
    texts: list[str]
    rows: pd.DataFrame
    placed: Mask
    """Which drafts can be compared with the others, and so get a rank and a suggestion."""
    reference: Mask
    """Those that the class's statistics rest on: one of each set of copies, and none that repeats."""
    originals: Ints
    """The position of the draft that stands for this one's set of copies, or else its own."""
    without_spelling: Collection[str] = ()
    ready: "ReadyModel | None" = None
    model: ModelStart | None = None
    model_unfit: bool = False
    """Whether a model was given, but set aside since it has no grounds for most of the class."""

    @property
    def large_enough(self) -> bool:
        return self.reference.sum() >= (1 if self.model else LEAST_ESSAYS)

    @cached_property
    def vectors(self) -> Floats | None:
        """The encoder's. A draft with no words has NaN."""
        if ENCODER_VECTOR not in self.rows or not self.placed.any():
            return None
        cells = self.rows[ENCODER_VECTOR]
        width = max(map(np.size, cells))
        return np.array([cell if np.ndim(cell) else np.full(width, np.nan) for cell in cells], float)

    @cached_property
    def ready_scores(self) -> dict[str, Floats]:
        """By the ready model's heads, normal scores within the class. Empty without that model."""
        if self.ready is None or self.vectors is None:
            return {}
        heads = self.ready.scores(self.vectors)
        return dict(
            zip(heads, class_scores(np.column_stack([*heads.values()]), self.reference).T, strict=True)
        )

    @cached_property
    def likeness(self) -> Floats | None:
        return None if self.vectors is None else vector_kernel(self.vectors, self.reference)


def refuse_too_many(essays: int, name: str) -> None:
    if essays > MOST_ESSAYS:
        raise UserError("suggest.too_many", name=name, count=essays, most=MOST_ESSAYS)


def compare_class(batch: Batch, rows: pd.DataFrame, examples: Collection[str] = ()) -> ClassComparison:
    """`rows` are from `batch.analyse`. The drafts whose ids are among `examples` aren't part of the class."""
    is_example = np.array([draft.id in examples for draft in batch.drafts], bool)
    members, others = np.flatnonzero(~is_example).tolist(), np.flatnonzero(is_example).tolist()
    refuse_too_many(len(members), batch.assignment.name)
    if not members:
        nothing = np.zeros(0, bool)
        return ClassComparison([], [], [], [], pd.DataFrame(columns=MEASURES), nothing, nothing, np.arange(0))
    for at, cell in rows[FINDINGS].items() if FINDINGS in rows else ():
        batch.reviews[at].findings = findings_in_cell(cell)
    batch.with_sources = True
    of_class = batch.review(batch.set_template_aside(rows.loc[members]), by_model=False)
    rows = pd.concat([of_class, rows.loc[others]])
    for at, flags in untrained_flags(rows.loc[others], batch.pack).items():
        batch.reviews[at].add(*flags)
    order = [*members, *others]
    batch.finish()
    reviews, rows = [batch.reviews[at] for at in order], with_kinds(rows.reset_index(drop=True))

    in_class = np.arange(len(order)) < len(members)
    placed = np.array([not review.has(*NOT_COMPARABLE) for review in reviews], bool)
    sound = placed & in_class & np.array([not review.has("repeated") for review in reviews], bool)
    originals = _originals(len(order), [(members.index(a), members.index(b)) for a, b in batch.copies], sound)
    reference = sound & (originals == np.arange(len(order)))

    usable = in_class & np.array([has_grounds(review.flags) for review in reviews], bool)
    prompt = batch.assignment.prompt
    model = model_start(batch.model, rows, usable, batch.pack, prompt) if batch.model else None
    known = reference & np.isfinite(model.expected) if model else np.zeros(0)
    unfit = batch.model is not None and 2 * known.sum() <= reference.sum()
    return ClassComparison(
        reviews[: len(members)],
        [review.id for review in reviews],
        [batch.names[at] for at in order],
        [batch.divided(at).text for at in order],
        rows,
        placed,
        reference,
        originals,
        batch.without_spelling,
        batch.extractor.encoder.ready_model if batch.extractor.encoder else None,
        None if unfit else model,
        unfit,
    )


def _originals(count: int, copies: Sequence[tuple[int, int]], sound: Mask) -> Ints:
    """The first sound draft of each connected set of near copies stands for it."""
    originals = np.arange(count)
    for copy, other in copies:
        if sound[copy] and sound[other]:
            first, second = sorted((originals[copy], originals[other]))
            originals[originals == second] = first
    return originals
