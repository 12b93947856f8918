"""A whole message for each way to compare."""

from __future__ import annotations

from rulec_dsl.speech import say

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def relation(operator: str, negated: bool) -> str:
    return _OPPOSITES[operator] if negated else operator


def comparison(operator: str, left: str, right: str) -> str:
    match operator:
        case "==":
            return say("{thing} is {value}", thing=left, value=right)
        case "!=":
            return say("{thing} is not {value}", thing=left, value=right)
        case "<":
            return say("{thing} is less than {value}", thing=left, value=right)
        case "<=":
            return say("{thing} is at most {value}", thing=left, value=right)
        case ">":
            return say("{thing} is more than {value}", thing=left, value=right)
    return say("{thing} is at least {value}", thing=left, value=right)


def whose_clause(operator: str, name: str, value: str) -> str:
    match operator:
        case "==":
            return say("whose {thing} is {value}", thing=name, value=value)
        case "!=":
            return say("whose {thing} is not {value}", thing=name, value=value)
        case "<":
            return say("whose {thing} is less than {value}", thing=name, value=value)
        case "<=":
            return say("whose {thing} is at most {value}", thing=name, value=value)
        case ">":
            return say("whose {thing} is more than {value}", thing=name, value=value)
    return say("whose {thing} is at least {value}", thing=name, value=value)
