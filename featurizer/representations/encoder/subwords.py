"""An essay's tokens as the encoder's subwords, in windows of whole sentences."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex
import tokenizers

from featurizer.annotation.document import Sentence, Token

MAX_TOKENS_IN_CHUNK = 8
MAX_WORD_SUBWORDS = 10
MAX_TOKEN_CHARACTERS = 48
"""The rest of a longer token is not read, so a pasted link or a held key costs little time."""
_CLOSING = regex.compile(r"[.,!?:;)]+|n't|'(?:s|m|d|re|ve|ll)")
"""These join the token before them however the text is spaced, so tokenised text reads as plain text does."""


class Subwords(NamedTuple):
    ids: np.ndarray
    sentence_bounds: np.ndarray
    """Sentence `n` has the subwords from `sentence_bounds[n]` to `sentence_bounds[n + 1]`."""


class SubwordSplitter:
    def __init__(self, tokenizer_file: Path) -> None:
        tokenizer: Any = tokenizers.Tokenizer.from_file(str(tokenizer_file))
        # transformers needs a tokenizers below 1.0, and the two have no way to encode in common.
        if tokenizers.__version__.startswith("0."):
            tokenizer.no_padding()
            tokenizer.no_truncation()
            tokenizer.encode_special_tokens = True
            self._encode = tokenizer.encode
        else:
            tokenizer.padding = tokenizer.truncation = None
            tokenizer = tokenizer.compile()
            self._encode = partial(tokenizer.encode, encode_special_tokens=True)
        self.opening, self.closing = tokenizer.encode("").ids
        self.size = tokenizer.get_vocab_size()
        self.mask: int = tokenizer.token_to_id("<mask>") or tokenizer.token_to_id("[MASK]")
        self._space = tokenizer.token_to_id("▁")
        self._ids = lru_cache(maxsize=2**16)(self._uncached_ids)

    def split(self, sentences: Sequence[Sentence]) -> Subwords:
        ids: list[int] = []
        sentence_bounds = [0]
        for sentence in sentences:
            for forms in _chunks(sentence.tokens):
                ids += self._ids("".join(forms)) or (self.closing,)
            sentence_bounds.append(len(ids))
        return Subwords(np.array(ids, np.intp), np.array(sentence_bounds, np.intp))

    def word(self, form: str) -> tuple[int, ...]:
        """A token's subwords whatever stands beside it, as the adapters read it. There is at least one."""
        ids = self._ids(form[:MAX_TOKEN_CHARACTERS].replace("’", "'")) or (self.closing,)
        if len(ids) > 1 and ids[0] == self._space and not form[0].isalnum():
            ids = ids[1:]
        return ids if len(ids) <= MAX_WORD_SUBWORDS else (*ids[: MAX_WORD_SUBWORDS - 1], ids[-1])

    def _uncached_ids(self, chunk: str) -> tuple[int, ...]:
        text = " " + chunk.encode(errors="replace").decode()
        return tuple(self._encode(text, add_special_tokens=False).ids)


def _chunks(tokens: Sequence[Token]) -> Iterator[list[str]]:
    """The forms of each run of tokens with no space between them."""
    forms: list[str] = []
    for at, token in enumerate(tokens):
        is_joined = token.start == tokens[at - 1].end or _CLOSING.fullmatch(token.form)
        if forms and (not is_joined or len(forms) == MAX_TOKENS_IN_CHUNK):
            yield forms
            forms = []
        forms.append(token.form[:MAX_TOKEN_CHARACTERS])
    if forms:
        yield forms


def windows(sentence_bounds: np.ndarray, longest: int) -> list[tuple[int, int]]:
    """The starts and ends of windows of about the same length. Only a sentence too long for one is cut."""
    cuts, total = [0], int(sentence_bounds[-1])
    while (left := total - cuts[-1]) > longest:
        even_cut = cuts[-1] + left // math.ceil(left / longest)
        first, last = np.searchsorted(sentence_bounds, [cuts[-1], cuts[-1] + longest], side="right")
        ends = sentence_bounds[first:last]
        cuts.append(int(ends[np.abs(ends - even_cut).argmin()]) if len(ends) else even_cut)
    return list(pairwise([*cuts, total])) if total else []
