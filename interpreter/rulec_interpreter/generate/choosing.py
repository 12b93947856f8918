"""A choice's two functions: one lists its moves, and one picks among them at random.

Picking tests candidates in a random order until one is legal, so it asks the rules about few.
"""

from __future__ import annotations

from collections.abc import Callable

from rulec_dsl import limits
from rulec_interpreter.generate.listing import Offer
from rulec_interpreter.generate.module import Binding
from rulec_interpreter.generate.writer import Writer
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.domains import Domains
from rulec_interpreter.runtime import chance, faults

# Steps the luck between attempts. Any good multiplier but the playout's own will do.
_NEXT_LUCK = f"luck * 295397169 % {chance.LUCK_MODULUS}"


def _outcomes(ask: ir.AskChance, f: Writer) -> str:
    return f.call(chance.outcomes, str(ask.family.number), f.expr(ask.items))


def write_listing(ask: ir.Ask | ir.AskChance, domains: Domains, f: Writer) -> None:
    if isinstance(ask, ir.AskChance):
        f.line(f"return {_outcomes(ask, f)}")
        return
    _write_out([Offer(option, "seat", domains, f) for option in ask.options], domains, f)
    f.line("return out")


def _write_out(offers: list[Offer], domains: Domains, f: Writer) -> None:
    if all(offer.is_always_one_move for offer in offers):
        numbers = tuple(offer.candidates.family.number for offer in offers)

        def moves(game: Binding) -> object:
            assert game.moves
            return tuple(game.moves.tables[number][()] for number in numbers)

        f.line(f"out = {f.module.bound('ALWAYS', numbers, moves)}")
        return
    f.line("out = ()")
    for offer in offers:
        offer.write_legal(lambda moves: f.line(f"out += {moves}"))
    with f.block("if not out"):
        f.fail(faults.NoMove, "frame", "seat")
    if any(not domains.is_short(offer.candidates.family) for offer in offers):
        with f.block(f"if len(out) > {limits.LEGAL_MOVES}"):
            f.fail(faults.too_many_moves)


def write_picking(ask: ir.Ask | ir.AskChance, domains: Domains, f: Writer) -> None:
    """The parameter `luck` is a large random number."""
    if isinstance(ask, ir.AskChance):
        f.line(f"return {f.module.helper(chance.weighted)}({_outcomes(ask, f)}, luck)")
        return
    offers = [Offer(option, "seat", domains, f) for option in ask.options]
    if all(not offer.candidates.binders for offer in offers):
        _write_out(offers, domains, f)
        f.line("return out[luck % len(out)]")
        return
    options = [_prepare(offer, f) for offer in offers]
    f.line(f"n = {' + '.join(count for count, _ in options)}")
    with f.block("if n"):
        f.line("tried = i = luck % n")
        f.line("rest = None")
        with f.loop("while True"):
            for index, (count, attempt) in enumerate(options):
                is_last = index == len(options) - 1
                tests = ["i >= 0"] * bool(index) + [f"i < {count}"] * (not is_last)
                with f.only_if(" and ".join(tests)):
                    attempt()
                if not is_last:
                    f.line(f"i -= {count}")
            f.line("if rest is None: rest = [*range(n)]")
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
    values = [f.fresh() for _ in candidates.binders]
    if offer.weighs_all and not candidates.every_copy:
        found = offer.write_survivors()

        def take() -> None:
            f.line(f"return {candidates.table()}[{candidates.unpack(f'{found}[i]', values)}]")

        return f.temp(f"len({found})"), take
    if offer.weighs_all:
        moves = f.temp("()")
        offer.write_legal(lambda legal: f.line(f"{moves} = {legal}"))
        return f.temp(f"len({moves})"), lambda: f.line(f"return {moves}[i]")
    count = f.temp("0")
    with f.only_if(offer.write_allowed()), f.guarded(candidates.option.guard):
        size, attempt = candidates.write_draws(offer.cannot_fail)
        f.line(f"{count} = {size}")
    return count, lambda: attempt(values, lambda: offer.write_passes(values))
