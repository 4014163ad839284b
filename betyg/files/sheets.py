"""Feedback sheets as Word files, with the notes as real comments in the margin."""

import copy
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

import docx
from babel.core import get_global
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_UNDERLINE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.text import paragraph as word
from docx.text.run import Run

from betyg.marking.layout import MarginNote, Paragraph, Stretch
from betyg.marking.practice import Practice
from betyg.marking.sheet import Sheet

LONGEST_NAME_BYTES = 200
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]+')
WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
WORD_STYLES = {"Normal", "Heading 1", "Heading 2", "Heading 3", "List Bullet", "Header", "Table Grid"}
WORD_DEFAULTS = {"Default Paragraph Font", "Normal Table", "No List"}
SHADES = {"error": "FFF0A8", "praise": "D5F0DD", "comment": "DCEAFA"}
UNDERLINES = {"error": WD_UNDERLINE.SINGLE, "doubt": WD_UNDERLINE.DOTTED_HEAVY}


def sheet_docx(sheet: Sheet) -> bytes:
    say, document = sheet.say, _blank_document(sheet)
    document.add_heading(sheet.pupil or say("sheet.title"), 1)
    document.add_paragraph(" · ".join(filter(None, [say("sheet.title"), sheet.title])))
    if sheet.grade:
        document.add_paragraph().add_run(f"{say('sheet.grade')}: {sheet.grade}").bold = True
    if sheet.comment:
        document.add_heading(say("sheet.comment"), 2)
        document.add_paragraph(sheet.comment.replace("\r\n", "\n"))
    if sheet.levels:
        _add_levels(document, sheet)
    if sheet.strengths:
        document.add_heading(say("sheet.strengths"), 2)
    for strength in sheet.strengths:
        document.add_paragraph(strength, "List Bullet")
    if sheet.practice:
        document.add_heading(say("sheet.practice"), 2)
    for practice in sheet.practice:
        _add_practice(document, practice, say("sheet.from_text"))
    if sheet.words:
        _add_words(document, sheet)
    document.add_heading(say("sheet.text"), 2)
    document.add_paragraph().add_run(sheet.legend).italic = not sheet.easy_read
    _add_text(document, sheet)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@cache
def _template() -> bytes:
    """python-docx's own, less the styles that no sheet uses. They would hold 5 MB for each pupil."""
    document = docx.Document()
    for style in list(document.styles):
        if style.name not in WORD_STYLES | WORD_DEFAULTS:
            style.delete()
    for owner in (document.part, document.part.package):
        for key, relation in list(owner.rels.items()):
            if relation.reltype.endswith(("stylesWithEffects", "thumbnail")):
                del owner.rels[key]
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(22)
    document.save(file := io.BytesIO())
    return file.getvalue()


def _blank_document(sheet: Sheet) -> Document:
    document = docx.Document(io.BytesIO(_template()))
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = ("Verdana", Pt(13)) if sheet.easy_read else ("Calibri", Pt(11.5))
    if sheet.easy_read:
        normal.paragraph_format.line_spacing = 1.4
    language, *_, territory = get_global("likely_subtags").get(sheet.language, "_").split("_")
    for setting in document.styles.element.iter(qn("w:lang")):
        setting.set(qn("w:val"), f"{language}-{territory}" if language else sheet.language)
    header = document.sections[0].header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header.add_run(sheet.pupil).font.size = Pt(9)
    about = document.core_properties
    about.title, about.author, about.comments = sheet.say("sheet.title"), "", ""
    about.created = about.modified = datetime.now(UTC)
    return document


def _add_levels(document: Document, sheet: Sheet) -> None:
    has_steps = any(reached.next_step for reached in sheet.levels)
    headings = ["criterion", "level", "next_step"][: 2 + has_steps]
    document.add_heading(sheet.say("sheet.levels"), 2)
    table = document.add_table(1, len(headings), "Table Grid")
    for cell, heading in zip(table.rows[0].cells, headings, strict=True):
        cell.paragraphs[0].add_run(sheet.say(f"sheet.{heading}")).bold = True
    for reached in sheet.levels:
        criterion, level, *step = (cell.paragraphs[0] for cell in table.add_row().cells)
        criterion.add_run(reached.criterion)
        level.add_run(reached.level).bold = True
        level.add_run(f": {reached.description}" if reached.description else "")
        for paragraph in step:
            paragraph.add_run(reached.next_step)


