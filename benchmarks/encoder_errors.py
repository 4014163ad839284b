"""How well errors are found without and with the encoder, and how often correct text is disturbed.

python -m benchmarks.encoder_errors [sv] [en]

No sentence that is measured here had a part in training the heads or in setting their thresholds.
"""

import sys
from collections import Counter

import numpy as np

from benchmarks import encoder_corpora as corpora
from benchmarks.checker import treebank
from benchmarks.cross_validation import show
from benchmarks.encoder_vectors import cached_encoder
from benchmarks.held_out import corpus
from betyg.marking.proofreading import with_findings
from featurizer.annotator import Annotator
from featurizer.checker.finding import CERTAINTIES
from featurizer.pack import load_pack

ESSAY_SENTENCES = 25
NEWS_PARAGRAPHS = 400


def tokens_of(document):
    return [token for sentence in document.sentences for token in sentence.tokens]


def as_essays(sentences, pack):
    annotator, starts = Annotator(pack, pretokenized=True), range(0, len(sentences), ESSAY_SENTENCES)
    return [annotator.annotate(corpora.as_text(sentences[at : at + ESSAY_SENTENCES])) for at in starts]


def checked(documents, pack):
    """For each way, pairs of an essay and what `betyg check` finds in it."""
    ways = {"without": None, "with": cached_encoder()}
    return {name: list(with_findings(documents, pack, encoder)) for name, encoder in ways.items()}


def token_figures(marked, wrong):
    hits = (marked & wrong).sum()
    f_half = 1.25 * hits / (0.25 * wrong.sum() + marked.sum())
    return {"precision": hits / marked.sum(), "recall": hits / wrong.sum(), "F0.5": f_half}


def learners(pack):
    sentences, encoder = corpora.learners(pack.language, "dev"), cached_encoder()
    documents = as_essays(sentences, pack)
    wrong = np.array([is_wrong for sentence in sentences for _, is_wrong in sentence])
    marks = {
        name: [
            any(one.start <= token.start < one.end for one in findings)
            for document, findings in pairs
            for token in tokens_of(document)
        ]
        for name, pairs in checked(documents, pack).items()
    }
    log_odds = np.concatenate(list(encoder.error_log_odds(documents, pack)))
    marks["the head alone"] = log_odds > encoder.error_head(pack).threshold
    figures = {name: token_figures(np.array(marked), wrong) for name, marked in marks.items()}
    show(f"{pack.language}: learners' sentences, {wrong.sum():,} of {len(wrong):,} tokens wrong", figures)


def alarms(title, documents, pack):
    words, rates = sum(token.is_word for one in documents for token in tokens_of(one)), {}
    for name, pairs in checked(documents, pack).items():
        counts = Counter(one.certainty for _, findings in pairs for one in findings)
        rates[name] = {certainty: 1000 * counts[certainty] / words for certainty in CERTAINTIES}
    show(f"{title}: marks per 1,000 of {words:,} words", rates)


def swedish():
    learners(pack := load_pack("sv"))
    sentences = [[(form, False) for form in one] for one in treebank("sv/treebanks/talbanken-test.conllu.xz")]
    alarms("Talbanken test", as_essays(sentences, pack), pack)
    for grade, own in corpus("demo").essays.groupby("grade"):
        alarms(
            f"Demo essays (model-written), {grade}", list(map(Annotator(pack).annotate, own["text"])), pack
        )


def english():
    learners(pack := load_pack("en"))
    news = corpora.lines("en/edited/onestop-news.txt.xz")[:NEWS_PARAGRAPHS]
    texts = ["\n\n".join(news[at : at + 10]) for at in range(0, len(news), 10)]
    alarms("English news", list(map(Annotator(pack).annotate, texts)), pack)


if __name__ == "__main__":
    for language in sys.argv[1:] or ["sv", "en"]:
        {"sv": swedish, "en": english}[language]()
