"""Whatever she does, in whatever order: each grade stays with its text, and nothing acknowledged is gone."""

import base64
import io
import json
from copy import deepcopy
from dataclasses import dataclass, field

import pandas as pd
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from betyg.workspace.binder import Binder

PUPILS = ["Alva Berg", "Alva Ström", "Bo Lind", "Cia Holm"]
TEMPLATE = "Skriv om din sommar och berätta vad du minns bäst.\n\n"
STORIES = [
    "Vi seglade långt ut till fyren och såg sälar på klipporna under kvällen.",
    "Min farmor lärde mig baka bröd i sin gamla vedugn varje morgon.",
    "Laget vann cupen efter straffar fast domaren var emot oss hela tiden.",
    "Jag jobbade på stallet och fick rida den snabbaste hästen genom skogen.",
]
pupils = st.sampled_from(PUPILS)
grades = st.sampled_from(["F", "E", "C+", "A", "-", ""])


def text_of(pupil, revision):
    return TEMPLATE + STORIES[PUPILS.index(pupil)] + " Slut." * revision


@dataclass
class Expected:
    drafts: dict[str, list[str]] = field(default_factory=dict)
    """Each pupil's texts, the one in use last."""
    grades: dict[str, str] = field(default_factory=dict)
    """By text, and so are the next two."""
    colleague: dict[str, str] = field(default_factory=dict)
    written: dict[str, list[str]] = field(default_factory=dict)
    """Her comments in the margin."""
    names: dict[str, str] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)

    @property
    def present(self):
        return sorted(self.drafts.keys() - self.removed)


