"""Randomly damaged files, each of which must give a result or a message for the user."""

import faulthandler
import sys

from benchmarks.harness import Rows, Trial, benchmark
from tests.support.fuzzing import TARGETS, fuzz

CASES = 300
HANG_SECONDS = 120


@benchmark
def readers(trial: Trial) -> Rows:
    """Tables, documents, uploads, grade sheets, CoNLL and models. The seed is the first case's number."""
    cases, rows = range(trial.seed, trial.seed + (100 if trial.quick else CASES)), []
    for target in TARGETS:
        outcome = fuzz(target, cases, lambda: faulthandler.dump_traceback_later(HANG_SECONDS, exit=True))
        faulthandler.cancel_dump_traceback_later()
        sys.stderr.writelines(outcome.crashes.values())
        trial.expect(f"The crashes in {target}", outcome.counts["crashed"], most=0)
        counts = {name: outcome.counts[name] for name in ("read", "refused", "crashed")}
        rows.append({"input": target, **counts, "slowest, CPU s": outcome.slowest})
    return rows
