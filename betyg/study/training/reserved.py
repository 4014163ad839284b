"""Opening the reserved essays, which the model graded unseen when it was trained."""

from datetime import UTC, datetime

import numpy as np

from betyg.notices import warn
from betyg.study.training.run import Opening, TrainedRun
from betyg.wording.errors import UserError

FEW_ESSAYS = 50
UNLOCKED_FROM = 0.70
"""The cross-validated QWK at which Smolentzov 2013 (3.2) would open the reserved essays."""


def open_reserved(run: TrainedRun, force: bool) -> None:
    """Give the run its `test_predictions`, and record the opening."""
    result = run.result
    if not result.n_reserved:
        raise UserError("The run reserved no essays. Select again with --reserve 0.12.")
    figures = [qwk for qwk in (result.qwk, result.qwk_within_prompts) if qwk is not None]
    is_locked = (validated := min(np.nan_to_num(figures))) < UNLOCKED_FROM
    if is_locked and not force:
        raise UserError(
            f"The reserved essays stay locked: the cross-validated QWK is {validated:.3f}, which is under "
            f"{UNLOCKED_FROM:.2f}. Improve the model first, or open them anyway with --force."
        )
    run.test_predictions = run.get_sealed()
    run.openings.append(Opening(datetime.now(UTC).isoformat(timespec="seconds"), bool(is_locked)))
    if len(run.openings) > 1:
        warn(
            f"The reserved essays have now been opened {len(run.openings)} times, first on "
            f"{run.openings[0].time}. If what was seen has guided a choice since, this figure is optimistic."
        )
    warn(*result.caveats)
    if result.n_reserved < FEW_ESSAYS:
        warn(f"Only {result.n_reserved} essays are reserved: too few to trust the figure or its interval.")
