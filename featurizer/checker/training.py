"""Trains a pack's detector, once its tagger, statistics and rules are in place."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from featurizer.annotation.characters import clean
from featurizer.annotation.document import Document
from featurizer.annotator import Annotator
from featurizer.checker.clues import BY_SPELLING, SLOT_BITS, CluePassage
from featurizer.checker.detector import FILE, Detector, Network, PatternModels, detector
from featurizer.checker.mistakes import Labelled, Planter
from featurizer.checker.rules import counted_rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack

LEAST_ERRORS = 100
MOST_CORRECT_SENTENCES = 20_000
PLANTED_SENTENCES = 40_000
BATCH_SENTENCES = 2_000
FOLDS = 5
HIDDEN_UNITS = 24
WEIGHT_LEVELS = 63
MOST_FALSE_ALARMS = 0.002
"""The share of the tokens of correct text that the detector may doubt."""


class Examples(NamedTuple):
    """The arrays have an entry for each token of the passages."""

    passages: list[CluePassage]
    slots: np.ndarray
    wrong: np.ndarray
    markable: np.ndarray
    ruled: np.ndarray
    fold: np.ndarray


def train_detector(
    pack: Pack, errors: Iterable[str], correct: Iterable[Sequence[str]], text: Iterable[Sequence[str]] = ()
) -> None:
    """Write the detector into the pack.

    `errors` are lines in MultiGED's format. `correct` are sentences by fluent writers that the pack's
    language models have not seen; they set how often it may raise a false alarm. `text` is any other
    correct sentences, of which a sample gets errors planted in it.
    """
    labelled = list(labelled_sentences(errors))
    check_labels(labelled)
    fluent = [[(form, False) for form in forms] for forms in _sample(correct, MOST_CORRECT_SENTENCES)]
    sample = _sample(text, PLANTED_SENTENCES) or [
        [form for form, _ in sentence] for sentence in fluent + labelled if not any(i for _, i in sentence)
    ]
    real, planted = examples(labelled + fluent, pack), examples(plant_errors(sample, pack), pack)
    is_labelled = np.arange(len(real.wrong)) < sum(len(sentence) + 1 for sentence in labelled)
    fit(real, is_labelled, planted).save(pack.path / FILE)
    detector.cache_clear()


def check_labels(labelled: Sequence[Labelled]) -> None:
    if (count := sum(wrong for sentence in labelled for _, wrong in sentence)) < LEAST_ERRORS:
        raise FeaturizerError(
            f"--errors: {count} tokens are marked i, and at least {LEAST_ERRORS} are needed."
        )


def is_held_out(forms: Sequence[str]) -> bool:
    """One sentence in five of `--rule-text` is kept from the proofreading models, to measure them on."""
    return crc32(" ".join(forms).encode(errors="replace")) % 5 == 0


def labelled_sentences(lines: Iterable[str]) -> Iterator[Labelled]:
    """A line is a token, a tab, and `c` (correct) or `i` (incorrect). A blank line ends a sentence."""
    for has_tokens, block in groupby(enumerate(lines, start=1), key=lambda line: bool(line[1].strip())):
        if has_tokens:
            yield [_labelled_token(number, line) for number, line in block]


def _labelled_token(number: int, line: str) -> tuple[str, bool]:
    form, _, label = line.strip().rpartition("\t")
    if label not in ("c", "i") or not form:
        raise FeaturizerError(f"--errors, line {number}: a line needs a token, a tab, and c or i.")
    return form.replace('\\"', '"'), label == "i"


def _sample(sentences: Iterable[Sequence[str]], size: int) -> list[Sequence[str]]:
    """An even sample of a stream (reservoir sampling)."""
    random, stream = Random(0), filter(None, sentences)
    kept = list(islice(stream, size))
    for seen, sentence in enumerate(stream, start=size + 1):
        if (place := random.randrange(seen)) < size:
            kept[place] = sentence
    return kept


def annotated(
    sentences: Sequence[Sequence[str]], pack: Pack, batch: int = BATCH_SENTENCES
) -> Iterator[Document]:
    annotator = Annotator(pack, pretokenized=True)
    for start in range(0, len(sentences), batch):
        yield annotator.annotate("\n".join(map(_line, sentences[start : start + batch])))


def _line(forms: Sequence[str]) -> str:
    """The tokens as a line that parts into just as many again."""
    return " ".join("".join(clean(form).text.split()) or "_" for form in forms)


def plant_errors(sentences: Sequence[Sequence[str]], pack: Pack) -> list[Labelled]:
    tagged = [sentence.tokens for document in annotated(sentences, pack) for sentence in document.sentences]
    return list(map(Planter(tagged).plant, tagged))


def examples(sentences: Sequence[Labelled], pack: Pack) -> Examples:
    passages = []
    for document in annotated([[form for form, _ in sentence] for sentence in sentences], pack):
        row = TokenRow(document, counted_rulebook(pack))
        passages += [passage for _, passage in row.passages(row.matches())]
    return Examples(
        passages,
        slots=np.concatenate([passage.slots().T.astype(np.int32) for passage in passages]),
        wrong=np.array([wrong for sentence in sentences for _, wrong in (*sentence, ("", False))]),
        markable=np.concatenate([passage.markable for passage in passages]),
        ruled=np.concatenate([passage.ruled for passage in passages]),
        fold=np.repeat(np.arange(len(sentences)) % FOLDS, [len(sentence) + 1 for sentence in sentences]),
    )


def fit(real: Examples, is_labelled: np.ndarray, planted: Examples) -> Detector:
    """The network learns from verdicts on sentences that the linear model hadn't seen, as in use."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is part of the regularisation.
        from_planted = linear_model(planted, planted.wrong | (planted.fold < 3))
        odds = np.empty((len(real.wrong), 2))
        for fold in range(FOLDS):
            patterns = pattern_models(linear_model(real, real.fold != fold), from_planted)
            odds[real.fold == fold] = patterns.odds(real.slots[real.fold == fold].T)
        bounds = np.cumsum([len(passage.ruled) for passage in real.passages])[:-1]
        measures = np.concatenate(list(map(CluePassage.measures, real.passages, np.split(odds, bounds))))
        networks, scores = [], np.empty(len(real.wrong))
        for fold in range(FOLDS):
            rows = real.markable & (real.ruled == 0) & (real.fold != fold)
            networks.append(_network(measures[rows], real.wrong[rows], fold))
            scores[real.fold == fold] = networks[-1].score(measures[real.fold == fold])
        patterns = pattern_models(linear_model(real, real.markable), from_planted)
    return Detector(patterns, _mean(networks), best_threshold(scores, real, is_labelled))


