"""An essay while it is being checked, and the one interface of all that find errors in it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from featurizer.annotation.document import Document, Sentence, Token
from featurizer.annotator import Annotator
from featurizer.checker.finding import CERTAIN, Finding
from featurizer.pack import Pack
from featurizer.passages.passage import OWN_PROSE, kind_at


class FindingSource(Protocol):
    """A stage of the rules, the speller among them, or a learned model."""

    def find(self, essay: "Proofreading") -> Iterable[Finding]:
        """The surest first, since a finding is dropped where an earlier one stands."""


class Proofreading:
    def __init__(self, document: Document, pack: Pack, language: str | None = None) -> None:
        self.document = document
        self.pack = pack
        self.language = language or pack.language
        """Of the explanations, as far as the rule book has them in it."""
        self.findings: list[Finding] = []
        self.least_rates: dict[Finding, float] = {}
        """For the findings that are lowered in an essay with fewer certain errors per word than this."""
        self.corrected = document
        """The document as `apply_corrections` last left it.

        Its text is as it was written, and a new token has the place of the words that it replaces.
        """
        self._applied: set[Finding] = set()
        self._is_taken = bytearray(len(document.text))
        for start, end, kind in document.passages:
            if kind not in OWN_PROSE:
                self._take(start, end)

    @property
    def certain_errors(self) -> int:
        """So far. Spoken forms tell nothing of how well a pupil masters the language."""
        return sum(finding.certainty == CERTAIN and finding.kind != "style" for finding in self.findings)

    def is_free(self, start: int, end: int) -> bool:
        """Whether the stretch of text is the pupil's own prose, with no finding on it yet."""
        return self._is_taken.find(1, start, end) < 0

    def passage_kind(self, place: int) -> str:
        return kind_at(self.document.passages, place)

    def add(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            if self.is_free(finding.start, finding.end):
                self._take(finding.start, finding.end)
                self.findings.append(finding)

    def withdraw(self, doubts: Iterable[Finding]) -> None:
        """For a source that knows better than an earlier one."""
        gone = set(doubts)
        if not gone.isdisjoint(self._applied):
            self._restore({doubt.start for doubt in gone & self._applied})
        self.findings = [finding for finding in self.findings if finding not in gone]
        for doubt in gone:
            self._is_taken[doubt.start : doubt.end] = bytes(doubt.end - doubt.start)

    def apply_corrections(self, except_kind: str = "") -> None:
        """Put in each new finding's first suggestion, so that its error neither hides nor causes another."""
        new = {finding for finding in self.findings if finding.kind != except_kind} - self._applied
        self._applied |= new
        by_start = {finding.start: finding for finding in new if "".join(finding.suggestions[:1]).strip()}
        sentences = list(self.corrected.sentences)
        changed = {
            number: _with_corrections(sentence.tokens, by_start)
            for number, sentence in enumerate(sentences if by_start else ())
            if any(token.start in by_start for token in sentence.tokens)
        }
        if changed:
            for number, tokens in zip(changed, Annotator(self.pack).tag([*changed.values()]), strict=True):
                sentences[number] = Sentence(tokens, sentences[number].paragraph)
            self.corrected = replace(self.document, sentences=tuple(sentences))

    def _restore(self, starts: set[int]) -> None:
        """Undo all corrections in the sentences that have a token at one of these places."""
        sentences = list(self.corrected.sentences)
        undone: set[int] = set()
        for number, sentence in enumerate(self.document.sentences):
            if not starts.isdisjoint(own := [token.start for token in sentence.tokens]):
                sentences[number] = sentence
                undone.update(own)
        self._applied = {finding for finding in self._applied if finding.start not in undone}
        self.corrected = replace(self.document, sentences=tuple(sentences))

    def _take(self, start: int, end: int) -> None:
        self._is_taken[start:end] = b"\1" * (end - start)


def _with_corrections(tokens: Sequence[Token], by_start: dict[int, Finding]) -> list[Token]:
    corrected, covered = [], -1
    for token in tokens:
        if token.start < covered:
            continue
        if finding := by_start.get(token.start):
            covered = finding.end
            corrected += [token._replace(form=form, end=covered) for form in finding.suggestions[0].split()]
        else:
            corrected.append(token)
    return corrected
