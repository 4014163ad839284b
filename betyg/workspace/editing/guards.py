"""What keeps a change from costing her work: another tab's, or grades that would lose their meaning."""

from collections.abc import Mapping
from typing import Any

from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.scales import grade_on


def refuse_conflict(record: object, changes: Mapping[str, Any], was: Mapping[str, Any]) -> None:
    """`was` has what her tab last saw. If something else is stored now, another tab has put it there."""
    for field in sorted(was.keys() & changes.keys()):
        stored = getattr(record, field)
        if isinstance(stored, Mapping):
            keys = was[field].keys() & changes[field].keys()
            is_changed = any(
                stored.get(key, "") not in (was[field][key], changes[field][key]) for key in keys
            )
        else:
            is_changed = stored not in (was[field], changes[field])
        if is_changed:
            raise UserError("page_errors.conflict", field=field, stored=stored)


def grades_in(binder: Binder) -> list[str]:
    """Every grade that anybody has set, on the whole or on a criterion, on any draft."""
    grades = []
    for draft_id, assessments in binder.assessments.items():
        rubric = binder.rubric_of(binder.essay_of(draft_id))
        on_scale = [criterion.id for criterion in rubric.criteria] if rubric and not rubric.levels else []
        for assessment in assessments:
            grades += [assessment.grade, *(assessment.levels.get(id, "") for id in on_scale)]
    return list(filter(None, grades))


def grades_off_scale(binder: Binder) -> set[str]:
    return {grade for grade in set(grades_in(binder)) if grade_on(binder.assignment.scale, grade) is None}


def hidden_levels(before: Binder, after: Binder) -> int:
    """How many of the levels that were shown no longer are."""
    return sum(
        len(before.shown_levels(assessment).keys() - after.shown_levels(assessment).keys())
        for assessments in before.assessments.values()
        for assessment in assessments
    )
