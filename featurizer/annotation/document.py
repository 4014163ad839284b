"""The annotated essay: what tokenisers and taggers write, and what features and the checker read."""

from dataclasses import dataclass
from typing import NamedTuple

from featurizer.passages.passage import Passage


class Token(NamedTuple):
    form: str
    """The token's characters, composed (NFC) and without invisible ones."""
    start: int
    end: int
    """`Document.text[start:end]` is the token as it was written."""
    is_word: bool
    """Whether the form has a letter or a digit."""
    lemma: str
    tag: str
    """The full tag in the pack's own tag set, such as `NN|UTR|SIN|IND|NOM` or `NNS`."""
    pos: str
    """SUC's part of speech, such as `NN`, whatever the language."""
    feats: frozenset[str]
    """SUC's morphological values, such as `GEN`, `OBJ`, `SUB/OBJ`, `SFO` and `AKT`."""


class Sentence(NamedTuple):
    tokens: tuple[Token, ...]
    paragraph: int
    """The number of its paragraph, from 0."""


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    sentences: tuple[Sentence, ...]
    passages: tuple[Passage, ...] = ()
