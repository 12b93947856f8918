"""Answers requests with `Methods`, and turns the API's errors into JSON-RPC's."""

from __future__ import annotations

from typing import Any, BinaryIO

import rulec
from rulec.engine import shapes, wire
from rulec.engine.methods import Methods
from rulec.engine.parameters import Parameters


class Server:
    def __init__(self) -> None:
        self._parameters, self._methods = Parameters(), Methods()

    def serve(self, requests: BinaryIO, responses: BinaryIO) -> None:
        wire.serve(self._call, requests, responses)

    def answer(self, line: str) -> str | None:
        """The response to one line, for a host that has no streams. None for a notification."""
        return wire.answer(self._call, line.encode(errors="surrogatepass"))

    def _call(self, method: str, params: Any) -> Any:
        params = self._parameters.checked(method, params)
        try:
            with self._methods._language_for(params):
                return getattr(self._methods, method)(**params)
        except rulec.Error as error:
            raise shapes.failure(error) from None
