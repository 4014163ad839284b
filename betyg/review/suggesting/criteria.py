"""A criterion gets its own suggestions where her left-out grades show that they beat the overall ones."""

from collections.abc import Iterator, Sequence

import numpy as np

from betyg.review.review import Suggestion
from betyg.review.suggesting.comparison import ClassComparison
from betyg.review.suggesting.estimates import Estimates, steps_on
from betyg.review.suggesting.learning import LEAST_GRADES_TO_JUDGE, learnt_from
from betyg.review.suggesting.order import ClassOrder
from betyg.school.assessment import Assessment
from betyg.school.rubric import Rubric
from classifiers.scale import Floats, Scale
from classifiers.splits import Ints

MARGIN = 0.9
"""The share of the overall suggestion's error, and of guessing's, that a criterion's own must get below."""
MOST_UNRELATED = 0.05
"""Among several criteria and orders, some would pass by chance. So it must also be unlikely to be chance."""


def criterion_suggestions(
    comparison: ClassComparison,
    order: ClassOrder,
    rubrics: Sequence[Rubric],
    scale: Scale,
    assessments: Sequence[Assessment],
    overall: Estimates | None,
) -> Iterator[tuple[str, list[Suggestion]]]:
    """Each such criterion's id, with a suggestion for each draft. `overall` is None while there is none."""
    for rubric in rubrics:
        ids = [level.id for level in rubric.levels]
        labels, values = (ids, range(len(ids))) if ids else (scale.labels, scale.values)
        for criterion in rubric.criteria:
            given = [assessment.levels.get(criterion.id, "") for assessment in assessments]
            steps = _steps_among(ids, given) if ids else steps_on(scale, given)
            graded, examples = learnt_from(comparison, steps)
            if len(graded) < LEAST_GRADES_TO_JUDGE or len(labels) < 2:
                continue
            starts, learnt = order.starts_for(criterion.kind), np.r_[graded, examples]
            # What she is shown must be what was checked, and that is the unstretched estimate.
            own = Estimates.of(order, starts, comparison.reference, steps, learnt, len(labels), stretch=False)
            check = own.self_check(steps, graded, order.start)
            to_beat = _error_of(overall, steps, graded, len(ids)) if overall else np.inf
            if own.implied.unrelated < MOST_UNRELATED and check.error < MARGIN * min(
                to_beat, check.guessing_error
            ):
                yield criterion.id, own.suggestions(labels, values)


def _steps_among(ids: list[str], given: Sequence[str]) -> Floats:
    return np.array([ids.index(id) if id in ids else np.nan for id in given], float)


def _error_of(overall: Estimates, steps: Floats, graded: Ints, own_levels: int) -> float:
    """A rubric's own levels are laid along the scale, and shifted to where her other grades put them."""
    if not own_levels:
        return float(np.sqrt(np.mean((steps - overall.means)[graded] ** 2)))
    errors = (steps - overall.means * (own_levels - 1) / (overall.probabilities.shape[1] - 1))[graded]
    return float(errors.std() * len(graded) / (len(graded) - 1))
