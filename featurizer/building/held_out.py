"""Text that a pack is built without, so that it can be measured on text that it hasn't seen."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from featurizer.annotation.tokenizer import is_word

SENTENCES_SEARCHED = 4_000
TEXT_TOKENS = 120
ONE_TEXT_IN = 10
LEAST_TEXTS = 5

Sentences = list[tuple[str, ...]]


def held_out_texts(sentences: Iterable[Sequence[str]]) -> list[Sentences]:
    """Runs of sentences from the corpus's beginning, or none if it has too few that stand only once."""
    counts = Counter(map(tuple, islice(sentences, SENTENCES_SEARCHED)))
    runs = _runs(sentence for sentence, count in counts.items() if count == 1)
    texts = list(islice(runs, ONE_TEXT_IN - 1, None, ONE_TEXT_IN))
    return texts if len(texts) >= LEAST_TEXTS else []


def _runs(sentences: Iterable[tuple[str, ...]]) -> Iterator[Sentences]:
    run: Sentences = []
    for sentence in sentences:
        run.append(sentence)
        if sum(map(len, run)) >= TEXT_TOKENS:
            yield run
            run = []


def as_text(sentences: Sentences) -> str:
    """With no space before a sign that closes, and none after one that opens."""
    tokens = (token for sentence in sentences for token in sentence)
    spaced = "".join(token if not is_word(token) and token in ".,:;!?)" else f" {token}" for token in tokens)
    return spaced.replace("( ", "(").strip()


def declare_unsupported(manifest: Path, checks: Sequence[str]) -> None:
    """The rest of the file stays as its author wrote it."""
    text = manifest.read_text("utf-8-sig")
    rest = re.sub(r"(?m)^unsupported\s*=\s*\[[^\]]*\].*\n?", "", text)
    if checks:
        rest = f"unsupported = {json.dumps(list(checks))}\n{rest}"
    if rest != text:
        manifest.write_text(rest, "utf-8", newline="\n")
