"""Cold starts. They go by the clock, so they need a quiet machine."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks import processes
from benchmarks.harness import Rows, Trial, benchmark
from betyg.data.demo import DEMO_ESSAYS
from tests.support.launching import stand_in_browser

ROUNDS = 5


def median_seconds(work: Callable[[], float]) -> float:
    work()  # Compiles the code, as installing does.
    return statistics.median(work() for _ in range(ROUNDS))


def click_to_page(home: Path, tab: Page) -> float:
    """Until the start screen can be used, in a browser that is already running."""
    environment, shown = stand_in_browser(home)
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "betyg.launcher"], env=environment) as launcher:
        try:
            while not shown.exists() and launcher.poll() is None:
                time.sleep(0.01)
            tab.goto(shown.as_uri())
            tab.locator("main button").first.click(trial=True)
            return time.perf_counter() - start
        finally:
            tab.goto("about:blank")
            launcher.terminate()


@benchmark
def cold(trial: Trial) -> Rows:
    """From a click on the icon to the page, `--help`, and one essay's score."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        home = Path(name)
        tab = playwright.chromium.launch(executable_path="/usr/bin/chromium").new_page()
        page = median_seconds(lambda: click_to_page(home, tab))
        processes.betyg("select", DEMO_ESSAYS, "-o", home / "run", "--no-cache", "--folds", 2)
        (home / "essay.txt").write_text(pd.read_csv(DEMO_ESSAYS)["text"][0], encoding="utf-8")
        scoring = ("score", home / "run", home / "essay.txt", "-o", home / "scores.csv", "--no-cache")
        seconds = {
            "a click on the icon, to a usable page": page,
            "`betyg --help`": median_seconds(lambda: processes.python("-m", "betyg", "--help").wall),
            "`betyg score` on one essay": median_seconds(lambda: processes.betyg(*scoring).wall),
        }
    trial.expect("the seconds from the icon to the page", page, most=3)
    return [{"from a cold start": what, "seconds": value} for what, value in seconds.items()]
