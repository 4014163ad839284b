"""`betyg feedback`: a sheet for each pupil, and the class's most common errors."""

from pathlib import Path
from typing import Any

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.wording.formatting import columns

SHOWN_TOPICS = 5


@click.command()
@click.argument("essays", type=options.PATH)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="The sheets' folder.")
@click.option("--focus", metavar="TOPIC", multiple=True, help="Mark only errors on this topic. Repeatable.")
@click.option("--max-marks", type=click.IntRange(0), metavar="N", help="The most on a sheet.  [default: 15]")
@click.option("--easy-read", is_flag=True, help="Larger type, shorter lines and fewer marks.")
@click.option(
    "--corrections/--no-corrections", default=True,
    help="Show the corrections, or only point, so that the pupils mend the errors.",
)  # fmt: skip
@click.option("--doubts/--no-doubts", default=True, help="Also mark what may be right, as things to check.")
@click.option("--accept", metavar="WORD", multiple=True, help="A word not to mark as misspelt. Repeatable.")
@click.option("--comments", metavar="COL", help="The column with your comments, in ESSAYS or --grades.")
@click.option("--show-grades", is_flag=True, help="Put your own grades on the sheets.")
@click.option(
    "--rubric", type=options.PATH, metavar="FILE",
    help="A table of criteria by levels. The pupils' levels stand in columns named as the criteria.",
)  # fmt: skip
@click.option("--title", help="The assignment's name, for the top of each sheet.")
@click.option(
    "--for", "platform", type=click.Choice(["moodle", "canvas"], case_sensitive=False),
    help="Also write a zip that the platform hands back to the pupils.",
)  # fmt: skip
@options.task
@options.wording
@options.class_input
@options.console
def command(
    essays: Path, output: Path, wording: str | None, keywords: dict[str, Any], console: Console, **sheet: Any
) -> None:
    """Give each pupil a sheet with their errors marked and what to practise.

    The folder gets a Word file for each pupil, with comments in the margin; class.html, with all the sheets
    to print; and common-errors.xlsx, for planning the next lesson.
    """
    from betyg.api.feedback import CLASS_PAGE, COMMON_ERRORS, feedback

    say = options.speak_to_teacher(wording, keywords["lang"])
    with console.showing() as progress:
        made = feedback(essays, output, language=wording, progress=progress, **sheet, **keywords)
    common = made.common_errors[["topic", "pupils", "count", "doubts"]]
    headings = [say(f"feedback.column_{name}") for name in common]
    lines = [columns(headings, common.head(SHOWN_TOPICS).to_numpy())] if len(common) else []
    lines.append(
        say("feedback.wrote", count=len(made.sheets), output=output, page=CLASS_PAGE, errors=COMMON_ERRORS)
    )
    if made.platform:
        lines.append(say(f"feedback.upload_{made.platform}", file=output / f"{made.platform}.zip"))
    console.result(
        {"sheets": len(made.sheets), "common_errors": common.to_dict("records"), "output": output},
        "\n".join([*lines, say("feedback.read_first")]),
    )
