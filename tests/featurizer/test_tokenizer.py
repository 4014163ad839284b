import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from featurizer.annotation.tokenizer import Tokenizer
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack, load_pack
from featurizer.passages.characters import clean

PROSE = (
    "Förra sommaren åkte vi till Gotland med färjan från Nynäshamn. Där träffade jag min kusin Anna, som "
    "bor i Visby. Hon är en 15-åring som läser barn- och ungdomsböcker, t.ex. böcker av Astrid Lindgren. "
    "Vi skickade e-post hem till mamma – men hon svarade aldrig. Sedan åkte vi hem igen."
)
TRICKY = st.lists(
    st.sampled_from(
        ["t.ex.", "Hon", "på", "a\u030a", "\xad", "\u200b", "-", "\n", "\r\n", " ", ".", "?", "”", "3", "ﬁ"]
    )
    | st.text(st.characters(), max_size=3)
    | st.characters(categories=["Cs", "Cc", "Cf", "Mn", "Zs"]),
    max_size=30,
).map("".join)


def shown(text, lang="sv", **options):
    """Tokens parted by |, sentences by a space and /, and paragraphs by a line break."""
    paragraphs = {}
    for tokens, paragraph in Tokenizer(load_pack(lang), **options).split(text):
        paragraphs.setdefault(paragraph, []).append("|".join(token.form for token in tokens))
    return "\n".join(" / ".join(sentences) for sentences in paragraphs.values())


@pytest.mark.parametrize(
    ("text", "sentences", "words"),
    [
        ("", 0, 0),
        ("  ", 0, 0),
        ("?!", 1, 0),
        ("Jag vet ... inte.", 1, 3),
        ("Hon kom på 3:e plats i EU:s tävling.", 1, 8),
        ("Vi läser t.o.m. fredag. Sedan vilar vi.", 2, 7),
        ("En 15-åring ville vara med i. Hon fick.", 2, 8),
    ],
)
def test_counts(text, sentences, words):
    found = Tokenizer(load_pack("sv")).split(text)
    assert len(found) == sentences
    assert sum(token.is_word for sentence in found for token in sentence.tokens) == words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bl.a. Anna kom, t.ex i går.", "Bl.a.|Anna|kom|,|t.ex|i|går|."),
        ("Vi åt t ex äpplen m m.", "Vi|åt|t ex|äpplen|m m|."),
        ("Äpplen, päron osv. Anna kom.", "Äpplen|,|päron|osv. / Anna|kom|."),
        ("Äpplen m.m. och päron.", "Äpplen|m.m.|och|päron|."),
        ("Se s. 12. Den är min. Hon gick.", "Se|s.|12|. / Den|är|min|. / Hon|gick|."),
        ("J. K. Rowling fick betyget A. Det var bra.", "J.|K.|Rowling|fick|betyget|A|. / Det|var|bra|."),
        ("S:t Erik såg tv:n:hon sov", "S:t|Erik|såg|tv:n|:|hon|sov"),
        ("barn- och ungdomsböcker - bra", "barn-|och|ungdomsböcker|-|bra"),
        ("Kl. 12.30 kom 10 000, 3,5 % av 1/2.", "Kl.|12.30|kom|10 000|,|3,5|%|av|1/2|."),
        ("År 1990–1995 var det -5. 2010 kom.", "År|1990–1995|var|det|-5|. / 2010|kom|."),
        ("Hon sa: ”Kom.” Köp: mjölk", "Hon|sa|: / ”|Kom|.|” / Köp|:|mjölk"),
        ("Hon gick hem Sedan läste hon boken Den gamle", "Hon|gick|hem / Sedan|läste|hon|boken|Den|gamle"),
        ("1. Inledning", "1.|Inledning"),
        ("Hon sa ”hej.” Han gick—snabbt.", "Hon|sa|”|hej|.|” / Han|gick|—|snabbt|."),
        ("Hon gick. ”Kom!” ropade han.", "Hon|gick|. / ”|Kom|!|”|ropade|han|."),
        ("– Kommer du? frågade hon.\n– Ja.", "–|Kommer|du|?|frågade|hon|.\n–|Ja|."),
        ("Varför? det vet ingen.", "Varför|? / det|vet|ingen|."),
        (
            "Hon gick.Han kom.sedan åt vi. det var gott",
            "Hon|gick|. / Han|kom|. / sedan|åt|vi|. / det|var|gott",
        ),
        ("Hon gick . Han kom", "Hon|gick|. / Han|kom"),
        ("Jag vet inte… Kanske!!!", "Jag|vet|inte|… / Kanske|!!!"),
        ("Kul😊 Vi kom. 👨‍👩‍👧 Hej :)", "Kul|😊 / Vi|kom|.|👨‍👩‍👧 / Hej|:)"),
        ("Se https://dn.se/a?b=1. Skriv till a.b@c.se.", "Se|https://dn.se/a?b=1|. / Skriv|till|a.b@c.se|."),
        ("Läs (svt.se) med @anna_1 #kul", "Läs|(|svt.se|)|med|@anna_1|#kul"),
        ("\ufeffsko\xadlan\xa0är\u200b ﬁn pa\u030a\0ön", "skolan|är|fin|på|ön"),
        ("Min sommar\nDet var varmt.\n\nSlut", "Min|sommar\nDet|var|varmt|.\nSlut"),
        ("Jag gick till\r\nskolan.", "Jag|gick|till|skolan|."),
        ("Köp:\n- mjölk\n- ägg", "Köp|:\n-|mjölk\n-|ägg"),
        (
            "en ut-\nbildning, e-\npost, sko\xad\nlan, barn-\noch",
            "en|utbildning|,|e-post|,|skolan|,|barn-|och",
        ),
    ],
)
def test_swedish(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t know Ann's well-known o'clock.", "I|do|n't|know|Ann|'s|well-known|o'clock|."),
        ("Dear @CAPS1, @PERSON1's here. @CAPS2 left.", "Dear|@CAPS1|,|@PERSON1|'s|here|. / @CAPS2|left|."),
        ("Mr. Smith left the U.S. He said no. I did.", "Mr.|Smith|left|the|U.S. / He|said|no|. / I|did|."),
        ('"Why?" Tom asked. It costs $1,000.50.', '"|Why|?|" / Tom|asked|. / It|costs|$|1,000.50|.'),
        ("So did I. Computers help.", "So|did|I|. / Computers|help|."),
    ],
)
def test_english(text, expected):
    assert shown(text, "en") == expected


