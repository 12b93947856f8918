"""Lowers every kind of choice to `Ask`, and chance to a draw or an `AskChance`."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import all_fields, item_type, walk
from rulec_interpreter.ir.nodes import Origin
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.deferral import Deferral
from rulec_interpreter.lower.plan.domains import selects
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.plan.nodes import Internal
from rulec_interpreter.lower.plan.scrutiny import Looks, Scrutiny
from rulec_interpreter.lower.plan.shorthand import At, read

Lower = Callable[[m.Block], m.Block]


def _look_at(at: At, items: m.Expr, seat: m.Expr) -> m.Block:
    """Shows the seat a list's cards, or the cards of its effects. Nothing else is ever hidden."""
    item = item_type(items.type)
    if isinstance(item, m.ListType):
        some, one = at.local("set", item), at.local("card", item.item)
        binders = m.Binder(some, items), m.Binder(one, read(some))
        items = at.builtin(item, "distinct", m.Comprehension(item, at.span, read(one), binders))
    elif item == m.EFFECT:
        effect, card = at.local("effect", item), m.CardType(frozenset())
        own = at.builtin(card, "card", read(effect))
        cards = m.Comprehension(m.ListType(card), at.span, own, (m.Binder(effect, items),))
        items = at.builtin(cards.type, "distinct", cards)
    elif isinstance(item, m.TargetType):
        target, card = at.local("target", item), m.CardType(item.kinds)
        is_card = m.Not(m.BOOL, at.span, at.builtin(m.BOOL, "is_player", read(target)))
        cards_only = (m.Binder(target, items, is_card),)
        own_card = m.LocalRead(card, at.span, target)
        items = m.Comprehension(m.ListType(card), at.span, own_card, cards_only)
    elif not isinstance(item, m.CardType):
        return ()
    return (m.Show(at.span, items, at.list_of(m.PLAYER, seat)),)


