"""An assignment with all that belongs to it, as it was at one moment."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from betyg import limits
from betyg.files.platforms.downloads import pupil_of_file
from betyg.school.draft import Draft
from betyg.school.roster import Roster
from betyg.school.rubric import Rubric
from betyg.store.workspace.records import (
    AssessmentRecord,
    AssignmentRecord,
    ClassRecord,
    DraftRecord,
    EssayRecord,
    PupilRecord,
)
from betyg.store.workspace.store import Store
from betyg.wording.errors import UserError
from betyg.workspace.rubrics import level_in, rubric_with


@dataclass(frozen=True)
class Binder:
    assignment: AssignmentRecord
    school_class: ClassRecord
    pupils: Mapping[str, PupilRecord]
    """The class's, and writers who are now in another. Their numbers include this assignment's."""
    every_essay: list[EssayRecord]
    """The removed ones and the examples too."""
    drafts: Mapping[str, DraftRecord]
    """With their `pupils` and `group` filled in."""
    assessments: Mapping[str, list[AssessmentRecord]]
    """By draft."""

    @classmethod
    def load(cls, store: Store, assignment_id: str, essay_id: str = "") -> Self:
        """With `essay_id`, it holds only that essay and its writers."""
        with store.database.lock:
            assignment = store.get(AssignmentRecord, assignment_id)
            essays = {essay.id: essay for essay in store.essays_in(assignment_id, essay_id)}
            classmates = [] if essay_id else store.all(PupilRecord, assignment.class_id)
            pupils = {pupil.id: pupil for pupil in classmates if not pupil.merged_into}
            for essay in essays.values():
                for id in () if essay.is_example else essay.pupils:
                    pupil = pupils.get(id) or store.get(PupilRecord, id)
                    pupils[id] = replace(pupil, numbers=(*pupil.numbers, *essay.numbers.get(id, ())))
            drafts = {}
            for draft in sorted(store.drafts_in(assignment_id, essay_id), key=lambda draft: draft.number):
                essay = essays[draft.essay]
                writers = () if essay.is_example else tuple(pupils[id] for id in essay.pupils)
                drafts[draft.id] = replace(draft, pupils=writers, group=essay.group)
            if any(essay.draft not in drafts for essay in essays.values()):
                raise store.database.found_damaged()
            assessments = defaultdict(list)
            for assessment in store.assessments_in(assignment_id, essay_id):
                if not assessment.removed:
                    assessments[assessment.draft].append(assessment)
            school_class = store.get(ClassRecord, assignment.class_id)
        return cls(assignment, school_class, pupils, list(essays.values()), drafts, dict(assessments))

    @cached_property
    def essays(self) -> list[EssayRecord]:
        return [essay for essay in self.every_essay if not essay.removed and not essay.is_example]

    @cached_property
    def examples(self) -> list[EssayRecord]:
        return [essay for essay in self.every_essay if not essay.removed and essay.is_example]

    @cached_property
    def _essays_by_id(self) -> dict[str, EssayRecord]:
        return {essay.id: essay for essay in self.every_essay}

    @cached_property
    def _drafts_by_essay(self) -> dict[str, list[DraftRecord]]:
        drafts = defaultdict(list)
        for draft in self.drafts.values():
            drafts[draft.essay].append(draft)
        return drafts

    def essay_of(self, draft_id: str) -> EssayRecord:
        return self._essays_by_id[self.drafts[draft_id].essay]

    def drafts_of(self, essay: EssayRecord) -> list[DraftRecord]:
        """Oldest first, and the removed ones too."""
        return self._drafts_by_essay[essay.id]

    def as_handed_in(self, essay: EssayRecord) -> Draft:
        """For a platform: the draft in use under the essay's name, with its drafts' own files."""
        draft = self.drafts[essay.draft]
        files = dict.fromkeys(file for own in (draft, *reversed(self.drafts_of(essay))) for file in own.files)
        return replace(
            draft, id=essay.title or draft.name, files=tuple(f for f in files if _is_own(f, draft))
        )

    def rubric_of(self, essay: EssayRecord) -> Rubric | None:
        return rubric_with(self.assignment, essay.rubric)

    def is_without_spelling(self, essay: EssayRecord) -> bool:
        return not essay.is_example and any(self.pupils[id].without_spelling for id in essay.pupils)

    def with_role(self, draft_id: str, role: str) -> list[AssessmentRecord]:
        return [assessment for assessment in self.assessments.get(draft_id, ()) if assessment.role == role]

    def own(self, draft_id: str) -> AssessmentRecord:
        """Her assessment, which is blank if she has made none."""
        return next(iter(self.with_role(draft_id, "teacher")), None) or AssessmentRecord(draft_id, id="")

    def settled(self, draft_id: str) -> AssessmentRecord | None:
        assessments = self.with_role(draft_id, "settled")
        return next(
            (agreed for agreed in assessments if agreed.grade or agreed.levels or agreed.comment), None
        )

    def final(self, draft_id: str) -> AssessmentRecord:
        """The one that counts: hers, with what she has settled on with a colleague laid over it."""
        final = self.own(draft_id)
        if agreed := self.settled(draft_id):
            grade, comment = agreed.grade or final.grade, agreed.comment or final.comment
            final = replace(final, grade=grade, comment=comment, levels={**final.levels, **agreed.levels})
        return replace(final, levels=self.shown_levels(final)) if final.levels else final

    def shown_levels(self, assessment: AssessmentRecord) -> dict[str, str]:
        """Its levels that the essay's rubric has. The rest are kept, and come back if the rubric does."""
        if (rubric := self.rubric_of(self.essay_of(assessment.draft))) is None:
            return {}
        return {
            criterion.id: level
            for criterion in rubric.criteria
            if (level := level_in(rubric, self.assignment.scale, assessment.levels.get(criterion.id, "")))
        }

    def earlier_grade(self, essay: EssayRecord) -> str:
        """Of the latest other draft that has one, for as long as the draft in use has none."""
        if self.final(essay.draft).grade:
            return ""
        grades = (
            self.final(draft.id).grade for draft in reversed(self.drafts_of(essay)) if not draft.removed
        )
        return next(filter(None, grades), "")

    def is_removed(self, draft: DraftRecord) -> bool:
        """Itself, or with what it belongs to."""
        return any(
            part.removed for part in (draft, self.essay_of(draft.id), self.assignment, self.school_class)
        )

    def refuse_overfull(self) -> None:
        refuse_overfull([self.drafts[essay.draft].text for essay in (*self.essays, *self.examples)])


def _is_own(file: str, draft: Draft) -> bool:
    """A text that she has moved to its real writer came in a file that the platform takes for another's."""
    named = pupil_of_file(file) if len(draft.pupils) == 1 and not draft.group else None
    return named is None or bool(Roster(draft.pupils).find(named, same_assignment=True).pupils)


def refuse_overfull(texts: list[str]) -> None:
    if len(texts) > limits.WEB_ESSAYS or sum(map(len, texts)) > limits.WEB_CHARS:
        raise UserError("page_errors.too_many", essays=limits.WEB_ESSAYS, millions=limits.WEB_CHARS // 10**6)
