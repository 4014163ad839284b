"""The comment bank."""

import re
from dataclasses import replace
from typing import Any

from betyg.store.workspace.records import AssessmentRecord, CommentRecord
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.fields import COMMENT_CHARS


def save_comment(store: Store, changes: dict[str, Any]) -> str:
    """A text that is in the bank already isn't saved twice."""
    if not changes.get("text"):
        raise UserError("page_errors.empty_comment")
    same = next((saved for saved in store.all(CommentRecord) if saved.text == changes["text"]), None)
    store.describe("comment_saved")
    return (
        store.change(same, **changes | {"removed": False}) if same else store.add(CommentRecord(**changes))
    ).id


def edit_comment(store: Store, id: str, changes: dict[str, Any], update_in: str = "") -> None:
    """`update_in` is an assignment, in which the comment is also changed wherever she has used it."""
    saved = store.get(CommentRecord, id)
    new = store.change(saved, **changes).text
    if not new:
        raise UserError("page_errors.empty_comment")

    def updated(comment: str) -> str:
        # Where the new wording only adds to the old, a comment that has it already must not get it twice.
        parts = comment.split(new) if saved.text in new else [comment]
        text = new.join(_as_whole_words(saved.text).sub(lambda _: new, part) for part in parts)
        return text if len(text) <= COMMENT_CHARS else comment

    for assessment in _own_assessments(Binder.load(store, update_in)) if update_in else ():
        marks = tuple(replace(mark, comment=updated(mark.comment)) for mark in assessment.marks)
        store.change(assessment, comment=updated(assessment.comment), marks=marks)
    store.describe("comment_removed" if changes.get("removed") else "comment_changed", update_in)


def count_use(store: Store, id: str) -> None:
    with store.database.changing():
        saved = store.get(CommentRecord, id)
        store.change(saved, uses=saved.uses + 1)


def comment_bank(store: Store, binder: Binder) -> list[dict[str, Any]]:
    """The most used first, each with how often it stands in this assignment."""
    written = "\0".join(
        text
        for assessment in _own_assessments(binder)
        for text in (assessment.comment, *(mark.comment for mark in assessment.marks))
    )
    return [
        vars(saved)
        | {"used_here": len(_as_whole_words(saved.text).findall(written)) if saved.text in written else 0}
        for saved in sorted(store.all(CommentRecord), key=lambda saved: -saved.uses)
        if not saved.removed
    ]


def _own_assessments(binder: Binder) -> list[AssessmentRecord]:
    every = (assessment for assessments in binder.assessments.values() for assessment in assessments)
    return [assessment for assessment in every if assessment.role != "colleague"]


def _as_whole_words(text: str) -> re.Pattern[str]:
    before, after = (r"\b" if re.match(r"\w", edge) else "" for edge in (text[0], text[-1]))
    return re.compile(before + re.escape(text) + after)
