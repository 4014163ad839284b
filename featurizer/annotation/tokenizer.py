"""Text -> paragraphs, sentences and tokens, each token with its place in the text as it was written."""

import regex

from featurizer.annotation.conventions import conventions, token_pattern
from featurizer.annotation.document import FEATURE_VERSION, Sentence, Token
from featurizer.annotation.sentences import sentences
from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack
from featurizer.passages.characters import Cleaned, clean
from featurizer.passages.paragraphs import lines, paragraphs

_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")
_BETWEEN_SPACES = regex.compile(r"\S+")
_NO_FEATS: frozenset[str] = frozenset()


def is_word(form: str) -> bool:
    return form.isalnum() or _LETTER_OR_DIGIT.search(form) is not None


class Tokenizer:
    """With `pretokenized`, a line is a sentence, spaces part tokens, and a blank line ends a paragraph."""

    def __init__(
        self, pack: Pack, *, pretokenized: bool = False, feature_version: int = FEATURE_VERSION
    ) -> None:
        self._pack = pack
        self._pretokenized = pretokenized
        self._language = conventions(pack, feature_version)
        self._pattern = token_pattern(self._language)

    def split(self, text: str) -> list[Sentence]:
        """The tokens have no lemma or tag yet."""
        cleaned = clean(text)
        found = _given(cleaned.text) if self._pretokenized else self._found(cleaned.text)
        return [_as_written(sentence, cleaned) for sentence in found] if cleaned.shifts else found

    def _found(self, text: str) -> list[Sentence]:
        return [
            Sentence(tuple(tokens), number)
            for number, (start, end) in enumerate(paragraphs(text))
            for tokens in sentences(self._tokens(text[start:end], start), self._language)
        ]

    def _tokens(self, paragraph: str, offset: int) -> list[Token]:
        tokens = []
        for match in self._pattern.finditer(paragraph):
            start, end = match.span()
            form = paragraph[start:end] if match.lastgroup == "plain" else self._form(match)
            tokens.append(_untagged(form, offset + start, offset + end))
        return tokens

    def _form(self, match: regex.Match[str]) -> str:
        """A word that a line break parts loses its hyphen too, if the dictionary has it so."""
        parts = match[0].split()
        if match.lastgroup != "broken":
            return " ".join(parts)
        solid = "".join(part.removesuffix("-") for part in parts)
        hyphenation = solid.isalpha() and solid[1:].islower() and len(parts[0]) > 2
        return solid if hyphenation and speller(self._pack).accepts(solid) else "".join(parts)


def _untagged(form: str, start: int, end: int) -> Token:
    return Token(form, start, end, is_word(form), "", "", "", _NO_FEATS)


def _given(text: str) -> list[Sentence]:
    found, paragraph = [], -1
    for line in lines(text):
        paragraph += line.after_gap
        matches = _BETWEEN_SPACES.finditer(text, line.start, line.end)
        tokens = (_untagged(match[0], *match.span()) for match in matches)
        found.append(Sentence(tuple(tokens), paragraph))
    return found


def _as_written(sentence: Sentence, cleaned: Cleaned) -> Sentence:
    tokens = (_untagged(token.form, *cleaned.written(token.start, token.end)) for token in sentence.tokens)
    return Sentence(tuple(tokens), sentence.paragraph)
