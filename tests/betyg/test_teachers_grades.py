"""A suggestion is never read as a teacher's grade, and nor is a note."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.data.table import Table
from betyg.data.teachers_grades import teachers_grades
from betyg.wording import LANGUAGES, Phrases
from betyg.wording.errors import UserError
from classifiers.scale import LETTERS, Scale

SUGGESTED = pd.DataFrame(
    [["a", 2, "C+", 3.333, "C", "C", 1, "C+", None, ""], ["b", 1, "B", 3.9, "C", "A", 0.4, None, 1, "copy"]],
    columns=["id", "rank", "grade", "value", "low", "high", "confidence", "given", "next", "flags"],
)


def grades(frame, **more):
    return teachers_grades(Table.of_frame(pd.DataFrame(frame), "t"), **more)


@given(st.permutations(list(SUGGESTED)), st.integers(1, 10), st.sampled_from([None, *LANGUAGES]))
def test_no_edit_turns_a_suggestion_into_a_grade(order, count, language):
    kept = [name for name in order[:count] if name != "id"]
    frame = SUGGESTED[["id", *kept]]
    if language:
        frame = frame.rename(columns=lambda name: Phrases(language)(f"headings.{name}"))
    table = Table.of_frame(frame, "t")
    if kept == ["grade"] and not language:  # Then only the record beside the file can tell.
        table = Table(table.name, table.cells, holds_suggestions=True)
    if "grade" in kept and "given" not in kept:
        with pytest.raises(UserError, match=r"betyg's suggestions|no grade column"):
            teachers_grades(table, required=True)
    else:
        assert teachers_grades(table) == (["C+", ""] if "given" in kept else ["", ""])


def test_renamed_and_added_columns():
    with pytest.raises(UserError, match="betyg's suggestions"):
        grades(SUGGESTED.drop(columns="given").rename(columns={"grade": "Betyg"}))
    with pytest.raises(UserError, match="betyg's suggestions"):
        grades(SUGGESTED, targets=["low"])
    assert grades(SUGGESTED.rename(columns={"given": "Betyg"})) == ["C+", ""]
    assert grades(SUGGESTED.drop(columns="given").assign(betyg=["", "E"])) == ["", "E"]
    assert grades({"Name": ["a"], "Grade": ["E"], "Suggestion": ["A"]}) == ["E"]
    assert grades({"Namn": ["a"], "Plats": ["4"], "Betyg": ["E"], "Kommentar": ["Bra"]}) == ["E"]


def test_a_grade_typed_over_a_suggestion_is_refused_but_a_changed_mind_is_not():
    with pytest.raises(UserError, match=r"rows: 2\).*Move your own grades"):
        grades(SUGGESTED.assign(grade=["C+", "E"]))
    assert grades(SUGGESTED.assign(given=["A", "E"])) == ["A", "E"]
    assert grades(SUGGESTED.assign(given=["", ""])) == ["", ""]


def test_points_typed_over_a_suggestion_are_refused():
    points = SUGGESTED.assign(given=[10, None], value=[10, 17.3], low=[10, 15], high=[10, 20])
    assert grades(points.assign(grade=[10, 15])) == ["10", ""]
    with pytest.raises(UserError, match="Move your own grades"):
        grades(points.assign(grade=[10, 5]))


@pytest.mark.parametrize("column", ["språk_suggested", "Språk, förslag", "språk_grade"])
def test_a_criterions_suggestion_is_no_grade(column):
    with pytest.raises(UserError, match="betyg's suggestions"):
        grades(SUGGESTED.assign(**{column: "A"}), targets=[column])


def test_only_grades_are_grades():
    cells = [" c+ ", "NA", "–", "17,5", "17/20", "Godkänd", "#N/A"]
    assert grades({"betyg": cells}) == ["c+", "", "-", "17,5", "17/20", "Godkänd", ""]
    assert grades({"betyg": [" c +", "e"]}) == ["C+", "E"]
    for note in ("20240304", "sjuk", "C?", "C, men prata med henne", "#REF!"):
        with pytest.raises(UserError, match=r"row 2, column betyg.*is no grade"):
            grades({"betyg": ["A", note]})
    with pytest.raises(UserError, match="not on the scale"):
        grades({"betyg": ["VG"]}, scale=Scale.of(LETTERS))
    assert grades({"betyg": ["hög"]}, scale=Scale.of(["låg", "hög"])) == ["hög"]


def test_renamed_suggestions_are_known_beside_any_later_column():
    assert grades({"Elev": ["a"], "Betyg": ["C"], "Ditt betyg": [""], "Nästa": [1]}) == [""]
