"""What CPython gives the runtime for nothing: lists, dicts, sorting, memory and the hash.

It is in the same subset, with a few single instructions. It is only ever translated, never run.
"""
