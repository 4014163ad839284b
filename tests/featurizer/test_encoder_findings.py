"""The findings that the encoder's readings lead to. A scripted reader stands in for the network."""

import numpy as np
import pytest

from featurizer.annotator import Annotator
from featurizer.checker import check
from featurizer.checker.edits.edit import Edit
from featurizer.checker.encoded import finder
from featurizer.checker.encoded.certainty import Calibration, log_rate
from featurizer.checker.encoded.finder import EncoderFindings
from featurizer.checker.encoded.readings import Reading
from featurizer.checker.encoded.remedies import edit_of
from featurizer.checker.finding import Finding
from featurizer.pack import load_pack
from featurizer.passages.passage import Passage


class ScriptedReader:
    """`errors` has each wrong phrase, with its wrong word starred, and that word's remedies' chances."""

    calibration = Calibration(slope=1, rate_slope=0, intercept=0, least_chance=0.5)

    def __init__(self, errors, log_odds=4.0, guesses=None):
        self.errors, self.log_odds, self.guesses, self.sentences = errors, log_odds, guesses or {}, []
        self.remedies = [remedy for remedies in errors.values() for remedy in remedies]

    def read(self, sentences):
        self.sentences += sentences
        return list(map(self._reading, sentences))

    def guess(self, sentences):
        return [self.guesses] * len(sentences)

    def _reading(self, forms):
        reading = Reading(
            np.full(len(forms), -6.0), np.zeros((len(forms), 3), int), np.zeros((len(forms), 3))
        )
        for phrase, remedies in self.errors.items():
            words, place = phrase.replace("*", "").split(), phrase.partition("*")[0].count(" ")
            for at in range(place, len(forms)):
                if list(forms[at - place :][: len(words)]) == words:
                    reading.log_odds[at] = self.log_odds
                    reading.remedies[at, : len(remedies)] = list(map(self.remedies.index, remedies))
                    reading.remedy_chances[at, : len(remedies)] = list(remedies.values())
        return reading


@pytest.fixture(autouse=True)
def _no_detector(request, monkeypatch):
    if "detector" not in request.node.name:
        monkeypatch.setattr(finder, "detector", lambda pack: None)


class Earlier(list):
    def find(self, essay):
        return self


def found(text, reader, earlier=(), lang="sv", passages=()):
    pack = load_pack(lang)
    document = Annotator(pack).annotate(text)
    document = type(document)(text, document.sentences, passages or document.passages)
    return check(
        document, pack, suggest=True, vague=True, sources=[Earlier(earlier), EncoderFindings(reader)]
    )


def corrected(text, findings):
    for finding in reversed(findings):
        text = text[: finding.start] + finding.suggestions[0] + text[finding.end :]
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("text", "phrase", "remedy", "right", "topic"),
    [
        ("Vi går till skola nu.", "till *skola", "ending >n", "Vi går till skolan nu.", "Bestämd form"),
        ("Jag bor på Lund.", "bor *på", "replace 1 i", "Jag bor i Lund.", "Preposition"),
        ("Jag lyssnar musik.", "lyssnar *musik", "replace 0 på", "Jag lyssnar på musik.", "Preposition"),
        ("Vi såg till huset.", "såg *till", "replace 1", "Vi såg huset.", "Preposition"),
        ("Nu jag går hem.", "Nu jag *går", "move -1", "Nu går jag hem.", "Ordföljd"),
        ("Regnar i dag.", "*Regnar", "replace 0 det", "Det regnar i dag.", None),
        ("Vi måste skynda.", "skynda *.", "replace 0 oss", "Vi måste skynda oss.", None),
        ("Hon är sjuk sköterska.", "*sjuk sköterska", "join", "Hon är sjuksköterska.", "Särskrivning"),
    ],
)
def test_each_sort_of_edit_is_made_and_named(text, phrase, remedy, right, topic):
    (finding,) = found(text, ScriptedReader({phrase: {remedy: 0.9}}))
    assert corrected(text, [finding]) == right
    assert finding.certainty == "certain"
    assert not finding.is_vague
    assert topic in (finding.topic, None)


def test_the_likeliest_edit_is_passed_over_if_the_sentence_is_no_better_for_it():
    errors = {"bor *på": {"replace 1 till": 0.8, "replace 1 i": 0.1}, "bor *till": {}}
    (finding,) = found("Jag bor på Lund.", ScriptedReader(errors))
    assert (finding.suggestions, finding.certainty) == (("i",), "doubt")


def test_a_guess_is_tried_where_no_remedy_fits_and_no_made_up_word_is():
    reader = ScriptedReader({"*gör bussen": {"ending >xx": 0.9}, "*görs": {}}, guesses={"tar": 0.9})
    assert [finding.suggestions for finding in found("Jag gör bussen hem.", reader)] == [("tar",)]


