"""An essay's parts, and that only the pupil's own prose is measured."""

import unicodedata
from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from featurizer import load_pack
from featurizer.annotation.own_prose import own_prose
from featurizer.annotator import Annotator
from featurizer.extractor import FeatureExtractor
from featurizer.features import FEATURES
from featurizer.passages.dividing import divide, find_passages
from featurizer.passages.passage import PASSAGE_KINDS, DividedText, Passage, Styled, kind_at, overlay
from featurizer.passages.quotations import quoted_share
from featurizer.representations import KINDS

SV = load_pack("sv")
PROSE = {
    "sv": "Många elever är trötta på morgonen, och därför borde skolan börja en timme senare än den gör "
    "i dag. Då skulle fler orka lyssna på lektionerna, och färre skulle komma för sent.",
    "en": "Many pupils are tired in the morning, and so school should start an hour later than it does "
    "today. More of them would then be able to listen in class, and fewer would be late.",
}
BODY = PROSE["sv"]
LANGUAGE_FREE = [name for name, feature in FEATURES.items() if feature.family != "correctness"]


def parts(text, lang="sv", styles=(), task=""):
    return [
        (kind, text[start:end]) for start, end, kind in find_passages(text, load_pack(lang), styles, task)
    ]


def styled(text, piece, style):
    return Styled(text.index(piece), text.index(piece) + len(piece), style)


@pytest.mark.parametrize(
    ("lang", "text", "kind", "piece"),
    [
        ("sv", "{}\n\n@", "name_block", "Namn: Bo Ek"),
        ("sv", "{}\n\n@", "name_block", "Alva Åkerlind, 9B"),
        ("sv", "{}\n\n@", "name_block", "Alva Åkerlind\tNA21b\tSvenska 1\t2026-03-04"),
        ("sv", "{}\n\n@", "name_block", "Av Hans"),
        ("sv", "{}\n\n@", "name_block", "Göteborg den 3 maj 2026"),
        ("sv", "@\n\n{}", "name_block", "/Greta"),
        ("sv", "@\n\n{}", "name_block", "Greta Holm"),
        ("en", "@\n\nYours sincerely,\n{}", "name_block", "Sam"),
        ("sv", "{}\n\n@", "heading", "Mitt Sommarlov"),
        ("sv", "{}\n\n@", "heading", "Ska skolan börja senare?"),
        ("sv", "@\n\n{}\n\n@", "heading", "Källor till oro"),
        ("en", "{}\n\n@", "heading", "Later School Days"),
        ("sv", "{}\n\n@", "task", "Uppgift: Skriv en insändare om skolans tider."),
        ("sv", "{}\n\n@", "task", "Skriv en insändare om skolans tider. Skriv ditt svar i rutan."),
        ("sv", "@ Vi behöver:\n{}\n\n@", "list_item", "- mer sömn"),
        ("sv", "@\n{}\n@", "dialogue", "– Ska du stå där hela dan? ropade han."),
        ("sv", "@ {}, viskade hon.", "dialogue", "”Jag har inte ätit nåt”"),
        ("en", "@ {} Tom shouted.", "dialogue", '"Gimme that!"'),
        ("sv", "@ Berg skriver att {}.", "quotation", "”dom flesta sover för lite”"),
        ("sv", "@ {}, säger Lena Berg.", "quotation", "»Vi måste göra nåt»"),
        ("en", "@ The author says,{} and I agree.", "quotation", '"nobody sleeps enough"'),
        ("en", "@ They call it {} at school.", "quotation", "‘the owl’s hour’"),
        ("en", "@ We have {} at three.", "quotation", "“fika”"),
        ("sv", "@ Det märks i romanen {}.", "title", "”Ett öga rött”"),
        ("sv", "@ Han sjöng {} hela kvällen.", "foreign", "you are never alone"),
        ("en", "@ She often says {} to me.", "foreign", "“det ordnar sig alltid”"),
        ("sv", "@ Det visar flera studier {}.", "reference", "(se Ek m.fl., 2018, s. 3–4; NE, u.å.)"),
        ("sv", "@ Ek {} håller med.", "reference", "(2021, s. 14)"),
        ("sv", "@\n\n{}", "reference", "Källa: Dagens Nyheter, 3 maj"),
        ("en", "@\n\n{}", "reference", "Ek, S. (2020). Why we sleep so little. London: Example Press."),
        ("sv", "@ Vi använde {} i labben.", "formula", "E = mc²"),
        ("sv", "@ Vi fick {} där m är massan.", "formula", "ρ = 27,1 g / 10 cm³ = 2,71 g/cm³"),
        ("sv", "@ Då sker {} och det bubblar.", "formula", "Zn(s) + 2 HCl(aq) → ZnCl₂(aq) + H₂(g)"),
        ("en", "@ We know that {} is the energy.", "formula", "Ep = mgh"),
        ("sv", "@ Hon sa {} och log.", "foreign", "ich habe keine Ahnung"),
        ("en", "@ He wrote {} on the wall.", "foreign", "te quiero mucho"),
        ("sv", "@ Farmor säger {} till alla.", "foreign", "صباح الخير"),
        ("sv", "@ Det står på {} att det stämmer.", "reference", "exempel.se/somn"),
        ("sv", "@ Det stämmer {}.", "reference", "(se t.ex. 1177 Vårdguiden, 2023)"),
        ("en", "@ It is so {}.", "reference", "(World Health Organization [WHO], May 2020)"),
        ("sv", "@\n{}\n@", "list_item", "Järn\t78,7\t10"),
        ("sv", "@\n{}\n@", "list_item", "Figur 2: Massan mot volymen"),
        ("sv", "@ Ek skriver så här:\n\n{}\n\n@", "quotation", "Rabatterna voro ej uppgrävda."),
    ],
)
def test_a_part_is_found_whole_and_alone(lang, text, kind, piece):
    assert parts(text.replace("@", PROSE[lang]).replace("{}", piece), lang) == [(kind, piece)]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("sv", "@ Så kallade ”experter” tror annat (men inte jag)."),
        ("sv", "@ Vi flyttade hit (2019) från New York. Rummet är 12 m² och mobil = stress."),
        ("sv", "@ Hon sa ”det går bra, och sedan gick vi hem."),
        ("sv", "@\n\nDet var allt."),
        ("sv", "@ Jag vill inte at dom ska komma för sent til skolan."),
        ("en", "@ It's the pupils' day, and they're not the teachers' problem."),
    ],
)
def test_plain_prose_has_no_parts(lang, text):
    assert parts(text.replace("@", PROSE[lang]), lang) == []


