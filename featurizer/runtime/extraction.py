"""Streams essays through the cache and the workers. Only this process touches the cache."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from itertools import compress, islice
from pathlib import Path

from featurizer.annotation.conventions import conventions
from featurizer.annotation.document import Document, EssayText
from featurizer.runtime.cache import QUICK_ENTRIES, CacheStore, trim
from featurizer.runtime.packing import pack_arrays, unpack_arrays
from featurizer.runtime.stamps import annotation_stamp, feature_stamp, spelling_stamp
from featurizer.runtime.worker import Row, Worker, WorkItem, WorkResult, run_batch

Essays = Sequence[EssayText]
Progress = Callable[[int, int], None]

BATCH_CHARACTERS = 40_000
"""About a third of a second of work: sending it costs little, and no worker is long left alone at the end."""
BATCHES_IN_FLIGHT = 100
"""For each job. It bounds the results that can pile up before a slow reader."""
WORTH_WORKERS = 250_000
"""Fewer characters than this are done before a worker process has started."""


def _size(essay: EssayText) -> int:
    return len(essay if isinstance(essay, str) else essay.text) + 100


def _batches(tasks: Iterable[WorkItem]) -> Iterator[list[WorkItem]]:
    batch, size = [], 0
    for task in tasks:
        batch.append(task)
        size += _size(task.essay)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _jobs(wanted: int | None, essays: Essays) -> int:
    """A cluster that the caller has set as joblib's backend is always used; processes only if they pay."""
    is_worth_workers = wanted != 1 and sum(map(_size, essays)) >= WORTH_WORKERS
    if not is_worth_workers and "joblib" not in sys.modules:
        return 1
    from joblib.parallel import effective_n_jobs, get_active_backend

    backend, _ = get_active_backend()
    if getattr(backend, "client", None) is not None:
        return max(2, effective_n_jobs(-1))
    return effective_n_jobs(wanted) if is_worth_workers else 1


class _Cached:
    """What a cache folder holds for one worker's settings. An essay that comes annotated is never in it."""

    def __init__(self, folder: Path, worker: Worker) -> None:
        pack, settings = worker.pack, worker.settings
        splitting = pack.digest("tokens.toml", "tags.toml"), settings.pretokenized, settings.feature_version
        tagging = repr((worker.annotator.fingerprint, *splitting))
        columns = repr((tagging, str(pack.path), settings.features, settings.content))
        self.folder = folder
        self._annotator = worker.annotator
        self._rows = CacheStore(folder, "features", columns, feature_stamp() + pack.whole_fingerprint)
        stamp = annotation_stamp() + repr([sorted(words) for words in astuple(conventions(pack))])
        self._one_line = CacheStore(folder, "annotations", tagging, stamp)
        # The tokeniser asks the dictionary about a word that a line break parts.
        spelling = spelling_stamp() + pack.digest("spelling.*")
        self._lines = CacheStore(folder, "annotations", tagging, stamp + spelling)

    def row(self, essay: EssayText) -> Row | None:
        stored = None if isinstance(essay, Document) else self._rows.get(repr(essay))
        return unpack_arrays(stored) if stored else None

    def keep_row(self, essay: EssayText, row: Row) -> None:
        if not isinstance(essay, Document):
            self._rows.put(repr(essay), pack_arrays(row))

    def annotation(self, essay: EssayText) -> bytes | None:
        if isinstance(essay, Document):
            return None
        text = self._annotator.tagged_text(essay)
        return self._annotations(text).get(text)

    def keep_annotation(self, essay: EssayText, annotation: bytes | None) -> None:
        if annotation and not isinstance(essay, Document):
            text = self._annotator.tagged_text(essay)
            self._annotations(text).put(text, annotation)

    def _annotations(self, text: str) -> CacheStore:
        return self._lines if len(text.splitlines()) > 1 else self._one_line


class Extraction:
    def __init__(self, worker: Worker, cache: Path | None, jobs: int | None) -> None:
        self._worker = worker
        self._jobs = jobs
        self._cache = None if cache is None else _Cached(cache, worker)

    def rows(self, essays: Essays) -> Iterator[tuple[int, Row]]:
        """Each essay's position and row: first those that the cache has, then the others."""
        missing = []
        for position, essay in enumerate(essays):
            if self._cache and (row := self._cache.row(essay)):
                yield position, row
            else:
                missing.append(position)
        left = [essays[position] for position in missing]
        for position, essay, result in zip(missing, left, self._run(left, bool(self._cache)), strict=True):
            if self._cache:
                self._cache.keep_annotation(essay, result.annotation)
                self._cache.keep_row(essay, result.row)
            yield position, result.row
        self._trim(len(missing))

    def documents(self, essays: Essays) -> Iterator[Document]:
        """In order. The worker should have no features to compute."""
        is_new = [not isinstance(essay, Document) and not self._task(essay).annotation for essay in essays]
        results = self._run(list(compress(essays, is_new)), True)
        for essay, new in zip(essays, is_new, strict=True):
            task = WorkItem(essay, next(results).annotation) if new else self._task(essay)
            if new and self._cache:
                self._cache.keep_annotation(*task)
            yield self._worker.document(task)
        next(results, None)  # Lets joblib see its work end, and not take it for abandoned.
        self._trim(sum(is_new))

    def _trim(self, added: int) -> None:
        if self._cache:
            trim(self._cache.folder, at_once=added > QUICK_ENTRIES)

    def _task(self, essay: EssayText) -> WorkItem:
        return WorkItem(essay, self._cache.annotation(essay) if self._cache else None)

    def _run(self, essays: Essays, keep_annotations: bool) -> Iterator[WorkResult]:
        tasks = map(self._task, essays)
        jobs = _jobs(self._jobs, essays) if essays else 1
        if jobs == 1:
            yield from (self._worker.run(task, keep_annotations) for task in tasks)
            return
        from joblib import delayed

        from betyg_common.watchdog import parallel

        order, batches = self._worker.order(), _batches(tasks)
        with parallel(jobs, return_as="generator", batch_size=1) as workers:
            while window := list(islice(batches, BATCHES_IN_FLIGHT * jobs)):
                for results in workers(
                    delayed(run_batch)(order, batch, keep_annotations) for batch in window
                ):
                    yield from results
