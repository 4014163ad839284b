"""A Windows computer under Wine, whose user has Å and a space in her name."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
USER = "Åsa Öberg"
WINE = "/usr/lib/wine/wine64"
PATIENCE_SECONDS = 600


class Computer:
    def __init__(self, folder, setup):
        self.setup = setup
        self.drive = folder / "drive_c"
        self.home = self.drive / "users" / USER
        self.program = self.home / "AppData/Local/Programs/betyg"
        self.data = self.home / "AppData/Local/betyg"
        self.icon = self.home / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/betyg.lnk"
        self._opened = self.drive / "opened.txt"
        self._environment = {
            "PATH": os.environ["PATH"], "HOME": str(folder.parent), "USER": USER, "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(folder), "WINEDEBUG": "-all", "BROWSER": "cmd /c echo %s >>C:/opened.txt",
            # NumPy needs functions that Wine's own C runtime lacks.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=",
        }  # fmt: skip

    def start(self):
        self.run("wineboot", "--init")
        # Wine 8 says that it is Windows 7, but its pipes are a later one's, which hangs Python's workers.
        self.run("winecfg", "-v", "win10")
        # Rust's libraries take random bytes from this, which Wine 8 lacks. Ours forwards to an older one.
        exports = self.drive / "bcryptprimitives.def"
        exports.write_text("EXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        subprocess.run(["x86_64-w64-mingw32-ld", "--dll", "-e", "0", "-o", library, exports], check=True)

    def stop(self):
        subprocess.run([Path(WINE).with_name("wineserver"), "-k"], env=self._environment)

    def run(self, *words, exit_code=0, **variables):
        done = subprocess.run(
            [WINE, *map(str, words)],
            env=self._environment | variables,
            cwd=self.home if self.home.exists() else None,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=PATIENCE_SECONDS,
        )
        output = done.stdout.decode(errors="replace")
        assert done.returncode == exit_code, output
        return output

    def python(self, *words, **variables):
        return self.run(self.program / "python/python.exe", "-X", "utf8", *words, **variables)

    def click_icon(self):
        """A client for the page that the browser was given."""
        self._opened.unlink(missing_ok=True)
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run([WINE, "start", "/unix", self.icon], env=self._environment, check=True, **quiet)
        self.wait_until(lambda: self._opened.exists() and self._opened.read_text().endswith("\n"))
        url, _, token = self._opened.read_text().strip().partition("#token=")
        assert token, (self.data / "betyg.log").read_text("utf-8")
        return httpx.Client(base_url=url, headers={"X-Betyg-Token": token}, timeout=300, trust_env=False)

    def quit(self, page):
        page.post("/workspace/quit").raise_for_status()
        self.wait_until(lambda: not (self.data / "running.link").exists())
        subprocess.run(
            [Path(WINE).with_name("wineserver"), "-w"], env=self._environment, timeout=PATIENCE_SECONDS
        )

    def uninstall(self, *switches):
        self.run(self.program / "uninstall.exe", "/S", *switches)
        self.wait_until(lambda: not self.program.exists())

    def wait_until(self, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            assert time.monotonic() < deadline
            time.sleep(0.2)


@pytest.fixture(scope="session")
def computer(tmp_path_factory):
    """With betyg installed. `BETYG_SETUP` names an installer that is built already."""
    if not (setup := os.environ.get("BETYG_SETUP")):
        built = tmp_path_factory.mktemp("installer")
        subprocess.run([sys.executable, "-m", "installer", "--quick", "-o", built], cwd=ROOT, check=True)
        (setup,) = built.glob("*.exe")
    computer = Computer(tmp_path_factory.mktemp("computer") / "wine", Path(setup).resolve())
    try:
        computer.start()
        computer.run(computer.setup, "/S")
        yield computer
    finally:
        computer.stop()
        shutil.rmtree(computer.drive, ignore_errors=True)


@pytest.fixture(autouse=True)
def nothing_left_running(computer):
    yield
    computer.stop()
