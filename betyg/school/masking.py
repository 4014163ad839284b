"""Masking the pupils in a text, for grading blind and for passing essays on. The text keeps its length."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

import regex

from betyg.school import names
from betyg.school.draft import Draft
from betyg.school.name_index import NameIndex, WrittenWord, key_of, spellings, written_words
from betyg.school.pupil import Pupil
from betyg.school.roster import GROUP_NAME
from featurizer.checker.edits.forms import usual_category
from featurizer.lexicon.spelling import speller
from featurizer.pack import Pack
from featurizer.passages.dividing import find_passages

MASK = "•"
Span = tuple[int, int]
IDENTITY_NUMBER = r"(?:19|20)?\d\d(-?)(?:0[1-9]|1[0-2])\1[0-36-9]\d ?[-+–]? ?(?:[\dTRX]\d{3}|[xX]{4})"
PHONE_NUMBER = r"(?:\+46 ?(?:\(0\) ?)?|0)(?:7\d(?:[- ]?\d){7}|[1-9]\d{0,2}[-–] ?\d{2,3} ?\d{2,3} ?\d{2,3})"
PERSONAL = re.compile(rf"{names.ADDRESS.pattern}|(?<!\d)(?:{IDENTITY_NUMBER}|{PHONE_NUMBER})(?!\d)")
GREETING = (
    r"mvh|m\.v\.h\.?|(?:med )?(?:vänliga? )?hälsning(?:ar)?|vänligen|kram(?:ar)?"
    r"|(?:best |kind )?regards|(?:yours )?sincerely"
)
NAME_LABEL = r"(?:elevens |för|efter|first |last |sur)?(?:namn|name)|elev|pupil|student"
LABEL = rf"{NAME_LABEL}|författare|author|(?:skrivet |skriven |written )?(?:av|by)"
NAME_WORD = r"\p{L}[\p{L}\p{M}'’.-]{0,40}"
IN_CLASS = r"(?i:(?:i |in )?(?:klass|class))"
OWN_NAME = regex.compile(
    rf"(?m)(?:^ ?(?i:(?P<label>{LABEL}):?[ \t]+|(?:{GREETING})[,:]?\s{{1,5}})|(?<!\S)//? ?"
    r"|^[–—-] ?(?=[^.!?\n]{1,60}\s*\Z))"
    rf"(?P<name>{NAME_WORD}(?: {NAME_WORD}){{0,3}}?) ?(?:\r?$|[,(\t]|(?<= )(?=\w{{0,4}}\d|{IN_CLASS}))"
)
"""A line that says who has written the text."""
CALLED = regex.compile(
    r"\b(?i:jag heter|heter jag|mitt namn är|my name is) "
    r"((?=\p{Lu})[\p{L}\p{M}'’-]{2,40}(?: (?:von |van |al )?\p{Lu}[\p{L}\p{M}'’-]{1,40}){0,3})"
)
WORDS_AFTER = re.compile(r" (?:(?P<with_me>och jag|and I)\b|(?P<next>\w+))")
INTRODUCED = re.compile(rf"(?i)(?:(?<!\S)/+ ?|\b(?:namn|name|elev|av|by): ?|\b(?:{GREETING})[,:]?\s+)\Z")
SENTENCE_START = re.compile(r"(?:\A|[.!?…:\n\r\"”“»«'’–—•*#-])[\s\"”“»'’(]*\Z")
BETWEEN_NAMES = re.compile(r",? ?|[-_.\u00a0]|\. | {2,3}|\t")
CLASS_AFTER = re.compile(rf"[,(\s]{{1,3}}(?:{IN_CLASS}:? )?({names.CLASS_CODE.pattern})")
HALF_BEFORE, HALF_AFTER = regex.compile(r"\b\p{Lu}\p{Ll}+-\Z"), regex.compile(r"-\p{Lu}\p{Ll}+")
OWNER = re.compile(r"(\w{3,})s[ _]([^\W_]+)")
"""As in `Gretas novell`."""
EDGE_CHARS = 300
"""A text is signed this near its start or its end."""
COMMON = 5.0
"""log10 of the frequency per billion from which a word that starts a sentence is likelier than the name."""
PLACE = 5.5
"""The same, from which a file's lone word is likelier a place. Only short names are as common."""
LONGEST_PLAIN_NAME = 4
"""Dag, Liv and Saga are in the dictionary as words only. A longer word that it lacks as a name is none."""


