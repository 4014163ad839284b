"""An assignment's rubrics: the one that it starts with, their levels, and those that she can reuse."""

from dataclasses import replace
from functools import cache

from betyg.files.rubrics import example_rubrics
from betyg.school.assignment import Assignment
from betyg.school.rubric import Criterion, Rubric
from betyg.store.workspace.records import AssignmentRecord
from betyg.store.workspace.store import Store
from betyg.wording import LANGUAGES, Phrases
from betyg.workspace.scales import grade_on

DEFAULT_KINDS = {
    "content": "content",
    "structure": "coherence",
    "language": "grammar",
    "conventions": "spelling",
}
"""By the id of each criterion that a new assignment has."""


def default_rubric(say: Phrases) -> Rubric:
    criteria = tuple(
        Criterion(_default_name(id, say), kind=kind, id=id) for id, kind in DEFAULT_KINDS.items()
    )
    return Rubric("", criteria, id="default")


def worded(rubric: Rubric, say: Phrases) -> Rubric:
    """A default criterion that she hasn't renamed follows the language."""
    criteria = tuple(
        replace(criterion, name=_default_name(criterion.id, say)) if _is_default(criterion) else criterion
        for criterion in rubric.criteria
    )
    return replace(rubric, criteria=criteria)


def _default_name(id: str, say: Phrases) -> str:
    return say(f"page_notices.criterion_{id}")


@cache
def default_names(id: str) -> frozenset[str]:
    return frozenset(_default_name(id, Phrases(language)) for language in LANGUAGES)


def _is_default(criterion: Criterion) -> bool:
    return criterion.id in DEFAULT_KINDS and criterion.name in default_names(criterion.id)


def names_of(criterion: Criterion) -> frozenset[str]:
    """What a workbook in any language calls it."""
    return default_names(criterion.id) if _is_default(criterion) else frozenset([criterion.name])


def rubric_with(assignment: Assignment, id: str) -> Rubric | None:
    """The rubric with this id, or else the assignment's first."""
    first = next(iter(assignment.rubrics), None)
    return next((rubric for rubric in assignment.rubrics if rubric.id == id), first)


def level_in(rubric: Rubric, scale: tuple[str, ...], given: str) -> str | None:
    """A level as an assessment holds it, from its id or its name. None if the rubric has no such level."""
    if not rubric.levels or not given:
        return grade_on(scale, given)
    return next((level.id for level in rubric.levels if given in (level.id, level.name)), None)


def level_name(rubric: Rubric, level_id: str) -> str:
    return next((level.name for level in rubric.levels if level.id == level_id), level_id)


def reusable_rubrics(store: Store, say: Phrases) -> list[Rubric]:
    """Her own as she last used them, and then the examples, those in the page's language first."""
    own: dict[str, Rubric] = {}
    for assignment in reversed(store.all(AssignmentRecord)):
        for rubric in () if assignment.removed else assignment.rubrics:
            if rubric.levels or not all(map(_is_default, rubric.criteria)):
                own.setdefault(rubric.id, replace(worded(rubric, say), name=rubric.name or assignment.name))
    by_language = sorted(example_rubrics().items(), key=lambda entry: entry[0] != say.language)
    examples = [rubric for _, rubrics in by_language for rubric in rubrics]
    return [*own.values(), *(rubric for rubric in examples if rubric.id not in own)]
