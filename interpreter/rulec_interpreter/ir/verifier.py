"""Checks that IR is well formed. Tests run it after lowering, and after every pass."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import (
    GROWING,
    MOST_DEPTH,
    MOST_LOOPS,
    Effects,
    ends,
    functions,
    nesting,
    operands,
    statements,
)
from rulec_interpreter.ir.printer import Printer

_ORDERINGS = (op.LESS, op.AT_MOST, op.GREATER, op.AT_LEAST)
# These keep their arguments, or compare them, so a list among them must be fixed.
_KEEPING = (op.LIST, op.TUPLE, op.MAKE_RECORD, op.EXTEND_RECORD, op.EQUAL, op.UNEQUAL)
_OF_SOME_ITEMS = (op.FIX, op.JOIN, op.TAKE, op.DROP, op.REVERSE, op.DISTINCT)


class InvalidIR(Exception):
    """A fault of rulec's own."""


def verify(module: ir.Module) -> None:
    ordered = functions(module)
    effects = Effects(ordered)
    for function in ordered:
        try:
            _Verifier(function, effects).check()
        except InvalidIR as fault:
            raise InvalidIR(f"{fault}, in\n{Printer().function(function)}") from None


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise InvalidIR(complaint)


def _require_fit(have: t.Type, want: t.Type, what: str) -> None:
    if not t.fits(have, want):
        raise InvalidIR(f"{what} is {have}, not {want}")


def _require_arguments(
    args: Sequence[ir.Expr], parameters: Sequence[t.Type], more: t.Type | None, name: str
) -> None:
    extra = len(args) - len(parameters)
    _require(extra == 0 or (extra > 0 and more), f"`{name}` has {len(args)} arguments")
    for given, wanted in zip(args, [*parameters, *[more or t.NEVER] * extra], strict=True):
        _require_fit(given.type, wanted, f"an argument of `{name}`")


def _is_ordered(type_: t.Type) -> bool:
    if isinstance(type_, t.List):
        return type_.fixed and _is_ordered(type_.item)
    return (
        all(map(_is_ordered, type_.items)) if isinstance(type_, t.Tuple) else t.fits(type_, t.INT)
    )


