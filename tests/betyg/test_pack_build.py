"""`betyg pack build`, as a user runs it."""

import bz2
import gzip
import json
import lzma
import math
import tomllib
from xml.sax.saxutils import escape

import pandas as pd
import pytest

from featurizer import Featurizer, FeaturizerError, load_pack
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.building import corpus, readers, statistics
from featurizer.building.sources import USES, read_sources
from featurizer.lexicon.reference import reference
from featurizer.lexicon.wordkeys import word_keys

SENTENCES = [["Gröna", "zebror", "sover", "&", "äter", "."], ["Vi", "ser", "dem", "!"]]
PLAIN = "Gröna zebror sover & äter. Vi ser dem!\n"
CONLLU = "".join(
    "# text = x\n1-2\tfused\t_\n" + "".join(f"{n}\t{form}\t_\n" for n, form in enumerate(forms, 1)) + "\n"
    for forms in SENTENCES
)
FILLER = "".join(f"ord{letter}{other}\t1\n" for letter in "abcdefghij" for other in "abcdefghij")


def xml(token):
    sentences = (
        "".join(f'<ne>\n<{token} pos="NN">{escape(form)}</{token}>\n</ne>' for form in forms)
        for forms in SENTENCES
    )
    return "<corpus><text>" + "".join(f"<sentence>{one}</sentence>" for one in sentences) + "</text></corpus>"


