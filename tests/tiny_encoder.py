"""A BERT with random weights, small enough to build in a test."""

import json
import string

import numpy as np
import pytest

from featurizer.representations.encoder.source import PACKAGES

WIDTH, HEADS, LAYERS, POSITIONS = 32, 4, 5, 64
CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "åäöÅÄÖé"
SPECIAL = ["[UNK]", "[CLS]", "[SEP]"]
WORDS = ["och", "att", "det", "är", "som", "en", "på", "inte", "jag", "skola", "bok", "##en", "##er", "##ar"]
VOCABULARY = [*SPECIAL, *WORDS, *CHARACTERS, *(f"##{one}" for one in CHARACTERS), "[MASK]"]


def random_weights(seed):
    rng = np.random.default_rng(seed)
    matrices = {
        "embeddings.word_embeddings": (len(VOCABULARY), WIDTH),
        "embeddings.position_embeddings": (POSITIONS, WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
    }
    weights = {f"{name}.weight": rng.normal(size=shape) for name, shape in matrices.items()}
    norms, dense = ["embeddings.LayerNorm"], {}
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            dense[f"{layer}.attention.{part}"] = (WIDTH, WIDTH)
        dense[f"{layer}.intermediate.dense"] = (2 * WIDTH, WIDTH)
        dense[f"{layer}.output.dense"] = (WIDTH, 2 * WIDTH)
    for name, shape in dense.items():
        weights[f"{name}.weight"] = rng.normal(0, 0.1, shape)
        weights[f"{name}.bias"] = rng.normal(0, 0.1, shape[0])
    for name in norms:
        weights[f"{name}.weight"], weights[f"{name}.bias"] = rng.normal([[1], [0]], 0.1, (2, WIDTH))
    weights["lm_head.dense.weight"], weights["lm_head.bias"] = np.eye(WIDTH), np.zeros(len(VOCABULARY))
    weights |= {
        f"lm_head.{part}": np.ones(WIDTH) for part in ("dense.bias", "layer_norm.weight", "layer_norm.bias")
    }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def build_encoder(folder, seed=0, rename=lambda name: f"bert.{name}", **settings):
    """Write the encoder into the folder, and return that. Skips the test without the extra."""
    for package in set(PACKAGES) - {"onnxruntime"}:
        pytest.importorskip(package)
    pytest.importorskip("featurizer.representations.encoder.network")  # Turns the runtime's telemetry off.
    from safetensors.numpy import save_file

    folder.mkdir(parents=True, exist_ok=True)
    save_file({rename(name): one for name, one in random_weights(seed).items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "num_hidden_layers": LAYERS, "num_attention_heads": HEADS} | settings
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {subword: number for number, subword in enumerate(VOCABULARY)},
        },
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return folder
