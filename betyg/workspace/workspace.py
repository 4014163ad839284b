"""One teacher's workspace: her stored work, and the suggestions for it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.results import ClassSuggestions, EssaySuggestion
from betyg.review.suggesting.suggestions import suggest_grades
from betyg.store.workspace.database import Database
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.analyst import Analyst
from betyg.workspace.background import BackgroundWork, Unfinished
from classifiers.scale import Scale

WAITING_STEP_SECONDS = 0.05


@dataclass(frozen=True)
class ClassResult:
    """Either `unfinished`, or the comparison and the suggestions. A class with no essays has neither."""

    by_essay: Sequence[EssaySuggestion | None]
    unfinished: Unfinished | None = None
    comparison: ClassComparison | None = None
    suggestions: ClassSuggestions | None = None


class Workspace:
    def __init__(self, database: Database, analyst: Analyst, *, temporary: bool = False) -> None:
        self.store = Store(database)
        self.analyst = analyst
        self.background = BackgroundWork(self.store, analyst)
        self.temporary = temporary

    def phrases(self) -> Phrases:
        """In the page's language, which is the essays' until she has chosen."""
        return Phrases(self.store.preferences().language or self.analyst.language)

    def result(
        self, assignment: StoredAssignment, essays: Sequence[StoredEssay], names: Sequence[str]
    ) -> ClassResult:
        """What is known now, by the same steps as `betyg.suggest`. Warnings call the essays `names`."""
        if not essays:
            return ClassResult([])
        comparison = self.background.comparison(assignment, essays, names)
        if isinstance(comparison, Unfinished):
            return ClassResult([None] * len(essays), unfinished=comparison)
        suggestions = suggest_grades(
            comparison, [essay.grade for essay in essays], Scale.of(assignment.scale)
        )
        return ClassResult(suggestions.essays, None, comparison, suggestions)

    def finished_result(self, assignment: StoredAssignment) -> tuple[list[StoredEssay], ClassResult]:
        """Waits for the analysis. If that fails, there are no suggestions, and her grades still come out."""
        while True:
            essays = self.store.essays(assignment.id)
            result = self.result(assignment, essays, [essay.name for essay in essays])
            if result.unfinished is None or result.unfinished.failed:
                return essays, result
            time.sleep(WAITING_STEP_SECONDS)

    def erase_removed(self, assignment_id: int | None = None) -> None:
        self.store.erase_removed(assignment_id)
        self.background.forget()

    def erase_all(self) -> None:
        self.store.erase_all()
        self.background.forget()

    def close(self) -> None:
        self.background.forget()
        self.store.close()
