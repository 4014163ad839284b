import shutil
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from featurizer.annotator import Annotator
from featurizer.checker import KINDS, check, rule_stage
from featurizer.checker.examples import failures
from featurizer.checker.patterns import EDGE, Notation
from featurizer.checker.rules import rulebook
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack

SV, EN = load_pack("sv"), load_pack("en")
RULES = [
    pytest.param(pack, rule, id=f"{pack.language}-{rule.name}")
    for pack in (SV, EN)
    for rule in rulebook(pack).rules
]


def found(text, pack=SV, **options):
    return check(Annotator(pack).annotate(text), pack, vague=True, **options)


@pytest.mark.parametrize(("pack", "rule"), RULES)
def test_each_rules_examples(pack, rule):
    assert rule.wrong
    assert rule.right
    assert list(failures(rule, pack, Annotator(pack).annotate)) == []


def test_a_mark_that_rests_on_a_doubt_is_a_doubt():
    text = "Vi hade en grupp arbete i går."
    assert [(own.rule, own.certainty) for own in found(text)] == [
        ("determiner_agreement", "doubt"),
        ("split_compound", "doubt"),
    ]


def marked(pattern, text):
    """What the pattern marks in tokens that are written as their facts, such as `hus/NN`."""
    notation = Notation()
    notation.declare("nominal", "NN JJ")
    parsed = notation.pattern(pattern)
    tokens = [EDGE, *text.split(), EDGE]
    passed = [notation.passed(frozenset(token.split("/"))) for token in tokens]
    matches = (parsed.match(passed, at) for at in range(len(tokens)) if passed[at] & parsed.trigger)
    return [" ".join(tokens[match.start : match.stop]) for match in matches if match]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        ("[a|b]", "a c b", ["a", "b"]),
        ("[NN+NEU]", "a/NN b/NN/NEU c/NEU", ["b/NN/NEU"]),
        ("[NN+!NEU]", "a/NN b/NN/NEU", ["a/NN"]),
        ("[<nominal>+!a]", "a/NN b/JJ c/VB", ["b/JJ"]),
        ("EDGE [a]", "a a", ["a"]),
        ("[a] !b", "a b a c a", ["a"]),
        ("[a] !b|EDGE", "a b a c a", ["a", "a"]),
        ("x b? [a]", "x a x b a x b b a", ["a", "a"]),
        ("[a b*] b", "a b b b", ["a b b"]),
        ("[a] b* c", "a b b b b c a b b b b b c", ["a"]),
    ],
)
def test_the_notation(pattern, text, expected):
    assert marked(pattern, text) == expected


def test_a_finding_has_its_place_rule_message_and_suggestions():
    text = "Vi bor i en hus.\n\nJag vet att dom kommer."
    first, second = found(text, suggest=True)
    assert first[:4] == (9, 11, "determiner_agreement", "agreement")
    assert first.message.startswith("”en” passar inte ihop med ”hus”. ")
    assert first.suggestions == ("ett",)
    assert (text[second.start : second.end], second.suggestions) == ("dom", ("de",))


def test_offsets_are_into_the_text_as_it_was_written():
    word = unicodedata.normalize("NFD", "förrstår")
    text = f"\ufeff😀 Hon läser bo\u00adken.\r\nHon {word} den."
    spelling = [finding for finding in found(text, suggest=True) if finding.kind == "spelling"]
    assert [(text[one.start : one.end], one.suggestions[0]) for one in spelling] == [(word, "förstår")]


@pytest.mark.parametrize(
    "text", ["", "  ", "?!", "😀", "@PERSON1 bor i @LOCATION2.", "Se https://exempel.se/a?b=1."]
)
def test_nothing_to_find(text):
    assert found(text) == []


WORDS = (
    "en ett hus bil stor stort dom de dem är kan inte jag Ibland går hnd a an the is i . , ! \n\n 😀 {text}"
)


@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=4), max_size=25).map(" ".join))
def test_findings_are_in_order_apart_and_the_same_with_suggestions(text):
    for pack in (SV, EN):
        document = Annotator(pack).annotate(text)
        plain, full = check(document, pack), check(document, pack, suggest=True)
        assert plain == [finding._replace(suggestions=()) for finding in full]
        assert all(0 <= one.start < one.end <= len(text) and one.kind in KINDS for one in full)
        assert all(one.end <= other.start for one, other in pairwise(full))


