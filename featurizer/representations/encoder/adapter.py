"""What we have trained on top of the default encoder so that it proofreads one language."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from featurizer.checker.encoded.certainty import Calibration
from featurizer.checker.storage import stored_arrays
from featurizer.representations.encoder.source import shipped_folder

FORMAT = 1
LEVELS = 127


@dataclass(frozen=True, eq=False)
class Adapter:
    encoder: str
    """The fingerprint of the encoder that it was trained on."""
    low_rank: dict[str, tuple[np.ndarray, np.ndarray]]
    """For each dense layer's matrix, the two whose product is added to it."""
    head: np.ndarray
    """From a token's state: a row for its log odds of being wrong, and one for each remedy."""
    head_bias: np.ndarray
    remedies: list[str]
    guesses: list[str]
    """The words that the masked language model chooses among. Each is one subword."""
    calibration: Calibration
    digest: str = ""

    def save(self, path: Path) -> None:
        """Each row of a matrix is stored in bytes, with a step of its own."""
        matrices = [self.head, *(matrix for up, down in self.low_rank.values() for matrix in (up.T, down))]
        steps = [np.abs(matrix).max(axis=1, keepdims=True).clip(1e-12) / LEVELS for matrix in matrices]
        levels = [np.rint(matrix / step).ravel() for matrix, step in zip(matrices, steps, strict=True)]
        np.savez_compressed(
            path,
            format=FORMAT,
            encoder=self.encoder,
            layers=list(self.low_rank),
            shapes=[matrix.shape for matrix in matrices],
            levels=np.concatenate(levels).astype(np.int8),
            steps=np.concatenate(steps).astype(np.float32),
            head_bias=self.head_bias,
            remedies=self.remedies,
            guesses=self.guesses,
            calibration=self.calibration,
        )


def read_adapter(path: Path) -> Adapter:
    with stored_arrays(path, FORMAT) as stored:
        shapes = stored["shapes"]
        levels = np.split(stored["levels"], np.cumsum(shapes.prod(axis=1))[:-1])
        steps = np.split(stored["steps"], np.cumsum(shapes[:, 0])[:-1])
        head, *factors = (
            flat.reshape(len(step), -1) * step for flat, step in zip(levels, steps, strict=True)
        )
        pairs = zip(stored["layers"].tolist(), factors[::2], factors[1::2], strict=True)
        return Adapter(
            str(stored["encoder"]),
            {name: (up.T, down) for name, up, down in pairs},
            head,
            stored["head_bias"],
            stored["remedies"].tolist(),
            stored["guesses"].tolist(),
            Calibration(*stored["calibration"].tolist()),
            hashlib.sha256(path.read_bytes()).hexdigest()[:16],
        )


def adapter_path(language: str) -> Path:
    return shipped_folder() / f"adapter-{language}.npz"


def adapted_languages() -> list[str]:
    return sorted(path.stem.removeprefix("adapter-") for path in shipped_folder().glob("adapter-*.npz"))


@cache
def shipped_adapter(language: str) -> Adapter | None:
    return read_adapter(adapter_path(language)) if language in adapted_languages() else None
