"""Graded essays' vectors from the default encoder. Each is kept as soon as it is made."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from boltons.fileutils import atomic_save

from featurizer.annotation.document import Document
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.encoder import load_encoder
from featurizer.pack import load_pack


def tokenised(texts: Iterable[str], lang: str) -> Iterator[Document]:
    """The encoder reads no tags."""
    tokenizer = Tokenizer(load_pack(lang))
    return (Document(text, tuple(tokenizer.split(text))) for text in texts)


def stored_vectors(texts: Iterable[str], lang: str, folder: Path, jobs: int = 1) -> np.ndarray:
    """A row for each text, which must have a token."""
    texts = list(texts)
    paths = {text: folder / f"{hashlib.sha256(text.encode()).hexdigest()[:24]}.npy" for text in texts}
    if new := [text for text, path in paths.items() if not path.exists()]:
        folder.mkdir(parents=True, exist_ok=True)
        encoded = load_encoder(announce=print, jobs=jobs).encode(tokenised(new, lang))
        for text, essay in zip(new, encoded, strict=True):
            np.save(content := io.BytesIO(), essay.vector)
            with atomic_save(str(paths[text]), overwrite_part=True) as file:
                file.write(content.getvalue())
    return np.array([np.load(paths[text]) for text in texts])
