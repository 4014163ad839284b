"""What goes to a colleague. `naming` hides the names."""

from dataclasses import replace

from betyg.store.workspace.records import AssessmentRecord, DraftRecord
from betyg.wording.errors import UserError
from betyg.workspace.binder import Binder
from betyg.workspace.cograding.formats import (
    FORMAT_VERSION,
    SharedAssessment,
    SharedAssessments,
    SharedEssay,
    SharedEssays,
    digest_of,
    masked_parts,
)
from betyg.workspace.fields import GivenMark, GivenRubric
from betyg.workspace.naming import Naming


def shared_essays(binder: Binder, naming: Naming) -> SharedEssays:
    """Without names, class, grades or comments, and in the order of the essays' shuffled numbers."""
    assignment, essays = binder.assignment, []
    for essay in sorted(binder.essays, key=lambda essay: essay.number):
        if (draft := binder.drafts[essay.draft]).text:
            text = naming.text_of(draft.id)
            essays.append(
                SharedEssay(
                    number=essay.number,
                    version=draft.number,
                    text=text,
                    styles=list(draft.styles),
                    rubric=essay.rubric,
                )
            )
    if not essays:
        raise UserError("page_errors.no_essays")
    rubrics = [
        GivenRubric.of(replace(rubric, name=naming.shown(rubric.name))) for rubric in assignment.rubrics
    ]
    return SharedEssays(
        version=FORMAT_VERSION, assignment=assignment.id, name=naming.shown(assignment.name),
        task=naming.shown(assignment.task), sources=list(assignment.sources), language=assignment.language,
        scale=list(assignment.scale), rubrics=rubrics, essays=essays,
    )  # fmt: skip


def shared_answer(binder: Binder, naming: Naming, own_name: str) -> SharedAssessments:
    """Her assessments of a colleague's essays, in the format that the essays came in."""
    grades = []
    for essay in binder.essays:
        drafts = [draft for draft in binder.drafts_of(essay) if binder.own(draft.id).grade]
        grades += [_shared(binder, draft, binder.own(draft.id), naming) for draft in drafts]
    if not (binder.assignment.origin and grades):
        raise UserError("page_errors.no_grades")
    return SharedAssessments(
        version=binder.assignment.origin_format, kind="grades", assignment=binder.assignment.origin,
        colleague=own_name, grades=grades,
    )  # fmt: skip


def shared_comparison(binder: Binder, naming: Naming, own_name: str) -> SharedAssessments:
    """Her own assessments and the settled ones, of the drafts that a colleague has assessed."""
    grades = []
    for essay in sorted(binder.essays, key=lambda essay: essay.number):
        for draft in binder.drafts_of(essay):
            theirs = next(
                (other for other in binder.with_role(draft.id, "colleague") if other.first_grade), None
            )
            if theirs:
                own = replace(binder.own(draft.id), grade=theirs.first_grade)
                grades += [
                    _shared(binder, draft, assessment, naming)
                    for assessment in filter(None, [own, binder.settled(draft.id)])
                ]
    if binder.assignment.origin or not grades:
        raise UserError("page_errors.nothing_compared")
    return SharedAssessments(
        version=FORMAT_VERSION,
        kind="comparison",
        assignment=binder.assignment.id,
        colleague=own_name,
        grades=grades,
    )


def _shared(
    binder: Binder, draft: DraftRecord, assessment: AssessmentRecord, naming: Naming
) -> SharedAssessment:
    def shown(text: str) -> str:
        return naming.shown(text, draft.pupils)

    text = naming.text_of(draft.id) if draft.pupils else draft.text
    number, version = (
        draft.shared_as
        if binder.assignment.origin and draft.shared_as
        else (binder.essay_of(draft.id).number, draft.number)
    )
    marks = [
        (
            mark.id,
            GivenMark.of(
                replace(
                    mark, comment=shown(mark.comment), correction=mark.correction and shown(mark.correction)
                )
            ),
        )
        for mark in assessment.marks
        if mark.correction is None or text[mark.start : mark.end] == draft.text[mark.start : mark.end]
    ]
    masked = masked_parts(text)
    return SharedAssessment(
        number=number, version=version, grade=assessment.grade, comment=shown(assessment.comment),
        levels=binder.shown_levels(assessment), marks=marks, is_settled=assessment.role == "settled",
        digest=digest_of(text, masked), masked=masked,
    )  # fmt: skip
