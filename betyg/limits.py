"""Every stated limit. Each lies well above real use, and docs/files.md and documents.md list them."""

MB = 1_000_000

ESSAY_CHARS = 200_000
TOKEN_CHARS = 1_000
"""The longest run of characters without a space."""
TAGGED_CHARS = 50 * ESSAY_CHARS
"""One essay as CoNLL."""

TABLE_BYTES = 1_000 * MB
"""What a table in text or Parquet holds or unpacks to."""
WORKBOOK_BYTES = 500 * MB
WORKBOOK_PART_BYTES = 20 * MB
"""A part that is parsed whole, such as the styles; not the sheets and their strings."""
TABLE_ROWS = 2_000_000
TABLE_COLUMNS = 10_000
TABLE_CELLS = 50_000_000
ROW_CHARS = 60_000_000
"""Far above ESSAY_CHARS, so that an essay that is too long costs its own row and not the table."""

ZIP_BYTES = 1_000 * MB
ZIP_FILES = 200_000
BATCH_CHARS = 1_000_000_000
"""The text of all the documents in a folder or zip."""

DOCUMENT_BYTES = 100 * MB
"""What one document, pictures included, holds or unpacks to."""
DOCUMENT_MARKUP_BYTES = 10 * MB
"""The XML of a docx or odt, or one stream of a PDF."""
DOCUMENT_TAGS = 400_000
"""The tags in that XML, or in an HTML page. Word may write ten for each word."""
PICTURE_PAGES = 20
"""The pages of one photographed or scanned essay."""
PICTURE_PIXELS = 80_000_000
DOCUMENT_PIXELS = 400_000_000
"""Of all the pictures in a scan. An A4 at 300 to the inch has 9 million."""
PDF_PAGES = 200
PDF_OPERATIONS = 500_000

MODEL_BYTES = 1_000 * MB
MODEL_JSON_BYTES = 100 * MB

WEB_UPLOAD_BYTES = 100 * MB
"""One request to the local page."""
WEB_ESSAYS = 1_000
WEB_CHARS = 5_000_000
WEB_ID_CHARS = 1_000


def megabytes(size: float) -> str:
    return f"{size / MB:,.0f} MB"
