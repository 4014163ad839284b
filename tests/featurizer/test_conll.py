import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from featurizer.annotation.conll import read_tagged, write_conllu
from featurizer.annotator import Annotator
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack
from featurizer.passages.dividing import find_passages

ESSAY = "  Rubrik\r\n\r\nPa\u030a sko\xadlan | t\nex ses 10 000 barn.Hon sa ”hej”\\n _ #1 😊\n"
ANY_TEXT = st.lists(
    st.sampled_from(["Hon", "don't", " ", "\n", "\n\n", ". ", "_", "|", "\\s", "=", "\xad", "\u0301"])
    | st.characters()
    | st.characters(categories=["Cs", "Cc", "Cf", "Zs", "Zl", "Zp"]),
    max_size=25,
).map("".join)


def table(*rows):
    return "".join((row if row.startswith("#") else row.replace(" ", "\t")) + "\n" for row in rows)


@given(
    st.lists(ANY_TEXT | st.just(ESSAY), min_size=1, max_size=3), st.sampled_from(["sv", "en"]), st.booleans()
)
def test_any_essays_are_read_back_exactly(texts, lang, pretokenized):
    pack = load_pack(lang)
    annotator = Annotator(pack, pretokenized=pretokenized)
    essays = [(f"0{number} a", annotator.annotate(text)) for number, text in enumerate(texts)]
    written = "".join(write_conllu(*essay) for essay in essays)
    divided = [(id, replace(essay, passages=find_passages(essay.text, pack))) for id, essay in essays]
    assert read_tagged(written.encode().decode(), pack) == divided


def test_the_columns():
    document = Annotator(load_pack("sv")).annotate("Hunden sover.")
    assert write_conllu("a", document) == table(
        "# newdoc id = a",
        "# newpar",
        "# sent_id = a-1",
        "# text = Hunden sover.",
        "1 Hunden hund NOUN NN|UTR|SIN|DEF|NOM _ _ _ _ _",
        "2 sover sova VERB VB|PRS|AKT _ _ _ _ SpaceAfter=No",
        "3 . . PUNCT MAD _ _ _ _ _",
        "",
    )


def test_udpipe_reads_the_same_paragraphs_and_tokens():
    import ufal.udpipe

    document = Annotator(load_pack("sv")).annotate(ESSAY)
    reader, sentence, found = ufal.udpipe.InputFormat.newConlluInputFormat(), ufal.udpipe.Sentence(), []
    reader.setText(write_conllu("a", document))
    while reader.nextSentence(sentence):
        found.append((sentence.getNewPar(), [word.form for word in sentence.words][1:]))
    assert [forms for _, forms in found] == [[token.form for token in s.tokens] for s in document.sentences]
    assert [new for new, _ in found] == [True, True, False]


def test_staggers_format():
    text = table(
        "1 Bokens bok NN NN UTR|SIN|DEF|GEN _ _ _ _ O _ a:0:0",
        "2 slut  NN NN NEU|SIN|IND|NOM _ _ _ _ O _ a:0:7",
        "",
        "1 Ja ja IN IN _ _ _ _ _ O _ a:1:12",
    )
    [(id, document)] = read_tagged("\ufeff" + text.replace("\n", "\r\n"), load_pack("sv"))
    assert (id, document.text) == (None, "Bokens slut Ja")
    assert [[(t.lemma, t.tag) for t in s.tokens] for s in document.sentences] == [
        [("bok", "NN|UTR|SIN|DEF|GEN"), ("slut", "NN|NEU|SIN|IND|NOM")],
        [("ja", "IN")],
    ]


def test_multiword_tokens_empty_nodes_and_paragraphs():
    text = table(
        "1-2 It's _ _ _ _ _ _ _ _",
        "1 It it PRON PRP _ _ _ _ _",
        "2 's be AUX VBZ _ _ _ _ _",
        "2.1 it it PRON PRP _ _ _ _ _",
        "3 done do VERB VBN _ _ _ _ SpaceAfter=No",
        "4 . . PUNCT . _ _ _ _ _",
        "",
        "# newpar id = 2",
        "1 Yes yes INTJ UH _ _ _ _ _",
    )
    [(_, document)] = read_tagged(text, load_pack("en"))
    assert document.text == "It's done.\n\nYes"
    assert [sentence.paragraph for sentence in document.sentences] == [0, 1]
    assert document.sentences[0].tokens[2].feats == {"SFO"}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Hunden sover.", "Line 2 is not CoNLL"),
        ("1 dogs dog NOUN NNS _ _ _ _ _", "Line 2 has 'NNS'.*Check the language"),
        ("1 hund hund NOUN _ _ _ _ _ _", "XPOS"),
    ],
)
def test_a_faulty_line_is_named(row, message):
    with pytest.raises(FeaturizerError, match=message):
        read_tagged(table("# newdoc id = a", row), load_pack("sv"))


def test_tagged_essays_give_the_same_features_as_their_text(betyg, tmp_path):
    essays, tagged = tmp_path / "essays.jsonl", tmp_path / "essays.conllu"
    texts = {"007": ESSAY, "empty": "", "7": "Jag har ett hund. Den sover.\nSedan äter den."}
    essays.write_text("".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in texts.items()))
    result = betyg("tag", essays, "-o", tagged, "--json", "--jobs", 1)
    assert json.loads(result.stdout)["essays"] == 3
    assert [(id, d.text) for id, d in read_tagged(tagged.read_text("utf-8"), load_pack("sv"))] == list(
        texts.items()
    )
    for source, name in ((essays, "text.csv"), (tagged, "tagged.csv")):
        betyg("features", source, "-o", tmp_path / name, "--set", "full", "--jobs", 1)
    assert (tmp_path / "text.csv").read_bytes() == (tmp_path / "tagged.csv").read_bytes()


def test_tag_keeps_its_input(betyg, tmp_path):
    essays = tmp_path / "essays.csv"
    essays.write_text("id,text\na,Hej.\n")
    betyg("tag", essays, "-o", essays, exit_code=2)
    assert essays.read_text() == "id,text\na,Hej.\n"
