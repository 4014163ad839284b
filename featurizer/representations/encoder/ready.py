"""The ready model: how well an essay is written, read from its vector before anyone has graded it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from featurizer.representations.encoder.source import shipped_folder

FILE = "ready.npz"
OVERALL, LANGUAGE = "overall", "language"
"""The heads that are always there: the grade as a whole, and the part of it that length doesn't explain."""


@dataclass(frozen=True, eq=False)
class ReadyModel:
    encoder: str
    """The fingerprint of the encoder whose vectors it reads."""
    heads: dict[str, np.ndarray]
    """The weights for `OVERALL`, `LANGUAGE`, and each kind of criterion that has earned its own."""

    def scores(self, vectors: np.ndarray) -> dict[str, np.ndarray]:
        """For each head, a score for each row. Higher is better.

        Only differences between essays on one task mean anything. Their unit is about one standard deviation
        of the grades in the sets that it was trained on.
        """
        return {name: np.asarray(vectors, float) @ weights for name, weights in self.heads.items()}

    def save(self, path: Path) -> None:
        weights = np.array(list(self.heads.values()), np.float32)
        np.savez_compressed(path, encoder=self.encoder, names=list(self.heads), weights=weights)


@cache
def ready_model(fingerprint: str) -> ReadyModel | None:
    """The shipped one, if it was trained on the encoder with this fingerprint."""
    if not (path := shipped_folder() / FILE).is_file():
        return None
    with np.load(path) as stored:
        heads = dict(zip(stored["names"].tolist(), stored["weights"].astype(float), strict=True))
        return ReadyModel(fingerprint, heads) if stored["encoder"] == fingerprint else None
