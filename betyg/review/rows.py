"""The slow step: each draft's features. A row depends on no other draft, so it can be stored and reused."""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from betyg.data.analysis import counting_repeats_once, encoder_for, featurizer_for, warn_of_differences
from betyg.marking.proofreading import with_findings
from betyg.model.flags.batch import BATCH_ARRAYS
from betyg.model.flags.checks import SIGNALS
from betyg.notices import Steps, warn
from betyg.options import AnalysisOptions
from betyg.wording.messages import Message
from classifiers.suggesting.ordering import MEASURES
from featurizer.annotation.document import FEATURE_VERSION, Document
from featurizer.checker.finding import Finding
from featurizer.extractor import ENCODER_VECTOR, SENTENCE_VECTORS, FeatureExtractor
from featurizer.features import FEATURES
from featurizer.pack import load_pack
from featurizer.passages.passage import DividedText
from featurizer.representations import KINDS
from featurizer.runtime.worker import FINDING_SPANS

if TYPE_CHECKING:  # A class without a model is ready sooner without that module.
    from betyg.model.model import Model

CLASS_FEATURES = (*MEASURES, "words", "quoted_words", "word_length")
"""What a class's order and reasons read."""
FINDINGS, TRAINED_ON = "findings", "training_essay"
"""Columns beside the extractor's: the findings as JSON, and 1 for a draft that the model was trained on."""


def extractor_for(options: AnalysisOptions, model: "Model | None", *, for_class: bool) -> FeatureExtractor:
    """With a model, it makes that model's features too, and warns if it isn't what made them in training."""
    features = [*(model.features if model else ()), *SIGNALS, *(CLASS_FEATURES if for_class else ())]
    content = [*(model.content if model else ()), *BATCH_ARRAYS, *[FINDING_SPANS] * for_class]
    extractor = featurizer_for(
        options,
        [name for name in dict.fromkeys(features) if name in FEATURES],
        list(dict.fromkeys(content)),
        model.provenance if model else None,
    )
    if options.encoder and not extractor.encoder:
        extractor = replace(extractor, encoder=encoder_for(options))
    if extractor.encoder:
        extractor = replace(extractor, content=[*extractor.content, SENTENCE_VECTORS])
    if model is None:
        return extractor
    now = extractor.provenance()
    if "language" not in model.provenance:
        warn(Message("models.no_provenance", language=now["language"]))
    warn_of_differences(model.provenance, now)
    functions = {name: function for name, function in model.functions.items() if name in model.features}
    return replace(extractor, functions=functions)


def analysed(
    inputs: pd.Series,
    extractor: FeatureExtractor,
    model: "Model | None" = None,
    own_columns: pd.DataFrame | None = None,
    steps: Steps | None = None,
) -> pd.DataFrame:
    """A row for each of the extractor's inputs, with their index. A repeated passage counts once."""
    as_written = extractor.transform(inputs, steps)
    rows = counting_repeats_once(as_written, inputs, extractor)
    if own_columns is not None:
        as_written, rows = as_written.join(own_columns), rows.join(own_columns)
    if model:
        rows = rows.assign(**{TRAINED_ON: model.was_trained_on(as_written).astype(float)})
    return with_kinds(rows)


def with_kinds(rows: pd.DataFrame) -> pd.DataFrame:
    """Joining tables loses the kinds of their columns of arrays, which a scorer needs."""
    kinds = KINDS | {ENCODER_VECTOR: "vectors"}
    rows.attrs["kinds"] = {name: kinds[name] for name in rows if name in kinds}
    return rows


def findings_in(essay: DividedText | Document, extractor: FeatureExtractor) -> list[Finding]:
    """With their corrections, and the vague doubts too."""
    documents = replace(extractor, feature_version=FEATURE_VERSION).documents([essay])  # Not an old model's.
    ((_, found),) = with_findings(documents, load_pack(extractor.lang), extractor.encoder)
    return found


def findings_to_cell(findings: Sequence[Finding]) -> np.ndarray:
    return np.frombuffer(json.dumps(findings).encode(), np.uint8)


def findings_in_cell(cell: np.ndarray) -> list[Finding]:
    return [
        Finding._make(tuple(value) if isinstance(value, list) else value for value in values)
        for values in json.loads(cell.tobytes())
    ]


def rows_to_bytes(rows: pd.DataFrame) -> list[bytes]:
    """NumPy's npz for each row, without pickle. It holds the words' hashes in order, and any findings."""
    numbers = rows.select_dtypes("number")
    names, stored = np.array(list(numbers), str), []
    for values, cells in zip(
        numbers.to_numpy(float), rows.drop(columns=names).to_dict("records"), strict=True
    ):
        arrays = {str(name): cell for name, cell in cells.items() if cell is not None}
        np.savez_compressed(file := io.BytesIO(), allow_pickle=False, names=names, values=values, **arrays)
        stored.append(file.getvalue())
    return stored


def rows_from_bytes(stored: Sequence[bytes]) -> pd.DataFrame:
    rows = []
    for data in stored:
        arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
        rows.append(dict(zip(arrays.pop("names").tolist(), arrays.pop("values"), strict=True)) | arrays)
    return with_kinds(pd.DataFrame(rows))
