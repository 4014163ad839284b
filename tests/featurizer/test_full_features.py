"""Each feature beyond the 46 on a worked example, with tags given and a pack small enough to read."""

import math
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from featurizer import FeaturizerError, load_pack
from featurizer.annotation.document import Document, Sentence, Token
from featurizer.building.statistics import write_frequencies
from featurizer.checker import KINDS, Finding
from featurizer.features import FEATURES, feature_names
from featurizer.features.essay import Essay
from featurizer.features.word_choice import lexical_diversity, moving_variety
from featurizer.lexicon.wordkeys import word_keys
from featurizer.passages.passage import Passage

# Two paragraphs of 8 + 7 and 9 words. A token is form/tag, or form/tag/lemma.
ESSAY = """\
Först/AB såg/VB|PRT/se Anna/PM en/DT stor/JJ hund/NN ,/MID men/KN sprang/VB|PRT/springa ./MAD
Hunden/NN/hund ser/VB|PRS/se därför/AB att/SN qzxwv/JJ katten/NN/katt springer/VB|PRS/springa !/MAD

Först/AB såg/VB|PRT/se Anna/PM ”/PAD också/AB ”/PAD till/PP exempel/NN en/DT större/JJ/stor hund/NN ./MAD"""
ERRORS = [
    ("spelling", "qzxwv"),
    ("agreement", "qzxwv"),
    ("split_compound", "stor hund"),
    ("spelling", "katten"),
]
# As log10 per billion.
NEWS = {"en": 7, "att": 7, "men": 6, "stor": 5, "hund": 4, "anna": 5, "katten": 3}
INFORMAL = {"en": 7, "att": 6, "men": 7, "hund": 5, "stor": 2}

WORKED = {
    "letters": 31 + 37 + 40,
    "distinct_words": 18,  # först, såg, anna, en and hund come twice, and qzxwv is misspelt
    "distinct_long_words": 2,  # springer, exempel
    "content_lemmas": 10,  # först, se, stor, hund, springa, därför, qzxwv, katt, också, exempel
    "paragraphs": 2,
    "sentences_per_paragraph": 3 / 2,
    "mattr": 19 / 24,
    "mtld": 24 / ((1 - 19 / 24) / (1 - 0.72)),  # one unfinished run in each direction
    "lix": 24 / 3 + 100 * 2 / 24,
    "word_length": 108 / 24,
    "distinct_word_length": (108 - 18 - 5) / 18,
    "guiraud": 18 / math.sqrt(24),
    "verb_variety": 2 / math.sqrt(24),
    "adjective_variety": 1 / math.sqrt(24),
    "word_frequency": (7 + 7 + 7 + 6 + 5 + 4 + 4 + 5 + 5 + 3) / 10,
    "distinct_word_frequency": (7 + 7 + 6 + 5 + 4 + 3) / 17,  # Anna is a name
    "formality": (0 + 0 + 1 - 1 + 2 - 1 - 1 + 2 + 2 + 0) / 10,  # stor, Anna and katten count as 3 in informal
    "common_words": 3 / 17,
    "middling_words": 1 / 17,
    "uncommon_words": 1 / 17,
    "rare_words": 12 / 17,
    # 30 tokens and 3 sentence ends. "en" and "hund" come twice each.
    "news_perplexity": 10 ** ((2 * 0.5 + 2 * 1 + 26 * 3 + 3 * 1) / 33),
    "blog_perplexity": 10 ** ((2 * 0.5 + 2 * 1 + 26 * 2 + 3 * 1) / 33),
    "perplexity_ratio": 10 ** (26 / 33),
    "sentence_length_variety": math.sqrt(2 / 3) / 8,
    "overlong_sentences": 0,
    "opening_variety": 2 / 3,
    "tag_variety": 23 / math.sqrt(24),  # of 29 pairs, 6 have come before
    "commas": 1 / 24,
    "punctuation_variety": 4,
    "past_tense": 3 / 5,
    **{f"{kind}_errors": 0 for kind in KINDS},
    "spelling_errors": 2 / 24,
    "agreement_errors": 1 / 24,
    "split_compound_errors": 1 / 24,
    "clean_sentences": 1 / 3,
    "additive_connectives": 1 / 24,  # också
    "contrastive_connectives": 1 / 24,  # men
    "causal_connectives": 1 / 24,  # därför att, and not därför as well
    "temporal_connectives": 2 / 24,  # först
    "clarifying_connectives": 1 / 24,  # till exempel
    "connective_variety": 5 / math.sqrt(24),
    "adjacent_cohesion": 2 / 2,  # hund
    "global_cohesion": 2 / 2,
    "closure": 1 / 2,  # hund, of hund and exempel
    "repeated_phrases": 1 / 22,  # först såg Anna
    "quotations": 1,  # ” också ”, which is marked as one only where these three are tested
    "quoted_words": 1,
    "length_with_quotations": (23 + 1) ** 0.25,
}


