"""IR to Python source, and that to functions.

The source is made only of numbers and of names that this package makes up. A ruleset's own names
and text reach it as tables, never as source: a module with any quote in it is refused.
"""
