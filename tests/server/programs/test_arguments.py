"""Whether a program needs command-line arguments, as far as its code shows."""

import pytest

from app.server.programs.arguments import argument_faults, argument_hints
from tests.support.projects import lone_project, write_files

PARSER = "parser = argparse.ArgumentParser()\n"
PARSE = "\nparser.parse_args()"


def verdict(folder, code):
    project = lone_project(write_files(folder, {"run.py": code}))
    if argument_faults(project):
        return "needs"
    return "may need" if argument_hints(project) else "reads none"


@pytest.mark.parametrize(
    "code",
    [
        "name = sys.argv[1]",
        "from sys import argv\nprint(argv[2])",
        "def main():\n    open(sys.argv[1])\nif __name__ == '__main__':\n    main()",
        "if len(sys.argv) != 3:\n    print('Usage')\n    sys.exit(1)",
        "if len(sys.argv) < 2:\n    raise SystemExit('Usage')",
        PARSER + "parser.add_argument('file')" + PARSE,
        PARSER + "parser.add_argument('-f', required=True)" + PARSE,
        PARSER + "parser.add_subparsers(required=True)" + PARSE,
    ],
)
def test_a_program_that_is_bound_to_stop_needs_them(tmp_path, code):
    assert verdict(tmp_path, code) == "needs"


@pytest.mark.parametrize(
    "code",
    [
        "name = sys.argv[1] if len(sys.argv) > 1 else 'Ann'",
        "is_easy = len(sys.argv) > 1 and sys.argv[1] == 'easy'",
        "try:\n    name = sys.argv[1]\nexcept IndexError:\n    pass",
        "def unused():\n    sys.argv[1]",
        "def main():\n    if len(sys.argv) == 1:\n        return play()\n    sys.argv[1]\nmain()",
        "if len(sys.argv) < 2:\n    play()\n    sys.exit()\nsys.argv[1]",
        "if len(sys.argv) < 2:\n    sys.exit(play())",
        "if len(sys.argv) > 2:\n    sys.exit('Usage')",
        "if len(sys.argv) < 2:\n    if not DEFAULT:\n        sys.exit('Usage')",
        "sys.argv.append('easy')\nsys.argv[1]",
        "def main():\n    main()\nmain()\nprint(sys.argv[1:])",
        PARSER + "parser.add_argument('--create')" + PARSE,
        PARSER + "parser.add_argument('file', nargs='?')" + PARSE,
        PARSER + "parser.add_argument('file')\nparser.parse_args(input().split())",
        PARSER + "add = parser.add_subparsers().add_parser('a')\nadd.add_argument('x')" + PARSE,
        "type Name = str  # Only Python 3.12 can read this.\nprint(sys.argv[1:])",
        "import typer\ntyper.run(print)",
    ],
)
def test_any_other_that_reads_them_only_may(tmp_path, code):
    assert verdict(tmp_path, code) == "may need"


@pytest.mark.parametrize("code", ["input()", "os.path.dirname(sys.argv[0])", "# sys.argv[1]"])
def test_its_own_name_is_no_argument(tmp_path, code):
    assert verdict(tmp_path, code) == "reads none"


def test_an_expression_that_is_too_long_to_follow_is_no_fault(tmp_path):
    assert verdict(tmp_path, "print((" + "'a' + " * 600 + "'b').upper())") == "reads none"


def test_another_of_its_files_may_supply_them(tmp_path):
    write_files(tmp_path, {"defaults.py": "sys.argv.append('easy')"})
    assert verdict(tmp_path, "import defaults\nsys.argv[1]") == "may need"


def test_the_advised_line_works_for_a_name_with_a_space(tmp_path):
    write_files(tmp_path, {"My Game.py": "print(sys.argv[1])"})
    (fault,) = argument_faults(lone_project(tmp_path))
    write_files(tmp_path, {"parlour.toml": fault.partition("parlour.toml: ")[2]})
    assert lone_project(tmp_path).command.words[1:] == ("My Game.py", "ARGUMENTS")
