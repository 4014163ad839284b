"""A pack's edits: which to try at a doubted word, and the finding that one makes."""

from collections.abc import Iterable, Sequence
from functools import cache

from featurizer.annotation.document import Token
from featurizer.checker.edits.edit import Edit
from featurizer.checker.edits.forms import form_table
from featurizer.checker.edits.naming import edit_name
from featurizer.checker.explanations import explanations_of, joined, reading
from featurizer.checker.finding import DOUBT, Finding
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import SKIPPED_BY_MODELS, rulebook
from featurizer.lexicon.reference import plain
from featurizer.lexicon.spelling import in_case_of, speller
from featurizer.pack import PROOFREADING, Pack

FILE = f"{PROOFREADING}/edits.toml"
MOST_FORMS = 8
DOUBT_ODDS = -0.3
"""The detector's log odds from which it doubts a token, in a pack that declares none."""
MOVED = frozenset(["VB", "AB", "PN"])
"""A move has a word of such a part of speech."""


class Editor:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        declared = pack.declarations(FILE) if pack.has(FILE) else {}
        self.exchanges: dict[str, list[str]] = {}
        with reading(pack.path / FILE, "its lists"):
            self.often_missing: list[str] = declared.get("missing", "").split()
            self.often_needless: list[str] = declared.get("needless", "").split()
            self.doubt_odds = float(declared.get("doubt", DOUBT_ODDS))
            self._never = frozenset(declared.get("never", "").split())
            for group in map(str.split, declared.get("exchanges", [])):
                for word in group:
                    self.exchanges[word] = list(dict.fromkeys([*self.exchanges.get(word, ()), *group]))
                    self.exchanges[word].remove(word)
        self._names = {}
        for name, table in declared.get("names", {}).items():
            with reading(pack.path / FILE, f"names.{name}"):
                self._names[name] = table["kind"], explanations_of(table, pack)

    def other_forms(self, token: Token) -> list[str]:
        """In lower case, the commonest first."""
        word = plain(token.form)
        paradigms = form_table(self._pack).paradigms(word, token)
        forms = sorted((form for paradigm in paradigms for form in paradigm), key=lambda form: -form.uses)
        others = dict.fromkeys(form.word for form in forms if form.word != word)
        return [other for other in others if other not in self._never][:MOST_FORMS]

    def propose(self, tokens: Sequence[Token], at: int, guesses: Iterable[str] = ()) -> list[Edit]:
        """Another form or word, a word put in before it, leaving it out, and a swap with a neighbour."""
        token, word = tokens[at], plain(tokens[at].form)
        others = dict.fromkeys([*self.other_forms(token), *self.exchanges.get(word, ()), *guesses])
        edits = [Edit(at, at + 1, (other,)) for other in others if other != word]
        edits += [Edit(at, at, (small,)) for small in self.often_missing if at or small.isalpha()]
        if word in self.often_needless and len(tokens) > 1:
            edits.append(Edit(at, at + 1, ()))
        for first in range(max(at - 1, 0), min(at + 1, len(tokens) - 1)):
            left, right = tokens[first : first + 2]
            if may_swap(left, right):
                edits.append(Edit(first, first + 2, (plain(right.form), plain(left.form))))
        return edits

    def finding(
        self, essay: Proofreading, tokens: Sequence[Token], edit: Edit, certainty: str = DOUBT
    ) -> Finding:
        """The edit of a sentence, named and explained. An insertion marks the word that it goes before."""
        name = edit_name(tokens, edit, self._pack)
        marked = tokens[edit.start : edit.stop] or tokens[edit.start : edit.start + 1] or tokens[-1:]
        if name not in self._names:
            return vague_finding(essay, marked)
        kind, explanations = self._names[name]
        explanation = explanations.get(essay.language) or explanations[self._pack.language]
        start, end, suggestion = self._correction(tokens, edit, name == "letter_case")
        new = " ".join(edit.words) if edit.start == edit.stop else suggestion
        message = explanation.filled_in(joined(marked), new=new)
        return Finding(start, end, name, kind, message, (suggestion,), certainty, explanation.topic)

    def _correction(self, tokens: Sequence[Token], edit: Edit, sets_case: bool) -> tuple[int, int, str]:
        """The stretch of text, and what to write there. A sentence keeps the capital that it begins with."""
        start, stop, words = edit
        if start == len(tokens):
            return tokens[-1].start, tokens[-1].end, _spaced([tokens[-1].form, *words])
        if start == stop or (not words and start == 0 and stop < len(tokens)):
            stop, words = stop + 1, (*words, plain(tokens[stop].form))
        first, marked = tokens[start], tokens[start:stop]
        if sets_case:
            return first.start, marked[-1].end, _spaced(words)
        as_written = {
            plain(token.form): self._inside_a_sentence(token, token is tokens[0]) for token in marked
        }
        suggestion = _spaced([as_written.get(plain(word), word) for word in words])
        if start == 0 or (len(words) == len(marked) == 1):
            suggestion = in_case_of(first.form, suggestion)
        is_inserted = start > 0 and len(words) > len(marked)
        if is_inserted and words[0][:1].isalnum() and tokens[start - 1].end == first.start:
            suggestion = f" {suggestion}"
        is_attached = is_inserted and not words[0][:1].isalnum()
        return tokens[start - 1].end if is_attached else first.start, marked[-1].end, suggestion

    def _inside_a_sentence(self, token: Token, is_first: bool) -> str:
        keeps_capital = token.pos == "PM" or (token.pos == "PN" and len(token.form) == 1)
        lower = token.form.lower()
        return lower if is_first and not keeps_capital and speller(self._pack).accepts(lower) else token.form


def may_swap(left: Token, right: Token) -> bool:
    return (
        left.is_word and right.is_word and left.pos != right.pos and (left.pos in MOVED or right.pos in MOVED)
    )


def _spaced(words: Sequence[str]) -> str:
    return "".join(" " * (at > 0 and word[:1].isalnum()) + word for at, word in enumerate(words))


def vague_finding(essay: Proofreading, tokens: Sequence[Token]) -> Finding:
    """A doubt about these tokens, with neither a name nor a correction."""
    doubts = rulebook(essay.pack).doubts
    rule = doubts.get(tokens[0].pos if len(tokens) == 1 else "", doubts[""])
    explanation = rule.explanations.get(essay.language) or rule.explanations[essay.pack.language]
    message = explanation.filled_in(joined(tokens), tokens[-1].form)
    return Finding(
        tokens[0].start, tokens[-1].end, rule.name, rule.kind, message, (), DOUBT, explanation.topic
    )


def may_doubt(essay: Proofreading, token: Token) -> bool:
    """Whether a learned model may mark the token. The "ca" of "can't" is no word to a pupil."""
    if token.is_word and essay.document.text[token.end : token.end + 1].isalpha():
        return False
    return essay.is_free(token.start, token.end) and essay.passage_kind(token.start) not in SKIPPED_BY_MODELS


@cache
def editor(pack: Pack) -> Editor:
    return Editor(pack)
