"""Stanza's tagger and lemmatiser, on our own tokens and sentences. Nothing is downloaded unless asked for."""

import hashlib
from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from pickle import UnpicklingError
from types import ModuleType
from typing import Any

from featurizer.annotation.proxies import LONGEST_WORD
from featurizer.annotation.tagset import Analysis, tagset
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack

PROCESSORS = "tokenize,pos,lemma"
LONGEST_SENTENCE = 500
"""Stanza pads a batch to its longest sentence, so a longer one is tagged in pieces."""


class StanzaTagger:
    def __init__(self, pack: Pack, folder: Path | None) -> None:
        self._language, self._tags = pack.language, tagset(pack)
        self._folder = _folder(folder)
        self._remedy = "Fetch it with `betyg pack download-stanza`" + (
            " into that folder." if folder else ", or name the folder that has it."
        )
        self._models = sorted(
            path for part in ("pos", "lemma") for path in (self._folder / pack.language / part).glob("*.pt")
        )
        if not self._models or not (self._folder / "resources.json").is_file():
            raise FeaturizerError(f"{self._folder} has no Stanza model for {pack.language!r}. {self._remedy}")

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for path in self._models:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:16]

    @cached_property
    def _pipeline(self) -> Any:
        try:
            return _stanza().Pipeline(
                self._language,
                dir=str(self._folder),
                processors=PROCESSORS,
                tokenize_pretokenized=True,
                download_method=None,
                logging_level="ERROR",
            )
        except (OSError, ValueError, KeyError, RuntimeError, EOFError, UnpicklingError) as error:
            raise FeaturizerError(
                f"Stanza can't load its models from {self._folder}: {error}\n{self._remedy}"
            ) from error

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]:
        pieces = [
            [form[:LONGEST_WORD] for form in forms[start : start + LONGEST_SENTENCE]]
            for forms in sentences
            for start in range(0, len(forms), LONGEST_SENTENCE)
        ]
        words = self._pipeline(pieces).iter_words() if pieces else iter(())
        return [[self._analysis(form, next(words)) for form in forms] for forms in sentences]

    def _analysis(self, form: str, word: Any) -> Analysis:
        columns = (word.lemma if len(form) <= LONGEST_WORD else form, word.upos, word.xpos, word.feats)
        return self._tags.analysis(
            form, *("_" if cell in (None, "<UNK>", "<PAD>") else cell for cell in columns)
        )


@cache
def stanza_tagger(pack: Pack, folder: Path | None) -> StanzaTagger:
    return StanzaTagger(pack, folder)


def download(pack: Pack, folder: Path | None, quiet: bool = False) -> Path:
    """Fetch Stanza's published models for the pack's language, and return their folder."""
    folder = _folder(folder)
    level = "ERROR" if quiet else "INFO"
    try:
        _stanza().download(pack.language, model_dir=str(folder), processors=PROCESSORS, logging_level=level)
    except Exception as error:  # Each version of Stanza fetches with other libraries, which have their own.
        raise FeaturizerError(
            f"Stanza could not download its models for {pack.language!r}: {error}\nCheck the connection, or "
            "download them on another machine and name their folder."
        ) from error
    return folder


def _folder(given: Path | None) -> Path:
    stanza = _stanza()
    return given or Path(stanza.resources.common.DEFAULT_MODEL_DIR)


def _stanza() -> ModuleType:
    try:
        return import_module("stanza")
    except ImportError as error:
        raise FeaturizerError(
            "Stanza is not installed. Install betyg with its extra: pip install 'betyg[stanza]'"
        ) from error