def _add_practice(document: Document, practice: Practice, lead: str) -> None:
    document.add_heading(practice.heading, 3)
    if practice.message:
        document.add_paragraph(practice.message).paragraph_format.space_after = Pt(3)
    for before, marked, after, correction, is_doubt in practice.examples:
        paragraph = document.add_paragraph(f"{lead} {before}", "List Bullet")
        paragraph.add_run(marked).underline = UNDERLINES["doubt" if is_doubt else "error"]
        if correction:
            paragraph.add_run(f" [{correction}]").bold = True
        paragraph.add_run(after)


def _add_words(document: Document, sheet: Sheet) -> None:
    document.add_heading(sheet.say("sheet.words"), 2)
    document.add_paragraph(sheet.say("sheet.about_words"))
    for written, correction, is_guess in sheet.words:
        paragraph = document.add_paragraph(style="List Bullet")
        paragraph.add_run(f"{correction} (?) " if is_guess else f"{correction} ").bold = True
        paragraph.add_run(sheet.say("sheet.you_wrote", word=written))


def _add_text(document: Document, sheet: Sheet) -> None:
    first_runs: dict[MarginNote, Run] = {}
    margin = _Margin(document)
    for paragraph in sheet.paragraphs:
        written = document.add_paragraph()
        written.paragraph_format.line_spacing = 1.5
        if paragraph.style in ("list_item", "quotation"):
            written.paragraph_format.left_indent = Mm(8)
        for stretch in paragraph.stretches:
            run = _add_run(written, paragraph, stretch)
            for note in stretch.notes:
                first_runs.setdefault(note, run)
            for note in stretch.ending:
                author = sheet.say(
                    "sheet.author" if note.kind in ("error", "doubt") else "sheet.teacher_comment"
                )
                first_runs[note].mark_comment_range(run, margin.add(note, author))


def _add_run(written: word.Paragraph, paragraph: Paragraph, stretch: Stretch) -> Run:
    run = written.add_run(stretch.text)
    settings = {
        "bold": paragraph.style == "heading" or "strong" in stretch.styles,
        "italic": "emphasis" in stretch.styles,
        "superscript": not stretch.styles.isdisjoint(("note_mark", "superscript")),
        "subscript": "subscript" in stretch.styles,
        "size": paragraph.style in ("note", "reference") and Pt(10),
        "underline": UNDERLINES.get(stretch.look),
    }
    for name, value in settings.items():
        if value:
            setattr(run.font, name, value)
    if stretch.look in SHADES:  # python-docx has only highlighting, whose few colours are harsh.
        shade = OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): SHADES[stretch.look]})
        run.element.get_or_add_rPr().insert_element_before(shade, "w:vertAlign")
    return run


class _Margin:
    """python-docx reads all earlier comments to number a new one, so each is made as a copy of the last."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._last: Any = None

    def add(self, note: MarginNote, author: str) -> int:
        """Returns the comment's id."""
        if self._last is None:
            first = self._document.comments.add_comment()
            first.paragraphs[0].add_run().bold = True
            first.paragraphs[0].add_run()
            self._last = first._comment_elm
        else:
            self._last.addnext(following := copy.deepcopy(self._last))
            self._last = following
        self._last.id, self._last.author = note.number, author
        *_, heading, body = self._last.iter(qn("w:r"))
        heading.text, body.text = f"{note.heading}. ", " ".join(filter(None, [note.correction, note.message]))
        return note.number


def sheet_names(pupils: Iterable[str]) -> list[str]:
    """A file name for each pupil that is valid, and differs from the others, on every common system."""
    names: dict[str, str] = {}
    for pupil in pupils:
        stem = NOT_IN_FILE_NAMES.sub("_", unicodedata.normalize("NFC", pupil))
        stem = stem.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore").strip(". ") or "_"
        stem = f"_{stem}" if WINDOWS_DEVICES.match(stem) else stem
        name, number = f"{stem}.docx", 1
        while name.casefold() in names:
            number += 1
            name = f"{stem} ({number}).docx"
        names[name.casefold()] = name
    return list(names.values())


def sheets_zip(sheets: Sequence[Sheet], names: Sequence[str] | None = None) -> bytes:
    """A Word file for each pupil, under her name unless the files' `names` are given."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for name, sheet in zip(names or sheet_names(sheet.pupil for sheet in sheets), sheets, strict=True):
            packed.writestr(name, sheet_docx(sheet))
    return file.getvalue()
