"""Pupils, drafts and classes are merged, moved, removed and erased at random, and any change is undone."""

import json
import random

import pytest

from betyg.store.workspace.records import AssignmentRecord, ClassRecord, PupilRecord
from betyg.workspace.binder import Binder

NAMES = ["Alva Berg", "Alva Ström", "Bo Lind", "Lind Bo", "Cia", "Grupp 1", ""]
CLASSES = ["9A", "9B", ""]
SUBJECTS = ["fyren", "vedugnen", "cupen", "stallet", "tåget"]
STEPS = 80


def grade_of(text):
    return "FEDCBA"[sum(text.encode()) % 6]


class Chaos:
    """Each method is a request that the page can send. It may be refused, but never with a crash."""

    def __init__(self, teacher, seed):
        self.teacher, self.chance, self.changes = teacher, random.Random(seed), []
        token = teacher.client.headers["X-Betyg-Token"]
        self.store = teacher.client.app.state.doorkeeper.workspace_of(token).store

    def send(self, method, path, **body):
        answer = self.teacher.client.request(method, f"/workspace/{path}", json=body or None)
        assert answer.status_code in (200, 400), (path, body, answer.text)
        assert answer.json().get("code") != "damaged", (path, body)
        return answer.json()

    def binders(self):
        return [Binder.load(self.store, own.id) for own in self.store.all(AssignmentRecord)]

    def some(self, among):
        return self.chance.choice(list(among))

    def id(self, kind):
        return self.some([record.id for record in self.store.all(kind)] or ["none"])

    def draft(self):
        return self.some([draft for binder in self.binders() for draft in binder.drafts.values()])

    def add_assignment(self):
        return self.send("POST", "assignments", class_name=self.some(CLASSES))

    def add_texts(self):
        texts = [
            {"name": name, "text": f"Jag minns {self.some(SUBJECTS)}." + " Slut." * self.some(range(3))}
            for name in self.chance.sample(NAMES, 3)
        ]
        preview = self.send("POST", f"assignments/{self.id(AssignmentRecord)}/preview-texts", texts=texts)
        choices = {
            row["row"]: {"pupil": self.some(["", *row["candidates"]])}
            for row in preview.get("rows", ())
            if row["action"] == "ask"
        }
        return self.send("POST", f"uploads/{preview.get('upload')}/confirm", choices=choices)

    def assess(self):
        draft, role = self.draft(), self.some(["teacher", "teacher", "settled"])
        path = f"drafts/{draft.id}/assessment"
        return self.send("PATCH", path, grade=grade_of(draft.text), comment=draft.text, role=role)

    def edit_essay(self):
        draft = self.draft()
        change = [{"removed": True}, {"removed": False}, {"draft": draft.id}, {"name": self.some(NAMES[:-1])}]
        return self.send("PATCH", f"essays/{draft.essay}", **self.some(change))

    def edit_draft(self):
        change = [{"removed": True}, {"removed": False}, {"pupil": self.id(PupilRecord)}, {"name": "Dan Ek"}]
        return self.send("PATCH", f"drafts/{self.draft().id}", **self.some(change))

    def edit_pupil(self):
        change = [{"removed": True}, {"removed": False}, {"class_id": self.id(ClassRecord)}]
        return self.send("PATCH", f"pupils/{self.id(PupilRecord)}", **self.some(change))

    def merge(self):
        return self.send("POST", f"pupils/{self.id(PupilRecord)}/merge", into=self.id(PupilRecord))

    def edit_assignment(self):
        change = [{"removed": True}, {"removed": False}, *({"class_name": name} for name in CLASSES)]
        return self.send("PATCH", f"assignments/{self.id(AssignmentRecord)}", **self.some(change))

    def edit_class(self):
        return self.send("PATCH", f"classes/{self.id(ClassRecord)}", removed=self.some([True, False]))

    def add_example(self):
        return self.send("POST", f"assignments/{self.id(AssignmentRecord)}/examples", draft=self.draft().id)

    def undo_any(self):
        return self.send("POST", f"changes/{self.some(self.changes[-12:] or [0])}/undo")

    def erase(self):
        paths = [f"assignments/{self.id(AssignmentRecord)}/removed", f"pupils/{self.id(PupilRecord)}"]
        return self.send("DELETE", self.some([*paths, *paths, "removed", f"classes/{self.id(ClassRecord)}"]))

    def state(self):
        """All that she can see, and in no order."""
        return sorted(
            json.dumps(
                [binder.assignment.id, binder.assignment.class_id, binder.school_class.name, draft.id,
                 draft.name, draft.number, binder.is_removed(draft), binder.essay_of(draft.id).draft,
                 binder.own(draft.id).grade, binder.final(draft.id).comment]
            )
            for binder in self.binders()
            for draft in binder.drafts.values()
        )  # fmt: skip

    def graded(self):
        return {id for binder in self.binders() for id in binder.drafts if binder.final(id).grade}

    def check(self):
        for binder in self.binders():
            writers = [essay.pupils for essay in binder.every_essay if essay.pupils and not essay.is_example]
            assert len(set(writers)) == len(writers)
            assert not any(binder.drafts[essay.draft].removed for essay in binder.every_essay)
            for id, draft in binder.drafts.items():
                assert not any(pupil.merged_into for pupil in draft.pupils)
                if (final := binder.final(id)).grade and not binder.essay_of(id).is_example:
                    assert (final.grade, final.comment) == (grade_of(draft.text), draft.text)
        wanted = {"assignment": AssignmentRecord, "class": ClassRecord, "pupil": PupilRecord}
        assert not self.teacher.overview(**{name: self.id(kind) for name, kind in wanted.items()})["trouble"]

    def step(self):
        edits = [self.edit_essay, self.edit_draft, self.edit_pupil, self.edit_assignment, self.merge]
        usual = [self.add_texts, self.assess, self.undo_any, *edits]
        act = self.some([*usual * 3, self.add_assignment, self.edit_class, self.add_example, self.erase])
        if not any(binder.drafts for binder in self.binders()):
            act = self.add_texts if self.binders() else self.add_assignment
        before, graded = self.state(), self.graded()
        done = act()
        self.check()
        if "code" in done:
            assert self.state() == before, act
        elif act not in (self.undo_any, self.erase):
            assert graded <= self.graded(), act
        if done.get("change"):
            self.changes.append(done["change"]["id"])
            if self.chance.random() < 0.3:
                after, undone = self.state(), self.teacher.undo(done)
                assert self.state() == before, act
                self.changes.append(self.teacher.undo(undone)["change"]["id"])
                assert self.state() == after, act


@pytest.mark.parametrize("seed", [1, 2])
def test_the_workspace_holds_together(teacher, unanalysed, seed):
    chaos = Chaos(teacher.visitor(), seed)
    for _ in range(STEPS):
        chaos.step()
