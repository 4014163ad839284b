"""Passages that don't belong are left out of the measures, in `suggest` and in `score`."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import betyg as api
from betyg.data.demo import DEMO_ESSAYS
from betyg.model.flags.evidence import evidence
from betyg.model.flags.stray import Wording
from betyg.model.length import useful_words
from betyg.review.strays import WHOLE_TEXT, StraySearch
from betyg.wording import Phrases
from featurizer.pack import load_pack
from featurizer.passages.dividing import divide
from featurizer.passages.passage import DividedText
from tests.support.odd_texts import CHATBOT_OFFER, NEWS, PERSONAL_EXAMPLE, RECIPE

pytestmark = pytest.mark.filterwarnings("ignore::betyg.BetygWarning")
DEMO = pd.read_csv(DEMO_ESSAYS, index_col="id")
CLASS = DEMO.query("topic == 'mobiler'")
WEAK, STRONG = (CLASS.query("grade == @grade").index[0] for grade in ("G", "MVG"))
TEXTS = CLASS["text"].to_dict()


def strays(texts, belonging=(), trained_on=(), **given):
    """By id, the text of the stray passages and their flag."""
    pack, ids = load_pack("sv"), list(texts)
    essays = [divide(text, pack) for text in texts.values()]
    search = StraySearch(essays, ids, [id in trained_on for id in ids], pack, **given)
    found = search.found([belonging] * len(ids)).items()
    return {ids[at]: ([essays[at].text[a:b] for a, b, _ in parts], flag) for at, (parts, flag) in found}


def with_passage(passage, place=1.0, id=WEAK):
    sentences = TEXTS[id].split(". ")
    at = round(place * len(sentences))
    return TEXTS | {
        id: " ".join([". ".join([*sentences[:at], ""]), passage, ". ".join(sentences[at:])]).strip()
    }


def test_genuine_classes_are_left_alone():
    assert sum(len(strays(own["text"].to_dict())) for _, own in DEMO.groupby("topic")) <= 3


@pytest.mark.parametrize("place", [0, 0.5, 1])
def test_pasted_news_is_found_wherever_it_stands(place):
    (passage,), flag = strays(with_passage(NEWS, place))[WEAK]
    assert NEWS[:-1] in passage and len(passage) < 1.3 * len(NEWS)
    assert "They don't count toward the suggestion" in evidence(flag, Phrases("en"))


def test_two_pasted_passages_are_both_found():
    passages, _ = strays(TEXTS | {WEAK: f"{NEWS}\n\n{TEXTS[WEAK]}\n\n{RECIPE}"})[WEAK]
    assert len(passages) == 2 and "Riksbanken" in passages[0] and RECIPE[100:] in passages[1]


def test_a_personal_example_and_a_marked_quotation_are_not_stray():
    assert WEAK not in strays(with_passage(PERSONAL_EXAMPLE, 0.5))
    quotation = f"Berg (2021) skriver: ”{NEWS[:230]}”."
    assert WEAK not in strays(with_passage(quotation, 0.5))


def test_a_text_that_is_all_on_another_subject_has_no_stray_passage():
    assert "news" not in strays(TEXTS | {"news": NEWS})


def test_she_can_say_that_it_belongs():
    texts = with_passage(NEWS)
    start = texts[WEAK].index(NEWS)
    assert WEAK in strays(texts, [(0, start)])
    assert WEAK not in strays(texts, [(start + 40, start + len(NEWS))]) | strays(texts, [WHOLE_TEXT])


def test_a_passage_from_a_training_essay_is_taken_from_the_other_essay():
    taken = TEXTS[STRONG][:500]
    found = strays(with_passage(taken), trained_on=[STRONG])
    assert STRONG not in found and taken[30:-30] in found[WEAK][0][0]
    assert found[WEAK][1].about == (STRONG,)


def test_a_passage_from_a_classmate_is_found_unless_it_comes_from_their_source():
    taken = TEXTS[STRONG][-500:]
    assert strays(with_passage(taken))[WEAK][1].test == "copied"
    assert not {WEAK, STRONG} & strays(with_passage(taken), sources=[taken]).keys()


def test_a_copied_paragraph_does_not_make_the_pupils_own_text_stray():
    own = next(id for id, text in TEXTS.items() if text.startswith("Jag hade fel om förbudet"))
    taken = next(line for text in TEXTS.values() for line in text.splitlines() if "ingen vågar säga" in line)
    passages, _ = strays(TEXTS | {own: f"{TEXTS[own]}\n\n{taken}"})[own]
    assert all(passage in taken for passage in passages)


@given(st.text("ab åÖ.!\n”'1", max_size=700))
def test_sentences_cover_the_words_in_order(text):
    wording = Wording.of(DividedText(text, ()), load_pack("sv"))
    assert wording.borders[-1] == len(wording.stems) and len(wording.borders) == len(wording.spans) + 1
    assert sorted(wording.spans.ravel()) == wording.spans.ravel().tolist()


def test_padding_does_not_lift_an_essay_in_suggest_unless_she_says_that_it_belongs():
    padded = TEXTS | {WEAK: f"{TEXTS[WEAK]}\n\n{NEWS}"}
    before, after = (api.suggest(texts, cache=True).loc[WEAK] for texts in (TEXTS, padded))
    assert (after["rank"], after["flags"]) == (before["rank"], "stray_passage")
    cleared = api.suggest(padded, belongs=WEAK, cache=True).loc[WEAK]
    assert cleared["rank"] < before["rank"] and not cleared["flags"]


def test_a_model_finds_a_stray_passage_in_a_single_essay(demo_run):
    texts = {"plain": TEXTS[WEAK], "padded": f"{TEXTS[WEAK]}\n\n{NEWS}"}
    plain, padded = (api.score(demo_run, {id: text}).iloc[0] for id, text in texts.items())
    assert "stray_passage" in padded["flags"] and padded["value"] == pytest.approx(plain["value"])
    assert api.score(demo_run, texts, belongs="padded")["value"].diff().iloc[1] > 0


def test_words_beyond_a_models_useful_length_earn_nothing_and_its_reasons_say_so(demo_run):
    useful = api.load_model(demo_run).prompt_models[None].norms.useful_words
    longest = max(DEMO["text"], key=len)
    assert DEMO["text"].str.split().str.len().median() < useful < len(longest.split())
    (found,) = api.explain(demo_run, longest, language="en")
    assert f"Beyond {useful:.0f} words" in " ".join(found.summary)
    assert found.base + sum(family.contribution for family in found.families) == pytest.approx(found.value)


def test_the_useful_length_is_where_grades_level_off():
    words = np.geomspace(50, 1000, 200)
    assert useful_words(words, np.log(words.clip(max=words[156]))) == pytest.approx(words[156], rel=0.02)
    assert useful_words(words, -words) is None


def test_a_chatbots_traces_are_quoted(demo_run):
    text = f"**Inledning**\n\n{TEXTS[WEAK]}\n\n{CHATBOT_OFFER}"
    said = api.score(demo_run, [text], evidence=True, language="sv")["evidence"].iloc[0]
    assert f"”{CHATBOT_OFFER}”" in said and "visar inte vem som har skrivit" in said
