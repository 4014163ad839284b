"""A click on the icon, with a script in the browser's place."""

import logging
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import pytest

from betyg import UserError, launcher
from betyg.store import school_settings
from tests.support.launching import stand_in_browser


@pytest.fixture
def click(tmp_path):
    """Starts the launcher, and gives its process and the page that it had the browser open."""
    if sys.platform != "linux":
        pytest.skip("the stand-in for the browser is for Linux")
    started = []

    def run():
        environment, shown = stand_in_browser(tmp_path)
        started.append(subprocess.Popen([sys.executable, "-m", "betyg.launcher"], env=environment))
        while not shown.exists():
            assert started[-1].poll() is None
            time.sleep(0.05)
        return started[-1], shown.read_text("utf-8")

    yield run
    for process in started:
        process.kill()
        process.wait()


def ask(page, method, path):
    url, token = re.search(r"url=(.*)#token=([\w-]+)", page).groups()
    return httpx.request(method, url + path, headers={"X-Betyg-Token": token}, timeout=60, trust_env=False)


def test_a_busy_port_a_second_click_a_crash_and_quitting(click, tmp_path):
    with socket.socket() as other_program:
        with suppress(OSError):
            other_program.bind(("127.0.0.1", launcher.USUAL_PORT))
            other_program.listen()
        first, page = click()
    assert f":{launcher.USUAL_PORT}/" not in page
    assert click()[1] == page
    first.kill()
    first.wait()
    second, page_after_crash = click()
    assert page_after_crash != page
    assert "<h1>Fakta för rektor" in ask(page_after_crash, "GET", "manual/sv/facts").text
    assert ask(page_after_crash, "POST", "workspace/quit").is_success
    assert second.wait(60) == 0
    assert not (tmp_path / "betyg" / launcher.LINK).exists()


def test_a_failure_is_told_in_her_language_and_logged(click, tmp_path):
    (tmp_path / "betyg").mkdir()
    (tmp_path / "betyg" / "school.toml").write_text("suggestions = nej")
    _, page = click()
    assert page.index("Skolans inställningar") < page.index("betyg couldn")
    assert "UserError start.school_settings" in (tmp_path / "betyg" / launcher.LOG).read_text("utf-8")


def test_the_log_has_no_message_since_one_may_quote_a_pupil():
    name = "alva".title()
    try:
        raise ValueError(name) from KeyError(name)
    except ValueError:
        record = logging.LogRecord("uvicorn", logging.ERROR, "", 1, "%s", (name,), sys.exc_info())
    logged = launcher.WithoutText().format(record)
    assert all(part in logged for part in ("ValueError", "KeyError", "test_launcher.py"))
    assert name not in logged


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [
        ("", True),
        ("\ufeffsuggestions = false\r\n", False),
        ('suggestions = "false"', None),
        ("sugestions = false", None),
    ],
)
def test_a_schools_setting_is_obeyed_or_refused_but_never_guessed(tmp_path, monkeypatch, settings, allowed):
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "python"))
    (tmp_path / "school.toml").write_text(settings, "utf-8")
    if allowed is None:
        with pytest.raises(UserError):
            school_settings.allows_suggestions()
    else:
        assert school_settings.allows_suggestions() is allowed
