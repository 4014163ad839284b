"""What each of the scorer's parameters may be."""

from collections.abc import Mapping
from importlib import import_module
from numbers import Integral, Real
from typing import Any

import numpy as np

from classifiers.errors import DataError, MissingExtraError
from classifiers.scorers.lstm.vocabulary import WordVectors
from classifiers.scorers.registry import Grid

CHOICES: dict[str, tuple[Any, ...]] = {
    "pooling": ("mean", "last"),
    "embeddings": ("random", "learned", "fixed"),
    "head": ("softmax", "regression"),
}
LARGEST = {
    "layers": 4,
    "units": 1024,
    "dimensions": 1024,
    "vocabulary": 200_000,
    "max_words": 10_000,
    "batch_size": 1024,
    "epochs": 1000,
}
SHARES = ("learning_rate", "held_out")


def require(module: str) -> None:
    """Import a library of the extra `neural`, or say how to get it."""
    try:
        import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"The LSTM needs {module}, from the extra `neural`. "
            'In betyg\'s folder, run: pip install ".[neural]"'
        ) from error


def check(params: Mapping[str, Any]) -> None:
    """Raise a DataError for the first of these parameters that can't be used."""
    for name, value in params.items():
        if allowed := _unmet(name, value):
            raise DataError(f"lstm's {name} is {allowed}, but got {value!r}.")


def settled_grid(given: Grid, has_vectors: bool) -> Grid:
    """The user's grid with its `embeddings` settled. All that can be refused before any work is."""
    grid = {name: values if isinstance(values, list) else [values] for name, values in given.items()}
    for name, values in grid.items():
        for value in values:
            check({name: value})
    embeddings = grid.setdefault("embeddings", ["learned" if has_vectors else "random"])
    pretrained = [kind for kind in embeddings if kind != "random"]
    if pretrained and not has_vectors:
        raise DataError(
            f"{pretrained[0]} embeddings need vectors.", "training.vectors_needed", kind=pretrained[0]
        )
    if has_vectors and not pretrained:
        raise DataError("Random embeddings use no vectors.", "training.vectors_with_random")
    require("torch")
    if has_vectors:
        require("gensim")
    return grid


def _unmet(name: str, value: Any) -> str | None:
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else float("nan")
    if name in CHOICES:
        allowed, valid = " or ".join(CHOICES[name]), value in CHOICES[name]
    elif name in LARGEST:
        allowed = f"a whole number from 1 to {LARGEST[name]:,}"
        valid = isinstance(value, Integral) and 1 <= number <= LARGEST[name]
    elif name in SHARES:
        allowed, valid = "above 0 and below 1", 0 < number < 1
    elif name == "dropout":
        allowed, valid = "at least 0 and below 1", 0 <= number < 1
    elif name == "bidirectional":
        allowed, valid = "true or false", isinstance(value, bool | np.bool_)
    elif name == "vectors":
        allowed, valid = "read from a fastText file", isinstance(value, WordVectors | None)
    else:
        return None
    return None if valid else allowed
