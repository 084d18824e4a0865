"""Small projects and packages with the traits of students' own."""

import subprocess
import sys
import zipfile

from app.server.programs.finding import locate
from app.server.programs.reading import read_project

from . import ROOT, clean_environment


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_wheel(folder, name, code, python="py3"):
    """Version 1.0 of a module, for the Python whose tag is given."""
    folder.mkdir(exist_ok=True)
    about = f"{name}-1.0.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1.0-{python}-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", code)
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")


def prepare(folder, cwd=ROOT, **settings):
    return subprocess.run(
        [sys.executable, "-m", "app", "prepare", str(folder)],
        cwd=cwd,
        env=clean_environment(**{"PYTHONPATH": ROOT} | settings),
        capture_output=True,
        text=True,
    )


def run_python(*arguments, typed="", cwd=ROOT, **settings):
    """What it prints. It must succeed."""
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        input=typed,
        env=clean_environment(**settings),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def lone_project(path, **settings):
    """The project that `parlour serve PATH` would host."""
    (place,) = locate(str(path), clean_environment(**settings)).folders()
    assert not place.name, "it was taken for a class"
    return read_project(place)
