"""A command's input, essays or a feature table, with what is recorded beside a table of ours."""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from betyg.data.analysis import Provenance
from betyg.data.essays import Essays
from betyg.data.feature_table import FeatureTable
from betyg.data.headers import fold
from betyg.options import ReadOptions
from betyg.wording.messages import Message

MODEL_WRITTEN = Message("tables.model_written")
"""Stored models are known by its English words, so those must stay."""
LEAST_DISTINCT_ROWS = 30
"""With fewer different rows than this, equal features are a coarse measure and no sign of a copy."""


@dataclass(frozen=True)
class FeatureRecord:
    """What made a feature table, and what its rows no longer show. It lies in FILE.json, beside FILE."""

    provenance: Provenance = field(default_factory=dict)
    features: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)
    """The essays' grade columns. A single one is called `grade` in the table."""
    scale: str | None = None
    kept: list[str] = field(default_factory=list)
    copies: list[list[str]] = field(default_factory=list)
    """The ids of essays with the same text."""
    problems: dict[str, str] = field(default_factory=dict)
    """The flag of each essay that couldn't be analysed, by id."""
    caveats: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class EssayInput:
    source: Essays | FeatureTable
    reading: ReadOptions
    record: FeatureRecord = field(default_factory=FeatureRecord)
    not_features: Sequence[str] = ()
    """The columns that the user has given another role."""

    @cached_property
    def given_features(self) -> pd.DataFrame:
        """The features of a feature table."""
        if isinstance(self.source, Essays):
            raise TypeError("Essays have no features until they are analysed.")
        return self.source.features([*self.not_features, *self.record.kept])

    @cached_property
    def problems(self) -> dict[int, str]:
        """The flag of each essay that can't be scored, by position."""
        if isinstance(self.source, Essays):
            return {position: problem.flag for position, problem in self.source.problems.items()}
        table, recorded = self.given_features, self.record.problems
        flags = pd.Series("", table.index).mask(table.isna().all(axis=1), "no_features")
        if words := next((name for name in table if fold(name) == "words"), None):
            flags[table[words] == 0] = "no_words"
        found = (recorded.get(id, flag) for id, flag in zip(self.source.ids, flags, strict=True))
        return {position: flag for position, flag in enumerate(found) if flag}

    @cached_property
    def digests(self) -> list[str]:
        """The same for copies: texts that differ only in case and spacing, or equal rows of features."""
        if isinstance(self.source, Essays):
            return [_digest(_plain(text)) for text in self.source.texts]
        return [_digest(row.tobytes()) for row in self.given_features.to_numpy()]

    @cached_property
    def keys(self) -> list[str]:
        """What tells the essays apart wherever their rows stand: the ids, or without any, the content."""
        if not self.source.table.numbered:
            return self.source.ids
        earlier = pd.Series(self.digests).groupby(self.digests).cumcount()
        return [f"{digest} {number}" for digest, number in zip(self.digests, earlier, strict=True)]

    @property
    def copies(self) -> list[list[str]]:
        """The ids of the essays that are copies of each other."""
        same = defaultdict(list)
        for position, (id, digest) in enumerate(zip(self.source.ids, self.digests, strict=True)):
            if position not in self.problems:
                same[digest].append(id)
        if isinstance(self.source, FeatureTable) and len(same) < LEAST_DISTINCT_ROWS:
            return self.record.copies
        return self.record.copies + [ids for ids in same.values() if len(ids) > 1]

    @property
    def caveats(self) -> list[str]:
        """What anyone who sees a figure or a grade that rests on these essays should be told."""
        origins: Iterable[str] = self.source.table.cells.get("origin", ())
        return [MODEL_WRITTEN] if any("model-written" in cell for cell in origins) else self.record.caveats


def _plain(text: str) -> bytes:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).encode(errors="replace")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
