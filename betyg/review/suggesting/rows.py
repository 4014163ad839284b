"""The slow step: each essay's features. A row depends on no other essay, so it can be stored and reused."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.data.analyser import Analyser
from betyg.data.analysis import counting_repeats_once, encoder_for, featurizer_for
from betyg.model.flags.batch import BATCH_ARRAYS, BATCH_FEATURES
from betyg.notices import Steps
from betyg.options import AnalysisOptions
from classifiers.suggesting.ordering import MEASURES
from featurizer.annotation.document import Document
from featurizer.extractor import FeatureExtractor
from featurizer.representations import KINDS

if TYPE_CHECKING:
    from betyg.model.model import Model

FEATURES = (*MEASURES, "distinct_words", "repeated_share", *BATCH_FEATURES)
"""What the order, the reasons and the warnings read."""


def extractor_for(options: AnalysisOptions, model: "Model | None" = None) -> Analyser:
    """What makes the rows. With a model, it makes that model's features too, in its language."""
    if model is None:
        extractor = featurizer_for(options, ())
    else:
        from betyg.review.model_input import featurizer_of

        extractor = featurizer_of(model, options)
    return replace(
        extractor,
        features=list(dict.fromkeys([*extractor.features, *FEATURES])),
        content=list(dict.fromkeys([*extractor.content, *BATCH_ARRAYS])),
        encoder=extractor.encoder or (encoder_for(options) if options.encoder else None),
    )


def fingerprint(extractor: FeatureExtractor) -> str:
    """A stored row is good for as long as this stays the same."""
    made_by = (sorted(extractor.provenance().items()), list(extractor.features), list(extractor.content))
    return hashlib.sha256(repr(made_by).encode()).hexdigest()[:32]


def analyse(
    texts: Sequence[str | Document], extractor: FeatureExtractor, steps: Steps | None = None
) -> pd.DataFrame:
    """A row a text. A repeated passage counts once."""
    inputs = pd.Series(list(texts), dtype=object)
    return counting_repeats_once(extractor.transform(inputs, steps), inputs, extractor)


def row_to_bytes(row: pd.Series) -> bytes:
    """NumPy's npz, without pickle. It holds no text, but it does hold the hashes of the words in order."""
    arrays = {str(name): cell for name, cell in row.items() if isinstance(cell, np.ndarray)}
    named = row.drop(list(arrays))
    stored = io.BytesIO()
    names, values = np.array(list(named.index), str), named.to_numpy(float)
    np.savez_compressed(stored, allow_pickle=False, names=names, values=values, **arrays)
    return stored.getvalue()


def rows_from_bytes(stored: Sequence[bytes]) -> pd.DataFrame:
    rows = []
    for one in stored:
        arrays = dict(np.load(io.BytesIO(one), allow_pickle=False))
        rows.append(dict(zip(arrays.pop("names").tolist(), arrays.pop("values"), strict=True)) | arrays)
    table = pd.DataFrame(rows)
    table.attrs["kinds"] = {name: KINDS[name] for name in table if name in KINDS}
    return table
