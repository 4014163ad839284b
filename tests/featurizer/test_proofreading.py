"""What a pupil reads in the shipped Swedish pack's findings. All sentences here are model-written."""

import pytest

from featurizer.annotator import Annotator
from featurizer.checker import check
from featurizer.checker.rules import rulebook
from featurizer.pack import load_pack

SV, EN = load_pack("sv"), load_pack("en")


def findings(text):
    return check(Annotator(SV).annotate(text), SV, suggest=True)


def marks(text):
    """Each finding's words, rule and first suggestion."""
    return [(text[one.start : one.end], one.rule, *one.suggestions[:1]) for one in findings(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Antalet läsare har minskat, därför behövs fler bibliotekarier.", (",", "comma_splice", ".")),
        ("Filmen var lång, jag somnade efter en timme.", (",", "comma_splice", ".")),
        ("Mormor och sin syster stod där.", ("sin", "reflexive_possessive", "hennes")),
        ("Han tog av sig hans jacka.", ("hans", "reflexive_possessive", "sin")),
        ("De regnar idag.", ("De", "de_det", "Det")),
        ("Dem kommer i morgon.", ("Dem", "de_dem", "De")),
        ("Vi måste försöka och lita på dem.", ("och", "och_att", "att")),
        ("Man ska inte vara rädd för och fråga.", ("och", "och_att", "att")),
        ("Jag frågade honom vart han hade lärt sig simma.", ("vart", "var_vart", "var")),
        ("Hon tog sin väska och springer till bussen.", ("springer", "tense_shift", "sprang")),
        ("Vi har köpt ett hus. Den ligger vid sjön.", ("Den", "pronoun_reference", "Det")),
        ("Jag har skrivigt ett brev.", ("skrivigt", "spelling", "skrivit")),
        ("Har du sett nån buss?", ("nån", "spoken_form", "någon")),
        ("Han flyger till thailand varje år.", ("thailand", "name_capital", "Thailand")),
        ("Vi åker hem i Juli.", ("Juli", "needless_capital", "juli")),
        ("Vi gjorde ett grupp arbete.", ("grupp arbete", "split_compound", "grupparbete")),
        ("Vi sparar till en klass resa.", ("klass resa", "split_compound", "klassresa")),
        ("Han kom endå.", ("endå", "spelling", "ändå")),
        ("Det var en dålig ide.", ("ide", "confused_word", "idé")),
    ],
)
def test_an_error_is_named_and_mended_and_nothing_beside_it_is_marked(text, expected):
    assert marks(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Jag förstod i efterhand att hon hade rätt.",
        "En familj som har ont om pengar kan inte köpa en ny roman.",
        "Vattnet var kallt, men han hoppade i direkt.",
        "Han hoppade i direkt.",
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
    ],
)
def test_correct_text_gets_no_mark(text):
    assert marks(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dem gör ju ingeting.", ["De", "ingenting"]),
        ("Dom har en jätte stor hus.", ["De", "ett", "jättestor"]),
        ("Vi skulle bada men de var för kalt.", ["det", "kallt"]),
    ],
)
def test_an_error_does_not_hide_its_neighbour(text, expected):
    assert [one.suggestions[0] for one in findings(text)] == expected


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
        ("Mormor och sin syster stod där.", "certain"),
        ("Han tog av sig hans jacka.", "doubt"),
        ("Jag har skrivigt ett brev.", "certain"),
        ("Vi såg en flurpsnok i skogen.", "doubt"),
    ],
)
def test_what_may_be_right_is_a_doubt(text, certainty):
    assert [one.certainty for one in findings(text)] == [certainty]


@pytest.mark.parametrize(("pack", "example"), [(SV, "Exempel:"), (EN, "Example:")])
def test_each_rule_is_told_with_an_example(pack, example):
    lacking = [
        rule.key for rule in rulebook(pack).rules if example not in rule.explanations[pack.language].message
    ]
    assert [key for key in lacking if not key.startswith(("spelling", "confused_word/"))] == []


def test_a_misspelling_is_told_with_its_spelling_rule():
    (finding,) = findings("Jag kännde mig trött.")
    assert "M och n" in finding.message


def test_a_weak_doubt_is_dropped_for_a_writer_who_gets_the_word_right_elsewhere():
    habit = "Det är sant att det regnar. " * 8
    text = "De kan också hämtas på posten. "
    assert marks(text) == [("De", "de_det", "Det")]
    assert marks(text + habit) == []
    assert marks("De regnar idag. " + habit) == [("De", "de_det", "Det")]