class _Verifier:
    def __init__(self, function: ir.Function, effects: Effects) -> None:
        self._function = function
        self._effects = effects

    def check(self) -> None:
        function = self._function
        self._block(function.body, set(function.parameters), False)
        _require(function.result is None or ends(function.body), "it can end without a result")
        loops, depth = nesting(function.body)
        _require(loops <= MOST_LOOPS and depth <= MOST_DEPTH, "it nests too deep")

    def _block(self, block: ir.Block, known: set[ir.Var], in_loop: bool) -> set[ir.Var]:
        """Gives the variables that are sure to be set at its end."""
        known = set(known)
        for statement in block:
            for operand in operands(statement):
                self._expression(operand, known)
            self._statement(statement, in_loop)
            is_loop = isinstance(statement, ir.ForEach | ir.Loop)
            inner = known | set(statement.targets) if is_loop else known
            after = [self._block(one, inner, in_loop or is_loop) for one in statement.blocks]
            if isinstance(statement, ir.If):
                open_ends = [a for a, b in zip(after, statement.blocks, strict=True) if not ends(b)]
                known = set.intersection(*open_ends) if open_ends else after[0] | after[1]
            elif not is_loop:
                known.update(statement.targets)
        return known

    def _statement(self, statement: ir.Stmt, in_loop: bool) -> None:
        args, targets = statement.args, statement.targets
        if isinstance(statement, ir.Call | ir.Fail | ir.Spend):
            _require(statement.site, "something that can fail has no place")
        match statement:
            case ir.Assign():
                _require_arguments(args, [targets[0].type], None, "=")
            case ir.Unpack() if isinstance(args[0].type, t.Tuple):
                _require_fit(args[0].type, t.Tuple(tuple(one.type for one in targets)), "a tuple")
            case ir.Unpack():
                _require_arguments(args, [t.RECORD], None, "unpack")
            case ir.Write(subject=register) | ir.Spend(subject=register):
                _require_arguments(args, [register.type], None, register.name)
            case ir.Do(subject=effect):
                _require_arguments(args, effect.parameters, effect.more, effect.name)
                self._effect(effect, args)
            case ir.If():
                _require_arguments(args, [t.BOOL], None, "if")
            case ir.ForEach():
                _require_arguments(args, [t.List(targets[0].type, fixed=False)], None, "for")
            case ir.Break() | ir.Continue():
                _require(in_loop, "`break` or `continue` stands outside a loop")
            case ir.Return():
                result = self._function.result
                _require_arguments(args, [result] if result else [], None, "return")
            case ir.Call():
                self._call(statement)
            case ir.Traced():
                inner = statements(statement.blocks[0])
                plain = [one for one in inner if not one.blocks and type(one) is not ir.Call]
                leaves = any(isinstance(one, ir.Return | ir.Break | ir.Continue) for one in inner)
                does = self._effects.of(plain) & ~ir.TRACES
                _require(not (leaves or does), "tracing would change the game")

    @staticmethod
    def _effect(effect: op.Effect, args: Sequence[ir.Expr]) -> None:
        if effect is op.STORE or effect is op.APPEND:
            _require(t.is_fixed(args[1].type), f"`{effect.name}` keeps a list that is not fixed")
        if effect in GROWING:
            _require(type(args[0]) is ir.Var and not t.is_fixed(args[0].type), "a fixed list grows")
            added = args[1].type if effect is op.APPEND else t.item_of(args[1].type)
            _require_fit(added, t.item_of(args[0].type), "what is appended")

    @staticmethod
    def _call(call: ir.Call) -> None:
        callee = call.subject
        if isinstance(callee, ir.Routine):
            _require_arguments(call.args, callee.parameters, None, callee.name)
            _require(callee.result or not call.targets, f"`{callee.name}` gives no result")
            return
        for function in callee.cases.values() if isinstance(callee, ir.Switch) else [callee]:
            wanted = [one.type for one in function.parameters]
            _require_arguments(call.args, wanted, None, function.name)
            for target in call.targets:
                _require(function.result, f"`{function.name}` gives no result")
                _require_fit(function.result or t.NEVER, target.type, "a result")

    def _expression(self, node: ir.Expr, known: set[ir.Var]) -> None:
        if isinstance(node, ir.Var):
            _require(node in known, f"`{node.name}: {node.type}` is read before it is set")
        elif isinstance(node, ir.Const):
            _require(node.value is None or isinstance(node.value, int), "a constant is no number")
        elif isinstance(node, ir.Apply):
            for argument in node.args:
                self._expression(argument, known)
            operation = node.operation
            _require_arguments(node.args, operation.parameters, operation.more, operation.name)
            _require_fit(operation.result or t.NEVER, node.type, f"`{operation.name}`")
            self._generic(node)

    @staticmethod
    def _generic(node: ir.Apply) -> None:
        """What an operation's signature cannot say."""
        operation, types = node.operation, [argument.type for argument in node.args]
        name = f"`{operation.name}`"
        if operation in _KEEPING:
            _require(all(map(t.is_fixed, types)), f"{name} takes a list that is not fixed")
        if operation in _ORDERINGS:
            _require(all(map(_is_ordered, types)), f"{name} compares what has no order")
        elif operation is op.SELECT:
            for branch in types[1:]:
                _require_fit(branch, node.type, f"a branch of {name}")
        elif operation in (op.AT, op.LAST, op.LOOK_UP):
            _require_fit(t.item_of(types[0]), node.type, name)
        elif operation is op.LIST:
            for item in types:
                _require_fit(item, t.item_of(node.type), f"an item of {name}")
        elif operation in _OF_SOME_ITEMS:
            for items in types:
                _require_fit(t.item_of(items), t.item_of(node.type), f"an item of {name}")
        elif operation in (op.PILE, op.NEW_LIST, op.RANGE, op.STEPPED):
            _require(not t.is_fixed(node.type), f"{name} is taken for fixed")
