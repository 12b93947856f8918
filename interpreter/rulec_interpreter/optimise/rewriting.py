"""Copying code, with other variables in it."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from rulec_interpreter.ir import nodes as ir


def substituted(node: ir.Expr, values: Mapping[ir.Expr, ir.Expr]) -> ir.Expr:
    if type(node) is not ir.Apply:
        return values.get(node, node)
    return ir.Apply(
        node.type, node.operation, tuple([substituted(one, values) for one in node.args])
    )


def copied(
    block: ir.Block,
    renamed: dict[ir.Expr, ir.Expr],
    relocate: Callable[[ir.Site], ir.Site] = lambda site: site,
) -> ir.Block:
    """Each variable that the block sets gets a new one, unless `renamed` has one for it."""
    out: ir.Block = []
    for statement in block:
        args = tuple([substituted(one, renamed) for one in statement.args])
        site = statement.site
        if site:
            site = relocate(ir.Site(site.place, tuple([renamed.get(v, v) for v in site.values])))
        targets = []
        for target in statement.targets:
            new = renamed.get(target) or renamed.setdefault(
                target, ir.Var(target.type, target.name)
            )
            assert type(new) is ir.Var
            targets.append(new)
        blocks = tuple([copied(inner, renamed, relocate) for inner in statement.blocks])
        out.append(type(statement)(tuple(targets), args, blocks, site, statement.subject))
    return out
