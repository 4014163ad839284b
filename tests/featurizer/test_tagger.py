"""The shipped taggers, and the mapping of English tags to SUC's categories."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from featurizer.annotation.conll import read_tagged
from featurizer.annotation.tagset import tagset
from featurizer.annotation.universal import UPOS_OF_SUC, suc_of_universal, universal_tag
from featurizer.annotator import Annotator
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack, load_pack


def tokens(text, lang="sv"):
    return [
        token for sentence in Annotator(load_pack(lang)).annotate(text).sentences for token in sentence.tokens
    ]


def test_a_swedish_sentence():
    assert [(token.lemma, token.tag) for token in tokens("Barnens böcker lästes av honom.")] == [
        ("barn", "NN|NEU|PLU|DEF|GEN"),
        ("bok", "NN|UTR|PLU|IND|NOM"),
        ("läsa", "VB|PRT|SFO"),
        ("av", "PP"),
        ("han", "PN|UTR|SIN|DEF|OBJ"),
        (".", "MAD"),
    ]


@pytest.mark.parametrize(
    ("lang", "text", "form", "lemma", "pos"),
    [
        ("sv", "Vi talade om klimatångestappen i går.", "klimatångestappen", "klimatångestapp", "NN"),
        ("sv", "Mobilförbudet är dumt.", "Mobilförbudet", "mobilförbud", "NN"),
        ("sv", "Där bor en 17-årig elev.", "17-årig", "17-årig", "JJ"),
        ("sv", "Vi såg 93-åringarna.", "93-åringarna", "93-åring", "NN"),
        ("sv", "Vi läste EU-rapporterna.", "EU-rapporterna", "eu-rapport", "NN"),
        ("sv", "Vi träffade Zlatko Brzezic i går.", "Brzezic", "Brzezic", "PM"),
        ("sv", "Det är Brzezics bok.", "Brzezics", "Brzezic", "PM"),
        ("sv", "Jag bor i sverige.", "sverige", "Sverige", "PM"),
        ("sv", "JAG ÄLSKAR SKOLAN", "ÄLSKAR", "älska", "VB"),
        ("sv", "Jag tyker om dig.", "tyker", "tycka", "VB"),
        ("sv", "Hon är myyyycket glad.", "myyyycket", "mycket", "AB"),
        ("sv", "Det kostar 48 213,50 kronor.", "48 213,50", "48 213,50", "RG"),
        ("sv", "Hon sa ”hej” då.", "”", "”", "PAD"),
        ("sv", "Hon kom – han gick.", "–", "–", "MID"),
        ("sv", "Vad kul 😊 hon kom", "😊", "😊", "MID"),
        ("en", "Dear @PERSON1, hello.", "@PERSON1", "@PERSON1", "PM"),
        ("en", "They are blorfing it.", "blorfing", "blorf", "VB"),
        ("en", "We recieved two letters.", "recieved", "receive", "VB"),
        ("en", "I saw www.example.com today.", "www.example.com", "www.example.com", "PM"),
    ],
)
def test_words_that_no_treebank_has(lang, text, form, lemma, pos):
    assert {(token.lemma, token.pos) for token in tokens(text, lang) if token.form == form} == {(lemma, pos)}


@given(
    st.text(st.characters() | st.sampled_from(list("aåIİß0-¦_~ .'#@")), max_size=40),
    st.sampled_from(["sv", "en"]),
)
def test_every_token_gets_a_valid_tag_and_a_lemma(text, lang):
    for token in tokens(text, lang):
        assert token.pos in UPOS_OF_SUC
        assert tagset(load_pack(lang)).category(token.tag)
        assert token.lemma.strip()


def test_an_enormous_token_and_an_endless_sentence():
    assert [token.form for token in tokens("a" * 100_000)] == ["a" * 100_000]
    assert len(tokens("a-" * 5000 + "a")) == 1
    assert {token.pos for token in tokens("hunden ser katten och " * 1000)} == {"NN", "VB", "KN"}


def categories(tagged):
    """From form/lemma/tag, the tokens' SUC categories."""
    words = (word.split("/") for word in tagged.split())
    rows = (f"{at}\t{word[0]}\t{word[-2]}\t_\t{word[-1]}\t_" for at, word in enumerate(words, 1))
    [(_, document)] = read_tagged("\n".join(rows), load_pack("en"))
    counted = {"GEN", "OBJ", "SFO", "AKT"}
    return " ".join("|".join([t.pos, *(t.feats & counted)]) for t in document.sentences[0].tokens)


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("It/PRP was/be/VBD not/RB written/VBN ./.", "PN VB AB VB|SFO MAD"),
        ("She/PRP has/have/VBZ written/VBN it/PRP", "PN VB|AKT VB|AKT PN"),
        ("It/PRP has/have/VBZ been/be/VBN written/VBN", "PN VB|AKT VB VB|SFO"),
        ("a/DT written/VBN test/NN", "DT PC NN"),
        ("We/PRP are/be/VBP writing/VBG to/IN her/PRP", "PN VB|AKT VB|AKT PP PN|OBJ"),
        ("I/PRP told/VBD you/PRP that/IN you/PRP can/MD", "PN VB|AKT PN|OBJ SN PN VB|AKT"),
        ("Ann/NNP 's/POS dog/NN 's/POS first/JJ bone/NN", "PM|GEN PS NN|GEN PS RO NN"),
        ("This/DT is/be/VBZ something/NN to/TO pick/VB up/RP", "PN VB|AKT PN IE VB|AKT PL"),
    ],
)
def test_penn_tags_as_suc(tagged, expected):
    assert categories(tagged) == expected


@pytest.mark.parametrize(
    ("upos", "feats", "suc"),
    [
        ("VERB", "Mood=Ind|Voice=Pass", "VB|SFO"),
        ("AUX", "_", "VB|AKT"),
        ("NOUN", "Case=Gen|Number=Sing", "NN|GEN"),
        ("PRON", "Case=Acc|PronType=Prs", "PN|OBJ"),
        ("PRON", "PronType=Rel", "HP"),
    ],
)
def test_universal_tags_as_suc(upos, feats, suc):
    assert suc_of_universal(universal_tag(upos, feats)) == suc


@pytest.mark.parametrize(
    "declared",
    [
        'tagset = "penn"',
        'suc = { NNS = "NOUN" }',
        '[[rule]]\ntags = "NN"\nsuc = "NN"\nfrom = "x"',
        "[tagger]\nepochs = 2",
    ],
)
def test_a_faulty_declaration_names_its_file(declared, tmp_path):
    (tmp_path / "tags.toml").write_text(declared)
    (tmp_path / "tagger.udpipe").touch()
    with pytest.raises(FeaturizerError, match=r"tags\.toml"):
        Annotator(Pack(tmp_path))


def test_a_damaged_model_is_a_plain_error(tmp_path):
    (tmp_path / "tagger.udpipe").write_bytes(b"not a model")
    with pytest.raises(FeaturizerError, match="no model for UDPipe"):
        Annotator(Pack(tmp_path)).annotate("Hej.")
