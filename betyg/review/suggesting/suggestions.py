"""The quick step: from a compared class and its teacher's grades so far to suggestions for the rest."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from betyg.data.grades import is_no_basis, is_ungraded
from betyg.model.flags.flag import NO_GRADE, Flag
from betyg.review.review import Review, Suggestion
from betyg.review.suggesting.comparison import LEAST_ESSAYS, ClassComparison
from betyg.review.suggesting.measures import class_measures
from betyg.review.suggesting.model_start import ModelStart
from betyg.review.suggesting.order import ClassOrder, class_order
from betyg.review.suggesting.reasons import differences
from betyg.review.suggesting.results import ClassReview
from betyg.school.assessment import Assessment
from betyg.school.assignment import Assignment
from betyg.wording.errors import UserError
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints
from classifiers.suggesting.checking import SelfCheck, similar_graded_differently, surprising
from classifiers.suggesting.ordering import Mask
from classifiers.suggesting.picking import grading_order
from classifiers.suggesting.process import GradePrior, posterior
from classifiers.suggesting.ranges import LevelRanges, level_probabilities, ranges_around, stretched

LEAST_GRADES = 5
"""Suggestions start here, unless a model on her scale gives them from the first."""
LEAST_GRADES_TO_JUDGE = 8
"""With fewer, neither one grade nor the whole is said to disagree with the rest."""
MOST_UNRELATED = 0.5
"""Suggestions stop if they don't beat guessing and her grades are this likely not to follow the order."""
PENALISED = ("near_copy", "off_topic", "stray_passage", "chatbot_traces")
"""The lowest grade on a draft with one of these warnings may be a penalty, so it isn't learnt from."""


def review_class(
    comparison: ClassComparison,
    assignment: Assignment,
    assessments: Iterable[Assessment],
    *,
    looked_at: Collection[str] = (),
) -> ClassReview:
    """Rank the class, suggest grades where there are grounds, and say which draft to grade next.

    A draft has one assessment at most. `looked_at` are the ids of those whose second look is done.
    """
    scale, by_draft = Scale.of(assignment.scale), {own.draft: own for own in assessments}
    hers = [by_draft.get(id) or Assessment(id) for id in comparison.ids]
    reviews = [replace(review, flags=list(review.flags)) for review in comparison.reviews]
    steps = _steps([own.grade for own in hers], scale, comparison.names)
    learnt = _learnt_from(comparison, steps)
    model = comparison.model if comparison.model and _same_levels(comparison.model.scale, scale) else None
    result = ClassReview(
        reviews, scale, "suggesting", int(comparison.reference.sum()), len(learnt),
        start="model_grades" if model else "model_order" if comparison.model
        else "model_unfit" if comparison.model_unfit else "weights",
        unused=[comparison.names[at] for at in np.setdiff1d(np.flatnonzero(np.isfinite(steps)), learnt)],
    )  # fmt: skip
    if not reviews:
        return replace(result, state="too_few_essays")
    measures = class_measures(comparison, [own.dismissed for own in hers], assignment.accepted_words)
    order = class_order(comparison, measures)
    if comparison.reference.sum() >= LEAST_ESSAYS:
        found = differences(measures, order.scores, order.weights, comparison.reference)
        for at in np.flatnonzero(comparison.placed[: len(reviews)]):
            reviews[at].reasons = found[at]
    no_basis = np.array([is_no_basis(own.grade) for own in hers]) & np.isnan(steps)
    _number_the_rest(reviews, comparison, order, learnt, np.isfinite(steps) | no_basis)
    for review, flags in zip(reviews, comparison.model.flags if comparison.model else (), strict=False):
        # Once her own grades are grounds enough, it no longer matters that the model has none.
        only_model = model is not None and len(learnt) < LEAST_GRADES
        review.add(*(flag for flag in flags if only_model or flag.name not in NO_GRADE))
    if not comparison.large_enough:
        return replace(result, state="too_few_essays")
    ranked = (comparison.placed & ~no_basis)[: len(reviews)]
    if len(learnt) < LEAST_GRADES and not model:
        _rank(reviews, ranked, order.start)
        return replace(result, state="needs_grades", needed=LEAST_GRADES - len(learnt))
    return _with_suggestions(result, comparison, order, hers, steps, learnt, model, ranked, looked_at)


