import json
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import pytest

from purelin.cli import main

TESTS = Path(__file__).parent


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def exact_json(self):
        return json.loads(self.out, parse_float=Decimal)

    @property
    def words(self):
        """The output on one line, however it was wrapped."""
        return " ".join(self.out.split())


@pytest.fixture
def purelin(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        return Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    """Saves text as a file, and gives its path."""

    def save(text, name="data.csv"):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return save


@pytest.fixture
def cases():
    return TESTS / "cases"


@pytest.fixture
def public_data():
    folder = TESTS.parent.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not beside the checkout, in ../shared/data")
    return folder
