"""The routes that change a workspace. A change is on disk before it is answered, and can be undone."""

from betyg.school.draft import Draft
from betyg.web.routes import bodies
from betyg.web.routes.common import Done, Id, Number, Own, done, workspace_router
from betyg.workspace.editing import assessing, assignments, classes, comments, essays, undoing
from betyg.workspace.examples import copy_as_example
from betyg.workspace.fields import GivenMark

router = workspace_router()


@router.patch("/preferences")
def prefer(own: Own, change: bodies.PreferencesChange) -> Done:
    return done(own, lambda store: store.prefer(**change.given()))


@router.post("/changes/{number}/undo")
def undo(own: Own, number: Number) -> Done:
    return done(own, undoing.undo, number)


@router.post("/assignments")
def add_assignment(own: Own, change: bodies.AssignmentChange) -> Done:
    return done(own, assignments.add_assignment, change.given(), own.analyst.language, own.phrases())


@router.patch("/assignments/{id}")
def edit_assignment(own: Own, id: Id, change: bodies.AssignmentChange) -> Done:
    return done(own, assignments.edit_assignment, id, change.given(), change.last_seen(), change.confirmed)


@router.post("/assignments/{id}/words")
def accept_word(own: Own, id: Id, change: bodies.AcceptedWord) -> Done:
    return done(own, assignments.accept_word, id, change.word, change.accepted)


@router.post("/assignments/{id}/examples")
def add_example(own: Own, id: Id, new: bodies.NewExample) -> Done:
    if new.draft:
        return done(own, lambda _: copy_as_example(own, id, new.draft))
    return done(own, essays.add_example, id, new.name, Draft("", new.text), new.grade)


@router.patch("/essays/{id}")
def edit_essay(own: Own, id: Id, change: bodies.EssayChange) -> Done:
    return done(own, essays.edit_essay, id, change.given(), change.confirmed)


@router.patch("/drafts/{id}")
def edit_draft(own: Own, id: Id, change: bodies.DraftChange) -> Done:
    if change.removed is not None:
        return done(own, essays.remove_draft, id, change.removed)
    return done(own, essays.move_draft, id, change.pupil or "", change.name)


@router.patch("/drafts/{id}/assessment")
def assess(own: Own, id: Id, change: bodies.AssessmentChange) -> Done:
    return done(own, assessing.assess, id, change.role, change.given("role"), change.last_seen())


@router.put("/drafts/{id}/marks/{part}")
def put_mark(own: Own, id: Id, part: Id, mark: GivenMark) -> Done:
    return done(own, assessing.put_mark, id, mark.value(part))


@router.delete("/drafts/{id}/marks/{part}")
def remove_mark(own: Own, id: Id, part: Id) -> Done:
    return done(own, assessing.remove_mark, id, part)


@router.post("/drafts/{id}/dismissals")
def dismiss(own: Own, id: Id, place: bodies.Dismissal) -> Done:
    return done(own, assessing.note_place, id, "dismissed", place.start, place.end, place.dismissed)


@router.post("/drafts/{id}/belonging")
def let_belong(own: Own, id: Id, place: bodies.Belonging) -> Done:
    return done(own, assessing.note_place, id, "belongs", place.start, place.end, place.belongs)


@router.post("/comments")
def save_comment(own: Own, change: bodies.CommentChange) -> Done:
    return done(own, comments.save_comment, change.given("update_in"))


@router.patch("/comments/{id}")
def edit_comment(own: Own, id: Id, change: bodies.CommentChange) -> Done:
    return done(own, comments.edit_comment, id, change.given("update_in"), change.update_in)


@router.post("/comments/{id}/uses")
def count_use(own: Own, id: Id) -> Done:
    comments.count_use(own.store, id)
    return Done()


@router.post("/classes")
def add_class(own: Own, change: bodies.ClassChange) -> Done:
    return done(own, classes.add_class, change.given())


@router.patch("/classes/{id}")
def edit_class(own: Own, id: Id, change: bodies.ClassChange) -> Done:
    return done(own, classes.edit_class, id, change.given())


@router.post("/classes/{id}/pupils")
def add_pupil(own: Own, id: Id, new: bodies.NewPupil) -> Done:
    return done(own, classes.add_pupil, id, new.name)


@router.patch("/pupils/{id}")
def edit_pupil(own: Own, id: Id, change: bodies.PupilChange) -> Done:
    return done(own, classes.edit_pupil, id, change.given())


@router.post("/pupils/{id}/merge")
def merge_pupils(own: Own, id: Id, merge: bodies.PupilMerge) -> Done:
    return done(own, classes.merge_pupils, id, merge.into)
