"""The runtime keeps to the subset of Python that the native back end translates."""

import ast
import importlib
import inspect
import pkgutil
from types import SimpleNamespace

import wasmtime

from rulec_interpreter import runtime
from rulec_interpreter.backends.wasm.library.twins import TWINS
from rulec_interpreter.backends.wasm.linker import Surroundings
from rulec_interpreter.backends.wasm.module import Module
from rulec_interpreter.ir.nodes import FAILS
from rulec_interpreter.program import compiler  # noqa: F401  (it brings in every routine)
from rulec_interpreter.runtime.routine import ROUTINES

OUTSIDE = {"amounts", "host", "kept_chance", "primitives", "routine", "vectors"}


def test_every_function_is_translated_into_valid_code():
    """With no game to go by, no branch is left out."""
    names = {one.name for one in pkgutil.iter_modules(runtime.__path__)} - OUTSIDE
    modules = [importlib.import_module(f"{runtime.__name__}.{name}") for name in sorted(names)]
    functions = [
        one
        for module in modules
        for one in vars(module).values()
        if inspect.isfunction(one) and one.__module__ == module.__name__
    ]
    assert len(functions) > 100
    no_game = Surroundings(None, {}, (), (), True)
    module = Module([*functions, *TWINS.values()], no_game)
    module.data_for(no_game, (), SimpleNamespace(tables=()))
    wasmtime.Module.validate(wasmtime.Engine(), wasmtime.wat2wasm(module.text()))


def can_raise(code, callers=()):
    if code in callers:
        return False
    tree = ast.parse(inspect.getsource(code))
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - {code.__name__}
    called = [
        one for one in map(code.__globals__.get, names - {"routine"}) if inspect.isfunction(one)
    ]
    return any(isinstance(node, ast.Raise) for node in ast.walk(tree)) or any(
        can_raise(one, (*callers, code)) for one in called
    )


def test_a_routine_that_can_fail_says_so():
    failing = [routine for code, routine in ROUTINES.items() if can_raise(code)]
    assert len(failing) > 10
    assert [routine.name for routine in failing if not routine.effects & FAILS] == []
