"""Takes the lowered form; gives Python code.

The code is made only of names and numbers that this package makes up. A ruleset's own names and
text reach it as entries of its namespace, never as source: `Module.finish` refuses any quote.
"""

# Each of these registers the constructs that it writes.
from rulec_interpreter.generate import cards, expressions, lists, statements, values

__all__ = ["cards", "expressions", "lists", "statements", "values"]
