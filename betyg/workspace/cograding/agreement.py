"""How well she and a colleague agreed, before either had seen the other's grades."""

import math
from collections import defaultdict
from dataclasses import dataclass

from betyg.store.workspace.records import AssessmentRecord
from betyg.workspace.binder import Binder
from betyg.workspace.scales import scale_of
from classifiers.agreement import agreement


@dataclass(frozen=True)
class GradePair:
    essay: str
    draft: str
    own: str
    theirs: str
    settled: str
    comment: str
    steps: int | None
    """The colleague's level less hers. None if either found no basis for a grade."""


@dataclass(frozen=True)
class ColleagueAgreement:
    """Of the `count` drafts that both have graded. A plus or a minus is left out of it."""

    colleague: str
    count: int
    same: int
    within_one: int
    higher: int
    lower: int
    qwk: float | None
    waiting: int
    """How many of the colleague's grades are held back, because she hasn't set her own."""
    pairs: list[GradePair]
    """The largest differences first."""


def agreements(binder: Binder) -> list[ColleagueAgreement]:
    by_colleague = defaultdict(list)
    for essay in binder.essays:
        for draft in binder.drafts_of(essay):
            for theirs in () if draft.removed else binder.with_role(draft.id, "colleague"):
                if theirs.grade:
                    by_colleague[theirs.assessor].append(theirs)
    return [_agreement(binder, name, by_colleague[name]) for name in sorted(by_colleague)]


def _agreement(binder: Binder, colleague: str, assessments: list[AssessmentRecord]) -> ColleagueAgreement:
    scale, pairs, levels = scale_of(binder.assignment.scale), [], []
    for theirs in assessments:
        own, steps, settled = theirs.first_grade, None, binder.settled(theirs.draft)
        values = [value for grade in (own, theirs.grade) if (value := scale.value(grade)) is not None]
        if len(values) == 2:
            first, second = scale.index(values).tolist()
            levels.append((scale.values[first], scale.values[second]))
            steps = second - first
        if own:
            essay, agreed = binder.drafts[theirs.draft].essay, settled.grade if settled else ""
            pairs.append(GradePair(essay, theirs.draft, own, theirs.grade, agreed, theirs.comment, steps))
    differences = [pair.steps for pair in pairs if pair.steps is not None]
    qwk = (
        agreement([own for own, _ in levels], [other for _, other in levels], scale)["qwk"]
        if levels
        else math.nan
    )
    return ColleagueAgreement(
        colleague,
        count=len(differences),
        same=differences.count(0),
        within_one=sum(abs(steps) <= 1 for steps in differences),
        higher=sum(steps > 0 for steps in differences),
        lower=sum(steps < 0 for steps in differences),
        qwk=qwk if math.isfinite(qwk) else None,
        waiting=len(assessments) - len(pairs),
        pairs=sorted(pairs, key=lambda pair: -(0.5 if pair.steps is None else abs(pair.steps))),
    )
