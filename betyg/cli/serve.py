import sys
from pathlib import Path

import click

from betyg.cli import options
from betyg.cli.console import Console
from betyg.options import AnalysisOptions
from betyg.wording import Phrases


@click.command("serve")
@click.argument("model_file", metavar="[MODEL]", type=options.PATH, required=False)
@click.option(
    "--workspace",
    type=click.Path(path_type=Path),
    envvar="BETYG_WORKSPACE",
    help="The file that keeps your work.  [default: one in your data folder]",
)
@click.option(
    "--browser/--no-browser", default=None, help="Open the page.  [default: if started from a terminal]"
)
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option(
    "--allow-host", "allowed", metavar="NAME", multiple=True, help="Another name that browsers may use."
)
@options.bundle("analysis", AnalysisOptions, *options.tagging, options.encoder)
@options.console
def command(
    model_file: Path | None,
    workspace: Path | None,
    browser: bool | None,
    host: str,
    port: int,
    allowed: tuple[str, ...],
    analysis: AnalysisOptions,
    console: Console,
) -> None:
    """Open the page where a teacher grades a class.

    The suggestions learn from your own grades. With MODEL, they start from that.
    """
    from betyg.web.server import PageServer

    is_for_person = sys.stdout.isatty() and not console.as_json
    say = options.speak_to_teacher(None, analysis.lang) if is_for_person else Phrases("en")
    with console.showing():
        page = PageServer.prepare(model_file, host, [port], allowed, workspace, analysis)
        lines = [
            # A script takes the address from the first line. A person should see only the link that saves.
            *([] if is_for_person else [Phrases("en")("start.serving", url=page.url)]),
            say("start.open", url=page.workspace_url),
        ]
        if page.workspace:
            lines.append(say("start.saved_in", path=page.workspace))
        facts = {"url": page.url, "workspace_url": page.workspace_url, "workspace": page.workspace}
        console.result(facts, "\n".join(lines))
        if browser or (browser is None and is_for_person):
            page.open_browser()
        page.run()
