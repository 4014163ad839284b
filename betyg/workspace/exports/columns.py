"""The columns of an assignment's workbook that only the page reads back."""

from collections.abc import Mapping

from betyg.data.headers import fold
from betyg.wording import LANGUAGES, Phrases

COMMENT_HEADERS = {fold(Phrases(language)("workbook.comment")) for language in LANGUAGES}
CRITERION_PREFIXES = [Phrases(language)("workbook.aspect") for language in LANGUAGES]


def comment_in(cells: Mapping[str, str]) -> str:
    return next((cell for header, cell in cells.items() if fold(header) in COMMENT_HEADERS), "")


def levels_in(cells: Mapping[str, str]) -> dict[str, str]:
    """By the names of criteria."""
    return {
        header.removeprefix(prefix): cell.strip()
        for header, cell in cells.items()
        for prefix in CRITERION_PREFIXES
        if header.startswith(prefix) and header != prefix
    }
