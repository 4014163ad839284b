"""The levels that a teacher has typed into a table, in a column for each of a rubric's criteria."""

from collections.abc import Sequence

from betyg import notices
from betyg.data import headers
from betyg.data.grades import is_ungraded
from betyg.data.table import Table
from betyg.school.rubric import Rubric
from betyg.wording.errors import UserError
from betyg.wording.messages import Message


def levels_in_table(table: Table, rubric: Rubric, pupils: Sequence[str]) -> list[dict[str, str]]:
    """For each row, the levels as an `Assessment` holds them. `pupils` are what an error calls the rows."""
    columns = {headers.key(name): name for name in table.columns}
    lacking = [criterion.name for criterion in rubric.criteria if headers.key(criterion.name) not in columns]
    if len(lacking) == len(rubric.criteria):
        raise UserError("rubric.no_columns", name=table.name, criteria=lacking)
    if lacking:
        notices.warn(Message("rubric.some_columns", name=table.name, criteria=lacking))
    levels: list[dict[str, str]] = [{} for _ in pupils]
    for criterion in rubric.criteria:
        cells = [] if criterion.name in lacking else table.cells[columns[headers.key(criterion.name)]]
        for own, pupil, cell in zip(levels, pupils, cells, strict=False):
            if level := _level(rubric, cell):
                own[criterion.id] = level
            elif not is_ungraded(cell):
                names = [known.name for known in rubric.levels]
                raise UserError(
                    "rubric.no_level", pupil=pupil, cell=cell[:40], criterion=criterion.name, levels=names
                )
    return levels


def _level(rubric: Rubric, cell: str) -> str | None:
    """The id of the level with that name, or of the only one with that word in it, as `C` is in `Betyg C`."""
    typed = headers.fold(cell).split()
    if not rubric.levels:
        return None if is_ungraded(cell) else cell.strip()
    names = {level.id: headers.fold(level.name).split() for level in rubric.levels}
    same = [id for id, words in names.items() if words == typed]
    found = same or [id for id, words in names.items() if len(typed) == 1 and typed[0] in words]
    return found[0] if len(found) == 1 else None
