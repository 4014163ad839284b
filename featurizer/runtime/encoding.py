"""Annotated essays in; a vector for each essay and sentence, and each token's odds of being wrong, out."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import tee
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from featurizer.annotation.document import Document
from featurizer.checker.blas import one_blas_thread
from featurizer.checker.second_opinion import joined_probabilities
from featurizer.pack import Pack
from featurizer.representations.encoder.error_head import ErrorHead, shipped_heads
from featurizer.representations.encoder.errors import EncoderError
from featurizer.representations.encoder.hub import DEFAULT_NAME
from featurizer.representations.encoder.ready import ReadyModel, ready_model
from featurizer.representations.encoder.source import EncoderFiles
from featurizer.runtime.cache import CacheStore
from featurizer.runtime.packing import pack_arrays, unpack_arrays

if TYPE_CHECKING:
    from featurizer.representations.encoder.reader import WindowReader

PRECISIONS = ("int8", "float32")
LAYER_DEPTHS = (5 / 12, 7 / 12)
"""The layers that are read, as shares of all. Vectors come from the last, and error heads read both."""
ENCODING_VERSION = 1
"""Raised by any change to the code that gives an essay other vectors."""
CACHE_KIND = "encodings"
RECENT_ESSAYS = 200
"""Kept in memory, at about 50 kB each."""

Progress = Callable[[int], None]
"""Called with the number of essays done."""

Results = dict[str, list[np.ndarray]]
"""An essay's arrays for each use: `vectors`, and each error head's digest."""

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
    """Made by `load_encoder`. The network is loaded once a process, when an essay isn't in the cache.

    One pass over an essay serves all its uses. The result depends neither on other essays nor on `jobs`.
    """

    files: EncoderFiles
    precision: str = "int8"
    cache: Path | None = None
    jobs: int | None = 1
    _recent: dict[bytes, Results] = field(default_factory=dict, init=False, repr=False, compare=False)
    """By the essay's digest. With no cache on disk, a class is still encoded once for grades and marks."""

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
        return (EncodedEssay(*arrays) for arrays in self._results(documents, "vectors", progress))

    def vectors(
        self, documents: Iterable[Document], progress: Progress | None = None
    ) -> list[np.ndarray | None]:
        return [essay.vector for essay in self.encode(documents, progress)]

    @property
    def ready_model(self) -> ReadyModel | None:
        """Only the default encoder has one."""
        return ready_model(self.files.fingerprint)

    def has_error_head(self, pack: Pack) -> bool:
        return pack.language in self._heads()

    def error_log_odds(
        self, documents: Iterable[Document], pack: Pack, progress: Progress | None = None
    ) -> Iterator[np.ndarray]:
        """For each essay, the error head's log odds that each of its tokens is wrong."""
        head = self.error_head(pack)
        return (arrays[0] for arrays in self._results(documents, head.digest, progress))

    def error_probabilities(
        self, documents: Iterable[Document], pack: Pack, progress: Progress | None = None
    ) -> Iterator[np.ndarray]:
        """For each essay, the `second_opinion` for `check`: the error head's and the detector's together."""
        threshold, (ahead, behind) = self.error_head(pack).threshold, tee(documents)
        pairs = zip(self.error_log_odds(ahead, pack, progress), behind, strict=True)
        return (joined_probabilities(document, pack, log_odds - threshold) for log_odds, document in pairs)

    def error_head(self, pack: Pack) -> ErrorHead:
        if not self.has_error_head(pack):
            raise no_error_head(self.files.name, pack)
        return self._heads()[pack.language]

    @property
    def layers(self) -> tuple[int, ...]:
        """Those that are read, counted from 1. The network stops at the last of them."""
        return tuple(sorted({max(1, round(depth * self.files.layers)) for depth in LAYER_DEPTHS}))

    def reader(self) -> "WindowReader":
        with _loading:
            return _reader(self.files, self.layers, self.precision)

    def _heads(self) -> dict[str, ErrorHead]:
        return {head.language: head for head in shipped_heads() if head.encoder == self.files.fingerprint}

    def _stores(self) -> dict[str, CacheStore]:
        """An essay has one entry for its vectors, and one for each error head."""
        if self.cache is None:
            return {}
        setting = f"{self.files.fingerprint} {self.precision}"
        uses = ["vectors", *(head.digest for head in self._heads().values())]
        return {
            use: CacheStore(self.cache, CACHE_KIND, f"{setting} {use}", str(ENCODING_VERSION)) for use in uses
        }

    def _results(
        self, documents: Iterable[Document], use: str, progress: Progress | None
    ) -> Iterator[list[np.ndarray]]:
        stores = self._stores()

        def result(document: Document) -> list[np.ndarray]:
            key = cache_key(document)
            if stores and (stored := stores[use].get(key)):
                return unpack_arrays(stored)
            found = self._remembered(document, key)
            for name, store in stores.items():
                store.put(key, pack_arrays(found[name]))
            return found[use]

        with one_blas_thread():
            for done, arrays in enumerate(_in_threads(result, documents, self.jobs), start=1):
                if progress:
                    progress(done)
                yield arrays

    def _remembered(self, document: Document, key: str) -> Results:
        digest = hashlib.sha256(key.encode()).digest()
        found = self._recent.get(digest) or self._encoded(document)
        with _remembering:
            self._recent[digest] = found
            if len(self._recent) > RECENT_ESSAYS:
                del self._recent[next(iter(self._recent))]
        return found

    def _encoded(self, document: Document) -> Results:
        reader, heads = self.reader(), self._heads().values()
        sums = np.zeros((len(document.sentences), reader.width), np.float32)
        sizes = np.zeros(len(document.sentences), np.int32)
        log_odds = {head.digest: [np.empty(0, np.float32)] for head in heads}
        for window in reader.read(document.sentences):
            sentences, starts, counts = np.unique(window.sentences, return_index=True, return_counts=True)
            sums[sentences] += np.add.reduceat(window.states[-1], starts)
            sizes[sentences] += counts
            for head in heads:
                log_odds[head.digest].append(head.log_odds(*window.tokens()))
        means = (sums / sizes.clip(1)[:, None]).astype(np.float16)
        return {"vectors": [means, sizes]} | {use: [np.concatenate(parts)] for use, parts in log_odds.items()}


def no_error_head(name: str, pack: Pack) -> EncoderError:
    languages = [head.language for head in shipped_heads()]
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
        [[(token.form, token.start, token.end) for token in one.tokens] for one in document.sentences]
    )


@lru_cache(maxsize=1)
def _reader(files: EncoderFiles, layers: tuple[int, ...], precision: str) -> "WindowReader":
    from featurizer.representations.encoder.reader import WindowReader

    return WindowReader(files.folder, layers, int8=precision == "int8")


def _in_threads(
    work: Callable[[Document], list[np.ndarray]], documents: Iterable[Document], jobs: int | None
) -> Iterator[list[np.ndarray]]:
    """In order, with few essays in flight. Threads share one network, where processes would each load it."""
    from joblib import cpu_count

    threads = jobs if jobs and jobs > 0 else max(1, cpu_count() + 1 + jobs) if jobs else 1
    pool, running = ThreadPoolExecutor(threads), deque[Future[list[np.ndarray]]]()
    try:
        for document in documents:
            running.append(pool.submit(work, document))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
