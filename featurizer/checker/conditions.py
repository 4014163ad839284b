"""What a rule can `require` of a match, beyond what a pattern can say."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from featurizer.annotation.document import Document, Token
from featurizer.checker.clauses import SUBORDINATORS, Syntax, is_finite
from featurizer.checker.context import Gap, zipf
from featurizer.checker.edits.forms import usual_category
from featurizer.checker.language import other_languages
from featurizer.checker.names import as_name
from featurizer.checker.respelling import respeller
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack

SHORTEST_SENTENCE = 4
LONGEST_HEADING = 15
"""In tokens."""
SHORTEST_NEAR_WORD = 5
"""In letters: nearly every shorter name or acronym is a slip away from some word."""
CLEAR_CANDIDATE = 1.2
"""The score from which a candidate makes it plain that an unknown word is misspelt."""
LIKELIER_CANDIDATE = 0.5
"""How far, in powers of ten, a candidate must beat a word that may be a compound of known words."""
FAR_LIKELIER_CANDIDATE = 2.0
"""How far it must beat a word in the dictionary, for the error to be certain."""
LIKELIER_IN_CONTEXT, FAR_LIKELIER_IN_CONTEXT = 2.0, 3.2
VERY_COMMON_ZIPF, WELL_ATTESTED_ZIPF = 5.5, 3.0
ATTESTED_ZIPF = 2.3
"""An unknown word that edited text has this often is more likely new than misspelt."""
NARRATIVE_VERBS = 3
LONGEST_CLAUSE = 25
LONGEST_HEADING_LINE, LONGEST_WORD_GAP = 60, 12
"""In characters."""
CLAUSE_OPENERS = SUBORDINATORS | {"KN"}
OTHER_LANGUAGE_ZIPF, CLOSE_CANDIDATE = 2.0, 2.5


class Place(NamedTuple):
    pack: Pack
    document: Document
    sentence: int
    marked: list[Token]
    syntax: Syntax
    at: int
    """The first marked token's place in its sentence."""


Condition = Callable[[Place], bool]


def compound(place: Place) -> bool:
    """People write the two marked words as one, and edited text doesn't have them apart."""
    return _belong_together(place.pack, plain(place.marked[0].form), plain(place.marked[-1].form))


@lru_cache(2**14)
def _belong_together(pack: Pack, first: str, second: str) -> bool:
    words = speller(pack)
    if not words.frequency(first + second) or not words.accepts(first + second):
        return False
    return not reference(pack, "edited").has_bigram(first, second)


def fixed_compound(place: Place) -> bool:
    """That, and the compound is commoner than its last part, so it is hardly a phrase."""
    first, second = place.marked[0].form, place.marked[-1].form
    return compound(place) and speller(place.pack).frequencies([second, first + second]).argmax() == 1


def near_word(place: Place) -> bool:
    """The marked word is a typical slip away from a common word, and so is hardly a name."""
    return _is_near_word(place.pack, place.marked[0].form)


@lru_cache(2**14)
def _is_near_word(pack: Pack, form: str) -> bool:
    words = speller(pack)
    return len(form) >= SHORTEST_NEAR_WORD and words.is_near_word(form)


def near_listed_word(place: Place) -> bool:
    """The dictionary has a word with the same capital, one change from the marked one."""
    form = place.marked[0].form
    return len(form) >= SHORTEST_NEAR_WORD and bool(speller(place.pack).nearest_listed(form))


def near_very_common_word(place: Place) -> bool:
    """A near listed word is so common that the marked one is hardly a name of its own."""
    nearest = speller(place.pack).nearest_listed(place.marked[0].form) if near_listed_word(place) else ()
    return any(zipf(place.pack, word) >= VERY_COMMON_ZIPF for word in nearest[:1])


def full_sentence(place: Place) -> bool:
    """The sentence has a verb and some length, unlike a list item or a greeting."""
    tokens = place.document.sentences[place.sentence].tokens
    return len(tokens) >= SHORTEST_SENTENCE and any(token.pos == "VB" for token in tokens)


