"""The small, plain functions that generated code calls. Each takes the game first."""
