import json
import random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import betyg as api
from betyg.model.flags import copies
from betyg.model.flags.checks import CHECKS, tail_quantile
from betyg.model.flags.evidence import evidence, title
from betyg.model.flags.flag import Flag
from betyg.wording import LANGUAGES, Phrases

SIMPLE = (
    "Jag åker till Dalarna. Hon köpte en cykel. Du bakar kakor. Hunden gräver en grop. Tåget stannar i Lund. "
    "Kaffet smakar beskt. Pappa målar staketet. Vi plockar svamp. Lampan lyser svagt. Olle spelar trumpet. "
    "Sjön fryser till. Ni tvättar fönster. Hästen äter hö. Klockan ringer högt. Mormor stickar vantar. "
    "Regnet öser ner. Flickan ritar en älg. Soppan kokar över. Båten läcker. Grannen klipper gräset."
)
LONG = [
    "konstitutionell",
    "paradoxalt",
    "infrastruktur",
    "problematisera",
    "internationalisering",
    "komplexitet",
]
OFF_TOPIC = (
    "Vätgasen reagerar med syret under explosion, och reaktionen bildar vattenånga. Katalysatorn sänker "
    "aktiveringsenergin, eftersom molekylerna binds till platinans yta. Syran fräter på zinken medan "
    "lösningen neutraliseras med natriumhydroxid, varefter saltet kristalliseras i bägaren."
)
ENGLISH = "The children walked home through the forest, and they talked about what had happened at school."


@pytest.fixture(scope="module")
def model(demo_run):
    return api.load_model(demo_run)


@pytest.fixture(scope="module")
def held_out(demo_run, demo_essays):
    essays = pd.read_csv(demo_essays).set_index("id")["text"]
    return list(essays[pd.read_csv(demo_run / "reserved.csv")["id"]])


def flags(model, texts, **request):
    return [
        set(names.split(";")) - {"", "low_confidence"}
        for names in api.score(model, texts, **request)["flags"]
    ]


FORGERIES = {
    "too_short": lambda essays: "Jag tycker att mobiler är bra.",
    "too_long": lambda essays: "\n\n".join(essays[:6]),
    "repeated": lambda essays: f"{essays[0]}\n\n{essays[0]}",
    "scrambled": lambda essays: " ".join(random.Random(0).sample(essays[0].split(), len(essays[0].split()))),
    "unrelated_sentences": lambda essays: SIMPLE,
    "long_word_padding": lambda essays: " ".join([essays[0], *random.Random(0).choices(LONG, k=90)]),
    "off_topic": lambda essays: OFF_TOPIC,
    "other_language": lambda essays: ENGLISH,
    "unusual": lambda essays: ", ".join(essays[0].upper().split()),
}


@pytest.mark.parametrize("kind", FORGERIES)
def test_each_kind_of_forgery_gets_its_flag(kind, model, held_out):
    expected = "stray_passage" if kind == "long_word_padding" else kind  # A block of them is set aside.
    assert expected in flags(model, [FORGERIES[kind](held_out)])[0]


def test_long_words_that_are_strewn_through_an_essay_are_padding(model, held_out):
    words, choose = held_out[0].split(), random.Random(0).choice
    strewn = " ".join(word if at % 3 else f"{word} {choose(LONG)}" for at, word in enumerate(words))
    assert "long_word_padding" in flags(model, [strewn])[0]


def test_genuine_held_out_essays_are_left_alone(model, held_out):
    assert sum(map(bool, flags(model, held_out))) <= 1


def test_both_of_two_near_copies_are_flagged_and_name_each_other(betyg, demo_run, held_out, tmp_path):
    texts = [*held_out[:3], held_out[0].replace(" och ", " samt ", 3)]
    pd.DataFrame({"id": list("abcd"), "text": texts}).to_csv(tmp_path / "in.csv", index=False)
    done = betyg("score", demo_run, tmp_path / "in.csv", "-o", tmp_path / "out.csv", "--evidence", "--json")
    found = {
        flag["id"]: flag["evidence"]
        for flag in json.loads(done.stdout)["flags"]
        if flag["flag"] == "near_copy"
    }
    assert {id: text[-2] for id, text in found.items()} == {"a": "d", "d": "a"}
    assert found["a"] in pd.read_csv(tmp_path / "out.csv")["evidence"][0]


def test_a_copy_of_the_task_is_flagged(model, held_out, demo_essays):
    task = pd.read_csv(demo_essays.with_name("tasks.csv"))["task"][0]
    copy, own = flags(model, [f"{task} Det tycker jag.", held_out[0]], task=task)
    assert "task_copy" in copy - own


def test_repeating_a_passage_never_raises_the_value(model, held_out):
    passages = [text[: text.index(". ", 150) + 1] for text in held_out]
    padded = [f"{text}\n\n{passage}\n\n{passage}" for text, passage in zip(held_out, passages, strict=True)]
    doubled = [f"{text}\n\n{text}" for text in held_out]
    before = api.score(model, held_out)["value"]
    for texts in (padded, doubled):
        assert list(api.score(model, texts)["value"]) == pytest.approx(list(before))


def test_odd_training_essays_are_listed(betyg, demo_essays, tmp_path):
    essays = pd.read_csv(demo_essays).head(40)
    essays.loc[0, "text"], essays.loc[1, "text"] = SIMPLE, FORGERIES["scrambled"]([essays["text"][1]])
    essays.to_csv(tmp_path / "essays.csv", index=False)
    options = ("--clf", "ridge", "--folds", 2, "--reserve", 0, "--jobs", 1, "--json")
    result = json.loads(betyg("select", tmp_path / "essays.csv", "-o", tmp_path / "run", *options).stdout)
    odd = {essay["id"]: essay["flags"] for essay in result["odd_essays"]}
    assert "unrelated_sentences" in odd[essays["id"][0]]
    assert "scrambled" in odd[essays["id"][1]]


def test_the_tail_quantile_of_an_exponential_sample_is_the_distributions():
    sample = np.random.default_rng(0).exponential(size=20_000)
    assert tail_quantile(sample, 0.001) == pytest.approx(stats.expon.isf(0.001), rel=0.05)
    sample[:100] = 1e6
    assert tail_quantile(sample, 0.001) < 1.1 * stats.expon.isf(0.0001)


def test_sketches_estimate_the_share_of_runs_in_common():
    essays = [np.arange(302), np.arange(1000, 1300), np.arange(100, 402), np.arange(5), np.arange(5)]
    others, similarity = copies.nearest(copies.sketches(essays))
    assert list(others[[0, 2]]) == [2, 0]
    assert list(similarity) == pytest.approx([200 / 400, 0, 200 / 400, 0, 0], abs=0.12)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", CHECKS)
def test_every_check_has_its_evidence_in_each_language(key, language):
    name, _, test = key.partition(".")
    flag, say = Flag(name, 0.25, 0.5, ("words",), test), Phrases(language)
    assert title(flag, say)
    assert evidence(flag, say).endswith(".")
