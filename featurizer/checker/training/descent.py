"""Gradient descent for the network of remedies, in NumPy, so that building a pack needs no torch."""

from collections.abc import Iterable, Iterator
from dataclasses import fields

import numpy as np
from scipy import sparse

from featurizer.checker.blas import one_blas_thread
from featurizer.checker.learned.network import STEPS, Inputs, RemedyNetwork
from featurizer.checker.learned.vocabulary import ENDINGS, KEEP, Vocabulary

DIMENSIONS, WIDTH = 48, 128
WRONG, UNLABELLED = -1, -2
"""In the place of a remedy: a token whose remedy isn't known, and one that teaches nothing."""
WARM_UP, MOMENTUM, DECAY = 0.02, 0.9, 0.99
LAYER_RATE = 2.0
"""The layers' rate, as a multiple of the other weights'."""
UNSEEN = 0.05
"""The share of words that the network must do without, and know by their tags and endings."""

Batch = tuple[Inputs, np.ndarray]


def untrained(vocabulary: Vocabulary, random: np.random.Generator) -> RemedyNetwork:
    def normal(spread: float, *shape: int) -> np.ndarray:
        return random.normal(0, spread, shape).astype(np.float32)

    network = RemedyNetwork(
        embeddings=normal(0.1, len(vocabulary.inputs) + ENDINGS, DIMENSIONS),
        from_embeddings=normal(0.2, DIMENSIONS, WIDTH),
        layers=normal(0.03, len(STEPS), 3, WIDTH, WIDTH),
        biases=normal(0, len(STEPS), WIDTH),
        output=normal(0.01, WIDTH, len(vocabulary.remedies)),
        output_biases=normal(0, len(vocabulary.remedies)),
    )
    network.output_biases[KEEP] = 7
    return network


def batches(inputs: Inputs, remedies: np.ndarray, size: int, random: np.random.Generator) -> Iterator[Batch]:
    """Of about `size` tokens, with the sentences in a random order."""
    places = random.permutation(inputs.sentence[-1] + 1)[inputs.sentence]
    order = np.argsort(places, kind="stable")
    for rows in np.array_split(order, max(len(order) // size, 1)):
        codes = inputs.codes[rows]
        codes[random.random(len(codes)) < UNSEEN, 0] = 0
        yield Inputs(codes, inputs.sentence[rows]), remedies[rows]


def descend(network: RemedyNetwork, stream: Iterable[Batch], steps: int, rate: float) -> None:
    """Changes the weights in place, at a rate that falls to 0: the layers by Muon, and the rest by Adam."""
    weights = {field.name: getattr(network, field.name) for field in fields(network)}
    means, squares = ({name: np.zeros_like(array) for name, array in weights.items()} for _ in range(2))
    with one_blas_thread():
        for step, batch in zip(range(1, steps + 1), stream, strict=False):
            size = rate * min(step / (WARM_UP * steps), 1, 1.5 * (1 - step / (steps + 1)))
            for name, gradient in zip(weights, gradients(network, *batch), strict=True):
                mean, square = means[name], squares[name]
                if name == "layers":
                    mean *= MOMENTUM
                    mean += gradient
                    weights[name] -= LAYER_RATE * size * _orthogonal(gradient + MOMENTUM * mean)
                else:
                    square *= DECAY
                    square += gradient * gradient + 1e-12
                    weights[name] -= (
                        size * ((1 - DECAY**step) / (1 - DECAY)) ** 0.5 * gradient / np.sqrt(square)
                    )


def _orthogonal(layers: np.ndarray) -> np.ndarray:
    """Each layer's update with all its singular values near 1, by Newton-Schulz iteration."""
    tall = layers.reshape(len(layers), -1, WIDTH)
    tall = tall / (np.linalg.norm(tall, axis=(1, 2), keepdims=True) + 1e-12)
    for _ in range(4):
        gram = tall.transpose(0, 2, 1) @ tall
        tall = 3.4445 * tall + tall @ (2.0315 * gram @ gram - 4.775 * gram)
    return np.asarray(tall.reshape(layers.shape))


def gradients(network: RemedyNetwork, inputs: Inputs, remedies: np.ndarray) -> list[np.ndarray]:
    """Of the mean cross-entropy, in the order of the network's fields."""
    states = list(network.states(inputs))
    by_score = network.chances_from(states[-1])
    known, wrong = np.flatnonzero(remedies >= 0), remedies == WRONG
    by_score[known, remedies[known]] -= 1
    # Where only the error is known, each remedy takes its share of it.
    cures = by_score[wrong] * (np.arange(by_score.shape[1]) != KEEP)
    by_score[wrong] -= cures / cures.sum(axis=1, keepdims=True)
    by_score[remedies == UNLABELLED] = 0
    by_score /= len(remedies)
    by_state = by_score @ network.output.T
    by_layers, by_biases = np.empty_like(network.layers), np.empty_like(network.biases)
    for number, step in reversed(list(enumerate(STEPS))):
        state, (own, left, right), is_near = states[number], network.layers[number], inputs.neighbours(step)
        by_change = by_state * (states[number + 1] > state)
        by_left, by_right = by_change[step:] * is_near, by_change[:-step] * is_near
        by_layers[number] = state.T @ by_change, state[:-step].T @ by_left, state[step:].T @ by_right
        by_biases[number] = by_change.sum(axis=0)
        by_state += by_change @ own.T
        by_state[:-step] += by_left @ left.T
        by_state[step:] += by_right @ right.T
    codes = inputs.codes
    starts = np.arange(0, codes.size + 1, codes.shape[1])
    shape = len(codes), len(network.embeddings)
    chosen = sparse.csr_array((np.ones(codes.size, np.float32), codes.ravel(), starts), shape)
    return [
        chosen.T @ (by_state @ network.from_embeddings.T),
        network.embedded(codes).T @ by_state,
        by_layers,
        by_biases,
        states[-1].T @ by_score,
        by_score.sum(axis=0),
    ]
