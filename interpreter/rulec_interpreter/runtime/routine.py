"""Makes a function of the runtime callable from the IR. Its annotations are its signature."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.nodes import Routine
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.state import Record

_F = TypeVar("_F", bound=Callable[..., Any])
_SCALARS = {int: t.INT, bool: t.BOOL, str: t.TEXT, Move: t.MOVE, Record: t.RECORD}

ROUTINES: dict[Callable[..., Any], Routine] = {}


def routine(effects: int = 0, ticks: int = 2) -> Callable[[_F], _F]:
    """`ticks` is what a call costs. For work that grows with a list, the routine itself spends."""

    def register(code: _F) -> _F:
        hints = get_type_hints(code)
        result = hints.pop("return")
        takes_game = hints.pop("game", None) is not None
        parameters = tuple(map(_type_of, hints.values()))
        gives = None if result is NoneType else _type_of(result)
        ROUTINES[code] = Routine(code, parameters, gives, effects, takes_game, ticks)
        return code

    return register


def _type_of(hint: Any) -> t.Type:
    if isinstance(hint, TypeVar):
        return t.ITEM
    if hint in _SCALARS:
        return _SCALARS[hint]
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return t.Maybe(_type_of(args[0]))
    if origin in (Sequence, list):
        return t.List(_type_of(args[0]), fixed=False)
    if origin is tuple:
        return t.List(_type_of(args[0])) if ... in args else t.Tuple(tuple(map(_type_of, args)))
    return t.OPAQUE
