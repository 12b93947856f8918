"""Whether code is sure not to fail, whatever the state."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import walk

_ARITHMETIC = ("+", "-", "*", "divide_down", "divide_up", "mod")


def can_fail(*code: object) -> bool:
    """The limits on a move's work aside. In doubt, the answer is yes."""
    return any(
        isinstance(node, m.ValueCall | m.Present | m.Chart | m.Printed)
        or (isinstance(node, m.Builtin) and BUILT_INS[node.name].failure)
        or (isinstance(node, m.Binary) and node.operator in _ARITHMETIC)
        for node in walk(*code)
    )
