"""One workspace's analyses. They are started when first asked for, and she can read and grade meanwhile.

The encoder is slow, so all is first done without it. What it gives then takes the place of that.
"""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from betyg.review.explanation import Explanation
from betyg.review.rows import findings_in_cell, findings_to_cell, rows_from_bytes, rows_to_bytes
from betyg.review.suggesting.comparison import ClassComparison
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from betyg.store.workspace.database import WorkspaceTrouble
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.analyst import TEXT_THREAD, Analyst, Means
from betyg.workspace.binder import Binder
from featurizer.checker.finding import Finding
from featurizer.passages.passage import Passage

Result = TypeVar("Result")

DRAFTS_A_TURN = 3
"""Between turns, the essay that she is reading gets its chance. The encoder takes one draft a turn."""
CLASSES_KEPT, RESULTS_KEPT = 4, 4000
"""A few open tabs, and twice the findings of the largest assignment."""

log = logging.getLogger(__name__)


class Proofread(NamedTuple):
    passages: tuple[Passage, ...] = ()
    findings: Sequence[Finding] = ()
    is_checked: bool = False

    def divided_as(self, passages: tuple[Passage, ...]) -> Self:
        """With the stray passages that only the class can tell, and without the findings in them."""
        stray = [passage for passage in passages if passage.kind == "stray"]
        findings = [
            found for found in self.findings if not any(start <= found.start < end for start, end, _ in stray)
        ]
        return self._replace(passages=passages, findings=findings)


@dataclass
class ClassWork:
    """The analysis of an assignment's drafts, and their comparison."""

    key: object
    total: int
    done: int = 0
    first: Future[ClassComparison] = field(default_factory=Future)
    best: Future[ClassComparison] = field(default_factory=Future)
    """The same as `first`, unless there is an encoder."""
    is_dropped: bool = False


