"""Makes a site's files.

All but the two pages lie in a folder that is named after its contents, so that no cache can mix two
versions. Pictures and Pyodide are named likewise, and stay cached when only the rules change.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from html import escape
from importlib.resources import files as package_files
from pathlib import PurePosixPath
from string import Template

from attrs import frozen

import rulec
from rulec.common.limits import SAVE_BYTES
from rulec.common.text import say, spoken, term
from rulec.publishing import runtime
from rulec.publishing.archives import zipped
from rulec.publishing.gather import gathered

_TABLE = package_files("rulec.web") / "static"
_OWN = package_files("rulec.publishing") / "static"
_TABLES_SCRIPT = '<script type="module" src="/static/main.js"></script>'


@frozen
class Sources:
    """A ruleset's files, by their paths in its folder."""

    main: str
    files: Mapping[str, bytes]
    pictures: Mapping[str, bytes]


def site(
    ruleset: rulec.Ruleset, sources: Sources, rulebook: str, pyodide: Mapping[str, bytes] | None
) -> dict[str, bytes]:
    """In the language that is being spoken. Without `pyodide`, the page fetches that."""
    addresses = {
        path: f"art/{_digest({'': data})}{PurePosixPath(path).suffix.lower()}"
        for path, data in sources.pictures.items()
    }
    app = {
        one.name: one.read_bytes()
        for folder in (_TABLE, _OWN)
        for one in folder.iterdir()
        if one.name.endswith((".js", ".css", ".svg"))
    }
    app["python.zip"] = archive = _archive(ruleset, sources, addresses)
    home, own_runtime = f"app-{_digest(app)}", f"pyodide-{runtime.VERSION}/"
    settings = {
        "game": ruleset.name,
        "mostSaveBytes": SAVE_BYTES,
        "pyodide": own_runtime if pyodide else runtime.CDN,
        "bytes": len(archive) + (sum(map(len, pyodide.values())) if pyodide else runtime.BYTES),
    }
    return {
        **{f"{home}/{name}": data for name, data in app.items()},
        **{addresses[path]: data for path, data in sources.pictures.items()},
        **{own_runtime + name: data for name, data in (pyodide or {}).items()},
        "rulebook.html": rulebook.encode(),
        "index.html": _index(ruleset, home, settings).encode(),
    }


def _archive(ruleset: rulec.Ruleset, sources: Sources, addresses: Mapping[str, str]) -> bytes:
    """See `page/running.py`. The checker only asks whether a picture is there."""
    folder = f"game/{ruleset.name}"
    files = {**sources.files, **dict.fromkeys(addresses, b"")}
    game = {"main": f"{folder}/{sources.main}", "language": spoken().code, "pictures": addresses}
    return zipped(
        {
            **gathered("web", "publishing", games=False),
            **{f"{folder}/{path}": data for path, data in files.items()},
            "game.json": json.dumps(game).encode(),
        }
    )


def _index(ruleset: rulec.Ruleset, home: str, settings: Mapping[str, object]) -> str:
    """The table's own page, with what is shown until Python runs."""
    title = term(ruleset.title)
    words = {
        "home": home,
        "language": spoken().code,
        "settings": json.dumps(settings),
        "title": title,
        "about": term(ruleset.about),
        "rulebook": say("Read the rulebook"),
        "fetching": say("Loading the game…"),
        "starting": say("Setting the table…"),
        "failed": say("The game could not be loaded. Check your connection, and try again."),
        "broken": say(
            "The game cannot run here. Try again, or in an up-to-date browser. "
            "If it still fails, send its designer the lines below."
        ),
        "from_disk": say(
            "This page works only from a web server, and not as a file. "
            "Put its folder on a static host, and open it there."
        ),
        "no_script": say("This game needs JavaScript."),
        "again": say("Try again"),
        "elsewhere": say("This game is now open in another tab."),
        "here": say("Play here"),
    }
    escaped = {name: escape(text) for name, text in words.items()}
    head, body = (
        Template((_OWN / name).read_text("utf-8")).substitute(escaped).strip()
        for name in ("head.html", "loading.html")
    )
    page = (_TABLE / "table.html").read_text("utf-8")
    before, after = (part.replace('"/static/', f'"{home}/') for part in page.split(_TABLES_SCRIPT))
    before = before.replace('lang="en"', f'lang="{escaped["language"]}"')
    before = before.replace("<title>rulec</title>", f"<title>{escaped['title']}</title>")
    return before + head + after.replace("<body>", f"<body>\n  {body}")


def _digest(files: Mapping[str, bytes]) -> str:
    listed = sorted((name, hashlib.sha256(data).hexdigest()) for name, data in files.items())
    return hashlib.sha256(json.dumps(listed).encode()).hexdigest()[:12]
