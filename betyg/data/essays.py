"""A batch of drafts, with the columns that came beside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from betyg.data import garbling
from betyg.data.screening import screen, screen_tagged
from betyg.data.table import Table
from betyg.school import names
from betyg.school.draft import Draft, Problem
from betyg.school.pupil import Pupil
from betyg.school.roster import Roster
from betyg.wording.errors import UserError
from betyg.wording.messages import Message

if TYPE_CHECKING:
    from featurizer.annotation.document import EssayText
    from featurizer.pack import Pack

NO_COLUMNS = Table("", pd.DataFrame())
SHOWN_DUPLICATES = 5


@dataclass(frozen=True, eq=False)
class Essays:
    name: str
    drafts: list[Draft]
    table: Table = NO_COLUMNS
    """The columns beside the id and the text, a row a draft, with the grade list joined."""
    warnings: list[str] = field(default_factory=list)
    tagged: bool = False
    """Whether the texts are CoNLL."""
    lists: tuple[Roster, ...] = ()
    """The class lists and grade sheets that came with them."""

    def __post_init__(self) -> None:
        if self.table is NO_COLUMNS:
            rows = pd.DataFrame(index=range(1, len(self.drafts) + 1))
            object.__setattr__(self, "table", Table(self.name, rows))

    @cached_property
    def ids(self) -> list[str]:
        return [draft.id for draft in self.drafts]

    @cached_property
    def texts(self) -> list[str]:
        return [draft.text for draft in self.drafts]

    @cached_property
    def problems(self) -> dict[int, Problem]:
        """By position, for the drafts that can't be scored. Their texts are empty."""
        return {position: draft.problem for position, draft in enumerate(self.drafts) if draft.problem}

    @cached_property
    def doubts(self) -> dict[int, list[Problem]]:
        """By position, for the drafts whose text may not be the one that the teacher sees."""
        return {position: list(draft.doubts) for position, draft in enumerate(self.drafts) if draft.doubts}

    @cached_property
    def roster(self) -> Roster:
        """The drafts' pupils and groups, and the pupils of the lists who have handed in nothing."""
        pupils = list({pupil.id: pupil for draft in self.drafts for pupil in draft.pupils}.values())
        for listed in self.lists:
            matches = zip(listed.pupils, Roster(pupils).pair(listed.pupils), strict=True)
            ids = {pupil.id for pupil in pupils}
            pupils += [pupil for pupil, match in matches if not (match.is_sure or pupil.id in ids)]
        return Roster(pupils, {draft.group: draft.pupils for draft in self.drafts if draft.group})

    def inputs(self, pack: "Pack") -> list["EssayText"]:
        """What the featurizer takes: each text, divided if it has styles; or the annotation it came with."""
        if not self.tagged:
            from featurizer.passages.dividing import divide

            return [
                divide(draft.text, pack, draft.styles) if draft.styles else draft.text
                for draft in self.drafts
            ]
        from featurizer.annotation.conll import read_tagged
        from featurizer.errors import FeaturizerError

        inputs: list[EssayText] = []
        for draft in self.drafts:
            try:
                inputs.append(read_tagged(draft.text, pack)[0][1] if draft.text else "")
            except FeaturizerError as error:
                raise UserError("tables.bad_tagged", name=self.name, id=draft.id, cause=str(error)) from error
        return inputs


def essays_of(ids: list[str], texts: list[str], name: str = "") -> Essays:
    """Essays that are in memory already."""
    name = name or Message("tables.the_input")
    if not all(isinstance(text, str) for text in texts):
        raise UserError("tables.no_texts", name=name)
    refuse_duplicates(ids, range(1, len(ids) + 1), name)
    drafts = [Draft(id, text, pupils_in_id(id)) for id, text in zip(ids, texts, strict=True)]
    return screened(Essays(name, drafts))


def pupils_in_id(id: str) -> tuple[Pupil, ...]:
    """The pupil, if the id may be a name."""
    is_name = not any(map(str.isdigit, id)) and names.name_in(id)
    return (Pupil(id),) if is_name or "@" in id else ()


def refuse_duplicates(ids: list[str], places: Iterable[object], name: str, column: str = "") -> None:
    """The places are rows if the ids are from a column."""
    if len(set(ids)) == len(ids):
        return
    by_id = defaultdict(list)
    for id, place in zip(ids, places, strict=True):
        by_id[id].append(str(place))
    code = "tables.id_in_rows" if column else "tables.id_in_places"
    twice = [Message(code, id=id[:60], places=at[:3]) for id, at in by_id.items() if len(at) > 1]
    code = "tables.duplicate_cells" if column else "tables.duplicate_ids"
    raise UserError(code, name=name, column=column, ids=twice[:SHOWN_DUPLICATES])


def screened(essays: Essays) -> Essays:
    """With a problem for each text that can't be scored, and a warning for each problem and doubt."""
    essays = replace(essays, drafts=with_problems(essays.drafts, essays.tagged))
    return replace(essays, warnings=[*essays.warnings, *_problem_warnings(essays)])


def with_problems(drafts: list[Draft], tagged: bool = False) -> list[Draft]:
    check = screen_tagged if tagged else screen
    problems = (draft.problem or check(draft.text) for draft in drafts)
    return [
        replace(draft, text="", styles=(), problem=problem) if problem else draft
        for draft, problem in zip(drafts, problems, strict=True)
    ]


def _problem_warnings(essays: Essays) -> Iterator[str]:
    if lost := [draft.id for draft in essays.drafts if garbling.is_marred(draft.text)]:
        yield Message("tables.marred", name=essays.name, essays=lost)
    for draft in essays.drafts:
        for doubt in draft.doubts:
            yield Message("tables.flagged", essays=[draft.id], flag=doubt.flag, reason=doubt.reason)
    by_reason = defaultdict(list)
    for position, problem in essays.problems.items():
        by_reason[problem.flag if problem.flag == "garbled" else problem.reason].append(position)
    for positions in by_reason.values():
        flag, reason = essays.problems[positions[0]]
        code = "tables.garbled_essays" if flag == "garbled" else "tables.flagged"
        message = Message(code, essays=[essays.ids[at] for at in positions], flag=flag, reason=reason)
        if flag == "garbled" and 2 * len(positions) > len(essays.ids):
            raise UserError("tables.mostly_garbled", name=essays.name, message=message)
        yield message
