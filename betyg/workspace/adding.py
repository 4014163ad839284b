"""Storing the essays that she adds, as new ones or as versions."""

import random
from collections.abc import Sequence

from betyg.data.grades import is_ungraded, possible_scales
from betyg.data.headers import fold
from betyg.data.screening import screen
from betyg.files.uploads import UploadedEssay
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.editing import MOST_LEVELS, free_name, grade_on, refuse_overfull
from betyg.workspace.proposing import NewEssay, propose, reading_note
from classifiers.errors import DataError
from classifiers.scale import Scale


def add_essays(store: Store, assignment_id: int, essays: Sequence[NewEssay], say: Phrases) -> list[str]:
    """Store them all or none, and say what she should know. A grade that she has set is never replaced."""
    with store.changing():
        if store.assignment(assignment_id).origin:
            raise UserError("page_errors.colleagues_assignment")
        notices = _fit_scale(store, store.assignment(assignment_id), essays, say)
        assignment = store.assignment(assignment_id)
        stored = {one.id: one for one in store.essays(assignment_id)}
        taken = {fold(one.name) for one in stored.values()}
        numbers = _new_numbers(store, assignment_id, sum(essay.replaces is None for essay in essays))
        for essay in essays:
            if essay.replaces is None:
                number = numbers.pop()
                name = free_name(essay.name or say("page.numbered_essay", number=number), taken)
                taken.add(fold(name))
                id = store.add_essay(assignment_id, number, name)
            elif (id := essay.replaces) not in stored:
                raise UserError("page_errors.gone")
            if essay.replaces is None or essay.text != store.essay(id).text:
                _add_version(store, id, essay)
            _fill_in(store, store.essay(id), essay, assignment)
        refuse_overfull([one.text for one in store.essays(assignment_id)])
    if lost := [f"{one.name} ({one.grade})" for one in essays if _is_off_scale(assignment, one.grade)]:
        notices.append(say("page.grades_left_out", essays=", ".join(lost)))
    return notices


def add_pasted(store: Store, assignment_id: int, name: str, text: str, say: Phrases) -> list[str]:
    """Under a name that is there, a corrected text is a new version, and any other text a new essay."""
    with store.changing():
        stored = store.essays(assignment_id)
        (proposed,) = propose([UploadedEssay(name, text, ())], stored if name else [])
        if proposed.match in ("new", "unlike"):
            add_essays(store, assignment_id, [NewEssay(name, text)], say)
            return [say("page.pasted_new", name=store.essays(assignment_id)[-1].name)]
        add_essays(store, assignment_id, [proposed.essay], say)
        return [say(f"page.pasted_{proposed.match}", name=name)]


def _new_numbers(store: Store, assignment_id: int, count: int) -> list[int]:
    """Shuffled, since the order of the files would give away the pupil behind a number."""
    stored = store.essays(assignment_id, removed=None)
    first = max((one.number for one in stored), default=0) + 1
    return random.SystemRandom().sample(range(first, first + count), count)


def _add_version(store: Store, id: int, essay: NewEssay) -> None:
    problem = None if essay.notes and not essay.text else screen(essay.text)
    store.add_version(id, essay.text, essay.files, [reading_note(problem)] if problem else essay.notes)


def _fill_in(store: Store, stored: StoredEssay, new: NewEssay, assignment: StoredAssignment) -> None:
    changes: dict[str, object] = {"platform_id": new.platform_id or stored.platform_id}
    if not stored.grade and (grade := grade_on(assignment.scale, new.grade)):
        changes |= {"grade": grade, "graded_version": stored.version}
    given = {
        name: grade for name, typed in new.aspects.items() if (grade := grade_on(assignment.scale, typed))
    }
    store.change_essay(
        stored.id, comment=stored.comment or new.comment, aspects=given | stored.aspects, **changes
    )
    named = store.assignment(assignment.id).aspects
    if unnamed := [name for name in given if name not in named]:
        store.change_assignment(assignment.id, aspects=named + unnamed)


def _is_off_scale(assignment: StoredAssignment, grade: str) -> bool:
    return not is_ungraded(grade) and grade_on(assignment.scale, grade) is None


def _fit_scale(
    store: Store, assignment: StoredAssignment, essays: Sequence[NewEssay], say: Phrases
) -> list[str]:
    """An assignment with no grades yet takes the scale of the grades that come with the files."""
    grades = [essay.grade for essay in essays if not is_ungraded(essay.grade)]
    has_grades = any(one.grade or one.aspects for one in store.essays(assignment.id, removed=None))
    if has_grades or not any(_is_off_scale(assignment, grade) for grade in grades):
        return []
    try:
        scale = next(iter(possible_scales(grades)), None) or Scale.infer(grades)
    except DataError:
        return []
    if not 2 <= len(scale.labels) <= MOST_LEVELS:
        return []
    store.change_assignment(assignment.id, scale=scale.labels)
    return [say("page.scale_changed", lowest=scale.labels[0], highest=scale.labels[-1])]
