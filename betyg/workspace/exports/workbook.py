"""Excel workbooks in her language. The page, `select` and `audit` can read an assignment's."""

import io
from collections import Counter

import pandas as pd

from betyg.files.output import SHEET_CELL_CHARS, write_xlsx
from betyg.store.workspace.records import ClassRecord, EssayRecord
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.rubrics import level_name, worded
from betyg.workspace.views.rows import flags_of
from betyg.workspace.views.term import open_class
from betyg.workspace.workspace import Workspace


def assignment_workbook(workspace: Workspace, binder: Binder) -> bytes:
    """Her grade and the suggestion have a column each. If the analysis fails, her grades still come out."""
    if not binder.essays:
        raise UserError("page_errors.no_essays")
    say, reviews = workspace.phrases(), workspace.finished_result(binder).reviews
    naming = workspace.naming(binder, hidden=False)
    levels = {essay.id: _levels(binder, essay, say) for essay in binder.essays}
    criteria = dict.fromkeys(
        name for own in levels.values() for name in own if any(other.get(name) for other in levels.values())
    )
    has_earlier = any(map(binder.earlier_grade, binder.essays))
    table = []
    for essay in binder.essays:
        draft, final, review = binder.drafts[essay.draft], binder.final(essay.draft), reviews.get(essay.draft)
        suggestion = review.suggestion if review else None
        suggested = {"suggestion": "grade", "low": "low", "high": "high"} if workspace.suggests() else {}
        table.append(
            {
                say("workbook.name"): naming.name(essay),
                say("workbook.class"): binder.school_class.name,
                say("workbook.grade"): final.grade,
                **{say("workbook.aspect") + name: levels[essay.id].get(name, "") for name in criteria},
                say("workbook.comment"): final.comment,
                **{
                    say(f"workbook.{header}"): getattr(suggestion, field, "") or ""
                    for header, field in suggested.items()
                },
                say("workbook.warnings"): "; ".join(
                    flag["title"] for flag in flags_of(binder, draft, review, naming)
                ),
                **({"prompt": binder.assignment.prompt} if binder.assignment.prompt else {}),
                **_text_cells(draft.text, say("workbook.text")),
                **({say("workbook.earlier"): binder.earlier_grade(essay)} if has_earlier else {}),
            }
        )
    return _xlsx(pd.DataFrame(table, dtype=object))


def _levels(binder: Binder, essay: EssayRecord, say: Phrases) -> dict[str, str]:
    if (rubric := binder.rubric_of(essay)) is None:
        return {}
    levels = binder.final(essay.draft).levels
    return {
        criterion.name: level_name(rubric, levels.get(criterion.id, ""))
        for criterion in worded(rubric, say).criteria
    }


def _text_cells(text: str, header: str) -> dict[str, str]:
    """What one cell can't hold goes on under `Text 2`, `Text 3` and so on, which our readers join."""
    # Excel counts in UTF-16, where an emoji takes two places.
    size = SHEET_CELL_CHARS if len(text.encode("utf-16-le")) == 2 * len(text) else SHEET_CELL_CHARS // 2
    parts = [text[start : start + size] for start in range(0, len(text), size)] or [""]
    return {header if number == 1 else f"{header} {number}": part for number, part in enumerate(parts, 1)}


def class_workbook(workspace: Workspace, school_class: ClassRecord) -> bytes:
    """Pupils by assignments."""
    with workspace.store.database.lock:
        opened = open_class(workspace.store, school_class)
    headers, seen = [], Counter[str]()
    for name in (
        workspace.phrases()("workbook.name"),
        *(assignment["name"] for assignment in opened["assignments"]),
    ):
        seen[name] += 1
        headers.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    rows = [
        [pupil["name"], *(_grade_cell(pupil["essays"].get(listed["id"])) for listed in opened["assignments"])]
        for pupil in opened["pupils"]
        if not pupil["removed"]
    ]
    return _xlsx(pd.DataFrame(rows, columns=headers, dtype=object))


def _grade_cell(cell: dict[str, str] | None) -> str:
    """A grade that was set on an earlier draft stands in brackets."""
    return "" if cell is None else cell["grade"] or (cell["earlier_grade"] and f"({cell['earlier_grade']})")


def _xlsx(table: pd.DataFrame) -> bytes:
    write_xlsx(table.replace("", None), file := io.BytesIO())
    return file.getvalue()