def write(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def zipf(pack, register, *words):
    return reference(load_pack(pack), register).zipf(word_keys(words)).tolist()


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(corpus, "SAMPLE_SENTENCES", 50)
    monkeypatch.setattr(corpus, "CHUNK_TOKENS", 5000)


@pytest.fixture
def text(tmp_path):
    """14,000 words, of which a seventh are `zebror`."""
    return write(tmp_path / "news.txt", PLAIN * 2000)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", PLAIN),
        ("a.txt", "\ufeff" + PLAIN.replace("ö", "o\u0308").replace(". ", ".\r\n")),
        ("a.TXT.GZ", gzip.compress(PLAIN.encode(), mtime=0)),
        ("a.conllu.xz", lzma.compress(CONLLU.encode())),
        ("a.conll", CONLLU.rstrip()),
        ("a.xml.bz2", bz2.compress(xml("token").encode())),
        ("a.xml", xml("w")),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_every_form_of_corpus_gives_the_same_sentences(tmp_path, monkeypatch, name, content):
    monkeypatch.setattr(readers, "PIECE", 61)
    assert list(readers.sentences(write(tmp_path / name, content), Tokenizer(load_pack("sv")))) == SENTENCES


@pytest.mark.parametrize(
    "content",
    [
        "Form\tFrequency\n# Size: 9\n\npå\t12\nnan\t2.5\n2016\t7\n",
        "\ufefford;antal\r\npå;12\r\nnan;2,5\r\n",
        '"på",12\n"nan",2.5e0\n',
        "word, count\n på , 12\nnan, 2.5\n",
        'på,12\nnan,"2,5"\n',
        "på 12\nnan 2,5\n",
        "   12 på\n  2.5 nan\n",
        "1\tpå\t12\n2\tnan\t2.5\n",
    ],
)
def test_every_form_of_frequency_list_gives_the_same_entries(tmp_path, content):
    assert list(readers.frequencies(write(tmp_path / "list", content))) == [("på", 12), ("nan", 2.5)]


@pytest.mark.parametrize("content", ["1\t,\t12,125\n2\tpå\t0,125\n", "1 , 12.125\n2 på 0.125\n"])
def test_a_list_may_have_a_comma_as_a_word_and_rates_with_three_decimals(tmp_path, content):
    assert list(readers.frequencies(write(tmp_path / "list", content))) == [(",", 12.125), ("på", 0.125)]


def test_own_text_replaces_its_part_and_leaves_the_rest(betyg, tmp_path, text):
    listed = write(tmp_path / "list.tsv", "Zebror\t50\nzebror\t50\n" + FILLER)
    pack = tmp_path / "new" / "pack"
    built = betyg("pack", "build", "-o", pack, "--edited", text, "--edited-frequencies", listed, "--json")
    assert json.loads(built.stdout)["words"] == {"edited": 14_000}
    shipped = contents(load_pack("sv").path)
    assert {name for name, content in contents(pack).items() if content != shipped[name]} == {
        "edited-bigrams.npz", "edited-frequencies.npz", "edited-pos.lm", "edited-words.lm", "sources.toml",
    }  # fmt: skip
    expected = [math.log10((1 / 7 + 1 / 2) / 2 * 1e9), math.log10(1 / 7 / 2 * 1e9), 0]
    assert zipf(pack, "edited", "zebror", "vi", "och") == pytest.approx(expected, abs=5e-4)
    seen, unseen = Featurizer(pack, "full").transform([PLAIN, "Zebror gröna äter vi."]).itertuples()
    assert (seen.unseen_bigrams, unseen.unseen_bigrams) == (0, 1)
    assert seen.news_perplexity < 1.5 and unseen.news_perplexity > 10
    sources = read_sources(load_pack(pack))
    assert [str(one.file) for one in sources if one.use.startswith("edited")] == ["news.txt", "list.tsv"]
    assert any(one.use == "informal" and one.credit == "Tatoeba contributors" for one in sources)
    assert [path.name for path in pack.parent.iterdir()] == ["pack"]


def test_a_pack_is_rebuilt_from_its_sources_part_by_part(betyg, tmp_path, text):
    pack = tmp_path / "pack"
    betyg("pack", "build", "-o", pack, "--informal", text)
    before = contents(pack)
    again = ["pack", "build", "--lang", pack, "-o", pack, "--data", tmp_path, "--only", "informal"]
    assert "nothing" in betyg(*again).stdout and contents(pack) == before
    write(text, (PLAIN + "Lamor.\n") * 2000)
    betyg(*again)
    assert zipf(pack, "informal", "lamor")[0] > 0
    write(pack / "sources.toml", '[[source]]\nuse = "informal"\nfile = "news.txt"\nevery = 2')
    betyg(*again)
    assert zipf(pack, "informal", "lamor") == [0]


def test_a_part_that_is_kept_keeps_its_credits(betyg, tmp_path, text):
    betyg("pack", "build", "-o", tmp_path / "pack", "--edited", text, "--only", "pos")
    *kept, own = read_sources(load_pack(tmp_path / "pack"))
    assert (kept, own.file.name) == (read_sources(load_pack("sv")), "news.txt")


def test_ready_files_are_taken_as_they_are(betyg, tmp_path):
    english, pack = load_pack("en"), tmp_path / "pack"
    model = write(tmp_path / "pos.arpa.gz", gzip.compress(english.file("edited-pos.lm").read_bytes()))
    write(tmp_path / "sv.aff", "SET UTF-8\n")
    betyg(
        "pack", "build", "-o", pack, "--pos-lm", model, "--informal-lm", english.file("informal-words.lm"),
        "--hunspell", write(tmp_path / "sv.dic", "1\nqzx\n"),
        "--udpipe", load_pack("sv").file("tagger.udpipe"),
    )  # fmt: skip
    assert all(
        contents(pack)[name] == english.file(name).read_bytes()
        for name in ("edited-pos.lm", "informal-words.lm")
    )
    assert Featurizer(pack, ["wordlist_words"]).transform(["qzx qzx qzx hund"]).iloc[0, 0] == 3 / 4


def test_a_new_language_needs_no_code(betyg, tmp_path):
    rows = ["Hunden\thund\tNOUN\t_\t_", "sover\tsove\tVERB\t_\tVoice=Act", ".\t.\tPUNCT\t_\t_"]
    sentence = "".join(f"{n}\t{row}\t_\t_\t_\t_\n" for n, row in enumerate(rows, 1)) + "\n"
    treebank = write(tmp_path / "nb.conllu", sentence * 200)
    text = write(tmp_path / "text.txt", "Hunden sover.\n" * 5000)
    write(tmp_path / "nb.aff", "SET UTF-8\n")
    pack = tmp_path / "nb"
    pack.mkdir()
    write(pack / "pack.toml", 'format = 1\nlanguage = "nb"')
    build = ["pack", "build", "--lang", pack, "-o", pack, "--edited", text, "--informal", text]
    assert "--treebank or --udpipe" in betyg(*build, exit_code=2).stderr
    betyg(*build, "--treebank", treebank, "--hunspell", write(tmp_path / "nb.dic", "2\nhunden\nsover\n"))
    found = Featurizer(pack, "full").transform(["Hunden sover."]).iloc[0]
    assert found[["pos_nn", "pos_vb", "pos_mad", "wordlist_words", "unseen_bigrams"]].tolist() == [
        0.5,
        0.5,
        0.5,
        1,
        0,
    ]
    assert pd.isna(found["complex_words"])


@pytest.mark.parametrize(
    ("option", "name", "content", "message"),
    [
        ("--edited", "a.txt", "En. Två ord. Nu tre.", "{} gave 5 words, and at least 10,000 are needed"),
        ("--informal", "a.txt", "", "too little text"),
        ("--edited", "a.txt", "Hej\n" * 10_000, "one word a sentence"),
        ("--edited", "a.txt", PLAIN.encode("cp1252"), "{} is not text in utf-8"),
        ("--edited", "a.txt.xz", lzma.compress(PLAIN.encode())[:-20], "{} is damaged"),
        ("--edited", "a.xml.bz2", "not compressed", "{} is damaged"),
        ("--edited", "a.xml", xml("w")[:-9], "{} is not whole"),
        ("--edited", "a.xml", "<p>Hej</p>", "{} has no <sentence>"),
        ("--edited", "a.conllu", PLAIN, "{}, line 1"),
        ("--edited-frequencies", "a.tsv", PLAIN, "{} is no frequency list"),
        ("--edited-frequencies", "a.tsv", "ord\t3", "too few words: 1, and 100"),
        ("--edited-frequencies", "a.tsv", "på\t1,250\nord\t97", "thousands separators, as in 1,250"),
        ("--edited-frequencies", "a.csv", "på;1 250\nord;97", "thousands separators, as in 1 250"),
        ("--edited-frequencies", "a.csv", 'på,"1,234,567"', "thousands separators, as in 1,234,567"),
        ("--edited-lm", "a.arpa", PLAIN, "KenLM can't read {}"),
        ("--udpipe", "a.udpipe", PLAIN, "{} is no model"),
        ("--hunspell", "a.dic", "1\nord", "a.aff"),
        ("--lexicon", "a.tsv", "a\ta\tNN", "together with --treebank"),
    ],
    ids=lambda value: value if len(value) < 22 else "",
)  # fmt: skip
def test_a_faulty_file_is_named_and_leaves_nothing(betyg, tmp_path, option, name, content, message):
    file = write(tmp_path / name, content)
    assert (
        message.format(file)
        in betyg("pack", "build", "-o", tmp_path / "pack", option, file, exit_code=2).stderr
    )
    assert list(tmp_path.iterdir()) == [file]


def test_a_folder_of_files_in_another_encoding(betyg, tmp_path):
    (tmp_path / "texts").mkdir()
    write(tmp_path / "texts" / ".DS_Store", b"\x81\0")
    for name in "ab":
        write(tmp_path / "texts" / name, PLAIN.encode("cp1252") * 1000)
    betyg("pack", "build", "-o", tmp_path / "pack", "--informal", tmp_path / "texts", "--encoding", "cp1252")
    assert zipf(tmp_path / "pack", "informal", "gröna") == pytest.approx([math.log10(1e9 / 7)], abs=5e-4)


def test_nothing_is_overwritten_or_left_half_done(betyg, tmp_path, text, monkeypatch):
    assert "already exists" in betyg("pack", "build", "-o", tmp_path, "--informal", text, exit_code=2).stderr
    pack = tmp_path / "pack"
    assert "nothing to build from" in betyg("pack", "build", "-o", pack, exit_code=2).stderr
    betyg("pack", "build", "-o", pack, "--informal", text)
    before = contents(pack)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(statistics, "write_pos_model", interrupt)
    betyg("pack", "build", "--lang", pack, "-o", pack, "--edited", text, exit_code=1)
    assert contents(pack) == before
    assert sorted(tmp_path.iterdir()) == [text, pack]


def test_a_faulty_list_of_sources_is_named(tmp_path):
    write(tmp_path / "pack.toml", 'format = 1\nlanguage = "sv"')
    write(tmp_path / "sources.toml", '[[source]]\nuse = "news"\nfile = "a.txt"')
    with pytest.raises(FeaturizerError, match=r"sources\.toml"):
        read_sources(load_pack(tmp_path))


def test_each_use_of_a_source_is_an_option(betyg):
    assert all(f"--{use} " in betyg("pack", "build", "--help").stdout for use in USES)


def test_the_shipped_packs_are_small_and_credit_every_source():
    packs = [load_pack("sv"), load_pack("en")]
    assert sum(path.stat().st_size for pack in packs for path in pack.path.iterdir()) < 40e6
    for pack in packs:
        sources = tomllib.loads(pack.file("sources.toml").read_text(encoding="utf-8"))["source"]
        assert all(source["credit"] and source["terms"] for source in sources)
        assert {"treebank", "edited", "informal"} <= {source["use"] for source in sources}
