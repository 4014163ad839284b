"""One pass of rules.toml, and the doubts of detector.npz."""

from collections.abc import Iterator
from functools import cache

from featurizer.annotation.document import Document
from featurizer.checker import declarations
from featurizer.checker.finding import Finding
from featurizer.checker.first.detector import caution, first_detector
from featurizer.checker.proofreading import Proofreading
from featurizer.checker.rules import Rulebook, rulebook
from featurizer.checker.scanning import RuleMatch, TokenRow
from featurizer.pack import Pack


@cache
def first_rulebook(pack: Pack) -> Rulebook:
    return Rulebook(pack, declarations.FIRST_RULES, declarations.first_rules)


def first_row(document: Document, pack: Pack) -> TokenRow:
    """The first version knows no passages."""
    return TokenRow(Proofreading(Document(document.text, document.sentences), pack), first_rulebook(pack))


def first_findings(document: Document, pack: Pack) -> list[Finding]:
    """In the order of the text, with no suggestions. No two overlap."""
    row = first_row(document, pack)
    matches = row.matches()
    matches += _doubts(row, matches)
    return [row.finding(match) for match in sorted(matches, key=lambda found: found.match.start)]


class FirstDoubts:
    """The source of doubts for a pack that has no later detector."""

    def find(self, essay: Proofreading) -> Iterator[Finding]:
        doubts = [finding for finding in first_findings(essay.document, essay.pack) if finding.is_vague]
        doubted = {place for doubt in doubts for place in range(doubt.start, doubt.end)}
        row = TokenRow(essay, rulebook(essay.pack), essay.document)
        return row.doubts(at for at in row.places if row.tokens[at].start in doubted)


def _doubts(row: TokenRow, matches: list[RuleMatch]) -> list[RuleMatch]:
    if (model := first_detector(row.pack)) is None:
        return []
    margin = caution(len(matches), len(row.tokens))
    places = [
        start + at
        for start, chunk in row.chunks(matches)
        for at in model.doubts(chunk, margin).nonzero()[0].tolist()
    ]
    return row.doubted(places)
