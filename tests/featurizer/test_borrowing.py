"""What isn't her own: sources that she follows or doesn't list, classmates' text, and a chatbot's."""

import pytest

from featurizer import load_pack
from featurizer.passages.borrowing import borrowed_passages, shared_passages, shared_task
from featurizer.passages.chatbot import chatbot_traces
from featurizer.passages.citations import unmatched_citations
from featurizer.passages.dividing import divide, find_passages

SV = load_pack("sv")
BORROWED = (
    "Tonåringar som sover mindre än sju timmar per natt får svårare att minnas vad de har lärt sig, "
    "och de blir oftare sjuka under vintern"
)
SOURCE = f"En ny rapport kom i veckan. {BORROWED}. Forskarna vill att skolan ska börja senare."
OWN = [
    "Jag vaknar alltid trött, fast jag lägger mig tidigt och stänger av telefonen när vi har ätit middag "
    "och diskat färdigt tillsammans.",
    "Min bror spelar dator halva natten, och på morgonen måste pappa ropa fem gånger innan han "
    "äntligen kliver upp ur sin varma säng.",
    "Bussen går kvart över sju, så den som bor på landet hinner knappt äta frukost innan det är dags "
    "att springa ner till vägen.",
    "Lärarna säger att första lektionen är tystast, men det beror nog bara på att ingen av oss har "
    "vaknat på riktigt ännu då.",
]


@pytest.mark.parametrize(
    "written",
    [BORROWED, BORROWED.replace("mindre", "färre").replace("minnas", "komma ihåg").replace("oftare ", "")],
    ids=["verbatim", "reworded"],
)
def test_a_passage_is_shown_beside_its_source(written):
    essay = f"{OWN[0]} {written}. {OWN[1]}"
    [found] = borrowed_passages(divide(essay, SV), [OWN[2], SOURCE])
    assert (essay[found.start : found.end], found.source) == (written, 1)
    assert SOURCE[found.source_start : found.source_end] == BORROWED


@pytest.mark.parametrize(
    "essay",
    [
        f"{OWN[0]} Rapporten menar att ”{BORROWED}”. {OWN[1]}",
        f"”{BORROWED}.”",
        "Enligt rapporten blir minnet sämre hos tonåringar som sover mindre än sju timmar.",
        "",
    ],
)
def test_a_quotation_or_a_phrase_is_no_borrowing(essay):
    assert borrowed_passages(divide(essay, SV), [SOURCE, ""]) == []


def test_two_classmates_each_see_what_they_share():
    texts = [f"{OWN[0]} {BORROWED}.", OWN[1], f"{BORROWED}. {OWN[2]}", ""]
    first, second, third, empty = shared_passages([divide(text, SV) for text in texts])
    assert (second, empty) == ([], [])
    assert third == [(0, len(BORROWED), 0, len(OWN[0]) + 1, len(texts[0]) - 1)]
    assert first == [(len(OWN[0]) + 1, len(texts[0]) - 1, 2, 0, len(BORROWED))]


def test_a_templates_lines_are_the_task_but_a_copied_essay_is_not():
    task = "Skriv en insändare om skolans tider."
    assert shared_task([f"{task}\n\n{answer}" for answer in OWN]) == task
    assert shared_task([f"{name}\n\n{OWN[0]}" for name in ("Alva", "Bo", "Greta", "Hans")]) == ""


def unmatched(text):
    return [
        [text[start:end] for start, end, _ in found]
        for found in unmatched_citations(text, find_passages(text, SV), SV)
    ]


def test_citations_and_entries_that_lack_each_other():
    entries = [
        "Ek, S. & Holm, K. (2020). Sömn. Lund: Exempel.",
        "Lind, M. (2018). Skärmar. Lund: Exempel.",
        "Nationalencyklopedin (u.å.). Dygnsrytm.",
        "Öberg, Å. (2017). Trött. Lund: Exempel.",
        "Åkerlind, A. (2015). Natt. Lund: Exempel.",
    ]
    text = (
        "Ek och Holm (2020, s. 4) vet varför (ibid.). Andra håller med (Berg, 2019; NE, u.å.). Linds (2021) "
        "studie är nyast. I sin bok skriver Åsa Öberg samma sak.\n\nKällor\n\n" + "\n\n".join(entries)
    )
    assert unmatched(text) == [["Berg, 2019", "Linds (2021)"], [entries[1], entries[4]]]


def test_numbered_citations():
    text = f"{OWN[0]} Det vet vi [1], och mer än så [3].\n\nReferenser\n\n"
    text += "[1] Ek S. Sömn. 2020.\n\n[2] Lind M. Natt. 2018."
    assert unmatched(text) == [["[3]"], ["[2] Lind M. Natt. 2018."]]


@pytest.mark.parametrize(
    ("kind", "trace"),
    [
        ("offer", "Vill du att jag kortar texten till 300 ord?"),
        ("offer", "Let me know if you'd like a shorter version!"),
        ("preamble", "Självklart! Här kommer en insändare om sömn:"),
        ("self_description", "Som en AI-språkmodell har jag inga egna åsikter."),
        ("placeholder", "[Ditt namn]"),
        ("source_mark", ":contentReference[oaicite:2]{index=2}"),
    ],
)
def test_a_chatbots_trace_is_quoted_whole(kind, trace):
    text = f"{OWN[0]}\n\n{trace}\n\n{OWN[1]}"
    assert [(found.kind, text[found.start : found.end]) for found in chatbot_traces(text, SV)] == [
        (kind, trace)
    ]


def test_markdown_counts_from_two_marks():
    assert chatbot_traces(f"Det är **viktigt**. {OWN[0]}", SV) == []
    assert [trace.kind for trace in chatbot_traces("## Sömn\n\nDet är **viktigt**.", SV)] == ["markdown"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "Vill du att jag gör läxorna åt dig? Det frågade aldrig min bror.",
        f"{OWN[0]} Roboten skrev ”Som en AI-modell kan jag inte sova” när vi frågade.",
    ],
)
def test_a_pupils_own_question_or_quotation_is_no_trace(text):
    assert chatbot_traces(text, SV, find_passages(text, SV)) == []
