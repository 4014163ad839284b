"""From columns of text to values on a scale, a prompt at a time."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from betyg.data import headers, numbers
from betyg.data.grades import parse_scale, read_grades
from betyg.study.evaluation.columns import ComparedColumns, SourceColumn, stored_figures
from betyg.study.evaluation.groups import Grouping, clusters_of, grouping
from betyg.study.training.related import MAX_PROMPTS
from betyg.wording.errors import UserError
from betyg.wording.messages import Message
from classifiers.agreement.sums import Ints, WidenedScale, trim
from classifiers.scale import FEWEST_WITH_A_STRAY, MAX_LEVELS, Floats, Scale, on_steps, usual_step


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
    expected: Floats | None = None
    clusters: Ints | None = None

    def split(self, prompts: Grouping) -> list["Ratings"]:
        names, grouped, bins = prompts.among(self.rows)
        return [self._part(name, grouped[bins.of == at]) for at, name in enumerate(names)]

    def _part(self, prompt: str, own: Ints) -> "Ratings":
        humans, systems = ([values[own] for values in side] for side in (self.humans, self.systems))
        expected = None if self.expected is None else self.expected[own]
        clusters = None if self.clusters is None else self.clusters[own]
        return Ratings(
            prompt, self.scale, self.rows[own], humans, systems, expected=expected, clusters=clusters
        )


def read_ratings(
    sources: ComparedColumns, scale: str | None, notes: list[str], any_unit: bool = False
) -> list[Ratings]:
    """With `any_unit`, a system's numbers need not be on the scale of the grades."""
    every = np.arange(len(sources.ids))
    parts: dict[str | None, Ints] = {None: every}
    if sources.prompt:
        prompts = grouping(sources.prompt, MAX_PROMPTS)
        parts = {label: every[prompts.codes == code] for code, label in enumerate(prompts.labels)}
    found, clusters = [], clusters_of(sources.group)
    for prompt, rows in parts.items():
        own: list[str] = []
        stored = sources.result and stored_figures(sources.result, prompt, sources.trait)
        known = parse_scale(scale) if scale else stored.scale if stored else None
        if ratings := _ratings(sources, prompt, rows, known, any_unit, own):
            found.append(replace(ratings, clusters=None if clusters is None else clusters[ratings.rows]))
        notes.extend(
            note if prompt is None else Message("comparing.in_prompt", prompt=prompt, message=note)
            for note in own
        )
    required = [sources.humans[0], *sources.systems, *filter(None, [sources.prompt])]
    if left_out := len(every) - sum(len(ratings.rows) for ratings in found):
        empty = [
            Message("comparing.empty_in", column=column.name, count=n)
            for column in required
            if (n := numbers.is_missing(column.cells).sum())
        ]
        if not found:
            raise UserError("comparing.no_whole_row", name=sources.systems[0].table.name, empty=empty)
        notes.append(Message("comparing.rows_left_out", count=left_out, total=len(every), empty=empty))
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
    expected = (
        sources.expected.at(rows[complete]).table.numbers(sources.expected.name) if sources.expected else None
    )
    expected = expected if expected is not None and np.isfinite(expected).all() else None
    return Ratings(prompt, scale, rows[complete], grades, scores, ungraded, expected)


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
    wide = Scale.in_steps(min(low, first) * step, max(high, last) * step, step)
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
    step, (low, high) = usual_step(grades) or 1.0, (grades.min(), grades.max())
    if len(ordered := np.sort(grades)) >= FEWEST_WITH_A_STRAY:
        for grade, rest in ((low, ordered[1:]), (high, ordered[:-1])):
            if abs(grade - rest).min() > np.ptp(rest) > step:
                ends = {"low": f"{rest[0]:g}", "high": f"{rest[-1]:g}"}
                notes.append(
                    Message("comparing.far_off", name=humans[0].table.name, grade=f"{grade:g}", **ends)
                )
    for column in (column for column in systems if not _worded(column)):
        scores = _filled(column)
        if (
            on_steps(scores, step).all()
            and max(high, scores.max()) - min(low, scores.min()) < step * MAX_LEVELS
        ):
            low, high = min(low, scores.min()), max(high, scores.max())
    if high - low >= step * MAX_LEVELS:
        raise UserError(
            "comparing.too_many_levels",
            name=humans[0].table.name,
            column=humans[0].name,
            low=f"{low:g}",
            high=f"{high:g}",
            most=MAX_LEVELS,
        )
    if high - low > 2 * np.ptp(grades) + 2 * step:
        notes.append(
            Message(
                "comparing.wider_system",
                low=f"{grades.min():g}",
                high=f"{grades.max():g}",
                lowest=f"{low:g}",
                highest=f"{high:g}",
            )
        )
    return Scale.in_steps(round(low / step) * step, round(high / step) * step, step)


def _filled(column: SourceColumn) -> Floats:
    values = column.table.numbers(column.name)
    return values[np.isfinite(values)]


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
        notes.append(Message("comparing.signed", count=signed, column=column.name))
    if between := int(unknown.sum()):
        notes.append(
            Message(
                "comparing.between",
                count=between,
                column=column.name,
                grades=list(column.cells[unknown].unique()[:5]),
            )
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
            "comparing.off_scale",
            place=column.table.place(at, column.name),
            grade=column.cells.iloc[at].strip()[:40],
            scale=scale,
        )


def _bounded(
    column: SourceColumn, scores: Floats, scale: Scale, ends_known: bool, notes: list[str]
) -> Floats:
    """Scores beyond the scale are trimmed, unless its ends are only those of the grades that occur."""
    trimmed = trim(scores, scale)
    if beyond := int((np.isfinite(scores) & (trimmed != scores)).sum()):
        code = "comparing.trimmed" if ends_known else "comparing.beyond"
        low, high = f"{scale.values[0]:g}", f"{scale.values[-1]:g}"
        notes.append(Message(code, low=low, high=high, count=beyond, column=column.name))
    return trimmed if ends_known else scores