class Masker:
    """Masks a class's pupils, and whoever the text itself names as its writer.

    >>> from featurizer import load_pack
    >>> Masker([Pupil("Hans Lind")], load_pack("sv")).mask("Av Hans. Jag och hans bror läste Hans Linds bok.")
    'Av ••••. Jag och hans bror läste •••• ••••• bok.'
    """

    def __init__(self, pupils: Iterable[Pupil], pack: Pack) -> None:
        self._pack, self._speller = pack, speller(pack)
        self._names_of = lru_cache(None)(self._find_names)
        self._class = NameIndex(name for pupil in pupils for name in self._names_of(pupil))

    def mask(self, text: str, writers: Sequence[Pupil] = ()) -> str:
        return masked(text, self.spans(text, writers))

    def spans(self, text: str, writers: Sequence[Pupil] = ()) -> list[Span]:
        """The start and end of each stretch to mask, in order."""
        words = written_words(text)
        addressed = [
            Pupil(address, id="") for address in names.ADDRESS.findall(text) if "." in address.split("@")[0]
        ]
        own = [name for pupil in (*writers, *addressed) for name in self._names_of(pupil)]
        spans = [found.span() for found in PERSONAL.finditer(text)]
        for start, end in self._signatures(text, words, spans):
            spans.append((start, end))
            own.append(tuple(map(key_of, names.words_of(text[start:end]))))
        for index in (self._class, NameIndex(own)):
            whole = list(self._whole_names(text, words, index))
            spans += [(run[0].start, run[-1].end) for run in whole]
            spelt_out = NameIndex(index.spelt_out(run) for run in whole)
            for known in (index, spelt_out):
                spans += self._lone_names(text, words, known)
        spans += [span for start, end in spans for span in _hyphenated(text, start, end)]
        spans += [found.span(1) for _, end in spans if (found := CLASS_AFTER.match(text, end))]
        return _joined(spans)

    def named_writers(self, text: str, writers: Sequence[Pupil] = ()) -> list[Pupil]:
        """Those whose whole names the text is signed with, or spells out. Classmates may mention them."""
        words = written_words(text)
        whole = self._whole_names(
            text, words, NameIndex(n for pupil in writers for n in self._names_of(pupil))
        )
        spans = [*self._signatures(text, words, []), *((run[0].start, run[-1].end) for run in whole)]
        return [Pupil(name) for name in {text[start:end] for start, end in spans} if names.is_full_name(name)]

    def named_by_files(self, draft: Draft) -> list[Pupil]:
        """For a draft whose pupil has no whole name: those in its files' paths."""
        known = [(pupil, name) for pupil in draft.pupils for name in self._names_of(pupil)]
        if any(pupil.numbers or len(name) > 1 for pupil, name in known):
            return []
        stems = [posixpath.splitext(file)[0] for file in draft.files]
        owners = (found for stem in stems if (found := OWNER.match(posixpath.basename(stem))))
        in_paths = [name for stem in stems for name in names.names_within(stem)]
        return list(map(Pupil, in_paths + [own[1] for own in owners if own[2].lower() in names.BESIDE_NAMES]))

    def _is_ordinary(self, word: str) -> bool:
        return len(word) < 3 or self._speller.accepts(word.lower())

    def _may_be_name(self, word: str) -> bool:
        return not self._is_ordinary(word) or self._speller.has_name(word) or len(word) <= LONGEST_PLAIN_NAME

    def _find_names(self, pupil: Pupil) -> list[tuple[str, ...]]:
        """Each form of her name, as keys. A title that a file is named by is none."""
        labels = (label.partition("@")[0] for label in (pupil.name, *pupil.other_names))
        found: list[list[str]] = []
        for part in chain.from_iterable(map(names.labels_in, labels)):
            name = self._name_in(part)
            words = names.words_of(name) if pupil.numbers else self._name_words(name)
            found += [words] if words else map(self._name_words, names.names_within(part))
            if pupil.numbers and words and " " not in part:  # Canvas may keep a hyphen: `berg-ekanna`.
                found.append(["".join(words)])
        own = (words for words in found if words and not GROUP_NAME.match(words[0]))
        return list(dict.fromkeys(chain.from_iterable(map(spellings, own))))

    def _name_in(self, label: str) -> str:
        may_be_title = label.istitle() and not names.ALSO_FIRST_NAMES.isdisjoint(label.split())
        return names.name_in(label) or (label if may_be_title and self._has_a_name(label.split()) else "")

    def _name_words(self, name: str) -> list[str]:
        words = names.words_of(name)
        if (
            len(words) == 1
            and len(name) > LONGEST_PLAIN_NAME
            and self._speller.frequencies([name])[0] > PLACE
        ):
            return []
        if all(map(self._may_be_name, words)):
            return words if len(words) < 3 or name.istitle() or self._has_a_name(words) else []
        if names.is_capitalised_name(name):
            return words if self._may_be_name(words[0]) or self._has_a_name(words) else []
        # `Greta mobiler` names her, and `Sveriges framtid` nobody.
        is_first_name = len(words) == 2 and not self._is_ordinary(words[0]) and not words[0].endswith("s")
        return words[:1] if is_first_name else []

    def _has_a_name(self, words: list[str]) -> bool:
        return any(not self._is_ordinary(word) or self._speller.has_name(word) for word in words)

    def _whole_names(
        self, text: str, words: list[WrittenWord], index: NameIndex
    ) -> Iterator[list[WrittenWord]]:
        """The runs of words that are two or more of one pupil's names, with any middle name or initial."""
        for at, word in enumerate(words):
            if not index.may_start(word):
                continue
            run = [word]
            for following in words[at + 1 : at + 4]:
                if not BETWEEN_NAMES.fullmatch(text, run[-1].end, following.start):
                    break
                run = [*run, following]
                if (
                    index.has_whole(run) or self._adds_surname(text, run, index)
                ) and self._is_written_as_name(text, run):
                    yield run

    def _adds_surname(self, text: str, run: list[WrittenWord], index: NameIndex) -> bool:
        first, second, *more = run
        is_pair = not more and text[first.end : second.start] == " " and len(second.form) > 1
        is_cased = first.form.istitle() and second.form.istitle()
        return is_pair and is_cased and index.lacks_surname(first.key) and not self._is_ordinary(first.form)

    def _is_written_as_name(self, text: str, run: list[WrittenWord]) -> bool:
        """`Hans Lind` and `greta holm` are, but not `hans lind` or `varje dag. Berg`."""
        if ". " in text[run[0].start : run[-1].end] and all(len(word.form) > 1 for word in run):
            return False
        is_capitalised = all(word.form[0].isupper() or word.form in names.PARTICLES for word in run)
        is_plain = all(self._is_ordinary(word.form) for word in run)
        return is_capitalised or not is_plain or _is_alone(text, run[0].start, run[-1].end)

    def _lone_names(self, text: str, words: list[WrittenWord], index: NameIndex) -> Iterator[Span]:
        found = [word for word in words if index.has_word(word.key) or index.has_edge(word)]
        as_words = {word.key for word in found if word.form.islower()}
        for word in found:
            before = text[max(0, word.start - 20) : word.start]
            is_whole_word = index.has_word(word.key)
            if not self._is_ordinary(word.form):
                is_name = True
            elif INTRODUCED.search(before):
                is_name = word.form[0].isupper() or _is_alone(text, word.end, word.end, after_only=True)
            elif not word.form.istitle() or not (is_whole_word or self._speller.has_name(word.form)):
                is_name = False
            elif not SENTENCE_START.search(before) or (
                index.is_first(word.key) and self._is_subject(text, word, as_words)
            ):
                is_name = True
            elif _is_alone(text, word.start, word.end):
                is_name = (
                    word.start > len(text) / 2
                    or index.is_first(word.key)
                    or self._speller.has_name(word.form)
                )
            else:
                is_rare = self._speller.frequencies([word.form])[0] < COMMON
                is_first = index.is_first(word.key) or self._speller.has_name(word.form)
                is_name = is_first and is_rare and word.key not in as_words
            if is_name:
                yield word.start, word.end

    def _is_subject(self, text: str, word: WrittenWord, as_words: set[str]) -> bool:
        """`Hans cyklade` and `Hans och jag` start with a name, and `Hans bror` doesn't."""
        if not (after := WORDS_AFTER.match(text, word.end)) or after["with_me"]:
            return bool(after)
        following = usual_category(after["next"].lower(), self._pack)
        if not following or following.pos != "VB" or following.feats.isdisjoint(("PRS", "PRT")):
            return False
        own = usual_category(word.form.lower(), self._pack)
        is_thing = word.key in as_words and own and own.pos == "NN"
        return not (is_thing and after["next"] in ("är", "is"))  # "Vi såg en björn. Björn är farligt."

    def _signatures(self, text: str, words: list[WrittenWord], masked_already: list[Span]) -> Iterator[Span]:
        """The names in a name block, under a greeting or after a slash, which need be in no list."""
        yield from (found.span(1) for found in CALLED.finditer(text))
        for found in OWN_NAME.finditer(text):
            start, end = found.span("name")
            own = found["name"].rstrip(".").split()
            is_labelled = re.fullmatch(f"(?i){NAME_LABEL}", found["label"] or "")
            is_name = own[0][0].isupper() or not self._is_ordinary(own[0])
            is_name &= all(
                word[0].isupper() or word in names.PARTICLES or not self._is_ordinary(word) for word in own
            )
            is_at_edge = start < EDGE_CHARS or end > len(text) - EDGE_CHARS
            if is_at_edge and ((is_labelled and ":" in found[0]) or (is_name and self._may_be_name(own[0]))):
                yield start, start + len(found["name"].rstrip("."))
        blocks = [(p.start, p.end) for p in find_passages(text, self._pack) if p.kind == "name_block"]
        for start, end in blocks:
            inside = [
                w
                for w in words
                if start <= w.start < end and not any(a <= w.start < b for a, b in masked_already)
            ]
            for run in _capitalised_runs(text, inside):
                named = [word for word in run if not _is_label(word.form)]
                if (
                    named
                    and self._may_be_name(named[0].form)
                    and (len(named) > 1 or not self._is_ordinary(named[0].form))
                ):
                    yield named[0].start, named[-1].end


