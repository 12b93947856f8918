"""The IR: typed operations on whole numbers, lists and records. It knows no rule of the language.

`operations.py` has all that an expression can compute, and `nodes.py` all that a statement can do.
"""
