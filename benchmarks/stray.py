"""How often a pasted passage is found, and how often a genuine essay is said to have one.

Classes of 30 are drawn from the prompts that the limits were not set on. In each, three essays at a time are
padded. A padded essay is caught if at least half of what was pasted is left out of its measures.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

import pandas as pd

from benchmarks.classes import CLASS_SIZE, DrawnClass, GradedPrompt, compared, drawn_classes, graded_prompts
from benchmarks.flags import is_flagged, level, trained_models
from benchmarks.forgeries import lines, sentences_of
from benchmarks.harness import Rows, Trial, benchmark
from betyg.review.review import Review
from betyg.review.strays import StraySearch
from featurizer.pack import load_pack
from featurizer.passages.dividing import divide
from featurizer.passages.passage import DividedText

CLASSES = {"ASAP": 25, "ELLIPSE": 3, "demo": 5}
"""Drawn from each prompt."""
PADDED = 3
PROSE = {
    "en": ("en/edited/onestop-news.txt.xz", "en/edited/oanc.txt.xz"),
    "sv": ("sv/edited/editorials.txt.xz", "sv/edited/leipzig-news.txt.xz"),
}
QUARTER, HALF = "other prose appended, a quarter: caught", "other prose anywhere, half: caught"
CLASSMATE, OTHER_PROMPT = "from a classmate, half: caught", "from an essay on another prompt, half: caught"
GENUINE, WEAKEST = "genuine essays flagged", "of the weakest tenth"
UNFLAGGED, WRONGED = "other prose anywhere, half: no flag", "the classmate's own passage is left out too"
AIMS = {QUARTER: {"ASAP": 0.9, "ELLIPSE": 0.85}}
MOST = {GENUINE: 0.03, WEAKEST: 0.05, UNFLAGGED: 0.1}


@cache
def prose(lang: str) -> list[list[str]]:
    texts = (lines(name) for name in PROSE[lang])
    return [[sentence for line in text[:4000] for sentence in sentences_of(line)] for text in texts]


@cache
def divided(text: str, lang: str) -> DividedText:
    return divide(text, load_pack(lang))


def padded(text: str, source: list[str], share: float, place: float, rng: random.Random) -> tuple[str, range]:
    """With whole sentences in a row from the source, and where they stand."""
    wanted, taken = share * len(text.split()), list[str]()
    while len(" ".join(source[(start := rng.randrange(len(source))) :][:99]).split()) < wanted and start:
        source = source[: start + 99]
    for sentence in source[start:]:
        if len(" ".join(taken).split()) >= wanted:
            break
        taken.append(sentence)
    own = sentences_of(text)
    before, passage = " ".join([*own[: round(place * len(own))], ""]), " ".join(taken)
    whole = " ".join([before + passage, *own[round(place * len(own)) :]])
    return whole, range(len(before), len(before) + len(passage))


def left_out(texts: list[str], lang: str) -> dict[int, set[int]]:
    """The characters of each essay that has a stray passage."""
    essays = [divided(text, lang) for text in texts]
    search = StraySearch(essays, [""] * len(texts), [False] * len(texts), load_pack(lang))
    found = search.found([()] * len(texts))
    return {
        at: {place for start, end, _ in parts for place in range(start, end)}
        for at, (parts, _) in found.items()
    }


def outcomes(prompt: GradedPrompt, others: list[str], rng: random.Random) -> Iterator[tuple[str, bool]]:
    essays = prompt.essays.assign(weak=prompt.essays["score"].rank(pct=True) <= 0.1)
    essays = essays.sample(min(CLASS_SIZE, len(essays)), random_state=rng.randrange(2**31))
    texts = list(essays["text"])
    flagged = left_out(texts, prompt.lang)
    yield from ((GENUINE, at in flagged) for at in range(len(texts)))
    yield from ((WEAKEST, at in flagged) for at, weak in enumerate(essays["weak"]) if weak)
    longest = sorted(range(len(texts)), key=lambda at: -len(texts[at]))[:PADDED]
    sources: dict[str, Callable[[int], list[str]]] = {
        QUARTER: lambda _: rng.choice(prose(prompt.lang)),
        HALF: lambda _: rng.choice(prose(prompt.lang)),
        OTHER_PROMPT: lambda _: sentences_of(max(rng.sample(others, 4), key=len)),
        CLASSMATE: lambda number: sentences_of(texts[longest[number]]),
    }
    for case in (QUARTER, QUARTER, HALF, HALF, OTHER_PROMPT, CLASSMATE):
        chosen = rng.sample([at for at in range(len(texts)) if at not in longest], PADDED)
        changed = {
            at: padded(
                texts[at], sources[case](number), *((0.25, 1) if case == QUARTER else (0.5, number / 2)), rng
            )
            for number, at in enumerate(chosen)
        }
        found = left_out(
            [changed[at][0] if at in changed else text for at, text in enumerate(texts)], prompt.lang
        )
        yield from (
            (case, 2 * len(found.get(at, set()).intersection(span)) >= len(span))
            for at, (_, span) in changed.items()
        )
        yield from ((UNFLAGGED, at not in found) for at in changed if case == HALF)
        yield from ((WRONGED, at in found and at not in flagged) for at in longest if case == CLASSMATE)


@benchmark
def passages(trial: Trial) -> Rows:
    """The share with no flag is a ceiling for the share that rises unnoticed."""
    rng, found = random.Random(trial.seed), []
    for data, count in CLASSES.items():
        prompts = graded_prompts(data)
        for prompt in (prompt for prompt in prompts if prompt.tuning == trial.quick or data == "demo"):
            others = [text for other in prompts if other is not prompt for text in other.essays["text"][:50]]
            for _ in range(count):
                found += [(data, *outcome) for outcome in outcomes(prompt, others, rng)]
    table = pd.DataFrame(found, columns=["data", "case", "is_so"]).groupby(["case", "data"])["is_so"]
    shares, counts = table.mean().unstack(), table.size().unstack()
    for data in CLASSES:
        for case, most in MOST.items():
            trial.expect(f"{data}, {case}", shares.loc[case, data], most=most)
        trial.expect(f"{data}, {QUARTER}", shares.loc[QUARTER, data], least=AIMS[QUARTER].get(data))
    return [
        {"": case}
        | {f"{data}, %": round(100 * shares.loc[case, data], 1) for data in CLASSES}
        | {"essays in all": int(counts.loc[case].sum())}
        for case in (GENUINE, WEAKEST, QUARTER, HALF, UNFLAGGED, OTHER_PROMPT, CLASSMATE, WRONGED)
    ]


OTHER_PROSE, ON_TOPIC = "other prose", "on the topic"
Pair = tuple[str, Review, Review]
"""What it was padded with, and the essay's review before and after."""


