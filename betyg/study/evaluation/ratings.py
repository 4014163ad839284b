"""From columns of text to values on a scale, a prompt at a time."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from betyg.data import headers, numbers
from betyg.data.grades import parse_scale, read_grades
from betyg.study.evaluation.columns import ComparedColumns, SourceColumn, stored_figures
from betyg.study.evaluation.groups import MAX_PROMPTS, Grouping, grouping
from betyg.wording.errors import UserError
from betyg.wording.formatting import count
from classifiers.agreement.sums import Ints, WidenedScale, trim
from classifiers.scale import MAX_LEVELS, STEPS, Floats, Scale


@dataclass(frozen=True)
class Ratings:
    """The essays of one prompt that have a human grade and every system's score."""

    prompt: str | None
    scale: Scale
    rows: Ints
    humans: list[Floats]
    systems: list[Floats]
    ungraded: Floats = field(default_factory=lambda: np.empty(0))
    """The human grades of further essays, which betyg flagged and gave no grade."""

    def split(self, prompts: Grouping) -> list["Ratings"]:
        names, grouped, bins = prompts.among(self.rows)
        return [
            Ratings(
                name,
                self.scale,
                self.rows[own],
                [h[own] for h in self.humans],
                [m[own] for m in self.systems],
            )
            for name, own in ((name, grouped[bins.of == at]) for at, name in enumerate(names))
        ]


def read_ratings(
    sources: ComparedColumns, scale: str | None, notes: list[str], any_unit: bool = False
) -> list[Ratings]:
    """With `any_unit`, a system's numbers need not be on the scale of the grades."""
    every = np.arange(len(sources.ids))
    parts: dict[str | None, Ints] = {None: every}
    if sources.prompt:
        prompts = grouping(sources.prompt, MAX_PROMPTS)
        parts = {label: every[prompts.codes == code] for code, label in enumerate(prompts.labels)}
    found = []
    for prompt, rows in parts.items():
        own: list[str] = []
        stored = sources.result and stored_figures(sources.result, prompt, sources.trait)
        known = parse_scale(scale) if scale else stored.scale if stored else None
        if ratings := _ratings(sources, prompt, rows, known, any_unit, own):
            found.append(ratings)
        notes.extend(note if prompt is None else f"Prompt {prompt}: {note}" for note in own)
    required = [sources.humans[0], *sources.systems, *filter(None, [sources.prompt])]
    if left_out := len(every) - sum(len(ratings.rows) for ratings in found):
        empty = [
            f"{column.name} in {n:,}" for column in required if (n := numbers.is_missing(column.cells).sum())
        ]
        if not found:
            raise UserError(
                f"No row of {sources.systems[0].table.name} has all that is needed. Empty: "
                f"{', '.join(empty)}. Check --human and --system."
            )
        notes.append(
            f"Left out for an empty cell: {left_out:,} of {count(len(every), 'row')} ({', '.join(empty)})."
        )
    return found


def _ratings(
    sources: ComparedColumns,
    prompt: str | None,
    rows: Ints,
    scale: Scale | None,
    any_unit: bool,
    notes: list[str],
) -> Ratings | None:
    humans, systems = ([column.at(rows) for column in part] for part in (sources.humans, sources.systems))
    if any(numbers.is_missing(column.cells).all() for column in (humans[0], *systems)):
        return None
    scale = scale or _letter_scale(humans[0])
    ends_known = scale is not None
    scale = scale or _numeric_scale(humans, [] if any_unit else systems, notes)
    grades = [_grades(column, scale, notes) for column in humans]
    scores = [_scores(column, scale) for column in systems]
    complete = np.isfinite([grades[0], *scores]).all(axis=0)
    if not any_unit:
        scores = [_bounded(*each, scale, ends_known, notes) for each in zip(systems, scores, strict=True)]
    if not complete.any():
        return None
    ungraded = grades[0][np.isfinite(grades[0]) & np.isnan(scores[0]) & _is_flagged(systems[0])]
    grades, scores = ([values[complete] for values in part] for part in (grades, scores))
    if not (ends_known or any_unit):
        scale = _widened(scale, np.concatenate(scores))
    return Ratings(prompt, scale, rows[complete], grades, scores, ungraded)


def _is_flagged(system: SourceColumn) -> np.ndarray | bool:
    return "flags" in system.table.cells and ~numbers.is_missing(system.table.cells["flags"])


def _widened(scale: Scale, scores: Floats) -> Scale:
    """With levels for the scores beyond the ends: at most as many again on either side, or ten."""
    step = scale.values[1] - scale.values[0] if len(scale.values) > 1 else 1.0
    first, last = (round(value / step) for value in (scale.values[0], scale.values[-1]))
    room = max(len(scale.values), 10)
    low, high = np.round(
        np.clip([scores.min() / step, scores.max() / step], first - room, last + room)
    ).astype(int)
    if first <= low and high <= last:
        return scale
    wide = Scale.of([f"{level * step:.12g}" for level in range(min(low, first), max(high, last) + 1)])
    return WidenedScale(wide.labels, wide.values, max(first - low, 0))


