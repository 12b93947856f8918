"""Runs `rulec` as a user would, and checks its JSON against the published schemas."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from unittest.mock import patch

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from rulec.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*words, typed=""):
    """Run a command in this process. `typed` is its standard input."""
    out, err = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", io.StringIO(typed)),
        patch.dict("os.environ", COLUMNS="80"),
    ):
        status = main([str(word) for word in words])
    return Outcome(status, out.getvalue(), err.getvalue())


@cache
def schemas():
    found = (file for file in files("rulec_schemas").iterdir() if file.name.endswith(".json"))
    return {file.name: json.loads(file.read_text(encoding="utf-8")) for file in found}


@cache
def _validator(name):
    resources = [(file, Resource.from_contents(schema)) for file, schema in schemas().items()]
    registry = Registry().with_resources(resources)
    return Draft202012Validator(schemas()[f"{name}.json"], registry=registry)


def check_schema(name, data):
    """Raise unless the data fits `schemas/NAME.json`. Gives the data back."""
    _validator(name).validate(data)
    return data
