"""Trains the network that fills blanks, on correct text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from featurizer.annotation.document import Token
from featurizer.checker.blas import one_blas_thread
from featurizer.checker.edits.cloze import (
    EDGE,
    NOTHING,
    PLACES,
    WEIGHTS,
    Cloze,
    Layout,
    lemma_symbol,
    tag_symbol,
)
from featurizer.lexicon.reference import plain

INPUT_WORDS, INPUT_LEMMAS, ANSWER_WORDS = 4_000, 2_500, 200
DIMENSIONS, HIDDEN_UNITS = 32, 192
EPOCHS, BATCH, LEAST_STEPS = 3, 512, 300
LEARNING_RATE = 0.004
GAP_SHARE = 0.2
"""Of the gaps between tokens, for which the right answer is nothing."""


def fit_cloze(sentences: Sequence[Sequence[Token]]) -> Cloze:
    random = np.random.default_rng(0)
    # A token stands for all that have its word, lemma and tag. None is the edge after a sentence.
    numbers: dict[tuple[str, str, str], int] = {}
    distinct, row = list[Token](), list[int]()
    for tokens in sentences:
        for token in tokens:
            row.append(numbers.setdefault((token.form, token.lemma, token.tag), len(numbers)))
            if len(numbers) > len(distinct):
                distinct.append(token)
        row.append(-1)
    text = np.array(row)
    model = _untrained(distinct, np.bincount(text[text >= 0]).tolist(), random)
    codes = np.array([*map(model.code, distinct), (EDGE, EDGE, 0)])[text]
    answers = np.array([*(model.answer(plain(token.form), token.tag) for token in distinct), NOTHING])[text]
    layout, gaps = Layout(codes[:, 2], text < 0), round(GAP_SHARE * len(text))
    batches = -(-(len(layout.tokens) + gaps) // BATCH)
    epochs = max(EPOCHS, LEAST_STEPS // batches)
    optimiser = Adam([getattr(model, name) for name in WEIGHTS], epochs * batches)
    with one_blas_thread():
        for _ in range(epochs):
            starts = np.r_[layout.tokens, random.choice(len(text), gaps, replace=False)]
            for batch in np.array_split(random.permutation(len(starts)), batches):
                start, is_token = starts[batch], batch < len(layout.tokens)
                inputs = codes[layout.blanks(start, start + is_token).places, :2]
                optimiser.step(_gradients(model, inputs, np.where(is_token, answers[start], NOTHING)))
    model.output_biases[NOTHING] -= np.log(GAP_SHARE)
    return replace(model, answer_uses=np.bincount(answers, minlength=len(model.answers)))


def _untrained(tokens: Sequence[Token], uses: Sequence[int], random: np.random.Generator) -> Cloze:
    words, lemmas = Counter[str](), Counter[str]()
    for token, count in zip(tokens, uses, strict=True):
        words[plain(token.form)] += count
    common = [word for word, _ in words.most_common(INPUT_WORDS)]
    listed = set(common)
    for token, count in zip(tokens, uses, strict=True):
        lemmas[lemma_symbol(token.lemma)] += count * (plain(token.form) not in listed)
    tags = sorted({tag_symbol(token.tag) for token in tokens})
    inputs = [
        "<edge>",
        "<unknown>",
        *common,
        *(lemma for lemma, _ in lemmas.most_common(INPUT_LEMMAS)),
        *tags,
    ]
    answers = ["<nothing>", "<unknown>", *common[:ANSWER_WORDS], *tags]

    def normal(spread: float, *shape: int) -> np.ndarray:
        return random.normal(0, spread, shape).astype(np.float32)

    return Cloze(
        inputs,
        answers,
        answer_uses=np.zeros(len(answers)),
        embeddings=normal(0.1, len(inputs), DIMENSIONS),
        hidden=normal(0.07, PLACES * DIMENSIONS, HIDDEN_UNITS),
        hidden_biases=normal(0, HIDDEN_UNITS),
        output=normal(0.07, HIDDEN_UNITS, len(answers)),
        output_biases=normal(0, len(answers)),
    )


def _gradients(model: Cloze, inputs: np.ndarray, answers: np.ndarray) -> list[np.ndarray]:
    """Of the mean cross-entropy, in the order of WEIGHTS. `inputs` has two numbers a blank and place."""
    starts = np.arange(0, inputs.size + 1, 2)
    shape = len(starts) - 1, len(model.inputs)
    chosen = sparse.csr_array((np.ones(inputs.size, np.float32), inputs.ravel(), starts), shape)
    seen = (chosen @ model.embeddings).reshape(len(inputs), -1)
    hidden = np.maximum(seen @ model.hidden + model.hidden_biases, 0)
    scores = hidden @ model.output + model.output_biases
    by_score = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
    by_score /= by_score.sum(axis=1, keepdims=True) * len(inputs)
    by_score[np.arange(len(inputs)), answers] -= 1 / len(inputs)
    by_hidden = (by_score @ model.output.T) * (hidden > 0)
    by_embedding = chosen.T @ (by_hidden @ model.hidden.T).reshape(-1, DIMENSIONS)
    return [by_embedding, seen.T @ by_hidden, by_hidden.sum(0), hidden.T @ by_score, by_score.sum(0)]


class Adam:
    """Without momentum, and with a rate that falls to 0. It changes the weights in place."""

    def __init__(self, weights: list[np.ndarray], steps: int) -> None:
        self._weights, self._steps, self._done = weights, steps, 0
        self._squares = [np.zeros_like(array) for array in weights]

    def step(self, gradients: list[np.ndarray]) -> None:
        self._done += 1
        unbiased = (1 - 0.995**self._done) ** 0.5
        rate = LEARNING_RATE * unbiased * min(self._done / 50, 1 - self._done / (self._steps + 1))
        for weights, squares, gradient in zip(self._weights, self._squares, gradients, strict=True):
            squares *= 0.995
            squares += 0.005 * gradient * gradient + 1e-20
            weights -= rate * gradient / (np.sqrt(squares) + 1e-8)
