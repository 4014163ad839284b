"""A tagger for a new language, from a small treebank with universal tags and no declarations."""

import random

import pytest
import ufal.udpipe

from featurizer.annotation.conll import read_tagged, write_conllu
from featurizer.annotation.lemmas import LemmaRules
from featurizer.annotation.training import train_tagger
from featurizer.annotator import Annotator
from featurizer.errors import FeaturizerError
from featurizer.pack import Pack


def treebank(sentences=150):
    """Like Esperanto: nouns end in -o and take -j in the plural, and verbs end in -as for the lemma's -i."""
    rng, lines = random.Random(0), []
    for _ in range(sentences):
        subject, verb, thing = (
            "".join(rng.choice("bdfkmpr") + rng.choice("aeiu") for _ in "12") + "t" for _ in "123"
        )
        words = [
            ("La", "la", "DET"), (f"{subject}oj", f"{subject}o", "NOUN"), (f"{verb}as", f"{verb}i", "VERB"),
            (f"{thing}o", f"{thing}o", "NOUN"), (".", ".", "PUNCT"),
        ]  # fmt: skip
        lines += [*("\t".join([str(at), *word, *"______"]) for at, word in enumerate(words, 1)), ""]
    return lines


def trained(folder, **sources):
    folder.mkdir(exist_ok=True)
    train_tagger(Pack(folder), {"small.conllu": treebank()}, **sources)
    return Pack(folder)


def analyses(pack, text):
    return [(token.lemma, token.pos) for s in Annotator(pack).annotate(text).sentences for token in s.tokens]


def test_unknown_words_are_tagged_by_their_endings(tmp_path):
    pack = trained(tmp_path)
    assert analyses(pack, "La hundoj vidas kato.") == [
        ("la", "DT"), ("hundo", "NN"), ("vidi", "VB"), ("kato", "NN"), (".", "MAD"),
    ]  # fmt: skip
    document = Annotator(pack).annotate("Zamenhof vidas 12 ” 😊 @x!")
    assert read_tagged(write_conllu("a", document), pack) == [("a", document)]
    assert [path.name for path in tmp_path.iterdir()] == ["tagger.udpipe"]


def test_the_lexicon_goes_before_the_ending(tmp_path):
    pack = trained(tmp_path, lexicon=["atlas\tatlaso\tNOUN\n"], text=[["La hundoj vidas atlas."] * 3])
    assert analyses(pack, "La hundoj vidas atlas.")[3] == ("atlaso", "NN")


def test_the_same_input_gives_the_same_model(tmp_path):
    first, second = (trained(tmp_path / name).file("tagger.udpipe").read_bytes() for name in ("a", "b;=ö"))
    assert first == second


def test_a_ready_udpipe_model_works(tmp_path):
    reader, sentences = ufal.udpipe.InputFormat.newConlluInputFormat(), ufal.udpipe.Sentences()
    reader.setText("\n".join(treebank()) + "\n")
    while reader.nextSentence(sentence := ufal.udpipe.Sentence()):
        sentences.append(sentence)
    none = ufal.udpipe.Sentences()
    model = ufal.udpipe.Trainer.train("morphodita_parsito", sentences, none, "none", "iterations=2", "none")
    (tmp_path / "tagger.udpipe").write_bytes(model)
    assert analyses(Pack(tmp_path), "La hundoj vidas 10 000.")[1:3] == [("hundo", "NN"), ("vidi", "VB")]


@pytest.mark.parametrize(
    ("lines", "lexicon", "message"),
    [
        (treebank(3), [], "has 15 tokens, and at least 500"),
        (["La hundoj"], [], "small.conllu: Line 1"),
        (treebank(), ["hundo\thundo\tNN"], "Line 1 of the lexicon"),
    ],
    ids=["tiny", "plain text", "lexicon"],
)
def test_bad_input_is_named(lines, lexicon, message, tmp_path):
    with pytest.raises(FeaturizerError, match=message):
        train_tagger(Pack(tmp_path), {"small.conllu": lines}, lexicon)


def test_a_guessed_lemma_is_a_word_if_possible():
    examples = [
        ("walked", "walk"),
        ("talked", "talk"),
        ("parked", "park"),
        ("baked", "bake"),
        ("liked", "like"),
    ]
    rules = LemmaRules((form, lemma, "VBD") for form, lemma in examples)
    assert rules.guess("joked", "VBD") == "jok"
    assert rules.guess("joked", "VBD", {"joke"}) == "joke"
