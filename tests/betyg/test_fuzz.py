"""A quick, seeded part of benchmarks/fuzz.py, and any text at all through the reader and the featurizer."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.files.essays import read_essays
from betyg.options import ReadOptions
from featurizer.estimator import Featurizer
from tests.support.fuzzing import PIECES, TARGETS, fuzz

FRAGMENTS = [piece.decode(errors="replace")[:9] for piece in PIECES] + [
    "Hon ",
    "t.o.m.",
    "EU:s",
    "”",
    "\u200b",
]
TEXTS = st.text(st.characters()) | st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_files_give_a_result_or_a_message(target):
    outcome = fuzz(target, range(100))
    assert not outcome.crashes, "\n".join(outcome.crashes.values())
    assert outcome.counts["read"] and outcome.counts["refused"]


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_any_text_gives_features_or_a_flag(texts):
    texts = [*texts, *["Ja."] * len(texts)]
    lines = "".join(json.dumps({"id": at, "text": text}) + "\n" for at, text in enumerate(texts))
    essays = read_essays([("a.jsonl", lines.encode())], ReadOptions())
    features = Featurizer("sv", "full").transform(essays.texts)
    assert [words == 0 for words in features["words"]] == [at in essays.problems for at in range(len(texts))]
    assert not np.isinf(features).any(axis=None)
