"""Worker processes that end with the process that started them."""

import os
import threading
import time
from contextlib import suppress
from typing import Any

import psutil
from joblib import Parallel


def parallel(jobs: int, **settings: Any) -> Parallel:
    """joblib's own workers would outlive a killed owner by minutes, and keep its output open."""
    # joblib fails on a temporary folder whose path isn't ASCII, as Åsa's isn't on Windows, even if unused.
    no_files = {"max_nbytes": None, "temp_folder": os.devnull}
    return Parallel(jobs, initializer=_exit_with, initargs=(os.getpid(),), **no_files, **settings)


def _exit_with(owner: int) -> None:
    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(owner)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    if os.getpid() != owner:
        threading.Thread(target=watch, daemon=True).start()
