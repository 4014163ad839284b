"""Which columns of a table hold what betyg has computed, however the table has been edited since."""

from collections.abc import Iterable
from functools import cache

from betyg.data import headers
from betyg.data.table import Table
from betyg.wording import LANGUAGES, Phrases

TELLING = ("rank", "value", "low", "high", "confidence", "next", "flags")
"""Beside any of these, `grade` is a suggestion."""
COMPUTED = (*TELLING, "expected", "similar", "reasons", "evidence")


@cache
def _released_names() -> dict[str, str]:
    """By a heading's key in any language, the column's name in CSV."""
    names = {headers.key(name): name for name in (*COMPUTED, "given")} | {"suggested": "suggestion"}
    for say in map(Phrases, LANGUAGES):
        names |= {headers.key(say(f"headings.{name}")): name for name in (*COMPUTED, "given")}
        names[headers.key(say("headings.grade"))] = "suggestion"
    return names


def roles_of(table: Table) -> dict[str, str]:
    """For each column of betyg's own, its name in CSV. That of the suggested grades is `suggestion`."""
    roles = {name: role for name in table.columns if (role := _released_names().get(headers.key(name)))}
    is_ours = table.holds_suggestions or not {*TELLING, "given"}.isdisjoint(roles.values())
    if is_ours and "suggestion" not in roles.values():
        named = headers.named(table.columns, ["grade"]) or _renamed(table, roles)
        roles |= dict.fromkeys(named[:1], "suggestion")
    if "suggestion" in roles.values():
        roles |= {name: "trait" for name in table.columns if name.endswith("_grade") and len(roles) > 2}
    endings = ("_suggested", *(f", {key}" for key, role in _released_names().items() if role == "suggestion"))
    return roles | {name: "trait" for name in table.columns if headers.fold(name).endswith(endings)}


def _renamed(table: Table, roles: dict[str, str]) -> list[str]:
    """The suggestions stand between the ranks and the values, whatever she has called them."""
    if len(roles) < 2:  # A list of her own may have a column called Plats.
        return []
    around = ["", *(roles.get(name, "") for name in table.columns), ""]
    places = zip(table.columns, around, around[2:], strict=False)
    return [
        name
        for name, before, after in places
        if name not in roles
        and (before == "rank" or after in ("value", "low", "high", "confidence", "given"))
        and not headers.named([name], headers.ID + headers.TEXT)
    ]


def has_given(header: Iterable[str]) -> bool:
    return any(_released_names().get(headers.key(name)) == "given" for name in header)


def given_column(table: Table) -> str | None:
    """The column that betyg leaves for the teacher's own grades."""
    return next((name for name, role in roles_of(table).items() if role == "given"), None)


def is_suggestions_table(table: Table) -> bool:
    """Whether it surely comes from `suggest`."""
    roles = set(roles_of(table).values())
    return table.holds_suggestions or {"rank", "next"} <= roles or ("given" in roles and len(roles) > 1)
