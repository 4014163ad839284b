"""The German example in docs/packs.md, run as it stands there."""

import re

import pandas as pd
import pytest

from betyg import feedback
from betyg.report.sheets import sheets_page
from tests.support.german import DICTIONARY, build_german_pack


def test_a_small_german_pack_is_measured_and_then_serves_a_class(betyg, shared_data, tmp_path):
    if not DICTIONARY.is_file():
        pytest.skip("needs Debian's hunspell-de-de")
    pack, built = build_german_pack(tmp_path, shared_data)
    assert built["held_out"]["known_words"] > 0.85
    assert "scrambled" in built["held_out"]["unsupported"]

    essays = (
        pd.read_csv(shared_data / "graded" / "merlin.csv.xz")
        .query("language == 'de'")
        .sample(30, random_state=0)
    )
    essays[["id", "text"]].to_csv(tmp_path / "class.csv", index=False)
    betyg("suggest", tmp_path / "class.csv", "--lang", pack, "-o", tmp_path / "order.csv", "--jobs", 1)
    order = pd.read_csv(tmp_path / "order.csv")
    assert order["rank"].count() == 30
    assert order["rank"].corr(pd.Series(pd.Categorical(essays["grade"]).codes), "spearman") < -0.7

    longest = max(essays["text"], key=len)
    sheets = feedback([longest, "Ich suche eine Wohnnung in der Stadt."], lang=pack).sheets
    assert [note.correction for note in sheets[1].paragraphs[0].notes] == ["Vielleicht „Wohnung“?"]
    page = sheets_page(sheets)
    assert "Dein Text" in page
    assert not re.search(r"\b(Your|your|capital)\b", page)
