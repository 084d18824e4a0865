"""Which books and tabs a program finds, with starting files and without."""

import datetime
from zipfile import ZipFile

import openpyxl
import pytest
from gspread.exceptions import APIError, SpreadsheetNotFound, WorksheetNotFound

from app.sheets.number_formats import formatted_cell
from app.sheets.storage import decode
from app.sheets.xlsx_writing import write_xlsx

READ_SCORES = "rows = client.open('quiz').worksheet('scores').get_all_values()"
ROWS = [["name", "code", "said"], ["Zoë", "007", 'a, "b"\nc'], ["Bob", "1.50", ""]]
CSV = 'name,code,said\r\nZoë,007,"a, ""b""\nc"\r\nBob,1.50,'
KEY = "1" + "aB_-" * 10


@pytest.mark.parametrize(
    "name",
    ["scores.csv", "Scores.CSV", "quiz - scores.csv", "Quiz - scores (1).csv", "scores (2).csv"],
)
def test_a_csv_file_is_found_by_any_name_that_a_download_has(project, name):
    others = {"sheets/other - scores.csv": "no", "sheets/._scores.csv": b"\0\xff"}
    project.write({f"sheets/{name}": CSV, **others})
    assert project.run(READ_SCORES)["rows"] == ROWS
    assert project.log == ""


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{CSV}\r\n,,\r\n\r\n",
        'name;code;said\r\nZoë;007;"a, ""b""\r\nc"\r\nBob;1.50;\r\n',
        f"sep=,\n{CSV}",
    ],
    ids=["mark and empty rows", "semicolons", "sep line"],
)
def test_a_csv_file_is_read_as_excel_saves_it(project, text):
    assert project.write({"sheets/scores.csv": text}).run(READ_SCORES)["rows"] == ROWS


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"scores.csv": CSV.encode("cp1252")}, "scores.csv cannot be read: it is not in UTF-8"),
        ({"scores.csv": 'a,"b\nc,d'}, "check the quotes"),
        ({"scores.csv": "a,b;c\n1,5;2"}, "may be parted by"),
        ({"scores.csv": "a", "quiz - scores.csv": "b"}, "both hold the tab 'scores'"),
        ({"quiz.xlsx": "a,b"}, "no Excel workbook"),
        ({"scores.csv": "x,x\n" * 60_000}, "at most 100,000 cells"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(project, files, cause):
    project.write({f"sheets/{name}": content for name, content in files.items()})
    with pytest.raises(APIError, match=cause):
        project.run(READ_SCORES)
    assert cause in project.log


def test_a_file_that_is_of_no_use_is_named_in_the_log(project):
    project.write({"sheets/quiz.ods": "", "sheets/exam - scores.csv": CSV}).run(READ_SCORES)
    assert "sheets/quiz.ods is left out" in project.log
    assert "has the book 'exam', but the program opens 'quiz'" in project.log


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        ("name, score", [["name", " score"]], "spaces round a heading"),
        ("name;score\nAnn;1,5", [["name", "score"], ["Ann", "1,5"]], "has 1,5 in B2"),
    ],
)
def test_what_may_not_be_meant_is_kept_and_named_in_the_log(project, text, rows, warning):
    assert project.write({"sheets/scores.csv": text}).run(READ_SCORES)["rows"] == rows
    assert warning in project.log


def test_with_no_files_only_a_tab_that_the_source_names_is_made(project):
    code = "def tab(name): return quiz.worksheet(name)\nquiz = client.open('quiz')\ntab('scores')"
    found = project.run(code)
    assert "add sheets/scores.csv" in project.log
    with pytest.raises(WorksheetNotFound):
        found["tab"]("typed by a visitor")
    with pytest.raises(SpreadsheetNotFound):
        project.client.open("typed by a visitor")
    assert "asked for a tab that has no file" in project.log
    assert "That loses all that was saved" in project.log
    assert "visitor" not in project.log


def test_the_source_is_read_when_a_virtual_environment_was_made_at_the_top(project):
    project.write({"pyvenv.cfg": "", "lib/python3.12/site-packages/other.py": "NAME = 'theirs'"})
    assert project.client.open("quiz").title == "quiz"
    with pytest.raises(SpreadsheetNotFound):
        project.client.open("theirs")


def test_sheet1_is_the_first_tab_that_is_asked_for_by_name(project):
    found = project.run(
        "quiz = client.open('quiz')\nfirst = quiz.sheet1\nfirst.append_row(['one'])\n"
        "named, other = quiz.worksheet('scores'), quiz.worksheet('users')\n"
        "first.append_row(['two'])"
    )
    assert (found["named"].col_values(1), found["other"].col_values(1)) == (["one", "two"], [])


def test_a_program_that_makes_what_is_missing_is_left_to_do_so(project):
    found = project.run(
        "try:\n    quiz = client.open('quiz')\n"
        "except gspread.SpreadsheetNotFound:\n    quiz = client.create('quiz'); made = True\n"
        "try:\n    tab = quiz.worksheet('scores')\n"
        "except gspread.WorksheetNotFound:\n"
        "    tab = quiz.add_worksheet('scores', 9, 9); tab.append_row(['name'])\n"
        "quiz.worksheet('users')"
    )
    assert (found["made"], found["tab"].get()) == (True, [["name"]])


def test_a_tab_that_the_program_deleted_does_not_come_back(project):
    code = "quiz = client.open('quiz')\nquiz.worksheet('a')\n"
    with pytest.raises(WorksheetNotFound):
        project.run(code + "quiz.del_worksheet(quiz.worksheet('b'))\nquiz.worksheet('b')")


