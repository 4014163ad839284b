"""Grade scales: the users' labels, their order and the distances between them."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from classifiers.errors import DataError

Floats = NDArray[np.float64]

LETTERS = ("F", "E", "D", "C", "B", "A")
"""The scale of Swedish schools since 2011."""
KNOWN_SCALES = (("IG", "G", "VG", "MVG"), LETTERS, ("A1", "A2", "B1", "B2", "C1", "C2"))
SIGN_SHARE = 1 / 3
"""How far toward the next level a plus or a minus takes a grade: C, C+, B- and B are evenly spaced."""
SIGNED = re.compile(r"(.*\w)\s*([-+\u2010-\u2015\u2212])")
"""A grade and its plus or minus. Word and phones turn a typed minus into a dash."""
RANGE = re.compile(r"(-?\d+(?:\.\d+)?)(?:[-\u2013]|\.\.)(-?\d+(?:\.\d+)?)(?::(\d+(?:\.\d+)?))?")
STEPS = (1.0, 0.5, 0.25, 0.1)
WIDE_STEPS = (100.0, 50.0, 40.0, 25.0, 20.0, 10.0, 5.0, 2.0)
STRAY_SHARE, FEWEST_WITH_A_STRAY = 0.02, 12
"""So many grades, or a single one, may lie between the levels without making the scale finer."""
MAX_LEVELS = 2001


def as_number(grade: object) -> float | None:
    """A grade as a finite number, with a decimal point or comma, or None if it isn't one."""
    text = str(grade).strip().replace(",", ".").replace("−", "-")
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and "_" not in text else None


def on_steps(numbers: Floats, step: float) -> NDArray[np.bool_]:
    return np.abs(numbers / step - np.round(numbers / step)) <= 1e-6


def usual_step(numbers: Floats) -> float | None:
    """The widest step that all the grades but a stray few keep to. Give every grade, with its repeats.

    A step above 1 needs so many different grades that they would hardly keep to it by chance.

    >>> usual_step(np.array([*range(10, 40), 27.8])), usual_step(np.array([0, 40, 120, 200, 440.0]))
    (1.0, 40.0)
    """
    strays = max(1, STRAY_SHARE * len(numbers)) if len(numbers) >= FEWEST_WITH_A_STRAY else 0
    for step in (*WIDE_STEPS, *STEPS):
        kept = numbers[on_steps(numbers, step)]
        is_shown = step <= 1 or (len(np.unique(kept)) - 1) * math.log10(step) >= 4
        if len(numbers) - len(kept) <= strays and is_shown:
            return step
    return None


def _split_sign(grade: object) -> tuple[str, str]:
    """`c –` gives `c` and `-`. Without a plus or minus, the sign is empty."""
    text = str(grade).strip()
    signed = SIGNED.fullmatch(text) if len(text) < 100 else None
    return (signed[1], "+" if signed[2] == "+" else "-") if signed else (text, "")


def _key(label: object) -> str | float:
    number = as_number(label)
    return "".join(_split_sign(label)).casefold() if number is None else round(number, 9)


