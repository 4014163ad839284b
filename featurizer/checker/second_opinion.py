"""The encoder's error head, as a source of doubts."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from featurizer.annotation.document import Document
from featurizer.checker.clues import is_markable
from featurizer.checker.finding import Finding
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.pack import Pack


def joined_probabilities(document: Document, pack: Pack, margins: np.ndarray) -> np.ndarray:
    """For each token a probability of being wrong, from the head's log odds less its threshold."""
    markable = [is_markable(token.form, token.pos) for part in document.sentences for token in part.tokens]
    # The logistic function, without SciPy, whose import would slow every command's start.
    return np.asarray((1 + np.tanh(margins.astype(float) / 2)) / 2 * markable)


class SecondOpinion(NamedTuple):
    probabilities: np.ndarray

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        row = TokenRow(essay, rulebook(essay.pack), essay.document)
        return row.doubts(
            at for at, chance in zip(row.places, self.probabilities, strict=True) if chance > 0.5
        )
