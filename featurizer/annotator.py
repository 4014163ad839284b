"""Text -> Document: its passages, the pack's tokeniser, a tagger, and the tags as SUC's categories."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import regex

from featurizer.annotation.document import FEATURE_VERSION, Document, Sentence, Token
from featurizer.annotation.tagset import Analysis, tagset
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack
from featurizer.passages.dividing import find_passages
from featurizer.passages.passage import DividedText, Passage, blanked

UNTAGGED_STYLES = {
    1: frozenset({"list_mark", "note_mark", "note", "formula"}),
    2: frozenset({"list_mark", "note_mark"}),
}
"""By feature version. Models of version 1 were trained on documents that were read without all four."""
INVISIBLE = "\N{ZERO WIDTH SPACE}"
_RAISED_DIGIT = regex.compile(r"(?<=\p{L}{3}[⁰¹²³⁴-⁹]{0,2})[⁰¹²³⁴-⁹]")


class Tagger(Protocol):
    @property
    def fingerprint(self) -> str: ...

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]:
        """A lemma and a tag for each form."""


class Annotator:
    """Cheap to make: a model is loaded when it is first needed, and once a process."""

    def __init__(
        self,
        pack: Pack,
        tagger: str = "udpipe",
        *,
        pretokenized: bool = False,
        stanza_dir: str | Path | None = None,
        feature_version: int = FEATURE_VERSION,
    ) -> None:
        if feature_version not in UNTAGGED_STYLES:
            raise FeaturizerError(
                f"feature_version must be from 1 to {FEATURE_VERSION}, not {feature_version!r}. "
                "A model with a higher one needs a newer betyg."
            )
        self._pack = pack
        self._version = feature_version
        self._divides = feature_version > 1 and not pretokenized
        self._tokenizer = Tokenizer(pack, pretokenized=pretokenized, feature_version=feature_version)
        self._tagset = tagset(pack)
        self._tagger = _tagger(pack, tagger, stanza_dir)

    @property
    def fingerprint(self) -> str:
        """Of the tagger's model."""
        return self._tagger.fingerprint

    def annotate(self, text: str | DividedText) -> Document:
        split = self._tokenizer.split(self.tagged_text(text))
        tagged = self.tag([sentence.tokens for sentence in split])
        return self.document(text, tuple(map(Sentence, tagged, (sentence.paragraph for sentence in split))))

    def tagged_text(self, text: str | DividedText) -> str:
        """All that the sentences depend on: the text, with the marks of notes and lists made invisible."""
        if isinstance(text, DividedText):
            untagged = (styled for styled in text.styles if styled.style in UNTAGGED_STYLES[self._version])
            text = blanked(text.text, untagged, INVISIBLE)
        return _RAISED_DIGIT.sub(INVISIBLE, text) if self._divides and not text.isascii() else text

    def document(self, text: str | DividedText, sentences: tuple[Sentence, ...]) -> Document:
        """For sentences that are tagged already."""
        if isinstance(text, DividedText):
            return Document(text.text, sentences, tuple(map(Passage._make, text.passages)))
        return Document(text, sentences, find_passages(text, self._pack) if self._divides else ())

    def tag(self, sentences: Sequence[Sequence[Token]]) -> list[tuple[Token, ...]]:
        """The same tokens, with new lemmas and tags."""
        analyses = self._tagger.tag([[token.form for token in tokens] for tokens in sentences])
        return list(map(self._tagset.tagged, sentences, analyses))


def _tagger(pack: Pack, name: str, stanza_dir: str | Path | None) -> Tagger:
    if name == "udpipe":
        from featurizer.annotation.udpipe import udpipe_tagger

        return udpipe_tagger(pack)
    if name == "stanza":
        from featurizer.annotation.stanza import stanza_tagger

        return stanza_tagger(pack, None if stanza_dir is None else Path(stanza_dir))
    raise FeaturizerError(f"tagger must be udpipe or stanza, not {name!r}.")
