"""Opening the reserved essays, which the model graded unseen when it was trained."""

from datetime import UTC, datetime

import numpy as np

from betyg.notices import warn
from betyg.study.training.run import Opening, TrainedRun
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

FEW_ESSAYS = 50
UNLOCKED_FROM = 0.70
"""The cross-validated QWK at which Smolentzov 2013 (3.2) would open the reserved essays."""


def open_reserved(run: TrainedRun, force: bool) -> None:
    """Give the run its `test_predictions`, and record the opening."""
    result = run.result
    if not result.n_reserved:
        raise UserError("training.none_reserved")
    figures = [qwk for qwk in (result.qwk, result.qwk_within_prompts) if qwk is not None]
    is_locked = (validated := min(np.nan_to_num(figures))) < UNLOCKED_FROM
    if is_locked and not force:
        raise UserError("training.locked", qwk=f"{validated:.3f}", least=f"{UNLOCKED_FROM:.2f}")
    run.test_predictions = run.get_sealed()
    run.openings.append(Opening(datetime.now(UTC).isoformat(timespec="seconds"), bool(is_locked)))
    if len(run.openings) > 1:
        warn(Message("training.opened_again", count=len(run.openings), first=run.openings[0].time))
    warn(*result.caveats)
    if result.n_reserved < FEW_ESSAYS:
        warn(Message("training.few_reserved", count=result.n_reserved))
