"""Runs the tests with other versions than the pinned ones, in an environment made for the run.

    python scripts/versions.py lowest     the lowest version that pyproject.toml allows of each
    python3.15 scripts/versions.py newest     the newest of everything, on the Python that runs it

Further arguments go to pytest. Tests of an extra that cannot be installed are skipped.
"""

from __future__ import annotations

import argparse
import os
import re
import signal
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS: dict[str, list[str]] = PROJECT["optional-dependencies"]


def lowest_pins() -> list[str]:
    """One for each package that users install."""
    optional = (one for extra, wanted in EXTRAS.items() if extra != "dev" for one in wanted)
    pins = []
    for requirement in [*PROJECT["dependencies"], *optional]:
        bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
        if not bound:
            sys.exit(f"`{requirement}` in pyproject.toml names no lowest version.")
        pins.append(f"{bound[1]}=={bound[2]}")
    return pins


def install(python: Path, pins: list[str], *, every_extra: bool) -> None:
    constraints = python.parent / "pins.txt"
    constraints.write_text("\n".join(pins), encoding="utf-8")
    pip = [str(python), "-m", "pip", "install", "--quiet", "--constraint", str(constraints)]
    pip += ["--only-binary", "open_spiel"]  # Its source takes a C++ toolchain and many minutes.
    if subprocess.call([*pip, "--editable", ".[dev]"], cwd=ROOT) == 0:
        return
    if every_extra:
        sys.exit("These versions cannot be installed together.")
    # A new Python is ahead of some compiled packages.
    subprocess.check_call([*pip, "--editable", "."], cwd=ROOT)
    for extra, wanted in EXTRAS.items():
        groups = [[one] for one in wanted if "rulec[" not in one] if extra == "dev" else [wanted]
        for group in groups:
            if subprocess.call([*pip, *group]):
                print(f"Going on without {', '.join(group)}.", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("versions", choices=("lowest", "newest"))
    parser.add_argument("pytest", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    is_lowest = arguments.versions == "lowest"
    folder = ROOT / f".venv-{arguments.versions}"
    venv.create(folder, clear=True, with_pip=True, symlinks=os.name != "nt")
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    install(python, lowest_pins() if is_lowest else [], every_extra=is_lowest)
    subprocess.check_call([python, "-VV"])
    subprocess.check_call([python, "-m", "pip", "freeze", "--exclude-editable"])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # A background job ignores Ctrl-C, and would pass that on to the tests that press it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return subprocess.call([python, "-m", "pytest", *arguments.pytest], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
