"""Translates the runtime's subset of Python. Each file's class adds to the one before it:
`scope`, `operators`, `expressions`, `calls`, `statements`.
"""
