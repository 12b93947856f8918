"""`rulec engine`: the API as JSON-RPC 2.0. `docs/engine.md` describes it.

`wire` knows JSON-RPC and no game, `methods` knows games and no JSON-RPC, and `server` joins them.
"""
