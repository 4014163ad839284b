"""The real code path, with a small Stanza model that is trained here."""

import json
import sys

import pytest

from featurizer.annotation.conll import read_tagged
from featurizer.annotator import Annotator
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack

stanza = pytest.importorskip("stanza")

NOUN, VERB = "NN|UTR|SIN|DEF|NOM", "VB|PRS|AKT"
# "Boken" is given a lemma that no other tagger would give it, which shows whose output we read.
WORDS = {
    "hunden": ("hund", "NOUN", NOUN),
    "katten": ("katt", "NOUN", NOUN),
    "boken": ("volym", "NOUN", NOUN),
    "ser": ("se", "VERB", VERB),
    "jagas": ("jaga", "VERB", "VB|PRS|SFO"),
    "av": ("av", "ADP", "PP"),
    ".": (".", "PUNCT", "MAD"),
}
SENTENCES = ["hunden ser katten .", "katten ser boken .", "katten jagas av hunden .", "hunden jagas ."]


def treebank():
    rows = (
        [
            f"{at}\t{form}\t" + "\t".join(WORDS[form]) + f"\t_\t{at - 1}\tdep\t_\t_"
            for at, form in enumerate(words, 1)
        ]
        for words in map(str.split, SENTENCES * 8)
    )
    return "".join("\n".join(sentence) + "\n\n" for sentence in rows)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A folder laid out as Stanza's own download is."""
    from stanza.models import lemmatizer, tagger

    folder = tmp_path_factory.mktemp("stanza")
    (folder / "train.conllu").write_text(treebank(), encoding="utf-8")
    data = str(folder / "train.conllu")
    shared = [
        "--train_file",
        data,
        "--eval_file",
        data,
        "--shorthand",
        "sv_small",
        "--save_name",
        "small.pt",
        "--cpu",
    ]
    sizes = (
        "--lang sv --no_pretrain --no_char --hidden_dim 16 --deep_biaff_hidden_dim 16 --num_layers 1 "
        "--composite_deep_biaff_hidden_dim 16 --word_emb_dim 16 --tag_emb_dim 8 --dropout 0 --word_dropout 0 "
        "--lr 0.03 --max_steps 60 --eval_interval 60 --augment_nopunct 0"
    )
    tagger.main([*shared, "--save_dir", str(folder / "sv" / "pos"), *sizes.split()])
    lemmatizer.main([*shared, "--save_dir", str(folder / "sv" / "lemma"), "--dict_only"])
    parts = ("tokenize", "pos", "lemma")
    resources = {part: {"small": {}} for part in parts} | {
        "packages": {"default": dict.fromkeys(parts, "small")}
    }
    (folder / "resources.json").write_text(json.dumps({"sv": resources}))
    return folder


def test_the_model_tags_our_tokens(models):
    annotator = Annotator(load_pack("sv"), "stanza", stanza_dir=models)
    first, second = annotator.annotate("katten ser boken.\n\nhunden jagas.").sentences
    assert [(t.lemma, t.tag, t.start) for t in first.tokens] == [
        ("katt", NOUN, 0), ("se", VERB, 7), ("volym", NOUN, 11), (".", "MAD", 16),
    ]  # fmt: skip
    assert (second.paragraph, second.tokens[1].pos, second.tokens[1].feats) == (1, "VB", {"PRS", "SFO"})
    assert annotator.fingerprint != Annotator(load_pack("sv")).fingerprint


@pytest.mark.parametrize("text", ["", "t ex 10 000 😊 _ \0 \ud800", "ser " * 1200, "a" * 5000])
def test_any_text_keeps_its_tokens(models, text):
    pack = load_pack("sv")
    ours, theirs = (Annotator(pack, name, stanza_dir=models).annotate(text) for name in ("udpipe", "stanza"))
    assert [[t[:4] for t in s.tokens] for s in theirs.sentences] == [
        [t[:4] for t in s.tokens] for s in ours.sentences
    ]


def test_the_command_line_reaches_stanza(models, betyg, tmp_path):
    essays = tmp_path / "essays.csv"
    essays.write_text("id,text\na,katten ser boken.\n", encoding="utf-8")
    result = betyg(
        "tag", essays, "-o", "-", "--tagger", "stanza", "--stanza-dir", models, "--jobs", 1, "--quiet"
    )
    [(_, document)] = read_tagged(result.stdout, load_pack("sv"))
    assert document.sentences[0].tokens[2].lemma == "volym"


def test_a_missing_model_names_the_download_step(tmp_path):
    with pytest.raises(FeaturizerError, match=r"'en'\. Fetch it with `betyg pack download-stanza`"):
        Annotator(load_pack("en"), "stanza", stanza_dir=tmp_path)


def test_a_damaged_model_is_a_plain_error(models, tmp_path):
    (tmp_path / "sv" / "pos").mkdir(parents=True)
    (tmp_path / "sv" / "pos" / "small.pt").write_bytes(b"not a model")
    (tmp_path / "resources.json").write_bytes((models / "resources.json").read_bytes())
    with pytest.raises(FeaturizerError, match="can't load its models"):
        Annotator(load_pack("sv"), "stanza", stanza_dir=tmp_path).annotate("Hej.")


def test_a_missing_extra_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(FeaturizerError, match=r"betyg\[stanza\]"):
        Annotator(load_pack("sv"), "stanza", stanza_dir=tmp_path)


def test_the_download_step_asks_for_the_packs_language(monkeypatch, betyg, tmp_path):
    asked = []
    monkeypatch.setattr(stanza, "download", lambda lang, model_dir, **_: asked.append((lang, model_dir)))
    betyg("pack", "download-stanza", "--lang", "en", "--stanza-dir", tmp_path)
    assert asked == [("en", str(tmp_path))]


def test_a_failed_download_names_the_other_way(monkeypatch, betyg, tmp_path):
    def offline(*args, **kwargs):
        raise ConnectionError("no network")

    monkeypatch.setattr(stanza, "download", offline)
    assert "another machine" in betyg("pack", "download-stanza", "--stanza-dir", tmp_path, exit_code=2).stderr
