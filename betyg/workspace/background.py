"""One workspace's analyses. They are started when first asked for, and she can read and grade meanwhile."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Lock

from betyg.model.model import Model
from betyg.review.reasons import Explanation
from betyg.review.suggesting.comparison import ClassComparison
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.analyst import TEXT_THREAD, Analyst, usable_text
from featurizer.checker import Finding

ESSAYS_A_TURN = 4
"""Between turns, the progress is stored and the marks of the essay that she is reading get their chance."""
COMPARISONS_KEPT, EXPLANATIONS_KEPT, FINDINGS_KEPT = 4, 100, 2000
"""A few open tabs, an evening's essays, and twice the largest assignment."""
PATIENCE_SECONDS = 0.15
"""Work that is done sooner than this is waited for, which spares the page a flicker."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Unfinished:
    done: int
    total: int
    failed: bool = False


class BackgroundWork:
    def __init__(self, store: Store, analyst: Analyst) -> None:
        self._store, self._analyst = store, analyst
        self._lock = Lock()
        self._analysing: dict[tuple[int, str], Future[None]] = {}
        self._comparisons: dict[object, Future[ClassComparison]] = {}
        self._findings: dict[object, Future[list[Finding]]] = {}
        self._explanations: dict[object, Future[Explanation]] = {}

    def comparison(
        self, assignment: StoredAssignment, essays: Sequence[StoredEssay], names: Sequence[str]
    ) -> ClassComparison | Unfinished:
        """What the suggestions are made from. It doesn't depend on the grades, so it is kept."""
        versions = tuple((essay.id, essay.version) for essay in essays)
        key = (versions, tuple(names), assignment.task, assignment.language, assignment.prompt)
        fingerprint = self._analyst.fingerprint(assignment.language)
        with self._lock:
            if (comparing := self._comparisons.get(key)) is None:
                stored = self._store.analyses(assignment.id, fingerprint)
                if missing := [essay for essay in essays if (essay.id, essay.version) not in stored]:
                    failed = self._start_analysis(assignment, missing, fingerprint)
                    return Unfinished(len(essays) - len(missing), len(essays), failed)
                features = [stored[version] for version in versions]
                comparing = TEXT_THREAD.submit(self._analyst.compare, assignment, essays, names, features)
                _keep(self._comparisons, key, comparing, COMPARISONS_KEPT)
        if not is_done_soon(comparing) or comparing.exception():
            return Unfinished(len(essays), len(essays), comparing.done() and bool(comparing.exception()))
        return comparing.result()

    def _start_analysis(
        self, assignment: StoredAssignment, missing: list[StoredEssay], fingerprint: str
    ) -> bool:
        """Unless it is under way. Returns whether it has failed, and then the next call tries again."""
        key = (assignment.id, fingerprint)
        if (turn := self._analysing.get(key)) and turn.done() and turn.exception():
            del self._analysing[key]
            return True
        if turn is None or turn.done():
            self._queue_turn(assignment, missing, fingerprint)
        return False

    def _queue_turn(self, assignment: StoredAssignment, essays: list[StoredEssay], fingerprint: str) -> None:
        key, now, later = (assignment.id, fingerprint), essays[:ESSAYS_A_TURN], essays[ESSAYS_A_TURN:]

        def analyse() -> None:
            features = self._analyst.features([usable_text(essay) for essay in now], assignment.language)
            with self._lock:
                if key not in self._analysing:  # Forgotten meanwhile.
                    return
                with self._store.changing():
                    for essay, row in zip(now, features, strict=True):
                        self._store.put_analysis(essay, fingerprint, row)
                if later:
                    self._queue_turn(assignment, later, fingerprint)

        self._analysing[key] = TEXT_THREAD.submit(analyse)
        self._analysing[key].add_done_callback(_log_failure)

    def findings(self, essay: StoredEssay, language: str) -> Future[list[Finding]]:
        key = (essay.id, essay.version, language)
        with self._lock:
            if key not in self._findings:
                checking = TEXT_THREAD.submit(self._analyst.findings, usable_text(essay), language)
                _keep(self._findings, key, checking, FINDINGS_KEPT)
            return self._findings[key]

    def explanation(self, model: Model, essay: StoredEssay, prompt: str, say: Phrases) -> Future[Explanation]:
        key = (essay.id, essay.version, prompt, say.language)
        with self._lock:
            if key not in self._explanations:
                explaining = TEXT_THREAD.submit(self._analyst.explanation, model, essay.text, prompt, say)
                _keep(self._explanations, key, explaining, EXPLANATIONS_KEPT)
            return self._explanations[key]

    def class_findings(
        self, essays: Sequence[StoredEssay], language: str
    ) -> list[list[Finding]] | Unfinished:
        """The first ones that are missing are queued, so ask again for as long as it is unfinished."""
        done: list[list[Finding]] = []
        for position, essay in enumerate(essays):
            checking = self.findings(essay, language)
            if not checking.done():
                for following in essays[position : position + 2 * ESSAYS_A_TURN]:
                    self.findings(following, language)
                return Unfinished(position, len(essays))
            if checking.exception():
                return Unfinished(position, len(essays), failed=True)
            done.append(checking.result())
        return done

    def forget(self) -> None:
        """Stop the work that waits, and let go of all that was worked out from the texts."""
        with self._lock:
            for futures in (self._analysing, self._comparisons, self._findings, self._explanations):
                futures.clear()


def _keep(kept: dict[object, Future], key: object, work: Future, most: int) -> None:
    work.add_done_callback(_log_failure)
    kept[key] = work
    if len(kept) > most:
        del kept[next(iter(kept))]


def is_done_soon(work: Future) -> bool:
    try:
        work.exception(PATIENCE_SECONDS)
    except TimeoutError:
        return False
    return True


def _log_failure(work: Future) -> None:
    if error := work.exception():
        log.error("The analysis of an assignment failed.", exc_info=error)
