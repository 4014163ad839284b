"""What other computers and habits do to a command: old encodings, closed pipes, kills and typing slips."""

import json
import locale
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from betyg.files.output import check_writable
from betyg.wording.errors import UserError
from featurizer.lexicon import reference
from featurizer.runtime import cache


def command(*args, env=(), **streams):
    return subprocess.run([sys.executable, "-m", "betyg", *args], env={**os.environ, **dict(env)}, **streams)


def test_output_in_windows_1252(tmp_path):
    env = {"PYTHONIOENCODING": "cp1252", "BETYG_CACHE": str(tmp_path / "Åsa Ilić ≥")}
    assert "Åsa Ilic >=" in command("cache", env=env, capture_output=True).stdout.decode("cp1252")
    assert (
        json.loads(command("cache", "--json", env=env, capture_output=True).stdout)["folder"]
        == env["BETYG_CACHE"]
    )


def test_output_that_is_closed_early():
    reading, writing = os.pipe()
    os.close(reading)
    ended = command("cache", stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (1, b"")


@pytest.mark.parametrize(
    ("args", "remedy"),
    [
        (["sugest"], "betyg suggest"),
        (["train", "a.csv"], "betyg select"),
        ([__file__], "Name a command before the file"),
        (["check", "a.docx", "b.docx", "-o", "-"], "one folder or zip"),
    ],
)
def test_a_slip_gets_its_remedy(betyg, args, remedy):
    assert remedy in betyg(*args, exit_code=2).stderr


def test_an_output_that_is_open_in_excel_is_noticed_first(tmp_path, monkeypatch):
    def locked(path, *_):
        raise PermissionError(13, "Permission denied")

    check_writable(tmp_path / "new" / "a.xlsx")
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "a.xlsx").touch()
    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(UserError, match="open in Excel"):
        check_writable(tmp_path / "a.xlsx")


def test_kenlm_opens_a_windows_path_under_a_utf8_locale(monkeypatch):
    locales = ["Swedish_Sweden.1252"]
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(
        locale, "setlocale", lambda _, name=None: locales.append(name) if name else locales[-1]
    )
    monkeypatch.setattr(reference.kenlm, "Model", lambda *_: locales[-1])
    assert reference.LanguageModel(Path("C:/Users/Åsa/words.lm")).kenlm == ".UTF-8"
    assert locales[-1] == "Swedish_Sweden.1252"


def test_workers_need_no_temporary_folder_with_a_plain_name(tmp_path):
    work = "from betyg_common.watchdog import parallel; print(parallel(2)([(abs, [-3], {})]))"
    environment = os.environ | {"JOBLIB_TEMP_FOLDER": str(tmp_path / "Åsa")}
    done = subprocess.run([sys.executable, "-c", work], env=environment, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("[3]", "")


def test_workers_end_with_a_killed_command():
    code = (
        "import time; from featurizer.extractor import FeatureExtractor\n"
        "def stop(done, total):\n if done: print(flush=True); time.sleep(99)\n"
        "FeatureExtractor(features=['words'], jobs=2).transform(['Ja. ' * 99] * 600, stop)"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as owner:
        owner.stdout.readline()
        children = psutil.Process(owner.pid).children(True)
        workers = [one for one in children if "popen_loky" in str(one.cmdline())]
        owner.kill()
    left = [one for one in psutil.wait_procs(workers, 20)[1] if one.status() != psutil.STATUS_ZOMBIE]
    for one in left:
        one.kill()
    assert (len(workers), left) == (2, [])


def test_the_cache_has_a_size_and_an_age(tmp_path, monkeypatch):
    store = cache.CacheStore(tmp_path, "annotations", "", "")
    for days in (0, 1, 2, 31):
        store.put(str(days), bytes(400_000))
        os.utime(store._path(str(days)), (time.time() - days * 86_400,) * 2)
    cache.trim(tmp_path)
    assert [days for days in ("0", "1", "2", "31") if store.get(days)] == ["0", "1", "2"]
    monkeypatch.setenv("BETYG_CACHE_MB", "1")
    cache.trim(tmp_path)
    assert [days for days in "012" if store.get(days)] == ["0", "1"]
