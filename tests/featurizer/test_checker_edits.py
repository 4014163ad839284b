"""The learned findings: what an edit is called, what it writes, and that the shipped detectors make it."""

import pytest

from featurizer.annotator import Annotator
from featurizer.checker import check
from featurizer.checker.checking import learned_sources
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.editor import editor
from featurizer.checker.learned.detector import caution
from featurizer.checker.proofreading import Proofreading
from featurizer.pack import load_pack

SV, EN = load_pack("sv"), load_pack("en")


def applied(text, mark):
    return text[: mark.start] + mark.suggestions[0] + text[mark.end :]


@pytest.mark.parametrize(
    ("pack", "text", "edit", "name", "result"),
    [
        (SV, "Vi gick till skola.", (3, 4, "skolan"), "definite_form", "Vi gick till skolan."),
        (SV, "Hon har två bok.", (3, 4, "böcker"), "plural", "Hon har två böcker."),
        (SV, "I går går vi hem.", (2, 3, "gick"), "tense", "I går gick vi hem."),
        (SV, "Huset är fin.", (2, 3, "fint"), "agreeing_form", "Huset är fint."),
        (SV, "På maj åker vi.", (0, 1, "i"), "wrong_preposition", "I maj åker vi."),
        (SV, "Vi lyssnar musik.", (2, 2, "på"), "missing_preposition", "Vi lyssnar på musik."),
        (SV, "Hon lärde.", (2, 2, "sig"), "missing_pronoun", "Hon lärde sig."),
        (SV, "Jag kom men hon gick.", (2, 2, ","), "missing_punctuation", "Jag kom, men hon gick."),
        (SV, "Det hon sover.", (0, 1, ""), "needless_pronoun", "Hon sover."),
        (SV, "Regnar det i dag.", (0, 2, "det regnar"), "word_order", "Det regnar i dag."),
        (EN, "She walk home.", (1, 2, "walks"), "subject_and_verb", "She walks home."),
        (EN, "Dog barked.", (0, 0, "the"), "missing_article", "The dog barked."),
        (EN, "Then went I home.", (1, 3, "i went"), "word_order", "Then I went home."),
    ],
)
def test_an_edit_is_named_by_what_it_changes(pack, text, edit, name, result):
    document = Annotator(pack).annotate(text)
    start, stop, words = edit
    essay, tokens = Proofreading(document, pack), document.sentences[0].tokens
    mark = editor(pack).finding(essay, tokens, Edit(start, stop, tuple(words.split())))
    assert (mark.rule, applied(text, mark)) == (name, result)
    assert "{" not in mark.message


@pytest.mark.parametrize(
    ("pack", "text", "name", "result"),
    [
        (SV, "Det är det bästa i hela värld.", "definite_form", "Det är det bästa i hela världen."),
        (SV, "Det är svårt hitta ett jobb.", "missing_word", "Det är svårt att hitta ett jobb."),
    ],
)  # fmt: skip
def test_the_detector_mends_what_no_rule_knows(pack, text, name, result):
    (mark,) = check(Annotator(pack).annotate(text), pack, suggest=True, sources=learned_sources(pack))
    assert (mark.rule, applied(text, mark)) == (name, result)


def test_the_detector_is_more_cautious_with_a_writer_who_seldom_errs():
    assert caution(plain_errors=10, tokens=400) == 0
    assert caution(plain_errors=0, tokens=400) > caution(plain_errors=3, tokens=400) > 0
