"""A class's feedback sheets as one page to print."""

from collections.abc import Sequence

import jinja2

from betyg.marking.sheet import Sheet
from betyg.wording import Phrases


def sheets_page(sheets: Sequence[Sheet]) -> str:
    """A whole HTML document that loads nothing. On paper, each pupil's sheet starts a new page."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("betyg.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    say = Phrases(sheets[0].language if sheets else "sv")
    return templates.get_template("sheets.html").render(sheets=sheets, say=say)
