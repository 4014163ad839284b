"""A table with a row a pupil, and which of its rows are whose drafts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from betyg.data import headers
from betyg.data.table import Table
from betyg.school import names
from betyg.school.draft import Draft
from betyg.school.pupil import Pupil
from betyg.school.roster import Ground, PupilMatch, Roster, merged, pupil_named
from betyg.wording.messages import Message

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
        pupils = {}
        for at, (row, name) in enumerate(zip(table.cells.index, names_in(table, column), strict=True)):
            address = addresses[at] if names.ADDRESS.fullmatch(addresses[at]) else ""
            if name or address:
                pupils[row] = Pupil(
                    name or address,
                    (address,) if name and address else (),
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


def _first_name_first(name: str) -> str:
    last, comma, first = name.partition(", ")
    return f"{first} {last}" if comma and names.is_full_name(names.name_in(name)) else name


def _cells(table: Table, column: str) -> list[str]:
    if not column:
        return [""] * len(table.cells)
    return [" ".join(cell[: names.LONGEST_LABEL].split()) for cell in table.cells[column]]


def labelled(pupil: Pupil) -> Pupil:
    """For a row whose name may be an essay's id, such as `9A/Bo Ek (7102)`: with what that id tells."""
    named = pupil_named(pupil.name)
    return Pupil(named.name, pupil.other_names + named.other_names, pupil.numbers + named.numbers, pupil.id)


def writer_of(draft: Draft) -> Pupil:
    """Whom to look for in a list: the draft's pupil or group, or whom its id may name."""
    if draft.group:
        numbers = draft.pupils[0].numbers if len(draft.pupils) == 1 else ()
        return Pupil(draft.group, numbers=tuple(n for n in numbers if n.startswith("canvas:")))
    return draft.pupils[0] if draft.pupils else pupil_named(draft.id)


def match_drafts(
    roster: Roster, drafts: Sequence[Draft], *, same_assignment: bool = False
) -> list[PupilMatch]:
    """Each draft's pupil or group. A group that the roster lacks is found by its members."""
    matches = roster.pair([writer_of(draft) for draft in drafts], same_assignment=same_assignment)
    for position, draft in enumerate(drafts):
        if draft.group and len(draft.pupils) > len(matches[position].pupils) * matches[position].is_sure:
            members = roster.pair(draft.pupils, same_assignment=same_assignment)
            if found := tuple(match.pupil for match in members if match.pupil):
                matches[position] = PupilMatch(found, True, draft.group, Ground.NAME)
    return matches


def identified(draft: Draft, match: PupilMatch, *, keep_ids: bool = False) -> Draft:
    """With all that a sure match tells of its writers, who take the match's ids unless `keep_ids`."""
    if not match.is_sure or (draft.group and keep_ids):
        return draft
    if match.group:
        return replace(draft, pupils=match.pupils, group=match.group)
    if not draft.pupils:
        return replace(draft, pupils=match.pupils)
    pair = (draft.pupils[0], match.pupils[0])
    return replace(draft, pupils=(merged(*pair if keep_ids else pair[::-1]),))


def doubts_about(name: str, drafts: Sequence[Draft], matches: Sequence[PupilMatch]) -> list[str]:
    """What to tell her of the drafts that the list `name` can't place for sure, or spells another way."""
    unsure, respelt = [], []
    taken = {pupil for match in matches if match.is_sure for pupil in match.pupils}
    for draft, match in zip(drafts, matches, strict=True):
        left = [pupil.name for pupil in match.pupils if pupil not in taken or match.ground > Ground.ACCENTS]
        if left and not match.is_sure:
            unsure.append(
                Message("pupils.may_be", essay=draft.id, pupils=[match.group] if match.group else left)
            )
        elif match.pupil and match.ground == Ground.PLAIN_LETTERS and not draft.id.islower():
            respelt.append(Message("pupils.taken_for", essay=draft.id, pupil=match.pupil.name))
    found = (("unsure", unsure), ("respelt", respelt))
    return [Message(f"pupils.{code}", name=name, essays=tuple(essays)) for code, essays in found if essays]
