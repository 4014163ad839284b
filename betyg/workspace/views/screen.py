"""What the parts of one answer to the page share."""

import time
from concurrent.futures import Future
from typing import TypeVar

from betyg.school.draft import Draft
from betyg.workspace.background import Proofread
from betyg.workspace.binder import Binder
from betyg.workspace.workspace import ClassResult, Workspace, is_done

Result = TypeVar("Result")

PATIENCE_SECONDS = 0.12
"""Work that is done sooner than this is waited for, which spares the page a flicker."""


class Screen:
    def __init__(self, workspace: Workspace, binder: Binder) -> None:
        self.workspace, self.binder = workspace, binder
        self.preferences, self.say = workspace.preferences(), workspace.phrases()
        self.means = workspace.means(binder.assignment)
        self.naming = workspace.naming(binder)
        self._deadline = time.monotonic() + PATIENCE_SECONDS
        self.result: ClassResult = workspace.result(binder, PATIENCE_SECONDS)
        self.is_working = self.result.is_working
        """Whether the page should soon ask again."""

    def if_done(self, work: Future[Result], failed: Result | None = None) -> Result | None:
        if not is_done(work, self._deadline - time.monotonic()):
            self.is_working = True
            return None
        return failed if work.exception() else work.result()

    def proofread(self, draft: Draft) -> Proofread | None:
        """The rules' findings come first, and the encoder's take their place when they are ready."""
        background, assignment = self.workspace.background, self.binder.assignment
        if (
            self.if_done(background.proofread(assignment, draft, self.means.without_encoder), Proofread())
            is None
        ):
            return None
        self.if_done(background.proofread(assignment, draft, self.means))
        return self.proofread_so_far(draft)

    def is_refining(self, draft: Draft) -> bool:
        """Whether its findings may still change."""
        return not self.workspace.background.proofread(self.binder.assignment, draft, self.means).done()

    def proofread_so_far(self, draft: Draft) -> Proofread | None:
        proofread = self.workspace.background.proofread_so_far(self.binder.assignment, draft, self.means)
        review = self.result.reviews.get(draft.id)
        return proofread.divided_as(review.passages) if proofread and review else proofread
