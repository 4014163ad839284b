"""A table with a row a pupil: which columns hold her name, her address and her group."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from betyg.data import headers
from betyg.data.grades import plain_cell
from betyg.data.table import Table
from betyg.school import names
from betyg.school.pupil import Pupil
from betyg.school.roster import PupilMatch, Roster

PLATFORM_NUMBERS = {"canvas": ("canvas_user_id",)}
"""The columns of numbers in a platform's list of groups."""


@dataclass(frozen=True)
class PupilList:
    table: Table
    pupils: Mapping[int, Pupil]
    """By row."""
    groups: Mapping[int, str] = field(default_factory=dict)
    """By row."""

    @classmethod
    def of(cls, table: Table, column: str = "") -> Self:
        """With the names of that column, or else of the columns that look like names."""
        addresses, groups = (_cells(table, table.first_filled(n)) for n in (headers.EMAIL, headers.GROUP))
        numbers = {kind: _cells(table, table.first_filled(named)) for kind, named in PLATFORM_NUMBERS.items()}
        pupils, classes = {}, classes_of_namesakes(table)
        for at, (row, name) in enumerate(zip(table.cells.index, names_in(table, column), strict=True)):
            address = addresses[at] if names.ADDRESS.fullmatch(addresses[at]) else ""
            if name or address:
                pupils[row] = Pupil(
                    name or address,
                    (address,) * bool(name and address) + (f"{name} {classes.get(row)}",) * (row in classes),
                    tuple(f"{kind}:{cells[at]}" for kind, cells in numbers.items() if cells[at]),
                )
        in_groups = zip(table.cells.index, groups, strict=True)
        return cls(table, pupils, {row: group for row, group in in_groups if group and row in pupils})

    @cached_property
    def roster(self) -> Roster:
        members = defaultdict(list)
        for row, group in self.groups.items():
            members[group].append(self.pupils[row])
        return Roster(self.pupils.values(), members, is_complete=True)

    def rows_of(self, match: PupilMatch) -> list[int]:
        return [self._rows[pupil.id] for pupil in match.pupils]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {pupil.id: row for row, pupil in self.pupils.items()}


def split_columns(table: Table) -> tuple[str, str]:
    """Those of the first names and of the surnames. Beside `Efternamn`, `Namn` may be the first name."""
    first, last = (table.first_filled(named) for named in (headers.FIRST_NAME, headers.LAST_NAME))
    if last and not first and (named := table.first_filled(("namn", "name"))):
        pairs = zip(_cells(table, last), _cells(table, named), strict=True)
        first = "" if all(surname in name for surname, name in pairs) else named
    return first, last


def name_column(table: Table) -> str:
    """The column of whole names, or that of first names if there is one of surnames too. Else empty."""
    first, last = split_columns(table)
    return first if first and last else table.first_filled(headers.NAME) or first


def names_in(table: Table, column: str = "") -> list[str]:
    """Each row's name, with the first name first, also where first names and surnames have a column each."""
    column = column or name_column(table)
    first, last = split_columns(table)
    if first and last and column in (first, last):
        return [
            " ".join(pair).strip() for pair in zip(_cells(table, first), _cells(table, last), strict=True)
        ]
    return [_first_name_first(cell) for cell in _cells(table, column)]


def classes_of_namesakes(table: Table) -> dict[int, str]:
    """By row, the class of each pupil whose name stands in several classes."""
    if not (column := table.first_filled(headers.CLASS)):
        return {}
    rows = list(zip(table.cells.index, names_in(table), _cells(table, column), strict=True))
    counts = Counter(name for name, _ in {(name, own) for _, name, own in rows if name and own})
    return {row: own for row, name, own in rows if counts[name] > 1}


def _first_name_first(name: str) -> str:
    last, comma, first = name.partition(", ")
    return f"{first} {last}" if comma and names.is_full_name(names.name_in(name)) else name


def _cells(table: Table, column: str) -> list[str]:
    if not column:
        return [""] * len(table.cells)
    return [" ".join(plain_cell(cell[: names.LONGEST_LABEL]).split()) for cell in table.cells[column]]
