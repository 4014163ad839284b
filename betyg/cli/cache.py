"""`betyg cache`: see and clear the annotations that are kept between runs."""

import click

from betyg.cli import options
from betyg.cli.console import Console


@click.command()
@click.argument("action", type=click.Choice(["show", "clear"]), default="show")
@options.console
def command(action: str, console: Console) -> None:
    """Show or clear the cache, which holds essays' words.

    Entries are deleted after 30 days, and the oldest when the cache passes 2,000 MB; set BETYG_CACHE_DAYS and
    BETYG_CACHE_MB for other bounds. Set BETYG_CACHE to keep it elsewhere, or give a command --no-cache.
    """
    from betyg.wording.messages import Message
    from featurizer.runtime import cache

    folder = cache.default_folder()
    cache.trim(folder, at_once=True)
    megabytes, days = cache.bounds()
    found = cache.usage(folder)
    if action == "clear":
        cache.clear(folder)
    bounds = {"megabytes": round(megabytes), "days": days, "size": f"{found['bytes'] / 1e6:,.1f}"}
    code = "annotating.cache_cleared" if action == "clear" else "annotating.cache_shown"
    text = Message(code, folder=folder, **found, **bounds)
    console.result(
        {
            "folder": folder,
            **found,
            "cleared": action == "clear",
            "most_megabytes": megabytes,
            "most_days": days,
        },
        text,
    )