def test_a_key_or_an_address_opens_the_one_book_that_has_files(project):
    project.write({"sheets/quiz - scores.csv": CSV})
    project.client.open_by_key(KEY).sheet1.append_row(["Cy"])
    by_address = project.client.open_by_url(f"https://docs.google.com/spreadsheets/d/{KEY}/edit")
    assert by_address.sheet1.col_values(1)[-1] == project.run(READ_SCORES)["rows"][-1][0] == "Cy"


def test_every_book_that_has_files_is_listed(project):
    project.write({"sheets/quiz - scores.csv": CSV, "sheets/exam - marks.csv": CSV})
    assert [book.title for book in project.client.openall()] == ["exam", "quiz"]


@pytest.fixture
def workbook(project):
    """Saves these tabs as sheets/quiz.xlsx, and opens that."""

    def save(**tabs):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in tabs.items():
            book.create_sheet(title)
            for row in rows:
                book[title].append(row)
        (project.folder / "sheets").mkdir()
        book.save(project.folder / "sheets/quiz.xlsx")
        return project.client.open("quiz")

    return save


def test_a_workbook_keeps_its_tabs_order_types_and_formats(workbook):
    quiz = workbook(z=[["007", 7, 2.5, True], [], [None, datetime.date(2024, 3, 1)]], a=[])
    assert [tab.title for tab in quiz.worksheets()] == ["z", "a"]
    assert quiz.sheet1.get() == [["007", "7", "2.5", "TRUE"], [], ["", "2024-03-01"]]
    assert quiz.sheet1.row_values(1, value_render_option="UNFORMATTED_VALUE")[:2] == ["007", 7]


def test_a_workbooks_formula_keeps_its_result_until_what_it_reads_changes(project, workbook):
    def with_results(xml):
        return xml.replace(b"<v />", b"<v>3</v>").replace(b"<v/>", b"<v>3</v>")

    workbook(data=[[1, 2]], total=[["=SUM(data!A1:B1)"]], again=[["=total!A1"]], other=[])
    (project.folder / "books.json").unlink()
    with ZipFile(file := project.folder / "sheets/quiz.xlsx") as archive:
        parts = {name: with_results(archive.read(name)) for name in archive.namelist()}
    with ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    data, total, again, other = project.client.open("quiz").worksheets()
    other.append_row([1])
    assert total.get() == again.get() == [["3"]]
    data.update_cell(1, 1, 5)
    assert total.get() == again.get() == [["#ERROR!"]]
    assert "quiz.xlsx has formulas" in project.log


@pytest.mark.parametrize(
    ("number", "pattern", "shown"),
    [
        (2.675, "0.00", "2.68"),
        (1234.5, "[$£-809]#,##0.00", "£1,234.50"),
        (-3, '"€"#,##0.00;[Red]\\("€"#,##0.00\\)', "(€3.00)"),
        (0.125, "0.0%", "12.5%"),
        (7, "000", "007"),
        (45352.5625, "dd/mm/yyyy hh:mm", "01/03/2024 13:30"),
        (45352.5625, 'd" "mmmm", "h:mm AM/PM', "1 March, 1:30 PM"),
    ],
)
def test_a_number_is_shown_in_its_format(number, pattern, shown):
    assert formatted_cell(number, pattern).text == shown


@pytest.mark.parametrize("pattern", ["0.00E+00", "# ?/?", "[h]:mm", "#,##0,", "[>9]0;0.0"])
def test_a_format_that_is_not_known_is_never_guessed_at(pattern):
    with pytest.raises(ValueError, match=r"."):
        formatted_cell(1234.5, pattern)


def test_a_saved_book_starts_the_same_again_and_its_text_stays_text(project, tab):
    texts = ["=1+1", "007", "@x", "<b>&amp;", " a\r\n\x1b_x0041_ ", "TRUE"]
    tab.append_row(texts)
    tab.append_row([7, "£1,250.50", "25%", "2024-03-01", "true", 1 / 3], "USER_ENTERED")
    tab.update_title("Ann's <tab>")

    def contents():
        first = project.client.open("quiz").sheet1
        return first.title, first.get(), first.get(value_render_option="UNFORMATTED_VALUE")

    before = contents()
    kept, file = project.folder / "books.json", project.folder / "sheets/quiz.xlsx"
    file.parent.mkdir()
    write_xlsx(*decode(kept.read_bytes(), kept).books, file)
    kept.unlink()
    assert contents() == before
    cells = openpyxl.load_workbook(file).active[1]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in cells[:4]] == texts[:4]


def test_tab_names_that_excel_forbids_are_changed_in_the_file_and_come_back(project, tab):
    long = "The scores of everybody in the class, "
    titles = ["1/2", "1:2", "1_2", "a[b]*?\\", "'quoted'", "History", long + "May", long + "June"]
    titles += ["A/b", "a:B", "\N{GAME DIE}" * 20, "bell\x07", "Straße", "STRASSE"]
    for title in titles:
        tab.spreadsheet.add_worksheet(title, 1, 1)
    kept, file = project.folder / "books.json", project.folder / "sheets/quiz.xlsx"
    file.parent.mkdir()
    write_xlsx(*decode(kept.read_bytes(), kept).books, file)

    excel = openpyxl.load_workbook(file)
    names = excel.sheetnames
    assert (names[0], names[3]) == ("Sheet1", "1_2")
    assert len({name.casefold() for name in names} - {"history"}) == len(names)
    assert all(len(name.encode("utf-16-le")) <= 2 * 31 for name in names)
    assert not any(name.startswith("'") or name.endswith("'") for name in names)
    excel.save(file)  # The titles outlast an edit in another program.
    kept.unlink()
    assert [tab.title for tab in project.client.open("quiz").worksheets()] == ["Sheet1", *titles]
