"""The frozen first version finds what betyg 0.1 counted. The expected values are from that release."""

import math
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest

from featurizer.annotator import Annotator
from featurizer.checker.first.counting import first_findings
from featurizer.checker.first.detector import caution
from featurizer.pack import load_pack

ESSAYS = Path(__file__).parents[1] / "fixtures" / "format-1" / "essays.csv"


def counted(text, lang):
    pack = load_pack(lang)
    return first_findings(Annotator(pack, feature_version=1).annotate(text), pack)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        (
            "sv",
            "Påståendet var korrekt. i går vi åkte till stan och dom köpte en jätte fin hus, jag tycker "
            "mycket på läsa bok i sommaren. Hon är lessen och kan inte talar.",
            {
                "korrekt": "predicative_agreement", "i": "sentence_capital", "dom": "spoken_form",
                "jätte fin": "split_prefix", "på läsa bok": "detector", "lessen": "detector",
                "talar": "infinitive",
            },
        ),
        (
            "en",
            "she have a apple and i dont know why their is so many informations on monday. "
            "We should of stayd.",
            {
                "she": "sentence_capital", "have": "verb_agreement", "a": "a_an", "i": "pronoun_capital",
                "dont": "apostrophe", "their": "confused_word", "monday": "name_capital", "of": "modal_of",
                "stayd": "spelling",
            },
        ),
    ],
)  # fmt: skip
def test_its_findings_are_the_released_ones_faults_and_all(lang, text, expected):
    assert [(text[mark.start : mark.end], mark.rule) for mark in counted(text, lang)] == [*expected.items()]


def test_its_counts_in_whole_essays_are_the_released_ones():
    kinds = Counter(mark.kind for text in pd.read_csv(ESSAYS)["text"] for mark in counted(text, "sv"))
    assert kinds == {
        "word_form": 13, "agreement": 5, "other": 14, "word_order": 1, "style": 8, "punctuation": 17,
        "spelling": 7, "capitals": 4, "split_compound": 3,
    }  # fmt: skip


def test_its_detector_is_more_cautious_in_an_essay_with_few_errors():
    assert caution(errors=0, tokens=20) == caution(errors=12, tokens=400) == 0
    assert caution(errors=0, tokens=350) == pytest.approx(math.log(4))
