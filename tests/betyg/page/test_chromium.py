"""Slips, two tabs, a dead server, hidden names and a phone, in Chromium against a real `betyg serve`."""

import io
import json
from urllib.parse import urlsplit

import pytest
from PIL import Image

from tests.betyg.page.browsers import PATIENCE_SECONDS, PHONE, chromium, labelled
from tests.support.serving import add_files, ask, served

MARKUP = "<img src=x onerror=alert(1)>"
RELEASED_GRADE_KEY = "betyg.grade.1.1051099045-1002886707"
"""Where the first release's page kept the grade of `Åsa` with the text `Hon läser 😀.`"""
TEXTS = {
    "Alva Berg": "Jag heter Alva Berg. Hon gick till skolann, och sedan gick hon hem.",
    "Bo Lind": "Min förebild är min farfar, som byggde båtar.",
    "Cecilia Åström": "Vi borde få börja senare på morgonen.",
}
COMMENT = "Kommentar till eleven"
FALSE_STARTS = ["Bra, men dela upp.", "En annan dag", "Enkelt men bra", "de andra", "fem fel", "exempel"]
"""They begin with letters that are shortcuts."""
SOURCE = (
    "Tonåringars inre klocka går senare än vuxnas, och därför har många svårt att somna före midnatt "
    "även om de lägger sig i god tid på kvällen."
)
SOURCED = f"""<meta charset="utf-8"><h1>Sömn och skola</h1>
<p>Skolan borde <em>verkligen</em> börja senare (Lindqvist, 2021). {SOURCE}</p>
<ul><li>Vi orkar mer</li><li>Vi kommer i tid</li></ul>
<p>En rektor säger: ”Eleverna är som bortbytta sedan vi flyttade första lektionen.” Det tror jag på.</p>
<h2>Källförteckning</h2><p>Holm, K. (2020). Morgonpigg. Lund: Exempelförlaget.</p>"""
WORD_TABLE = """<table><tr><td></td><td>E</td><td>A</td></tr>
<tr><td>Tes</td><td><p>En tes finns.</p><p>Den går fram.</p></td><td>Tesen är tydlig.</td></tr></table>"""
PASTE = """(field, html) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""
ALL_THAT_SHOWS = "document.body.outerHTML + [...document.querySelectorAll('input')].map(({ value }) => value)"
SELECT_FIRST_WORD = """() => {
    const text = document.querySelector("#prose span").firstChild;
    getSelection().setBaseAndExtent(text, 2, text, 6);
}"""


@pytest.fixture(scope="module")
def new_tab():
    with chromium() as open_tab:
        yield open_tab


@pytest.fixture(scope="module")
def shared_tab(new_tab):
    return new_tab()


@pytest.fixture
def tab(shared_tab):
    yield shared_tab
    shared_tab.forget()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with served(tmp_path_factory.mktemp("page") / "workspace.sqlite") as server:
        yield server


@pytest.fixture
def server(running):
    with running.client() as client:
        ask(client, "DELETE", "everything")
    return running


class Assignment:
    def __init__(self, server, files=None, **fields):
        self.server = server
        self.id = self.ask("POST", "assignments", json={"name": "En förebild", "class_name": "9A", **fields})[
            "id"
        ]
        with server.client() as client:
            add_files(
                client, self.id, files or {f"{name}.txt": text.encode() for name, text in TEXTS.items()}
            )

    def ask(self, method, path, **request):
        with self.server.client() as client:
            return ask(client, method, path, **request)

    def stored(self, field):
        rows = self.ask("GET", "overview", params={"assignment": self.id})["assignment"]["rows"]
        return [row[field] for row in sorted(rows, key=lambda row: row["name"])]

    def open(self, tab, name="Alva Berg"):
        tab.visit(self.server.link).open(f"{self.server.url}#/{self.id}")
        if name:
            tab.press(name)
            tab.find('//*[@id="prose"]')


def test_a_sentence_typed_outside_the_comment_changes_no_grade(server, tab):
    assignment = Assignment(server)
    assignment.open(tab)
    tab.press("C")
    for count, sentence in enumerate(FALSE_STARTS, 1):
        tab.keys(("Escape",))
        tab.type_without_pause(sentence)
        tab.is_saved()
        assert assignment.stored("grade") == ["C", "", ""]
        assert assignment.stored("comment") == [" ".join(FALSE_STARTS[:count]), "", ""]
    assert assignment.stored("levels") == [{}, {}, {}]


def test_no_slip_takes_a_grade_away_and_each_change_can_be_undone(server, tab):
    assignment = Assignment(server)
    assignment.open(tab)
    tab.page.get_by_role("button", name="B", exact=True).dblclick()
    tab.press("B")
    tab.click('//*[@id="prose"]//*[.="skolann"][@role="button"]')
    tab.keys(("Delete",), ("Backspace",), "a", ("Escape",), ("Escape",), ("Delete",))
    tab.keys("x", "c", ("ArrowUp",), ("ArrowRight",), ("ArrowDown",), ("ArrowLeft",))
    tab.is_saved()
    assert (assignment.stored("grade"), assignment.stored("levels")[0]) == (["B", "", ""], {"content": "C"})

    tab.keys(("Control+z",), ("Control+z",))
    tab.sees("0 av 3 bedömda", "tally")
    tab.press("Gör om")
    tab.sees("1 av 3 bedömda", "tally")
    assert (assignment.stored("grade"), assignment.stored("levels")[0]) == (["B", "", ""], {})

    tab.press("Klassen")
    tab.page.get_by_role("button", name="Ta bort: Alva Berg").dblclick(delay=150)
    tab.sees("0 av 2 bedömda", "tally")
    tab.press("Historik")
    tab.sees("Alva Berg", "history")
    tab.check_manners()
    tab.click('//*[@id="history"]//button')
    tab.sees("1 av 3 bedömda", "tally")


def test_m_marks_and_mvg_is_spelled_out(server, tab):
    assignment = Assignment(server, scale="IG, G, VG, MVG")
    assignment.open(tab)
    tab.keys("m")
    tab.sees("Egen markering", "dialog")
    tab.press("Avbryt")
    tab.type_without_pause("mvgnvg")
    tab.is_saved()
    assert sorted(assignment.stored("grade")) == ["", "MVG", "VG"]
    tab.type_without_pause("xvgmvgg")
    tab.is_saved()
    assert [[*levels.values()] for levels in assignment.stored("levels") if levels] == [["VG", "MVG", "G"]]


def test_a_key_after_a_criterion_is_skipped_or_clicked_sets_the_grade(server, tab):
    assignment = Assignment(server)
    assignment.open(tab)
    tab.press("Kriterier (valfritt)")
    tab.press("D", '//*[@data-criterion="content"]')
    tab.keys("b")
    tab.is_saved()
    assert (assignment.stored("grade")[0], assignment.stored("levels")[0]) == ("B", {"content": "D"})

    example = next(rubric for rubric in assignment.ask("GET", "rubrics") if rubric["is_example"])
    assignment.ask("PATCH", f"assignments/{assignment.id}", json={"rubrics": [example], "confirmed": True})
    tab.keys(("ArrowRight",))
    tab.sees(example["levels"][0]["name"], "grade-panel")
    tab.type_without_pause("x21e")
    tab.is_saved()
    second, first = (example["levels"][position]["id"] for position in (1, 0))
    assert (assignment.stored("grade")[1], [*assignment.stored("levels")[1].values()]) == (
        "E",
        [second, first],
    )


def test_a_margin_comment_outlives_escape_and_is_edited_and_removed_from_the_margin(server, tab):
    assignment = Assignment(server)
    assignment.ask("POST", "comments", json={"text": "Lysande inledning!", "kind": "praise"})
    assignment.open(tab)
    tab.keys("m", "Jag heter", ("Tab",), ("ArrowDown",), ("Enter",), ("Escape",))
    tab.sees("inte sparat", "question")
    tab.press("Avbryt")
    tab.press("Spara")
    tab.press("Beröm Lysande inledning!")
    tab.keys(("End",), " Varför?")
    tab.press("Fråga")
    tab.press("Spara")
    tab.check_manners()
    tab.press("Fråga Lysande inledning! Varför?")
    tab.press("Ta bort")
    tab.misses("Lysande", "prose")
    tab.press("Ångra")
    tab.sees("Lysande inledning! Varför?", "prose")


def test_the_list_takes_a_grade_only_when_it_is_confirmed(server, tab):
    assignment = Assignment(server)
    assignment.open(tab, None)
    tab.find('//*[@aria-label="Ditt betyg för Alva Berg: Sätt betyg"]').press("Enter")
    tab.keys(("Enter",), "a", "c")
    assert assignment.stored("grade") == ["", "", ""]
    tab.keys(("Enter",))
    tab.is_saved()
    assert assignment.stored("grade") == ["C", "", ""]


def test_a_name_that_the_class_lacks_is_pointed_out_and_an_unsaved_rubric_is_kept(server, tab, tmp_path):
    assignment = Assignment(server)
    assignment.open(tab, None)
    tab.press("9A")
    tab.press("Lägg till elever")
    tab.fill("Namn, ett på varje rad", "Ines Dahl")
    tab.press("Lägg till eleverna")
    tab.sees("Ines Dahl", "term")
    tab.open(f"{server.url}#/{assignment.id}/add")
    (untitled := tmp_path / "Dokument utan titel.txt").write_text("Rymden är stor och kall.", "utf-8")
    tab.upload("files", untitled)
    tab.find('//*[@id="found"]//li//*[@class="warning"]')
    tab.choose("Elev, rad 1", "Ines Dahl")
    tab.find('//*[@id="found"]//li[not(.//*[@class="warning"])]')
    tab.press("Lägg till 1 uppsats")
    tab.sees("Ines Dahl", "essays")

    tab.press("Inställningar")
    tab.press("Lägg till en matris")
    tab.press("Skriv en egen")
    tab.fill("Kriterium 1", "Tes")
    tab.press("Inställningar")
    tab.reload()
    tab.sees("Inte sparat", "saved")
    tab.press("Fortsätt med den")
    tab.press("Vänd på ordningen")
    tab.press("Spara matrisen")
    tab.sees("Tes", "rubrics")
    about = assignment.ask("GET", "overview", params={"assignment": assignment.id})["assignment"]["about"]
    assert [level["name"] for level in about["rubrics"][0]["levels"]] == ["Nivå 3", "Nivå 2", "Nivå 1"]


def test_the_order_stays_while_she_grades_and_the_sorting_survives_a_reload(server, tab):
    Assignment(server).open(tab, None)
    tab.press("Ditt betyg")
    tab.is_saved()
    tab.reload()
    tab.find('//th[@aria-sort="ascending"][.="Ditt betyg"]')
    tab.press("Alva Berg")
    for following in ("Bo Lind", "Cecilia Åström"):
        tab.keys("a", ("ArrowRight",))
        tab.sees(following, "title")


def test_two_tabs_comments_are_both_kept(server, tab, new_tab):
    assignment = Assignment(server)
    assignment.open(tab)
    second = new_tab().visit(tab.page.url)
    second.page.route("**/workspace/**", lambda route: route.abort())
    tab.fill(COMMENT, "Bra början.")
    tab.is_saved()
    second.fill(COMMENT, "Tydligt slut.")
    second.sees("Inte sparat", "saved")
    second.page.unroute("**/workspace/**")
    second.sees("Båda ändringarna står kvar")
    second.is_saved()
    second.page.close()
    assert assignment.stored("comment")[0] == "Bra början.\nTydligt slut."


def test_what_is_typed_while_the_server_is_dead_survives_a_closed_tab(new_tab, workspace_file):
    tab = new_tab()
    with served(workspace_file) as first:
        assignment = Assignment(first)
        assignment.open(tab)
        first.process.kill()
    tab.keys("bkFin text")
    tab.sees("ligger kvar i webbläsaren")
    address = tab.page.url
    tab.page.close()
    with served(workspace_file, port=urlsplit(first.url).port) as assignment.server:
        tab = new_tab().visit(address)
        tab.is_saved()
        assert tab.find(labelled(COMMENT)).input_value() == "Fin text"
        assert (assignment.stored("grade")[0], assignment.stored("comment")[0]) == ("B", "Fin text")
        tab.page.close()


def test_a_damaged_workspace_can_be_erased_and_she_can_quit(tab, workspace_file):
    workspace_file.parent.mkdir()
    workspace_file.write_bytes(b"SQLite format 3\0" + bytes(range(256)) * 40)
    with served(workspace_file) as damaged:
        tab.visit(damaged.link, size=PHONE)
        tab.sees("går inte att öppna", "title")
        tab.check_manners()
        tab.press("Radera allt")
        tab.press("Radera allt")
        tab.press("Öppna exempelklassen")
        tab.sees("skrivna av en språkmodell")
        tab.find('//*[@id="essays"]')
        tab.press("Avsluta betyg")
        tab.press("Avsluta betyg")
        tab.sees("Programmet är avslutat", "title")
        assert damaged.process.wait(PATIENCE_SECONDS) == 0


def test_hidden_names_show_nowhere_and_a_namesake_is_asked_about(server, tab, tmp_path):
    assignment = Assignment(server)
    assignment.open(tab)
    tab.keys("c")
    tab.sees("Alva Berg", "latest")
    tab.press("Klassen")
    tab.press("Lägg till uppsatser")
    (late := tmp_path / "Alva Berg.txt").write_text(
        "Alva Berg skriver här om rymden, raketer och månen.", "utf-8"
    )
    tab.upload("files", late)
    tab.sees("Välj först elev för 1 text", "found")
    tab.check_manners()
    tab.press("Klassen")
    tab.press("Dölj namnen")
    tab.misses("Alva")
    for step, part in [
        ("Se över och lägg till dem", "found"),
        ("Bedöm", "prose"),
        ("Sammanställning", "distribution"),
    ]:
        tab.press(step)
        tab.find(f'//*[@id="{part}"]')
        assert "Alva" not in tab.evaluate(ALL_THAT_SHOWS)
    tab.press("Klassen")
    tab.press("Se över och lägg till dem")
    tab.choose("Elev, rad 1", "En ny elev")
    tab.press("Lägg till 1 uppsats")
    tab.sees("1 av 4 bedömda", "tally")


def test_a_scale_is_changed_under_grades_only_if_she_agrees(server, tab):
    assignment = Assignment(server, scale="1-5")
    assignment.open(tab)
    tab.keys("4")
    tab.press("Inställningar")
    tab.press("Byt skala")
    tab.choose("Betygsskala", "1–10")
    tab.press("Spara")
    tab.sees("Är du säker?", "question")
    tab.check_manners()
    tab.press("Ändra ändå")
    tab.sees("9, 10", "about")
    tab.press("Klassen")
    tab.press("Bo Lind")
    tab.type_without_pause("10")
    tab.is_saved()
    assert assignment.stored("grade") == ["4", "10", ""]
    tab.keys(("Control+z",))
    tab.sees("Gör om", "latest")
    assert assignment.stored("grade") == ["4", "", ""]


def test_marking_by_keyboard_on_a_phone_in_english_with_markup_that_stays_text(server, tab):
    tab.visit(server.url, size=PHONE)
    tab.choose("Betygsskala", "Annan skala")
    tab.fill("Skalans steg", "U")
    tab.keys(("Enter",))
    tab.sees("Skriv skalans steg")
    tab.press("English")
    tab.misses("Skriv skalans steg")
    tab.fill("The scale's grades", "0-40")
    tab.keys(("Enter",))
    tab.fill("The pupil's name", MARKUP)
    tab.fill(
        "The essay's text", f"😀 Hon gick till skolann och skrev {MARKUP} på tavlan.\n\nSedan gick hon hem."
    )
    tab.keys(("Tab",), ("Enter",))
    tab.press("To the class")
    tab.check_manners()
    tab.press(MARKUP)
    tab.sees(MARKUP, "prose")
    tab.type_without_pause("15")
    assert tab.find(labelled("0–40")).input_value() == "15"

    tab.find('//*[.="skolann"][@role="button"]').press("Enter")
    tab.check_manners()
    tab.press("Remove the mark")
    tab.press("Removed language marks (1)")
    tab.press("Restore: “skolann”")
    tab.find('//*[.="skolann"][@role="button"]')
    tab.press("Mark of your own")
    tab.keys("gick")
    tab.find(labelled("Which place?")).select_option(index=1)
    tab.press("Language")
    tab.fill("Correction (optional)", "sprang")
    tab.check_manners()
    tab.keys(("Enter",))
    tab.find('//*[@id="prose"]/p[2]/*[contains(@class, "own")][.="gick"]')
    tab.evaluate(SELECT_FIRST_WORD)
    tab.press("Mark")
    tab.press("Praise")
    tab.press("Save")
    tab.find('//*[@id="prose"]/p[1]/*[contains(@class, "praise")][.="Hon"]')
    assert tab.page.locator("main img").count() == 0
    for step in ("Summary", "Feedback and export", "Co-grading", "Settings"):
        tab.press(step)
        tab.check_manners()


def test_a_photographed_essay_is_shown_and_graded(server, tab):
    Image.new("RGB", (400, 600), "white").save(photo := io.BytesIO(), "JPEG")
    assignment = Assignment(server, {"Alva Berg.jpg": photo.getvalue()})
    assignment.open(tab, None)
    tab.press("Alva Berg")
    assert (
        tab.find('//*[@class="pictures"]/img').evaluate(
            "image => image.decode().then(() => image.naturalWidth)"
        )
        == 400
    )
    tab.keys("e")
    tab.is_saved()
    assert assignment.stored("grade") == ["E"]


def test_what_the_first_release_kept_comes_back_and_is_erased_with_the_key(server, tab):
    tab.visit(server.link)
    assert "token" not in tab.page.url
    kept = {"task": "Den gamla uppgiften", "essays": [{"id": "Åsa", "text": "Hon läser 😀."}]}
    tab.page.evaluate("key => localStorage.setItem(key, 'VG')", RELEASED_GRADE_KEY)
    tab.page.evaluate("kept => sessionStorage.setItem('betyg.class.1', kept)", json.dumps(kept))
    tab.reload()
    tab.sees("1 av 1 bedömda")
    drop = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'Åsa.txt')); return d; }"
    tab.page.dispatch_event("h1", "drop", {"dataTransfer": tab.page.evaluate_handle(drop, "Hon läser 😀.")})
    tab.press("Lägg till 1 uppsats")
    tab.find('//*[@aria-label="Ditt betyg för Åsa: VG"]')

    key = tab.evaluate("localStorage.getItem('betyg.key')")
    tab.press("Säkerhetskopior och radering")
    tab.press("Radera allt")
    tab.press("Radera allt")
    tab.sees("Allt är raderat")
    stored = tab.evaluate("({ ...localStorage, ...sessionStorage })")
    assert stored.pop("betyg.key") != key
    assert stored in ({}, {"betyg.typed": "{}"})


def test_an_essay_is_shown_as_written_with_its_sources_and_beside_an_example(server, tab):
    assignment = Assignment(
        server, {"Alva Berg.html": SOURCED.encode(), "Bo Lind.txt": TEXTS["Bo Lind"].encode()}
    )
    assignment.open(tab, None)
    tab.press("Inställningar")
    tab.press("Lägg till en källtext")
    tab.fill("Text", SOURCE)
    tab.press("Lägg till")
    tab.sees("Källtext 1", "source-texts")
    tab.press("Lägg till en exempeltext")
    tab.fill("Text", TEXTS["Cecilia Åström"])
    tab.choose("Textens betyg", "E")
    tab.press("Lägg till")
    tab.sees("E Exempeltext", "example-texts")
    tab.press("Klassen")
    tab.press("Alva Berg")
    tab.find('//*[@id="prose"][h2="Sömn och skola"][p[contains(@class, "line-list_item")]]')
    tab.find('//*[contains(@class, "as-emphasis")][.="verkligen"]')
    tab.click('//*[@id="sources"]/summary')
    tab.sees("är citat", "sources")
    tab.sees("Lindqvist", "sources")
    tab.find('//*[@id="sources"]//div[p="Källtext 1"][contains(blockquote, "Tonåringars inre klocka")]')
    tab.press("Fler val")
    tab.check_manners()
    tab.press("Läs bredvid en exempeltext")
    tab.press("Exempeltext")
    tab.sees(TEXTS["Cecilia Åström"])
    tab.sees("0 av 2 bedömda", "tally")
    tab.check_manners()


def test_a_pasted_rubric_and_a_saved_comment_that_is_edited_where_it_is_used(server, tab):
    assignment = Assignment(server)
    assignment.open(tab)
    tab.fill(COMMENT, "Hej Alva. Dela upp texten i stycken.")
    tab.press("Spara till nästa gång")
    tab.is_saved()
    tab.press("Nästa uppsats")
    tab.sees("Bo Lind", "title")
    tab.keys("k", "sty")
    tab.check_manners()
    tab.keys(("Enter",), "Bra!")
    tab.press("Inställningar")
    tab.press("Ändra: Dela upp texten i stycken.")
    tab.fill("Kommentar", "Gör fler stycken.")
    tab.sees("de 2 ställen", "dialog")
    tab.press("Spara")
    tab.sees("Gör fler stycken.", "bank")
    assert assignment.stored("comment") == ["Hej Alva. Gör fler stycken.", "Gör fler stycken. Bra!", ""]

    tab.press("Lägg till en matris")
    tab.find(labelled("Klistra in en tabell från Word eller Excel")).evaluate(PASTE, WORD_TABLE)
    tab.press("Spara matrisen")
    tab.sees("Tes", "rubrics")
    tab.press("Bedöm")
    tab.press("Matris")
    tab.press("Visa hela matrisen")
    tab.press("Tesen är tydlig.")
    tab.check_manners()
    tab.press("Stäng")
    tab.sees("Tesen är tydlig.", "grade-panel")
    tab.press("Inställningar")
    tab.click('//*[@id="rubrics"]//button[.="Ta bort"]')
    tab.sees("Är du säker?", "question")


def test_pupils_are_merged_and_a_class_is_erased_when_its_date_has_passed(server, tab):
    Assignment(server).open(tab, None)
    tab.press("9A")
    tab.press("Lägg till elever")
    tab.fill("Namn, ett på varje rad", "Cissi Å")
    tab.press("Lägg till eleverna")
    tab.press("Cissi Å")
    tab.press("Slå ihop")
    tab.choose("Cissi Å är samma elev som", "Cecilia Åström")
    tab.press("Slå ihop")
    tab.sees("Kallas också: Cissi Å", "record")
    tab.press("Räkna inte med stavningen för den här eleven")
    tab.click('//a[@class="back"]')
    tab.fill("Påminn mig om att radera efter", "2020-06-30")
    tab.press("betyg")
    tab.sees("9A ska raderas efter 30 juni 2020")
    tab.check_manners()
    tab.press("Radera klassen eller ändra datumet")
    tab.press("Radera klassen för gott")
    tab.press("Radera för gott")
    tab.sees("Bedöm en klass uppsatser", "title")


def test_the_encoder_is_offered_and_cancelled_without_a_download_here(server, tab):
    encoder, answers = {"state": "offer", "name": "modellen", "megabytes": 300, "share": 0.4, "text": ""}, []

    def with_encoder(route):
        overview = route.fetch().json()
        overview["setup"]["encoder"] = encoder
        route.fulfill(json=overview)

    def answer(route):
        answers.append(route.request.post_data_json["wanted"])
        encoder["state"] = "downloading" if answers[-1] else "off"
        route.fulfill(json={"change": None, "notices": []})

    Assignment(server).open(tab, None)
    tab.page.route("**/workspace/overview*", with_encoder)
    tab.page.route("**/workspace/encoder", answer)
    tab.reload()
    tab.sees("300 MB", "encoder")
    tab.press("Hämta modellen")
    tab.find('//*[@id="encoder"]//progress[@value="0.4"]')
    tab.check_manners()
    tab.press("Avbryt")
    tab.misses("Språkmodell")
    tab.page.unroute_all(behavior="ignoreErrors")
    assert answers == [True, False]

    tab.press("Säkerhetskopior och radering")
    tab.press("Ge betygsförslag")
    tab.check_manners()
    tab.page.go_back()
    tab.sees("Alva Berg", "essays")
    tab.misses("Förslag", "essays")
