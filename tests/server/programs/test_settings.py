"""parlour.toml, and which of several places a setting comes from."""

import pytest

from app.server.programs.finding import locate
from app.server.programs.project import BadConfig
from app.server.programs.reading import read_project
from tests.support.projects import lone_project, write_files

CODE = {"run.py": "", "src/quiz/__main__.py": "", "src/my quiz.py": ""}
WHOLE = """title = "Zoë's quiz"  # As the list shows it
description = "Ten questions"
source = "https://example.org/zoe/quiz"
command = "python -m quiz --name 'Zoë B'"
folder = "src"
size = "120x30"
files = "fresh"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_key_is_read_as_any_editor_saves_it(tmp_path, encoding):
    text = WHOLE.replace("\n", "\r\n").encode(encoding)
    project = lone_project(write_files(tmp_path, {**CODE, "parlour.toml": text}))
    assert (project.title, project.description) == ("Zoë's quiz", "Ten questions")
    assert project.source == "https://example.org/zoe/quiz"
    assert project.command.words == ("python", "-m", "quiz", "--name", "Zoë B")
    assert project.command.folder == tmp_path / "src"
    assert (project.size, project.has_fresh_files) == ((120, 30), True)


def test_a_program_is_named_from_the_top_and_may_be_spelled_as_on_windows(tmp_path):
    toml = "program = '.\\src\\my quiz.py'\nfolder = 'src/'"
    project = lone_project(write_files(tmp_path, {**CODE, "parlour.toml": toml}))
    assert project.command.words == ("python", "my quiz.py")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("titel = 'A'", "'titel' is not a setting. Did you mean title?"),
        ("title = My quiz", "straight quotes"),
        ("title = “Quiz”", "straight quotes"),
        ('title = "Quiz', "Unterminated"),
        ("description = 'again'", "each setting once"),
        ("[parlour]", "no [sections]"),
        ("size = 120", "size must be text in quotes"),
        ("size = 'big'", "size must be like 120x30"),
        ("files = 'new'", 'files must be "shared" or "fresh"'),
        ("source = 'javascript:void(0)'", "begins with https://"),
        ("program = 'gone.py'", "must name one of the project's files"),
        ("program = '../outside.py'", "must name one of the project's files"),
        ("folder = '..'", "must name a folder inside the project"),
        ("command = 'python gone.py'", "must name a file"),
        ("command = 'cd src && python a.py'", "there is no shell"),
        ("command = 'python \"run.py'", "close each of its quotes"),
        ("command = 'python run.py'\nprogram = 'run.py'", "not both"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, line, message):
    write_files(tmp_path, {"outside.py": ""})
    files = {**CODE, "parlour.toml": f"description = 'size = 1'\n\n{line}"}
    with pytest.raises(BadConfig, match=r"^parlour\.toml, line 3: ") as caught:
        lone_project(write_files(tmp_path / "project", files))
    assert message in str(caught.value)


def test_its_own_var_beats_the_file_which_beats_the_class_var_which_beats_the_template(tmp_path):
    def size(**variables):
        project = read_project(locate(str(tmp_path), variables).folders()[0])
        return project.size[0], project.origins.get("size")

    write_files(tmp_path, {"ann/run.py": ""})
    assert size() == (80, None)
    write_files(tmp_path, {"ann/views/index.html": "new Terminal({cols: 90, rows: 24})"})
    assert size() == (90, "views/index.html")
    assert size(PARLOUR_SIZE="100x24") == (100, "PARLOUR_SIZE")
    write_files(tmp_path, {"ann/parlour.toml": "size = '110x24'"})
    assert size(PARLOUR_SIZE="100x24") == (110, "parlour.toml, line 1")
    assert size(PARLOUR_SIZE="100x24", ANN__PARLOUR_SIZE="120x24") == (120, "PARLOUR_SIZE")


def test_a_file_that_is_named_to_the_server_beats_the_command(tmp_path):
    write_files(tmp_path, {**CODE, "parlour.toml": "command = 'python -m quiz'"})
    assert lone_project(tmp_path / "run.py").command.words == ("python", "run.py")


@pytest.mark.parametrize(
    ("setting", "script", "size"),
    [
        ("", "// cols: 90,\ncols: 150,\r\n rows : 40 /* rows: 1 */", (150, 40)),
        ("", "cols: process.stdout.columns, rows: 30", (80, 30)),
        ("", "cols: 0, rows: 99999", (80, 24)),
        (" 120 X 30 ", "cols: 150, rows: 40", (120, 30)),
        ("100\N{MULTIPLICATION SIGN}25", "", (100, 25)),
    ],
)
def test_the_terminals_size(tmp_path, setting, script, size):
    write_files(tmp_path, {"run.py": "", "controllers/default.js": script})
    assert lone_project(tmp_path, PARLOUR_SIZE=setting).size == size


def test_the_size_may_have_been_changed_in_the_templates_page_alone(tmp_path):
    files = {
        "controllers/default.js": "cols: 80, rows: 24",
        "views/index.html": "cols: 99, rows: 33",
    }
    assert lone_project(write_files(tmp_path, {"run.py": "", **files})).size == (99, 33)


def test_a_size_out_of_range_is_refused(tmp_path):
    with pytest.raises(BadConfig, match="to 500x200"):
        lone_project(write_files(tmp_path, CODE), PARLOUR_SIZE="9999x30")


def test_a_file_in_another_encoding_is_told_to_be_saved_again(tmp_path):
    write_files(tmp_path, {**CODE, "parlour.toml": WHOLE.encode("cp1252")})
    with pytest.raises(BadConfig, match="line 1: the file is not in UTF-8"):
        lone_project(tmp_path)
