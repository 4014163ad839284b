"""The pages of the manual that the page links to: the guide, and the facts on pupils' data."""

from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, HTMLResponse

from betyg.report.sheets import render

FOLDER = Path(str(files("betyg_resources"))) / "manual"

router = APIRouter(prefix="/manual", include_in_schema=False)


@router.get("/{language}/{name}")
def manual(language: str, name: str) -> Response:
    from markdown_it import MarkdownIt

    known = {(path.parent.name, path.name): path for path in FOLDER.glob("*/*")}
    if (path := known.get((language, name)) or known.get((language, f"{name}.md"))) is None:
        raise HTTPException(404)
    if path.suffix != ".md":
        return FileResponse(path)
    text = path.read_text("utf-8")
    body = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    title = text.partition("\n")[0].lstrip("# ")
    return HTMLResponse(render("manual.html", language=language, title=title, body=body))