def linear_model(examples: Examples, rows: np.ndarray) -> LogisticRegression:
    rows = rows & examples.markable & (examples.ruled != BY_SPELLING)
    slots = examples.slots[rows]
    starts = np.arange(0, slots.size + 1, slots.shape[1], dtype=np.int32)
    matrix = sparse.csr_array(
        (np.ones(slots.size, np.float32), slots.ravel(), starts), (len(slots), 2**SLOT_BITS)
    )
    return LogisticRegression(C=0.1, max_iter=50).fit(matrix, examples.wrong[rows])


def pattern_models(*models: LogisticRegression) -> PatternModels:
    weights = np.concatenate([model.coef_ for model in models])
    steps = np.abs(weights).max(axis=1) / WEIGHT_LEVELS
    intercepts = np.concatenate([model.intercept_ for model in models])
    return PatternModels(np.rint(weights / steps[:, None]).astype(np.int8), steps, intercepts)


def _network(measures: np.ndarray, wrong: np.ndarray, seed: int) -> Network:
    """Trained on standardised measures; the standardising is then folded into its weights."""
    centre, spread = measures.mean(axis=0), measures.std(axis=0) + 0.05
    model = MLPClassifier(
        (HIDDEN_UNITS,), alpha=0.1, batch_size=min(512, len(wrong)), learning_rate_init=0.002,
        max_iter=10, random_state=seed,
    ).fit((measures - centre) / spread, wrong)  # fmt: skip
    hidden = model.coefs_[0] / spread[:, None]
    return Network(
        hidden, model.intercepts_[0] - centre @ hidden, model.coefs_[1][:, 0], model.intercepts_[1]
    )


def _mean(networks: Sequence[Network]) -> Network:
    """One wide network whose score is the mean of theirs."""
    return Network(
        np.hstack([network.hidden for network in networks]),
        np.concatenate([network.biases for network in networks]),
        np.concatenate([network.output for network in networks]) / np.float32(len(networks)),
        np.mean([network.offset for network in networks], axis=0),
    )


def best_threshold(scores: np.ndarray, real: Examples, is_labelled: np.ndarray) -> float:
    """Where rules and detector together have their best F0.5, or higher if correct text needs it."""
    free, ruled = real.markable & (real.ruled == 0), is_labelled & (real.ruled > 0)
    order = np.argsort(-scores[free & is_labelled])
    hits = real.wrong[ruled].sum() + np.cumsum(real.wrong[free & is_labelled][order])
    alarms = ruled.sum() + np.arange(1, len(order) + 1)
    best = scores[free & is_labelled][order][np.argmax(hits / (0.25 * real.wrong.sum() + alarms))]
    fluent = scores[free & ~is_labelled]
    return float(max(best, np.quantile(fluent, 1 - MOST_FALSE_ALARMS)) if len(fluent) else best)