def class_masker(pupils: Sequence[Pupil], drafts: Sequence[Draft], pack: Pack) -> Masker:
    """For these pupils, and for those whom the drafts themselves name as their writers."""
    listed = Masker(pupils, pack)
    signed = [pupil for draft in drafts for pupil in listed.named_writers(draft.text, draft.pupils)]
    in_paths = [pupil for draft in drafts for pupil in listed.named_by_files(draft)]
    return Masker([*pupils, *signed, *in_paths], pack)


def masked(text: str, spans: Iterable[Span]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = (letter if letter.isspace() else MASK for letter in text[start:end])
    return "".join(letters)


def _hyphenated(text: str, start: int, end: int) -> Iterator[Span]:
    """The other half of a double name."""
    if before := HALF_BEFORE.search(text, max(0, start - 40), start):
        yield before.span()
    if after := HALF_AFTER.match(text, end):
        yield after.span()


def _is_label(word: str) -> bool:
    return word.casefold() in names.BESIDE_NAMES or bool(re.fullmatch(f"(?i){LABEL}|{GREETING}", word))


def _is_alone(text: str, start: int, end: int, after_only: bool = False) -> bool:
    """Whether its line has no other words than `av` before it, and a class after it."""
    before = text[max(0, start - 40) : start].rpartition("\n")[2]
    after = names.CLASS_CODE.sub("", text[end : end + 40].partition("\n")[0])
    is_first = after_only or bool(re.fullmatch(rf"(?i)\W*(?:{LABEL}|{GREETING})?\W*", before))
    return is_first and not any(map(str.isalpha, after))


def _capitalised_runs(text: str, words: list[WrittenWord]) -> Iterator[list[WrittenWord]]:
    """Not the labels, nor the letters of a class's name."""
    run: list[WrittenWord] = []
    for word in words:
        around = text[max(0, word.start - 1) : word.start] + text[word.end : word.end + 1]
        is_name = word.form[0].isupper() and not re.search(r"\d|:$", around)
        if run and not (is_name and text[run[-1].end : word.start] in (" ", "-")):
            yield run
            run = []
        run += [word] * is_name
    if run:
        yield run


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
