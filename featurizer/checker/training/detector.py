"""Trains the boosted detector, once the pack's rules and judges are in place."""

import warnings
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning

from featurizer.annotation.document import Document
from featurizer.checker.boosted.detector import BoostedDetector, TokenEvidence, token_evidence
from featurizer.checker.boosted.trees import BoostedTrees
from featurizer.checker.checking import rule_sources
from featurizer.checker.clues import ClueChunk
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import rulebook
from featurizer.checker.scanning import TokenRow
from featurizer.checker.training.fitting import (
    FOLDS,
    Examples,
    best_threshold,
    linear_model,
    pattern_models,
)
from featurizer.checker.training.planting import Planter
from featurizer.checker.training.sentences import Labelled, annotated, check_labels
from featurizer.pack import Pack

PLANTED_SENTENCES = 30_000
CORRECT_SENTENCES = 3_000
ESSAY_SENTENCES = 50
"""The rules read so many sentences at a time, as they bound their work on any one text."""
TREE_SETTINGS = {
    "max_iter": 100, "learning_rate": 0.1, "max_depth": 7, "max_leaf_nodes": 31, "min_samples_leaf": 40,
    "l2_regularization": 5.0, "max_features": 0.3, "max_bins": 63, "early_stopping": False,
}  # fmt: skip


class LabelledEvidence(NamedTuple):
    examples: Examples
    evidence: list[TokenEvidence]


def train_boosted(
    pack: Pack, labelled: Sequence[Labelled], correct: Sequence[Sequence[str]], text: Sequence[Document]
) -> None:
    """Write the detector into the pack. `labelled` and `correct` are as for `train_detector`."""
    check_labels(labelled)
    clean = [[form for form, _ in one] for one in labelled if not any(wrong for _, wrong in one)]
    planted = planted_examples(text or list(annotated([*correct, *clean], pack)), pack)
    fluent = Random(0).sample(list(correct), min(len(correct), CORRECT_SENTENCES))
    real = real_examples([*labelled, *([(form, False) for form in forms] for forms in fluent)], pack)
    fit_boosted(real, len(labelled), planted).save(pack)


def fit_boosted(real: LabelledEvidence, labelled_count: int, planted: Examples) -> BoostedDetector:
    """The trees learn from verdicts on sentences that the linear model hadn't seen, as in use.

    The first `labelled_count` sentences of `real` are learners', and the others fluent writers'.
    """
    examples = real.examples
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Stopping early is part of the regularisation.
        from_planted = linear_model(planted, planted.wrong | (planted.fold < 3))
        odds = np.empty((len(examples.wrong), 2))
        for fold in range(FOLDS):
            patterns = pattern_models(linear_model(examples, examples.fold != fold), from_planted)
            odds[examples.fold == fold] = patterns.odds(examples.slots[examples.fold == fold].T)
        patterns = pattern_models(linear_model(examples, examples.markable), from_planted)
    bounds = np.cumsum([len(chunk.rule_marks) for chunk in examples.chunks])[:-1]
    measures = np.concatenate(list(map(TokenEvidence.measures, real.evidence, np.split(odds, bounds))))
    free, scores, models = examples.markable & (examples.rule_marks == 0), np.empty(len(odds)), []
    for fold in range(FOLDS):
        rows = free & (examples.fold != fold)
        model = HistGradientBoostingClassifier(**TREE_SETTINGS, random_state=fold)
        models.append(model.fit(measures[rows], examples.wrong[rows]))
        scores[examples.fold == fold] = model.decision_function(measures[examples.fold == fold])
    is_labelled = sentence_numbers(examples.chunks) < labelled_count
    return BoostedDetector(
        patterns, BoostedTrees.mean_of(models), best_threshold(scores, examples, is_labelled)
    )


def planted_examples(text: Sequence[Document], pack: Pack) -> Examples:
    tagged = [sentence.tokens for document in text for sentence in document.sentences]
    planted = list(map(Planter(tagged).plant, Random(0).sample(tagged, min(len(tagged), PLANTED_SENTENCES))))
    documents = annotated([[form for form, _ in sentence] for sentence in planted], pack)
    rows = (TokenRow(Proofreading(document, pack), rulebook(pack)) for document in documents)
    evidence = [one for row in rows for one in token_evidence(row, with_gains=False)]
    return _examples(evidence, [wrong for sentence in planted for _, wrong in (*sentence, ("", False))])


def real_examples(sentences: Sequence[Labelled], pack: Pack) -> LabelledEvidence:
    """The sentences as the detector will read them: with the rules' corrections made."""
    evidence: list[TokenEvidence] = []
    wrong: list[bool] = []
    labels = iter([is_wrong for sentence in sentences for _, is_wrong in sentence])
    forms = [[form for form, _ in sentence] for sentence in sentences]
    for document in annotated(forms, pack, ESSAY_SENTENCES):
        by_start = {token.start: next(labels) for one in document.sentences for token in one.tokens}
        essay = Proofreading(document, pack)
        for source in rule_sources(pack):
            essay.add(source.find(essay))
        row = TokenRow(essay, rulebook(pack))
        evidence += token_evidence(row)
        wrong += [bool(token.form) and by_start[token.start] for token in row.tokens[1:]]
    return LabelledEvidence(_examples(evidence, wrong), evidence)


def _examples(evidence: list[TokenEvidence], wrong: list[bool]) -> Examples:
    chunks = [one.chunk for one in evidence]
    return Examples(
        chunks,
        slots=np.concatenate([one.slots for one in evidence]),
        wrong=np.array(wrong),
        markable=np.concatenate([chunk.markable for chunk in chunks]),
        rule_marks=np.concatenate([chunk.rule_marks for chunk in chunks]),
        fold=sentence_numbers(chunks) % FOLDS,
    )


def sentence_numbers(chunks: Sequence[ClueChunk]) -> np.ndarray:
    firsts = np.cumsum([0, *(len(chunk.sentence_starts) for chunk in chunks)])
    return np.concatenate([chunk.sentence + first for chunk, first in zip(chunks, firsts, strict=False)])
