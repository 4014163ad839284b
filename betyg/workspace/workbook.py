"""An assignment as an Excel workbook in her language, which the page, `select` and `audit` can read."""

import io
from collections.abc import Mapping, Sequence

import pandas as pd

from betyg.data.headers import fold
from betyg.files.output import SHEET_CELL_CHARS, write_xlsx
from betyg.store.workspace.records import StoredAssignment, StoredEssay
from betyg.wording import LANGUAGES, Phrases
from betyg.workspace.rows import EssayRow


def workbook(
    assignment: StoredAssignment, essays: Sequence[StoredEssay], rows: Sequence[EssayRow], say: Phrases
) -> bytes:
    """Her grade and the suggestion have a column each, and an essay that she hasn't graded has no grade."""
    aspects = [name for name in assignment.aspects if any(name in essay.aspects for essay in essays)]
    table = [
        {
            say("workbook.name"): essay.name,
            say("workbook.class"): assignment.class_name,
            say("workbook.grade"): essay.grade,
            **{say("workbook.aspect") + name: essay.aspects.get(name) for name in aspects},
            say("workbook.comment"): essay.comment,
            say("workbook.suggestion"): row.suggested and row.suggested["grade"],
            say("workbook.low"): row.suggested and row.suggested["low"],
            say("workbook.high"): row.suggested and row.suggested["high"],
            say("workbook.warnings"): "; ".join(flag["title"] for flag in row.flags),
            **({"prompt": assignment.prompt} if assignment.prompt else {}),
            **_text_cells(essay.text, say("workbook.text")),
        }
        for essay, row in zip(essays, rows, strict=True)
    ]
    file = io.BytesIO()
    write_xlsx(pd.DataFrame(table, dtype=object).replace("", None), file)
    return file.getvalue()


def _text_cells(text: str, header: str) -> dict[str, str]:
    """What one cell can't hold goes on under `Text 2`, `Text 3` and so on, which our readers join."""
    # Excel counts in UTF-16, where an emoji takes two places.
    size = SHEET_CELL_CHARS if len(text.encode("utf-16-le")) == 2 * len(text) else SHEET_CELL_CHARS // 2
    parts = [text[start : start + size] for start in range(0, len(text), size)] or [""]
    return {header if number == 1 else f"{header} {number}": part for number, part in enumerate(parts, 1)}


def comment_in(cells: Mapping[str, str]) -> str:
    """The comment in a row of such a workbook."""
    headers = {fold(Phrases(language)("workbook.comment")) for language in LANGUAGES}
    return next((cell for header, cell in cells.items() if fold(header) in headers), "")


def aspects_in(cells: Mapping[str, str]) -> dict[str, str]:
    prefixes = [Phrases(language)("workbook.aspect") for language in LANGUAGES]
    return {
        header.removeprefix(prefix): cell
        for header, cell in cells.items()
        for prefix in prefixes
        if header.startswith(prefix)
    }
