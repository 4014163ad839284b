"""Which words a pack's Hunspell dictionary accepts, and what a misspelt word may have meant."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib import metadata
from itertools import islice
from pathlib import Path
from string import ascii_lowercase
from threading import Lock
from typing import Any

import numpy as np
import regex
from hunspell import Hunspell

from featurizer.errors import FeaturizerError
from featurizer.lexicon.reference import plain, reference
from featurizer.lexicon.wordkeys import unremembered_keys
from featurizer.pack import Pack

DECLARATIONS = "spelling.toml"
OWN_DICTIONARY = "spelling"
"""A pack's own `spelling.aff` and `spelling.dic` go before the dictionary that it declares."""

LONGEST_WORD = 50
"""Hunspell's time grows steeply with a word's length, so a longer one is rejected unseen."""
LONGEST_FOR_TWO_EDITS = 16
REMEMBERED_WORDS = 2**17
MOST_SUGGESTIONS = 3

# What a change costs a suggestion, in powers of ten of its frequency.
SLIP = 1.5
EDIT = 3.0
FIRST_LETTER = 1.0
MARGIN = 2.0
"""How far behind the best suggestion another may be."""
COMMON = 3.0
"""log10 of the frequency per billion from which a word counts as well known."""

SPELLABLE = regex.compile(r"\p{L}{2,}(?:[-'’]\p{L}+)*")


