"""Optional tools. A missing one skips the test, or fails it where RULEC_NO_SKIPS is set."""

import os
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest


def missing(message):
    if os.environ.get("RULEC_NO_SKIPS"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message, allow_module_level=True)


def module(name, extra):
    if find_spec(name) is None:
        missing(f'`{name}` is not installed. Run: pip install ".[{extra}]"')
    return import_module(name)


def program(name, package):
    """The program's path."""
    return shutil.which(name) or missing(f"`{name}` is not on the PATH. Install {package}.")
