"""Who is who: the one place that decides it, for files, grade lists, class lists and platforms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from betyg.school import names
from betyg.school.pupil import Pupil

ONE_ASSIGNMENT = "moodle"
"""Numbers of this kind hold in one assignment only, and a group's may equal a pupil's."""
GROUP_NAME = re.compile(r"(?i)\s*(grupp|group|standardgrupp|default group)")
AND = re.compile(r"(?<![^\W_])(och|and)(?![^\W_])|[&+,]")
SLIP = 0.87
"""Two names that are this alike may be one, mistyped."""
MOST_SHARING = 200
"""A word that more pupils share is no lead."""


class Ground(IntEnum):
    """Why two may be the same pupil, weakest first."""

    NONE = 0
    OTHER_NAME = 1
    """The same number, under another name."""
    PART = 2
    """A first name, an initial, a middle name or a slip."""
    ACCENTS = 3
    WITHIN = 4
    """Her whole name, among other words: `Mobilen i skolan Bo Ek`."""
    LABEL = 5
    """Written the same, but no full name: `Alva`, `elev 12`."""
    PLAIN_LETTERS = 6
    """The same but for the accents that a file's name lacks: `Asa_Oberg`."""
    TURNED = 7
    """The same words in another order."""
    NAME = 8
    NUMBER = 9
    """The same number or e-mail address."""


class PupilMatch(NamedTuple):
    pupils: tuple[Pupil, ...] = ()
    """The pupil or the group's members if it is sure, and otherwise those that it may be."""
    is_sure: bool = False
    group: str = ""
    ground: Ground = Ground.NONE

    @property
    def pupil(self) -> Pupil | None:
        return self.pupils[0] if self.is_sure and not self.group else None


