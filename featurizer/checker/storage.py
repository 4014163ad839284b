"""Reading the checker's trained parts, which are plain arrays and never code."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from featurizer.errors import FeaturizerError


@contextmanager
def stored_arrays(path: Path, format: int) -> Iterator[Mapping[str, np.ndarray]]:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            if stored["format"] != format:
                raise ValueError("another format")
            yield stored
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise FeaturizerError(
            f"{path} is damaged, or from another version of betyg. Install or build the pack again."
        ) from error


def packed(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(errors="replace"), np.uint8)


def unpacked(array: np.ndarray) -> str:
    return array.tobytes().decode()
