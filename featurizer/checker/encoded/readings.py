"""What the checker asks of the encoder, which it knows only by this interface."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from featurizer.checker.encoded.certainty import Calibration

Forms = tuple[str, ...]
HIDDEN = ""
"""The form of a word that is to be guessed."""


class Reading(NamedTuple):
    """Each array has a row for each token of a sentence."""

    log_odds: np.ndarray
    """That it is wrong."""
    remedies: np.ndarray
    """The numbers of its likeliest remedies if it is wrong."""
    remedy_chances: np.ndarray


class ErrorReader(Protocol):
    @property
    def remedies(self) -> Sequence[str]: ...

    @property
    def calibration(self) -> Calibration: ...

    def read(self, sentences: Sequence[Forms]) -> list[Reading]: ...

    def guess(self, sentences: Sequence[Forms]) -> list[dict[str, float]]:
        """For each one's `HIDDEN` word, the likeliest words in lower case, with their chances."""
