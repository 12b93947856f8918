"""rulec works from another folder, installed from a wheel and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from rulec.api.folder import bundled

ROOT = Path(__file__).parents[2]
SHIPPED = ["pyproject.toml", "README.md", "dsl", "interpreter", "rulec", "rulesets", "schemas"]


def run(*command, **more):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-build-isolation", "--no-index")


def wheel(checkout):
    pip("wheel", checkout, "--wheel-dir", checkout / "dist")
    return next((checkout / "dist").glob("rulec-*.whl"))


def git_url(checkout):
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *step)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_plays_and_simulates(source, tmp_path):
    checkout, target, elsewhere = tmp_path / "checkout", tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    checkout.mkdir()
    for name in [*SHIPPED, ".gitignore"]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, checkout / name, ignore=shutil.ignore_patterns("*.pyc"))
        else:
            shutil.copy(ROOT / name, checkout)
    pip("install", source(checkout), "--target", target, "--no-compile")

    def rulec(*arguments):
        # Without `site`, the editable install cannot stand in for a missing file.
        path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
        environment = {**os.environ, "PYTHONPATH": path}
        return run(
            sys.executable,
            "-S",
            target / "bin" / "rulec",
            *arguments,
            cwd=elsewhere,
            env=environment,
        )

    assert "Final scores" in rulec("play", "gift_craft", "--players", 4, "--watch")
    summary = rulec("simulate", "gift_craft", "--games", 20, "--format", "json")
    assert json.loads(summary)["games"] == 20

    if source is wheel:
        rulec("publish", "kuhn_poker", "--output", "site")
        assert list((elsewhere / "site").glob("app-*/python.js"))

    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(folder) for path in found}

    assert files(target / "rulec") == files(checkout / "rulec")
    assert files(target / "rulec_dsl") == files(checkout / "dsl" / "rulec_dsl")
    assert files(target / "rulec_schemas") == files(checkout / "schemas")
    assert files(target / "rulec_rulesets") == files(checkout / "rulesets")
    assert set(bundled()) <= {path.name for path in (target / "rulec_rulesets").iterdir()}
