"""The quick step: from a compared class and its teacher's grades so far to suggestions for the rest."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from betyg.data.grades import NO_BASIS, is_no_basis, is_ungraded
from betyg.model.flags.flag import NO_GRADE, Flag, tidied
from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.model_start import ModelStart
from betyg.review.suggesting.results import ClassSuggestions, EssaySuggestion, SuggestedGrade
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
PENALISED = frozenset({"near_copy", "off_topic"})
"""The lowest grade on an essay with one of these warnings may be a penalty, so it isn't learnt from."""


def suggest_grades(
    comparison: ClassComparison, grades: Sequence[str | None], scale: Scale
) -> ClassSuggestions:
    """Rank the class, suggest grades where there are grounds, and say which essay to grade next.

    `grades` has an entry an essay: her grade as typed, `-` for no basis, or None or "" for none yet.
    """
    essays = [
        EssaySuggestion(id, _spelt(grade, scale, id), list(flags))
        for id, grade, flags in zip(comparison.ids, grades, comparison.flags, strict=True)
    ]
    values = np.array([scale.value(one.given) if one.given else None for one in essays], float)
    steps = np.interp(values, scale.values, np.arange(len(scale.values)))
    learnt = _learnt_from(comparison, steps)
    model = comparison.model if comparison.model and _same_levels(comparison.model.scale, scale) else None
    result = ClassSuggestions(
        essays, scale, "suggesting", int(comparison.reference.sum()), len(learnt),
        start="model_grades" if model else "model_order" if comparison.model
        else "model_unfit" if comparison.model_unfit else "weights",
        unused=[essays[at].id for at in np.setdiff1d(np.flatnonzero(np.isfinite(steps)), learnt)],
    )  # fmt: skip
    _number_the_rest(essays, comparison, learnt)
    for essay, own in zip(essays, comparison.model.flags if comparison.model else (), strict=False):
        # Once her own grades are grounds enough, it no longer matters that the model has none.
        only_model = model is not None and len(learnt) < LEAST_GRADES
        essay.flags = tidied(
            [*essay.flags, *(flag for flag in own if only_model or flag.name not in NO_GRADE)]
        )
    if not comparison.large_enough:
        return replace(result, state="too_few_essays")
    if len(learnt) < LEAST_GRADES and not model:
        _rank(essays, comparison.placed, comparison.start, steps, by_grade=False)
        return replace(result, state="needs_grades", needed=LEAST_GRADES - len(learnt))
    return _with_suggestions(result, comparison, steps, learnt, model)


def _with_suggestions(
    result: ClassSuggestions,
    comparison: ClassComparison,
    steps: Floats,
    learnt: Ints,
    model: ModelStart | None,
) -> ClassSuggestions:
    essays, scale, start = result.essays, result.scale, comparison.start
    top = len(scale.labels) - 1
    prior = _prior(model, comparison.reference) if model else GradePrior.for_scale(top + 1)
    implied = posterior(prior, start, comparison.kernel, learnt, steps[learnt])
    estimates = stretched(implied, comparison.reference)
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
        own = LevelRanges._make(column[learnt] for column in ranges)
        check = SelfCheck.of(steps[learnt], implied.means[learnt].clip(0, top), own, start[learnt])
        result = replace(result, self_check=check)
        varies = np.ptp(np.round(steps[learnt])) > 0
        if can_judge and varies and not check.beats_guessing and implied.unrelated > MOST_UNRELATED:
            _rank(essays, comparison.placed, start, steps, by_grade=False)
            return replace(result, state="does_not_follow")

    _rank(essays, comparison.placed, estimates, steps, by_grade=True)
    values = np.interp(estimates, np.arange(top + 1), scale.values)
    for at in np.flatnonzero(has_grounds):
        grade, low, high = (scale.labels[column[at]] for column in ranges[:3])
        essays[at].suggested = SuggestedGrade(
            grade, float(values[at]), low, high, float(ranges.confidences[at])
        )
    similar = similar_graded_differently(
        start[learnt], comparison.scores[learnt], steps[learnt], implied.means[learnt]
    )
    odd = surprising(steps, ranges, probabilities) & can_judge
    for at, others in zip(learnt, similar, strict=True):
        essay = essays[at]
        essay.similar = [essays[other].id for other in learnt[others]]
        if odd[at]:
            named = [f"{essays[other].id} ({essays[other].given})" for other in learnt[others]]
            essay.flags.append(
                Flag("second_look", about=(str(essay.given), scale.labels[levels[at]], *named))
            )
    return result


def _spelt(grade: str | None, scale: Scale, id: str) -> str | None:
    if grade is None or (spelt := scale.canonical(grade)):
        return grade and spelt
    if not is_ungraded(grade):
        raise UserError(f"{id}: the grade {grade.strip()[:40]!r} is not on the scale {scale}.")
    return NO_BASIS if is_no_basis(grade) else None


def _same_levels(one: Scale | None, other: Scale) -> bool:
    return one is not None and [other.value(label) for label in one.labels] == list(other.values)


def _learnt_from(comparison: ClassComparison, steps: Floats) -> Ints:
    """The graded essays whose grades say how she judges writing. Of copies, the one graded highest."""
    chosen: dict[int, int] = {}
    for at in np.flatnonzero(np.isfinite(steps) & comparison.reference[comparison.originals]).tolist():
        if steps[at] < 0.5 and any(flag.name in PENALISED for flag in comparison.flags[at]):
            continue
        original = int(comparison.originals[at])
        if original not in chosen or steps[at] > steps[chosen[original]]:
            chosen[original] = at
    return np.array(sorted(chosen.values()), np.intp)


def _prior(model: ModelStart, reference: Mask) -> GradePrior:
    expected = model.expected[reference & np.isfinite(model.expected)]
    return GradePrior.around_model(float(expected.mean()), float(expected.std()), model.error)


def _number_the_rest(essays: list[EssaySuggestion], comparison: ClassComparison, learnt: Ints) -> None:
    """Essays whose grades would teach little or nothing come last. She must read those herself."""
    left = np.array([one.given is None for one in essays], bool)
    doubtful = np.array([any(flag.name in PENALISED for flag in own) for own in comparison.flags], bool)
    teaching = left & comparison.reference & ~doubtful
    first = grading_order(comparison.start, comparison.kernel, learnt, np.flatnonzero(teaching))
    rest = np.flatnonzero(left & ~teaching)
    for place, at in enumerate([*first, *sorted(rest, key=lambda at: not comparison.placed[at])], start=1):
        essays[at].next = place


def _rank(
    essays: list[EssaySuggestion], placed: Mask, estimates: Floats, steps: Floats, by_grade: bool
) -> None:
    """With `by_grade`, estimates are in steps too, and her own grade decides where she has given one."""
    ranked = np.flatnonzero(placed & np.array([one.given != NO_BASIS for one in essays], bool))
    first = np.where(np.isfinite(steps) & by_grade, steps, estimates)
    for rank, at in enumerate(ranked[np.lexsort((-estimates[ranked], -first[ranked]))], start=1):
        essays[at].rank = rank