def running_text(place: Place) -> bool:
    """A full sentence that is no heading or list item.

    It follows another on the same line; or it has a pronoun, and is long or the last of the text.
    """
    text, sentences, at = place.document.text, place.document.sentences, place.sentence
    tokens = sentences[at].tokens
    if not full_sentence(place):
        return False
    if at > 0 and text[sentences[at - 1].tokens[-1].end : tokens[0].start].isprintable():
        return True
    is_long_or_last = len(tokens) > LONGEST_HEADING or at == len(sentences) - 1
    return is_long_or_last and any(token.pos == "PN" for token in tokens)


def joinable(place: Place) -> bool:
    """The two marked words make a word. If people never write it, the first must look like a first part."""
    first, second = place.marked[0], place.marked[-1]
    joined, words = plain(first.form + second.form), speller(place.pack)
    is_first_part = first.pos in ("NN", "PM") and "DEF" not in first.feats
    return (is_first_part or zipf(place.pack, joined) > 1) and not words.is_unknown(joined)


def name(place: Place) -> bool:
    """The marked word is a name that lacks its capital."""
    word, words = plain(place.marked[0].form), speller(place.pack)
    if words.accepts(word):
        return as_name(word, place.pack) is not None
    best = _best_candidate(place)[0]
    return as_name(word, place.pack) is not None or (best != word and best.lower() == word)


def name_elsewhere(place: Place) -> bool:
    """The essay has the marked word with a capital, inside a sentence."""
    return place.marked[0].form.capitalize() in _capitalised(place.document.text)


@lru_cache(1)
def _capitalised(text: str) -> frozenset[str]:
    return frozenset(regex.findall(r"(?<=[\p{Ll},] )\p{Lu}\p{Ll}+", text))


def misspelt(place: Place) -> bool:
    """A known word lies close to the marked one, which edited text hardly has."""
    word = plain(place.marked[0].form)
    best, score = _best_candidate(place)
    written = _edited_zipf(place.pack, word)
    is_new = written >= ATTESTED_ZIPF and written > score - 1
    return best != word and not is_new and score >= CLEAR_CANDIDATE


def unlikely_word(place: Place) -> bool:
    """The dictionary lacks the word, or edited text does, and a close word is likelier."""
    return _candidates_lead(place) >= LIKELIER_CANDIDATE


def very_unlikely_word(place: Place) -> bool:
    """An unlikely word, and if the dictionary has it, the other is far likelier."""
    is_listed = speller(place.pack).accepts(plain(place.marked[0].form))
    return _candidates_lead(place) >= (FAR_LIKELIER_CANDIDATE if is_listed else LIKELIER_CANDIDATE)


def _candidates_lead(place: Place) -> float:
    word = plain(place.marked[0].form)
    if _is_established(place.pack, word):
        return 0
    best, score = _best_candidate(place)
    # Informal text has its share of any common misspelling.
    is_listed = speller(place.pack).accepts(word)
    own = zipf(place.pack, word) if is_listed else max(_edited_zipf(place.pack, word), 1)
    return score - own if best.lower() != word and " " not in best else 0


@lru_cache(2**15)
def _is_established(pack: Pack, word: str) -> bool:
    return speller(pack).accepts(word) and _edited_zipf(pack, word) >= ATTESTED_ZIPF


def _edited_zipf(pack: Pack, word: str) -> float:
    return reference(pack, "edited").word_zipf(word)


def _best_candidate(place: Place) -> tuple[str, float]:
    word, words = plain(place.marked[0].form), respeller(place.pack)
    candidates = words.candidates(word, speller(place.pack).is_unknown(word)) if words else {}
    return next((entry for entry in candidates.items() if entry[0] != word), (word, 0.0))


def sounds_like_likelier(place: Place) -> bool:
    """Another word sounds like the marked one, and is likelier between these neighbours."""
    return _sound_alikes_lead(place) > LIKELIER_IN_CONTEXT


def sounds_like_far_likelier(place: Place) -> bool:
    return _sound_alikes_lead(place) > FAR_LIKELIER_IN_CONTEXT


def _sound_alikes_lead(place: Place) -> float:
    word, words = place.syntax.words[place.at], respeller(place.pack)
    if not (others := words.sound_alikes(word) if words else []):
        return 0
    gap = Gap.around(place.syntax.words, place.at, place.at + 1)
    return max(gap.likelihood(other, place.pack) for other in others) - gap.likelihood(word, place.pack)


