"""What a command costs, measured from outside. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak of its largest process."""


def python(*arguments: object, **environment: object) -> Cost:
    return _run([sys.executable, *map(str, arguments)], environment)


def _run(command: list[str], environment: dict[str, object]) -> Cost:
    start = time.perf_counter()
    variables = {**os.environ, **{name: str(value) for name, value in environment.items()}}
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=variables)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak / 1e6)


def betyg(*arguments: object, **environment: object) -> Cost:
    return python("-m", "betyg", *arguments, "--quiet", **environment)


def beside_release(release: Path | None, *arguments: object, rounds: int = 3) -> dict[str, float]:
    """A command's least CPU time with an empty cache, here and in another checkout by turns."""
    pythons = {"CPU s": sys.executable}
    pythons |= {"betyg 0.1, CPU s": str(release / ".venv/bin/python")} if release else {}
    times = dict.fromkeys(pythons, float("inf"))
    for _ in range(rounds):
        for name, interpreter in pythons.items():
            command = [interpreter, "-P", "-m", "betyg", *map(str, arguments), "--quiet", "--jobs=1"]
            with TemporaryDirectory() as cache:  # The first round compiles the bytecode, as installing does.
                cost = _run(command, {"BETYG_CACHE": cache, "PYTHONDONTWRITEBYTECODE": ""})
            times[name] = min(times[name], cost.cpu)
    ours, *theirs = times.values()
    return times | ({"ratio": ours / theirs[0]} if theirs else {})
