"""Headless Chromium and Firefox behind one small interface, so that one journey runs in both."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

PATIENCE_SECONDS = 60
WIDE, PHONE = (1280, 860), (390, 780)
RUN_AXE = """axe.run({ iframes: false, resultTypes: ["violations"] }).then(({ violations }) =>
    violations.map(({ id, nodes }) => [id, nodes.slice(0, 3).map((node) => node.html)]))"""
TYPE_WITHOUT_PAUSE = """async (text) => {
    const [now, stopped] = [Date.now, Date.now()];
    Date.now = () => stopped;
    for (const key of text) {
        const event = new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true });
        const target = document.activeElement;
        const isText = target.dispatchEvent(event);
        if (isText && target.matches("textarea")) document.execCommand("insertText", false, key);
        await null;
    }
    Date.now = now;
}"""
IN_FRONT = "(//dialog[@open][last()] | //body[not(//dialog[@open])])"
"""An open dialog, or else the page."""
PRESSABLE = "*[self::button[not(@aria-disabled)] or self::a or self::summary or self::label]"


def axe_script():
    return (files(pytest.importorskip("axe_playwright_python")) / "axe.min.js").read_text("utf-8")


def named(name):
    return f'[normalize-space()="{name}" or @aria-label="{name}"]'


def labelled(label):
    has_label = f'@aria-label="{label}" or @id=//label[normalize-space()="{label}"]/@for'
    return f"{IN_FRONT}//*[self::input or self::textarea or self::select][{has_label}]"


class Browser:
    """What a teacher does. Each step waits for what it needs."""

    def press(self, name, within=IN_FRONT):
        self.click(f"{within}//{PRESSABLE}{named(name)}")

    def choose(self, label, option):
        self.select(labelled(label), option)

    def sees(self, text, within="page"):
        self.find(f'//*[@id="{within}"][contains(normalize-space(), "{text}")]')

    def misses(self, text, within="page"):
        self.find(f'//*[@id="{within}"][not(contains(normalize-space(), "{text}"))]')

    def is_saved(self):
        self.find('//*[@id="saved"][.="Allt är sparat" or .="Sparas bara tillfälligt" or .="All is saved"]')

    def check_manners(self):
        """No fault that axe knows of, and nothing wider than the window."""
        assert self.axe_faults() == []
        assert self.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0


class Chromium(Browser):
    def __init__(self, page):
        self.page = page

    def find(self, xpath):
        element = self.page.locator(f"xpath={xpath}").first
        element.wait_for(state="attached")
        return element

    def click(self, xpath):
        self.find(xpath).click()

    def fill(self, label, text):
        self.find(labelled(label)).fill(text)

    def select(self, xpath, option):
        self.find(xpath).select_option(label=option)

    def keys(self, *keys):
        """Each is text to type, or a key's name, as `Enter` or `Control+z`, in a tuple of its own."""
        for key in keys:
            self.page.keyboard.type(key) if isinstance(key, str) else self.page.keyboard.press(key[0])

    def type_without_pause(self, text):
        """The page tells words from shortcuts by pauses, which a busy machine puts between real keys."""
        self.page.evaluate(TYPE_WITHOUT_PAUSE, text)

    def upload(self, id, *paths):
        self.page.set_input_files(f"#{id}", paths)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_bytes()

    def open(self, link):
        self.page.goto(link)

    def visit(self, link, size=WIDE):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.open(link)
        self.find("//h1")
        return self

    def forget(self):
        """As a tab that has never been anywhere, which costs far less than a new one."""
        if self.page.url.startswith("http"):
            self.evaluate("void (Storage.prototype.setItem = () => {})")
            self.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.open("about:blank")

    def reload(self):
        self.page.reload()

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def axe_faults(self):
        if not self.evaluate("'axe' in window"):
            self.evaluate(axe_script())
        return self.evaluate(RUN_AXE)


@contextmanager
def chromium():
    """Gives a function that opens a tab. All share one profile."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs Chromium")
    asked, faults = [], []
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = driver.chromium.launch(executable_path=program, args=quiet)

        context = browser.new_context(viewport={"width": WIDE[0], "height": WIDE[1]})
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        try:
            yield lambda: Chromium(context.new_page())
        finally:
            assert faults == []
    assert {urlsplit(address.removeprefix("blob:")).hostname for address in asked} <= {"127.0.0.1", None}


class Firefox(Browser):
    KEYS = {"Enter": "\ue007", "Escape": "\ue00c", "Control": "\ue009", "Tab": "\ue004"}  # noqa: RUF012

    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads

    def find(self, xpath):
        return self.driver.find_element("xpath", xpath)

    def click(self, xpath):
        element = self.find(xpath)
        # Marionette would scroll it to the window's edge, where the header lies over it.
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", [element])
        element.click()

    def fill(self, label, text):
        self.click(labelled(label))
        self.keys(("Control+a",), text)

    def select(self, xpath, option):
        self.find(f"{xpath}/option{named(option)}").click()

    def keys(self, *keys):
        sequence = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            if isinstance(key, str):
                sequence.send_keys(key.replace("\n", self.KEYS["Enter"]))
                continue
            held = [self.KEYS.get(name, name) for name in key[0].split("+")]
            for code in held:
                sequence.key_down(code)
            for code in reversed(held):
                sequence.key_up(code)
        sequence.perform()

    def upload(self, id, *paths):
        self.driver.find_element("id", id).send_keys("\n".join(map(str, paths)))

    def download(self, name):
        self.press(name)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            saved = list(self.downloads.iterdir())
            if len(saved) == 1 and saved[0].suffix != ".part" and (data := saved[0].read_bytes()):
                saved[0].unlink()
                return data
            time.sleep(0.1)
        raise TimeoutError(name)

    def open(self, link):
        self.driver.navigate(link)

    def reload(self):
        self.driver.refresh()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def axe_faults(self):
        script = "" if self.evaluate("'axe' in window") else axe_script()
        return self.driver.execute_async_script(f"{script};\n{RUN_AXE}.then(arguments[0])", sandbox=None)


@contextmanager
def firefox(folder):
    marionette = pytest.importorskip("marionette_driver")
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    profile, downloads = folder / "profile", folder / "downloads"
    profile.mkdir()
    downloads.mkdir()
    settings = {
        "marionette.port": port,
        "browser.download.folderList": 2,
        "browser.download.dir": f'"{downloads.as_posix()}"',
        "browser.download.alwaysOpenPanel": "false",
        "network.dns.disabled": "true",
        "fission.autostart": "false",
    }
    lines = [f'user_pref("{key}", {value});\n' for key, value in settings.items()]
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            driver = marionette.marionette.Marionette("127.0.0.1", port=port)
            driver.start_session({"strictFileInteractability": False}, timeout=2 * PATIENCE_SECONDS)
            driver.timeout.implicit = driver.timeout.script = PATIENCE_SECONDS
            yield Firefox(driver, downloads)
            driver.delete_session()
        finally:
            process.terminate()
