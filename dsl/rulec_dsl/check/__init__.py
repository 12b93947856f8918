"""A ruleset's files in; the checked model, diagnostics and symbols out.

`stages` runs the check. An expression with an error gets the type `types.UNKNOWN`,
which fits everywhere, so that one mistake gives one message.
"""

from rulec_dsl.check.stages import Checked, check_ruleset
from rulec_dsl.check.typing.symbols import Symbol, Symbols

__all__ = ["Checked", "Symbol", "Symbols", "check_ruleset"]
