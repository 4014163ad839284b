"""One journey in headless Firefox, from the files to the grades, through Mozilla's Marionette."""

import shutil
import socket
import subprocess
from importlib.resources import files

import pytest

from tests.support.serving import ask, served, word_file

marionette = pytest.importorskip("marionette_driver")
AXE = files(pytest.importorskip("axe_playwright_python")) / "axe.min.js"
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs Firefox")
PATIENCE_SECONDS = 120
RUN_AXE = """
    const [done] = arguments;
    axe.run().then(({ violations }) => done(violations.map(({ id, nodes }) => [id, nodes[0].html])));
"""


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (profile := tmp_path / "profile").mkdir()
    settings = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": f'"{tmp_path.as_posix()}"',
        "network.dns.disabled": "true",
        "fission.autostart": "false",
    }
    (profile / "user.js").write_text(
        "".join(f'user_pref("{key}", {value});\n' for key, value in settings.items())
    )
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = marionette.marionette.Marionette("127.0.0.1", port=port)
            driver.start_session({"strictFileInteractability": False}, timeout=PATIENCE_SECONDS)
            driver.timeout.implicit = driver.timeout.script = PATIENCE_SECONDS
            yield driver
            driver.delete_session()
        finally:
            process.terminate()


def test_a_class_is_added_graded_by_keys_and_exported(firefox, workspace_file, pupils, tmp_path):
    def showing(text, tag="*"):
        return firefox.find_element("xpath", f'//main//{tag}[text()[contains(., "{text}")]]')

    def type_keys(keys):
        firefox.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def axe_faults():
        return firefox.execute_async_script(AXE.read_text("utf-8") + RUN_AXE, sandbox=None)

    for name, text in pupils["text"].items():
        (tmp_path / f"{name}.docx").write_bytes(word_file(text))
    with served(workspace_file) as server, server.client() as client:
        firefox.navigate(server.link)
        showing("Skapa och lägg till", "button").click()
        firefox.find_element("id", "files").send_keys("\n".join(map(str, tmp_path.glob("*.docx"))))
        showing("Lägg till 8 uppsatser", "button[not(@aria-disabled)]").click()
        showing("Sätt betyg på 5")
        assert axe_faults() == []
        showing("Börja bedöma", "a").click()
        for done in range(1, 9):
            firefox.find_element(
                "xpath", '//*[@id="prose"][not(//*[@class="levels"]/*[@aria-pressed="true"])]'
            )
            type_keys(pupils["grade"][firefox.find_element("id", "title").text].lower())
            showing(f"{done} av 8 bedömda")
            if done == 8:
                showing("Troligt spann")
                type_keys("kBra jobbat\ue00c")  # Escape ends the comment.
                assert axe_faults() == []
            type_keys("n")
        showing("Värda en andra titt", "h2")
        firefox.refresh()
        showing("Återkoppling och export", "a").click()
        showing("Exportera till Excel", "button").click()
        marionette.Wait(firefox, PATIENCE_SECONDS).until(lambda _: list(tmp_path.glob("*betyg.xlsx")))
        rows = ask(client, "GET", "overview", params={"assignment": 1})["assignment"]["rows"]
    assert {row["name"]: row["grade"] for row in rows} == pupils["grade"].to_dict()
    assert sorted(row["comment"] for row in rows) == [""] * 7 + ["Bra jobbat"]
