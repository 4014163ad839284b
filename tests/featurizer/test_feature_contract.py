"""What every declared feature promises."""

import math
import re
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.wording import LANGUAGES, Phrases
from betyg.wording.features import feature_description
from featurizer import Featurizer, load_pack
from featurizer.annotator import Annotator
from featurizer.features import FAMILIES, FEATURES, SETS
from featurizer.features.essay import Essay

TEXTS = {
    "sv": "Skolan är viktig, trots att den ibland är tråkig. Annas lärare säger att hon läser på kvällen.\n\n"
    "Därför tycker jag att läxor borde tas bort från skolan. Hon gav mig två böker och jag läste dem!",
    "en": "School is important, even though it is sometimes dull. Ann's teacher says she reads in a café.\n\n"
    "Therefore I think homework should be removed from school. She gave me two boks and I read them!",
}
ODD = [
    "",
    "  \n",
    "?!",
    "a",
    "a a",
    "1 2 3",
    "😀",
    "x" * 500,
    "<s> </s> <unk>",
    "a\0b \ud800 c",
    ". . .\n\n.",
]

every_feature = pytest.mark.parametrize("name", FEATURES)


def table(lang, essays):
    return Featurizer(lang, list(FEATURES)).transform(essays)


@pytest.fixture(scope="module", params=TEXTS)
def lang(request):
    return request.param


@pytest.fixture(scope="module")
def batch(lang):
    text = TEXTS[lang]
    variants = [unicodedata.normalize("NFD", text), text.replace("\n", "\r\n"), f"\ufeff {text}\n"]
    return table(lang, [text, *variants, *ODD])


@pytest.fixture(scope="module")
def document(lang):
    return Annotator(load_pack(lang)).annotate(TEXTS[lang])


@every_feature
def test_the_declaration_is_complete(name):
    declared = FEATURES[name]
    assert re.fullmatch("[a-z][a-z_0-9]*", name)
    assert declared.family in FAMILIES and declared.set in SETS
    assert declared.formula and f"units.{declared.unit}" in Phrases("en")
    assert len({feature_description(Phrases(language), name) for language in LANGUAGES}) == len(LANGUAGES)


@every_feature
def test_the_value_depends_on_the_essay_alone(name, lang, batch, document):
    """Not on the batch, on other features computed first, or on how the same text was saved."""
    alone = FEATURES[name].compute(Essay(document, load_pack(lang)))
    np.testing.assert_array_equal(batch[name][:4], [alone] * 4)
    assert math.isfinite(alone) or FEATURES[name].set == "signals"


@every_feature
def test_what_is_undefined_is_missing(name, batch):
    assert batch[name].dtype == float and not np.isinf(batch[name]).any()
    empty = batch[name][4]
    assert math.isnan(empty) or empty == 0
    if FEATURES[name].formula.endswith(("/ N", "/ S", "/ B")):
        assert math.isnan(empty)


PIECES = st.sampled_from(
    ["och", "Hunden", "the", "n't", "t.ex.", "3:e", " ", " ", ".", ",", "”", "-", "\n", "\n\n"]
)


@given(st.lists(PIECES | st.text(max_size=4), max_size=25).map("".join))
def test_no_text_gives_an_error_or_infinity(lang, text):
    both = table(lang, [text, text])
    assert not np.isinf(both.to_numpy()).any()
    pd.testing.assert_series_equal(both.iloc[0], both.iloc[1], check_names=False)


def test_the_docs_list_the_declared_features():
    written = (Path(__file__).parents[2] / "docs" / "features.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)` \| (\w+) \| (.*?) \| (.*) \|$", written)
    declared = [
        (name, feature.family, feature_description(Phrases("en"), name), feature.formula)
        for name, feature in FEATURES.items()
    ]
    assert rows == declared, "run: python -m benchmarks feature_page --write"
