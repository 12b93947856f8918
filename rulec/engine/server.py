"""Answers requests with `Methods`, and turns the API's errors into JSON-RPC's."""

from __future__ import annotations

from typing import Any, BinaryIO

import rulec
from rulec.common.text import as_json
from rulec.engine import wire
from rulec.engine.methods import Methods, PartlyRestored, reason_as_json
from rulec.engine.parameters import Parameters
from rulec.engine.wire import INVALID_PARAMS, Failure

INVALID_RULESET, ILLEGAL_MOVE, RULE_FAILURE, INVALID_SAVE = 1, 2, 3, 4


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
            return getattr(self._methods, method)(**params)
        except rulec.InvalidSettings as error:
            raise Failure(INVALID_PARAMS, str(error)) from None
        except rulec.InvalidRuleset as error:
            diagnostics = [as_json(diagnostic) for diagnostic in error.diagnostics]
            raise Failure(INVALID_RULESET, str(error), {"diagnostics": diagnostics}) from None
        except rulec.IllegalMove as error:
            reasons = [reason_as_json(reason) for reason in error.reasons]
            raise Failure(ILLEGAL_MOVE, str(error), {"reasons": reasons}) from None
        except rulec.RuleFailure as error:
            data = {"diagnostic": as_json(error.diagnostic), "chain": error.chain}
            raise Failure(RULE_FAILURE, str(error), data) from None
        except rulec.InvalidSave as error:
            raise Failure(INVALID_SAVE, str(error), {"status": None}) from None
        except PartlyRestored as error:
            raise Failure(INVALID_SAVE, str(error), {"status": error.status}) from None
