"""Small files in every format that betyg reads, built in memory for the tests, the fuzzer and the limits."""

import io
import re
import textwrap
import zipfile
from collections.abc import Mapping, Sequence

import pandas as pd

PARAGRAPHS = (
    "Min sommar på Öland",
    "Hon sa ”hej” på ön. Vi åkte dit i början av juli, och vi stannade i två veckor eftersom vädret var så "
    "bra att ingen ville åka hem. Det bästa var att bada på kvällarna när stranden äntligen var tom.",
    "Nästa år vill jag åka dit igen. Då tänker jag ta med min bästa vän, så att vi kan cykla runt hela ön "
    "och sova i tält där vi råkar hamna.",
)
CONLLU = (
    "# newdoc id = a1\n# newpar\n"
    "1\tHon\thon\tPRON\tPN|UTR|SIN|DEF|SUB\t_\t_\t_\t_\t_\n"
    "2\tläser\tläsa\tVERB\tVB|PRS|AKT\t_\t_\t_\t_\tSpaceAfter=No\n"
    "3\t.\t.\tPUNCT\tMAD\t_\t_\t_\t_\tSpacesAfter=\\n\n\n"
    "# newdoc id = 007\n"
    "1\tJa\tja\tINTJ\tIN\t_\t_\t_\t_\t_\n\n"
)
WORKSHEET = (
    '\ufeffIdentifier,"Full name",Status,Grade,"Feedback comments"\n'
    '"Participant 7101","Alva Åkerlind","Submitted, late",G,"Två\nrader"\n'
    '"Participant 7102","Bo Ek",Submitted,,\n'
).encode()


def essays() -> pd.DataFrame:
    texts = ["\n\n".join(PARAGRAPHS), 'Ja, gärna; han skrev "nej".', "- Hej då, sa Åsa.", "Jag vet inte."]
    return pd.DataFrame({"id": ["007", "NA", "1e3", "Åsa"], "text": texts, "grade": ["VG", "G", "IG", "MVG"]})


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx(frame: pd.DataFrame, **options: object) -> bytes:
    buffer = io.BytesIO()
    frame.to_excel(buffer, index=False, engine="openpyxl", **options)
    return buffer.getvalue()


def ods(frame: pd.DataFrame) -> bytes:
    import odfdo

    document, sheet, buffer = odfdo.Document("spreadsheet"), odfdo.Table("Blad1"), io.BytesIO()
    sheet.set_values([list(frame.columns), *frame.to_numpy().tolist()])
    document.body.clear()
    document.body.append(sheet)
    document.save(buffer)
    return buffer.getvalue()


def docx(paragraphs: Sequence[str] = PARAGRAPHS, in_runs: bool = False) -> bytes:
    """`in_runs` parts the text at every other word, as Word does in a document that has been much edited."""
    import docx

    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        added = document.add_paragraph()
        for run in re.findall(r"\s*\S+\s*\S*", paragraph) if in_runs else [paragraph]:
            added.add_run(run).font.name = "Calibri" if in_runs else None
    document.save(buffer)
    return buffer.getvalue()


def odt(paragraphs: Sequence[str] = PARAGRAPHS) -> bytes:
    import odfdo

    document, buffer = odfdo.Document("text"), io.BytesIO()
    document.body.clear()
    for paragraph in paragraphs:
        document.body.append(odfdo.Paragraph(paragraph))
    document.save(buffer)
    return buffer.getvalue()


def html(paragraphs: Sequence[str] = PARAGRAPHS) -> bytes:
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f'<!DOCTYPE html><html><head><meta charset="UTF-8"></head><body>{body}</body></html>'.encode()


def rtf(paragraphs: Sequence[str] = PARAGRAPHS) -> bytes:
    """As TextEdit writes it: a backslash ends each line, and Windows-1252's letters are escaped."""
    body = re.sub(
        rb"[\x80-\xff]", lambda byte: b"\\'%x" % byte[0][0], "\\\n".join(paragraphs).encode("cp1252")
    )
    head = (
        rb"{\rtf1\ansi\ansicpg1252\cocoartf2761{\fonttbl\f0\fswiss\fcharset0 Helvetica;}\pard\f0\fs24 \cf0 "
    )
    return head + body + b"}"


def photo(
    kind: str = "JPEG",
    size: tuple[int, int] = (60, 80),
    mode: str = "RGB",
    colour: object = "ivory",
    **options: object,
) -> bytes:
    from PIL import Image

    buffer = io.BytesIO()
    Image.new(mode, size, colour).save(buffer, kind, **options)
    return buffer.getvalue()


def pdf(paragraphs: Sequence[str] = PARAGRAPHS) -> bytes:
    """One page of wrapped lines, with a gap after each paragraph and a page number."""
    content = b"BT /F1 11 Tf 70 780 Td\n"
    for paragraph in paragraphs:
        for line in textwrap.wrap(paragraph, 80):
            content += b"<%s> Tj 0 -14 Td\n" % line.encode("cp1252").hex().encode()
        content += b"0 -8 Td\n"
    return pdf_of(content + b"0 -300 Td (1) Tj ET", compress=False)


def pdf_of(
    content: bytes | list[bytes], pages: int = 1, compress: bool = True, password: str | None = None
) -> bytes:
    import pypdf
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**items: object) -> DictionaryObject:
        named = {key: NameObject(item) if isinstance(item, str) else item for key, item in items.items()}
        return DictionaryObject({NameObject(f"/{key}"): item for key, item in named.items()})

    font = dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    writer, buffer = pypdf.PdfWriter(), io.BytesIO()
    for drawing in content if isinstance(content, list) else [content] * pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        stream.set_data(drawing)
        page[NameObject("/Resources")] = dictionary(Font=dictionary(F1=font))
        page.replace_contents(stream.flate_encode() if compress else stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(buffer)
    return buffer.getvalue()
