"""The quick step: from a compared class and its teacher's grades so far to suggestions for the rest."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from betyg.data.grades import is_no_basis, is_ungraded
from betyg.model.flags.flag import NO_GRADE, Flag
from betyg.review.suggesting.comparison import LEAST_ESSAYS, ClassComparison
from betyg.review.suggesting.criteria import criterion_suggestions
from betyg.review.suggesting.estimates import Estimates, steps_on
from betyg.review.suggesting.learning import (
    LEAST_GRADES,
    LEAST_GRADES_TO_JUDGE,
    grades_needed,
    learnt_from,
    next_to_grade,
)
from betyg.review.suggesting.measures import class_measures
from betyg.review.suggesting.order import ClassOrder, class_order
from betyg.review.suggesting.reasons import differences
from betyg.review.suggesting.results import ClassReview
from betyg.school.assessment import Assessment
from betyg.school.assignment import Assignment
from betyg.wording.errors import UserError
from classifiers.scale import Floats, Scale
from classifiers.suggesting.checking import similar_graded_differently, surprising

MOST_UNRELATED = 0.5
"""Suggestions stop if they don't beat guessing and her grades are this likely not to follow the order."""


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
    scale, by_draft = Scale.of(assignment.scale), {assessment.draft: assessment for assessment in assessments}
    if not comparison.reviews:
        return ClassReview([], scale, "too_few_essays", 0, 0)
    hers = [by_draft.get(id) or Assessment(id) for id in comparison.ids]
    measures = class_measures(comparison, [own.dismissed for own in hers], assignment.accepted_words)
    grading = _Grading(comparison, class_order(comparison, measures), scale, hers)
    grading.describe(measures)
    result = grading.summary()
    if result.state == "too_few_essays":
        return result
    overall = grading.estimates() if result.state == "suggesting" else None
    if overall:
        result = grading.checked(result, overall)
    if overall and result.state == "suggesting":
        grading.suggest(overall, result.checked, looked_at)
    else:
        grading.rank(grading.order.start)
    for id, suggestions in criterion_suggestions(
        comparison, grading.order, assignment.rubrics, scale, hers, overall
    ):
        for review, suggestion, placed in zip(result.reviews, suggestions, comparison.placed, strict=False):
            review.criteria = {**review.criteria, id: suggestion} if placed else review.criteria
    return result


