import io

import docx
import pytest

from betyg import UserError
from betyg.files.rubrics import example_rubrics, pasted_rubric, read_rubric, rubric_xlsx
from betyg.files.source import Source
from betyg.school.rubric_table import rubric_rows

ROWS = [
    ["E", "C", "A"],
    ["Innehåll", "Enkelt.", "Utvecklat. Med exempel.", "Nyanserat."],
    ["Stavning", "a", "b", "c"],
]


def cells(rubric):
    top, *rows = rubric_rows(rubric)
    return [top[1:], *rows]


@pytest.mark.parametrize(
    "text",
    [
        "\tE\tC\tA\nInnehåll\tEnkelt.\tUtvecklat. Med exempel.\tNyanserat.\nStavning\ta\tb\tc",
        'Aspekt\tE\tC\tA\t\r\nInnehåll \tEnkelt.\t"Utvecklat.\nMed exempel."\tNyanserat.\t\r\n'
        "\t\t\t\t\r\nStavning\ta\tb\tc\t\r\n",
        "Matris 9A\n\tE\tC\tA\nInnehåll\tEnkelt.\tUtvecklat.\nMed exempel.\tNyanserat.\nStavning\ta\tb\tc\n",
        "\tA\tC\tE\nInnehåll\tNyanserat.\tUtvecklat. Med exempel.\tEnkelt.\nStavning\tc\tb\ta",
        "\tInnehåll\tStavning\nA\tNyanserat.\tc\nC\tUtvecklat. Med exempel.\tb\nE\tEnkelt.\ta",
        "\tA\tC\tE\tKommentar\nInnehåll\tNyanserat.\tUtvecklat. Med exempel.\tEnkelt.\nStavning\tc\tb\ta",
        "#\tAspekt\tE\tC\tA\n1\tInnehåll\tEnkelt.\tUtvecklat. Med exempel.\tNyanserat.\n2\tStavning\ta\tb\tc",
    ],
    ids=["plain", "excel", "word", "highest first", "levels down the side", "remarks", "numbered"],
)
def test_a_pasted_table_gives_the_same_rubric_however_it_is_laid_out(text):
    rubric = pasted_rubric(text, "sv")
    assert cells(rubric) == ROWS
    assert [criterion.kind for criterion in rubric.criteria] == ["content", "spelling"]


@pytest.mark.parametrize(
    "levels",
    [
        ["På väg", "Grundläggande", "Välutvecklad"],
        ["Ej godkänt", "Godkänt", "Mycket bra"],
        ["Insats krävs", "E", "A"],
        ["Needs work", "Good", "Excellent"],
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_levels_with_names_are_put_lowest_first(levels, step):
    rows = [["", *levels[::step]], ["Stil", *"abc"[::step]]]
    assert cells(pasted_rubric("\n".join(map("\t".join, rows)), "sv")) == [levels, ["Stil", *"abc"]]


def test_the_clipboards_html_has_the_cells_and_a_merged_one_describes_each_of_its_levels():
    html = "<table><tr><td><td>E<td>C<tr><td colspan=3>Språk"
    html += "<tr><td>Stil<td colspan=2><p>Passar</p><p>&lt;b&gt;</table>"
    assert cells(pasted_rubric("", "sv", html)) == [["E", "C"], ["Stil", "Passar <b>", "Passar <b>"]]


def test_a_rubric_is_read_from_word_and_from_swedish_excels_csv():
    document, rows = docx.Document(), [["", *ROWS[0]], *ROWS[1:]]
    for row, texts in zip(document.add_table(3, 4).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(word := io.BytesIO())
    csv = "\r\n".join(";".join(row) for row in rows).encode("cp1252")
    for name, data in (("Matris.docx", word.getvalue()), ("Matris.csv", csv)):
        rubric = read_rubric(Source.of_bytes(name, data))
        assert (rubric.name, cells(rubric)) == ("Matris", ROWS)


def test_each_example_says_that_it_is_one_and_survives_being_shared():
    examples = example_rubrics()
    assert {language: len(own) for language, own in examples.items()} == {"en": 1, "sv": 3}
    for rubric in (rubric for own in examples.values() for rubric in own):
        assert rubric.name.endswith(("(exempel)", "(example)"))
        assert rubric_rows(read_rubric(Source.of_bytes("delad.xlsx", rubric_xlsx(rubric)))) == rubric_rows(
            rubric
        )


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "too_small"),
        ("Bara en mening.", "too_small"),
        ("\tE\tC\nStil\ta\tb\tc", "uneven"),
        ("\tE\tC\n\ta\tb\nStil\ta\tb", "unnamed"),
        ("\tE\tC\nStil\ta\tb\nstil\tc\td", "twice"),
        ("\tE\tC\n" + "".join(f"K{number}\ta\tb\n" for number in range(31)), "too_large"),
    ],
)
def test_a_table_that_is_no_rubric_says_why(text, code):
    with pytest.raises(UserError) as refusal:
        pasted_rubric(text, "sv")
    assert refusal.value.code == f"rubric.{code}"
