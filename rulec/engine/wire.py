"""JSON-RPC 2.0, a message a line."""

from __future__ import annotations

import json
import math
import traceback
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, NoReturn, TypeAlias

from rulec.common import limits

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

# Room for the largest save, with its quotes and its letters escaped.
MOST_LINE_BYTES = 4 * limits.SAVE_BYTES

Json: TypeAlias = Any
Call: TypeAlias = Callable[[str, Json], Json]


class Failure(Exception):
    """An error to answer with."""

    def __init__(self, code: int, message: str, data: Json = None) -> None:
        super().__init__(message)
        self.code, self.data = code, data

    def as_json(self) -> Json:
        data = {} if self.data is None else {"data": self.data}
        return {"code": self.code, "message": str(self), **data}


def serve(call: Call, requests: BinaryIO, responses: BinaryIO) -> None:
    """Answer each line in turn, until there are no more."""
    for line in _lines(requests):
        if response := answer(call, line):
            responses.write(response.encode() + b"\n")
            responses.flush()


def answer(call: Call, line: bytes | None) -> str | None:
    """ASCII survives any client's decoding, and holds nothing that could end a line."""
    response = _answer_line(call, line)
    return None if response is None else json.dumps(response, separators=(",", ":"))


def _lines(requests: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line that is too long."""
    while line := requests.readline(MOST_LINE_BYTES + 1):
        if len(line) > MOST_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = requests.readline(MOST_LINE_BYTES)
            yield None
        elif not line.isspace():
            yield line


def _answer_line(call: Call, line: bytes | None) -> Json:
    try:
        message = _parse(line)
    except Failure as failure:
        return _error(None, failure)
    if isinstance(message, list) and message:
        responses = (_answer(call, request) for request in message)
        return [response for response in responses if response is not None] or None
    return _answer(call, message)


def _parse(line: bytes | None) -> Json:
    if line is None or len(line) > MOST_LINE_BYTES:
        raise Failure(INVALID_REQUEST, f"A line has at most {MOST_LINE_BYTES:,} bytes.")
    try:
        text = line.decode("utf-8-sig").rstrip("\r\n")
        return json.loads(text, parse_float=_number, parse_constant=_no_constant)
    except UnicodeDecodeError:
        cause = "It is not UTF-8."
    except json.JSONDecodeError as error:
        cause = f"{error.msg}: column {error.colno}. A message must stand on one line."
    except RecursionError:
        cause = "It is nested too deeply."
    except ValueError:
        cause = "A number in it is too large, or is no number."
    raise Failure(PARSE_ERROR, f"The line is not JSON. {cause}")


def _number(text: str) -> int | float:
    """Some languages write every number as `2.0`. A huge one may have lost digits on the way."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError(text)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _answer(call: Call, request: Json) -> Json:
    if not isinstance(request, dict):
        return _error(None, Failure(INVALID_REQUEST, "A request is an object."))
    number = request.get("id")
    if isinstance(number, bool | list | dict):
        return _error(None, Failure(INVALID_REQUEST, "An `id` is a string or a number."))
    if fault := _fault_in(request):
        return _error(number, Failure(INVALID_REQUEST, fault))
    try:
        result = call(request["method"], request.get("params", {}))
        response = {"jsonrpc": "2.0", "id": number, "result": result}
    except Failure as failure:
        response = _error(number, failure)
    except Exception as error:
        traceback.print_exc()
        response = _error(number, Failure(INTERNAL_ERROR, f"A fault in rulec itself: {error!r}"))
    return response if "id" in request else None


def _fault_in(request: dict[str, Json]) -> str | None:
    if request.get("jsonrpc") != "2.0":
        return 'A request has `"jsonrpc": "2.0"`.'
    if not isinstance(request.get("method"), str):
        return "A request has a `method`, which is a string."
    if not isinstance(request.get("params", {}), dict | list):
        return "`params` is an object, or is left out."
    return None


def _error(number: Json, failure: Failure) -> Json:
    return {"jsonrpc": "2.0", "id": number, "error": failure.as_json()}
