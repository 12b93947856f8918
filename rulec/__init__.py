"""Load a card game's rules, and play it. `docs/python.md` describes everything here."""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulec.api.folder import bundled
    from rulec.api.ruleset import Ruleset, load, load_files
    from rulec.bots import Bot, make_bot
    from rulec.bots.autoplay import Autoplay, Record
    from rulec_dsl.diagnostics import Diagnostic
    from rulec_interpreter.errors import (
        Error,
        IllegalMove,
        InvalidEdit,
        InvalidRuleset,
        InvalidSave,
        InvalidSettings,
        Reason,
        RuleFailure,
    )
    from rulec_interpreter.game.actions import Actions
    from rulec_interpreter.game.draws import Draw
    from rulec_interpreter.game.game import Example, Game, Points
    from rulec_interpreter.game.playouts import Finish
    from rulec_interpreter.game.restoring import Reopened
    from rulec_interpreter.knowledge.offers import Offer
    from rulec_interpreter.layout.fields import CHANCE, HOST
    from rulec_interpreter.runtime.amounts import Amounts
    from rulec_interpreter.runtime.move import Move

__all__ = [
    "CHANCE",
    "HOST",
    "Actions",
    "Amounts",
    "Autoplay",
    "Bot",
    "Diagnostic",
    "Draw",
    "Error",
    "Example",
    "Finish",
    "Game",
    "IllegalMove",
    "InvalidEdit",
    "InvalidRuleset",
    "InvalidSave",
    "InvalidSettings",
    "Move",
    "Offer",
    "Points",
    "Reason",
    "Record",
    "Reopened",
    "RuleFailure",
    "Ruleset",
    "bundled",
    "load",
    "load_files",
    "make_bot",
]

_HOMES = {
    "Actions": "rulec_interpreter.game.actions",
    "Amounts": "rulec_interpreter.runtime.amounts",
    "Autoplay": "rulec.bots.autoplay",
    "Bot": "rulec.bots",
    "CHANCE": "rulec_interpreter.layout.fields",
    "Diagnostic": "rulec_dsl.diagnostics",
    "Example": "rulec_interpreter.game.game",
    "Finish": "rulec_interpreter.game.playouts",
    "Draw": "rulec_interpreter.game.draws",
    "Game": "rulec_interpreter.game.game",
    "HOST": "rulec_interpreter.layout.fields",
    "Move": "rulec_interpreter.runtime.move",
    "Offer": "rulec_interpreter.knowledge.offers",
    "Points": "rulec_interpreter.game.game",
    "Record": "rulec.bots.autoplay",
    "Reopened": "rulec_interpreter.game.restoring",
    "Ruleset": "rulec.api.ruleset",
    "bundled": "rulec.api.folder",
    "load": "rulec.api.ruleset",
    "load_files": "rulec.api.ruleset",
    "make_bot": "rulec.bots",
}

if not TYPE_CHECKING:
    # Names are imported when first used, so that a command loads only what it needs.
    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'rulec' has no attribute {name!r}")
        value = getattr(import_module(_HOMES.get(name, "rulec_interpreter.errors")), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return __all__


class _Moved(ModuleType):
    """A module that the first release's pickles name, and that is now in `rulec.api`."""

    def __getattr__(self, name: str) -> Any:
        if name not in ("_unpickled", "Folder"):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(import_module(self.__name__.replace(".", ".api.")), name)


sys.modules.update({f"rulec.{name}": _Moved(f"rulec.{name}") for name in ("ruleset", "folder")})
