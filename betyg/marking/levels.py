"""A pupil's place in a rubric, and her next step."""

from collections.abc import Mapping
from typing import NamedTuple

from betyg.school.rubric import Criterion, Rubric


class ReachedLevel(NamedTuple):
    criterion: str
    level: str
    description: str
    next_step: str
    """The description of the nearest higher level that has another one. Empty at the top."""


def reached_levels(rubric: Rubric | None, levels: Mapping[str, str]) -> tuple[ReachedLevel, ...]:
    """For each criterion that the teacher has set a level for."""
    if rubric is None:
        return ()
    known = {level.id for level in rubric.levels}
    return tuple(
        _reached(rubric, criterion, levels[criterion.id])
        for criterion in rubric.criteria
        if levels.get(criterion.id) and (not known or levels[criterion.id] in known)
    )


def _reached(rubric: Rubric, criterion: Criterion, level: str) -> ReachedLevel:
    if not rubric.levels:
        return ReachedLevel(criterion.name, level, "", "")
    at = [known.id for known in rubric.levels].index(level)
    own, *higher = (criterion.descriptions.get(known.id, "").strip() for known in rubric.levels[at:])
    next_step = next((description for description in higher if description not in ("", own)), "")
    return ReachedLevel(criterion.name, rubric.levels[at].name, own, next_step)


def weak_kinds(rubric: Rubric | None, levels: Mapping[str, str]) -> set[str]:
    """The kinds of criterion on which she has the rubric's lowest level."""
    if rubric is None or not rubric.levels:
        return set()
    return {
        criterion.kind for criterion in rubric.criteria if levels.get(criterion.id) == rubric.levels[0].id
    }
