"""The engine in a page's worker, where a line comes as a message and not through a pipe."""

from io import BytesIO

from rulec.engine.server import Server

_server = Server()


def answer(line: str) -> str:
    response = BytesIO()
    _server.serve(BytesIO(line.encode()), response)
    return response.getvalue().decode()
