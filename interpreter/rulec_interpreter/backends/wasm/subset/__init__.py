"""Translates the runtime's subset of Python. Anything else raises `Untranslatable`, with its line.

- Annotated functions and methods, with no closures, keywords, defaults, generators or strings.
- `if`, `while`, `for`, `raise Fault(...)`, and `try` with `except Fault`.
- Whole numbers within 62 bits, truths, floats and None. Floats give the same bits as in CPython, so
  they have `sqrt`, but no `**`, `exp`, `log` or `sum`.
- Lists, tuples, dicts and sets, with comprehensions, slices and the functions and methods in
  `calls.py`. A negative index must be a literal. A set's order is not CPython's.
- Named tuples, and classes that annotate their attributes.
- Moves, with `_family` and `_keys`. Two of different families differ, even if they have one text.

A name keeps the type of its first value, so annotate one that starts empty or as None.

Each file's class extends the last: `scope`, `operators`, `expressions`, `calls`, `statements`.
"""
