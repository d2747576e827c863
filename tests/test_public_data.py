"""Certified and published answers."""

import csv
import json
from decimal import Context, Decimal
from fractions import Fraction as F

import pytest

from purelin import fit, fit_file

NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{n}" for n in range(1, 6)]
WITHOUT_HEADER = {"iris.data": ("4", "1,2,3"), "auto-mpg.data": ("1", "2,3,4,5,6,7")}


def entries(folder):
    return json.loads((folder / "index.json").read_text())


@pytest.mark.parametrize("name", NIST)
def test_nist(purelin, public_data, name):
    certified = json.loads((public_data / "nist/certified.json").read_text())[name]
    flags = ["--degree", certified["degree"], *["--no-bias"] * (not certified["bias"])]
    got = purelin(
        "fit", public_data / f"nist/{name}.csv", "--target", "y", "--json", *flags
    ).exact_json
    exact = [F(w) for w in got["exact_weights"]]
    expected = list(map(Decimal, certified["weights"]))
    assert [Context(15).divide(w.numerator, w.denominator) for w in exact] == expected
    assert [Context(15).plus(w) for w in got["weights"]] == expected
    ours = [*got["standard_errors"], got["residual_sd"], got["r_squared"]]
    theirs = [*certified["standard_errors"], certified["residual_sd"], certified["r_squared"]]
    for value, text in zip(ours, theirs, strict=True):
        assert abs(value - Decimal(text)) <= abs(Decimal(text)) / 10**14


@pytest.mark.parametrize("number", range(8))
def test_course_files_as_they_are_distributed(purelin, public_data, number):
    entry = entries(public_data / "files")[number]
    target, features = WITHOUT_HEADER.get(
        entry["file"], (entry["target"], ",".join(entry["features"]))
    )
    method = "logistic" if "logistic" in entry["model"] else "normal-equation"
    flags = ["--target", target, "--features", features, "--method", method, "--drop-missing"]
    got = purelin("fit", public_data / "files" / entry["file"], *flags, "--json").json
    assert got["rows"] == entry["rows_used"]
    assert got["weights"] == pytest.approx(entry["weights"], rel=1e-13)


@pytest.mark.parametrize(
    "name", ["winequality-red.csv", "Advertising.csv", "linsep2nonorigin.arff"]
)
def test_course_files_without_any_option(public_data, name):
    [entry] = [e for e in entries(public_data / "files") if e["file"] == name]
    solved = fit_file(public_data / "files" / name)
    assert solved.features == entry["features"]
    assert list(map(float, solved.weights)) == pytest.approx(entry["weights"], rel=1e-13)


@pytest.mark.parametrize("number", range(4))
def test_anscombe(public_data, number):
    with open(public_data / "published/anscombe.csv") as file:
        rows = [row for row in csv.DictReader(file) if row["set"] == str(number + 1)]
    x, y = [row["x"] for row in rows], [row["y"] for row in rows]
    expected = entries(public_data / "published")[number]["weights"]
    assert list(map(float, fit(x, y).weights)) == pytest.approx(expected, rel=1e-13)
    if number == 3:
        assert "not unique" in fit(x, y, "least-absolute").notes[0]


def test_stack_loss(public_data):
    path = public_data / "published/stackloss.csv"
    robust = fit_file(path, method="least-absolute")
    assert robust.weights == [F(-13693, 345), F(287, 345), F(66, 115), F(-7, 115)]
    assert not robust.notes
    expected = entries(public_data / "published")[5]["weights"]
    assert list(map(float, fit_file(path).weights)) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(("number", "options"), [(6, {}), (7, {"trials": "total"})])
def test_hours_and_beetles(public_data, number, options):
    entry = entries(public_data / "published")[number]
    solved = fit_file(public_data / "published" / entry["file"], method="logistic", **options)
    assert solved.weights == pytest.approx(entry["weights"], rel=1e-12)
