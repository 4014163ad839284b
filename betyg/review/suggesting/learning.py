"""Which of a teacher's grades say how she judges writing, and which draft she should grade next."""

import numpy as np

from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.order import ClassOrder
from classifiers.scale import Floats
from classifiers.splits import Ints
from classifiers.suggesting.ordering import Mask
from classifiers.suggesting.picking import grading_order
from classifiers.suggesting.process import mix_kernel

LEAST_GRADES = 5
"""Suggestions start here, unless a model on her scale gives them from the first."""
EXAMPLE_WORTH = 2
"""Example texts are chosen to show the scale, so three of them are enough to start from."""
LEAST_GRADES_TO_JUDGE = 8
"""With fewer, neither one grade nor the whole is said to disagree with the rest."""
PENALISED = ("near_copy", "off_topic", "stray_passage", "chatbot_traces")
"""The lowest grade on a draft with one of these warnings may be a penalty, so it isn't learnt from."""
LATER_DOUBTS = 2
"""The first grades must also show the middle of the class, so these doubtful drafts come just after them."""


def learnt_from(comparison: ClassComparison, steps: Floats) -> tuple[Ints, Ints]:
    """The positions of her graded drafts that count, and of the examples. Of copies, the highest counts."""
    chosen: dict[int, int] = {}
    for at in np.flatnonzero(np.isfinite(steps) & comparison.reference[comparison.originals]).tolist():
        if steps[at] < 0.5 and comparison.reviews[at].has(*PENALISED):
            continue
        original = int(comparison.originals[at])
        if original not in chosen or steps[at] > steps[chosen[original]]:
            chosen[original] = at
    examples = np.flatnonzero(np.isfinite(steps) & comparison.placed)
    return np.array(sorted(chosen.values()), np.intp), examples[examples >= len(comparison.reviews)]


def grades_needed(graded: Ints, examples: Ints) -> int:
    return max(0, LEAST_GRADES - len(graded) - EXAMPLE_WORTH * len(examples))


def next_to_grade(comparison: ClassComparison, order: ClassOrder, learnt: Ints, done: Mask) -> list[int]:
    """The drafts that are left. Those whose grades would teach little come last."""
    count = len(comparison.reviews)
    telling = comparison.reference[:count] & np.array([not own.has(*PENALISED) for own in comparison.reviews])
    left = ~done[:count]
    due = _due(order, np.flatnonzero(telling))
    kernel = order.kernel + mix_kernel(order.starts)
    first = grading_order(order.start, kernel, learnt, np.flatnonzero(left & telling), due)
    rest = sorted(np.flatnonzero(left & ~telling).tolist(), key=lambda at: not comparison.placed[at])
    return [*first.tolist(), *rest]


def _due(order: ClassOrder, candidates: Ints) -> dict[int, int]:
    """First the top of the class, and the drafts that length may have lifted and held down the most."""
    doubts, by_place = order.doubts, candidates[np.argsort(-order.start[candidates], kind="stable")].tolist()
    doubted = sorted((at for at in by_place if doubts[at]), key=lambda at: -round(abs(float(doubts[at])), 9))
    lifted, held_down = ([at for at in doubted if doubts[at] * side > 0] for side in (1, -1))
    first = list(dict.fromkeys([*by_place[:1], *lifted[:1], *held_down[:1]]))
    later = [at for at in doubted if at not in first][:LATER_DOUBTS]
    return {at: turn for turn, at in [*enumerate(first), *enumerate(later, LEAST_GRADES)]}
