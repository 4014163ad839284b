"""The names that columns go by, and which row of a table holds them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

PUPIL = ("elev_id", "student_id", "elev", "student", "pupil", "elevnamn", "namn", "name")
ID = ("id", "essay_id", "uppsats_id", "text_id", "response_id", "filnamn", "filename", "fil", "file", *PUPIL)
"""In order of preference."""
TEXT = ("text", "essay", "uppsats", "essay_text", "full_text", "uppsatstext", "elevtext")
NAME = (
    "elevnamn", "elevens namn", "namn", "name", "full name", "fullständigt namn", "student name", "elev",
    "pupil", "student", "efternamn, förnamn", "för- och efternamn", "last name, first name",
)  # fmt: skip
FIRST_NAME = ("tilltalsnamn", "förnamn", "first name", "given name")
LAST_NAME = ("efternamn", "last name", "surname", "family name")
EMAIL = ("e-post", "e-postadress", "mejl", "email", "email address", "mail")
GROUP = ("grupp", "gruppnamn", "group", "group name")
CLASS = ("klass", "class")
GRADE = ("grade", "score", "betyg", "poäng", "poang", "domain1_score")

SEARCHED_ROWS = 50


def fold(name: str) -> str:
    """The same for any letter case and Unicode form."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def key(name: str) -> str:
    """The same for `Essay ID`, `essay_id` and `Essay-id (2)`."""
    return re.sub(r"[\W_]+", "", fold(name[:200]).partition("(")[0])


KNOWN = frozenset(map(key, ID + TEXT + GRADE + NAME + FIRST_NAME + LAST_NAME))


def named(columns: Iterable[str], names: Sequence[str]) -> list[str]:
    """The columns that go by one of the names, in the names' order."""
    ranks = {key(name): rank for rank, name in enumerate(names)}
    return sorted((column for column in columns if key(column) in ranks), key=lambda name: ranks[key(name)])


def known_names(row: Sequence[str]) -> int:
    return len(KNOWN.intersection(map(key, row)))


def _names_in(rows: Sequence[Sequence[str]]) -> list[int]:
    """The known names in each row, but for those that are data: `essay` in a column of genres, say."""
    keyed = [tuple(map(key, row)) for row in rows]
    times = Counter(cell for row in set(keyed) for cell in enumerate(row) if cell[1] in KNOWN)
    below = [
        0 if any(map(str.isdigit, row[:3])) else sum(times[cell] == 1 for cell in enumerate(row))
        for row in keyed[1:]
    ]
    return [known_names(rows[0]), *below]


def find_header(rows: Sequence[Sequence[str]]) -> int:
    """The position of the header among a table's first filled rows, since titles may stand above it."""
    known = _names_in(rows)
    if max(known) >= 2:
        return known.index(max(known))
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if max(known) and filled[known.index(1)] == filled[-1] == 1:
        return known.index(1)
    widths = Counter(width for width in filled if width > 1) or Counter(filled)
    usual = max(widths, key=lambda width: (widths[width], width))
    if wide := [at for at, count in enumerate(known) if count and filled[at] > max(1, usual / 2)]:
        return wide[0]
    return next(at for at, row in enumerate(rows) if filled[at] + (not row[0].strip()) >= usual)


def column_names(header: Sequence[str]) -> list[str]:
    """A name of its own for each column: `(column 3)` if it has none, `score (2)` if it is taken."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = unicodedata.normalize("NFC", " ".join(cell.replace("\ufeff", "").split()))
        name = name or f"(column {number})"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def renamed(columns: Sequence[str]) -> list[str]:
    taken = set(columns)
    return [name for name in columns if (match := re.fullmatch(r"(.*) \(\d+\)", name)) and match[1] in taken]


def is_unnamed(column: str) -> bool:
    """Whether the column had no name, as the index that pandas and R write, or has the one they give it."""
    return bool(re.fullmatch(r"\(column \d+\)|Unnamed: [\d.]+|__index_level_\d+__|\.\.\.\d+", column))