class Roster:
    """A class's pupils, and its groups.

    If it `is_complete`, as a class list is, a label that is written the same is enough to find a pupil.

    >>> roster = Roster([Pupil("Alva Åkerlind"), Pupil("Bo Ek")])
    >>> roster.find("åkerlindalva").pupil.name, roster.find("Ek, Bo (1)").pupil.name
    ('Alva Åkerlind', 'Bo Ek')
    >>> roster.find("Alva").is_sure, len(roster.find("Alva").pupils), roster.find("Bo Dahl").pupils
    (False, 1, ())
    """

    def __init__(
        self,
        pupils: Iterable[Pupil] = (),
        groups: Mapping[str, Sequence[Pupil]] | None = None,
        *,
        is_complete: bool = False,
    ) -> None:
        self.pupils = tuple(pupils)
        self.groups = {name: tuple(members) for name, members in (groups or {}).items()}
        self.is_complete = is_complete

    def find(self, wanted: Pupil | str, *, same_assignment: bool = False) -> PupilMatch:
        """Who she is. With `same_assignment`, two of Moodle's numbers are two pupils."""
        wanted = pupil_named(wanted) if isinstance(wanted, str) else wanted
        if group := self._group(wanted):
            return PupilMatch(self.groups[group], True, group, Ground.NAME)
        grounds = {known: _ground(wanted, known, same_assignment) for known in self._leads(wanted)}
        best = max(grounds.values(), default=Ground.NONE)
        if best < Ground.WITHIN and (within := self._named_within(wanted)).pupils:
            return within
        if not best:
            return PupilMatch()
        found = [known for known, ground in grounds.items() if ground == best]
        if best < Ground.NUMBER:
            shared = [len(_labels(known) & _labels(wanted)) for known in found]
            found = [known for known, count in zip(found, shared, strict=True) if count == max(shared)]
        if _has_canvas_number(wanted, found[0]) and (
            _is_unlike(wanted, found[0]) or wanted.name[:1].isdigit()
        ):
            # Canvas gives a group's file the group's name and one member's number.
            return PupilMatch(tuple(found), len(found) == 1, wanted.name, best)
        least = Ground.LABEL if self.is_complete else Ground.PLAIN_LETTERS
        return PupilMatch(tuple(found), len(found) == 1 and best >= least, "", best)

    def pair(self, many: Sequence[Pupil | str], *, same_assignment: bool = False) -> list[PupilMatch]:
        """`find` for each. Where several claim one pupil, only a better ground than the others' is sure."""
        matches = [self.find(wanted, same_assignment=same_assignment) for wanted in many]
        claims: dict[object, Counter[Ground]] = defaultdict(Counter)
        for match in matches:
            if match.is_sure:
                claims[match.group or match.pupil][match.ground] += 1

        def is_contested(match: PupilMatch) -> bool:
            rivals = claims[match.group or match.pupil]
            return match.ground < max(rivals) or rivals[match.ground] > 1

        return [match._replace(is_sure=match.is_sure and not is_contested(match)) for match in matches]

    def _named_within(self, wanted: Pupil) -> PupilMatch:
        """Several names with `och` between them are a group's."""
        forms = [] if wanted.numbers or _addresses(wanted) else _forms(wanted)
        runs = dict.fromkeys(Pupil(run, id="") for form in forms for run in names.names_within(form.label))
        named = [
            [known for known in self._leads(run) if _best_by_name(run, known) >= Ground.PLAIN_LETTERS]
            for run in runs
        ]
        found = tuple(dict.fromkeys(known for some in named for known in some if _tags_agree(wanted, known)))
        is_group = len(found) == len(named) > 1 and all(named) and AND.search(forms[-1].label)
        if self.is_complete and is_group:
            return PupilMatch(found, True, forms[-1].label.rpartition("/")[2], Ground.WITHIN)
        return PupilMatch(found, self.is_complete and len(found) == 1, "", Ground.WITHIN)

    def _group(self, wanted: Pupil) -> str:
        labels = (
            form.label for form in _forms(wanted) if not form.label.isdigit() or form.label in self.groups
        )
        found = {name for label in labels for name in self._groups.get(_group_key(label), ())}
        return found.pop() if len(found) == 1 else ""

    def _leads(self, wanted: Pupil) -> list[Pupil]:
        sharing = (self._index.get(key, ()) for key in _keys(wanted))
        return [
            self.pupils[at]
            for at in sorted({at for some in sharing if len(some) <= MOST_SHARING for at in some})
        ]

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for position, pupil in enumerate(self.pupils):
            for key in _keys(pupil):
                index[key].append(position)
        return index

    @cached_property
    def _groups(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self.groups:
            index[_group_key(name)].append(name)
        return index


def pupil_named(label: str) -> Pupil:
    """Whom a row of results may mean: `9A/Bo Ek - Novell`, `Bo Ek (7102)`, `Bo Ek (bo@example.org)`."""
    label = label.strip()
    addresses = names.ADDRESS.findall(label[: names.LONGEST_LABEL])
    parts = names.labels_in(label)
    name = (names.likeliest_name(parts) or parts[0]) if len(parts) > 1 else label
    number = re.search(r" \((\d{2,})\)$", label)
    return Pupil(name, tuple({label, *addresses} - {name}), (f":{number[1]}",) if number else ())


def merged(known: Pupil, seen: Pupil) -> Pupil:
    """The known pupil with every form and number of both. Her name stays, unless only the other is whole."""
    has_accents = known.name.isascii() and _best_by_name(known, seen) in (
        Ground.ACCENTS,
        Ground.PLAIN_LETTERS,
    )
    is_better = names.is_capitalised_name(seen.name) and (
        has_accents or not names.is_capitalised_name(known.name)
    )
    name = seen.name if is_better else known.name
    forms = dict.fromkeys((known.name, *known.other_names, seen.name, *seen.other_names))
    numbers = dict.fromkeys(number for number in (*known.numbers, *seen.numbers) if number[0] != ":")
    return Pupil(name, tuple(form for form in forms if form != name), tuple(numbers), known.id)


class NameForm(NamedTuple):
    label: str
    words: list[str]
    """Of the name in the label."""
    plain: list[str]
    """The same without accents."""
    is_full: bool
    is_by_machine: bool
    """Whether it is written without spaces or accents, as systems name files."""
    tags: frozenset[str]
    """A class or a number beside the name, which may tell namesakes apart."""


@lru_cache(16384)
def _form(label: str) -> NameForm:
    address = names.ADDRESS.fullmatch(label)
    name = names.name_in(label.partition("@")[0] if address else label)
    words = names.words_of(name)
    tags = frozenset(
        word for word in names.words_of(label.partition("(")[0]) if not (address or word.isalpha())
    )
    is_by_machine = label.isascii() and " " not in label
    plain = [names.without_accents(word) for word in words]
    return NameForm(label, words, plain, names.is_full_name(name), is_by_machine, tags)


def _forms(pupil: Pupil) -> list[NameForm]:
    return [_form(label) for label in (pupil.name, *pupil.other_names)]


def _labels(pupil: Pupil) -> set[str]:
    return {" ".join(names.words_of(label)) for label in (pupil.name, *pupil.other_names)} - {""}


def _addresses(pupil: Pupil) -> set[str]:
    return {label.casefold() for label in (pupil.name, *pupil.other_names) if names.ADDRESS.fullmatch(label)}


def _group_key(name: str) -> str:
    """Platforms drop a name's spaces and signs from a file's name, and a list may call `Grupp 1` just `1`."""
    return re.sub(r"^(grupp|group)(?=\d+$)", "", names.without_accents("".join(names.words_of(name))))


def _keys(pupil: Pupil) -> set[str]:
    keys = _labels(pupil) | {number.partition(":")[2] for number in pupil.numbers}
    return keys.union(*({*form.plain, *names.run_together(form.plain)} for form in _forms(pupil)))


def _numbers_of_one_kind(wanted: Pupil, known: Pupil) -> Iterator[tuple[str, bool]]:
    """For each pair of numbers that count the same thing: the kind, and whether they are equal."""
    for own, other in product(wanted.numbers, known.numbers):
        (kind, _, number), (other_kind, _, other_number) = own.partition(":"), other.partition(":")
        if kind == other_kind or "" in (kind, other_kind):
            yield kind or other_kind, number == other_number


def _has_canvas_number(wanted: Pupil, known: Pupil) -> bool:
    return ("canvas", True) in _numbers_of_one_kind(wanted, known)


def _ground(wanted: Pupil, known: Pupil, same_assignment: bool) -> Ground:
    compared = set(_numbers_of_one_kind(wanted, known))
    equal = {kind for kind, is_equal in compared if is_equal}
    own, other = _addresses(wanted), _addresses(known)
    if own & other or equal - {ONE_ASSIGNMENT}:
        return Ground.NUMBER
    if equal and not (_is_unlike(wanted, known) or GROUP_NAME.match(wanted.name)):
        return Ground.NUMBER
    if equal and wanted.name.endswith(f"-{known.name}"):  # An older Moodle puts her group before her name.
        return Ground.NUMBER
    if equal and same_assignment:
        return max(Ground.OTHER_NAME, _best_by_name(wanted, known))
    if any(same_assignment or kind != ONE_ASSIGNMENT for kind, _ in compared):
        return Ground.NONE
    ground = _best_by_name(wanted, known)
    has_two_addresses = {a.partition("@")[2] for a in own} & {a.partition("@")[2] for a in other}
    return min(ground, Ground.PART) if has_two_addresses else ground


def _is_unlike(wanted: Pupil, known: Pupil) -> bool:
    """Whether both have names, and no word of one begins or ends the other."""
    own, other = ([form.plain for form in _forms(pupil) if form.plain] for pupil in (wanted, known))
    return bool(own and other) and not any(
        len(word) > 1 and (word in whole or "".join(whole).startswith(word) or "".join(whole).endswith(word))
        for pair in product(own, other)
        for words, whole in (pair, pair[::-1])
        for word in words
    )


def _best_by_name(wanted: Pupil, known: Pupil) -> Ground:
    own, other = _forms(wanted), _forms(known)
    ground = max(_by_name(*pair) for pair in product(own, other))
    if _labels(wanted) & _labels(known):
        ground = max(ground, Ground.LABEL)
    return ground if _tags_agree(wanted, known) else min(ground, Ground.PART)


def _tags_agree(*pupils: Pupil) -> bool:
    own, other = ({tag for form in _forms(pupil) for tag in form.tags} for pupil in pupils)
    return own <= other or other <= own


def _by_name(one: NameForm, other: NameForm) -> Ground:
    if not (one.words and other.words):
        return Ground.NONE
    if not (one.is_full or other.is_full):
        return Ground.PART if _is_part(one.plain, other.plain) else Ground.NONE
    if one.words == other.words:
        return Ground.NAME
    if _has_same_words(one.words, other.words):
        return Ground.TURNED
    if _has_same_words(one.plain, other.plain):
        return Ground.PLAIN_LETTERS if one.is_by_machine or other.is_by_machine else Ground.ACCENTS
    return Ground.PART if _is_part(one.plain, other.plain) else Ground.NONE


def _has_same_words(one: list[str], other: list[str]) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return sorted(one) == sorted(other) or (len(shorter) == 1 and shorter[0] in names.run_together(longer))


def _is_part(one: list[str], other: list[str]) -> bool:
    def is_within(words: list[str], whole: list[str]) -> bool:
        initials = {word[0] for word in whole if word not in words}
        return all(word in whole or word in initials for word in words)

    likeness = SequenceMatcher(None, " ".join(sorted(one)), " ".join(sorted(other))).ratio()
    return is_within(one, other) or is_within(other, one) or likeness >= SLIP