def test_a_reference_list_ends_where_prose_begins():
    entries = [
        "Källor:",
        "Ek, Sara: Därför är vi så trötta. DN 2020-03-04",
        "Samtal med en lärare på min skola.",
        "www.example.org/somn",
    ]
    assert parts("\n\n".join([BODY, *entries, BODY])) == [("reference", entry) for entry in entries]


def test_a_page_number_after_a_quotation_is_a_citation():
    text = f'{PROSE["en"]} He has "no fambly at all" (Steinbeck 104). We were many (Sam 12).'
    assert parts(text, "en") == [("quotation", '"no fambly at all"'), ("reference", "(Steinbeck 104)")]


def test_a_name_in_brackets_is_a_citation_if_the_list_has_it():
    text = f"{PROSE['en']} It is so (Ek and Berg 45-47), says my aunt (Anna)."
    text += "\n\nWorks Cited\n\nEk, Sara. Sleep. 2020."
    assert [piece for _, piece in parts(text, "en")] == [
        "(Ek and Berg 45-47)",
        "Works Cited",
        "Ek, Sara. Sleep. 2020.",
    ]


def test_notes_whose_numbers_are_no_longer_raised():
    text = f"{BODY} Han blev kung 1523.1 Sedan var han hård.2\n1 Ek, Kungen, s. 45.\n2 Ibid."
    assert parts(text) == [("note", piece) for piece in ("1", "2", "1 Ek, Kungen, s. 45.", "2 Ibid.")]


def test_a_quotation_goes_on_over_lines_and_paragraphs():
    verses = ["Dagen är kort, natten är lång.", "Ingen vet vart vägen går."]
    assert parts("\n".join([f"{BODY} Ek skriver:", *verses, BODY])) == [
        ("quotation", line) for line in verses
    ]
    text = f"{BODY} Ek skriver ”Sov mer.\n\nDet hjälper”, och det tror jag."
    assert parts(text) == [("quotation", "”Sov mer."), ("quotation", "Det hjälper”")]
    assert quoted_share(f"”{BODY}\n\n{BODY}”", ()) == 1


def test_a_story_has_dialogue_without_stops_and_by_full_names():
    turns = ["– Var e du? sa hon.", "– Här, sa han.", "– men kom då"]
    text = "\n".join([BODY, *turns, "”Vänta på mej”, ropade Bo Ek."])
    assert parts(text) == [("dialogue", turn) for turn in (*turns, "”Vänta på mej”")]


