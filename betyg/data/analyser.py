"""Feature extraction with what the featurizer's workers can't compute: users' functions and an encoder."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from betyg.notices import Steps
from betyg.wording.errors import UserError
from featurizer.annotation.document import Document
from featurizer.extractor import FeatureExtractor
from featurizer.features import FEATURES
from featurizer.features.essay import Essay
from featurizer.pack import load_pack
from featurizer.representations import KINDS

if TYPE_CHECKING:
    from featurizer.runtime.encoding import Encoder

FeatureFunction = Callable[[Essay], float | None]
ENCODER_VECTOR = "encoder_vector"
"""The column with each essay's vector from the encoder."""
OWN_PREFIX = "own_"
DOCUMENTS_AT_ONCE = 500


def own_name(name: str) -> str:
    """A user's feature keeps its name, unless one of ours has it."""
    return OWN_PREFIX + name if name in (*FEATURES, *KINDS, ENCODER_VECTOR) else name


@dataclass(eq=False, repr=False)
class Analyser(FeatureExtractor):
    functions: Mapping[str, FeatureFunction] = field(default_factory=dict)
    encoder: "Encoder | None" = None

    def transform(self, essays: Iterable[str | Document], progress: Steps | None = None) -> pd.DataFrame:
        inputs = essays if isinstance(essays, pd.Series) else pd.Series(list(essays), dtype=object)
        if inputs.empty or not (self.functions or self.encoder):
            return self._with_own_columns(super().transform(inputs, progress), [], None)
        tables = []
        for start in range(0, len(inputs), DOCUMENTS_AT_ONCE):
            batch = inputs.iloc[start : start + DOCUMENTS_AT_ONCE]

            def advance(done: int, *_: int, before: int = start) -> None:
                if progress:
                    progress(before + done, len(inputs))

            documents = list(self.documents(batch))
            table = super().transform(
                pd.Series(documents, batch.index, object), None if self.encoder else advance
            )
            tables.append(self._with_own_columns(table, documents, advance))
        return pd.concat(tables)

    def provenance(self) -> dict[str, str]:
        return super().provenance() | (self.encoder.provenance() if self.encoder else {})

    def _with_own_columns(
        self, table: pd.DataFrame, documents: Sequence[Document], progress: Any
    ) -> pd.DataFrame:
        pack = load_pack(self.lang) if documents else None
        essays = [Essay(document, pack) for document in documents] if pack and self.functions else []
        for name, function in self.functions.items():
            table[name] = pd.Series([_value(name, function, essay) for essay in essays], table.index, float)
        if self.encoder:
            table[ENCODER_VECTOR] = pd.Series(self.encoder.vectors(documents, progress), table.index, object)
            table.attrs["kinds"] = table.attrs["kinds"] | {ENCODER_VECTOR: "vectors"}
        return table


def _value(name: str, function: FeatureFunction, essay: Essay) -> float:
    """An essay with no words is never scored, so no function has to cope with one."""
    try:
        value: Any = function(essay) if essay.n_words else None
    except Exception as error:
        error.add_note(f"The feature {name} failed on an essay. It may return None where it has no value.")
        raise
    try:
        return math.nan if value is None else float(value)
    except (TypeError, ValueError) as error:
        raise UserError(
            f"The feature {name} must return a number or None, not a {type(value).__name__}."
        ) from error
