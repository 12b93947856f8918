import io
import json

import pytest

from rulec.engine.server import Server
from tests.support.cli import check_schema
from tests.support.embedding import check_definition, write_fair


class Refused(Exception):
    def __init__(self, code, message, data=None):
        super().__init__(message)
        self.code, self.data = code, data


class Client:
    """Talks to an engine in this process, and checks what it says against the schema."""

    def __init__(self):
        self._server = Server()
        self.called = set()

    def send(self, data):
        """The responses to some lines."""
        out = io.BytesIO()
        self._server.serve(io.BytesIO(data.encode() if isinstance(data, str) else data), out)
        assert out.getvalue().isascii()
        return [check_schema("engine", json.loads(line)) for line in out.getvalue().splitlines()]

    def __call__(self, method, **params):
        request = {"jsonrpc": "2.0", "id": "a", "method": method, "params": params}
        (response,) = self.send(json.dumps(request))
        assert response["id"] == "a"
        if "error" in response:
            raise Refused(**response["error"])
        check_definition(f"{method}.params", params)
        self.called.add(method)
        return check_definition(f"{method}.result", response["result"])

    def refusal(self, method, **params):
        with pytest.raises(Refused) as caught:
            self(method, **params)
        return caught.value


@pytest.fixture
def engine():
    return Client()


@pytest.fixture(scope="session")
def fair_path(tmp_path_factory):
    return str(write_fair(tmp_path_factory.mktemp("engine")))
