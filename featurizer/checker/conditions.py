"""What a rule can `require` of a match, beyond what a pattern can say."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from featurizer.annotation.document import Document, Token
from featurizer.checker.clauses import Syntax, is_finite
from featurizer.checker.context import Gap, zipf
from featurizer.checker.names import as_name
from featurizer.checker.respelling import respeller
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.spelling import speller
from featurizer.lexicon.wordkeys import pair_keys, word_keys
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
LIKELIER_IN_CONTEXT = 2.0
ATTESTED_ZIPF = 2.3
"""An unknown word that edited text has this often is more likely new than misspelt."""
NARRATIVE_VERBS = 3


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
    if not words.frequencies([first + second])[0] or not words.accepts(first + second):
        return False
    return not reference(pack, "edited").has_bigrams(pair_keys(word_keys([first]), word_keys([second])))[0]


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
    """That, and if the dictionary has the word, the other is far likelier."""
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
    return float(reference(pack, "edited").zipf(word_keys([word]))[0])


def _best_candidate(place: Place) -> tuple[str, float]:
    word, words = plain(place.marked[0].form), respeller(place.pack)
    candidates = words.candidates(word, speller(place.pack).is_unknown(word)) if words else {}
    return next((one for one in candidates.items() if one[0] != word), (word, 0.0))


def sounds_like_likelier(place: Place) -> bool:
    """Another word sounds like the marked one, and is far likelier between these neighbours."""
    word, words = place.syntax.words[place.at], respeller(place.pack)
    if not (others := words.sound_alikes(word) if words else []):
        return False
    gap = Gap.around(place.syntax.words, place.at, place.at + 1)
    return (
        max(gap.likelihood(other, place.pack) for other in others)
        > gap.likelihood(word, place.pack) + LIKELIER_IN_CONTEXT
    )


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
    tenses = [one for verbs in near for one in verbs]
    return here > 0 and len(near) > 1 and len(tenses) >= NARRATIVE_VERBS and tense not in tenses


def _has_speech(tokens: Sequence[Token]) -> bool:
    return any(token.pos == "PAD" or token.form in "–—-:?!" for token in tokens)


def no_antecedent(place: Place) -> bool:
    """There are singular nouns just before the marked pronoun, but none nearby has its gender."""
    sentences, gender = place.document.sentences, place.marked[0].feats & {"UTR", "NEU"}
    earlier = [
        token for one in sentences[max(place.sentence - 2, 0) : place.sentence] for token in one.tokens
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


CONDITIONS: dict[str, Condition] = {
    condition.__name__: condition
    for condition in (
        compound, fixed_compound, joinable, near_word, name, name_elsewhere, misspelt, unlikely_word,
        very_unlikely_word, sounds_like_likelier, full_sentence, running_text, lone_tense, no_antecedent,
        no_main_clause, after_main_verb, near_listed_word,
    )
}  # fmt: skip