@dataclass(eq=False)
class _Grading:
    """One state of her grades. Its methods fill in copies of the comparison's reviews."""

    comparison: ClassComparison
    order: ClassOrder
    scale: Scale
    hers: list[Assessment]

    def __post_init__(self) -> None:
        comparison, grades = self.comparison, [assessment.grade for assessment in self.hers]
        self.reviews = [replace(review, flags=list(review.flags)) for review in comparison.reviews]
        self.steps = steps_on(self.scale, grades)
        for grade, step, name in zip(grades, self.steps, comparison.names, strict=True):
            if grade and np.isnan(step) and not is_ungraded(grade):
                raise UserError("suggest.off_scale", essay=name, grade=grade.strip()[:40], scale=self.scale)
        self.no_basis = np.isnan(self.steps) & np.array(
            [bool(grade) and is_no_basis(grade) for grade in grades]
        )
        self.graded, self.examples = learnt_from(comparison, self.steps)
        self.learnt, self.needed = (
            np.r_[self.graded, self.examples],
            grades_needed(self.graded, self.examples),
        )
        self.model = comparison.model if comparison.model and comparison.model.is_on(self.scale) else None

    def describe(self, measures: pd.DataFrame) -> None:
        """What needs no suggestion: the reasons, the order in which to grade, and a model's warnings."""
        comparison, order = self.comparison, self.order
        if comparison.reference.sum() >= LEAST_ESSAYS:
            found = differences(measures, order.scores, order.weights, comparison.reference)
            for at in np.flatnonzero(comparison.placed[: len(self.reviews)]).tolist():
                self.reviews[at].reasons = found[at]
                if order.doubts[at]:
                    self.reviews[at].doubt = "rests_on_length" if order.doubts[at] > 0 else "language_ahead"
        done = np.isfinite(self.steps) | self.no_basis
        for place, at in enumerate(next_to_grade(comparison, order, self.learnt, done), start=1):
            self.reviews[at].next = place
        for review, flags in zip(
            self.reviews, comparison.model.flags if comparison.model else (), strict=False
        ):
            # Once her own grades are grounds enough, it no longer matters that the model has none.
            review.add(*(flag for flag in flags if (self.model and self.needed) or flag.name not in NO_GRADE))

    def summary(self) -> ClassReview:
        comparison, needed = self.comparison, 0 if self.model else self.needed
        unused = np.setdiff1d(np.flatnonzero(np.isfinite(self.steps)), self.learnt)
        return ClassReview(
            self.reviews,
            self.scale,
            "too_few_essays" if not comparison.large_enough else "needs_grades" if needed else "suggesting",
            int(comparison.reference.sum()),
            len(self.graded),
            needed if comparison.large_enough else 0,
            start="model_grades" if self.model else "model_order" if comparison.model
            else "model_unfit" if comparison.model_unfit else "weights",
            unused=[comparison.names[at] for at in unused],
            examples=len(self.examples),
        )  # fmt: skip

    def estimates(self) -> Estimates:
        order, levels = self.order, len(self.scale.labels)
        return Estimates.of(
            order, order.starts, self.comparison.reference, self.steps, self.learnt, levels, self.model
        )

    def checked(self, result: ClassReview, estimates: Estimates) -> ClassReview:
        if len(self.graded) < LEAST_GRADES:
            return result
        check = estimates.self_check(self.steps, self.graded, self.order.start)
        can_judge = (
            len(self.graded) >= LEAST_GRADES_TO_JUDGE and np.ptp(np.round(self.steps[self.graded])) > 0
        )
        if can_judge and not check.beats_guessing and estimates.implied.unrelated > MOST_UNRELATED:
            return replace(result, self_check=check, state="does_not_follow")
        return replace(result, self_check=check, checked=bool(can_judge and check.beats_guessing))

    def suggest(self, estimates: Estimates, checked: bool, looked_at: Collection[str]) -> None:
        comparison, order, learnt = self.comparison, self.order, self.learnt
        self.rank(estimates.steps, by_grade=True)
        has_grounds = comparison.placed & (
            np.isfinite(self.model.levels) if self.model and self.needed else True
        )
        suggestions = estimates.suggestions(self.scale.labels, self.scale.values)
        for review, suggestion, grounded in zip(self.reviews, suggestions, has_grounds, strict=False):
            review.suggestion = suggestion if grounded else None
        means = estimates.implied.means[learnt]
        similar = similar_graded_differently(
            order.start[learnt], order.scores[learnt], self.steps[learnt], means
        )
        is_odd = surprising(self.steps, estimates.ranges, estimates.probabilities) & checked
        for at, nearest in zip(self.graded, similar, strict=False):
            review, others = self.reviews[at], learnt[nearest]
            review.similar = tuple(comparison.ids[other] for other in others if other < len(self.reviews))
            if is_odd[at] and review.id not in looked_at:
                named = [f"{comparison.names[other]} ({self.given(other)})" for other in others]
                review.add(Flag("second_look", about=(self.given(at), suggestions[at].grade, *named)))

    def given(self, at: int) -> str:
        return self.scale.canonical(self.hers[at].grade) or self.hers[at].grade

    def rank(self, estimates: Floats, *, by_grade: bool = False) -> None:
        """With `by_grade`, the estimates are in steps, and her own grade decides where there is one."""
        places = np.flatnonzero((self.comparison.placed & ~self.no_basis)[: len(self.reviews)])
        first = np.where(np.isfinite(self.steps) & by_grade, self.steps, estimates)
        for rank, at in enumerate(places[np.lexsort((-estimates[places], -first[places]))], start=1):
            self.reviews[at].rank = rank
