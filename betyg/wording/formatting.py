"""Numbers, lists and tables as they are written in messages and on the terminal."""

import math
from collections.abc import Iterable, Sequence


def listed(items: Sequence[object], most: int = 10) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(str(item)[:60] for item in items[:most]) + more


UNAVAILABLE = "unavailable"


def figure(value: float | None, style: str = ".3f") -> str:
    """The number in a format's style, or as a p-value with the style `p`."""
    if value is None or not math.isfinite(value):
        return UNAVAILABLE
    if style == "p":
        return "< 0.001" if value < 0.001 else f"{value:.3f}"
    sign = "+" if style.startswith("+") else ""
    return format(value, f"{sign}z{style.removeprefix('+')}")


def count(n: int, noun: str = "essay") -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def listing(items: list[str], most: int = 5) -> str:
    """`a, b and c`, or the first few and how many more."""
    shown = items if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def printable(text: str) -> str:
    """Users' text without the control characters that would steer a terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)


def columns(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A text table: the first column to the left, the others to the right."""
    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in lines
    )
