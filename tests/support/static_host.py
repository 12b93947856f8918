"""A plain file server, and a visitor of the site that it serves."""

import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

PYODIDE = Path(__file__).parents[2] / "clients" / "js" / "node_modules" / "pyodide"
PATIENCE = 60
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


class _Handler(SimpleHTTPRequestHandler):
    """It knows only the oldest types."""

    def guess_type(self, path):
        return _TYPES.get(Path(path).suffix, "application/octet-stream")

    def copyfile(self, *files):
        # A page that fails stops its other downloads.
        with suppress(ConnectionError):
            super().copyfile(*files)

    def log_message(self, *_):
        pass


class StaticHost:
    def __init__(self, folder):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def new_context(browser, faults, **settings):
    """`faults` gathers each uncaught error, and each request for another machine."""

    def note_request(request):
        if urlsplit(request.url.removeprefix("blob:")).hostname != "127.0.0.1":
            faults.append(request.url)

    context = browser.new_context(reduced_motion="reduce", **settings)
    context.set_default_timeout(PATIENCE * 1000)
    context.on("weberror", lambda found: faults.append(found.error.stack))
    context.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    context.on("request", note_request)
    return context


def in_table(page, body):
    """Runs JavaScript that has the table's `game`, `ui` and `ask`."""
    script = """async () => {
      const home = document.querySelector("script[data-settings]").src;
      const {game, ui} = await import(new URL("state.js", home));
      const {ask} = await import(new URL("connection.js", home));
      const until = async (test) => {
        while (!test()) await new Promise((go) => setTimeout(go, 30));
      };
      BODY
    }"""
    return page.evaluate(script.replace("BODY", body))