class BackgroundWork:
    def __init__(self, store: Store, analyst: Analyst) -> None:
        self._store, self._analyst = store, analyst
        self._lock = Lock()
        self._classes: dict[str, ClassWork] = {}
        self._results: dict[object, Future[Any]] = {}

    def class_work(self, binder: Binder, means: Means) -> ClassWork:
        """It depends on neither grades nor names, so it is kept. Its flags call a draft by its id."""
        assignment = binder.assignment
        drafts = [
            (essay.draft, binder.own(essay.draft).belongs, binder.is_without_spelling(essay))
            for essay in (*binder.essays, *binder.examples)
        ]
        key = (drafts, means, assignment.task, assignment.sources, assignment.prompt)
        with self._lock:
            work = self._classes.pop(assignment.id, None) or ClassWork(None, 0)
            if work.key != key:
                work.is_dropped = True
                work = ClassWork(key, len(drafts))
                TEXT_THREAD.submit(_take_turn, work, self._turns(work, binder, means))
            self._classes[assignment.id] = work
            if len(self._classes) > CLASSES_KEPT:
                self._classes.pop(next(iter(self._classes))).is_dropped = True
        return work

    def _turns(self, work: ClassWork, binder: Binder, means: Means) -> Iterator[None]:
        stages = list(dict.fromkeys([means.without_encoder, means]))
        for stage in stages:
            comparison = yield from self._compared(work, binder, stage)
            if not work.first.done():
                work.first.set_result(comparison)
        work.best.set_result(comparison)
        for stage in stages:
            for essay in binder.essays:
                self.proofread(binder.assignment, binder.drafts[essay.draft], stage)
                yield

    def _compared(
        self, work: ClassWork, binder: Binder, means: Means
    ) -> Generator[None, None, ClassComparison]:
        assignment, reviewer = binder.assignment, self._analyst.reviewer(means)
        drafts = [binder.drafts[essay.draft] for essay in (*binder.essays, *binder.examples)]
        made_by = ("row" + "+encoder" * means.with_encoder, reviewer.fingerprint(assignment))
        rows = {draft.id: row for draft in drafts if (row := self._stored(draft, made_by))}
        missing = [draft for draft in drafts if draft.id not in rows]
        size = 1 if means.with_encoder else DRAFTS_A_TURN
        for start in range(0, len(missing), size):
            work.done, some = len(rows), missing[start : start + size]
            yield
            made = rows_to_bytes(reviewer.analyse(some, assignment))
            rows |= self._keep({draft.id: row for draft, row in zip(some, made, strict=True)}, made_by)
        work.done = len(rows)
        yield
        return reviewer.compare(
            drafts,
            rows_from_bytes([rows[draft.id] for draft in drafts]),
            assignment,
            names=[draft.id for draft in drafts],
            examples=[essay.draft for essay in binder.examples],
            without_spelling=[essay.draft for essay in binder.essays if binder.is_without_spelling(essay)],
            belonging={draft.id: spans for draft in drafts if (spans := binder.own(draft.id).belongs)},
        )

    def proofread(self, assignment: Assignment, draft: Draft, means: Means) -> Future[Proofread]:
        """One draft, ahead of the rest of its class."""

        def work() -> Proofread:
            if not draft.text:
                return Proofread()
            reviewer = self._analyst.reviewer(means)
            made_by = ("findings" + "+encoder" * means.with_encoder, reviewer.fingerprint(assignment))
            if (stored := self._stored(draft, made_by)) is None:
                stored = findings_to_cell(reviewer.findings(draft, assignment)).tobytes()
                self._keep({draft.id: stored}, made_by)
            return Proofread(
                reviewer.passages(draft, assignment), findings_in_cell(np.frombuffer(stored, np.uint8)), True
            )

        return self._once((draft.id, means, assignment.task), work)

    def proofread_so_far(self, assignment: Assignment, draft: Draft, means: Means) -> Proofread | None:
        """The best that is done. It starts nothing."""
        for stage in (means, means.without_encoder):
            work = self._results.get((draft.id, stage, assignment.task))
            if work and work.done():
                return Proofread() if work.exception() else work.result()
        return None

    def explanation(
        self, assignment: Assignment, draft: Draft, means: Means, passages: tuple[Passage, ...], say: Phrases
    ) -> Future[Explanation]:
        key = (draft.id, means, assignment.prompt, passages, say.language)
        return self._once(
            key, lambda: self._analyst.reviewer(means).explain(draft, assignment, say, passages)
        )

    def forget(self) -> None:
        """Stop the work that waits, and let go of all that was worked out from the texts."""
        with self._lock:
            for work in self._classes.values():
                work.is_dropped = True
            self._classes.clear()
            self._results.clear()

    def _once(self, key: object, work: Callable[[], Result]) -> Future[Result]:
        """The work is queued, unless there is a result under this key."""
        with self._lock:
            if key not in self._results:
                self._results[key] = TEXT_THREAD.submit(work)
                self._results[key].add_done_callback(lambda done: _log_failure(done.exception()))
                if len(self._results) > RESULTS_KEPT:
                    del self._results[next(iter(self._results))]
            return self._results[key]

    # An analysis can be made again, so a workspace that can't keep it is no reason to fail.

    def _stored(self, draft: Draft, made_by: tuple[str, str]) -> bytes | None:
        with suppress(WorkspaceTrouble):
            return self._store.analysis(draft.id, *made_by)
        return None

    def _keep(self, by_draft: dict[str, bytes], made_by: tuple[str, str]) -> dict[str, bytes]:
        with suppress(WorkspaceTrouble):
            self._store.put_analyses(by_draft, *made_by)
        return by_draft


class WorkDropped(Exception):
    """The assignment has changed since the work began."""


def _take_turn(work: ClassWork, turns: Iterator[None]) -> None:
    try:
        if work.is_dropped:
            raise WorkDropped
        next(turns)
        TEXT_THREAD.submit(_take_turn, work, turns)
    except StopIteration:
        pass
    except Exception as error:
        for waiting in (work.first, work.best):
            if not waiting.done():
                waiting.set_exception(error)
        # At exit, the thread takes no more work.
        _log_failure(None if work.is_dropped or "shutdown" in str(error) else error)


def _log_failure(error: BaseException | None) -> None:
    if error:
        log.error("An analysis failed.", exc_info=error)
