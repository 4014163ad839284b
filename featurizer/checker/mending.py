"""A document as it would be with some errors corrected, so that they neither hide nor cause others."""

from collections.abc import Iterable

from featurizer.annotation.document import Document, Sentence, Token
from featurizer.annotator import Annotator
from featurizer.checker.finding import Finding
from featurizer.pack import Pack


def mended(document: Document, findings: Iterable[Finding], pack: Pack) -> Document:
    """Put in each finding's first suggestion, and tag its sentence again.

    The text stays as it was written, and the new tokens point at what they replace.
    """
    by_start = {one.start: one for one in findings if one.suggestions and one.suggestions[0].strip()}
    sentences = list(document.sentences)
    changed = {
        number: _replaced(sentence.tokens, by_start)
        for number, sentence in enumerate(sentences)
        if any(token.start in by_start for token in sentence.tokens)
    }
    for number, tokens in zip(changed, Annotator(pack).tag(list(changed.values())), strict=True):
        sentences[number] = Sentence(tokens, sentences[number].paragraph)
    return Document(document.text, tuple(sentences))


def _replaced(tokens: Iterable[Token], by_start: dict[int, Finding]) -> list[Token]:
    replaced, covered = [], -1
    for token in tokens:
        if token.start < covered:
            continue
        if finding := by_start.get(token.start):
            covered = finding.end
            replaced += [token._replace(form=form, end=covered) for form in finding.suggestions[0].split()]
        else:
            replaced.append(token)
    return replaced