def _worded(column: SourceColumn) -> bool:
    """Whether most of the filled cells are something other than numbers."""
    return bool(
        2 * np.isfinite(numbers.parse(column.cells)).sum() < (~numbers.is_missing(column.cells)).sum()
    )


def _letter_scale(human: SourceColumn) -> Scale | None:
    return read_grades(human.table, [human.name], None).scale if _worded(human) else None


def _numeric_scale(humans: list[SourceColumn], systems: list[SourceColumn], notes: list[str]) -> Scale:
    """Steps that span the human grades, and those of a system that keeps to the same steps."""
    grades = np.concatenate([_filled(column) for column in humans])
    step = next((step for step in STEPS if _on_steps(grades, step)), 1.0)
    low, high = grades.min(), grades.max()
    for column in (column for column in systems if not _worded(column)):
        scores = _filled(column)
        if _on_steps(scores, step) and np.ptp([low, high, *scores]) < step * MAX_LEVELS:
            low, high = min(low, scores.min()), max(high, scores.max())
    if high - low >= step * MAX_LEVELS:
        raise UserError(
            f"{humans[0].table.name}: the grades in {humans[0].name} run from {low:g} to {high:g}, which is "
            f"more than {MAX_LEVELS} levels. Check --human, or give --scale."
        )
    if high - low > 2 * np.ptp(grades) + 2 * step:
        notes.append(
            f"The human grades run from {grades.min():g} to {grades.max():g}, but with the system's from "
            f"{low:g} to {high:g}. Check that both are on one scale, and that no number stands for a "
            "missing score."
        )
    return Scale.of([f"{level * step:.12g}" for level in range(round(low / step), round(high / step) + 1)])


def _filled(column: SourceColumn) -> Floats:
    values = column.table.numbers(column.name)
    return np.unique(values[np.isfinite(values)])


def _on_steps(values: Floats, step: float) -> bool:
    return np.allclose(values / step, np.round(values / step), rtol=0, atol=1e-6)


def _grades(column: SourceColumn, scale: Scale, notes: list[str]) -> Floats:
    """Levels of the scale, or numbers between them, such as the mean of two raters."""
    codes, typed = pd.factorize(column.cells)
    values = np.array([scale.value(headers.fold(cell)) for cell in typed], dtype=float)[codes]
    unknown = np.isnan(values) & ~numbers.is_missing(column.cells)
    given = numbers.parse(column.cells)
    if column.name.endswith("human") and f"{column.name}_value" in column.table.cells:
        values = np.where(unknown & np.isfinite(given), column.table.numbers(f"{column.name}_value"), values)
    elif tuple(numbers.parse(pd.Series(scale.labels))) == scale.values:
        values = np.where(unknown & (trim(given, scale) == given), given, values)
    _refuse_unknown(column, unknown & np.isnan(values), scale)
    if signed := int(
        (np.isfinite(values) & ~unknown & (scale.nearest(np.nan_to_num(values)) != values)).sum()
    ):
        notes.append(
            f"With a plus or minus: {count(signed, 'grade')} in {column.name}. Each counts as a third of a "
            "step, but as its letter where agreement on a level is counted."
        )
    if between := int(unknown.sum()):
        notes.append(
            f"Between two levels: {count(between, 'grade')} in {column.name}. "
            "What counts agreement on a level takes the nearest one, and the even one at half-way."
        )
    return values


def _scores(column: SourceColumn, scale: Scale) -> Floats:
    """Levels of the scale if all are, else numbers in its units. Letter grades count 0, 1, 2 and so on."""
    missing = numbers.is_missing(column.cells)
    codes, typed = pd.factorize(column.cells)
    if len(typed) > 4 * MAX_LEVELS and not _worded(column):
        return column.table.numbers(column.name)
    values = np.array([scale.value(headers.fold(cell)) for cell in typed], dtype=float)[codes]
    unknown = np.isnan(values) & ~missing
    if unknown.any() and not _worded(column):
        return column.table.numbers(column.name)
    _refuse_unknown(column, unknown, scale)
    return values


def _refuse_unknown(column: SourceColumn, unknown: Ints, scale: Scale) -> None:
    if unknown.any():
        at = int(unknown.argmax())
        raise UserError(
            f"{column.table.place(at, column.name)}: the grade {column.cells.iloc[at].strip()[:40]!r} is "
            f"not on the scale {scale}. Correct it, or give the scale with --scale, lowest level first. If "
            "prompts have different scales, give --prompt."
        )


def _bounded(
    column: SourceColumn, scores: Floats, scale: Scale, ends_known: bool, notes: list[str]
) -> Floats:
    """Scores beyond the scale are trimmed, unless its ends are only those of the grades that occur."""
    trimmed = trim(scores, scale)
    if beyond := int((np.isfinite(scores) & (trimmed != scores)).sum()):
        place = f"{count(beyond, 'score')} in {column.name}"
        ends = f"{scale.values[0]:g} to {scale.values[-1]:g}"
        notes.append(
            f"Trimmed to within half a step of the scale, {ends}: {place}."
            if ends_known
            else f"Beyond the human grades, {ends}: {place}. They count as misses. If the scale "
            "ends there, give --scale to have them trimmed."
        )
    return trimmed if ends_known else scores
