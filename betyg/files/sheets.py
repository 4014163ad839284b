"""Feedback sheets as Word files, with the notes as real comments in the margin."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

import docx
from docx.document import Document
from docx.enum.text import WD_COLOR_INDEX, WD_UNDERLINE
from docx.oxml.ns import qn
from docx.shared import Mm, Pt
from docx.text.run import Run

from betyg.marking.sheet import MarginNote, Practice, Sheet
from betyg.wording import Phrases

SIGNATURE = b"betyg feedback sheet"
"""The zip comment that tells a sheet from an essay, and from a sheet that someone has edited and saved."""
LONGEST_NAME_BYTES = 200
NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]+')
WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
LOCALES = {"sv": "sv-SE", "en": "en-GB"}


def sheet_docx(sheet: Sheet) -> bytes:
    say = Phrases(sheet.language)
    document = _blank_document(sheet, say)
    document.add_heading(sheet.pupil or say("sheet.title"), 1)
    document.add_paragraph(" · ".join(filter(None, [say("sheet.title"), sheet.title])))
    if sheet.grade:
        document.add_paragraph().add_run(f"{say('sheet.grade')}: {sheet.grade}").bold = True
    if sheet.comment:
        document.add_heading(say("sheet.comment"), 2)
        document.add_paragraph(sheet.comment.replace("\r\n", "\n"))
    if sheet.strengths:
        document.add_heading(say("sheet.strengths"), 2)
    for strength in sheet.strengths:
        document.add_paragraph(strength, "List Bullet")
    if sheet.practice:
        document.add_heading(say("sheet.practice"), 2)
    for practice in sheet.practice:
        _add_practice(document, practice, say)
    document.add_heading(say("sheet.text"), 2)
    document.add_paragraph().add_run(sheet.legend).italic = True
    _add_text(document, sheet, say)
    file = io.BytesIO()
    document.save(file)
    with zipfile.ZipFile(file, "a") as packed:
        packed.comment = SIGNATURE
    return file.getvalue()


def _blank_document(sheet: Sheet, say: Phrases) -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(22)
    font = document.styles["Normal"].font
    font.name, font.size = "Calibri", Pt(11.5)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:val"), LOCALES.get(sheet.language, sheet.language))
    about = document.core_properties
    about.title, about.author, about.comments = say("sheet.title"), "", ""
    about.created = about.modified = datetime.now(UTC)
    return document


def _add_practice(document: Document, practice: Practice, say: Phrases) -> None:
    document.add_heading(practice.heading, 3)
    if practice.message:
        document.add_paragraph(practice.message).paragraph_format.space_after = Pt(3)
    for before, marked, after, correction, is_doubt in practice.examples:
        paragraph = document.add_paragraph(f"{say('sheet.from_text')} {before}", "List Bullet")
        paragraph.add_run(marked).underline = WD_UNDERLINE.DOTTED if is_doubt else True
        if correction:
            paragraph.add_run(f" [{correction}]").bold = True
        paragraph.add_run(after)


def _add_text(document: Document, sheet: Sheet, say: Phrases) -> None:
    first_runs: dict[MarginNote, Run] = {}
    for stretches in sheet.paragraphs:
        paragraph = document.add_paragraph()
        paragraph.paragraph_format.line_spacing = 1.5
        for text, notes, ending in stretches:
            run = paragraph.add_run(text)
            if any(not note.is_doubt for note in notes):
                run.underline, run.font.highlight_color = True, WD_COLOR_INDEX.YELLOW
            elif notes:
                run.underline = WD_UNDERLINE.DOTTED_HEAVY
            for note in notes:
                first_runs.setdefault(note, run)
            for note in ending:
                comment = document.add_comment([first_runs[note], run], author=say("sheet.author"))
                comment.paragraphs[0].add_run(f"{note.heading}. ").bold = True
                comment.paragraphs[0].add_run(" ".join(filter(None, [note.correction, note.message])))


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


def sheets_zip(sheets: Sequence[Sheet]) -> bytes:
    """A Word file for each pupil."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for name, sheet in zip(sheet_names(sheet.pupil for sheet in sheets), sheets, strict=True):
            packed.writestr(name, sheet_docx(sheet))
    return file.getvalue()


def is_untouched_sheet(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as packed:
            return packed.comment == SIGNATURE
    except zipfile.BadZipFile:
        return False