@pytest.mark.parametrize("width", range(40, 101, 3))
def test_hard_wrapping_changes_nothing(width):
    wrapped = "\n\n".join(["Min resa", *[textwrap.fill(PROSE, width)] * 2])
    assert shown(wrapped) == shown(f"Min resa\n{PROSE}\n{PROSE}")


def test_pretokenized_lines_are_taken_as_they_are():
    assert shown("Ja. Nej t ex\nhon kom ,\n\nSlut", pretokenized=True) == "Ja.|Nej|t|ex / hon|kom|,\nSlut"


def test_offsets_point_into_the_text_as_written():
    text = "\ufeff Pa\u030a sko\xadlan, ﬁnt"
    [sentence] = Tokenizer(load_pack("sv")).split(text)
    assert [text[token.start : token.end] for token in sentence.tokens] == [
        "Pa\u030a",
        "sko\xadlan",
        ",",
        "ﬁnt",
    ]


def test_decomposed_text_gives_the_same_tokens():
    assert shown(unicodedata.normalize("NFD", PROSE)) == shown(PROSE)


@given(TRICKY, st.sampled_from(["sv", "en"]), st.booleans())
def test_tokens_are_in_order_and_lose_no_letter(text, lang, pretokenized):
    sentences = Tokenizer(load_pack(lang), pretokenized=pretokenized).split(text)
    tokens = [token for sentence in sentences for token in sentence.tokens]
    assert all(sentence.tokens for sentence in sentences)
    assert all(
        token.form == token.form.strip() != "" and 0 <= token.start < token.end <= len(text)
        for token in tokens
    )
    assert all(token.end <= following.start for token, following in pairwise(tokens))
    assert [char for token in tokens for char in token.form if char.isalnum()] == [
        char for char in clean(text).text if char.isalnum()
    ]


def test_a_pack_needs_no_conventions_but_a_misnamed_one_is_refused(tmp_path):
    assert len(Tokenizer(Pack(tmp_path)).split("Eins zwei. Drei.")) == 2
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "tokens.toml").write_text('abbrevations = "z.b."')
    with pytest.raises(FeaturizerError, match="abbrevations"):
        Tokenizer(Pack(tmp_path / "other"))
