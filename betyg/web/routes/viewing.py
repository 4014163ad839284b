"""The routes that let a browser in, and show it a workspace."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Query, Request, Response

from betyg.store.workspace.database import WorkspaceTrouble
from betyg.web.routes import bodies
from betyg.web.routes.common import Id, Number, Own, as_json, workspace_router
from betyg.wording.errors import UserError
from betyg.workspace.examples import example_choices
from betyg.workspace.rubrics import reusable_rubrics
from betyg.workspace.views.changes import shown_change
from betyg.workspace.views.overview import Wanted, overview

entrance = APIRouter(include_in_schema=False)
router = workspace_router()


@entrance.post("/session")
def let_in(request: Request, offered: bodies.Keys) -> dict[str, object]:
    """The key for the workspace routes. Whoever brings no valid one gets a temporary workspace."""
    key, workspace = request.app.state.doorkeeper.let_in(offered.keys)
    return {"key": key, "temporary": workspace.temporary}


@router.get("/revision")
def revision(own: Own, afterwards: BackgroundTasks) -> int:
    """An open page asks every few seconds, which is also what times the backups."""
    afterwards.add_task(own.back_up_if_due)
    try:
        return own.store.revision()
    except WorkspaceTrouble:
        return 0


@router.get("/overview")
def show(
    own: Own,
    request: Request,
    essay: Annotated[list[str], Query(default_factory=list, max_length=2)],
    school_class: Annotated[str, Query(alias="class")] = "",
    assignment: str = "",
    draft: str = "",
    compare: str = "",
    summary: bool = False,
    pupil: str = "",
) -> Response:
    wanted = Wanted(assignment, essay, draft, compare, summary, school_class, pupil)
    return as_json(overview(own, wanted, can_quit=bool(request.app.state.quit) and not own.temporary))


@router.get("/changes")
def history(
    own: Own, assignment: str = "", essay: str = "", before: Annotated[int, Query(ge=0, lt=2**63)] = 0
) -> Response:
    changes, hide_names = own.store.history.listed(assignment, essay, before), own.preferences().hide_names
    return as_json([shown_change(own.store, change, hide_names) for change in changes])


@router.get("/rubrics")
def rubrics(own: Own) -> Response:
    return as_json(reusable_rubrics(own.store, own.phrases()))


@router.get("/assignments/{id}/example-choices")
def examples(own: Own, id: Id) -> Response:
    return as_json(example_choices(own, id))


@router.get("/drafts/{id}/pictures/{number}")
def picture(own: Own, id: Id, number: Number) -> Response:
    """The reader has drawn it anew as a JPEG, so nothing else of the pupil's file reaches the browser."""
    if own.preferences().hide_names:
        raise UserError("page_errors.picture_hidden")
    return Response(own.store.picture(id, number), media_type="image/jpeg")