def unigrams(unknown):
    entries = f"{unknown}\t<unk>\n-99\t<s>\n-1\t</s>\n-0.5\ten\n-1\thund\n"
    return f"\\data\\\nngram 1=5\nngram 2=1\n\n\\1-grams:\n{entries}\n\\2-grams:\n-1\thund hund\n\n\\end\\\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    for name in ("pack.toml", "spelling.toml", "connectives.toml"):
        shutil.copy(load_pack("sv").file(name), folder)
    for register, zipf, unknown in (("edited", NEWS, -3), ("informal", INFORMAL, -2)):
        shares = 10.0 ** (np.array(list(zipf.values())) - 9)
        write_frequencies(folder / f"{register}-frequencies.npz", [(word_keys(zipf), shares)])
        (folder / f"{register}-words.lm").write_text(unigrams(unknown))
    return folder


def essay_of(lines, folder):
    text, sentences = "", []
    for number, paragraph in enumerate(lines.split("\n\n")):
        for line in paragraph.splitlines():
            tokens = []
            for form, tag, *lemma in (f"{token}/{token.split('/')[0]}".split("/") for token in line.split()):
                pos, *feats = tag.split("|")
                span = len(text), len(text) + len(form)
                tokens.append(Token(form, *span, form.isalnum(), lemma[0], tag, pos, frozenset(feats)))
                text += f"{form} "
            sentences.append(Sentence(tuple(tokens), number))
    return Essay(Document(text, tuple(sentences)), load_pack(folder))


def test_every_feature_has_a_worked_example():
    assert set(WORKED) == set(feature_names("full")[46:])


@pytest.mark.parametrize("name", WORKED)
def test_worked_example(name, folder):
    essay = essay_of(ESSAY, folder)
    if "quot" in name:
        start = essay.text.index("” också ”")
        quoting = replace(essay.whole, passages=(Passage(start, start + len("” också ”"), "quotation"),))
        essay = Essay(quoting, essay.pack)
    starts = [(kind, essay.document.text.index(words), words) for kind, words in ERRORS]
    essay.findings = [Finding(start, start + len(words), kind, kind, "", ()) for kind, start, words in starts]
    assert FEATURES[name].compute(essay) == pytest.approx(WORKED[name], rel=1e-6)


def test_cohesion_with_the_sentence_before_and_with_any_earlier_one(folder):
    essay = essay_of("hund/NN ser/VB\nkatt/NN ser/VB\nhundar/NN/hund\nhund/NN\nmus/NN", folder)
    assert FEATURES["adjacent_cohesion"].compute(essay) == 1 / 4
    assert FEATURES["global_cohesion"].compute(essay) == 2 / 4


def test_a_sentence_is_overlong_from_36_words(folder):
    essay = essay_of("ord/NN " * 35 + "\n" + "ord/NN " * 36, folder)
    assert FEATURES["overlong_sentences"].compute(essay) == 36 / 71


@given(st.lists(st.sampled_from("abcde"), min_size=1, max_size=30), st.integers(1, 12))
def test_mattr_is_the_mean_over_the_windows(forms, window):
    windows = [forms[start : start + window] for start in range(max(1, len(forms) - window + 1))]
    assert moving_variety(forms, window) == pytest.approx(np.mean([len(set(w)) / len(w) for w in windows]))


def test_mtld_takes_the_mean_of_both_directions():
    # Forwards: "a a", then "b c d a" with no repeat. Backwards: one unfinished run, until the last "a".
    assert lexical_diversity(list("aabcda")) == pytest.approx((6 / 1 + 6 / 1) / 2)
    # Forwards: "a a", "b c d e" with no repeat. Backwards: 5 distinct of 6, which is 25/42 of a run.
    assert lexical_diversity(list("aabcde")) == pytest.approx((6 / 1 + 6 / (25 / 42)) / 2)
    assert math.isnan(lexical_diversity(list("abc")))


def test_connectives_are_undefined_for_a_pack_that_lists_none(tmp_path):
    shutil.copy(load_pack("sv").file("pack.toml"), tmp_path)
    essay = essay_of(ESSAY, tmp_path)
    assert all(math.isnan(FEATURES[name].compute(essay)) for name in WORKED if "connective" in name)


@pytest.mark.parametrize("entry", ['casual = ["ty"]', 'causal = "ty"', 'causal = [" "]', "causal = [1]"])
def test_a_faulty_list_of_connectives_is_named(entry, tmp_path):
    shutil.copy(load_pack("sv").file("pack.toml"), tmp_path)
    (tmp_path / "connectives.toml").write_text(entry)
    with pytest.raises(FeaturizerError, match=r"connectives\.toml has a faulty entry"):
        FEATURES["causal_connectives"].compute(essay_of(ESSAY, tmp_path))
