"""A teacher's whole term as one journey, against a real `betyg serve`, with axe on each screen."""

import io
import zipfile

import pandas as pd
import pytest

from tests.betyg.page.browsers import chromium, firefox
from tests.support.serving import ask, served, word_file

ENTER, ESCAPE, UNDO, ONWARD = ("Enter",), ("Escape",), ("Control+z",), ("Control+Enter",)
CRITERIA = ("Tes", "Argument", "Struktur", "Språk")
RUBRIC = [
    ["Kriterium", "Grund", "God", "Säker"],
    *[[name, f"{name} syns.", f"{name} håller.", f"{name} bär texten."] for name in CRITERIA],
]
SAVED = ["Inledningen väcker intresse.", "Källorna behöver anges tydligare."]
ONE_ESSAY = ["x", *"2321", "c", "k", *"in", ENTER, *"kä", ENTER, ONWARD]
"""Four criteria, a grade, two saved comments, and on to the next essay."""
COUNT_KEYS = "addEventListener('keydown', () => (window.keysPressed = (window.keysPressed ?? 0) + 1), true)"
MISSPELT = " Sedan gick hon till skolann."


@pytest.fixture(params=["chromium", "firefox"])
def browser(request, tmp_path, workspace_file):
    with served(workspace_file) as server:
        if request.param == "chromium":
            with chromium() as new_tab:
                yield new_tab().visit(server.link), server
        else:
            with firefox(tmp_path) as tab:
                tab.open(server.link)
                yield tab, server


def written(folder, texts):
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.docx").write_bytes(word_file(text))
    return sorted(folder.iterdir())


def kept(path, data):
    path.write_bytes(data)
    return path


def test_a_term(browser, pupils, tmp_path):
    tab, server = browser
    texts = pupils["text"].to_dict()
    texts["Alva Berg"] += MISSPELT + "\n\nAv Alva Berg"

    start_with_a_class_list(tab, texts)
    tab.upload("files", *written(tmp_path / "first", texts))
    tab.sees("8 uppsatser hittades", "found")
    tab.check_manners()
    tab.press("Lägg till 8 uppsatser")
    tab.sees("Ines Dahl", "missing")
    tab.check_manners()

    set_up_rubric_and_comments(tab, tmp_path)
    grade_the_class(tab, pupils["grade"])
    read_a_second_draft(
        tab, written(tmp_path / "second", {"Alva Berg": texts["Alva Berg"].replace("skolann", "skolan")})
    )
    settle_with_a_colleague(tab, server, tmp_path)
    hand_back(tab)
    follow_a_pupil_through_a_second_assignment(tab)
    back_up_erase_and_restore(tab, tmp_path)


def start_with_a_class_list(tab, names):
    tab.fill("Uppgiftens namn", "En förebild")
    tab.fill("Klass", "9A")
    tab.check_manners()
    tab.press("Skapa och lägg till uppsatser")
    tab.press("Ange gärna klasslistan först, så hamnar varje text hos rätt elev.")
    tab.fill("Namn, ett på varje rad", "\n".join([*names, "Ines Dahl"]))
    tab.sees("Inte sparat", "saved")
    tab.check_manners()
    tab.press("Lägg till eleverna")
    tab.sees("9 elever", "latest")


def set_up_rubric_and_comments(tab, folder):
    tab.press("Inställningar")
    tab.press("Lägg till en matris")
    tab.sees("inte Skolverkets", "dialog")
    tab.check_manners()
    tab.upload("rubric-file", kept(folder / "Debatt.csv", "\n".join(map(";".join, RUBRIC)).encode()))
    tab.fill("Kriterium 4", "Språket")
    tab.check_manners()
    tab.press("Spara matrisen")
    tab.sees("Tes, Argument, Struktur, Språket", "rubrics")
    for text in SAVED:
        tab.press("Ny kommentar")
        tab.fill("Kommentar", text)
        tab.press("Spara")
        tab.sees(text, "bank")
        tab.is_saved()
    tab.check_manners()


def grade_the_class(tab, grades):
    tab.press("Klassen")
    tab.press("Alva Berg")
    tab.click('//*[@id="prose"]//*[.="skolann"][@role="button"]')
    tab.sees("skolann → skolan", "advice")
    tab.check_manners()
    tab.keys(ESCAPE, "m", "Sedan gick hon till skolann", ("Tab",), "Varför gick hon?", ENTER)
    tab.sees("Varför gick hon?", "prose")
    tab.find('//*[@id="prose"]//*[.="skolann"][contains(@class, "own") and contains(@class, "certain")]')

    tab.keys(ESCAPE)
    tab.evaluate(COUNT_KEYS)
    tab.keys(*ONE_ESSAY)
    assert tab.evaluate("window.keysPressed") <= 15
    for done in range(2, 9):
        tab.sees(f"{done - 1} av 8 bedömda", "tally")
        tab.find('//*[@id="prose"][not(//*[@class="levels"]/*[@aria-pressed="true"])]')
        tab.keys(grades[tab.evaluate("document.getElementById('title').textContent")].lower())
        if done == 8:
            tab.sees("Troligt spann", "suggestion")
            tab.check_manners()
        tab.keys("n")
    tab.sees("Klassen per kriterium")
    tab.check_manners()


