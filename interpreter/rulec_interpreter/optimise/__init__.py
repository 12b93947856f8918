"""Passes from IR to IR. Each can be switched off. None changes a result, a failure or a charge.

A rule that changes a value is counted each time that the value is worked out, which they may spare.
"""
