"""A teacher's whole journeys, in headless Chromium against a real `betyg serve`, with axe on each view."""

import json
import shutil
from urllib.parse import urlsplit

import pandas as pd
import pytest

from tests.support.serving import ask, served, word_file

playwright = pytest.importorskip("playwright.sync_api")
Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
expect = playwright.expect
expect.set_options(timeout=60_000)

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"width": 390, "height": 780}
RELEASED_GRADE_KEY = "betyg.grade.1.1051099045-1002886707"
"""Where static/store.js of betyg 0.1 kept the grade of `Åsa` with the text `Hon läser 😀.`"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("page") / "workspace.sqlite") as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a link in a new profile. Afterwards: no other host was asked, and no script has failed."""
    contexts, asked, faults = [], [], []

    def open_page(link, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(60_000)
        context.on("request", lambda request: asked.append(request.url))
        context.on("weberror", lambda error: faults.append(error.error.stack))
        page = context.new_page()
        page.goto(link)
        expect(page.locator("h1")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert {urlsplit(address.removeprefix("blob:")).hostname for address in asked} == {"127.0.0.1"}
    assert faults == []


def check_manners(page):
    """No fault that axe knows of, nothing wider than the window, and the focus somewhere."""
    faults = Axe().run(page).response["violations"]
    assert [(fault["id"], [node["html"] for node in fault["nodes"][:3]]) for fault in faults] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate("document.activeElement.tagName") != "BODY"


def upload(page, files, selector="#files"):
    given = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()
    ]
    page.set_input_files(selector, given)


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def is_saved(page):
    expect(page.locator("#saved")).to_have_text("Allt är sparat")


def test_an_evening_from_untidy_files_to_feedback_and_delete_all(server, visit, pupils):
    page = visit(server.link)
    assert "token" not in page.url
    page.get_by_label("Uppgiftens namn").fill("En förebild")
    check_manners(page)
    page.keyboard.press("Enter")
    files = {f"{name}.docx": word_file(text) for name, text in pupils["text"].items()}
    upload(page, files | {"IMG_1.jpg": b"\xff\xd8\xff\xe0", "sena.csv": b"A;Namn;B\nJa.;Ines;Nej, tack.\n"})
    page.get_by_label("Kolumn med uppsatser").select_option("B")
    expect(page.locator("#found h2")).to_have_text("10 uppsatser hittades")
    page.get_by_label("Namn, rad 1", exact=True).fill("Jonas")
    check_manners(page)
    press(page, "Lägg till 10 uppsatser")
    expect(page.locator("#guidance")).to_contain_text("Sätt betyg på 5")
    expect(page.get_by_role("row", name="Jonas")).to_contain_text("Går inte att läsa")

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    page.bring_to_front()
    follow(page, "Börja bedöma")
    for done in range(1, 9):
        expect(page.locator("#prose")).to_be_visible()
        expect(page.locator("h1")).to_be_focused()
        name = page.locator("h1").inner_text()
        if done == 8:
            expect(page.locator("#suggestion")).to_contain_text("Visas när du har satt ditt betyg")
        page.keyboard.press(pupils["grade"][name].lower())
        expect(page.locator("#tally")).to_contain_text(f"{done} av 10 bedömda · {10 - done} kvar")
        if done < 8:
            page.keyboard.press("n")
            expect(page.locator("h1")).not_to_have_text(name)
    expect(page.locator("#suggestion")).to_contain_text("Troligt spann")
    page.keyboard.type("+kBra fäste, f.ö.")
    page.keyboard.press("Escape")
    page.get_by_text("Delbetyg (valfritt)").click()
    page.get_by_label("struktur").select_option("B")
    is_saved(page)
    check_manners(page)
    grade = pupils["grade"][name] + "+"
    expect(other_tab.get_by_label(f"Ditt betyg för {name}")).to_have_value(grade)
    other_tab.close()
    page.reload()
    expect(page.get_by_label("Kommentar till eleven")).to_have_value("Bra fäste, f.ö.")

    follow(page, "Klassen")
    expect(page.get_by_role("link", name=name)).to_be_focused()
    press(page, f"Ta bort {name}")
    expect(page.locator("#tally")).to_contain_text("7 av 9")
    check_manners(page)
    press(page, "Ångra")
    expect(page.get_by_role("link", name=name)).to_be_focused()
    follow(page, "Lägg till uppsatser")
    upload(page, {f"{name}.txt": (pupils["text"][name] + " Slut.").encode()})
    press(page, "Lägg till 1 uppsats")
    expect(page.get_by_role("row", name=name)).to_contain_text("Ny version")
    expect(page.locator("#class tbody tr")).to_have_count(10)

    follow(page, "Sammanställning")
    expect(page.locator("#distribution tr")).to_have_text(["A2", "B0", "C2", "D0", "E2", "F2", "Obedömda2"])
    expect(page.locator("#common-errors .examples .mark").first).not_to_be_empty()
    check_manners(page)
    follow(page, "Återkoppling och export")
    table = pd.read_excel(downloaded(page, "Exportera till Excel"), index_col="Namn")
    assert table["Betyg"].dropna().to_dict() == pupils["grade"].to_dict() | {name: grade}
    assert table["Delbetyg: struktur"][name] == "B"
    assert "Bra fäste, f.ö." in downloaded(page, "Hämta för utskrift").read_text("utf-8")
    check_manners(page)

    follow(page, "Sambedömning")
    colleague = visit(server.url, viewport=PHONE)
    expect(colleague.locator("#temporary")).to_be_visible()
    expect(colleague.get_by_text("En förebild")).to_have_count(0)
    upload(colleague, {"a.json": downloaded(page, "Hämta filen").read_bytes()}, "#colleague-file")
    for position in range(9):
        colleague.locator("#class select").nth(position).select_option("C")
    check_manners(colleague)
    follow(colleague, "Sambedömning")
    press(colleague, "Hämta svarsfilen")
    expect(colleague.get_by_role("alert")).to_contain_text("Skriv ditt namn")
    colleague.get_by_label("Ditt namn").fill("Karin")
    expect(colleague.get_by_role("alert")).to_have_count(0)
    upload(page, {"b.json": downloaded(colleague, "Hämta svarsfilen").read_bytes()}, "#answer-file")
    expect(page.locator("#agreement-0")).to_contain_text("Du och Karin")
    check_manners(page)

    follow(page, "← Alla uppgifter")
    press(page, "Radera allt")
    check_manners(page)
    page.get_by_role("dialog").get_by_role("button", name="Radera allt").click()
    expect(page.get_by_text("Allt är raderat")).to_be_visible()
    expect(page.get_by_text("En förebild")).to_have_count(0)


def test_pasting_and_marking_by_keyboard_on_a_phone_with_markup_that_stays_text(server, visit):
    page = visit(server.url, viewport=PHONE)
    page.get_by_label("Betygsskala").select_option(label="Annan skala")
    page.get_by_label("Skalans steg").fill("U")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Skriv skalans steg")
    press(page, "English")
    expect(page.get_by_role("alert")).to_contain_text("Write the scale's levels")
    page.get_by_label("The scale's levels").fill("0-20")
    page.keyboard.press("Enter")
    page.get_by_label("The pupil's name").fill(MARKUP)
    page.keyboard.press("Tab")
    page.keyboard.insert_text(f"😀 Hon gick till skolann och skrev {MARKUP} på tavlan. Sedan gick hon hem.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    follow(page, "To the class")
    page.get_by_role("link", name=MARKUP).press("Enter")
    expect(page.locator("#prose")).to_contain_text(MARKUP)
    page.keyboard.type("15")
    expect(page.get_by_role("combobox", name="Your grade")).to_have_value("15")

    page.get_by_role("button", name="skolann").press("Enter")
    expect(page.locator("#advice")).to_contain_text("skolan")
    check_manners(page)
    page.get_by_role("button", name="Accept the word").press("Enter")
    expect(page.get_by_role("button", name="skolann")).to_have_count(0)
    page.keyboard.press("m")
    page.keyboard.type("gick")
    page.get_by_label("Which place?").select_option(index=1)
    page.get_by_label("Correction").fill("sprang")
    check_manners(page)
    page.keyboard.press("Enter")
    expect(page.locator("#prose .own")).to_have_text("gick")
    assert page.locator("#prose .own").evaluate("mark => mark.nextSibling.data").startswith(" hon hem")
    select_first_word = "prose => getSelection().setBaseAndExtent(prose.firstChild, 2, prose.firstChild, 6)"
    page.locator("#prose").evaluate(select_first_word)
    page.get_by_role("button", name="Mark", exact=True).click()
    press(page, "Save the mark")
    expect(page.locator("#prose .own")).to_have_text(["Hon", "gick"])
    assert page.locator("main img").count() == 0
    follow(page, "Settings")
    page.get_by_label("Grade scale").select_option(label="F–A")
    expect(page.get_by_role("alert")).to_contain_text("aren't on the new one: 15")
    check_manners(page)


def test_what_the_released_page_kept_comes_back_and_is_erased_with_the_rest(server, visit):
    page = visit(server.link)
    kept = {"task": "Den gamla uppgiften", "essays": [{"id": "Åsa", "text": "Hon läser 😀."}]}
    page.evaluate("key => localStorage.setItem(key, 'VG')", RELEASED_GRADE_KEY)
    page.evaluate("kept => sessionStorage.setItem('betyg.class.1', kept)", json.dumps(kept))
    page.reload()
    expect(page.get_by_role("link", name="Klass från förra")).to_contain_text("1 av 1 bedömda")
    make_drop = (
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'Åsa.txt')); return d; }"
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(make_drop, "Hon läser 😀.")})
    press(page, "Lägg till 1 uppsats")
    expect(page.get_by_label("Ditt betyg för Åsa")).to_have_value("VG")
    follow(page, "← Alla uppgifter")
    press(page, "Radera allt")
    page.get_by_role("dialog").get_by_role("button", name="Radera allt").click()
    expect(page.get_by_text("Allt är raderat")).to_be_visible()
    assert page.evaluate("Object.keys({ ...localStorage, ...sessionStorage })") == ["betyg.key"]


def test_a_grade_set_while_the_server_is_dead_is_saved_when_it_is_back(visit, workspace_file):
    with served(workspace_file) as first, first.client() as client:
        ask(client, "POST", "assignments", json={})
        ask(client, "POST", "assignments/1/pasted", json={"name": "Alva", "text": "Hon läser."})
        page = visit(first.link)
        page.goto(first.url + "#/1/essay/1")
        expect(page.locator("#prose")).to_be_visible()
        first.process.kill()
    page.keyboard.type("bkFin text")
    expect(page.get_by_role("alert")).to_contain_text("inte sparade än")
    with served(workspace_file, port=urlsplit(first.url).port) as second, second.client() as client:
        is_saved(page)
        expect(page.get_by_role("alert")).to_have_count(0)
        expect(page.get_by_label("Kommentar till eleven")).to_be_focused()
        (row,) = ask(client, "GET", "overview", params={"assignment": 1})["assignment"]["rows"]
    assert (row["grade"], row["comment"]) == ("B", "Fin text")
