"""The way in for a caller that keeps each step's result, as the page does."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from importlib.metadata import version
from typing import TYPE_CHECKING

import pandas as pd

from betyg.notices import Steps
from betyg.options import AnalysisOptions
from betyg.review.batch import Batch
from betyg.review.rows import FINDINGS, extractor_for, findings_in, findings_to_cell
from betyg.review.strays import Span
from betyg.review.suggesting.comparison import ClassComparison, compare_class
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.wording import Phrases
from featurizer.checker import Finding
from featurizer.pack import load_pack
from featurizer.passages.dividing import divide
from featurizer.passages.passage import Passage

if TYPE_CHECKING:
    from betyg.model.model import Model
    from betyg.review.explanation import Explanation


class Reviewer:
    """For drafts in one language. Hunspell isn't safe in threads, so use it from one at a time."""

    def __init__(self, options: AnalysisOptions, model: "Model | None" = None) -> None:
        self.model = model
        self.extractor = extractor_for(options, model, for_class=True)
        self.encoder = self.extractor.encoder
        self.pack = load_pack(self.extractor.lang)
        self.language = self.pack.language

    def fingerprint(self, assignment: Assignment) -> str:
        """A stored row is good for as long as this stays the same."""
        return hashlib.sha256(repr((self._made_by, assignment.task)).encode()).hexdigest()[:32]

    @cached_property
    def _made_by(self) -> object:
        extractor, trained = self.extractor, self.model.prompt_models.values() if self.model else ()
        salts = [own.norms.digests and own.norms.digests.salt for own in trained]
        columns = [*extractor.features, *extractor.content]
        return version("betyg"), sorted(extractor.provenance().items()), columns, bool(self.model), salts

    def analyse(
        self,
        drafts: Sequence[Draft],
        assignment: Assignment,
        steps: Steps | None = None,
        *,
        findings: bool = False,
    ) -> pd.DataFrame:
        """The slow step: a row a draft, which with `findings` holds those too."""
        rows = Batch(drafts, assignment, self.extractor, self.model).analyse(range(len(drafts)), steps)
        if findings:
            cells = [findings_to_cell(self.findings(draft, assignment)) for draft in drafts]
            rows[FINDINGS] = pd.Series(cells, rows.index, object)
        return rows

    def compare(
        self,
        drafts: Sequence[Draft],
        rows: pd.DataFrame,
        assignment: Assignment,
        *,
        names: Sequence[str] | None = None,
        examples: Collection[str] = (),
        belonging: Mapping[str, Sequence[Span]] | None = None,
        without_spelling: Collection[str] = (),
    ) -> ClassComparison:
        """The step that takes the whole class but no grade. `examples` are the ids of example texts."""
        batch = Batch(
            drafts,
            assignment,
            self.extractor,
            self.model,
            names or (),
            belonging=belonging or {},
            without_spelling=without_spelling,
        )
        return compare_class(batch, rows.reset_index(drop=True), examples)

    def passages(self, draft: Draft, assignment: Assignment) -> tuple[Passage, ...]:
        """All but the stray ones, which only `compare` can find."""
        return divide(draft.text, self.pack, draft.styles, assignment.task).passages

    def findings(self, draft: Draft, assignment: Assignment) -> list[Finding]:
        return findings_in(divide(draft.text, self.pack, draft.styles, assignment.task), self.extractor)

    def explain(
        self, draft: Draft, assignment: Assignment, say: Phrases, passages: Sequence[Passage] | None = None
    ) -> "Explanation":
        """The model's own reasons. With the `passages` of the draft's review, just those are set aside."""
        from betyg.review.explanation import explain
        from betyg.review.scoring import score_batch

        if self.model is None:
            raise ValueError("Only a model's grades can be explained.")
        batch = Batch([draft], assignment, self.extractor, self.model)
        if passages is not None:
            batch.settle_passages(0, passages)
        (review,) = score_batch(batch, explained=lambda _: True)
        return explain(self.model, review, say)