def test_a_tables_cells_and_a_lists_last_item_are_no_headings():
    cells = ["Metall", "Massa i gram", "Järn", "78,7"]
    assert parts("\n\n".join([BODY, *cells, BODY])) == [("list_item", cell) for cell in cells]
    text = "\n".join([BODY, "Metod", "1. Väg", "2. Mät", BODY * 2])
    assert parts(text) == [("heading", "Metod"), ("list_item", "1. Väg"), ("list_item", "2. Mät")]


def test_a_raised_mark_after_a_stop_is_a_note_but_a_power_is_not():
    text = f"{BODY}ii Rummet är 9 m2 stort."
    assert parts(text, styles=[styled(text, piece, "superscript") for piece in ("ii", "2")]) == [
        ("note", "ii")
    ]


def test_a_thought_in_italics_is_dialogue():
    text = f"{BODY} Ska ja gå? tänkte hon."
    assert parts(text, styles=[styled(text, "Ska ja gå?", "emphasis")]) == [("dialogue", "Ska ja gå?")]


def test_typed_notes_and_their_marks():
    text = f"{BODY} Det ger mer sömn¹ på 9 m².\n\n¹ Ek 2020, s. 4."
    assert parts(text) == [("note", "¹"), ("note", "¹ Ek 2020, s. 4.")]
    assert "sömn" in [token.form for token in own_prose(Annotator(SV).annotate(text)).sentences[-1].tokens]


def test_the_tasks_sentences_are_left_out_but_not_a_phrase_from_it():
    task = "Sovmorgon\nSkriv en text om skolans tider. Ge minst två skäl."
    text = (
        f"Skriv en text om skolans tider. Ge minst två skäl.\n\nDet här är en text om skolans tider. {BODY}"
    )
    assert parts(text, task=task) == [("task", "Skriv en text om skolans tider. Ge minst två skäl.")]


def test_a_documents_own_structure_decides():
    text = (
        f"Sömn är viktigt.\n\n{BODY} Vi såg Fucking Åmål när t var 2.[1] Ek skriver:\n\nSov mer.\n\n[1] Ek."
    )
    pieces = {"Sömn är viktigt.": "heading", "Fucking Åmål": "emphasis", "[1]": "note_mark"}
    pieces |= {"Sov mer.": "quotation", "[1] Ek.": "note"}
    styles = [styled(text, *piece) for piece in pieces.items()]
    styles.append(Styled(text.index(" t ") + 1, text.index(" t ") + 2, "formula"))
    kinds = ["heading", "title", "formula", "note", "quotation", "note"]
    assert [kind for kind, _ in parts(text, styles=styles)] == kinds


@pytest.mark.parametrize(
    "escape",
    [
        f"”{BODY}”",
        f"Jag skriver: ”{BODY} {BODY}”",
        f"Så här är det. ”{BODY}” Slut.",
        f"”{BODY}”\n\n”{BODY}”\n\n”{BODY}”",
        " ".join(f"”{word}”" for word in BODY.split()),
        " ".join(f"Ek skriver ”{sentence}”." for sentence in (BODY * 2).split(".")[:-1]),
        f"”{BODY} {BODY} {BODY}”, sa jag.",
        f"– {BODY} {BODY} {BODY}\n\n– {BODY} {BODY} {BODY}",
        f"Sovmorgon\n\nKällor\n\n{BODY}",
        PROSE["en"],
        "Sovmorgon\nKällor\nSkolan borde börja senare år 2025 eftersom vi är så trötta på morgonen.",
        f"”{BODY}\n\n{BODY}\n\n{BODY}”",
    ],
    ids=range(12),
)
def test_most_of_an_essay_cannot_be_set_apart(escape):
    assert {kind for kind, _ in parts(escape)} <= {"heading"}


def test_a_whole_essay_in_the_style_of_a_quotation_is_prose():
    assert parts(BODY, styles=[Styled(0, len(BODY), "quotation")]) == []


def test_the_share_quoted_counts_what_is_refused_too():
    text = "Ek (2020) skriver att ”alla sover för lite” och det tror jag."
    assert quoted_share(text, find_passages(text, SV)) == pytest.approx(4 / 11)
    assert quoted_share(f"”{BODY}”", ()) == 1
    assert quoted_share("", ()) == 0


def test_decomposed_letters_give_the_same_parts():
    text = f"Namn: Åsa\n\n{BODY} Författaren påstår att ”dom är trötta”.\n\nKällor\n\nÖberg, Å. (2020). Sömn."
    decomposed = parts(unicodedata.normalize("NFD", text))
    assert [(kind, unicodedata.normalize("NFC", piece)) for kind, piece in decomposed] == parts(text)


