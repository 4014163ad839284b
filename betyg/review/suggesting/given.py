"""The grades that a teacher has set so far, in columns that may be partly or wholly empty, and her scale."""

from collections.abc import Sequence

from betyg.data import headers
from betyg.data.essays import Essays
from betyg.data.grades import NO_BASIS, parse_scale, possible_scales, read_grades
from betyg.data.table import Table
from betyg.data.teachers_grades import teachers_column, teachers_grades, typed_grades
from betyg.notices import warn
from betyg.options import ReadOptions
from betyg.school.assessment import Assessment
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.scale import LETTERS, Scale, as_number

LEAST_NUMBERS_FOR_A_SCALE = 20
"""Fewer grades in numbers don't show where their scale ends."""


def her_scale(
    table: Table, reading: ReadOptions, examples: Table | None = None, model_scale: Scale | None = None
) -> Scale:
    """The one asked for, the model's if it fits her grades, or the known one that they are on."""
    if labels := reading.scale or table.scale:
        return parse_scale(labels)
    graded = [(table, teachers_column(table, reading.targets))]
    graded += [(examples, teachers_column(examples))] if examples else []
    cells = [(own, column, typed_grades(own, column)) for own, column in graded if column]
    cells = [
        (own, column, [cell for cell in typed if cell not in ("", NO_BASIS)]) for own, column, typed in cells
    ]
    grades = [grade for *_, typed in cells for grade in typed]
    if model_scale and model_scale.holds(grades):
        return model_scale
    if not grades:
        return Scale.of(LETTERS)
    fullest, column, _ = max(cells, key=lambda found: len(found[2]))
    scale = read_grades(fullest, [column], None).scale
    _refuse_ambiguity(grades, scale, fullest.name)
    return scale


def _refuse_ambiguity(grades: list[str], scale: Scale, name: str) -> None:
    distinct = sorted(set(grades))[:10]
    if as_number(scale.labels[0]) is not None:
        if len(grades) < LEAST_NUMBERS_FOR_A_SCALE or len(scale.labels) < 2:
            raise UserError("suggest.open_scale", name=name, grades=distinct)
        warn(Message("suggest.inferred_scale", scale=scale))
    elif len(possible := possible_scales(grades)) > 1:
        first, second, *_ = (",".join(known.labels) for known in possible)
        raise UserError("suggest.several_scales", name=name, grades=distinct, first=first, second=second)


def her_assessments(
    essays: Essays, scale: Scale, targets: Sequence[str] = (), criteria: Sequence[str] = (), *, required: bool
) -> list[Assessment]:
    """One for each draft, spelt as the scale spells it. A criterion's column may be missing so far."""
    table = essays.table
    grades = teachers_grades(table, targets, scale, required=required)
    columns = {name: found for name in criteria for found in headers.named(table.columns, [name])[:1]}
    levels = {name: teachers_grades(table, [column], scale) for name, column in columns.items()}
    return [
        Assessment(
            id,
            scale.canonical(grade) or grade,
            {name: scale.canonical(cells[at]) or cells[at] for name, cells in levels.items() if cells[at]},
        )
        for at, (id, grade) in enumerate(zip(essays.ids, grades, strict=True))
    ]