def _paddings(on_topic: list[str], rng: random.Random) -> dict[str, list[str]]:
    """On the topic: single sentences from essays that aren't in the batch."""
    sentences = [sentence for text in on_topic for sentence in sentences_of(text)]
    return {OTHER_PROSE: rng.choice(prose("en")), ON_TOPIC: rng.sample(sentences, len(sentences))}


def _in_a_class(drawn: DrawnClass, rng: random.Random) -> Iterator[Pair]:
    graded, texts, essays = drawn.asked_for[:10], list(drawn.essays["text"]), drawn.prompt.essays
    if len(outside := list(essays["text"][~essays["text"].isin(texts)])) < 10:
        return
    chosen, before = rng.sample(drawn.asked_for[10:], PADDED), drawn.reviewed(graded).reviews
    for case, source in _paddings(outside, rng).items():
        changed = {at: padded(texts[at], source, 0.5, number / 2, rng)[0] for number, at in enumerate(chosen)}
        comparison = compared(drawn.prompt, [changed.get(at, text) for at, text in enumerate(texts)])
        after = replace(drawn, comparison=comparison).reviewed(graded).reviews
        yield from ((case, before[at], after[at]) for at in chosen)


def _by_a_model(quick: bool, rng: random.Random) -> Iterator[Pair]:
    for own in trained_models(quick):
        texts = list(own.held["text"])
        for number, text in enumerate(texts[:30]):
            (before,) = own.reviews([text])
            for case, source in _paddings(texts[30:], rng).items():
                yield case, before, own.reviews([padded(text, source, 0.5, number % 3 / 2, rng)[0]])[0]


@benchmark
def rises(trial: Trial) -> Rows:
    """Essays that get half their length more, at the start, middle or end. `suggest` has ten grades."""
    rng, rows = random.Random(trial.seed), []
    ways = {}
    for data, count in (("ASAP", 4), ("ELLIPSE", 1)):
        prompts = [own for own in graded_prompts(data) if own.tuning == trial.quick]
        classes = (drawn for own in prompts for drawn in drawn_classes(own, count))
        ways[f"`suggest`, {data}"] = [pair for drawn in classes for pair in _in_a_class(drawn, rng)]
    ways["`score`, ASAP"] = list(_by_a_model(trial.quick, rng))
    for way, pairs in ways.items():
        for case in (OTHER_PROSE, ON_TOPIC):
            own = [(before, after) for kind, before, after in pairs if kind == case and before.suggestion]
            risen = [after for before, after in own if level(after) > level(before)]
            unflagged = sum(not is_flagged(review) for review in risen) / len(own)
            if case == OTHER_PROSE:
                trial.expect(f"{way}, the share that rises with no flag", unflagged, most=0.1)
            shares = {"a higher grade": len(risen) / len(own), "a higher grade and no flag": unflagged}
            rows.append({"": way, "padding": case, "essays": len(own), **shares})
    return rows
