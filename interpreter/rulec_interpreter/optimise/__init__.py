"""Passes from IR to IR. Each can be switched off. None changes a result, a failure or a charge."""
