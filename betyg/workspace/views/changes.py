"""A change in her words. It is worded when shown, so that it follows the language and hidden names."""

from typing import Any

from betyg.data.grades import NO_BASIS
from betyg.school.rubric import Criterion, Rubric
from betyg.store.workspace.history import LoggedChange
from betyg.store.workspace.records import EssayRecord, PupilRecord
from betyg.store.workspace.store import Store
from betyg.wording import LANGUAGES, Phrases
from betyg.workspace.naming import essay_name
from betyg.workspace.rubrics import worded


def shown_change(store: Store, change: LoggedChange, hide_names: bool) -> dict[str, Any]:
    essay = store.find(EssayRecord, change.essay)
    pupils = list(
        filter(None, (store.find(PupilRecord, id) for id in (essay.pupils if essay else [change.pupil])))
    )
    is_comment = change.code in ("comment", "settled_comment")

    def text(say: Phrases) -> str:
        names = "" if hide_names else ", ".join(pupil.name for pupil in pupils)
        name = essay_name(essay, pupils, say, hide_names) if essay else names
        try:
            line = say(f"page_changes.{change.code}{_variant(change)}", **_details(change, say))
        except (KeyError, ValueError):  # Another release has recorded it.
            line = say("page_changes.other")
        line = say("page_changes.named", name=name, change=line) if name else line[:1].upper() + line[1:]
        return (
            say(f"page_changes.{'undone' if change.undos % 2 else 'redone'}", change=line)
            if change.undos
            else line
        )

    return {
        "id": change.id,
        "time": change.time,
        "text": {language: text(Phrases(language)) for language in LANGUAGES},
        "assignment": change.assignment,
        "essay": change.essay,
        "undone": change.is_undone,
        "is_undo": bool(change.undos % 2),
        "was": next((edit.before for edit in store.history.edits(change.id) if edit.field == "comment"), None)
        if is_comment
        else None,
    }


def _variant(change: LoggedChange) -> str:
    """Of a change of a grade or a level."""
    before, after = change.details.get("before"), change.details.get("after")
    return "_cleared" if after == "" else "_set" if before in ("", after) and after else ""


def _details(change: LoggedChange, say: Phrases) -> dict[str, Any]:
    details = {
        name: say("page_changes.no_basis") if value == NO_BASIS else value
        for name, value in change.details.items()
    }
    if "criterion" in details:
        id, name = change.details["criterion"]
        details["criterion"] = worded(Rubric("", (Criterion(name, id=id),)), say).criteria[0].name
    return details