class Evenings(RuleBasedStateMachine):
    def __init__(self, teacher, colleague):
        super().__init__()
        self.teacher, self.colleague = teacher, colleague
        for workspace in (teacher, colleague):
            workspace.ask("DELETE", "everything")
        self.id = teacher.assignment(class_name="9A")
        self.store = teacher.client.app.state.doorkeeper.workspace_of(
            teacher.client.headers["X-Betyg-Token"]
        ).store
        self.expected, self.undoable, self.answer = Expected(), [], None

    def acknowledge(self, done):
        """Call it before the expectations are changed."""
        if done["change"]:
            self.undoable.append((done, deepcopy(self.expected)))

    def row(self, pupil):
        return self.teacher.rows(self.id)[self.expected.names[pupil]]

    def some(self, data, among):
        return data.draw(st.sampled_from(sorted(among)))

    @initialize()
    def begin(self):
        self.add(dict.fromkeys(PUPILS[:3], 0), "{}")

    @rule(
        folder=st.dictionaries(pupils, st.integers(0, 2), min_size=1),
        form=st.sampled_from(["{}", "9A/{} rättad", "{} (1)", "{} - Sommaren"]),
    )
    def add(self, folder, form):
        files = {
            f"{form.format(pupil)}.txt": text_of(pupil, revision).encode()
            for pupil, revision in folder.items()
        }
        preview = self.teacher.preview(self.id, files)
        self.acknowledge(self.teacher.confirm(preview))
        assert self.teacher.confirm(preview)["change"] is None
        for pupil, revision in folder.items():
            self.expected.names.setdefault(pupil, pupil)
            if (text := text_of(pupil, revision)) not in self.expected.drafts.setdefault(pupil, []):
                self.expected.drafts[pupil].append(text)
                self.expected.removed.discard(pupil)

    @precondition(lambda self: self.expected.present)
    @rule(data=st.data(), grade=grades)
    def grade(self, data, grade):
        pupil = self.some(data, self.expected.present)
        self.acknowledge(self.teacher.assess(self.row(pupil), grade=grade))
        self.expected.grades[self.expected.drafts[pupil][-1]] = grade

    @precondition(lambda self: self.expected.present)
    @rule(data=st.data(), start=st.integers(0, 4))
    def mark(self, data, start):
        """They all overlap."""
        pupil = self.some(data, self.expected.present)
        text = self.expected.drafts[pupil][-1]
        name = f"mark{len(self.expected.written.get(text, []))}"
        mark = {"start": start, "end": 12, "kind": "question", "comment": name}
        self.acknowledge(
            self.teacher.ask("PUT", f"drafts/{self.row(pupil)['draft']}/marks/{name}", json=mark)
        )
        self.expected.written.setdefault(text, []).append(name)

    @rule()
    def move_to_a_new_computer(self):
        backup = self.teacher.file("backup")
        self.teacher.ask("DELETE", "everything")
        self.teacher.ask("PUT", "backup", content=backup)

    @precondition(lambda self: self.expected.present)
    @rule(data=st.data())
    def rename(self, data):
        pupil = self.some(data, self.expected.present)
        name = f"{pupil} Svensson" if self.expected.names[pupil] == pupil else pupil
        self.acknowledge(self.teacher.patch(f"essays/{self.row(pupil)['id']}", name=name))
        self.expected.names[pupil] = name

    @precondition(lambda self: self.expected.drafts)
    @rule(data=st.data())
    def remove_or_restore(self, data):
        pupil, opened = self.some(data, self.expected.drafts), self.teacher.opened(self.id)
        (id,) = (
            row["id"]
            for row in opened["rows"] + opened["removed"]
            if row["name"] == self.expected.names[pupil]
        )
        self.acknowledge(self.teacher.patch(f"essays/{id}", removed=pupil not in self.expected.removed))
        self.expected.removed ^= {pupil}

    @precondition(lambda self: self.expected.removed)
    @rule()
    def erase(self):
        self.teacher.ask("DELETE", f"assignments/{self.id}/removed")
        for pupil in self.expected.removed:
            del self.expected.names[pupil]
            for text in self.expected.drafts.pop(pupil):
                self.expected.grades.pop(text, None)
                self.expected.colleague.pop(text, None)
                self.expected.written.pop(text, None)
        self.expected.removed, self.undoable = set(), []

    @precondition(lambda self: self.undoable)
    @rule(is_regretted=st.booleans())
    def undo(self, is_regretted):
        done, before = self.undoable.pop()
        undone = self.teacher.undo(done)
        if is_regretted:
            self.undoable.append((self.teacher.undo(undone), before))
        else:
            self.expected = before

    @precondition(lambda self: self.expected.present)
    @rule()
    def send_to_a_colleague(self):
        self.colleague.ask("DELETE", "everything")
        sent = self.teacher.file(f"assignments/{self.id}/cograding")
        copy = self.colleague.ask("POST", "cograding", content=sent)["id"]
        rows, given = self.colleague.rows(copy), {}
        for essay in json.loads(sent)["essays"]:
            given[essay["text"]] = "FEDCBA"[len(essay["text"]) % 6]
            self.colleague.assess(rows[f"Uppsats {essay['number']}"], grade=given[essay["text"]])
        self.answer = self.colleague.file(f"assignments/{copy}/cograding-answer", colleague="Karin"), given

    @precondition(lambda self: self.answer)
    @rule()
    def open_the_answer(self):
        answer, given = self.answer
        still_here = {
            text: given[text] for texts in self.expected.drafts.values() for text in texts if text in given
        }
        if still_here:
            self.acknowledge(self.teacher.ask("POST", "cograding", content=answer))
            self.expected.colleague = still_here
        else:
            assert self.teacher.refused("POST", "cograding", content=answer)["code"] == "other_texts"

    @precondition(lambda self: self.expected.present)
    @rule()
    def export(self):
        table = pd.read_excel(
            io.BytesIO(self.teacher.file(f"assignments/{self.id}/workbook")), keep_default_na=False
        )
        in_use = {
            self.expected.names[pupil]: self.expected.drafts[pupil][-1] for pupil in self.expected.present
        }
        assert sorted(table[["Namn", "Text", "Betyg"]].to_numpy().tolist()) == sorted(
            [name, text, self.expected.grades.get(text, "")] for name, text in in_use.items()
        )

    @precondition(
        lambda self: any(self.expected.grades.get(self.expected.drafts[p][-1]) for p in self.expected.present)
    )
    @rule()
    def fill_moodles_worksheet(self):
        rows = (
            f'Participant {at},{name},Submitted,,"F\nE\nD\nC\nB\nA",Yes\n'
            for at, name in enumerate(PUPILS, 1)
        )
        worksheet = "Identifier,Full name,Status,Grade,Scale,Grade can be changed\n" + "".join(rows)
        self.store.put_grade_sheet(self.id, "betyg.csv", worksheet.encode())
        filled = base64.b64decode(self.teacher.ask("GET", f"assignments/{self.id}/grade-sheet")["data"])
        in_use = {pupil: self.expected.drafts[pupil][-1] for pupil in self.expected.present}
        assert list(pd.read_csv(io.BytesIO(filled), keep_default_na=False)["Grade"]) == [
            self.expected.grades.get(in_use.get(pupil), "").strip("+-") for pupil in PUPILS
        ]

    @invariant()
    def all_is_there_and_with_its_text(self):
        binder, expected = Binder.load(self.store, self.id), self.expected
        stored = [
            (
                draft.name,
                draft.text,
                binder.own(id).grade,
                [theirs.grade for theirs in binder.with_role(id, "colleague")],
                sorted(mark.comment for mark in binder.own(id).marks),
            )
            for id, draft in binder.drafts.items()
        ]
        assert sorted(stored) == sorted(
            (
                expected.names[pupil],
                text,
                expected.grades.get(text, ""),
                [expected.colleague[text]] if text in expected.colleague else [],
                sorted(expected.written.get(text, [])),
            )
            for pupil, texts in expected.drafts.items()
            for text in texts
        )
        in_use = sorted(binder.drafts[essay.draft].text for essay in binder.essays)
        assert in_use == sorted(expected.drafts[pupil][-1] for pupil in expected.present)
        assert len(binder.pupils) == len(expected.drafts)


def test_no_order_of_changes_moves_a_grade_or_loses_work(teacher, unanalysed):
    own, colleague = teacher.visitor(), teacher.visitor()
    seeded = settings(
        max_examples=15, stateful_step_count=25, derandomize=True, deadline=None, database=None,
        suppress_health_check=list(HealthCheck),
    )  # fmt: skip
    run_state_machine_as_test(lambda: Evenings(own, colleague), settings=seeded)
