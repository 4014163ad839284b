"""What the boosted detector sees of a token beyond `clues.py`: its clause, and how other words would fit.

Stored detectors fit only the evidence that they were trained on, so it must stay as it is.
"""

from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

import numpy as np

from featurizer.checker.clauses import Syntax, is_finite
from featurizer.checker.clues import OPEN_CLASSES, SLOT_BITS
from featurizer.checker.context import Gap, zipf
from featurizer.checker.rules import Rulebook
from featurizer.lexicon.spelling import LONGEST_WORD, speller

SYNTAX_CLUES = 20
GAINS = 8
NO_GAIN = -6.0
LONGEST_LOOK = 8
MOST_OTHER_FORMS = 5


def syntax_slots(syntax: Syntax) -> np.ndarray:
    """A row for each token and one for the edge after them, with the places of its clues' weights."""
    hashes = [
        crc32(f"{number} {clue}".encode(errors="replace"))
        for clues in (*_syntax_clues(syntax), [""] * SYNTAX_CLUES)
        for number, clue in enumerate(clues)
    ]
    return np.array(hashes, np.int64).reshape(-1, SYNTAX_CLUES) % 2**SLOT_BITS


def _syntax_clues(syntax: Syntax) -> Iterator[list[str]]:
    tokens, outline = syntax.tokens, ""
    verb = finite = noun = determiner = noun_lemma = ""
    for at, (token, word, clause) in enumerate(zip(tokens, syntax.words, syntax.clauses, strict=True)):
        tag, own = token.tag, token.tag if token.pos in OPEN_CLASSES else word
        ahead = next((far for far in tokens[at + 1 : at + LONGEST_LOOK] if far.pos in ("NN", "VB")), token)
        after = syntax.outline(at + 1, at + LONGEST_LOOK)
        place = "none" if clause.finite is None else max(min(at - clause.finite, 3), -3)
        subject = tokens[at] if clause.subject is None else tokens[clause.subject]
        side = "none" if clause.subject is None else np.sign(clause.subject - at)
        role = f"{clause.is_main} {place} {side}"
        following = tokens[at + 1].pos if at + 1 < len(tokens) else ""
        yield [
            f"{outline[-2:]} {tag}", f"{outline[-3:]} {token.pos}", f"{outline[-4:]} {token.pos} {after[:1]}",
            f"{outline[-2:]} {own} {after[:2]}", f"{own} {after[:3]}", f"{role} {tag}", f"{role} {own}",
            f"{verb} {word}", f"{verb} {tag}", f"{finite} {tag}", f"{noun} {own}", f"{noun_lemma} {word}",
            f"{determiner} {tag}", f"{word} {ahead.lemma}", f"{own} {ahead.tag}",
            f"{subject.tag} {tag} {place}", f"{outline[:3]} {token.pos} {min(len(outline), 4)}",
            f"{syntax.words[0]} {own}", f"{determiner} {tag} {following}", f"{verb} {word} {ahead.tag}",
        ]  # fmt: skip
        outline = outline[-LONGEST_LOOK:] if len(outline) > 50 else outline
        symbol = syntax.symbols[at]
        outline += "" if symbol == "n" and outline[-1:] in ("n", "p") else symbol
        verb = token.lemma if token.pos == "VB" else verb
        finite = tag if is_finite(token) else finite
        noun, noun_lemma = (tag, token.lemma) if token.pos == "NN" else (noun, noun_lemma)
        is_in_phrase = token.pos in ("JJ", "PC", "AB") or (token.pos == "KN" and determiner)
        determiner = determiner if is_in_phrase else "" if token.pos in ("NN", "PM") else own


def gains(syntax: Syntax, rules: Rulebook) -> np.ndarray:
    """For each token and the edge, how much likelier the sentence gets with the best change of each sort.

    The changes are: another ending, a word that is often taken for it, leaving it out, a word put in before
    it, and changing places with the next. Then come its share of its forms' frequency, and their number.
    """
    pack, words = rules.pack, syntax.words
    table = np.full((len(words) + 1, GAINS), NO_GAIN, np.float32)
    for at, word in enumerate(words):
        gap, forms = Gap.around(words, at, at + 1), _other_forms(rules, word, syntax.tokens[at].pos)
        swaps = rules.exchanges.get(word, ())
        changes = (forms, swaps, [""], [f"{small} {word}" for small in rules.often_missing])
        written = gap.likelihood(word, pack)
        for column, texts in enumerate(changes):
            if texts:
                table[at, column] = max(gap.likelihood(text, pack) for text in texts) - written
        if pair := words[at + 1 : at + 2]:
            wide = Gap.around(words, at, at + 2)
            table[at, 4] = wide.likelihood(f"{pair[0]} {word}", pack) - wide.likelihood(
                f"{word} {pair[0]}", pack
            )
        commonest = max((zipf(pack, form) for form in forms), default=0)
        table[at, 5:] = zipf(pack, word) - commonest, len(forms), written - zipf(pack, word)
    return table


@lru_cache(2**15)
def _other_forms(rules: Rulebook, word: str, pos: str) -> list[str]:
    """The commonest known words that differ from it only in an ending of its part of speech."""
    endings, words = rules.endings.get(pos, ()) if len(word) <= LONGEST_WORD else (), speller(rules.pack)
    stems = {word.removesuffix(ending) for ending in endings if len(word) > len(ending) + 1}
    near = sorted({stem + ending for stem in stems for ending in endings} - {word})
    frequencies = words.frequencies(near)
    known = [near[at] for at in np.argsort(-frequencies, kind="stable")[:MOST_OTHER_FORMS] if frequencies[at]]
    return list(filter(words.accepts, known))
