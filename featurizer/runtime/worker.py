"""The work on one essay, and how a worker process, here or on another machine, sets itself up for it."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Document, EssayText
from featurizer.annotator import Annotator
from featurizer.errors import FeaturizerError
from featurizer.features import FEATURES
from featurizer.features.essay import Essay
from featurizer.pack import MANIFEST, Pack, load_pack, shipped_packs
from featurizer.representations.ngrams import CONTENT
from featurizer.runtime.packing import pack_sentences, unpack_sentences
from featurizer.runtime.stamps import feature_stamp

FINDING_SPANS = "finding_spans"
"""The content that tells where the counted errors are. No scorer reads it."""
Row = list[np.ndarray]
"""An essay's feature values, then an array for each kind of content."""


class WorkerSettings(NamedTuple):
    features: tuple[str, ...]
    content: tuple[str, ...]
    tagger: str
    stanza_dir: str | None
    pretokenized: bool
    feature_version: int


class WorkItem(NamedTuple):
    essay: EssayText
    annotation: bytes | None
    """Packed, if the cache had it."""


class WorkResult(NamedTuple):
    annotation: bytes | None
    """Packed, if it is new and was asked for."""
    row: Row


class Worker:
    def __init__(self, pack: Pack, settings: WorkerSettings) -> None:
        self.pack = pack
        self.settings = settings

    @cached_property
    def annotator(self) -> Annotator:
        _, _, tagger, folder, pretokenized, version = self.settings
        return Annotator(
            self.pack, tagger, pretokenized=pretokenized, stanza_dir=folder, feature_version=version
        )

    def document(self, task: WorkItem) -> Document:
        if isinstance(task.essay, Document):
            return task.essay
        if task.annotation is None:
            return self.annotator.annotate(task.essay)
        return self.annotator.document(task.essay, unpack_sentences(task.annotation))

    def row(self, document: Document) -> Row:
        essay = Essay(document, self.pack, self.settings.feature_version)
        values = np.array([FEATURES[name].compute(essay) for name in self.settings.features], float)
        arrays = (
            essay.finding_spans if name == FINDING_SPANS else CONTENT[name](essay.document)
            for name in self.settings.content
        )
        return [values, *arrays]

    def run(self, task: WorkItem, keep_annotation: bool) -> WorkResult:
        document = self.document(task)
        is_new = not isinstance(task.essay, Document) and task.annotation is None
        packed = pack_sentences(document.sentences) if is_new and keep_annotation else None
        return WorkResult(packed, self.row(document))

    def order(self) -> "WorkerSpec":
        pack = self.pack
        stamps = feature_stamp(), self.annotator.fingerprint
        return WorkerSpec(str(pack.path), pack.whole_fingerprint, *stamps, self.settings)


class WorkerSpec(NamedTuple):
    """All that another process needs to become the same worker."""

    pack_path: str
    pack_fingerprint: str
    code: str
    tagger_fingerprint: str
    settings: WorkerSettings


def _pack_folders(order: WorkerSpec) -> Iterator[Path]:
    yield Path(order.pack_path)
    yield from shipped_packs().values()
    yield from map(Path, filter(None, os.environ.get("BETYG_PACKS", "").split(os.pathsep)))


def _find_pack(order: WorkerSpec) -> Pack:
    for folder in _pack_folders(order):
        if (folder / MANIFEST).is_file() and (
            pack := load_pack(folder)
        ).whole_fingerprint == order.pack_fingerprint:
            return pack
    raise FeaturizerError(
        f"A worker has no pack that is the same as {order.pack_path}. Copy that folder to each machine, "
        "and start the workers with BETYG_PACKS set to the copy."
    )


@lru_cache(maxsize=4)
def _worker(order: WorkerSpec) -> Worker:
    if order.code != feature_stamp():
        raise FeaturizerError(
            "A worker has another version of betyg, or of its tagging or spelling libraries. "
            "Install the same versions on each machine."
        )
    worker = Worker(_find_pack(order), order.settings)
    if worker.annotator.fingerprint != order.tagger_fingerprint:
        raise FeaturizerError("A worker has another tagger model. Put the same one on each machine.")
    return worker


def run_batch(order: WorkerSpec, tasks: Sequence[WorkItem], keep_annotations: bool) -> list[WorkResult]:
    worker = _worker(order)
    return [worker.run(task, keep_annotations) for task in tasks]
