"""Looks for leaks with twin games, and says which line gives the secret away."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from random import Random
from typing import Any

from attrs import evolve, frozen

import rulec
from rulec.testing.plans import Plan
from rulec.testing.trials import Finding
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_dsl.words import listed, player_name
from rulec_interpreter.game.twin_mutations import Twists
from rulec_interpreter.game.twin_probes import moves_made, suspects
from rulec_interpreter.game.twins import Difference, OtherRoll, Reshuffle, Twins, Twist
from rulec_interpreter.runtime.simultaneous import paused_frame

CODE = "leak"
_TWINS_A_SEAT, _TWINS_FOR_SECRETS = 4, 12
_LOOKS_AT_A_MOVE, _PROBES_OF_A_MOVE, _SUSPECTS = 3, 2, 4
_START = 10
# The twins of one game in so many have their changes compared, for so many moves.
_FOLLOWED_ONE_IN, _MOVES_FOLLOWED = 8, 30
_MOST_LISTED = 6


@frozen
class Leak:
    game: rulec.Game
    seat: int | None
    twist: Twist
    followed: int = 0

    def finding(self, plan: Plan) -> Finding:
        twins = Twins(self.game, self.seat, self.twist, placing=True, followed=self.followed)
        difference = twins.first_difference()
        assert difference
        who = "A spectator" if self.seat is None else player_name(self.seat)
        what, real, twin = _in_words(difference)
        help = (
            f"In this game, {what} {real}\n"
            f"{self._supposing(twins)}, {what} {twin}\n"
            "If players are meant to learn this, say so with `show` or `tell` in the same move."
        )
        message = f"{who} can learn something here that no rule reveals."
        diagnostic = Diagnostic("error", CODE, message, _cause(twins, difference), help)
        return Finding(diagnostic, plan, self.game.history[: twins.played])

    def _supposing(self, twins: Twins) -> str:
        if isinstance(self.twist, OtherRoll):
            return f"Had secret roll {self.twist.number + 1} come out otherwise"
        if not isinstance(self.twist, Reshuffle):
            seat, _ = self.game.history[self.twist.number]
            return (
                f"Had {player_name(seat)} chosen `{twins.instead}` as move {self.twist.number + 1}"
            )
        name, pairs = twins.real.sight.name, self.twist.pairs
        if len(pairs) > 2:
            return "Had the hidden cards been shuffled otherwise"
        swapped = ", and ".join(f'"{name(one)}" with "{name(other)}"' for one, other in pairs)
        return f"Had the shuffle swapped {swapped}"

    def reduced(self) -> Leak:
        """With as few cards swapped as will show a leak."""
        if not isinstance(self.twist, Reshuffle):
            return self
        number, pairs = self.twist
        size = len(pairs) // 2
        while size:
            for start in range(0, len(pairs), size):
                twist = Reshuffle(number, pairs[:start] + pairs[start + size :])
                twins = Twins(self.game, self.seat, twist, followed=self.followed)
                if twist.pairs and twins.first_difference():
                    return evolve(self, twist=twist).reduced()
            size = size // 2 if len(pairs) <= 8 * size else 0
        return self


def look(game: rulec.Game, random: Random) -> tuple[Leak | None, int]:
    """Plays a few twins for one seat. Also gives the work that it took, in plain moves."""
    seat = random.choice([*range(game.players), *range(game.players), None])
    twists = Twists(game, seat)
    leak, work = _first_leak(game, seat, (twists.choose(random) for _ in range(_TWINS_A_SEAT)))
    # A secret number shows in fewer positions than a card does, so it gets more twins for nothing.
    if twists.has_secrets and not leak:
        more = (twists.choose(random) for _ in range(_TWINS_FOR_SECRETS))
        leak = _first_leak(game, seat, more)[0]
    return leak, work + len(game.history) // 2


def look_at_rare_moves(game: rulec.Game, looks: Counter[object], random: Random) -> Leak | None:
    """Twins miss most moves that few games come to. `looks` counts those that were probed."""
    made = [
        (number, mover, (move._family, *(one for one in move.args[:1] if type(one) is str)))
        for number, (mover, move) in enumerate(moves_made(game))
    ]
    rare = [one for one in made if looks[one[2]] < _LOOKS_AT_A_MOVE]
    if not rare:
        return None
    _, seat, _ = min(rare, key=lambda one: (looks[one[2][0]], looks[one[2]]))
    own = {kind: number for number, mover, kind in rare if mover == seat}
    looks.update([*own, *{kind[0] for kind in own}])
    numbers = {at for number in own.values() for at in (number - 1, number) if at >= 0}
    likely = suspects(game, seat, Twists(game, seat), [*numbers] * _PROBES_OF_A_MOVE, random)
    return _first_leak(game, seat, islice(likely, _SUSPECTS))[0]


def _first_leak(
    game: rulec.Game, seat: int | None, twists: Iterable[Twist | None]
) -> tuple[Leak | None, int]:
    work, per_view = 0, 2 + len(game._w) // 40
    followed = 0 if (game.seed or 0) % _FOLLOWED_ONE_IN else _MOVES_FOLLOWED
    for twist in filter(None, twists):
        twins = Twins(game, seat, twist, followed=followed)
        difference = twins.first_difference()
        work += _START + twins.played + twins.compared + twins.viewed * per_view
        if difference:
            return Leak(game, seat, twist, followed), work
    return None, work


def _in_words(difference: Difference) -> tuple[str, str, str]:
    part, real, twin = difference
    if part == "log":
        told = [f'"{entry["text"]}"' if entry else "nothing more." for entry in (real, twin)]
        return "the log says", told[0], told[1]
    if part == "waiting":
        waiting = [listed([player_name(seat) for seat in one]) for one in (real, twin)]
        return "the game waits for", f"{waiting[0]}.", f"{waiting[1]}."
    if part == "moves":
        return "their moves are", _listed(real, twin), _listed(twin, real)
    if part == "refusal":
        reasons = [" ".join(map(str, one[1])) for one in (real, twin)]
        return f"`{real[0]}` is refused with", f'"{reasons[0]}"', f'"{reasons[1]}"'
    if part == "changes":
        key = next(key for key in real | twin if real.get(key) != twin.get(key))
        told = [json.dumps(one.get(key), ensure_ascii=False) for one in (real, twin)]
        return (
            f"a `{real['type']}` entry of the changes has the `{key}`",
            f"{told[0]}.",
            f"{told[1]}.",
        )
    path, real, twin = next(_differences(real, twin, ()))
    shown = [json.dumps(one, ensure_ascii=False) for one in (real, twin)]
    return f"{_label(path)} shows as", f"{shown[0]}.", f"{shown[1]}."


def _label(path: tuple[Any, ...]) -> str:
    match path:
        case (*outer, int(), "fields", name):
            return f"`{name}` of a card in {_label(tuple(outer))}"
        case ("players", seat, name, *_):
            return f"{player_name(seat)}'s `{name}`"
        case ("table", name, *_):
            return f"`{name}`"
    return "the prompt" if path[0] == "asking" else f"the {path[0]}"


def _listed(moves: Sequence[str], others: Sequence[str]) -> str:
    telling = sorted(moves, key=lambda move: move in others)
    more = ", ..." if len(moves) > _MOST_LISTED else "."
    return ", ".join(f"`{move}`" for move in telling[:_MOST_LISTED]) + more


def _differences(real: Any, twin: Any, path: tuple[Any, ...]) -> Iterator[tuple[Any, Any, Any]]:
    if isinstance(real, dict) and isinstance(twin, dict):
        for key in real | twin:
            yield from _differences(real.get(key), twin.get(key), (*path, key))
    elif path != ("phase",) and type(real) is type(twin) is list and len(real) == len(twin):
        for index, pair in enumerate(zip(real, twin, strict=True)):
            yield from _differences(*pair, (*path, index))
    elif real != twin:
        yield path, real, twin


def _cause(twins: Twins, difference: Difference) -> Span:
    """The statement, value or rule that treats the twins differently."""
    sides, setup = (twins.real, twins.twin), twins.real.game._setup
    model, seat = setup.model, twins.seat
    if difference.part == "log":
        # Where one twin does something more, that is the statement to show.
        fewer, more = sorted(sides, key=lambda side: len(side.facts))
        for fact, other in zip_longest(more.facts, fewer.facts):
            if other is None or fact.content != other.content:
                return more.recorded.place_of(fact.event) or model.span
    if difference.part == "changes" and (
        rule := difference.real["rule"] or difference.twin["rule"]
    ):
        return model.rules[rule].span
    if difference.part == "view":
        for path, _, _ in _differences(difference.real, difference.twin, ()):
            for name in reversed(path):
                if name in model.values and model.values[name].shown:
                    return model.values[name].span
    if difference.part in ("moves", "refusal") and seat is not None:
        texts = difference.real[:1]
        if difference.part == "moves":
            texts = sorted(set(difference.real) ^ set(difference.twin))
        for text in texts:
            real_reasons, twin_reasons = (side.game.why_not(seat, text) for side in sides)
            for reason in real_reasons + twin_reasons:
                is_shared = reason in real_reasons and reason in twin_reasons
                if reason.rule and reason.rule in model.rules and not is_shared:
                    return model.rules[reason.rule].span
    # The choice that only one twin is at, which as a rule lies deeper in the phases and events.
    frames = [paused_frame(side.game, _asked(side.game, difference, seat)) for side in sides]
    return setup.plan.shapes[max(frames, key=_depth)[0]].span


def _asked(game: rulec.Game, difference: Difference, seat: int | None) -> int | None:
    if difference.part != "waiting":
        return seat
    only_here = set(game.waiting) - (set(difference.real) & set(difference.twin))
    return min(only_here, default=None)


def _depth(frame: Any) -> tuple[int, int]:
    depth, step = 0, frame[0]
    while frame is not None:
        depth, frame = depth + 1, frame[1]
    return depth, step
