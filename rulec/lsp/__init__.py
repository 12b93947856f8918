"""The language server. Only `server`, `wire` and `supports` know the protocol.

`workspace` finds the ruleset that a file belongs to, and `analysis` checks it as the editor holds
it. `index` knows where each name stands; hover, references and rename read that.
"""
