"""What a pupil reads in the shipped packs' findings. All sentences here are model-written."""

import re
from pathlib import Path

import pytest

from featurizer.annotator import Annotator
from featurizer.checker import check
from featurizer.checker.rules import rulebook
from featurizer.features.essay import Essay
from featurizer.pack import load_pack

SV, EN = load_pack("sv"), load_pack("en")


def findings(text, pack=SV):
    return check(Annotator(pack).annotate(text), pack, suggest=True)


def marks(text, pack=SV):
    """Each finding's words, rule and first suggestion."""
    return [(text[mark.start : mark.end], mark.rule, *mark.suggestions[:1]) for mark in findings(text, pack)]


def corrected(text, pack):
    for mark in reversed(findings(text, pack)):
        text = text[: mark.start] + mark.suggestions[0] + text[mark.end :]
    return text


def test_no_sentence_here_is_one_of_the_rules_own_examples():
    source = Path(__file__).read_text(encoding="utf-8")
    examples = [
        text for pack in (SV, EN) for rule in rulebook(pack).rules for text in rule.wrong + rule.right
    ]
    written = [re.sub(r"\[(.+?)(?: -> .*)?\]", r"\1", example) for example in examples]
    assert [text for text in written if f'"{text}"' in source] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Priset på mat har stigit, därför handlar många mindre.", (",", "comma_splice", ".")),
        ("Filmen var lång, jag somnade efter en timme.", (",", "comma_splice", ".")),
        ("Flickan och sin hund sprang ut.", ("sin", "reflexive_possessive", "hennes")),
        ("Hon borstade hennes tänder.", ("hennes", "reflexive_possessive", "sina")),
        ("De snöar mycket i fjällen.", ("De", "de_det", "Det")),
        ("Jag kan de.", ("de", "de_det", "det")),
        ("Dem kommer i morgon.", ("Dem", "de_dem", "De")),
        ("Hon tar våra mobiler och räknar dom.", ("dom", "spoken_form", "dem")),
        ("Man ska inte vara rädd för och fråga.", ("och", "och_att", "att")),
        ("Hon undrade vart jag hade köpt tröjan.", ("vart", "var_vart", "var")),
        ("Hon tog sin väska och springer ut.", ("springer", "tense_shift", "sprang")),
        ("Vi har fått ett bord. Den står i köket.", ("Den", "pronoun_reference", "Det")),
        ("Har du sett nån buss?", ("nån", "spoken_form", "någon")),
        ("Min kusin bor i portugal sedan i fjol.", ("portugal", "name_capital", "Portugal")),
        ("Vi åker hem i Juli.", ("Juli", "needless_capital", "juli")),
        ("Vi gjorde ett grupp arbete.", ("grupp arbete", "split_compound", "grupparbete")),
        ("Han kom endå.", ("endå", "spelling", "ändå")),
        ("Hon blev så lessen.", ("lessen", "spelling", "ledsen")),
        ("Vilken bra ide!", ("ide", "confused_word", "idé")),
        ("Vi bor i den här huset.", ("den", "determiner_agreement", "det")),
        ("Det går trettio elev i klassen.", ("elev", "noun_form", "elever")),
        ("Läraren hinner inte hjälper alla.", ("hjälper", "infinitive", "hjälpa")),
        ("Om ingen har mobil ingen kan jämföra.", ("ingen kan", "verb_second", "kan ingen")),
        ("Jag åt frukost och sedan jag gick till skolan.", ("jag gick", "verb_second", "gick jag")),
        ("Mobiler i skolan\n\nmånga elever har en egen mobil.", ("många", "sentence_capital", "Många")),
        ("Jag undrar varför är hon så tyst.", ("är hon", "subordinate_order", "hon är")),
        ("Han är lika snabb än sin bror.", ("än", "preposition", "som")),
        ("Det regnade. Vi stannade hemma , och det var skönt.", ("hemma ,", "spacing", "hemma,")),
    ],
)
def test_an_error_is_named_and_mended_and_nothing_beside_it_is_marked(text, expected):
    assert marks(text) == [expected]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("I think its too late now.", "I think it's too late now."),
        ("The boys forgot there bags.", "The boys forgot their bags."),
        ("I know your a good friend.", "I know you're a good friend."),
        ("My brother play hockey.", "My brother plays hockey."),
        ("She gave us some advices.", "She gave us some advice."),
        ("I am agree with her.", "I agree with her."),
        ("Yesterday we have played tennis.", "Yesterday we played tennis."),
        ("He has worked there since ten years.", "He has worked there for ten years."),
        ("We listened on the radio.", "We listened to the radio."),
        ("Our coach learned us a new trick.", "Our coach taught us a new trick."),
        ("Her dad is chef at a bank.", "Her dad is a manager at a bank."),
        ("Eventually you could ask a teacher.", "Perhaps you could ask a teacher."),
    ],
)
def test_english_as_swedish_pupils_write_it(written, meant):
    assert corrected(written, EN) == meant


