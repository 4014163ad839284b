"""Words and word pairs as 40-bit hashes, in sorted tables that are small on disk and load at once.

A word that isn't in a table of a million keys is taken for one that is about once in a million look-ups.
"""

import zipfile
import zlib
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path

import numpy as np

from featurizer.errors import FeaturizerError

KEY_BYTES = 5
FIRST_FACTOR, SECOND_FACTOR = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9


@lru_cache(maxsize=2**16)
def word_key(form: str) -> int:
    return int.from_bytes(blake2b(form.encode(errors="replace"), digest_size=KEY_BYTES).digest(), "little")


def word_keys(forms: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(word_key, forms), np.uint64)


def unremembered_keys(forms: Iterable[str]) -> np.ndarray:
    """`word_keys` for the many made-up words of a search, which would only flush its cache."""
    start = blake2b(digest_size=KEY_BYTES).copy
    digests = bytearray()
    for form in forms:
        digest = start()
        digest.update(form.encode(errors="replace"))
        digests += digest.digest()
    padded = np.zeros((len(digests) // KEY_BYTES, 8), np.uint8)
    padded[:, :KEY_BYTES] = np.frombuffer(digests, np.uint8).reshape(-1, KEY_BYTES)
    return padded.view("<u8").ravel()


def pair_key(first: str, second: str) -> int:
    mixed = word_key(first) * FIRST_FACTOR + word_key(second) * SECOND_FACTOR
    return mixed % 2**64 >> 64 - 8 * KEY_BYTES


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The top bits of a sum of products with two odd constants (multiply-shift hashing)."""
    mixed = first * np.uint64(FIRST_FACTOR) + second * np.uint64(SECOND_FACTOR)
    return mixed >> np.uint64(64 - 8 * KEY_BYTES)


@dataclass(frozen=True)
class KeyTable:
    """Sorted keys, each with a positive whole number."""

    keys: np.ndarray
    values: np.ndarray

    def get(self, keys: np.ndarray) -> np.ndarray:
        """Each key's number, or 0 if the table lacks it."""
        places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.values[places], 0)

    def get_one(self, key: int) -> int:
        """Many times quicker than `get` for a single key."""
        keys, values = self._views
        place = bisect_left(keys, key)
        return values[place] if place < len(keys) and keys[place] == key else 0

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        return self.keys.data, self.values.data

    def save(self, path: Path) -> None:
        """Store the gaps between keys, a row for each of their bytes, since the high ones compress well."""
        gaps = np.diff(self.keys, prepend=np.uint64(0)).astype("<u8")
        rows = np.ascontiguousarray(gaps.view(np.uint8).reshape(-1, 8)[:, :KEY_BYTES].T)
        np.savez_compressed(path, gaps=rows, values=self.values)

    @classmethod
    def load(cls, path: Path) -> "KeyTable":
        try:
            with path.open("rb") as file, np.load(file) as stored:
                rows, values = stored["gaps"], stored["values"]
            gaps = np.zeros((len(values), 8), np.uint8)
            gaps[:, :KEY_BYTES] = rows.T
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise FeaturizerError(f"{path} is damaged. Install or build the pack again.") from error
        return cls(np.cumsum(gaps.view("<u8").ravel()), values)
