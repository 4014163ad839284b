"""How an essay uses what isn't the pupil's own."""

from typing import Any

from betyg.review.review import SourceUse
from betyg.workspace.views.screen import Screen


def sourcing(use: SourceUse) -> dict[str, Any]:
    unlisted, uncited = (
        [{"start": start, "end": end} for start, end, _ in parts] for parts in (use.citations, use.entries)
    )
    return {"quoted_share": use.quoted_share, "unlisted": unlisted, "uncited": uncited}


def borrowed(screen: Screen, use: SourceUse) -> list[dict[str, Any]]:
    """The passages that follow a source text, and those that another essay has too."""
    shown = []
    for start, end, source, first, last in use.borrowed:
        name, text = (
            screen.say("page_notices.numbered_source", number=source + 1),
            screen.binder.assignment.sources[source],
        )
        shown.append(
            {
                "start": start,
                "end": end,
                "source": source,
                "essay": None,
                "name": name,
                "text": text[first:last],
            }
        )
    for start, end, draft_id, first, last in use.shared:
        # Two who follow the same source haven't copied each other.
        if not any(other.start < end and start < other.end for other in use.borrowed):
            essay, text = screen.binder.essay_of(draft_id), screen.naming.text_of(draft_id)
            name = screen.naming.name(essay)
            shown.append(
                {
                    "start": start,
                    "end": end,
                    "source": None,
                    "essay": essay.id,
                    "name": name,
                    "text": text[first:last],
                }
            )
    return sorted(shown, key=lambda passage: passage["start"])
