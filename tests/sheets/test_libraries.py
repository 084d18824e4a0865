"""The stand-in in a Python of its own, with each version of gspread and each way to sign in."""

import subprocess
import sys

import pytest

from app.sheets import settings
from tests.support import clean_environment
from tests.support.projects import write_files

NO_NETWORK = """
import sys
def refuse(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), "It used the network."
sys.addaudithook(refuse)
"""
GOOGLE_AUTH = """
from google.oauth2.service_account import Credentials
import gspread
client = gspread.authorize(Credentials.from_service_account_file("creds.json").with_scopes([]))
"""
OAUTH2CLIENT = """
import gspread
from oauth2client.service_account import ServiceAccountCredentials
client = gspread.authorize(ServiceAccountCredentials.from_json_keyfile_name("key.json", []))
"""
OTHER_WAYS = {
    "service_account": "client = gspread.service_account()",
    "config var": "client = gspread.service_account_from_dict(json.loads(os.environ['CREDS']))",
    "own reading": "client = gspread.service_account_from_dict(json.load(open('creds.json')))",
}
PLAY = """
tab = client.open("quiz").worksheet("scores")
tab.append_row(["Bob", 3])
tab.update_cell(tab.find("Ann").row, 2, "08")
tab.insert_row(["Cy", 1], 2)
print([tuple(record.values()) for record in client.open("quiz").sheet1.get_all_records()])
"""
PLAYED = "[('Cy', 1), ('Ann', 8), ('Bob', 3)]\n"


def run(folder, code, python=sys.executable):
    write_files(folder, {"run.py": NO_NETWORK + code, "sheets/scores.csv": "name,score\nAnn,7"})
    variables = settings.Settings(str(folder), str(folder), "").as_variable()
    variables |= {"PYTHONPATH": f"{settings.SITE}:{folder}/lib", "CREDS": settings.PLACEHOLDER_KEY}
    result = subprocess.run(
        [python, "run.py"],
        cwd=folder,
        env=clean_environment(**variables),
        capture_output=True,
        text=True,
    )
    return result.stdout if result.returncode == 0 else result.stderr


@pytest.mark.parametrize(
    "code",
    [GOOGLE_AUTH, OAUTH2CLIENT, *(f"import gspread, json, os\n{w}" for w in OTHER_WAYS.values())],
    ids=["google-auth", "oauth2client", *OTHER_WAYS],
)
@pytest.mark.slow
def test_each_way_to_sign_in_works_with_no_key_and_no_network(tmp_path, code):
    assert run(tmp_path, code + PLAY) == PLAYED


def test_another_of_googles_services_is_refused_by_name(tmp_path):
    call = "client.http_client.session.get('https://www.googleapis.com/calendar/v3/colors')"
    assert "does not do Google's other services" in run(tmp_path, GOOGLE_AUTH + call)


def test_a_program_without_gspread_loads_none_of_it_and_keeps_its_sitecustomize(tmp_path):
    write_files(tmp_path, {"lib/sitecustomize.py": "print('mine')"})
    code = "print([name for name in [*sys.modules, *sys.path] if 'sheets' in name])"
    assert run(tmp_path, code) == "mine\n[]\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("packages", "code"),
    [
        ("gspread==3.0.1 oauth2client==4.1.3", OAUTH2CLIENT),
        ("gspread==3.7.0 google-auth==1.33.1", GOOGLE_AUTH),
        ("gspread==4.0.1 google-auth==2.0.2 oauth2client==4.1.3", OAUTH2CLIENT),
        ("gspread==5.12.4 google-auth==2.23.4", GOOGLE_AUTH),
    ],
    ids=["3.0", "3.7", "4.0", "5.12"],
)
def test_each_older_gspread_works_on_the_oldest_python(tmp_path, oldest, packages, code):
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", oldest]
    subprocess.run([*install, "--target", tmp_path / "lib", *packages.split()], check=True)
    assert run(tmp_path, code + PLAY, oldest) == PLAYED
