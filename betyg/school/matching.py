"""Whose drafts are whose, by a roster, and what to tell the teacher where that isn't sure."""

from collections.abc import Sequence
from dataclasses import replace

from betyg.school.draft import Draft
from betyg.school.pupil import Pupil
from betyg.school.roster import Ground, PupilMatch, Roster, merged, pupil_named
from betyg.wording.messages import Message


def labelled(pupil: Pupil) -> Pupil:
    """For a row whose name may be an essay's id, such as `9A/Bo Ek (7102)`: with what that id tells."""
    named = pupil_named(pupil.name)
    return Pupil(named.name, pupil.other_names + named.other_names, pupil.numbers + named.numbers, pupil.id)


def writer_of(draft: Draft) -> Pupil:
    """Whom to look for in a list: the draft's pupil or group, or whom its id may name."""
    if draft.group:
        numbers = draft.pupils[0].numbers if len(draft.pupils) == 1 else ()
        return Pupil(draft.group, numbers=tuple(n for n in numbers if n.startswith("canvas:")))
    if not draft.pupils:
        return pupil_named(draft.id)
    (pupil, *_), is_path = draft.pupils, any(draft.id in file for file in draft.files)
    if is_path and not pupil.numbers and draft.id != pupil.name:  # It may tell her class, or her whole name.
        return replace(pupil, other_names=(*pupil.other_names, draft.id))
    return pupil


def match_drafts(
    roster: Roster, drafts: Sequence[Draft], *, same_assignment: bool = False
) -> list[PupilMatch]:
    """Each draft's pupil or group. A group that the roster lacks is found by its members."""
    matches = roster.pair([writer_of(draft) for draft in drafts], same_assignment=same_assignment)
    for position, draft in enumerate(drafts):
        if draft.group and len(draft.pupils) > len(matches[position].pupils) * matches[position].is_sure:
            members = roster.pair(draft.pupils, same_assignment=same_assignment)
            if found := tuple(match.pupil for match in members if match.pupil):
                matches[position] = PupilMatch(found, True, draft.group, Ground.NAME)
    return matches


def identified(draft: Draft, match: PupilMatch, *, keep_ids: bool = False) -> Draft:
    """With all that a sure match tells of its writers, who take the match's ids unless `keep_ids`."""
    if not match.is_sure or (draft.group and keep_ids):
        return draft
    if match.group:
        return replace(draft, pupils=match.pupils, group=draft.name if match.group.isdigit() else match.group)
    if not draft.pupils:
        return replace(draft, pupils=match.pupils)
    pair = (draft.pupils[0], match.pupils[0])
    return replace(draft, pupils=(merged(*pair if keep_ids else pair[::-1]),))


def doubts_about(name: str, drafts: Sequence[Draft], matches: Sequence[PupilMatch]) -> list[str]:
    """What to tell her of the drafts that the list `name` lacks, isn't sure of, or spells another way."""
    found: dict[str, list[str]] = {"pupils.unsure": [], "pupils.respelt": [], "reading.no_row_for": []}
    taken = {pupil for match in matches if match.is_sure for pupil in match.pupils}
    for draft, match in zip(drafts, matches, strict=True):
        left = [pupil.name for pupil in match.pupils if pupil not in taken or match.ground > Ground.ACCENTS]
        if match.is_sure:
            if match.pupil and match.ground == Ground.PLAIN_LETTERS and not draft.id.islower():
                found["pupils.respelt"].append(
                    Message("pupils.taken_for", essay=draft.id, pupil=match.pupil.name)
                )
        elif left:
            pupils = [match.group] if match.group else left
            found["pupils.unsure"].append(Message("pupils.may_be", essay=draft.id, pupils=pupils))
        else:
            found["reading.no_row_for"].append(draft.id)
    return [Message(code, name=name, essays=tuple(essays)) for code, essays in found.items() if essays]
