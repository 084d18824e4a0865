"""What the real gspread gets from the stand-in."""

import pytest
from gspread.exceptions import APIError, WorksheetNotFound

from app.sheets import book
from app.sheets.cells import number_cell

UNFORMATTED = {"value_render_option": "UNFORMATTED_VALUE"}


def test_values_come_back_as_text_without_the_empty_cells_at_the_end(tab):
    tab.update([["Ann", 7, "", ""], [], ["", 2.5, True], ["", ""]], "A1")
    assert tab.get() == [["Ann", "7"], [], ["", "2.5", "TRUE"]]
    assert (tab.col_values(1), tab.col_values(2)) == (["Ann"], ["7", "", "2.5"])
    assert (tab.row_values(9), tab.acell("D1").value) == ([], None)
    assert tab.get("B1:C3", **UNFORMATTED) == [[7], [], [2.5, True]]
    assert tab.batch_get(["A1", "B:B"]) == [[["Ann"]], [["7"], [], ["2.5"]]]


@pytest.mark.parametrize(
    ("typed", "shown", "value"),
    [
        ("007", "7", 7),
        ("1.50", "1.5", 1.5),
        (" 12 ", "12", 12),
        ("'007", "007", "007"),
        ("true", "TRUE", True),
        ("1,250.50", "1,250.50", 1250.5),
        ("25%", "25%", 0.25),
        ("£3.50", "£3.50", 3.5),
        ("2024-03-01", "2024-03-01", 45352),
        ("1_0", "1_0", "1_0"),
        ("nan", "nan", "nan"),
    ],
)
def test_typed_text_is_read_and_raw_text_is_kept(tab, typed, shown, value):
    tab.update_cell(1, 1, typed)
    tab.update([[typed]], "B1")
    assert tab.row_values(1) == [shown, typed]
    assert tab.row_values(1, **UNFORMATTED) == [value, typed]


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        (0.1 + 0.2, "0.3"),
        (1 / 3, "0.3333333333"),
        (1 / 1024, "0.0009765625"),
        (-0.0, "0"),
        (353871234567, "353871234567"),
        (10**15, "1E+15"),
    ],
)
def test_a_number_is_shown_to_ten_digits(number, shown):
    assert number_cell(number).text == shown


def test_an_append_goes_under_the_last_table(tab):
    tab.append_row(["a", "", "b"])
    tab.append_row(["shifted"])
    tab.append_row(["first"], table_range="A1")
    assert tab.get() == [["a", "", "b"], ["first", "", "shifted"]]
    tab.clear()
    tab.append_rows([["name", "email", "score"], ["Ann", "", 3], ["Bob", None, 4]])
    assert tab.append_row(["Cy"])["updates"]["updatedRange"] == "Sheet1!A4"


def test_an_append_makes_the_grid_grow_and_an_update_beyond_it_is_refused(project):
    tab = project.client.open("quiz").add_worksheet("Ann's 1st!", rows=1, cols=1)
    tab.append_rows([[1, 2], [3, 4]])
    assert tab.get() == [["1", "2"], ["3", "4"]]
    with pytest.raises(APIError, match=r"exceeds grid limits\. Max rows: 2"):
        tab.update_cell(3, 1, "x")
    with pytest.raises(APIError, match=r"tried writing to column \[B\]"):
        tab.update([[1, 2]], "A1:A2")


def test_rows_and_columns_are_inserted_deleted_and_cleared(tab):
    tab.append_rows([["a", 1], ["b", 2], ["c", 3]])
    tab.insert_row(["new", 0], 2)
    tab.delete_rows(3)
    tab.insert_cols([["x", "y"]], 2)
    tab.batch_update([{"range": "A1", "values": [["A"]]}, {"range": "C3", "values": [[9]]}])
    assert tab.get() == [["A", "x", "1"], ["new", "y", "0"], ["c", "", "9"]]
    tab.delete_columns(1)
    tab.batch_clear(["A2:B2"])
    assert tab.get() == [["x", "1"], [], ["", "9"]]


def test_a_sort_puts_numbers_before_text_and_empty_cells_last(tab):
    tab.append_rows([["name", "score"], ["a", 9], ["b", ""], ["c", "9"], ["d", 10], ["e", 9]])
    tab.freeze(rows=1)
    tab.sort((2, "asc"), (1, "des"))
    assert tab.col_values(1) == ["name", "e", "a", "d", "c", "b"]
    tab.sort((2, "des"), range="A2:B9")
    assert tab.col_values(1) == ["name", "c", "d", "e", "a", "b"]


def test_tabs_are_added_renamed_copied_and_deleted(project):
    quiz = project.client.open("quiz")
    tab = quiz.add_worksheet("one", 5, 5)
    tab.update_acell("A1", "kept")
    with pytest.raises(APIError, match="already exists"):
        quiz.add_worksheet("ONE", 5, 5)
    tab.update_title("two")
    quiz.del_worksheet(quiz.sheet1)
    assert tab.duplicate(insert_sheet_index=1).get() == [["kept"]]
    assert [each.title for each in quiz.worksheets()] == ["two", "Copy of two"]
    with pytest.raises(WorksheetNotFound):
        quiz.worksheet("one")


def test_a_formula_has_no_value_and_is_logged_without_its_text(project, tab):
    tab.update_acell("B2", "=SECRET(1)")
    assert tab.acell("B2").value == "#ERROR!"
    with pytest.raises(APIError, match="does not do formulas"):
        tab.get(**UNFORMATTED)
    assert "A formula was written to B2 of the tab 'Sheet1'" in project.log
    assert "SECRET" not in project.log


def test_a_date_that_depends_on_the_country_is_shown_but_not_sorted(tab):
    tab.update_acell("A1", "01/02/2024")
    assert tab.get() == [["01/02/2024"]]
    with pytest.raises(APIError, match="01/02/2024"):
        tab.sort((1, "asc"))


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda tab: tab.merge_cells("A1:B1"), "mergeCells"),
        (lambda tab: tab.get_note("A1"), "notes"),
        (lambda tab: tab.format("A1", {"numberFormat": {"type": "PERCENT"}}), "number formats"),
        (lambda tab: tab.spreadsheet.share("a@example.org", "user", "reader"), "permissions"),
    ],
)
def test_what_it_does_not_do_is_refused_by_name(project, tab, call, name):
    with pytest.raises(APIError, match=rf"400.*does not do .*{name}"):
        call(tab)
    assert name in project.log


def test_colours_are_passed_over_with_a_line_in_the_log(project, tab):
    tab.format("A1", {"textFormat": {"bold": True}})
    assert "repeatCell did nothing" in project.log


def test_a_batch_that_fails_changes_nothing(tab):
    with pytest.raises(APIError, match="exceeds grid limits"):
        tab.batch_update([{"range": "A1", "values": [[1]]}, {"range": "A5000", "values": [[2]]}])
    assert tab.get() == [[]]


def test_a_write_past_a_limit_is_refused_and_loses_nothing(project, tab):
    tab.append_row(["kept"])
    too_many_cells = [["x"] * 1000] * (book.MAX_CELLS // 1000)
    too_much_text = [["x" * 50_000]] * (book.MAX_CHARACTERS // 50_000)
    for rows in (too_many_cells, too_much_text):
        with pytest.raises(APIError, match="at most 100,000 cells, 2,000,000 characters"):
            tab.append_rows(rows)
    with pytest.raises(APIError, match="maximum of 50000 characters"):
        tab.append_row(["x" * 50_001])
    assert (tab.get(), "at most" in project.log) == ([["kept"]], True)
