"""Makes the archive that a page unpacks, of `rulec.publishing.gather`'s copy. Run in Pyodide.

Rehearsing first leaves bytecode and the parser's cache in the folder, which a page would otherwise
make at every visit.
"""

import json
import shutil
import sys
from pathlib import Path

GAME = {"game": "g1", "seat": 0}
REHEARSAL = {
    "load": {"path": "hearts"},
    "describe": {"ruleset": "r1"},
    "start": {"ruleset": "r1", "seed": 1},
    "offers": GAME,
    "log": GAME,
    "changes": GAME,
    "choose": GAME,
}


def archive(folder: Path) -> bytes:
    sys.dont_write_bytecode = False
    from rulec.engine.server import Server

    answer = Server().answer
    for method, params in REHEARSAL.items():
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        response = json.loads(answer(json.dumps(request)))
        if "error" in response:
            raise RuntimeError(response["error"]["message"])
    for file in folder.rglob("*.pyc"):
        # Unpacking changes the sources' times. This flag of PEP 552 says not to check them.
        with file.open("r+b") as bytecode:
            bytecode.seek(4)
            bytecode.write(b"\1")
    return Path(shutil.make_archive("/tmp/python", "zip", folder)).read_bytes()
