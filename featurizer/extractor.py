"""Essays in, a table of features out. `Featurizer` is the same as a scikit-learn transformer."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from featurizer.annotation.document import FEATURE_VERSION, Document, EssayText
from featurizer.errors import FeaturizerError
from featurizer.features import feature_names
from featurizer.features.essay import Essay
from featurizer.lexicon import spelling
from featurizer.pack import Pack, load_pack
from featurizer.passages.passage import DividedText
from featurizer.representations import KINDS
from featurizer.runtime.extraction import Extraction, Progress
from featurizer.runtime.worker import FINDING_SPANS, Worker, WorkerSettings

if TYPE_CHECKING:
    from featurizer.runtime.encoding import Encoder

FeatureFunction = Callable[[Essay], float | None]
ENCODER_VECTOR = "encoder_vector"
"""The column with each essay's vector from the encoder."""
SENTENCE_VECTORS = "sentence_vectors"
"""The content with a vector for each measured sentence. Without an encoder there is no such column."""
DOCUMENTS_AT_ONCE = 500


@dataclass(eq=False, repr=False)
class FeatureExtractor:
    """`Featurizer` without scikit-learn, whose import would take longer than scoring a class."""

    lang: str | Path = "sv"
    features: str | Sequence[str] = "thesis"
    content: Sequence[str] = ()
    tagger: str = "udpipe"
    stanza_dir: str | Path | None = None
    pretokenized: bool = False
    cache: str | Path | None = None
    jobs: int | None = 1
    feature_version: int = FEATURE_VERSION
    functions: Mapping[str, FeatureFunction] | None = None
    encoder: "Encoder | None" = None

    def transform(self, essays: Iterable[EssayText], progress: Progress | None = None) -> pd.DataFrame:
        """A row an essay: a float column a feature, then a column of arrays for each entry of `content`."""
        listed = _listed(essays)
        if self.functions or self.encoder:
            table = self._table_with_own_columns(listed, progress)
        else:
            table = self._table(listed, progress)
        if isinstance(essays, pd.Series | pd.DataFrame):
            table.index = essays.index
        vectors = {ENCODER_VECTOR: "vectors"} if self.encoder else {}
        table.attrs["kinds"] = {name: KINDS[name] for name in self.content if name in KINDS} | vectors
        return table

    def _table(self, essays: Sequence[EssayText], progress: Progress | None) -> pd.DataFrame:
        names, content = feature_names(self.features, self.feature_version), self._content()
        values = np.empty((len(essays), len(names)))
        arrays = np.empty((len(essays), len(content)), object)
        for done, (position, row) in enumerate(self._extraction(names, content).rows(essays), start=1):
            values[position] = row[0]
            for column, array in enumerate(row[1:]):
                arrays[position, column] = array
            if progress:
                progress(done, len(essays))
        table = pd.DataFrame(values, columns=names, copy=False)
        return table.assign(**dict(zip(content, arrays.T, strict=True)))

    def _table_with_own_columns(self, essays: Sequence[EssayText], progress: Progress | None) -> pd.DataFrame:
        """Users' functions and the encoder run in this process, since no worker could load them."""
        tables, pack = [], load_pack(self.lang)
        for start in range(0, max(1, len(essays)), DOCUMENTS_AT_ONCE):

            def advance(done: int, *_: int, before: int = start) -> None:
                if progress:
                    progress(before + done, len(essays))

            documents = list(self.documents(essays[start : start + DOCUMENTS_AT_ONCE]))
            table = self._table(documents, None if self.encoder else advance)
            measured = [Essay(document, pack, self.feature_version) for document in documents]
            for name, function in (self.functions or {}).items():
                table[name] = np.array([_value(name, function, essay) for essay in measured], float)
            if self.encoder:
                encoded = list(self.encoder.encode([essay.document for essay in measured], advance))
                table[ENCODER_VECTOR] = pd.Series([essay.vector for essay in encoded], dtype=object)
                if SENTENCE_VECTORS in self.content:
                    table[SENTENCE_VECTORS] = pd.Series(
                        [essay.sentence_vectors for essay in encoded], dtype=object
                    )
            tables.append(table)
        return pd.concat(tables, ignore_index=True)

    def documents(self, essays: Iterable[EssayText], progress: Progress | None = None) -> Iterator[Document]:
        """The annotated essays, in order."""
        listed = _listed(essays)
        for done, document in enumerate(self._extraction().documents(listed), start=1):
            if progress:
                progress(done, len(listed))
            yield document

    def provenance(self) -> dict[str, str]:
        """What makes the features: a model compares this with what it was trained on."""
        worker = self._worker()
        return {
            "language": worker.pack.language,
            "pack": worker.pack.fingerprint if self.feature_version == 1 else worker.pack.whole_fingerprint,
            "tagger": self.tagger,
            "tagger_fingerprint": worker.annotator.fingerprint,
            "pretokenized": "yes" if self.pretokenized else "no",
            "feature_version": str(self.feature_version),
            "dictionary": _dictionary_version(worker.pack),
        } | (self.encoder.provenance() if self.encoder else {})

    def _content(self) -> list[str]:
        """What the workers compute of `content`."""
        if any(name not in (*KINDS, FINDING_SPANS, SENTENCE_VECTORS) for name in self.content):
            raise FeaturizerError(f"content must list some of {', '.join(KINDS)}, not {self.content!r}.")
        return [name for name in self.content if name != SENTENCE_VECTORS]

    def _worker(self, features: Sequence[str] = (), content: Sequence[str] = ()) -> Worker:
        stanza_dir = str(Path(self.stanza_dir).absolute()) if self.stanza_dir else None
        settings = WorkerSettings(
            tuple(features),
            tuple(content),
            self.tagger,
            stanza_dir,
            bool(self.pretokenized),
            self.feature_version,
        )
        return Worker(load_pack(self.lang), settings)

    def _extraction(self, features: Sequence[str] = (), content: Sequence[str] = ()) -> Extraction:
        if self.jobs is not None and (not isinstance(self.jobs, Integral) or self.jobs == 0):
            raise FeaturizerError(
                f"jobs must be a number of processes, or -1 for one a core, not {self.jobs!r}."
            )
        cache = None if self.cache is None else Path(self.cache)
        return Extraction(self._worker(features, content), cache, self.jobs)


def _dictionary_version(pack: Pack) -> str:
    """A pack's own dictionary is part of its fingerprint, but one from a package changes with the package."""
    if (pack.path / f"{spelling.OWN_DICTIONARY}.dic").is_file():
        return "the pack's own"
    spelling.speller(pack)  # Says so if the package isn't installed.
    package = pack.declarations(spelling.DECLARATIONS)["dictionary"]["package"]
    return f"{package} {version(package)}"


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
        raise FeaturizerError(
            f"The feature {name} must return a number or None, not a {type(value).__name__}."
        ) from error


def _listed(essays: Iterable[EssayText]) -> list[EssayText]:
    if isinstance(essays, str | bytes | DividedText | Document):
        raise FeaturizerError("essays must be a list of essays, not one essay. Put it in a list.")
    if isinstance(essays, pd.DataFrame | np.ndarray) and essays.ndim == 2:
        if essays.shape[1] != 1:
            raise FeaturizerError(f"essays must be one column of texts, not {essays.shape[1]} columns.")
        essays = np.asarray(essays)[:, 0]
    listed = list(essays)
    for position, essay in enumerate(listed):
        if not isinstance(essay, EssayText):
            raise FeaturizerError(
                f"Essay {position} must be a text, not {type(essay).__name__}. Give a missing essay as ''."
            )
    return listed
