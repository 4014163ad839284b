"""The answers to a form (Microsoft Forms, Google Forms) as a table of essays, a row a pupil."""

import re
from collections import Counter
from dataclasses import replace

import pandas as pd

from betyg.data import headers
from betyg.data.headers import FIRST_NAME, LAST_NAME
from betyg.data.table import LONG_CELL, Table
from betyg.files.platforms.conventions import FORMS, FormLayout
from betyg.wording.messages import Message

NAME_QUESTION = re.compile(r"(?i)namn|\bname\b|heter du")
LONGEST_NAME = 80


def form_of(table: Table) -> FormLayout | None:
    """The platform whose columns of times the table has, where the platform puts them."""
    times = {form: headers.named(table.columns, form.time) for form in FORMS}
    return next(
        (form for form, found in times.items() if len(found) > 1 or found == table.columns[:1] != []), None
    )


def tells_pupils(table: Table, form: FormLayout) -> bool:
    """Whether the answers have names or addresses, and no id that the form has asked for."""
    asked = set(headers.named(table.columns, headers.ID)) - {name_column(table)}
    asked -= set(headers.named(asked, form.counter))
    has_pupils = any(_names(table)) or _filled(table, form.email).str.contains("@").any()
    return bool(has_pupils) and not any(any(table.cells[name]) for name in asked)


def longest_column(table: Table, notes: list[str]) -> str | None:
    """The column with the most text, if it holds sentences."""
    form = form_of(table)
    answers = [name for name in table.columns if not (form and re.fullmatch(form.own, name))]
    if form:
        answers = [name for name in answers if name not in headers.named(answers, form.time + form.email)]
    words = {name: sum(len(cell.split()) for cell in table.cells[name]) for name in answers}
    longest = max(words, key=words.__getitem__, default=None)
    if longest is None or max(len(cell.split()) for cell in table.cells[longest]) < 5:
        return None
    if others := [n for n in answers if n != longest and table.cells[n].str.len().median() > LONG_CELL]:
        notes.append(Message("reading.other_answers", name=table.name, column=longest, others=others))
    return longest


def name_column(table: Table) -> str | None:
    """The form's own column of names, or if it was answered anonymously, the question about the name."""
    own = headers.named(table.columns, ("name", "namn"))
    asked = [name for name in table.columns if NAME_QUESTION.search(name)]
    return next((name for name in own + asked if 0 < table.cells[name].str.len().max() < LONGEST_NAME), None)


def by_pupil(table: Table, form: FormLayout, text: str, notes: list[str]) -> tuple[list[str], Table]:
    """The pupils' names, each of them different, and the table with each pupil's latest answer."""
    cells = table.cells
    names = _names(table)
    emails = _filled(table, form.email).str.casefold()
    emails = emails.where(emails.str.contains("@"), "")
    # Two answers from an `Alva` may well be from two pupils.
    pupils = emails.where(emails != "", names.where(names.str.contains(" "), "").map(headers.fold))
    times = pd.to_datetime(_filled(table, form.time), format="ISO8601", errors="coerce", utc=True)
    order = pd.DataFrame(
        {"answered": cells[text].str.strip() != "", "time": times if times.notna().all() else 0}
    )
    pupils = pupils[order.sort_values(["answered", "time"], kind="stable").index]
    earlier = (pupils.duplicated(keep="last") & (pupils != "")).reindex(cells.index)
    spare = emails.where(emails != "", _filled(table, ("id",)))
    spare = spare.where(spare != "", cells.index.to_series().map("#{}".format))
    names = names.where(names != "", spare)
    if earlier.any():
        notes.append(Message("reading.earlier_versions", pupils=list(dict.fromkeys(names[earlier]))))
    counts = Counter(names[~earlier])
    kept = zip(names[~earlier], spare[~earlier], strict=True)
    ids = [name if counts[name] == 1 else f"{name} ({other})" for name, other in kept]
    return ids, replace(table, cells=cells[~earlier])


def _filled(table: Table, names: tuple[str, ...]) -> pd.Series:
    found = headers.named(table.columns, names)
    return (
        table.cells[found[0]].astype(object).str.strip()
        if found
        else pd.Series("", table.cells.index, object)
    )


def _names(table: Table) -> pd.Series:
    names = _filled(table, FIRST_NAME) + " " + _filled(table, LAST_NAME)
    if (column := name_column(table)) and not headers.named([column], FIRST_NAME + LAST_NAME):
        names = table.cells[column]
    return names.map(lambda name: " ".join(name.split())).astype(object)
