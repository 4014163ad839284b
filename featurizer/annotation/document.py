"""The annotated essay: what tokenisers and taggers write, and what features and the checker read."""

from dataclasses import dataclass
from typing import NamedTuple

from featurizer.passages.passage import DividedText, Passage

FEATURE_VERSION = 2
"""The newest way to annotate and measure an essay. A stored model keeps the one that it was trained with.

Version 1 reads an essay as one flat text. Version 2 measures the pupil's own prose, and counts the errors
that she is shown.
"""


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
    """Of the whole text, quotations and references too."""
    passages: tuple[Passage, ...] = ()


EssayText = str | DividedText | Document
"""An essay as the extractor takes it: as it was written, with its passages, or annotated already."""
