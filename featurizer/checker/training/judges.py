"""Trains a judge for each of a pack's learned rules, from correct text and the same with errors planted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from featurizer.annotation.document import Document
from featurizer.checker import judges
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import Rule, rulebook
from featurizer.checker.scanning import RuleMatch, TokenRow
from featurizer.checker.training.pupil_errors import PupilErrors
from featurizer.checker.training.sentences import annotated
from featurizer.pack import Pack

MOST_ERRORS, MOST_CORRECT = 6_000, 15_000
"""Examples a rule for the patterns' regression. More gave no gain that was worth the time."""
MOST_UNSEEN_ERRORS = 1_000
LEAST_EXAMPLES = 20
PATTERN_PENALTY_INVERSE = 0.1
WEIGHT_LEVELS = 31

Item = TypeVar("Item")
Candidate = tuple[TokenRow, RuleMatch]


class Candidates(NamedTuple):
    """A rule's matches in some text."""

    wrong: list[Candidate]
    right: list[Candidate]

    @property
    def labels(self) -> np.ndarray:
        return np.repeat([True, False], [len(self.wrong), len(self.right)])


def train_judges(
    pack: Pack, text: Sequence[Document], unseen: Sequence[Document], notify: Callable[[str], None]
) -> None:
    """Write the judges into the pack.

    The patterns are learned from `text`. They are weighed against the pack's statistics on `unseen`, which
    those weren't made from, as they aren't from any essay.
    """
    rules = rulebook(pack)
    errors, trained = PupilErrors([*text, *unseen]), {}
    rows, unseen_rows = (
        [TokenRow(Proofreading(document, pack), rules) for document in documents]
        for documents in (text, unseen)
    )
    for rule in (rule for rule in rules.rules if rule.learned):
        first = candidates(rule, rows, errors, MOST_ERRORS)
        second = candidates(rule, unseen_rows, errors, MOST_UNSEEN_ERRORS)
        if min(map(len, (*first, *second))) < LEAST_EXAMPLES:
            notify(
                f"The text has too few places for the rule {rule.key} to learn from, so it stays as it was"
            )
            continue
        trained[rule.key] = fit_judge(first, second)
    if trained:
        judges.save_judges(judges.load_judges(pack) | trained, pack)


def candidates(rule: Rule, rows: Sequence[TokenRow], errors: PupilErrors, most_errors: int) -> Candidates:
    planted = _some([place for row in rows for place in errors.plant(rule, row)], most_errors)
    wrong, done = list[Candidate](), 0
    for document in annotated([place.forms for place in planted], rows[0].pack) if rows else ():
        row = TokenRow(Proofreading(document, rows[0].pack), rows[0].rules)
        starts = {
            sentence.tokens[place.at].start
            for sentence, place in zip(document.sentences, planted[done:], strict=False)
        }
        done += len(document.sentences)
        wrong += _holding(
            place for place in _matches(rule, row) if row.tokens[place[1].match.start].start in starts
        )
    right = [place for row in rows for place in _matches(rule, row)]
    Random(0).shuffle(right)
    return Candidates(wrong, list(islice(_holding(right), MOST_CORRECT)))


def _matches(rule: Rule, row: TokenRow) -> Iterator[Candidate]:
    found = {place.match.start: place for place in row.candidates_of(rule)}
    return ((row, place) for place in found.values())


def _holding(found: Iterable[Candidate]) -> Iterator[Candidate]:
    return ((row, place) for row, place in found if row.holds(place))


def _some(items: list[Item], most: int) -> list[Item]:
    return items if len(items) <= most else Random(0).sample(items, most)


def fit_judge(first: Candidates, second: Candidates) -> judges.Judge:
    slots = _slots(first)
    starts = np.arange(0, slots.size + 1, slots.shape[1], dtype=np.int32)
    matrix = sparse.csr_array((np.ones(slots.size), slots.ravel(), starts), (len(slots), judges.SLOTS))
    matrix.sum_duplicates()
    model = LogisticRegression(
        C=PATTERN_PENALTY_INVERSE, solver="liblinear", class_weight="balanced", random_state=0
    )
    (exact,) = model.fit(matrix, first.labels).coef_
    step = np.abs(exact).max() / WEIGHT_LEVELS
    weights = np.rint(exact / step).astype(np.int8)
    sums = weights[_slots(second)].sum(axis=1, dtype=np.int32) * step
    measures = np.column_stack(
        [sums, [row.judge_measures(place) for row, place in second.wrong + second.right]]
    )
    model = LogisticRegression(C=0.3, class_weight="balanced", max_iter=1000).fit(measures, second.labels)
    return judges.Judge(weights, np.r_[model.coef_[0, 0] * step, model.coef_[0, 1:], model.intercept_])


def _slots(found: Candidates) -> np.ndarray:
    return np.array([row.judge_slots(place) for row, place in found.wrong + found.right], np.int32)
