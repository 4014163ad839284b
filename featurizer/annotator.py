"""Text -> Document: the pack's tokeniser, a tagger, and the tags as SUC's categories."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from featurizer.annotation.document import Document, Sentence, Token
from featurizer.annotation.tagset import Analysis, tagset
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack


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
    ) -> None:
        self._tokenizer = Tokenizer(pack, pretokenized=pretokenized)
        self._tagset = tagset(pack)
        self._tagger = _tagger(pack, tagger, stanza_dir)

    @property
    def fingerprint(self) -> str:
        """Of the tagger's model."""
        return self._tagger.fingerprint

    def annotate(self, text: str) -> Document:
        sentences = self._tokenizer.split(text)
        tagged = self.tag([sentence.tokens for sentence in sentences])
        return Document(text, tuple(map(Sentence, tagged, (sentence.paragraph for sentence in sentences))))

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
