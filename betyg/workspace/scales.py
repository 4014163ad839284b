"""An assignment's scale as she types it, and the grades that are on it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from betyg.data.grades import NO_BASIS, PASSES, is_no_basis, possible_scales
from betyg.wording.errors import UserError
from classifiers.errors import DataError
from classifiers.scale import Scale, as_number

MOST_LEVELS = 101
"""Points from 0 to 100."""
LONGEST_LABEL = 20
LONGEST_FROM_ONE = 10
POINTS = re.compile(r"\s*(\d{1,3})\s*[-–]\s*(\d{1,3})\s*")

scale_of = lru_cache(64)(Scale.of)


def scale_labels(typed: str) -> tuple[str, ...]:
    """The levels of a scale as she types it, lowest first.

    >>> scale_labels("U, G, VG"), scale_labels("1-4"), scale_labels("1; 1,5; 2")
    (('U', 'G', 'VG'), ('1', '2', '3', '4'), ('1', '1.5', '2'))
    """
    if points := POINTS.fullmatch(typed):
        labels = [str(level) for level in range(int(points[1]), int(points[2]) + 1)]
    else:
        separator = ";" if ";" in typed else "," if "," in typed else None
        labels = [label.strip() for label in typed.split(separator) if label.strip()]
        labels = [label.replace(",", ".") if as_number(label) else label for label in labels]
    return checked_scale(labels)


def checked_scale(labels: Sequence[str]) -> tuple[str, ...]:
    odd = [label for label in labels if not 0 < len(label) <= LONGEST_LABEL or is_no_basis(label)]
    if odd or not 2 <= len(labels) <= MOST_LEVELS:
        raise UserError("page_errors.bad_scale", most=MOST_LEVELS)
    try:
        return Scale.of(labels).labels
    except DataError as error:
        raise UserError("page_errors.bad_scale", most=MOST_LEVELS) from error


def scale_holding(grades: Sequence[str], points: Sequence[str], hint: Sequence[str]) -> tuple[str, ...]:
    """A scale for these grades and criteria's points, or none. `hint` has levels that it may well have too.

    A class's points seldom reach the ends of their scale, so the hint's ends count, or else 0 or 1.

    >>> scale_holding(["G"], [], ["VG", "G", "U"]), scale_holding(["3", "2"], [], ["F", "A"])
    (('U', 'G', 'VG'), ('1', '2', '3'))
    """
    known = [*possible_scales(grades), *(scale for scale in PASSES if scale.holds(grades))]
    if scale := next((scale for scale in known if scale.holds(hint)), None) or next(iter(known), None):
        return scale.labels
    ends = [level for level in hint if as_number(level) is not None]
    is_long = any((as_number(grade) or 0) > LONGEST_FROM_ONE for grade in grades)
    for more in (ends or ["0" if is_long else "1"], []):
        with suppress(DataError):
            if 2 <= len(labels := Scale.infer([*grades, *points, *more]).labels) <= MOST_LEVELS:
                return labels
    return ()


def grade_on(labels: tuple[str, ...], typed: str) -> str | None:
    """The grade as the scale spells it, "" for none, or None if it isn't on the scale."""
    if not typed.strip():
        return ""
    return NO_BASIS if is_no_basis(typed) else scale_of(labels).canonical(typed)


def checked_grade(labels: tuple[str, ...], typed: str) -> str:
    if (grade := grade_on(labels, typed)) is None:
        raise UserError("page_errors.not_on_scale", grade=typed, scale=labels)
    return grade
