"""Training again on more essays, with each earlier essay on the side of the reserve that it was on."""

from dataclasses import dataclass

import numpy as np

from betyg.data.essay_input import EssayInput
from betyg.notices import warn
from betyg.study.training.result import Continuation
from betyg.study.training.run import ReserveSides, TrainedRun
from betyg.wording.errors import UserError
from betyg.wording.formatting import listed
from betyg.wording.messages import Message
from classifiers.splits import Ints

DIGEST_DIGITS = 12
"""48 bits, as in a model's digests of its training essays."""


def digests_by_side(given: EssayInput, reserved: Ints, trained: Ints) -> ReserveSides:
    """From the essays' positions."""
    return ReserveSides(*(frozenset(_digests(given, positions)) for positions in (reserved, trained)))


def _digests(given: EssayInput, positions: Ints) -> list[str]:
    return [given.digests[position][:DIGEST_DIGITS] for position in positions]


@dataclass(frozen=True)
class EarlierEssays:
    """Those of an earlier run, and of the runs that it continued."""

    ids: ReserveSides
    digests: ReserveSides
    input_digest: str

    @classmethod
    def of(cls, run: TrainedRun) -> "EarlierEssays":
        ids = ReserveSides(frozenset(run.reserved["id"]), frozenset(run.predictions["id"]))
        if before := run.result.continues:
            ids = ids.joined(
                ReserveSides(frozenset(before.absent_reserved), frozenset(before.absent_training))
            )
        return cls(ids, run.get_digests(), run.result.input.digest)

    def recognised(self, given: EssayInput, positions: Ints) -> tuple[np.ndarray, np.ndarray]:
        """Which essays were reserved, and which trained on: by their content, or else by their ids.

        So an essay keeps its side when it is renumbered, and also when its text is corrected.
        """
        by_content = self.digests.find(_digests(given, positions))
        by_id = self.ids.find([given.keys[position] for position in positions])
        reserved, trained = np.where(by_content.sum(axis=0) == 1, by_content, by_id)
        return reserved, trained

    def check(self, given: EssayInput) -> None:
        name, ids = given.source.name, given.source.ids
        if np.any(self.recognised(given, np.arange(len(ids)))):
            return
        if given.source.table.numbered:
            raise UserError("training.continues_no_ids", name=name)
        raise UserError(
            "training.continues_other_ids",
            name=name,
            ids=listed(ids, 3),
            earlier=listed(sorted(self.ids.trained), 3),
        )

    def sides(
        self, given: EssayInput, positions: Ints, groups: Ints
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Which essays must be reserved, which must be trained on, and which can be neither.

        A new essay follows its copy or group. Where one joins the two sides, the reserve keeps the group.
        """
        was_reserved, was_trained = self.recognised(given, positions)
        with_reserved = np.isin(groups, groups[was_reserved])
        with_trained = np.isin(groups, groups[was_trained])
        if (neither := with_reserved & was_trained).any():
            ids = [given.source.ids[position] for position in positions[neither]]
            warn(Message("training.now_copies", count=len(ids), ids=listed(ids)))
        return with_reserved & ~neither, with_trained & ~with_reserved, neither

    def record(self, given: EssayInput, reserved: Ints, trained: Ints) -> Continuation:
        """From the positions of the new run's essays."""
        present = {given.source.ids[position] for position in (*reserved, *trained)}
        return Continuation(
            input_digest=self.input_digest,
            n_kept_reserved=int(self.recognised(given, reserved)[0].sum()),
            n_kept_training=int(self.recognised(given, trained)[1].sum()),
            absent_reserved=sorted(self.ids.reserved - present),
            absent_training=sorted(self.ids.trained - present),
        )