@pytest.mark.parametrize(
    "text",
    [
        "Jag förstod i efterhand att hon hade rätt.",
        "En elev som har svårt med matte vill inte gå fram till tavlan.",
        "Vattnet var kallt, men han hoppade i direkt.",
        "Sista bussen",
        "Sista bussen\n\nJag sprang till hållplatsen. Bussen hade redan gått.",
        "Elever som inte läser får svårt i skolan.",
        "Den som inte vill behöver inte komma.",
        "Boken som vi har handlar om krig.",
        "Pojken som jag hade träffat på bussen var inte där.",
        "”Kom hit”, sa hon, ”vi måste gå.”",
        "Det är ju inte så konstigt, eller hur?",
        "Ju mer man läser, desto bättre blir man.",
        "Hej Sara!\nTack för ditt brev. Jag mår bra.\nKram Elin",
        "Jag har aldrig sett någon lyfta blicken så fort.",
        "Jag berättade att vi hade temavecka om miljön.",
        "Svaret var korrekt.",
    ],
)
def test_correct_text_gets_no_mark(text):
    assert marks(text) == []


@pytest.mark.parametrize(
    ("pack", "text"),
    [
        (SV, "– Stannar du? frågade Bo.\n– Asså jag vet inte. Jag vill oxå hem, sa Kim."),
        (EN, "“Whatcha doin' here?” Tom asked. “Maybe we shoulda stayed at home.”"),
    ],
)
def test_dialogue_may_be_colloquial(pack, text):
    assert marks(text, pack) == []


def test_the_shared_correct_texts_get_no_certain_mark_and_at_most_one_doubt(shared_data):
    files = sorted((shared_data.parent / "cases" / "correct").glob("*.txt"))
    assert files
    for file in files:
        pack = EN if file.stem.endswith("-en") else SV
        found = check(Annotator(pack).annotate(file.read_text("utf-8")), pack, vague=True)
        assert [mark.certainty for mark in found] in ([], ["doubt"]), file.name


def test_the_features_count_what_the_pupil_sees():
    text = "Påståendet var korrekt. Vi bor i en hus, och dem som bor där är snäll."
    document = Annotator(SV).annotate(text)
    assert [mark[:3] for mark in Essay(document, SV).findings] == [mark[:3] for mark in findings(text)]
    assert min(mark.start for mark in findings(text)) == text.index("en hus")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dem gör ju ingeting.", ["De", "ingenting"]),
        ("Dom har en jätte stor hus.", ["De", "ett", "jättestor"]),
        ("Vi skulle bada men de var för kalt.", ["det", "kallt"]),
    ],
)
def test_an_error_does_not_hide_its_neighbour(text, expected):
    assert [mark.suggestions[0] for mark in findings(text)] == expected


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("igentligen", "egentligen"), ("kännde", "kände"), ("stålt", "stolt"), ("villde", "ville"),
        ("sjönt", "skönt"), ("intresant", "intressant"), ("jälpa", "hjälpa"), ("stasjon", "station"),
    ],
)  # fmt: skip
def test_the_first_suggestion_goes_by_sound(written, meant):
    assert (written, "spelling", meant) in marks(f"Hon skrev {written} på tavlan.")


@pytest.mark.parametrize(
    ("text", "certainty"),
    [
        ("Flickan och sin hund sprang ut.", "certain"),
        ("Hon borstade hennes tänder.", "doubt"),
        ("Vi har drukigt kaffe.", "certain"),
        ("Det låg en glorpfisk på stranden.", "doubt"),
    ],
)
def test_what_may_be_right_is_a_doubt(text, certainty):
    assert [mark.certainty for mark in findings(text)] == [certainty]


def test_a_spelling_that_some_writers_choose_is_only_a_doubt_in_faultless_text():
    text = "Hon satte sej vid bordet. "
    assert [mark.certainty for mark in findings(text)] == ["certain"]
    assert [mark.certainty for mark in findings(text + "Solen sken och fåglarna sjöng. " * 20)] == ["doubt"]


@pytest.mark.parametrize(("pack", "example"), [(SV, "Exempel:"), (EN, "Example:")])
def test_each_rule_is_told_with_an_example(pack, example):
    lacking = [
        rule.key for rule in rulebook(pack).rules if example not in rule.explanations[pack.language].message
    ]
    assert [key for key in lacking if not key.startswith(("spelling", "confused_word/"))] == []


def test_each_english_rule_is_told_in_swedish_too():
    assert [rule.key for rule in rulebook(EN).rules if "sv" not in rule.explanations] == []


def test_a_misspelling_is_told_with_its_spelling_rule():
    (finding,) = findings("Jag kännde mig trött.")
    assert "M och n" in finding.message


def test_a_weak_doubt_is_dropped_for_a_writer_who_gets_the_word_right_elsewhere():
    habit = "Det är sant att det regnar. " * 8
    text = "De kan också hämtas på posten. "
    assert marks(text) == [("De", "de_det", "Det")]
    assert marks(text + habit) == []
    assert marks("De snöar i dag. " + habit) == [("De", "de_det", "Det")]