def test_no_guess_changes_what_the_pupil_talks_about_and_no_verb_is_lightly_deleted():
    text, reader = "All läsning var bra.", ScriptedReader({"*läsning": {}}, guesses={"sömn": 0.9})
    assert corrected(text, found(text, reader)) == "All läsningen var bra."
    assert corrected(text, found(text, ScriptedReader({"*var": {"replace 1": 0.2}}))) == "All läsning är bra."


def test_the_packs_detector_proposes_what_the_encoder_has_no_remedy_for():
    (finding,) = found("Jag vill läser en bok.", ScriptedReader({"vill *läser": {}}))
    assert finding.suggestions == ("läsa",)


def test_what_nothing_mends_is_a_vague_doubt():
    (finding,) = found("Jag kommer ju hem.", ScriptedReader({"*ju": {}}))
    assert finding.is_vague
    assert finding.suggestions == ()


def test_one_error_gets_one_edit_though_two_would_mend_it():
    errors = {"*två röda bil": {"replace 1 den": 0.7}, "två röda *bil": {"ending >ar": 0.9}}
    text = "Jag ser två röda bil."
    assert corrected(text, found(text, ScriptedReader(errors))) == "Jag ser två röda bilar."


def test_what_a_rules_correction_mends_is_not_marked_again():
    rule = Finding(8, 10, "gender", "agreement", "", ("ett",))
    reader = ScriptedReader({"*en hus": {}, "en *hus": {"ending >et": 0.9}})
    assert found("Jag ser en hus.", reader, [rule]) == [rule]


def test_a_rules_doubt_goes_or_grows_certain_as_the_encoder_sees_it_but_one_of_style_stays():
    doubt, text = Finding(8, 10, "gender", "agreement", "", ("ett",), "doubt"), "Jag ser en hus."
    assert found(text, ScriptedReader({}), [doubt]) == []
    assert found(text, ScriptedReader({"*en hus": {}}), [doubt]) == [doubt._replace(certainty="certain")]
    assert found(text, ScriptedReader({"*en hus": {}}, log_odds=0), [doubt]) == [doubt]
    assert len(found(text, ScriptedReader({}), [doubt._replace(kind="style")])) == 1


def test_names_numbers_and_quotations_are_left_alone():
    reader = ScriptedReader({"*Anna": {}, "*12": {}, "bor *på": {"replace 1 i": 0.9}})
    text = "Då köpte Anna 12 äpplen. Jag bor på Lund."
    assert found(text, reader, passages=(Passage(0, 25, "body"), Passage(25, len(text), "quotation"))) == []


def test_half_a_contraction_is_not_replaced_by_a_word():
    reader = ScriptedReader({"*n't": {"replace 1 never": 0.9}, "do *n't": {"replace 0 really": 0.9}})
    assert not any(finding.suggestions for finding in found("I don't know.", reader, lang="en"))


def test_an_endless_sentence_is_read_in_parts_and_each_error_is_found_once(monkeypatch):
    text = "Och " + "jag bor på landet och " * 60 + "det är bra."
    reader = ScriptedReader({"bor *på": {"replace 1 i": 0.9}})
    assert corrected(text, found(text, reader)) == text.replace("på", "i")
    assert max(map(len, reader.sentences)) <= 80
    monkeypatch.setattr(finder, "MOST_SUSPECTS", 5)
    assert len(found(text, reader)) == 5


def test_an_empty_essay_has_no_findings():
    assert found("", ScriptedReader({})) == []


def test_the_same_odds_count_for_less_in_a_fluent_essay():
    calibration = Calibration(slope=1, rate_slope=1, intercept=np.log(10), least_chance=0.5)
    # 8 expected errors, and 2 more in 40 tokens from the prior: a rate of 0.1, and then of 0.01.
    weak, fluent = (np.array([0.0] * 16 + [-50.0] * right) for right in (44, 944))
    assert calibration.chances(np.zeros(1), log_rate(weak)) == pytest.approx(1 / 2)
    assert calibration.chances(np.zeros(1), log_rate(fluent)) == pytest.approx(1 / 11)


@pytest.mark.parametrize(
    ("remedy", "at", "edit"),
    [
        ("ending a>or", 1, Edit(1, 2, ("flickor",))),
        ("ending en>", 1, None),
        ("replace 1 två", 0, None),
        ("replace 3 en", 2, None),
        ("move 1", 1, None),
        ("move -1", 0, None),
        ("join", 1, None),
        ("capital", 1, Edit(1, 2, ("Flicka",))),
    ],
)
def test_a_remedy_makes_an_edit_only_where_it_fits(remedy, at, edit):
    assert edit_of(remedy, ["Två", "flicka", "."], at) == edit
