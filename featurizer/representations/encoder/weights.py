"""Reads an encoder's weights by their names in BERT, such as `encoder.layer.0.output.dense.bias`."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors import safe_open

from featurizer.representations.encoder.hub import CONFIG, WEIGHTS

_WORD_EMBEDDINGS = "embeddings.word_embeddings.weight"
_OLD_NAMES = {"LayerNorm.weight": "LayerNorm.gamma", "LayerNorm.bias": "LayerNorm.beta"}
ROWS_AT_ONCE = 256


class EncoderWeights:
    """The file is opened for each read, since every page touched stays in memory while it is open."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / CONFIG).read_bytes())
        self.layers: int = config["num_hidden_layers"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        self._first_position = 0 if config["model_type"] == "bert" else config.get("pad_token_id", 1) + 1
        self._path = folder / WEIGHTS
        with safe_open(self._path, "numpy") as file:
            self._names = set(file.keys())
            self._words = min(name for name in self._names if name.endswith(_WORD_EMBEDDINGS))
            self.vocabulary_size, self.width = file.get_slice(self._words).get_shape()
        self._prefix = self._words.removesuffix(_WORD_EMBEDDINGS)

    def __getitem__(self, name: str) -> np.ndarray:
        name = name if name in self._names else self._prefix + name
        if name not in self._names:
            for new, old in _OLD_NAMES.items():
                name = name.replace(new, old)
        with safe_open(self._path, "numpy") as file:
            return np.asarray(file.get_tensor(name), np.float32)

    def positions(self) -> np.ndarray:
        """What is added to the embedding of a window's first subword, its second, and so on."""
        table = self["embeddings.position_embeddings.weight"][self._first_position :]
        return np.asarray(table + self["embeddings.token_type_embeddings.weight"][0])

    def subwords(self, ids: Sequence[int]) -> np.ndarray:
        """Their embeddings. The table is most of a multilingual encoder, so it is never read whole."""
        rows = np.empty((len(ids), self.width), np.float32)
        for start in range(0, len(ids), ROWS_AT_ONCE):
            with safe_open(self._path, "numpy") as file:
                table = file.get_slice(self._words)
                for at, subword in enumerate(ids[start : start + ROWS_AT_ONCE], start):
                    rows[at] = table[subword : subword + 1]
        return rows
