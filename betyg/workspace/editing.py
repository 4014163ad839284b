"""The changes that a teacher makes to assignments and essays, each checked before it is stored."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from betyg import limits
from betyg.data.grades import NO_BASIS, is_no_basis
from betyg.data.headers import fold
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from classifiers.errors import DataError
from classifiers.scale import Scale, as_number

MOST_LEVELS = 101
"""Points from 0 to 100."""
LONGEST_LABEL = 20
POINTS = re.compile(r"\s*(\d{1,3})\s*[-–]\s*(\d{1,3})\s*")


def scale_labels(typed: str) -> list[str]:
    """The levels of a scale as she types it, lowest first.

    >>> scale_labels("U, G, VG"), scale_labels("1-4"), scale_labels("1; 1,5; 2")
    (['U', 'G', 'VG'], ['1', '2', '3', '4'], ['1', '1.5', '2'])
    """
    if points := POINTS.fullmatch(typed):
        labels = [str(level) for level in range(int(points[1]), int(points[2]) + 1)]
    else:
        separator = ";" if ";" in typed else "," if "," in typed else None
        labels = [label.strip() for label in typed.split(separator) if label.strip()]
        labels = [label.replace(",", ".") if as_number(label) else label for label in labels]
    return checked_scale(labels)


def checked_scale(labels: Sequence[str]) -> list[str]:
    odd = [label for label in labels if not 0 < len(label) <= LONGEST_LABEL or is_no_basis(label)]
    if odd or not 2 <= len(labels) <= MOST_LEVELS:
        raise UserError("page_errors.bad_scale", most=MOST_LEVELS)
    try:
        return list(Scale.of(labels).labels)
    except DataError as error:
        raise UserError("page_errors.bad_scale", most=MOST_LEVELS) from error


def grade_on(labels: Sequence[str], typed: str) -> str | None:
    """The grade as the scale spells it, "" for none, or None if it isn't on the scale."""
    if not typed.strip():
        return ""
    return NO_BASIS if is_no_basis(typed) else Scale.of(labels).canonical(typed)


def free_name(name: str, taken: Collection[str]) -> str:
    """`name`, with a number if it is among the `taken`, which are folded."""
    free, number = name, 1
    while fold(free) in taken:
        number += 1
        free = f"{name} ({number})"
    return free


def refuse_overfull(texts: Sequence[str]) -> None:
    if len(texts) > limits.WEB_ESSAYS or sum(map(len, texts)) > limits.WEB_CHARS:
        raise UserError("page_errors.too_many", essays=limits.WEB_ESSAYS, millions=limits.WEB_CHARS // 10**6)


def edit_assignment(store: Store, id: int, changes: dict[str, Any]) -> None:
    with store.changing():
        assignment = store.assignment(id)
        if "scale" in changes:
            changes["scale"] = scale_labels(changes["scale"])
            _refuse_stranded_grades(store, assignment, changes["scale"])
        if "aspects" in changes:
            changes["aspects"] = list(dict.fromkeys(filter(None, map(str.strip, changes["aspects"]))))
            _follow_renamed_aspects(store, assignment, changes["aspects"])
        store.change_assignment(id, **changes)


def _refuse_stranded_grades(store: Store, assignment: StoredAssignment, labels: list[str]) -> None:
    given = {one.grade for one in store.colleague_grades(assignment.id)}
    for essay in store.essays(assignment.id, removed=None):
        given |= {essay.grade, *(essay.aspects.get(aspect, "") for aspect in assignment.aspects)}
    if stranded := sorted(grade for grade in given if grade_on(labels, grade) is None):
        raise UserError("page_errors.grades_off_scale", grades=", ".join(stranded))


def _follow_renamed_aspects(store: Store, assignment: StoredAssignment, names: list[str]) -> None:
    """A new name in the place of an old one keeps its grades."""
    before = assignment.aspects
    if len(before) != len(names):
        return
    renamed = {
        old: new for old, new in zip(before, names, strict=True) if old not in names and new not in before
    }
    for essay in store.essays(assignment.id) if renamed else ():
        aspects = {renamed.get(aspect, aspect): grade for aspect, grade in essay.aspects.items()}
        store.change_essay(essay.id, aspects=aspects)


def edit_essay(store: Store, id: int, changes: dict[str, Any]) -> None:
    """`aspects` holds only those that change, so that two tabs can't undo each other's."""
    with store.changing():
        essay = store.essay(id)
        assignment = store.assignment(essay.assignment_id)
        if "grade" in changes:
            changes |= {
                "grade": _checked_grade(assignment, changes["grade"]),
                "graded_version": essay.version,
            }
        if "aspects" in changes:
            changes["aspects"] = _with_aspects(essay, assignment, changes["aspects"])
        if "version" in changes and changes["version"] not in (one["version"] for one in store.versions(id)):
            raise UserError("page_errors.gone")
        if "name" in changes and fold(changes["name"]) in _other_names(store, essay):
            raise UserError("page_errors.name_taken", name=changes["name"])
        if essay.removed and changes.get("removed") is False:
            refuse_overfull([one.text for one in (essay, *store.essays(assignment.id))])
            changes["name"] = free_name(essay.name, _other_names(store, essay))
        store.change_essay(id, **changes)


def _checked_grade(assignment: StoredAssignment, typed: str) -> str:
    if (grade := grade_on(assignment.scale, typed)) is None:
        raise UserError("page_errors.not_on_scale", grade=typed, scale=", ".join(assignment.scale))
    return grade


def _with_aspects(
    essay: StoredEssay, assignment: StoredAssignment, changed: Mapping[str, str]
) -> dict[str, str]:
    if not changed.keys() <= set(assignment.aspects):
        raise UserError("page_errors.gone")
    grades = essay.aspects | {aspect: _checked_grade(assignment, grade) for aspect, grade in changed.items()}
    return {aspect: grade for aspect, grade in grades.items() if grade}


def _other_names(store: Store, essay: StoredEssay) -> set[str]:
    return {fold(one.name) for one in store.essays(essay.assignment_id) if one.id != essay.id}
