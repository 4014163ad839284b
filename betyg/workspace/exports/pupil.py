"""One pupil across all assignments: her term on a page, and all that is kept about her."""

import io
import zipfile
from dataclasses import replace
from typing import Any

from pydantic_core import to_json

from betyg.marking.term import TermText
from betyg.report.term import term_page
from betyg.store.workspace.records import DraftRecord, PupilRecord
from betyg.workspace.binder import Binder
from betyg.workspace.marking import kept_findings
from betyg.workspace.rubrics import level_name, worded
from betyg.workspace.views.changes import shown_change
from betyg.workspace.views.rows import count_words
from betyg.workspace.views.term import drafts_by
from betyg.workspace.workspace import Workspace
from featurizer.passages.passage import OWN_PROSE


def pupil_page(workspace: Workspace, pupil: PupilRecord) -> str:
    """Each essay's draft in use, and those of its other drafts that have a grade."""
    say, texts = workspace.phrases(), []
    for binder, essay, draft in list(drafts_by(workspace.store, pupil.id)):
        final, rubric = binder.final(draft.id), binder.rubric_of(essay)
        if draft.id == essay.draft or final.grade:
            proofread = workspace.finished_proofreading(binder, draft, in_class=False)
            others = (
                draft.text[start:end] for start, end, kind in proofread.passages if kind not in OWN_PROSE
            )
            words = count_words(draft.text) - sum(map(count_words, others)) if proofread.is_checked else 0
            name = binder.assignment.name
            if len(binder.drafts_of(essay)) > 1:
                name = say("page_files.numbered_draft", name=name, number=draft.number)
            findings = kept_findings(binder, draft.id, proofread.findings)
            texts.append(
                TermText(
                    name,
                    replace(draft, handed_in=draft.handed_in or draft.added),
                    final,
                    rubric and worded(rubric, say),
                    findings,
                    max(words, 0),
                )
            )
    return term_page(pupil.name, texts, say.language)


def pupil_data(workspace: Workspace, pupil: PupilRecord) -> bytes:
    """A zip with her page, texts and pictures, and the rest as JSON. What is only removed is in it too."""
    store, say, drafts = workspace.store, workspace.phrases(), []
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for number, (binder, _, draft) in enumerate(list(drafts_by(store, pupil.id, removed_too=True)), 1):
            stem = f"{say('page_files.texts')}/{number:02}"
            drafts.append({"text_file": f"{stem}.txt"} | _draft_data(workspace, binder, draft))
            packed.writestr(f"{stem}.txt", draft.text)
            for page, jpeg in enumerate(store.pictures(draft), 1):
                packed.writestr(f"{stem}-{page}.jpg", jpeg)
        about = {
            name: getattr(pupil, name)
            for name in ("name", "other_names", "numbers", "without_spelling", "sheet")
        }
        data = {"pupil": about, "drafts": drafts, "history": _history(workspace, pupil)}
        packed.writestr("data.json", to_json(data, indent=1))
        packed.writestr(f"{say('page_files.term')}.html", pupil_page(workspace, pupil))
    return file.getvalue()


def _history(workspace: Workspace, pupil: PupilRecord) -> list[dict[str, Any]]:
    """The changes of her own essays, with the grades and comments that are no longer in use."""
    store, language = workspace.store, workspace.phrases().language
    changes = [
        shown_change(store, change, hide_names=True)
        for essay in store.essays_by(pupil.id)
        for change in reversed(store.history.listed(essay.assignment, essay.id, most=-1))
    ]
    return [
        {"time": change["time"], "change": change["text"][language], "earlier_comment": change["was"]}
        for change in changes
    ]


def _draft_data(workspace: Workspace, binder: Binder, draft: DraftRecord) -> dict[str, Any]:
    essay = binder.essay_of(draft.id)
    rubric = binder.rubric_of(essay)
    criteria = worded(rubric, workspace.phrases()).criteria if rubric else ()
    return {
        "class": binder.school_class.name,
        "assignment": binder.assignment.name,
        "group": essay.group,
        **{name: getattr(draft, name) for name in ("number", "files", "added", "handed_in")},
        "removed": binder.is_removed(draft),
        "assessments": [
            {
                **{
                    name: getattr(assessment, name)
                    for name in ("role", "assessor", "grade", "comment", "marks", "praise")
                },
                "levels": {
                    criterion.name: level_name(rubric, assessment.levels[criterion.id])
                    for criterion in criteria
                    if rubric and criterion.id in assessment.levels
                },
            }
            for assessment in binder.assessments.get(draft.id, ())
        ],
    }
