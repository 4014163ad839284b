"""Finished work on disk, so that an interrupted search goes on where it stopped."""

import hashlib
import zipfile
from pathlib import Path

import numpy as np
import scipy
import sklearn
from boltons.fileutils import atomic_save

from classifiers.search.trials import Arrays, TrainingSet
from classifiers.splits import Ints
from classifiers.tables import as_matrix, named_features

FORMAT = 1


def fingerprint(essays: TrainingSet, folds: Ints, thesis_columns: list[str]) -> str:
    """A digest of what a piece of work depends on besides its own key: the data, the seed and the code."""
    versions = [library.__version__ for library in (np, scipy, sklearn)]
    settings = (versions, essays.scale, essays.seed, list(essays.table), essays.table.attrs, thesis_columns)
    digest = hashlib.sha256(repr(settings).encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    named = named_features(essays.table)
    arrays = [essays.values, folds, essays.groups, as_matrix(essays.table[named])]
    arrays += [cell for name in essays.table.columns.drop(named) for cell in essays.table[name]]
    for array in (np.asarray(() if given is None else given) for given in arrays):
        digest.update(f"{array.dtype.str}{array.shape}".encode() + array.tobytes())
    return digest.hexdigest()[:24]


class Checkpoint:
    """One .npz file a piece of work, in a folder named after the format and the fingerprint."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.folder = folder / f"v{FORMAT}-{fingerprint}"
        self.folder.mkdir(parents=True, exist_ok=True)

    def _path(self, key: str) -> Path:
        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.npz"

    def load(self, key: str) -> Arrays | None:
        """What was saved, or None if it is missing or damaged and has to be done again."""
        try:
            with self._path(key).open("rb") as file, np.load(file, allow_pickle=False) as saved:
                return dict(saved)
        except (OSError, ValueError, EOFError, zipfile.BadZipFile):
            return None

    def save(self, key: str, arrays: Arrays) -> None:
        with atomic_save(str(self._path(key)), overwrite_part=True) as file:
            np.savez(file, allow_pickle=False, **arrays)