def _with_suggestions(
    result: ClassReview,
    comparison: ClassComparison,
    order: ClassOrder,
    hers: list[Assessment],
    steps: Floats,
    learnt: Ints,
    model: ModelStart | None,
    ranked: Mask,
    looked_at: Collection[str],
) -> ClassReview:
    reviews, scale, reference = result.reviews, result.scale, comparison.reference
    scores, _, start, kernel = order
    top = len(scale.labels) - 1
    prior = _prior(model, reference) if model else GradePrior.for_scale(top + 1)
    implied = posterior(prior, start, kernel, learnt, steps[learnt])
    estimates = stretched(implied, reference)
    levels = np.round(estimates).clip(0, top).astype(np.intp)
    has_grounds = comparison.placed.copy()
    if model and len(learnt) < LEAST_GRADES:
        has_grounds &= np.isfinite(model.levels)
        if not len(learnt):
            levels = np.nan_to_num(model.levels).astype(np.intp)
            estimates = estimates.clip(levels - 0.49, levels + 0.49)
    probabilities = level_probabilities(implied, top + 1)
    ranges = ranges_around(levels, probabilities)

    can_judge = len(learnt) >= LEAST_GRADES_TO_JUDGE
    if len(learnt) >= LEAST_GRADES:
        own_ranges = LevelRanges._make(column[learnt] for column in ranges)
        check = SelfCheck.of(steps[learnt], implied.means[learnt].clip(0, top), own_ranges, start[learnt])
        result = replace(result, self_check=check)
        varies = np.ptp(np.round(steps[learnt])) > 0
        if can_judge and varies and not check.beats_guessing and implied.unrelated > MOST_UNRELATED:
            _rank(reviews, ranked, start)
            return replace(result, state="does_not_follow")
        can_judge &= check.beats_guessing

    _rank(reviews, ranked, estimates, steps)
    values = np.interp(estimates, np.arange(top + 1), scale.values)
    for at in np.flatnonzero(has_grounds[: len(reviews)]):
        grade, low, high = (scale.labels[column[at]] for column in ranges[:3])
        reviews[at].suggestion = Suggestion(
            grade, float(values[at]), float(ranges.confidences[at]), low, high
        )
    similar = similar_graded_differently(start[learnt], scores[learnt], steps[learnt], implied.means[learnt])
    odd = surprising(steps, ranges, probabilities) & can_judge
    for at, others in zip(learnt, similar, strict=True):
        reviews[at].similar = tuple(comparison.ids[other] for other in learnt[others])
        if odd[at] and reviews[at].id not in looked_at:
            named = [f"{comparison.names[other]} ({hers[other].grade})" for other in learnt[others]]
            reviews[at].add(Flag("second_look", about=(hers[at].grade, scale.labels[levels[at]], *named)))
    return result


def _steps(grades: Sequence[str], scale: Scale, names: Sequence[str]) -> Floats:
    """Each grade's position on the scale, or NaN where there is none."""
    values = [scale.value(grade) if grade else None for grade in grades]
    for grade, value, name in zip(grades, values, names, strict=True):
        if grade and value is None and not is_ungraded(grade):
            raise UserError("suggest.off_scale", essay=name, grade=grade.strip()[:40], scale=scale)
    return np.interp(np.array(values, float), scale.values, np.arange(len(scale.values)))


def _same_levels(models: Scale | None, hers: Scale) -> bool:
    return models is not None and [hers.value(label) for label in models.labels] == list(hers.values)


def _learnt_from(comparison: ClassComparison, steps: Floats) -> Ints:
    """The graded drafts whose grades say how she judges writing. Of copies, the one graded highest."""
    chosen: dict[int, int] = {}
    for at in np.flatnonzero(np.isfinite(steps) & comparison.reference[comparison.originals]).tolist():
        if steps[at] < 0.5 and comparison.reviews[at].has(*PENALISED):
            continue
        original = int(comparison.originals[at])
        if original not in chosen or steps[at] > steps[chosen[original]]:
            chosen[original] = at
    return np.array(sorted(chosen.values()), np.intp)


def _prior(model: ModelStart, reference: Mask) -> GradePrior:
    expected = model.expected[reference & np.isfinite(model.expected)]
    return GradePrior.around_model(float(expected.mean()), float(expected.std()), model.error)


def _number_the_rest(
    reviews: list[Review],
    comparison: ClassComparison,
    order: ClassOrder,
    learnt: Ints,
    done: Mask,
) -> None:
    """Drafts whose grades would teach little or nothing come last. She must read those herself."""
    left = ~done[: len(reviews)]
    doubtful = np.array([review.has(*PENALISED) for review in reviews], bool)
    teaching = left & comparison.reference[: len(reviews)] & ~doubtful
    first = grading_order(order.start, order.kernel, learnt, np.flatnonzero(teaching))
    rest = np.flatnonzero(left & ~teaching)
    for place, at in enumerate([*first, *sorted(rest, key=lambda at: not comparison.placed[at])], start=1):
        reviews[at].next = place


def _rank(reviews: list[Review], ranked: Mask, estimates: Floats, steps: Floats | None = None) -> None:
    """Given her grades as `steps`, estimates are in steps too, and her grade decides where there is one."""
    places = np.flatnonzero(ranked)
    first = estimates if steps is None else np.where(np.isfinite(steps), steps, estimates)
    for rank, at in enumerate(places[np.lexsort((-estimates[places], -first[places]))], start=1):
        reviews[at].rank = rank