class Speller:
    def __init__(self, pack: Pack) -> None:
        declared = pack.declarations(DECLARATIONS) if (pack.path / DECLARATIONS).is_file() else {}
        path = _dictionary(pack, declared)
        self._hunspell = Hunspell(path.stem, hunspell_data_dir=str(path.parent))
        self._lock = Lock()  # A Hunspell object serves one thread at a time.
        self._references = reference(pack, "edited"), reference(pack, "informal")
        self._accepted = frozenset(declared.get("accept", "").split())
        self._rejected = frozenset(declared.get("reject", "").split())
        self._letters = declared.get("letters", ascii_lowercase)
        self._links = declared.get("compound_links", [])
        self._variants = [tuple(pair) for pair in declared.get("variants", [])]
        groups = [group.split() for group in declared.get("confused", [])]
        self._confused = [(old, new) for group in groups for old in group for new in group if old != new]
        self.accepts = lru_cache(REMEMBERED_WORDS)(self._accepts)
        self.is_listed_whole = lru_cache(REMEMBERED_WORDS // 16)(self._is_listed_whole)
        self.suggest = lru_cache(REMEMBERED_WORDS // 16)(self._suggest)
        self.nearest_listed = lru_cache(REMEMBERED_WORDS // 16)(self._nearest_listed)

    def _accepts(self, word: str) -> bool:
        """Whether the word list has the word, in this letter case."""
        word = word.replace("’", "'")
        lower = word.lower()
        if lower in self._rejected or len(word) > LONGEST_WORD or not word.isprintable():
            return False
        if word in self._accepted or lower in self._accepted or self._in_dictionary(word):
            return True
        return any(
            self._in_dictionary(regex.sub(old, new, word))
            for old, new in self._variants
            if regex.search(old, word)
        )

    def _in_dictionary(self, word: str) -> bool:
        try:
            with self._lock:
                return bool(self._hunspell.spell(word))
        except UnicodeEncodeError:  # A letter outside the dictionary's character set is in none of its words.
            return False

    def has_name(self, word: str) -> bool:
        """Whether the word list has it as a proper name, as it has Björn beside björn."""
        name = word.title()
        if len(name) > LONGEST_WORD or not name.isprintable() or not self._in_dictionary(name):
            return False
        with self._lock:
            return name in self._hunspell.stem(name)

    def _is_listed_whole(self, word: str) -> bool:
        """Whether the word list has it as a word of its own, and not only as a compound of others."""
        if not self.accepts(word) or not self._in_dictionary(word):
            return False
        with self._lock:
            return any("pa:" not in analysis for analysis in self._hunspell.analyze(word))

    def is_unknown(self, word: str) -> bool:
        """Whether it is made of letters, yet is no word, abbreviation or compound of known words."""
        if not SPELLABLE.fullmatch(word) or self.accepts(word):
            return False
        if len(word) > LONGEST_WORD or word.lower() in self._rejected:
            return True
        if "-" in word:
            return any(part.islower() and self.is_unknown(part) for part in word.split("-"))
        return not (word.islower() and self._is_compound(word))

    def _is_compound(self, word: str) -> bool:
        """Dictionaries let only some words into compounds, but writers join any two."""
        parts = [
            (word[:cut].removesuffix(link), word[cut:])
            for link in self._links
            for cut in range(4 + len(link), len(word) - 3)
            if word[:cut].endswith(link)
        ]
        joins = any(all(map(self.frequency, pair)) and all(map(self.accepts, pair)) for pair in parts)
        return joins and not self.is_near_word(word)

    def frequency(self, word: str) -> float:
        edited, informal = self._references
        return max(edited.word_zipf(word := plain(word)), informal.word_zipf(word))

    def frequencies(self, words: Sequence[str]) -> np.ndarray:
        """log10 of each word's frequency per billion, in the register where it is highest; 0 if unknown."""
        keys = unremembered_keys(
            words if (whole := "".join(words)).isalpha() and whole.islower() else map(plain, words)
        )
        return np.maximum(*(register.zipf(keys) for register in self._references))

    def is_near_word(self, word: str) -> bool:
        """Whether a typical slip parts it from a well-known word that is no name."""
        if len(word) > LONGEST_WORD:
            return False
        near = list(self.sound_slips(word.lower()))
        return any(self.accepts(near[at]) for at in np.flatnonzero(self.frequencies(near) >= COMMON))

    def _nearest_listed(self, word: str) -> tuple[str, ...]:
        """Capitalised words one change away, for a pack whose text is too small to have seen most words."""
        if len(word) > LONGEST_WORD:
            return ()
        lower = plain(word)
        edits = list(self._edits(lower))
        frequencies = self.frequencies(edits)
        seen = [edits[at] for at in np.argsort(-frequencies, kind="stable") if frequencies[at]]
        near = (other.capitalize() for other in (*self.sound_slips(lower), *seen) if other[:1] == lower[0])
        return tuple(islice(filter(self.accepts, dict.fromkeys(near)), MOST_SUGGESTIONS))

    def _suggest(self, word: str) -> tuple[str, ...]:
        """Accepted words within two changes, the likeliest first.

        Hunspell's own suggestions take up to a second a Swedish word, and depend on the machine's speed.
        """
        if not 0 < len(word) <= LONGEST_WORD:
            return ()
        lower = plain(word)
        slips = dict.fromkeys(self.sound_slips(lower), SLIP)
        costs = {second: 2 * SLIP + 0.5 for slip in slips for second in self.sound_slips(slip)}
        found = self._likeliest(lower, costs | dict.fromkeys(self._edits(lower), EDIT) | slips | {lower: 0})
        if not found and len(lower) <= LONGEST_FOR_TWO_EDITS:
            found = self._likeliest(lower, {edit: EDIT for slip in slips for edit in self._edits(slip)})
        found = found or [slip for slip in slips if self.accepts(slip)][:MOST_SUGGESTIONS]
        return tuple(cased for spelt in found if (cased := in_case_of(word, spelt)) != word)

    def _likeliest(self, word: str, costs: dict[str, float]) -> list[str]:
        near = list(costs)
        frequencies = self.frequencies(near)
        scores = {}
        for at in np.flatnonzero(frequencies):
            if spelt := next(filter(self.accepts, (near[at], near[at].capitalize())), None):
                scores[spelt] = frequencies[at] - costs[near[at]] - FIRST_LETTER * (spelt[0] != word[0])
        ranked = sorted(scores, key=lambda spelt: -scores[spelt])[:MOST_SUGGESTIONS]
        return [spelt for spelt in ranked if scores[spelt] >= scores[ranked[0]] - MARGIN]

    def sound_slips(self, word: str) -> Iterator[str]:
        """The word with a letter doubled or undoubled, two letters swapped, or a sound spelt another way."""
        for at, letter in enumerate(word):
            before, after = word[:at], word[at + 1 :]
            if after.startswith(letter):
                yield before + after
                continue
            yield before + letter + letter + after
            if after:
                yield before + after[0] + letter + after[1:]
        for old, new in self._confused:
            at = word.find(old)
            while at >= 0:
                yield word[:at] + new + word[at + len(old) :]
                at = word.find(old, at + 1)

    def _edits(self, word: str) -> Iterator[str]:
        """The word with any one letter dropped, added or replaced."""
        for at in range(len(word) + 1):
            before, rest = word[:at], word[at:]
            yield before + rest[1:]
            for letter in self._letters:
                yield before + letter + rest
                yield before + letter + rest[1:]


def in_case_of(model: str, word: str) -> str:
    """The word in capitals, or with a capital first, if the model is written so."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


@cache
def speller(pack: Pack) -> Speller:
    return Speller(pack)


def _dictionary(pack: Pack, declared: dict[str, Any]) -> Path:
    """The .dic file, with its .aff beside it."""
    own = [pack.path / f"{OWN_DICTIONARY}{ending}" for ending in (".dic", ".aff")]
    if all(path.is_file() for path in own):
        return own[0]
    remedy = f"put the Hunspell files {own[0].name} and {own[1].name} in the pack"
    if "dictionary" not in declared or any(path.is_file() for path in own):
        raise FeaturizerError(f"The pack {pack.path} has no whole spelling dictionary: {remedy}.")
    package, name = (declared["dictionary"].get(key, "?") for key in ("package", "name"))
    for distribution in metadata.distributions(name=package):
        for file in distribution.files or []:
            if file.name == f"{name}.dic":
                return Path(file.locate()).resolve()
    raise FeaturizerError(
        f"The pack {pack.path} takes the dictionary {name} from the package {package}, which is not "
        f"installed or lacks it. Install it, or {remedy}."
    )
