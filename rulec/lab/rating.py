"""What each card causes, as `schemas/rate.json` describes it."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean, median
from typing import Any

from attrs import evolve

from rulec.bots.entrants import Entrant
from rulec.common.text import counted
from rulec.lab.effects import UNKNOWN, Effect, results_differed, spoilt
from rulec.lab.experiments import Experiments
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.running import Run
from rulec.lab.statistics import RISK
from rulec.lab.study import Study
from rulec.lab.summary import run_facts, side_facts
from rulec.lab.survey import Way, drawn_out
from rulec.lab.tally import Tally
from rulec.lab.vocabulary import written, written_range

_USUAL_GAMES = 1_000
# The share of the games that has been played when each round ends.
_ROUNDS = (0.2, 0.5, 1.0)
# A round keeps a third of the cards of the last, and at least this many.
_FEWEST_KEPT = 12
_LEAST_EFFECT = 0.03
_FEWEST_OF_A_KIND = 4
# A card that was tried in fewer games, and in under a tenth of the first round's, is not rated.
_FEWEST_GAMES = 20
_MOST_CHECKED = 6
_CHECK_SHARE = 0.2
_AGAINST = {
    "chosen": "Taking it, in place of the best other move,",
    "played": "Using it, in place of the best other move,",
    "dealt": "Getting it, in place of a random other card,",
}


class _Ratings:
    """All that the trials so far say. Each look at them has a share of the risk."""

    def __init__(
        self, tally: Tally, ways: Mapping[str, Way], kinds: Mapping[str, str], looks: int
    ) -> None:
        effects = {card: Effect.of(tally.of("trials", "effect", card)) for card in ways}
        fewest = min(_FEWEST_GAMES, tally.finished * _ROUNDS[0] / 10)
        self.effects = {card: one for card, one in effects.items() if one.games > fewest}
        self.risk = RISK / looks
        groups: dict[tuple[str, str], list[str]] = {}
        for card in self.effects:
            groups.setdefault((kinds[card], ways[card].how), []).append(card)
        self.typical: dict[str, Effect] = {}
        for cards in groups.values():
            self.typical |= dict.fromkeys(cards, _median([self.effects[card] for card in cards]))

    def verdict(self, card: str) -> str | None:
        """It must differ from its kind's typical card, and from a card that does nothing."""
        effect, typical = self.effects[card], self.typical[card]
        sign = 1 if effect.value > 0 else -1
        bar = typical if sign * typical.value > 0 else UNKNOWN
        wider = effect._replace(variance=effect.variance + bar.variance)
        ends = wider.interval(self.risk / len(self.effects))
        is_sure = all(sign * (end - bar.value) > 0 for end in ends)
        if is_sure and sign * (effect.value - bar.value) >= _LEAST_EFFECT:
            return "strong" if sign > 0 else "weak"
        return None

    def in_doubt(self, cards: Collection[str]) -> list[str]:
        """Those that lead so far, and those that may lie furthest from the typical."""

        def furthest(card: str) -> float:
            ends = self.effects.get(card, UNKNOWN).interval(self.risk)
            return max(abs(end - self.typical.get(card, UNKNOWN).value) for end in ends)

        unsettled = [
            card
            for card in cards
            if card not in self.effects
            or (self.verdict(card) != "weak" and furthest(card) > _LEAST_EFFECT)
        ]
        # A card that seldom comes up costs little, and so takes no other's place.
        rare = [card for card in unsettled if card not in self.effects]
        common = sorted(set(unsettled) - set(rare), key=lambda card: (-furthest(card), card))
        most = max(len(cards) // 3, _FEWEST_KEPT)
        # A card that was dropped while its luck was in would lead the table to the end.
        leaders = sorted(common, key=lambda card: -self.effects[card].value)[: most // 2]
        return rare + list(dict.fromkeys([*leaders, *common]))[:most]


def _median(effects: Sequence[Effect]) -> Effect:
    if len(effects) < _FEWEST_OF_A_KIND:
        return UNKNOWN
    variance = math.pi / 2 * fmean(one.variance for one in effects) / len(effects)
    return Effect(median(one.value for one in effects), variance, 0, len(effects))


def rate(
    study: Study, recipe: Recipe, others: Sequence[Entrant] | None
) -> tuple[Run, dict[str, Any]]:
    """`others` are the bots that check the findings. With None, some are picked."""
    described = table_for(recipe).described
    kinds = {card["name"]: card["kind"] for card in described["cards"]}
    surveyed = study.surveyed([recipe])
    ways = surveyed.ways
    rounds = _ROUNDS if len(ways) > _FEWEST_KEPT else _ROUNDS[-1:]
    run, cards = study.main_run([recipe], surveyed, _USUAL_GAMES), list(ways)
    for share in rounds:
        work = Experiments({card: ways[card] for card in cards})
        study.go_on(run, share, work, f"Trying {counted(len(cards), 'card')}")
        ratings = _Ratings(run.sides[0], ways, kinds, len(rounds))
        cards = ratings.in_doubt(cards)
    rows = [_row(card, kind, ways.get(card), ratings) for card, kind in kinds.items()]
    rows.sort(key=lambda row: -row["effect"])
    named = [row for row in rows if row["verdict"] == "strong"]
    named += [row for row in reversed(rows) if row["verdict"] == "weak"]
    if others is None:
        others = _usual_others(recipe, described["bot"])
    checked = _most_extreme(named)
    checks = list(_checks(study, run, others, {row["name"]: ways[row["name"]] for row in checked}))
    return run, {
        "ruleset": described["name"],
        "title": described["title"],
        **run_facts(run),
        "stopped": run.stopped,
        **side_facts(run),
        "spoilt": spoilt([*run.sides, *(tally for _, tally in checks)]),
        "drawn_out": drawn_out(surveyed.run.sides[0], described),
        "results_differed": results_differed(run.sides),
        "findings": [_finding(row, checks * (row in checked)) for row in named],
        "other_bots": [_strength(bot, tally) for bot, tally in checks],
        "cards": rows,
    }


def _row(card: str, kind: str, way: Way | None, ratings: _Ratings) -> dict[str, Any]:
    is_rated, typical = card in ratings.effects, ratings.typical.get(card, UNKNOWN)
    return {
        "name": card,
        "kind": kind,
        "got": way.how if way and is_rated else None,
        **ratings.effects.get(card, UNKNOWN).as_json(ratings.risk),
        "typical": typical.value if typical.trials else None,
        "verdict": ratings.verdict(card) if is_rated else None,
    }


def _most_extreme(named: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Strong and weak cards take turns."""
    ranks = {"strong": iter(range(len(named))), "weak": iter(range(len(named)))}
    return sorted(named, key=lambda row: next(ranks[row["verdict"]]))[:_MOST_CHECKED]


def _usual_others(recipe: Recipe, own: str | None) -> list[Entrant]:
    """One that is likely to be weaker, and one that may be stronger. A search would take hours."""
    is_learned = recipe.bots == (Entrant("learned"),)
    names = dict.fromkeys(["learned:2", own] if is_learned else ["random", "learned"])
    return [Entrant(name) for name in names if name and (Entrant(name),) != recipe.bots]


def _checks(
    study: Study, run: Run, others: Sequence[Entrant], ways: Mapping[str, Way]
) -> Iterator[tuple[str, Tally]]:
    (recipe,) = run.recipes
    for bot in others:
        if ways and not run.stopped:
            games, work = math.ceil(_CHECK_SHARE * run.games), Experiments(ways, rival=recipe)
            title = f"Checking the findings with {bot.spec}"
            check = study.aside([evolve(recipe, bots=(bot,))], games, work, title)
            run.stop_like(check)
            yield bot.spec, check.sides[0]


def _strength(bot: str, tally: Tally) -> dict[str, Any]:
    lead = Effect.of(tally.of("trials", "lead"))
    low, high = lead.interval(RISK)
    strength = "stronger" if low > 0 else "weaker" if high < 0 else "not clearly stronger or weaker"
    return {"bot": bot, "strength": strength, "lead": lead.value, "lead_interval": [low, high]}


def _finding(row: dict[str, Any], checks: Sequence[tuple[str, Tally]]) -> dict[str, Any]:
    text = (
        f"{row['name']} is {row['verdict']}. {_AGAINST[row['got']]} changes the win share by "
        f"{written(row['effect'], True, signed=True)} "
        f"({written_range(row['effect_interval'], True, signed=True)})"
    )
    if row["typical"] is not None:
        text += f". The typical {row['kind']} has {written(row['typical'], True, signed=True)}"
    others = [_with_other_bot(row, bot, tally) for bot, tally in checks]
    for one in others:
        bot = f"{one['bot']} ({_strength(one['bot'], dict(checks)[one['bot']])['strength']})"
        outcome = {"holds": "holds", "changes": "changes", "unsure": "is unsure"}[one["outcome"]]
        figure = f": {written(one['effect'], True, signed=True)}" if one["trials"] else ""
        text += f". With {bot} this {outcome}{figure}"
    return {
        "name": row["name"],
        "verdict": row["verdict"],
        "text": f"{text}.",
        "other_bots": others,
    }


def _with_other_bot(row: dict[str, Any], bot: str, tally: Tally) -> dict[str, Any]:
    """It holds if the effect is surely on the same side of 0, and changes if it is surely less."""
    effect = Effect.of(tally.of("trials", "effect", row["name"]))
    sign = 1 if row["verdict"] == "strong" else -1
    least, most = sorted(sign * end for end in effect.interval(RISK))
    is_less = most < min(sign * end for end in row["effect_interval"])
    outcome = "holds" if least > 0 else "changes" if is_less else "unsure"
    return {"bot": bot, **effect.as_json(RISK), "outcome": outcome}
