"""Rules, cards' rules and abilities: whose they are, and the order that they run in."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from attrs import Factory, define, evolve

from rulec_dsl import model as m
from rulec_dsl import sentences
from rulec_dsl.check.declarations import abilities
from rulec_dsl.check.declarations.known_rules import KnownRules
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing import clauses, written_types
from rulec_dsl.check.typing.context import Context, Scope, sentence_of
from rulec_dsl.check.typing.types import UNKNOWN
from rulec_dsl.diagnostics import Diagnostic, Related, Span
from rulec_dsl.model.walking import kinds_in, walk
from rulec_dsl.syntax import nodes as n
from rulec_dsl.tables import Row

# The place in the order that all cards' rules share. No rule can have this name.
_CARDS = ""
_IN_A_CELL = (m.IntType, m.BoolType, m.EnumType, m.TextType, m.NameType)
_WHAT = {n.Rule: "a rule", n.CardRule: "a card's rule", n.Ability: "an ability"}


def _name(node: n.Rule | n.CardRule | n.Ability) -> tuple[str, Span]:
    if isinstance(node, n.CardRule):
        return node.card.value, node.card.span
    return node.name.text, node.name.span


@define
class RuleChecker:
    """An ability that no card has or gains is checked, but is no part of the model."""

    ctx: Context
    unused: list[m.Rule] = Factory(list)
    _sentences: dict[str, str] = Factory(dict)
    _kinds: dict[str, set[str]] = Factory(lambda: defaultdict(set))

    def declare(self) -> None:
        ctx = self.ctx
        for node in ctx.program.declarations:
            if not isinstance(node, n.Rule | n.CardRule | n.Ability):
                continue
            name, span = _name(node)
            if first := ctx.rules.get(name):
                help = ctx.program.advice_on_duplicate(node)
                if isinstance(node, n.CardRule) and isinstance(first, n.CardRule):
                    help = help or "A card has one rule. Put all its clauses under the first."
                ctx.report.duplicate(name, span, _WHAT[type(first)], _name(first)[1], help)
                continue
            ctx.rules[name] = node
            for effect in (clause for clause in node.clauses if isinstance(clause, n.Effect)):
                if effect.label:
                    ctx.effect_names[effect.label.text] = None
                if isinstance(node, n.Ability):
                    ctx.effect_names[name] = None
            if isinstance(node, n.Ability):
                self._declare_ability(node)
            elif isinstance(node, n.Rule):
                ctx.symbols.define("rule", name, span, sentence=node.sentence.value)

    def _declare_ability(self, node: n.Ability) -> None:
        ctx, name = self.ctx, node.name.text
        locals = list(written_types.parameters(node.parameters, ctx))
        for at, local in enumerate(locals):
            allowed = isinstance(local.type, _IN_A_CELL)
            if not allowed and local.type is not UNKNOWN:
                message = f"A table's cell cannot give {ctx.describe(local.type)}."
                help = "An ability's parameters are numbers, truths, enum members, text or names."
                ctx.report.error("wrong-type", message, node.parameters[at].type.span, help)
                locals[at] = evolve(local, type=UNKNOWN)
        by_name = {local.name: local for local in locals}
        parts: list[str] = []
        for part in node.sentence.parts if node.sentence else ():
            if isinstance(part, str):
                parts.append(part)
            elif isinstance(part, n.Name) and part.text in by_name:
                parts.append(f"{{{part.text}}}")
                ctx.symbols.refer_local(by_name[part.text], part.span)
            else:
                text, help = part.span.text, "A gap in an ability's sentence names a parameter."
                message = f"`{name}` has no parameter `{text}`."
                ctx.report.unknown("unknown-name", message, text, part.span, by_name, help)
        sentence = "".join(parts)
        self.ctx.abilities[name], self._sentences[name] = tuple(locals), sentence
        ctx.symbols.define("ability", name, node.name.span, None, sentence, "", tuple(locals))

    def attach(self, rows: Mapping[str, Row]) -> None:
        """Gives each card its own rule, the abilities that its row names, and its text."""
        ctx = self.ctx
        cells = abilities.AbilityCells(self.ctx.abilities, ctx)
        for name, row in rows.items():
            face, own = ctx.faces[name], ctx.rules.get(name)
            reported = len(ctx.report.diagnostics)
            uses = list(cells.uses(row.abilities, row.abilities_span)) if row.abilities else []
            if name in ctx.gone:
                del ctx.report.diagnostics[reported:]
            said = [self._filled(use) for use in uses]
            for use in uses:
                self._kinds[use.rule].add(face.kind)
            if isinstance(own, n.CardRule):
                uses.insert(0, m.RuleUse(name))
                said.insert(0, sentence_of(own.sentence))
            if uses:
                text = face.text or " ".join(filter(None, said))
                ctx.faces[name] = evolve(
                    face, rules=tuple(uses), text=text, text_is_made=not face.text
                )
                card = m.CardType(frozenset({face.kind}))
                ctx.symbols.define("card", name, face.span, card, text)

    def _filled(self, use: m.RuleUse) -> str:
        pairs = zip(self.ctx.abilities[use.rule], use.arguments, strict=True)
        words = {
            local.name: abilities.in_words(value, local.type, self.ctx) for local, value in pairs
        }
        return sentences.fill(self._sentences[use.rule], words)

    def check(self, steps: Iterable[m.Phase | m.Action]) -> dict[str, m.Rule]:
        """An ability is checked again when a `gains` gives it to a further kind of card."""
        ctx, tiers, checked = self.ctx, _tiers(self.ctx), []
        known, diagnostics = KnownRules(ctx, self._rule), ctx.report.diagnostics
        rules: dict[str, m.Rule] = {}
        said: dict[str, list[Diagnostic]] = {}
        self._grant(steps)
        waiting = list(ctx.rules)
        while waiting:
            for name in waiting:
                for earlier in said.get(name, ()):
                    diagnostics.remove(earlier)
                reported = len(diagnostics)
                rules[name] = known.checked(ctx.rules[name], tiers.get(name, tiers[_CARDS]))
                said[name] = diagnostics[reported:]
            in_use = (
                rules[name] for name in rules if name in self._kinds or name not in ctx.abilities
            )
            waiting = self._grant(in_use) if ctx.abilities else []
        for name, rule in rules.items():
            if name in ctx.abilities and name not in self._kinds:
                self.unused.append(rule)
            else:
                checked.append(rule)
        return {rule.name: rule for rule in sorted(checked, key=lambda rule: rule.tier)}

    def _grant(self, declarations: Iterable[object]) -> list[str]:
        """Gives the abilities that have gained a kind."""
        widened: dict[str, None] = {}
        for grant in Survey(declarations).of(m.Grant):
            kinds, name = kinds_in(grant.cards.type), grant.ability
            if grant.gains and name and not kinds <= self._kinds.get(name, set()):
                self._kinds[name] |= kinds
                widened[name] = None
        return list(widened)

    def _rule(self, node: n.Rule | n.CardRule | n.Ability, tier: int) -> m.Rule:
        scope, (name, span) = Scope(self.ctx), _name(node)
        if isinstance(node, n.Rule):
            checked = clauses.check_all(node.clauses, scope, "game")
            return m.Rule(name, "game", node.sentence.value, checked, tier, span)
        if isinstance(node, n.CardRule):
            face = self.ctx.face(node.card)
            kinds, locals = {face.kind} if face else set(), tuple[m.Local, ...]()
            sentence = sentence_of(node.sentence) or (face.text if face else "")
        else:
            kinds, locals = self._kinds.get(name, set()), self.ctx.abilities[name]
            sentence = self._sentences[name]
        this = scope.provide("this", m.CardType(frozenset(kinds)) if kinds else UNKNOWN, node.span)
        owner = scope.provide("owner", m.PLAYER, node.span)
        for local in locals:
            clauses.check_not_provided(n.Name(local.span, local.name), scope)
            scope.admit(local)
        checked = clauses.check_all(node.clauses, scope, "card")
        if isinstance(node, n.CardRule):
            return m.Rule(name, "card", sentence, checked, tier, span, this, owner)
        return m.Rule(name, "ability", sentence, checked, tier, span, this, owner, locals)


def check_owners(model: m.Model, ctx: Context) -> None:
    """A card in a pile of the table has an `owner` only if the pile says whom it is in play for."""
    for rule in model.rules.values():
        piles = piles_in_play(rule, ctx)
        if not piles or not all(
            model.table.get(pile.name) is pile and pile.in_play and not pile.in_play.holders
            for pile in piles
        ):
            continue
        code = walk(*(clause for clause in rule.clauses if isinstance(clause, m.Hook)))
        reads = (node for node in code if isinstance(node, m.LocalRead))
        if read := next((node for node in reads if node.local is rule.owner), None):
            ctx.report.error(
                "not-available",
                f"There is no `owner` here: this card is in play only in `{piles[0].name}`, "
                "which is the table's.",
                read.span,
                "To make its rules hold once for each player, write `in play for players`.",
                Related("The pile is declared here.", piles[0].span),
            )


def _tiers(ctx: Context) -> dict[str, int]:
    """A rule that names another stands right before or after it, wherever that one ends up."""
    placed = {
        name: node.order
        for name, node in ctx.rules.items()
        if isinstance(node, n.Rule) or node.order
    }
    roots, moved = [], defaultdict[tuple[str, str], list[str]](list)
    for name, order in placed.items():
        if order and order.other.text not in ctx.program.dropped:
            ctx.rule(order.other)
        if order and (other := order.other.text) in ctx.rules:
            moved[other if other in placed else _CARDS, order.side].append(name)
        elif isinstance(ctx.rules[name], n.Rule):
            roots.append(name)
    tiers: dict[str, int] = {}
    waiting = [(name, False) for name in reversed([*roots, _CARDS])]
    while waiting:
        name, ready = waiting.pop()
        if ready:
            tiers[name] = len(tiers)
            continue
        waiting += [(later, False) for later in reversed(moved[name, "after"])]
        waiting.append((name, True))
        waiting += [(earlier, False) for earlier in reversed(moved[name, "before"])]
    _report_circles({name: o for name, o in placed.items() if o and name not in tiers}, ctx)
    return tiers


def _report_circles(unplaced: dict[str, n.Order], ctx: Context) -> None:
    while unplaced:
        name, trail = next(iter(unplaced)), dict[str, n.Order]()
        while name in unplaced:
            trail[name] = unplaced.pop(name)
            name = trail[name].other.text
        if name in trail:
            first, *rest = list(trail.items())[list(trail).index(name) :]
            words = ", and ".join(f"`{a}` {b.side} `{b.other.text}`" for a, b in [first, *rest][:8])
            ctx.report.error(
                "order-cycle",
                f"These rules are placed only by each other: {words}.",
                first[1].span,
                "Remove one `before` or `after`.",
                *(Related(f"`{other}` is placed here.", order.span) for other, order in rest[:7]),
            )


def piles_in_play(rule: m.Rule, ctx: Context) -> list[m.Field]:
    """The piles from which a card's rule may hold."""
    if not rule.this or not isinstance(rule.this.type, m.CardType):
        return []
    return [
        pile
        for pile in ctx.in_play
        if isinstance(pile.type, m.PileType) and pile.type.kinds & rule.this.type.kinds
    ]
