"""One teacher's workspace: her stored work, and what betyg makes of it."""

import time
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from betyg.review.review import Review
from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.results import ClassReview
from betyg.review.suggesting.suggestions import review_class
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.store.workspace.database import Database, WorkspaceTrouble
from betyg.store.workspace.records import Preferences
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.adding.uploads import WaitingUpload
from betyg.workspace.analyst import Analyst, Means
from betyg.workspace.background import BackgroundWork, ClassWork, Proofread, WorkDropped, log
from betyg.workspace.binder import Binder
from betyg.workspace.naming import Masking, Naming, class_masking

BACKUP_SECONDS = 5 * 60
ATTEMPTS = 3
"""An export begins its analysis again if another tab changes the assignment meanwhile."""


@dataclass(frozen=True)
class Unfinished:
    done: int
    total: int
    failed: bool = False


@dataclass(frozen=True)
class ClassResult:
    reviews: dict[str, Review] = field(default_factory=dict)
    """By draft. Empty for as long as it is `unfinished`."""
    unfinished: Unfinished | None = None
    suggestions: ClassReview | None = None
    """None also where they are switched off."""
    by_model: frozenset[str] = frozenset()
    """The drafts whose suggestion starts from the model's grade."""
    refining: Unfinished | None = None
    """How far the encoder has come, if these are from before it."""

    @property
    def is_working(self) -> bool:
        return any(work and not work.failed for work in (self.unfinished, self.refining))


class Workspace:
    def __init__(self, database: Database, analyst: Analyst, *, temporary: bool = False) -> None:
        self.store = Store(database)
        self.analyst = analyst
        self.background = BackgroundWork(self.store, analyst)
        self.temporary = temporary
        self.uploads: dict[str, WaitingUpload] = {}
        """Those that wait for her confirmation, in memory only."""
        self._preferences = Preferences()
        self._masking: tuple[object, Masking | None] = None, None
        """The latest assignment's, with what it was made from."""
        self._backup_due = 0.0

    def preferences(self) -> Preferences:
        """As they last were, if they can't be read now."""
        with suppress(WorkspaceTrouble):
            self._preferences = self.store.preferences()
        return self._preferences

    def phrases(self) -> Phrases:
        """In the page's language, which is the essays' until she has chosen."""
        return Phrases(self.preferences().language or self.analyst.language)

    def suggests(self) -> bool:
        return self.analyst.suggestions_allowed and self.preferences().suggestions

    def means(self, assignment: Assignment) -> Means:
        with_model = self.suggests() and self.analyst.model_for(assignment) is not None
        return Means(assignment.language, with_model, self.uses_encoder())

    def uses_encoder(self) -> bool:
        encoder, is_wanted = self.analyst.encoder, bool(self.preferences().encoder) and not self.temporary
        return encoder.is_given or (is_wanted and encoder.is_usable())

    def naming(self, binder: Binder, *, hidden: bool | None = None) -> Naming:
        """By default, names are hidden if she has chosen so."""
        hidden = self.preferences().hide_names if hidden is None else hidden
        if not hidden:
            return Naming(binder, self.phrases())
        key = (binder.assignment.language, tuple(binder.pupils.values()), tuple(binder.drafts))
        known, masking = self._masking
        if masking is None or known != key:
            masking = class_masking(key[1], binder.drafts.values(), self.analyst.pack(key[0]))
            self._masking = key, masking
        return Naming(binder, self.phrases(), masking)

    def result(self, binder: Binder, patience: float) -> ClassResult:
        """What is known after at most `patience` seconds, by the same steps as `betyg.suggest`."""
        if not binder.essays:
            return ClassResult()
        work = self.background.class_work(binder, self.means(binder.assignment))
        progress = Unfinished(work.done, work.total)
        if not is_done(work.first, patience) or isinstance(work.first.exception(), WorkDropped):
            return ClassResult(unfinished=progress)
        if (comparison := _best_so_far(work)) is None:
            return ClassResult(unfinished=replace(progress, failed=True))
        is_refining = self.means(binder.assignment).with_encoder and not work.best.done()
        return replace(self._reviewed(binder, comparison), refining=progress if is_refining else None)

    def finished_result(self, binder: Binder) -> ClassResult:
        """Waits for the analysis. If that fails, the result is empty."""
        comparison = self._finished_comparison(binder)
        return self._reviewed(binder, comparison) if comparison else ClassResult()

    def finished_proofreading(self, binder: Binder, draft: Draft, *, in_class: bool) -> Proofread:
        """Only `in_class` can its stray passages be told."""
        work = self.background.proofread(binder.assignment, draft, self.means(binder.assignment))
        proofread = Proofread() if work.exception() else work.result()
        comparison = self._finished_comparison(binder, refined=False) if in_class else None
        review = (
            next((review for review in comparison.reviews if review.id == draft.id), None)
            if comparison
            else None
        )
        return proofread.divided_as(review.passages) if review else proofread

    def _finished_comparison(self, binder: Binder, *, refined: bool = True) -> ClassComparison | None:
        if not binder.essays:
            return None
        for _ in range(ATTEMPTS):
            work = self.background.class_work(binder, self.means(binder.assignment))
            if not isinstance((work.best if refined else work.first).exception(), WorkDropped):
                break
        return _best_so_far(work)

    def _reviewed(self, binder: Binder, comparison: ClassComparison) -> ClassResult:
        if not self.suggests():
            return ClassResult({review.id: review for review in comparison.reviews})
        finals = [binder.final(essay.draft) for essay in (*binder.essays, *binder.examples)]
        looked_at = [final.draft for final in finals if final.grade and final.looked_again == final.grade]
        try:
            suggestions = review_class(comparison, binder.assignment, finals, looked_at=looked_at)
        except Exception:  # She can grade and export without them.
            log.exception("The suggestions failed.")
            return ClassResult(unfinished=Unfinished(len(finals), len(finals), failed=True))
        by_model = [
            final.draft for final, is_placed in zip(finals, comparison.placed, strict=True) if is_placed
        ]
        reviews = {review.id: review for review in suggestions.reviews}
        return ClassResult(reviews, None, suggestions, frozenset(by_model if comparison.model else ()))

    def back_up_if_due(self, *, now: bool = False) -> None:
        """A workspace that can't be backed up is in a trouble that she is told of when she uses it."""
        backups = self.store.database.backups
        if backups and (now or time.monotonic() >= self._backup_due):
            with suppress(WorkspaceTrouble):
                if self.store.revision() != backups.setting("revision") and self.store.holds_work():
                    self._backup_due = time.monotonic() + BACKUP_SECONDS
                    self.store.database.back_up()

    def forget(self) -> None:
        """Let go of all that is held in memory from her texts."""
        self.background.forget()
        self.uploads.clear()
        self._masking = None, None
        self._backup_due = 0.0

    def close(self) -> None:
        self.background.forget()
        self.back_up_if_due(now=True)
        self.store.database.close()


def _best_so_far(work: ClassWork) -> ClassComparison | None:
    return next(
        (done.result() for done in (work.best, work.first) if done.done() and not done.exception()), None
    )


def is_done(work: Future[Any], patience: float) -> bool:
    return bool(wait([work], max(patience, 0)).done)