def lone_tense(place: Place) -> bool:
    """The marked verb's sentence has only its tense, and the main clauses around it only the other."""
    sentences, here = place.document.sentences, place.sentence
    tense = place.marked[0].feats & {"PRS", "PRT"}
    own = [at for at, token in enumerate(place.syntax.tokens[: place.at + 1]) if is_finite(token)]
    if own != [place.at] or not place.syntax.clauses[place.at].is_main or _has_speech(place.syntax.tokens):
        return False
    near = [
        [token.feats & {"PRS", "PRT"} for token in sentences[number].tokens if is_finite(token)]
        for number in range(max(here - 2, 0), min(here + 2, len(sentences)))
        if number != here and sentences[number].paragraph == sentences[here].paragraph
    ]
    tenses = [found for verbs in near for found in verbs]
    return here > 0 and len(near) > 1 and len(tenses) >= NARRATIVE_VERBS and tense not in tenses


def _has_speech(tokens: Sequence[Token]) -> bool:
    return any(token.pos == "PAD" or token.form in "–—-:?!" for token in tokens)


def no_antecedent(place: Place) -> bool:
    """There are singular nouns just before the marked pronoun, but none nearby has its gender."""
    sentences, gender = place.document.sentences, place.marked[0].feats & {"UTR", "NEU"}
    earlier = [
        token for tokens, _ in sentences[max(place.sentence - 2, 0) : place.sentence] for token in tokens
    ]
    earlier += place.syntax.tokens[max(place.at - 50, 0) : place.at]
    nouns = [token for token in earlier if token.pos == "NN" and "SIN" in token.feats]
    is_mentioned = any(token.lemma == place.marked[0].lemma and token.pos == "PN" for token in earlier)
    return bool(nouns) and not is_mentioned and all(gender.isdisjoint(noun.feats) for noun in nouns)


def no_main_clause(place: Place) -> bool:
    """The sentence ends in a full stop, and all its verbs stand in subordinate clauses."""
    syntax = place.syntax
    verbs = [at for at, token in enumerate(syntax.tokens) if is_finite(token)]
    return syntax.words[-1] == "." and bool(verbs) and not any(syntax.clauses[at].is_main for at in verbs)


def after_main_verb(place: Place) -> bool:
    """A main clause has had its verb by the end of the marked word, so the sentence could end there."""
    tokens, clauses = place.syntax.tokens, place.syntax.clauses
    return any(is_finite(tokens[at]) and clauses[at].is_main for at in range(place.at + 1))


def after_opening_clause(place: Place) -> bool:
    """The marked words follow a subordinate clause that opens the sentence, or a joined main clause."""
    tokens, words = place.syntax.tokens, place.syntax.words
    before = range(place.at - 1, max(place.at - LONGEST_CLAUSE, -1), -1)
    opening = next((at for at in before if tokens[at].pos in CLAUSE_OPENERS), None)
    if opening is None or tokens[opening].pos not in ("SN", "HA") or words[-1] == "?":
        return False
    verbs = [at for at in range(opening, place.at) if is_finite(tokens[at])]
    is_joined = opening > 0 and tokens[opening - 1].pos == "KN"
    is_first = opening == 0 or (
        is_joined and not any(token.pos in SUBORDINATORS for token in tokens[:opening])
    )
    return is_first and len(verbs) == 1 and verbs[0] > opening + 1 and no_verb_to_spare(place)


def no_verb_to_spare(place: Place) -> bool:
    """Each later finite verb has a word that opens its clause, so none is left for a main clause."""
    open_clauses = 0
    for token in place.syntax.tokens[place.at + len(place.marked) :][:LONGEST_CLAUSE]:
        open_clauses += (token.pos in CLAUSE_OPENERS) - is_finite(token)
        if open_clauses < 0:
            return False
    return True


