"""The catalogue: whole in each language, and free of options outside its hints."""

import json
import pickle
import re

import pytest
from fluent.syntax import ast

from betyg import UserError
from betyg.wording.catalogue import FALLBACK, LANGUAGES, Phrases, parsed, topics
from betyg.wording.errors import message_of
from betyg.wording.messages import Message
from betyg.wording.patterns import plain_topic

TOPICS = [(language, topic) for language in LANGUAGES for topic in sorted(topics(language))]


def blanks(pattern):
    return set(re.findall(r"\{(\w+)\}", json.dumps(pattern)))


@pytest.mark.parametrize(("language", "topic"), TOPICS)
def test_a_topic_parses_and_names_each_phrase_once(language, topic):
    entries = parsed(language, topic).body
    assert [entry.content for entry in entries if isinstance(entry, ast.Junk)] == []
    names = [entry.id.name for entry in entries if isinstance(entry, ast.Message)]
    assert [name for name in set(names) if names.count(name) > 1] == []


@pytest.mark.parametrize(("language", "topic"), [pair for pair in TOPICS if pair[0] != FALLBACK])
def test_a_translated_topic_is_whole_and_needs_no_other_values(language, topic):
    english, translated = plain_topic(FALLBACK, topic), plain_topic(language, topic)
    assert translated.keys() == english.keys()
    given = {name: blanks(pattern) | {"pupils", "count"} for name, pattern in english.items()}
    assert [name for name, pattern in translated.items() if not blanks(pattern) <= given[name]] == []


@pytest.mark.parametrize(("language", "topic"), [pair for pair in TOPICS if pair[1].startswith("page")])
def test_the_page_names_no_option(language, topic):
    assert not re.search(r"--\w", json.dumps(plain_topic(language, topic)))


def test_a_message_is_said_in_each_language_and_survives_a_worker_process():
    error = pickle.loads(pickle.dumps(UserError("documents.long_essay", limit=200_000)))
    assert (error.code, str(error)) == (
        "documents.long_essay",
        "It is longer than the limit of 200,000 characters.",
    )
    assert message_of(error).say("sv") == "Texten är längre än gränsen på 200\u00a0000 tecken."


def test_only_the_commands_get_the_hint():
    message = Message("documents.not_text", name="9A.csv")
    assert "--encoding" not in message.say("sv")
    assert message.say("sv", hint=True).endswith("Ange i så fall --encoding utf-16-le.")
    assert message.endswith("If so, give --encoding utf-16-le.")


def test_a_list_is_cut_short_and_a_tuple_is_not():
    names = [f"elev {number}" for number in range(1000)]
    assert Phrases("en")("common.verbatim", text=names).endswith("elev 49 and 950 more")
    assert Phrases("en")("common.verbatim", text=tuple(names)).endswith("elev 998, elev 999")


@pytest.mark.parametrize(("count", "said"), [(1, "1 elev"), (2, "2 elever"), (1200, "1\u00a0200 elever")])
def test_plurals_and_numbers_follow_the_language(count, said):
    assert Phrases("sv")("page.pupil_count", count=count) == said