class Choices:
    def __init__(
        self,
        model: m.Model,
        shapes: plan.Shapes,
        hooks: Hooks,
        actions: dict[str, plan.Procedure],
        manual: bool,
        deferral: Deferral | None,
    ) -> None:
        self._table = model.table
        self._changing = {field.name for field in all_fields(model) if field.changes}
        self._scrutiny = Scrutiny(model, hooks)
        self._shapes = shapes
        self._procedures = actions
        self._manual = manual
        self._deferral = deferral
        code = (*model.phases.values(), *model.actions.values(), *model.rules.values())
        self._has_races = any(isinstance(node, m.AtOnce) for node in walk(*code))
        self.families: list[plan.Family] = []
        self._actions = {
            name: self._family(
                name,
                *(plan.Parameter(b, b.source, action.me) for b in action.chosen),
                action=action,
            )
            for name, action in model.actions.items()
        }
        self._shared: dict[str, plan.Family] = {}
        at = At(model.span)
        card = at.local("card", m.CardType(frozenset(model.kinds)))
        self._any_card = m.Binder(card, at.list_of(card.type))

    def _family(
        self,
        name: str,
        *parameters: plan.Parameter,
        action: m.Action | None = None,
        is_chance: bool = False,
    ) -> plan.Family:
        self.families.append(plan.Family(len(self.families), name, parameters, action, is_chance))
        return self.families[-1]

    def _plain(self, name: str, body: m.Block, guard: m.Expr | None = None) -> plan.Alternative:
        if name not in self._shared:
            self._shared[name] = self._family(name)
        return plan.Alternative(self._shared[name], (), body, guard=guard)

    def _offer(self, at: At, into: list[m.Stmt], offer: m.Offer, seat: m.Local) -> plan.Alternative:
        family = self._actions[offer.action]
        given = tuple(at.let(into, "given", argument) for argument in offer.arguments)
        results = tuple(
            at.local(p.binder.local.name, p.binder.local.type) for p in family.parameters
        )
        arguments = (read(seat), *given, *map(read, results))
        call = plan.Invoke(at.span, self._procedures[offer.action], arguments)
        return plan.Alternative(family, results, (call,), given)

    def acts(self, acts: m.Acts, origin: Origin) -> m.Block:
        at = At(acts.span)
        out: list[m.Stmt] = []
        seat = at.let(out, "seat", acts.player).local
        once = all(offer.final for offer in acts.offers)
        going = None if once else at.let(out, "going", at.truth(True))
        body: list[m.Stmt] = []
        options = []
        for offer in acts.offers:
            option = self._offer(at, body, offer, seat)
            if going and offer.final:
                stop = at.set(going, at.truth(False))
                option = plan.Alternative(
                    option.family, option.results, (stop, *option.body), option.given
                )
            options.append(option)
        body.append(
            plan.Ask(at.span, seat, tuple(options), acts.prompt, "act", about=origin.sentence)
        )
        return (*out, m.While(at.span, going, tuple(body))) if going else (*out, *body)

    def secretly(self, secretly: m.Secretly, origin: Origin) -> m.Block:
        at = At(secretly.span)
        out: list[m.Stmt] = []
        seats = at.let(out, "seats", secretly.players)
        seat, record = secretly.me or at.local("seat", m.PLAYER), at.local("sealed", plan.RECORD)
        options, shapes, branches, is_claim = [], [], [], isinstance(secretly, m.Claim)
        for offer in secretly.offers:
            option = self._offer(at, out, offer, seat)
            held = (at.local("seat", m.PLAYER), *option.results)
            shapes.append(self._shapes.add(plan.Shape(at.span, origin, held)))
            mover, *picks = (
                at.intrinsic(local.type, Internal.AT, read(record), at.number(index))
                for index, local in enumerate(held, 1)
            )
            taken = picks if is_claim else self._with_spare_copy(at, option.family, [*picks])
            call = plan.Invoke(
                at.span, self._procedures[offer.action], (mover, *option.given, *taken)
            )
            shape = at.intrinsic(m.INT, Internal.AT, read(record), at.number(0))
            is_this = at.test(shape, "==", at.number(shapes[-1]))
            branches.append(m.Branch(is_this, (at.perform(Internal.SET_ACTOR, mover), call)))
            options.append(plan.Alternative(option.family, option.results, (), option.given))
        if is_claim:
            options.append(self._plain("skip", ()))
            shapes.append(self._shapes.add(plan.Shape(at.span, origin, (seat,))))
        sealed = plan.Sealed(seats, at.local("moves", plan.RECORDS), tuple(shapes), is_claim)
        kind = "claim" if is_claim else "seal"
        ask = plan.Ask(
            at.span,
            seat,
            tuple(options),
            secretly.prompt,
            kind,
            sealed=sealed,
            about=origin.sentence,
        )
        resolve = m.If(at.span, tuple(branches[:-1]), branches[-1].body)
        body = (resolve,) if resolve.branches else resolve.otherwise
        return (*out, ask, m.For(at.span, m.Binder(record, read(sealed.local)), body))

    def _with_spare_copy(self, at: At, family: plan.Family, picks: list[m.Expr]) -> list[m.Expr]:
        """A sealed move names a card on the table, not a copy that an earlier seat has taken."""
        sets = [index for index, pick in enumerate(picks) if isinstance(pick.type, m.ListType)]
        for index in sets:
            picks[index] = self._with_spare_copies(at, family, index, picks[index])
        cards = [index for index, pick in enumerate(picks) if isinstance(pick.type, m.CardType)]
        if len(cards) != 1:
            return picks
        assert family.action
        (index,) = cards
        binders = family.action.chosen[index:]
        match binders[0].source:
            case m.Contents(pile=m.FieldRead(scope="table", name=name, index=None) as pile):
                position = 1 + len(family.action.given) + index
                looks = max(
                    self._scrutiny.of(binders[0].local, binders),
                    self._scrutiny.of_hooks("requires", family.name, position),
                )
                if self._table[name].all_seen_by == "all" and looks < Looks.AT_COPY:
                    spare = at.intrinsic(picks[index].type, Internal.COPY_IN, picks[index], pile)
                    return [*picks[:index], spare, *picks[index + 1 :]]
        return picks

    def _with_spare_copies(self, at: At, family: plan.Family, index: int, cards: m.Expr) -> m.Expr:
        source = family.parameters[index].source
        match [one.pile for one in walk(source) if isinstance(one, m.Contents)]:
            case [m.FieldRead(scope="table", name=name, index=None) as pile]:
                is_open = self._table[name].all_seen_by == "all"
                if is_open and not self._scrutiny.compares_cards(family):
                    return at.intrinsic(cards.type, Internal.COPIES_IN, cards, pile)
        return cards

    def choose(self, choose: m.Choose, lower: Lower) -> m.Block:
        at = At(choose.span)
        out: list[m.Stmt] = []
        seat = at.let(out, "seat", choose.player)
        binder = choose.binder
        if choose.looking:
            out += _look_at(at, binder.source, seat)
        chooser = choose.player.local if isinstance(choose.player, m.LocalRead) else None
        family = self._family(
            "choose", plan.Parameter(binder, binder.source, chooser, choose.looking)
        )
        options = [plan.Alternative(family, (binder.local,), lower(choose.body))]
        if choose.optional:
            options.append(self._plain("skip", lower(choose.otherwise)))
        ask = plan.Ask(at.span, seat.local, tuple(options), choose.prompt, "choose")
        return (*out, evolve(ask, about=binder.local.name))

    def choose_many(self, choose: m.ChooseMany) -> m.Block:
        at = At(choose.span)
        item = at.local(choose.local.name, item_type(choose.source.type))
        out: list[m.Stmt] = [m.Let(at.span, choose.local, at.list_of(item.type))]
        chosen = read(choose.local)
        seat = at.let(out, "seat", choose.player)
        # A filter is applied anew for each pick, so that no frame tells which hidden cards pass it.
        source = choose.source
        is_filter = (
            isinstance(source, m.Comprehension) and len(source.binders) == 1 and selects(source)
        )
        filtering = source if is_filter and isinstance(source, m.Comprehension) else None
        if filtering and self._has_races and self._may_change(filtering.binders[0].condition):
            filtering = None
        rest = at.let(out, plan.LEFT_TO_PICK, filtering.binders[0].source if filtering else source)
        offered: m.Expr = rest
        if filtering:
            offered = evolve(filtering, binders=(evolve(filtering.binders[0], source=rest),))
        least = at.let(out, "least", choose.least) if choose.least else None
        wanted = at.let(out, "wanted", choose.count)
        if choose.looking:
            out += _look_at(at, rest, seat)
        chooser = choose.player.local if isinstance(choose.player, m.LocalRead) else None
        parameter = plan.Parameter(
            m.Binder(item, offered), choose.source, chooser, choose.looking, self._has_races
        )
        longer = m.Binary(chosen.type, at.span, "+", chosen, at.list_of(item.type, read(item)))
        pick = (
            at.set(chosen, longer),
            at.set(rest, at.intrinsic(rest.type, Internal.WITHOUT, rest, read(item))),
            at.set(wanted, at.minus(wanted, at.number(1))),
        )
        none_left: m.Expr | None = at.builtin(m.BOOL, "empty", offered) if choose.exactly else None
        if least:
            has_enough = at.test(at.builtin(m.INT, "count", chosen), ">=", least)
            none_left = m.Logic(
                m.BOOL, at.span, "or", (has_enough, at.builtin(m.BOOL, "empty", offered))
            )
        options = (
            plan.Alternative(self._family("choose", parameter), (item,), pick),
            self._plain("skip", (at.set(wanted, at.number(0)),), none_left),
        )
        ask = plan.Ask(
            at.span, seat.local, options, choose.prompt, "choose_many", chosen, about=item.name
        )
        ask = evolve(ask, least=least or (None if choose.exactly else at.number(0)), left=wanted)
        return (*out, m.While(at.span, at.test(wanted, ">", at.number(0)), (ask,)))

    def _may_change(self, test: m.Expr | None) -> bool:
        """Between two picks, through another player's move."""
        return any(
            isinstance(node, m.ValueCall | m.Has | m.Contents)
            or (isinstance(node, m.Builtin) and BUILT_INS[node.name].reads == "state")
            or (isinstance(node, m.FieldRead) and node.name in self._changing)
            for node in walk(test)
        )

    def may(self, may: m.May, lower: Lower) -> m.Block:
        at = At(may.span)
        out: list[m.Stmt] = []
        seat = at.let(out, "seat", may.player)
        options = (
            self._plain("accept", lower(may.body)),
            self._plain("skip", lower(may.otherwise)),
        )
        return (*out, plan.Ask(at.span, seat.local, options, may.prompt, "may"))

    def pay(self, pay: m.Pay, lower: Lower) -> m.Block:
        at = At(pay.span)
        zero, numbers = at.number(0), m.ListType(m.INT)
        out: list[m.Stmt] = []
        seat = at.let(out, "seat", pay.player)
        due = read(pay.due or at.local("due", m.INT))
        out.append(m.Let(at.span, due.local, pay.total))
        source = pay.sources.local
        has_some = at.both(pay.sources.condition, at.test(pay.capacity, ">", zero))
        sources = at.let(
            out, "sources", at.filtered(m.Binder(source, pay.sources.source, has_some))
        )
        each_has = m.Comprehension(numbers, at.span, pay.capacity, (m.Binder(source, sources),))
        capacities = at.let(out, "capacities", each_has)
        out.append(at.perform(Internal.CHECK_PAYMENT, due, capacities))
        turn = at.let(out, "turn", zero)

        amounts = at.intrinsic(numbers, Internal.PAYABLE, due, capacities, turn)
        up_to_total = at.builtin(numbers, "range", zero, pay.total)
        this_source = at.list_of(source.type, at.intrinsic(source.type, Internal.AT, sources, turn))
        family = self._family(
            "pay",
            plan.Parameter(m.Binder(pay.amount, amounts), up_to_total),
            plan.Parameter(m.Binder(source, this_source), pay.sources.source),
        )
        paid = (
            at.set(due, at.minus(due, read(pay.amount))),
            at.advance(turn),
            *at.when(at.test(read(pay.amount), ">", zero), *lower(pay.body)),
        )
        option = plan.Alternative(family, (pay.amount, source), paid)
        ask = plan.Ask(at.span, seat.local, (option,), pay.prompt, "pay", left=due)
        return (*out, m.While(at.span, at.test(due, ">", zero), (ask,)))

    def chance(self, chance: m.Chance) -> m.Block:
        at = At(chance.span)
        local = chance.binder.local
        parameter = plan.Parameter(chance.binder, chance.binder.source)
        family = self._family("chance", parameter, is_chance=True)
        out: list[m.Stmt] = []
        items = at.let(out, "items", at.filtered(chance.binder))
        number = at.number(family.number)
        if self._manual:
            out.append(plan.AskChance(at.span, local, items, family))
        else:
            out.append(
                m.Let(at.span, local, at.intrinsic(local.type, Internal.PICK, number, items))
            )
        note = Internal.NOTE_SECRET_OUTCOME if chance.binder.secret else Internal.NOTE_OUTCOME
        return (*out, at.perform(note, number, read(local)))

    def _shuffling(self) -> plan.Family:
        if "shuffle" not in self._shared:
            parameter = plan.Parameter(self._any_card, self._any_card.source)
            self._shared["shuffle"] = self._family("chance", parameter, is_chance=True)
        return self._shared["shuffle"]

    def shuffle(self, shuffle: m.Shuffle) -> m.Block:
        at, deferral = At(shuffle.span), self._deferral
        self._shuffling()
        if not self._manual:
            return (at.perform(Internal.SHUFFLE, shuffle.pile),)
        out: list[m.Stmt] = []
        pile = at.let(out, "pile", shuffle.pile)
        out.append(at.perform(Internal.NOTE_SHUFFLE, pile))
        cards = m.Contents(self._any_card.source.type, at.span, pile)
        size = at.builtin(m.INT, "count", cards)
        if deferral and shuffle in deferral.shuffles:
            return (*out, at.perform(Internal.LEAVE_OPEN, pile, size))
        if deferral and deferral.may_wait(shuffle.pile):
            out.append(at.perform(Internal.LEAVE_OPEN, pile, at.number(0)))
        return (*out, *self._put_in_order(at, cards, size))

    def draw(self, draw: m.Draw) -> m.Block:
        """With lazy chance, the cards that are about to be drawn are picked first."""
        if not (self._deferral and self._deferral.may_wait(draw.source)):
            return (draw,)
        at = At(draw.span)
        out: list[m.Stmt] = []
        # A draw of one card has quicker code.
        is_fixed = isinstance(draw.count, m.Literal)
        count = draw.count if is_fixed else at.let(out, "count", draw.count)
        pile = at.let(out, "pile", draw.source)
        cards = at.intrinsic(self._any_card.source.type, Internal.OPEN_CARDS, pile)
        due = at.let(out, "due", at.intrinsic(m.INT, Internal.OPEN_AMONG, pile, count))
        out += self._put_in_order(at, cards, due)
        left = at.minus(at.builtin(m.INT, "count", cards), due)
        out.append(at.perform(Internal.LEAVE_OPEN, pile, left))
        return (*out, evolve(draw, count=count, source=pile))

    def _put_in_order(self, at: At, cards: m.Expr, count: m.Expr) -> m.Block:
        """The cards lie on top of a pile. Chance picks which of them are the first so many."""
        out: list[m.Stmt] = []
        placed = at.let(out, "placed", at.number(0))
        card = at.local("card", self._any_card.local.type)
        rest = at.intrinsic(cards.type, Internal.STARTING_AT, cards, placed)
        body = (
            plan.AskChance(at.span, card, rest, self._shuffling(), is_shuffle=True),
            at.perform(Internal.PLACE_AT, read(card), placed),
            at.advance(placed),
        )
        return (*out, m.While(at.span, at.test(placed, "<", count), body))
