"""How the search's work is spread over cores."""

from functools import cache

from threadpoolctl import ThreadpoolController

from betyg_common.watchdog import parallel

__all__ = ["parallel", "thread_pools"]


@cache
def thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