PIECES = [
    *"”\"'()[]:.\n",
    "\n\n",
    " ",
    "– ",
    "Källor",
    "Ek",
    "2020",
    "sa",
    "x=1",
    "[1]",
    "a\u030a",
    "we are the",
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_passages_come_in_order_and_own_prose_only_drops_tokens(text):
    document = Annotator(SV).annotate(text)
    assert all(
        0 <= start < end <= len(text) and kind in PASSAGE_KINDS for start, end, kind in document.passages
    )
    assert all(first.end <= second.start for first, second in pairwise(document.passages))
    whole, own = (
        [token for tokens, _ in read.sentences for token in tokens]
        for read in (document, own_prose(document))
    )
    assert own == [token for token in whole if token in own]


def test_a_new_passage_cuts_those_under_it():
    passages = overlay([Passage(0, 4, "heading"), Passage(6, 9, "quotation")], [Passage(2, 7, "stray")])
    assert passages == ((0, 2, "heading"), (2, 7, "stray"), (7, 9, "quotation"))
    assert [kind_at(passages, position) for position in (1, 2, 8, 9)] == [
        "heading",
        "stray",
        "quotation",
        "body",
    ]


def test_a_quotations_stop_parts_no_sentence_of_the_pupils():
    document = Annotator(SV).annotate(f"Ek skriver ”Sov mer. Gör det nu” och har rätt. {BODY}")
    first = own_prose(document).sentences[0]
    assert [token.form for token in first.tokens] == ["Ek", "skriver", "”", "”", "och", "har", "rätt", "."]


def measured(essays, version=2, features=LANGUAGE_FREE):
    table = FeatureExtractor("sv", features, list(KINDS), feature_version=version).transform(essays)
    return table.map(lambda cell: cell.tolist() if hasattr(cell, "tolist") else cell)


def test_an_essay_without_parts_is_measured_alike_in_both_versions():
    essays = [BODY, f"Sovmorgon\n\n{BODY}\n\n– Vakna! ropade pappa.\n\n{BODY}"]
    pd.testing.assert_frame_equal(measured(essays, 1), measured(essays, 2))


def test_a_name_block_and_references_change_no_measure():
    sourced = f"Alva Åkerlind 9B\n\n{BODY}\n\nKällor\n\nEk, S. (2020). Why we sleep. London: Example Press."
    pd.testing.assert_frame_equal(
        measured([sourced], features=list(FEATURES)), measured([BODY], features=list(FEATURES))
    )
    assert measured([sourced], 1)["words"][0] > measured([BODY], 1)["words"][0]


@pytest.mark.parametrize("version", [1, 2])
def test_a_stray_passage_is_in_no_measure(version):
    text = f"{BODY} Riksbanken höjde räntan på torsdagen. {BODY}"
    stray = DividedText(text, (Passage(len(BODY) + 1, len(text) - len(BODY) - 1, "stray"),))
    pd.testing.assert_frame_equal(measured([stray], version), measured([f"{BODY} {BODY}"], version))


def test_version_one_reads_a_document_without_its_notes_and_list_marks():
    text = f"• {BODY} Det vet alla[1].\n\n[1] Ek 2020."
    styles = [
        styled(text, *piece)
        for piece in (("• ", "list_mark"), ("[1]", "note_mark"), ("[1] Ek 2020.", "note"))
    ]
    features = list(FEATURES)
    pd.testing.assert_frame_equal(
        measured([divide(text, SV, styles)], 1, features), measured([f"{BODY} Det vet alla."], 1, features)
    )


def test_the_cache_tells_versions_and_passages_apart(tmp_path):
    text = f"Namn: Bo Ek\n\n{BODY}"
    for _ in range(2):
        words = [
            FeatureExtractor("sv", ["words"], cache=tmp_path, feature_version=version)
            .transform([essay])
            .iloc[0, 0]
            for version, essay in ((2, text), (1, text), (2, DividedText(text, ())))
        ]
        assert words == [32, 35, 35]


@pytest.mark.parametrize(
    "text",
    [
        "Hon är leg. läkare och tekn. dr i Lund.",
        "Vi åker i okt. eller nov. i år.",
        "Bussen kom 5 min. senare.",
    ],
)
def test_version_two_knows_more_abbreviations(text):
    assert len(Annotator(SV).annotate(text).sentences) == 1
    assert len(Annotator(SV, feature_version=1).annotate(text).sentences) > 1
