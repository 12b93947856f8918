"""Keeps what is worked out once for a set of settings, for as long as they are in use."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from rulec_interpreter.program.setup import Components, Setup

_T = TypeVar("_T")
_KEPT: WeakKeyDictionary[Components, dict[object, Any]] = WeakKeyDictionary()


def prepared(make: Callable[[Setup], _T], setup: Setup) -> _T:
    """What `make` gives must not hold on to the setup, or neither would ever be freed."""
    try:
        found: _T = _KEPT[setup.components][make]
    except KeyError:
        found = _KEPT.setdefault(setup.components, {}).setdefault(make, make(setup))
    return found
