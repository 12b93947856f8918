"""IR, and the runtime's subset of Python, to WebAssembly, which `wasmtime` runs.

Like the Python source, the text is made only of numbers and of names that this package makes up.
"""
