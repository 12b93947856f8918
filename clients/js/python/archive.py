"""Makes the archive that a page unpacks, of what `gather.py` copied. It runs in Pyodide.

Rehearsing first leaves bytecode and the parser's cache in the folder, which a page would otherwise
make at every visit.
"""

import json
import py_compile
import shutil
import sys
from pathlib import Path

from rulec.engine.server import Server

GAME = {"game": "g1", "seat": 0}
REHEARSAL = {
    "load": {"path": "nightmare_tcg"},
    "describe": {"ruleset": "r1"},
    "start": {"ruleset": "r1", "seed": 1},
    "offers": GAME,
    "log": GAME,
}


def archive(folder: Path) -> bytes:
    answer = Server().answer
    for method, params in REHEARSAL.items():
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        response = json.loads(answer(json.dumps(request)))
        if "error" in response:
            raise RuntimeError(response["error"]["message"])
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    for file in files:
        if Path(file).is_relative_to(folder):
            # Unpacking changes the files' times, which bytecode is usually checked against.
            unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(file, doraise=True, invalidation_mode=unchecked)
    return Path(shutil.make_archive("/tmp/python", "zip", folder)).read_bytes()
