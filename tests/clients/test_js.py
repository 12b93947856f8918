import json
import os
import subprocess
import sysconfig
from pathlib import Path

from tests.support import needs

PACKAGE = Path(__file__).parents[2] / "clients" / "js"


def test_the_packages_own_tests():
    npm = needs.program("npm", "Node.js 20 or later")
    if not os.environ.get("RULEC_CHROMIUM"):
        needs.program("chromium", "Chromium, or set RULEC_CHROMIUM to its path")
    if not (PACKAGE / "node_modules").is_dir():
        needs.missing("The package's tools are not installed. Run `npm ci` in clients/js.")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    environment = os.environ | {"PATH": path, "PYTHON": "python3"}
    done = subprocess.run(
        [npm, "test"], cwd=PACKAGE, env=environment, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_lock_file_names_no_registry():
    packages = json.loads((PACKAGE / "package-lock.json").read_text("utf-8"))["packages"]
    assert len(packages) > 1
    assert [name for name, package in packages.items() if "resolved" in package] == []
