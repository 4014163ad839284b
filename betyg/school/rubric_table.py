"""A rubric from the cells of a table as teachers lay them out, and back."""

import re
import unicodedata
from collections.abc import Sequence

from betyg.school.rubric import CRITERION_KINDS, Criterion, Level, Rubric
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError
from classifiers.scale import KNOWN_SCALES

MOST_CRITERIA, MOST_LEVELS, MOST_CELL_CHARS = 30, 12, 2_000

Rows = Sequence[Sequence[str]]


def rubric_of_rows(rows: Rows, place: str, name: str) -> Rubric:
    """Levels go lowest first, unless their names tell another order. Grades may also stand down the side.

    `place` is what an error calls the table, and `name` is the rubric's unless the table has one.
    """
    title, table = _trimmed(rows)
    if len(table) < 2:
        raise UserError("rubric.too_small", name=place)
    if long := next((row for row in table if len(row) > len(table[0])), None):
        raise UserError("rubric.uneven", name=place, row=long[0][:40])
    table = [row + [""] * (len(table[0]) - len(row)) for row in table]
    table = _without_other_columns(table)
    if _order(table[0][1:]) is None and _order([row[0] for row in table[1:]], numbers=False):
        table = [list(column) for column in zip(*table, strict=True)]
    _check(table, place)
    order = _order(table[0][1:]) or _direction(table[0][1:])
    levels = {column + 1: Level(table[0][column + 1]) for column in order}
    criteria = tuple(
        Criterion(row[0], {level.id: row[at] for at, level in levels.items() if row[at]}, kind_of(row[0]))
        for row in table[1:]
    )
    corner = "" if table[0][0].casefold() in _words("corner_words") else table[0][0]
    return Rubric(title or corner or name, criteria, tuple(levels.values()))


def rubric_rows(rubric: Rubric) -> list[list[str]]:
    return [
        [rubric.name, *(level.name for level in rubric.levels)],
        *(
            [criterion.name, *(criterion.descriptions.get(level.id, "") for level in rubric.levels)]
            for criterion in rubric.criteria
        ),
    ]


def kind_of(criterion: str) -> str:
    """What a criterion is about, by its name. Empty unless the name tells exactly one kind.

    >>> kind_of("Stavning och skrivregler"), kind_of("Innehåll och struktur")
    ('spelling', '')
    """
    name = criterion.casefold()
    kinds = [kind for kind in CRITERION_KINDS if any(word in name for word in _words(f"kind_{kind}"))]
    return kinds[0] if len(kinds) == 1 else ""


def _words(phrase: str) -> set[str]:
    return {word for language in LANGUAGES for word in Phrases(language)(f"rubric.{phrase}").split(", ")}


def _trimmed(rows: Rows) -> tuple[str, list[list[str]]]:
    """The title above the table, and its rows without empty ones, empty ends and headings across it."""
    cleaned = [[" ".join(unicodedata.normalize("NFC", cell).split()) for cell in row] for row in rows]
    filled = sorted({at for row in cleaned for at, cell in enumerate(row) if cell})
    title, table = "", list[list[str]]()
    for row in ([row[at] for at in filled if at < len(row)] for row in cleaned):
        while row and not row[-1]:
            row.pop()
        if len(set(row) - {""}) == 1 and (not table or (len(row) > 1 and row[0] == row[-1])):
            title = title or ("" if table else row[-1])
        elif row:
            table.append(row)
    return title, table


def _without_other_columns(table: Rows) -> list[list[str]]:
    """Those before the criteria's own, such as their numbers or groups, and those for remarks."""
    headings = [name.casefold() for name in table[0]]
    first = max((at for at, name in enumerate(headings[:3]) if name in _words("corner_words")), default=0)
    kept = [at for at in range(first + 1, len(headings)) if headings[at] not in _words("remark_words")]
    return [[row[at] for at in (first, *kept)] for row in table]


def _order(names: Sequence[str], numbers: bool = True) -> list[int] | None:
    """The names' places, lowest level first, if each holds its own grade of one scale, or its own number."""
    words = [set(re.findall(r"\w+", name)) for name in names]
    found = [
        [[at for at, grade in enumerate(scale) if grade in own] for own in words] for scale in KNOWN_SCALES
    ]
    if numbers:
        found.append([[int(word) for word in own if word.isdecimal() and len(word) < 5] for own in words])
    for ranks in found:
        if len(names) > 1 and all(ranks) and len({min(own) for own in ranks}) == len(names):
            return sorted(range(len(names)), key=lambda at: min(ranks[at]))
    return None


def _direction(names: Sequence[str]) -> range:
    """The names' places, from the last if those that tell of a level, by a grade or a word, go downward."""
    words = [set(re.findall(r"\w+", name.casefold())) for name in names]
    ladders = [[{grade.casefold()} for grade in scale] for scale in KNOWN_SCALES]
    ladders.append([_words(f"level_{height}") for height in ("low", "middle", "high", "top")])
    for ladder in ladders:
        found = ([at for at, step in enumerate(ladder) if own & step] for own in words)
        ranks = [0 if 0 in own else max(own) for own in found if own]  # "Ej godkänt", "Mycket bra"
        if len(set(ranks)) > 1 and ranks == sorted(ranks, reverse=True):
            return range(len(names) - 1, -1, -1)
    return range(len(names))


def _check(table: Rows, place: str) -> None:
    if len(table[0]) < 3:
        raise UserError("rubric.too_small", name=place)
    is_wordy = any(len(cell) > MOST_CELL_CHARS for row in table for cell in row)
    if len(table) > MOST_CRITERIA + 1 or len(table[0]) > MOST_LEVELS + 1 or is_wordy:
        raise UserError(
            "rubric.too_large", name=place, criteria=MOST_CRITERIA, levels=MOST_LEVELS, chars=MOST_CELL_CHARS
        )
    for names in (table[0][1:], [row[0] for row in table[1:]]):
        folded = [name.casefold() for name in names]
        if not all(names):
            raise UserError("rubric.unnamed", name=place)
        if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
            raise UserError("rubric.twice", name=place, twice=twice[:40])
