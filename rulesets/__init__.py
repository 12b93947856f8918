"""The bundled rulesets: data only, one folder a game."""
