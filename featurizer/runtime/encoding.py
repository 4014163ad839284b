"""Annotated essays in; a vector for each essay and sentence, and a source of findings, out."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from featurizer.annotation.document import Document
from featurizer.checker.encoded.finder import sources_with
from featurizer.checker.proofreading import FindingSource
from featurizer.pack import Pack
from featurizer.representations.encoder.adapter import Adapter, adapted_languages, shipped_adapter
from featurizer.representations.encoder.errors import EncoderError
from featurizer.representations.encoder.hub import DEFAULT_NAME
from featurizer.representations.encoder.ready import ReadyModel, ready_model
from featurizer.representations.encoder.source import EncoderFiles
from featurizer.runtime.cache import CacheStore
from featurizer.runtime.error_reading import AdaptedReader
from featurizer.runtime.packing import pack_arrays, unpack_arrays

if TYPE_CHECKING:
    from featurizer.representations.encoder.adapted import AdaptedNetwork
    from featurizer.representations.encoder.reader import WindowReader

PRECISIONS = ("int8", "float32")
DEPTH = 7 / 12
"""The layer that the vectors come from, as a share of all."""
ENCODING_VERSION = 1
"""Raised by any change to the code that gives an essay other vectors."""
CACHE_KIND = "encodings"
RECENT_ESSAYS = 200
"""Kept in memory, at about 50 kB each."""

Progress = Callable[[int], None]
"""Called with the number of essays done."""

_loading, _remembering = Lock(), Lock()


class EncodedEssay(NamedTuple):
    sentence_vectors: np.ndarray
    """For each sentence, the mean of its subwords' states."""
    sentence_sizes: np.ndarray
    """Each sentence's number of subwords."""

    @property
    def sentence_shares(self) -> np.ndarray:
        return np.asarray(self.sentence_sizes / self.sentence_sizes.sum(), np.float32)

    @property
    def vector(self) -> np.ndarray | None:
        """The mean over all its subwords, or None for an essay without any."""
        weighted = self.sentence_shares[:, None] * self.sentence_vectors
        return weighted.sum(axis=0) if len(weighted) else None


@dataclass(frozen=True)
class Encoder:
    """Made by `load_encoder`. A network is loaded once a process, when an essay isn't in the cache.

    A result depends neither on other essays nor on `jobs`.
    """

    files: EncoderFiles
    precision: str = "int8"
    cache: Path | None = None
    jobs: int | None = 1
    _recent: dict[bytes, EncodedEssay] = field(default_factory=dict, init=False, repr=False, compare=False)
    """By the essay's digest. With no cache on disk, a class is still encoded once for all its uses."""

    def provenance(self) -> dict[str, str]:
        """What a model records, and `encoder_of_model` takes."""
        return {
            "encoder": self.files.name,
            "encoder_fingerprint": self.files.fingerprint,
            "encoder_precision": self.precision,
        }

    def encode(
        self, documents: Iterable[Document], progress: Progress | None = None
    ) -> Iterator[EncodedEssay]:
        store = self._store("vectors")

        def encoded(document: Document) -> EncodedEssay:
            key = cache_key(document)
            if store and (stored := store.get(key)):
                return EncodedEssay(*unpack_arrays(stored))
            essay = self._remembered(document, key)
            if store:
                store.put(key, pack_arrays(essay))
            return essay

        for done, essay in enumerate(_in_threads(encoded, documents, self._threads()), start=1):
            if progress:
                progress(done)
            yield essay

    def vectors(
        self, documents: Iterable[Document], progress: Progress | None = None
    ) -> list[np.ndarray | None]:
        return [essay.vector for essay in self.encode(documents, progress)]

    @property
    def ready_model(self) -> ReadyModel | None:
        """Only the default encoder has one."""
        return ready_model(self.files.fingerprint)

    def finding_sources(self, pack: Pack) -> list[FindingSource] | None:
        """For `check`. None unless it has an adapter for the pack's language."""
        adapter = shipped_adapter(pack.language)
        if adapter is None or adapter.encoder != self.files.fingerprint:
            return None

        def network() -> "AdaptedNetwork":
            with _loading:
                return _adapted(self.files, adapter, self.precision)

        return sources_with(
            AdaptedReader(adapter, network, self._store(adapter.digest), self._threads()), pack
        )

    @property
    def layers(self) -> int:
        """How many are run for the vectors."""
        return max(1, round(DEPTH * self.files.layers))

    def reader(self) -> "WindowReader":
        with _loading:
            return _reader(self.files, self.layers, self.precision)

    def _threads(self) -> int:
        from joblib import cpu_count

        jobs = self.jobs or 1
        return jobs if jobs > 0 else max(1, cpu_count() + 1 + jobs)

    def _store(self, use: str) -> CacheStore | None:
        setting = f"{self.files.fingerprint} {self.precision} {use}"
        return CacheStore(self.cache, CACHE_KIND, setting, str(ENCODING_VERSION)) if self.cache else None

    def _remembered(self, document: Document, key: str) -> EncodedEssay:
        digest = hashlib.sha256(key.encode()).digest()
        found = self._recent.get(digest) or self._encoded(document)
        with _remembering:
            self._recent[digest] = found
            if len(self._recent) > RECENT_ESSAYS:
                del self._recent[next(iter(self._recent))]
        return found

    def _encoded(self, document: Document) -> EncodedEssay:
        reader = self.reader()
        sums = np.zeros((len(document.sentences), reader.width), np.float32)
        sizes = np.zeros(len(document.sentences), np.int32)
        for window in reader.read(document.sentences):
            sentences, starts, counts = np.unique(window.sentences, return_index=True, return_counts=True)
            sums[sentences] += np.add.reduceat(window.states, starts)
            sizes[sentences] += counts
        return EncodedEssay((sums / sizes.clip(1)[:, None]).astype(np.float16), sizes)


def cannot_proofread(name: str, pack: Pack) -> EncoderError:
    languages = adapted_languages()
    if pack.language not in languages:
        return EncoderError(
            f"The encoder finds errors in {' and '.join(languages)}, not in {pack.language}.",
            "other_language",
            known=languages,
            language=pack.language,
        )
    return EncoderError(
        f"Only the default encoder ({DEFAULT_NAME}) has been taught to find errors, and {name} is another.",
        "only_default",
        default=DEFAULT_NAME,
        name=name,
    )


def cache_key(document: Document) -> str:
    """All that the encoder reads of an essay."""
    return repr(
        [[(token.form, token.start, token.end) for token in tokens] for tokens, _ in document.sentences]
    )


@lru_cache(maxsize=1)
def _reader(files: EncoderFiles, layers: int, precision: str) -> "WindowReader":
    from featurizer.representations.encoder.reader import WindowReader

    return WindowReader(files.folder, layers, int8=precision == "int8")


@lru_cache(maxsize=1)
def _adapted(files: EncoderFiles, adapter: Adapter, precision: str) -> "AdaptedNetwork":
    from featurizer.representations.encoder.adapted import AdaptedNetwork

    return AdaptedNetwork(files.folder, adapter, int8=precision == "int8")


def _in_threads(
    work: Callable[[Document], EncodedEssay], documents: Iterable[Document], threads: int
) -> Iterator[EncodedEssay]:
    """In order, with few essays in flight. Threads share one network, where processes would each load it."""
    pool, running = ThreadPoolExecutor(threads), deque[Future[EncodedEssay]]()
    try:
        for document in documents:
            running.append(pool.submit(work, document))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