@dataclass(frozen=True)
class Scale:
    """Levels from lowest to highest. A number's value is itself; other labels count 0, 1, 2 and so on.

    A grade in letters may have a plus or a minus, which gives it a value between two levels.

    >>> scale = Scale.of(LETTERS)
    >>> round(scale.value("c +"), 2), scale.canonical("c +"), scale.decode([scale.value("C+")])
    (3.33, 'C+', ['C'])
    """

    labels: tuple[str, ...]
    values: tuple[float, ...]

    def __post_init__(self) -> None:
        if not self.labels or len({_key(label) for label in self.labels}) != len(self.values):
            raise DataError(f"A scale names each level once, but got {', '.join(self.labels) or 'none'}.")
        if len(self.labels) != len(self.values) or not np.all(np.diff(self.values) > 0):
            raise DataError(f"A scale runs from its lowest level to its highest, but got {self}.")

    @classmethod
    def of(cls, labels: Sequence[object]) -> Self:
        """The scale with these labels, lowest first. Numbers that fall, such as 6 to 1, count as labels."""
        names = tuple(str(label).strip() for label in labels)
        numbers = [number for name in names if (number := as_number(name)) is not None]
        if len(numbers) == len(names) and numbers == sorted(numbers):
            return cls(names, tuple(numbers))
        return cls(names, tuple(map(float, range(len(names)))))

    @classmethod
    def given(cls, scale: "Self | str | Iterable[object]") -> Self:
        """A `scale=` argument: a scale, its labels from the lowest, or a text such as `U,G,VG` or `2-12`.

        Semicolons or `<` may part the labels, to allow decimal commas. A range may have a step: `1-5:0.5`.
        """
        if not isinstance(scale, str):
            return scale if isinstance(scale, cls) else cls.of(list(scale))  # type: ignore[arg-type]
        if bounds := RANGE.fullmatch(scale.replace(" ", "")):
            low, high, step = (float(number or 1) for number in bounds.groups())
            steps = (high - low) / step if step else 0
            if not 1 <= steps < MAX_LEVELS or abs(steps - round(steps)) > 1e-6:
                raise DataError(f"The range {scale} must rise by 1 to {MAX_LEVELS - 1} whole steps.")
            return cls.of([f"{low + level * step:z.12g}" for level in range(round(steps) + 1)])
        labels = re.split("[;<]" if re.search("[;<]", scale) else ",", scale)
        return cls.of([label.replace(",", ".") if as_number(label) else label for label in labels])

    @classmethod
    def infer(cls, grades: Iterable[object]) -> Self:
        """The known scale that holds all these grades, or the steps from the lowest number to the highest."""
        seen = {_key(grade): str(grade).strip() for grade in dict.fromkeys(grades)}
        if not seen:
            raise DataError("There are no grades.")
        numbers = [key for key in seen if isinstance(key, float)]
        if len(numbers) == len(seen):
            return cls._spanning(np.array(numbers))
        for scale in map(cls.of, KNOWN_SCALES):
            if scale.holds(seen.values()):
                return scale
        known = "; ".join(" < ".join(labels) for labels in KNOWN_SCALES)
        raise DataError(
            f"The grades {', '.join(sorted(seen.values())[:12])} don't belong to one known scale "
            f"({known}; numbers). Give the scale, lowest level first."
        )

    @classmethod
    def _spanning(cls, numbers: Floats) -> Self:
        low, high = numbers.min(), numbers.max()
        for step in STEPS:
            if on_steps(numbers, step).all() and (high - low) / step < MAX_LEVELS:
                return cls.in_steps(low, high, step)
        raise DataError(
            f"The grades from {low:g} to {high:g} are continuous: they don't lie on at most {MAX_LEVELS} "
            f"steps of {', '.join(f'{step:g}' for step in STEPS)}. Round them, or give the scale."
        )

    @classmethod
    def in_steps(cls, low: float, high: float, step: float) -> Self:
        """The multiples of the step that enclose these two numbers."""
        first, last = math.floor(low / step + 1e-6), math.ceil(high / step - 1e-6)
        return cls.of([f"{level * step:z.12g}" for level in range(first, last + 1)])

    @classmethod
    def of_most(cls, numbers: Floats) -> Self:
        """As `infer` for numbers, but in their `usual_step`, so that a stray 27.8 lies between two levels."""
        step = usual_step(numbers)
        if step is None or np.ptp(numbers) / step >= MAX_LEVELS:
            return cls._spanning(numbers)
        return cls.in_steps(numbers.min(), numbers.max(), step)

    def __str__(self) -> str:
        shown = self.labels if len(self.labels) <= 12 else (*self.labels[:3], "...", self.labels[-1])
        return " < ".join(shown)

    @cached_property
    def _grades_by_key(self) -> dict[str | float, tuple[str, float]]:
        """The spelling and the value of every grade that may be given."""
        grades = list(zip(self.labels, self.values, strict=True))
        if not any(as_number(label) is not None or _split_sign(label)[1] for label in self.labels):
            levels = np.arange(len(self.labels))
            for sign, shift in (("+", SIGN_SHARE), ("-", -SIGN_SHARE)):
                # The scale's ends stay its ends: A+ is worth A.
                shifted = np.interp(levels + shift, levels, self.values).tolist()
                grades += [(label + sign, value) for label, value in zip(self.labels, shifted, strict=True)]
        return {_key(label): (label, value) for label, value in grades}

    def value(self, grade: object) -> float | None:
        """The value of a grade as typed (` vg `, `3.0`, `C+`), or None if it isn't on the scale."""
        found = self._grades_by_key.get(_key(grade))
        return None if found is None else found[1]

    def canonical(self, grade: object) -> str | None:
        """The grade as the scale spells it, with its plus or minus, or None if it isn't on the scale."""
        found = self._grades_by_key.get(_key(grade))
        return None if found is None else found[0]

    def holds(self, grades: Iterable[object]) -> bool:
        return all(self.value(grade) is not None for grade in grades)

    def encode(self, grades: Iterable[object]) -> Floats:
        values = []
        for grade in grades:
            if (value := self.value(grade)) is None:
                raise DataError(f"The grade {grade!r} is not on the scale {self}.")
            values.append(value)
        return np.array(values, dtype=float)

    def index(self, values: ArrayLike) -> NDArray[np.intp]:
        """The position of the level nearest to each value. Half-way between two, the even one."""
        positions = np.interp(np.asarray(values, dtype=float), self.values, np.arange(len(self.values)))
        rank_of_lowest = round(self.values[0]) % 2
        return np.round(positions + rank_of_lowest).astype(np.intp) - rank_of_lowest

    def at_steps(self, steps: ArrayLike) -> Floats:
        """The values at these positions, which count the levels from 0 and may lie between them."""
        return np.interp(np.asarray(steps, dtype=float), np.arange(len(self.values)), self.values)

    def nearest(self, values: ArrayLike) -> Floats:
        return np.array(self.values)[self.index(values)]

    def decode(self, values: ArrayLike) -> list[str]:
        """The label of the level nearest to each value."""
        return [self.labels[position] for position in self.index(values)]
