"""Two drafts compared, and a pupil's term."""

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import poisson

from betyg.files.rubrics import pasted_rubric
from betyg.marking.revision import compare_drafts
from betyg.marking.term import TermText, error_rate, recurring_errors
from betyg.report.term import term_page
from betyg.school.assessment import Assessment
from betyg.school.draft import Draft
from featurizer.checker import Finding

OLD = "Vi bor i en hus. Jag vill brätta om det. Katten är jätte söt och mjuk. Hunden heter bamse. Slut."
NEW = "Först en ny mening. Vi bor i ett hus. Jag vill brätta om det. Hunden heter bammse. Slut."
TEXTS = st.lists(st.sampled_from(["ja", "nej", "å", " ", " ", ". ", "\n", "!"]), max_size=30).map("".join)


def finding(text, word, topic="Stavning", certainty="certain"):
    start = text.index(word)
    return Finding(start, start + len(word), "rule", "spelling", "", (), certainty, topic)


def test_an_error_is_mended_remains_or_is_removed_with_its_sentence():
    revision, still = compare_drafts(OLD, NEW), [finding(NEW, "brätta"), finding(NEW, "bammse")]
    fates = [revision.fate(finding(OLD, word), still) for word in ("en", "brätta", "jätte söt", "bamse")]
    assert fates == ["mended", "remains", "removed", "remains"]


def test_a_comment_follows_its_text_only_while_that_is_unchanged():
    revision = compare_drafts(OLD, NEW)
    assert (
        revision.unchanged_place(*finding(OLD, "Jag vill brätta")[:2]) == finding(NEW, "Jag vill brätta")[:2]
    )
    assert revision.unchanged_place(*finding(OLD, "i en hus")[:2]) is None


@given(TEXTS, TEXTS)
def test_the_changes_cover_both_drafts(old, new):
    changes = compare_drafts(old, new).changes
    assert "".join(old[change.old_start : change.old_end] for change in changes) == old
    assert "".join(new[change.new_start : change.new_end] for change in changes) == new
    for kind, old_start, old_end, new_start, new_end in changes:
        assert kind != "equal" or old[old_start:old_end] == new[new_start:new_end]


@pytest.mark.parametrize("errors", [1, 4, 30])
def test_an_interval_ends_where_the_count_would_be_as_rare_as_one_in_twenty(errors):
    rate = error_rate(errors, 200)
    assert poisson.cdf(errors, 2 * rate.high) == pytest.approx(0.05)
    assert poisson.sf(errors - 1, 2 * rate.low) == pytest.approx(0.05)


def test_a_term_shows_her_assessments_and_only_errors_that_recur():
    rubric = pasted_rubric("\tE\tC\nStruktur\ta\tb", "sv")
    spelling = [finding(OLD, word) for word in ("brätta", "bamse")]
    once = [finding(OLD, word, "Böjning") for word in ("en", "hus", "det")]
    doubts = [finding(OLD, word, "Tempus", "doubt") for word in ("bor", "vill")]
    texts = [
        TermText(
            f"<i>Uppgift {at}",
            Draft(str(at), OLD, handed_in="2027-01-15 08:30:00"),
            Assessment(str(at), grade, {rubric.criteria[0].id: rubric.levels[at % 2].id}, "Bra."),
            rubric,
            findings,
            words,
        )
        for at, (grade, findings, words) in enumerate(
            [("E", spelling + once + doubts, 100), ("C", spelling + doubts, 400), ("D", [], 0)]
        )
    ]
    ((topic, rates),) = recurring_errors(texts).items()
    assert (topic, [rate and rate.per_100_words for rate in rates]) == ("Stavning", [2, 0.5, None])
    page = lxml.html.fromstring(term_page("Alva", texts, "sv"))
    assert page.xpath("//table[.//th='Struktur']//td/text()") == ["E", "C", "E"]
    assert (len(page.xpath("//circle")), page.xpath("//i")) == (2, [])