def read_a_second_draft(tab, paths):
    tab.press("Klassen")
    tab.press("Lägg till uppsatser")
    tab.upload("files", *paths)
    tab.press("Lägg till 1 uppsats")
    tab.sees("Nytt utkast", "essays")
    tab.press("Alva Berg")
    tab.press("utkast 1")
    tab.sees(" ".join(SAVED), "other-draft")
    tab.sees("TesGodArgumentSäkerStrukturGodSpråketGrund", "other-draft")
    tab.sees("Ditt betygC", "other-draft")
    tab.check_manners()
    tab.press("Tillbaka till utkast 2")
    tab.press("Vad har ändrats?")
    tab.sees("skolann", "mended")
    tab.check_manners()
    tab.click('//a[@class="back"][contains(., "Alva Berg")]')
    tab.find('//*[@id="prose"]')
    tab.keys("a")
    tab.sees("Alva Berg", "latest")
    tab.keys(UNDO)
    tab.press("Behåll betyget")
    tab.sees("8 av 8 bedömda", "tally")


def colleagues_answer(server, essays):
    """In a workspace of her own, she gives every essay a B."""
    with server.client() as client:
        client.headers["X-Betyg-Token"] = client.post("/session", json={}).json()["key"]
        id = ask(client, "POST", "cograding", content=essays)["id"]
        for row in ask(client, "GET", "overview", params={"assignment": id})["assignment"]["rows"]:
            ask(
                client,
                "PATCH",
                f"drafts/{row['draft']}/assessment",
                json={"grade": "B", "comment": "Nära A."},
            )
        return client.get(f"/workspace/assignments/{id}/cograding-answer?colleague=Karin").content


def settle_with_a_colleague(tab, server, folder):
    tab.press("Sambedömning")
    tab.press("Se vad som skickas")
    tab.sees("till skolan", "leaving")
    tab.misses("Alva", "leaving")
    tab.check_manners()
    answer = colleagues_answer(server, tab.download("Hämta filen till kollegan"))
    tab.press("Sambedömning")
    tab.upload("answer-file", kept(folder / "svar.json", answer))
    tab.sees("Samma betyg0 av 8", "agreement-0")
    tab.press("Alva Berg")
    tab.sees("Nära A.", "settling")
    tab.press("B", '//*[@id="settling"]')
    tab.is_saved()
    tab.check_manners()
    tab.press("Sambedömning")
    tab.find('//tr[th/a="Alva Berg"][td[1]="C"][td[2]="B"][td[3]="B"]')
    tab.sees("Samma betyg0 av 8", "agreement-0")
    tab.check_manners()


def hand_back(tab):
    tab.press("Återkoppling och export")
    tab.press("Lättläst layout")
    tab.press("Granska varje blad")
    tab.find('//iframe[contains(@srcdoc, "Alva Berg")]')
    tab.click('//*[@id="praise"]//textarea')
    tab.keys(("Control+a",), "Du skriver levande.", ("Tab",))
    tab.find('//iframe[contains(@srcdoc, "Du skriver levande.")]')
    tab.check_manners()
    tab.press("Återkoppling och export")
    table = pd.read_excel(io.BytesIO(tab.download("Exportera till Excel")), index_col="Namn")
    assert table["Betyg"]["Alva Berg"] == "B"
    assert len(zipfile.ZipFile(io.BytesIO(tab.download("Hämta som Word-filer"))).namelist()) == 8
    tab.check_manners()


def follow_a_pupil_through_a_second_assignment(tab):
    tab.press("betyg")
    tab.fill("Uppgiftens namn", "Min sommar")
    tab.fill("Klass", "9A")
    tab.press("Skapa och lägg till uppsatser")
    tab.fill("Elevens namn", "Berg, Alva")
    tab.fill("Uppsatsens text", "I somras läste jag många böcker hos mormor.")
    tab.press("Lägg till")
    tab.press("Till klassen")
    tab.press("Ditt betyg för Alva Berg: Sätt betyg")
    tab.press("A")
    tab.is_saved()
    tab.press("9A")
    tab.find('//tr[th="Alva Berg"][td[1]="B"][td[2]="A"]')
    tab.check_manners()
    tab.press("Alva Berg")
    tab.find('//iframe[contains(@srcdoc, "Min sommar")][contains(@srcdoc, "En förebild")]')
    tab.check_manners()
    assert zipfile.is_zipfile(io.BytesIO(tab.download("Exportera allt")))
    tab.press("Radera eleven för gott")
    tab.press("Radera för gott")
    tab.sees("Bo Lind", "term")
    tab.misses("Alva")


def back_up_erase_and_restore(tab, folder):
    tab.press("Säkerhetskopior och radering")
    backup = kept(folder / "kopia.sqlite", tab.download("Hämta en säkerhetskopia"))
    tab.press("Radera allt")
    tab.check_manners()
    tab.press("Radera allt")
    tab.sees("Allt är raderat")
    tab.misses("En förebild")
    tab.press("Säkerhetskopior och radering")
    tab.upload("backup-file", backup)
    tab.press("Återställ", "//dialog")
    tab.sees("7 av 7 bedömda")
    tab.reload()
    tab.sees("En förebild")