def after_heading(place: Place) -> bool:
    """The marked word opens a whole sentence, on the line after a short one that has no punctuation."""
    text, sentence, start = place.document.text, place.syntax.tokens, place.marked[0].start
    lines = text[max(start - 2 * LONGEST_HEADING_LINE, 0) : start].rstrip(" \t")
    if not lines.endswith(("\n", "\r")) or sentence[-1].pos != "MAD" or not full_sentence(place):
        return False
    *above, heading = ["", *lines.rstrip().splitlines()]
    is_alone = not above[-1].strip() or above[-1].rstrip()[-1] in ".!?"
    is_short = len(heading) <= LONGEST_HEADING_LINE and heading[:1].isupper() and heading[-1].isalnum()
    if not (is_alone and is_short) or place.at == 0:
        return is_alone and is_short
    # A line that was merely broken is about as long as the next, and seldom ends where a clause begins.
    line = text[start : start + 3 * LONGEST_HEADING_LINE].splitlines()[0]
    verbs = [at for at, token in enumerate(sentence) if is_finite(token)]
    return len(line) > len(heading) + LONGEST_WORD_GAP and bool(verbs) and place.at < verbs[0] <= place.at + 3


def stray_space(place: Place) -> bool:
    """A space parts the marked word from its punctuation, in a text that isn't written so throughout."""
    text, word, sign = place.document.text, place.marked[0], place.marked[-1]
    is_alone = not text[sign.end : sign.end + 1].strip()
    return text[word.end : sign.start] == " " and is_alone and _attaches_punctuation(text)


@lru_cache(1)
def _attaches_punctuation(text: str) -> bool:
    return len(regex.findall(r"\p{L}[,.!?]", text)) > len(regex.findall(r"\p{L} [,.!?]", text))


def missing_space(place: Place) -> bool:
    """The marked sign has a word right before it and right after it."""
    sign = place.marked[0]
    around = place.document.text[max(sign.start - 2, 0) : sign.end + 2]
    return bool(regex.fullmatch(r"\p{L}\p{Ll}(?:,\p{L}|[.!?]\p{Lu})\p{Ll}", around))


def usual_class(place: Place) -> bool:
    """The marked word mostly has the part of speech that the tagger has given it here."""
    token = place.marked[0]
    if usual := usual_category(plain(token.form), place.pack):
        return usual.pos == token.pos
    return speller(place.pack).is_listed_whole(plain(token.form))


def listed_whole(place: Place) -> bool:
    """The dictionary has the marked word as an entry, and not only as a compound."""
    return speller(place.pack).is_listed_whole(plain(place.marked[0].form))


def attested(place: Place) -> bool:
    """Edited text has the marked word often, so it is only newer than the dictionary."""
    return _edited_zipf(place.pack, plain(place.marked[0].form)) >= WELL_ATTESTED_ZIPF


def listed_with_capital(place: Place) -> bool:
    """The dictionary has the marked word as a name, and no common word is a slip away."""
    word, words = plain(place.marked[0].form), speller(place.pack)
    return len(word) >= SHORTEST_NEAR_WORD and words.accepts(word.capitalize()) and name(place)


def other_language(place: Place) -> bool:
    """Another shipped pack knows the marked word, and no word of this language is close to it."""
    word = plain(place.marked[0].form)
    others = other_languages(place.pack)
    knowing = [pack for pack in others if reference(pack, "informal").word_zipf(word) >= OTHER_LANGUAGE_ZIPF]
    if not knowing or _best_candidate(place)[1] >= CLOSE_CANDIDATE:
        return False
    return any(speller(pack).accepts(word) for pack in knowing)


CONDITIONS: dict[str, Condition] = {
    condition.__name__: condition
    for condition in (
        compound, fixed_compound, joinable, near_word, name, name_elsewhere, misspelt, unlikely_word,
        very_unlikely_word, sounds_like_likelier, full_sentence, running_text, lone_tense, no_antecedent,
        no_main_clause, after_main_verb, near_listed_word, after_opening_clause, no_verb_to_spare,
        after_heading, listed_with_capital, other_language, listed_whole, attested,
        sounds_like_far_likelier, stray_space, missing_space, usual_class, near_very_common_word,
    )
}  # fmt: skip


WORD_CONDITIONS = {name, unlikely_word, very_unlikely_word, sounds_like_likelier, sounds_like_far_likelier}
"""Those that `may_hold` can rule out."""


def may_hold(condition: Condition, word: str, pack: Pack) -> bool:
    """Whether the word alone leaves it open. That spares most words the rules that try every word."""
    if condition is name:
        return as_name(word, pack) is not None or not speller(pack).accepts(word)
    if condition in (unlikely_word, very_unlikely_word):
        return not _is_established(pack, word)
    return bool((words := respeller(pack)) and words.sound_alikes(word))
