"""The pupils' feedback sheets, by her settings for the class and for each pupil."""

from dataclasses import replace

from betyg.data.grades import NO_BASIS
from betyg.data.headers import fold
from betyg.files.platforms.handing_back import feedback_names
from betyg.files.sheets import sheet_names, sheets_zip
from betyg.marking.sheet import Sheet, make_sheet
from betyg.store.workspace.records import DraftRecord, EssayRecord
from betyg.wording import Phrases
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.marking import kept_findings
from betyg.workspace.naming import Naming, essay_name
from betyg.workspace.rubrics import worded
from betyg.workspace.workspace import Workspace
from featurizer.checker import checked_kinds


def sheet_of(workspace: Workspace, binder: Binder, draft: DraftRecord, naming: Naming | None = None) -> Sheet:
    """With `naming`, it is a preview in which the names may be hidden."""
    assignment, essay, final = binder.assignment, binder.essay_of(draft.id), binder.final(draft.id)
    say, rubric, settings = Phrases(assignment.language), binder.rubric_of(essay), binder.school_class.sheet
    for pupil in draft.pupils:
        settings = replace(settings, **binder.pupils[pupil.id].sheet)
    proofread = workspace.finished_proofreading(binder, draft, in_class=True)
    findings = kept_findings(binder, draft.id, proofread.findings)
    left_out = {"spelling"} if binder.is_without_spelling(essay) else set()
    return make_sheet(
        naming.name(essay) if naming else essay_name(essay, draft.pupils, say),
        naming.text_of(draft.id) if naming else draft.text,
        [*(naming.unrevealing(draft, findings) if naming else findings), *final.marks],
        language=assignment.language,
        corrections=settings.corrections,
        doubts=settings.doubts,
        comment=final.comment if settings.comment else None,
        grade=final.grade if settings.grade and final.grade != NO_BASIS else None,
        title=assignment.name,
        passages=proofread.passages,
        styles=draft.styles,
        rubric=rubric and worded(rubric, say),
        levels=final.levels if settings.levels else None,
        focus=settings.focus,
        max_marks=settings.max_marks or None,
        easy_read=settings.easy_read,
        praise=final.praise,
        checked=checked_kinds(workspace.analyst.pack(assignment.language)) - left_out
        if proofread.is_checked
        else (),
    )


def _by_name(binder: Binder, say: Phrases) -> list[EssayRecord]:
    if not binder.essays:
        raise UserError("page_errors.no_essays")
    return sorted(
        binder.essays, key=lambda essay: fold(essay_name(essay, binder.drafts[essay.draft].pupils, say))
    )


def class_sheets(workspace: Workspace, binder: Binder) -> list[Sheet]:
    """One for each essay, also one that couldn't be read, in the order of the names."""
    return [
        sheet_of(workspace, binder, binder.drafts[essay.draft])
        for essay in _by_name(binder, workspace.phrases())
    ]


def class_sheets_zip(workspace: Workspace, binder: Binder, platform: str | None) -> bytes:
    """For a `platform`, the files have the names by which it hands them back."""
    if platform is None:
        return sheets_zip(class_sheets(workspace, binder))
    say, sheets = workspace.phrases(), class_sheets(workspace, binder)
    names = feedback_names([binder.as_handed_in(essay) for essay in _by_name(binder, say)], platform)
    # The platform passes over a file that it can't hand back.
    by_hand = [f"{say('page_files.by_hand')}/{name}" for name in sheet_names(sheet.pupil for sheet in sheets)]
    return sheets_zip(sheets, [own[0] if own else other for own, other in zip(names, by_hand, strict=True)])
