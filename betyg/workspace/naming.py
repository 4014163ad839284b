"""What the page calls an essay, and its texts with the names blotted out."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from betyg.school.draft import Draft
from betyg.school.masking import class_masker
from betyg.school.pupil import Pupil
from betyg.store.workspace.records import EssayRecord
from betyg.wording import Phrases
from betyg.workspace.binder import Binder
from featurizer.checker.finding import Finding
from featurizer.pack import Pack

Masking = Callable[[str, tuple[Pupil, ...]], str]
"""From a text and its writers to a text of the same length, so that marks keep their places."""
MASKED_TEXTS_KEPT = 5_000


def class_masking(pupils: Iterable[Pupil], drafts: Iterable[Draft], pack: Pack) -> Masking:
    return lru_cache(MASKED_TEXTS_KEPT)(class_masker(list(pupils), list(drafts), pack).mask)


def alias(essay: EssayRecord, say: Phrases) -> str:
    code = "numbered_example" if essay.is_example else "numbered_essay"
    return say(f"page_notices.{code}", number=abs(essay.number))


def essay_name(essay: EssayRecord, writers: Iterable[Pupil], say: Phrases, hidden: bool = False) -> str:
    if essay.is_example:
        return essay.title or alias(essay, say)
    name = essay.group or ", ".join(pupil.name for pupil in writers) or essay.title
    return name if name and not hidden else alias(essay, say)


class Naming:
    """For one assignment. Without `masking`, names and texts are shown as they are."""

    def __init__(self, binder: Binder, say: Phrases, masking: Masking | None = None) -> None:
        self.say, self.hidden = say, masking is not None
        self._binder, self._masking = binder, masking

    def name(self, essay: EssayRecord) -> str:
        return essay_name(essay, self._binder.drafts[essay.draft].pupils, self.say, self.hidden)

    def pupil_name(self, pupil: Pupil) -> str:
        if not self.hidden:
            return pupil.name
        own = (
            essay
            for essay in self._binder.every_essay
            if essay.pupils == (pupil.id,) and not essay.is_example
        )
        if essay := next(own, None):
            return alias(essay, self.say)
        return self.say("page_notices.numbered_pupil", number=sorted(self._binder.pupils).index(pupil.id) + 1)

    def shown(self, text: str, writers: Iterable[Pupil] = ()) -> str:
        return self._masking(text, tuple(writers)) if self._masking and text else text

    def text_of(self, draft_id: str) -> str:
        draft = self._binder.drafts[draft_id]
        return self.shown(draft.text, draft.pupils)

    def unrevealing(self, draft: Draft, findings: Iterable[Finding]) -> list[Finding]:
        """A finding on a hidden name would spell it out in its advice, and so may a correction beside one."""
        if not self.hidden:
            return list(findings)
        shown = self.text_of(draft.id)
        return [
            finding._replace(
                message=self.shown(finding.message, draft.pupils),
                suggestions=tuple(self.shown(words, draft.pupils) for words in finding.suggestions),
            )
            for finding in findings
            if shown[finding.start : finding.end] == draft.text[finding.start : finding.end]
        ]
