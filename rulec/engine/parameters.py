"""Checks a request's method and parameters against `schemas/engine.json`."""

from __future__ import annotations

import json
import re
import reprlib
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from rulec.common.text import nearest
from rulec.engine.wire import INVALID_PARAMS, METHOD_NOT_FOUND, Failure

# By now `2.0` has become 2, so what is still a float is no exact integer.
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda _, value: type(value) is int
    ),
)
_LONGEST_NAME = 80


class Parameters:
    def __init__(self) -> None:
        definitions = json.loads((files("rulec_schemas") / "engine.json").read_bytes())["$defs"]
        self._validators = {
            name.removesuffix(".params"): _Validator(_inlined(schema, definitions))
            for name, schema in definitions.items()
            if name.endswith(".params")
        }

    def checked(self, method: str, params: Any) -> dict[str, Any]:
        if method not in self._validators:
            raise Failure(METHOD_NOT_FOUND, _unknown("method", method, list(self._validators)))
        if params and isinstance(params, list):
            raise Failure(INVALID_PARAMS, "Give the parameters by name, in an object.")
        validator = self._validators[method]
        known, required = validator.schema["properties"], validator.schema.get("required", ())
        for name in params:
            if name not in known:
                raise Failure(INVALID_PARAMS, _unknown("parameter", name, list(known)))
        # Many languages write null for what was not given.
        given = {
            name: value
            for name, value in dict(params).items()
            if value is not None or name in required
        }
        if fault := next(validator.iter_errors(given), None):
            raise Failure(INVALID_PARAMS, _explained(fault, method))
        if "seed" in given:
            given["seed"] = _seed(given["seed"])
        if "seeds" in given:
            given["seeds"] = list(map(_seed, given["seeds"]))
        return given


def _seed(given: int | str) -> int:
    """Many languages' numbers are too short for a seed, so it may come as its digits."""
    if isinstance(given, str) and not re.fullmatch("-?[0-9]{1,80}", given):
        message = f"A seed is a whole number or its digits, not {reprlib.repr(given)}."
        raise Failure(INVALID_PARAMS, message)
    return int(given)


def _inlined(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Following a `$ref` for each request would cost more than most methods do."""
    properties = {
        name: definitions[one["$ref"].rpartition("/")[2]] if "$ref" in one else one
        for name, one in schema["properties"].items()
    }
    return schema | {"properties": properties}


def _unknown(what: str, name: str, known: list[str]) -> str:
    near = nearest(name := name[:_LONGEST_NAME], known)
    hint = f"Did you mean `{near}`?" if near else f"There are: {', '.join(known) or 'none'}."
    return f"There is no {what} `{name}`. {hint}"


def _explained(fault: ValidationError, method: str) -> str:
    expected: Any = fault.validator_value
    place = ".".join(str(part)[:_LONGEST_NAME] for part in fault.path)
    if fault.validator == "required":
        missing = next(name for name in expected if name not in fault.instance)  # type: ignore[operator]
        return f"`{place or method}` needs `{missing}`."
    if fault.validator in ("minimum", "maximum"):
        bound = "at least" if fault.validator == "minimum" else "at most"
        return f"`{place}` must be {bound} {expected:,}, not {reprlib.repr(fault.instance)}."
    kinds = [expected] if isinstance(expected, str) else expected
    wanted = " or ".join(kinds if fault.validator == "type" else map(json.dumps, kinds))
    return f"`{place}` must be {wanted}, not {reprlib.repr(fault.instance)}."