def test_a_long_text_is_checked_as_its_sentences_are():
    sentence = "Jag behöber pengar för nya klassen och han tycker mycket på läsa böcker i sommaren. "
    alone = found(sentence * 10)[: len(found(sentence * 10)) // 10]
    assert {finding.rule for finding in alone} - {rule.name for rule in rulebook(SV).rules}
    assert [
        one._replace(start=one.start % len(sentence), end=one.end % len(sentence))
        for one in found(sentence * 200)
    ] == alone * 200


def test_the_work_on_suggestions_is_bounded(monkeypatch):
    monkeypatch.setattr(rule_stage, "MOST_SPELLING_SUGGESTIONS", 2)
    findings = found("I beleive my freind and my teecher ate a apple.", EN, suggest=True)
    assert [bool(finding.suggestions) for finding in findings] == [True, True, False, True]


def test_a_message_quotes_only_the_start_of_a_huge_word():
    (finding,) = found("Look at " + "xq" * 5000 + ".", EN, suggest=True)
    assert finding.end - finding.start == 10_000
    assert len(finding.message) < 200


@pytest.fixture
def with_rules(tmp_path):
    def make(rules):
        for path in EN.path.iterdir():
            if path.is_file() and path.name != "rules.toml":
                shutil.copy(path, tmp_path)
        if rules is not None:
            (tmp_path / "rules.toml").write_text(rules, encoding="utf-8")
        return load_pack(tmp_path)

    return make


def test_a_pack_without_rules_checks_spelling(with_rules):
    assert [one.rule for one in found("she have a appel.", with_rules(None))] == ["spelling"]


def test_a_pack_without_rules_doubts_a_capitalised_misspelling_but_no_name(with_rules):
    text = "We met Tolppanen and the Goverment on a Saterday in Leeds."
    marks = found(text, with_rules(None), suggest=True)
    assert [(text[mark.start : mark.end], mark.suggestions[0], mark.certainty) for mark in marks] == [
        ("Goverment", "Government", "doubt"),
        ("Saterday", "Saturday", "doubt"),
    ]


def test_an_example_that_fails_is_reported(with_rules):
    pack = with_rules(
        f'{RULE}patterns = ["[very] -> most"]\nwrong = ["It is [very -> so] good."]\nright = ["Very well."]'
    )
    reports = list(failures(rulebook(pack).rules[0], pack, Annotator(pack).annotate))
    assert [report.split(" gave ")[0] for report in reports] == [
        "own: 'It is [very -> so] good.'",
        "own: 'Very well.' is right, but",
    ]


RULE = 'format = 1\n[rules.own]\nkind = "style"\nmessage = "No."\n'


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("format = 2", "format = 1"),
        (RULE + 'patterns = ["very good"]', r"rules\.own: .* must mark one stretch"),
        (RULE + 'patterns = ["[very?] good"]', "must begin with a step without"),
        (RULE + 'patterns = ["[<adverb>]"]', "<adverb> .* is not declared"),
        (RULE + 'patterns = ["[very] -> {2}"]', "names token 2"),
        (RULE + 'patterns = ["[very] -> {1:plural}"]', "uses plural"),
        (RULE + 'patterns = "[very]"', "must be a list"),
        (RULE + 'pattern = ["[very]"]', "pattern is none of the keys"),
        (RULE + 'require = "luck"', "require must be one of"),
        (RULE.replace("style", "taste"), "kind must be one of"),
        (RULE.replace("No.", "{word}"), "no other braces"),
        (RULE.replace('message = "No."', ""), "'message' is missing"),
        ("format = 1\n[shapes]\nodd = '('", r"shapes\.odd"),
    ],
)
def test_a_faulty_declaration_is_named(tmp_path, rules, cause):
    for name in ("pack.toml", "spelling.toml"):
        shutil.copy(EN.path / name, tmp_path)
    (tmp_path / "rules.toml").write_text(rules)
    with pytest.raises(FeaturizerError, match=cause):
        rulebook(load_pack(tmp_path))
