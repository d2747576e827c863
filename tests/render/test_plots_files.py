"""Asking for a picture from the command, a problem file or Python, and where it is written."""

import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from purelin import fit, fit_file
from purelin.cli import main

TABLE = "x,a,b\n1,2,9\n2,3,7\n3,7,4\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text(TABLE)


def titles(path):
    return [g[0].text for g in ElementTree.parse(path).findall("{*}g")]


def test_each_target_and_kind_has_a_panel_and_json_stays_json(capsys):
    flags = "--target a,b --json --plot out.svg --plot-kind fit,surface"
    assert main(["fit", "data.csv", *flags.split()]) == 0
    assert len(json.loads(capsys.readouterr().out)["fits"]) == 2
    assert titles("out.svg") == [f"Normal equation: {target}, 3 rows" for target in "aabb"]


def test_a_problem_files_picture_goes_beside_it_unless_a_flag_says_otherwise():
    Path("set").mkdir()
    keys = (
        'data = "../data.csv"\nfeatures = "x"\nplot = "p.svg"\nplot_kind = "surface"\ntitle = "T"'
    )
    Path("set/p.toml").write_text(keys)
    assert "equal loss" in fit_file("set/p.toml").plot().svg
    assert main(["fit", "set/p.toml", "--plot", "q.svg", "--plot-kind", "fit"]) == 0
    assert list(Path().rglob("*.svg")) == [Path("q.svg")]
    assert "equal loss" not in Path("q.svg").read_text("utf-8")
    assert main(["fit", "set/p.toml"]) == 0
    assert titles("set/p.svg") == ["T"]


def test_python_saves_too_and_may_replace_an_older_picture():
    fit([1, 2], [3, 5], plot="line.svg")
    assert titles("line.svg") == ["Normal equation: y, 2 rows"]
    fit([1, 2], [3, 5]).plot(Path("line.svg"), title="again")
    assert titles("line.svg") == ["again"]


@pytest.mark.parametrize(
    ("flags", "message", "answered"),
    [
        ("--plot data.csv", "a picture is an SVG file", False),
        ("--plot out.svg --plot-kind contour", "unknown kind of picture", False),
        ("--plot-kind loss", "add --plot", False),
        ("--plot out.svg --plot-kind loss", "has no epochs", True),
        ("--plot nowhere/out.svg", "cannot write the picture nowhere/out.svg", True),
    ],
)
def test_a_failed_picture_is_an_error_that_loses_nothing(flags, message, answered, capsys):
    Path("out.svg").write_text("<svg>older</svg>")
    assert main(["fit", "data.csv", *flags.split()]) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert ("b = " in printed.out) == answered
    assert Path("data.csv").read_text() == TABLE
    assert Path("out.svg").read_text() == "<svg>older</svg>"


def test_the_input_is_never_overwritten_whatever_its_name(capsys):
    Path("data.svg").write_text(TABLE)
    assert main(["fit", "data.svg", "--plot", "data.svg"]) == 2
    assert "is not a picture" in capsys.readouterr().err
    assert Path("data.svg").read_text() == TABLE


def test_an_exercise_has_no_picture(capsys):
    Path("norm.toml").write_text('method = "norm"\nx = [3, 4]')
    assert main(["fit", "norm.toml", "--plot", "out.svg"]) == 2
    assert "no fit to draw" in capsys.readouterr().err


def test_a_fit_without_a_picture_does_not_import_the_drawing_code(pytestconfig):
    code = "import sys, purelin.cli as c; c.main(['fit', sys.argv[1]]); print(*sys.modules)"
    command = [sys.executable, "-c", code, Path("data.csv").resolve()]
    modules = subprocess.check_output(command, cwd=pytestconfig.rootpath, encoding="utf-8")
    assert "purelin.cli.fit" in modules
    assert "purelin.render.plots" not in modules
