"""A choice's two functions: one lists its moves, and one picks among them at random.

Picking tests candidates in a random order until one is legal, so a playout asks the rules about few.
"""

from __future__ import annotations

from collections.abc import Callable

from rulec_dsl import limits
from rulec_interpreter.generate.listing import Offer
from rulec_interpreter.generate.writer import Writer, packed
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.domains import Domains
from rulec_interpreter.runtime import chance, faults

# Steps the luck between attempts. Any good multiplier but the playout's own will do.
_NEXT_LUCK = f"luck * 1070922063159934167 % {chance.LUCK_MODULUS}"


def _outcomes(ask: ir.AskChance, f: Writer) -> str:
    return f.call(chance.outcomes, str(ask.family.number), f.expr(ask.items))


def write_listing(ask: ir.Ask | ir.AskChance, domains: Domains, f: Writer) -> None:
    if isinstance(ask, ir.AskChance):
        f.line(f"return {_outcomes(ask, f)}")
        return
    f.line("out = ()")
    for option in ask.options:
        with f.scope():
            Offer(option, "seat", domains, f).write_legal(lambda moves: f.line(f"out += {moves}"))
    with f.block("if not out"):
        f.fail(faults.NoMove, "frame", "seat")
    if any(not domains.is_short(option.family) for option in ask.options):
        with f.block(f"if len(out) > {limits.LEGAL_MOVES}"):
            f.fail(faults.too_many_moves)
    f.line("return out")


def write_picking(ask: ir.Ask | ir.AskChance, domains: Domains, f: Writer) -> None:
    """The parameter `luck` is a large random number."""
    if isinstance(ask, ir.AskChance):
        f.line(f"return {f.module.helper(chance.weighted)}({_outcomes(ask, f)}, luck)")
        return
    options = [_prepare(Offer(option, "seat", domains, f), f) for option in ask.options]
    counts = [count for count, _ in options]
    f.line(f"n = {' + '.join(counts)}")
    with f.block("if n"):
        f.line("tried = i = luck % n")
        f.line("rest = None")
        with f.block("while True"):
            for index, (count, attempt) in enumerate(options):
                is_last = index == len(options) - 1
                with f.only_if(
                    f"i >= 0 and i < {count}" if not is_last else "i >= 0" * bool(index)
                ):
                    attempt()
                if not is_last:
                    f.line(f"i -= {count}")
            f.spend()
            f.line("if rest is None: rest = list(range(n))")
            f.line("n -= 1")
            f.line("if not n: break")
            f.line("rest[tried] = rest[n]")
            f.line(f"luck = {_NEXT_LUCK}")
            f.line("tried = luck % n")
            f.line("i = rest[tried]")
    f.fail(faults.NoMove, "frame", "seat")


def _prepare(offer: Offer, f: Writer) -> tuple[str, Callable[[], None]]:
    """How many candidates there are, and what writes an attempt at number `i` of them."""
    candidates = offer.candidates
    if offer.weighs_all:
        moves = f.temp("()")
        offer.write_legal(lambda legal: f.line(f"{moves} = {legal}"))
        return f.temp(f"len({moves})"), lambda: f.line(f"return {moves}[i]")
    count = f.temp("0")
    with f.only_if(offer.write_allowed()), f.guarded(candidates.option.guard):
        axes = candidates.write_axes()
        lists = [f.temp(f"tuple({candidates.write_all()})")] if axes is None else axes
        f.line(f"{count} = {' * '.join(f'len({one})' for one in lists) or 1}")
        if len(lists) > 1:
            with f.block(f"if {count} > {limits.LIST_LENGTH}"):
                f.fail(faults.too_many_moves)

    def attempt() -> None:
        values = [f.fresh() for _ in candidates.binders]
        if axes is None:
            key = candidates.unpack(f"{lists[0]}[i]", values)
        else:
            place = "i"
            for value, axis in zip(values, axes, strict=True):
                is_last = axis == axes[-1]
                f.line(f"{value} = {axis}[{place}{'' if is_last else f' % len({axis})'}]")
                place += f" // len({axis})"
            key = values[0] if len(values) == 1 else packed(values)
        with f.only_if(offer.write_passes(values)):
            f.line(f"return {candidates.table()}[{key}]")

    return count, attempt
