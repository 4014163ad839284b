"""Serves the checker with the adapted encoder's readings: in threads, and from the cache where it can."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from featurizer.checker.blas import one_blas_thread
from featurizer.checker.encoded.certainty import Calibration
from featurizer.checker.encoded.readings import Forms, Reading
from featurizer.representations.encoder.adapter import Adapter
from featurizer.runtime.cache import CacheStore
from featurizer.runtime.packing import pack_arrays, unpack_arrays

if TYPE_CHECKING:
    from featurizer.representations.encoder.adapted import AdaptedNetwork

RUN_TOKENS = 100
"""Sentences share a run of the network up to this size, beyond which attention costs more than is saved."""


@dataclass(frozen=True)
class AdaptedReader:
    """A call's result depends on its own sentences alone, and not on the number of threads."""

    adapter: Adapter
    network: Callable[[], "AdaptedNetwork"]
    """Called only for what isn't in the cache."""
    store: CacheStore | None
    threads: int

    @property
    def remedies(self) -> Sequence[str]:
        return self.adapter.remedies

    @property
    def calibration(self) -> Calibration:
        return self.adapter.calibration

    def read(self, sentences: Sequence[Forms]) -> list[Reading]:
        if not (distinct := list(dict.fromkeys(sentences))):
            return []
        cuts = np.cumsum(list(map(len, distinct)))[:-1]
        arrays = self._arrays("judge", distinct, lambda run: self.network().judge(run))
        readings = dict(
            zip(distinct, map(Reading, *(np.split(array, cuts) for array in arrays)), strict=True)
        )
        return [readings[forms] for forms in sentences]

    def guess(self, sentences: Sequence[Forms]) -> list[dict[str, float]]:
        if not sentences:
            return []
        numbers, chances = self._arrays("guess", sentences, lambda run: self.network().guess(run))
        return [
            {self.adapter.guesses[number]: chance for number, chance in zip(*row, strict=True)}
            for row in zip(numbers.tolist(), chances.tolist(), strict=True)
        ]

    def _arrays(
        self, use: str, sentences: Sequence[Forms], work: Callable[[list[Forms]], list[np.ndarray]]
    ) -> list[np.ndarray]:
        key = f"{use} {sentences!r}"
        if self.store and (stored := self.store.get(key)):
            return unpack_arrays(stored)
        with one_blas_thread(), ThreadPoolExecutor(self.threads) as pool:
            arrays = list(map(np.concatenate, zip(*pool.map(work, _runs(sentences)), strict=True)))
        if self.store:
            self.store.put(key, pack_arrays(arrays))
        return arrays


def _runs(sentences: Sequence[Forms]) -> Iterator[list[Forms]]:
    run: list[Forms] = []
    for forms in sentences:
        if run and sum(map(len, run)) + len(forms) > RUN_TOKENS:
            yield run
            run = []
        run.append(forms)
    yield run
