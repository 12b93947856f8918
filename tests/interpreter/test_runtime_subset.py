"""The runtime keeps to a subset of Python that a native back end can translate. This defines it."""

import ast
import builtins
import inspect
from pathlib import Path

import pytest

from rulec_interpreter import runtime
from rulec_interpreter.ir.nodes import FAILS
from rulec_interpreter.program import compiler  # noqa: F401  (it brings in every routine)
from rulec_interpreter.runtime.routine import ROUTINES

OUTSIDE = {"__init__", "amounts", "faults", "hidden_cards", "host", "move", "primitives", "routine"}
FILES = [path for path in Path(runtime.__file__).parent.glob("*.py") if path.stem not in OUTSIDE]

STATEMENTS = (
    "Assign AnnAssign AugAssign Delete Expr If While For Break Continue Return Raise Assert"
)
EXPRESSIONS = """Name Constant Attribute Subscript Slice Call BinOp UnaryOp BoolOp Compare IfExp
    Tuple List Set Dict ListComp SetComp DictComp"""
BUILT_INS = """abs dict frozenset isinstance len list max min range reversed set sorted sum tuple"""
METHODS = "append copy fromkeys get index insert items pop remove values"
# Of the layout, the machine and the primitives.
OWN_METHODS = "check_move faces_in facing holds is_removed owner sees_card spot"


def functions():
    for path in sorted(FILES):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef):
                yield pytest.param(node, id=f"{path.stem}.{node.name}")


def code_of(function):
    """Its nodes, without its docstring and annotations."""
    waiting = function.body[ast.get_docstring(function) is not None :]
    while waiting:
        node = waiting.pop()
        yield node
        annotation = getattr(node, "annotation", None)
        waiting += [child for child in ast.iter_child_nodes(node) if child is not annotation]


@pytest.mark.parametrize("function", list(functions()))
def test_a_function_keeps_to_the_subset(function):
    for node in code_of(function):
        if isinstance(node, ast.stmt | ast.expr):
            assert type(node).__name__ in f"{STATEMENTS} {EXPRESSIONS}".split()
        if isinstance(node, ast.Constant):
            assert node.value is None or isinstance(node.value, int)
        elif isinstance(node, ast.Raise):
            assert node.exc.func.id == "Fault"
        elif isinstance(node, ast.Call):
            assert not node.keywords
            if isinstance(node.func, ast.Attribute):
                assert node.func.attr in f"{METHODS} {OWN_METHODS}".split()
            elif isinstance(node.func, ast.Name) and hasattr(builtins, node.func.id):
                assert node.func.id in BUILT_INS.split()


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
