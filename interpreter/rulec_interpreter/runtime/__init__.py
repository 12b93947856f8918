"""What every game needs, whatever its rules. It is written once, for all back ends.

All but `amounts`, `host`, `hidden_cards`, `primitives`, `faults`, `move` and `routine` keep to a
small typed subset of Python, which `tests/interpreter/test_runtime_subset.py` defines.
"""
