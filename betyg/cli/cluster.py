"""Where work runs: in processes on this machine, or on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from betyg.wording.errors import UserError

CONNECT_SECONDS = 10
WORKER_SECONDS = 60


@contextmanager
def workers(keywords: dict[str, Any], scheduler: str | None) -> Iterator[dict[str, Any]]:
    """Send joblib's work to the scheduler, if there is one. Yields the keywords with its number of jobs."""
    if scheduler is None:
        yield keywords
        return
    import joblib

    try:
        from distributed import Client
    except ImportError as error:
        raise UserError("training.needs_dask") from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise UserError("training.no_scheduler", address=scheduler) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise UserError("training.no_workers", address=scheduler) from error
        with joblib.parallel_config(backend="dask"):
            yield keywords | {"jobs": max(2, sum(client.nthreads().values()))}
