"""What "Cards that live" adds: its statements, and the words after events and piles."""

from tests.reference.generator.draft import Scope, Subject, call, indented
from tests.reference.generator.statements import StatementWriter

SOME_CARDS = ("<card>", "take(<small>, <cards>)", "<card>", "<leaf pile>")
MENTIONS = (
    "set @trail to trail + [{2}, if heard == {0} then 1 else 0]",
    "set @trail to trail + [{2}, if heard != {0} then 1 else 0]",
    "set @trail to trail + [{2}, {0}.size]",
    "set @trail to trail + [{2}, if {0} is Tool then 1 else 0]",
    "set @trail to trail + [{2}, ({0}.owner otherwise player 1).number]",
    "set @trail to trail + [{2}, count({1})]",
    "set @trail to trail + [{2}, if {0} in player 1.bench then 1 else 0]",
    "set @trail to trail + [{2}, position({0}, player 1.bench + [heard])]",
    "set {0}.colour to blue",
    "move {0} to player 2.bench",
)
LAST_WORDS = (
    "{0}.size",
    "position({0}.owner otherwise player 1, players)",
    "count($x in [{0}] where {0}.holder is nothing)",
    "(if {0} is face up then 1 else 0)",
    "(if {0} has <ability> then 1 else 0)",
    "{0}.wear",
)


class LivingWriter(StatementWriter):
    def some_cards(self, scope):
        return self.fill(self.pick(SOME_CARDS), scope, 1)

    def create(self, scope):
        what = self.pick(("<name>", "a copy of <card>", '"<face>"', "<card>.name"))
        place = self.pick(("<pile>", "<player>.bench", "<player>.@traps face <side>"))
        name = self.fresh("x")
        line = self.fill(f"create {what} in {place}", scope, 1)
        if self.dares():
            return [f"{line} as {name}"], scope.having((name, "card"))
        # Cards that make cards soon outgrow the evaluator.
        body = ["decrease clay by 1", f"{line} as {name}"]
        body += self.block(scope.having((name, "card")), 1) if self.chance(40) else []
        return indented(f"if {self.use('clay')} > 0", body)

    def transform(self, scope):
        cards, model = self.some_cards(scope), self.fresh("x")
        if not self.dares():
            cards = self.fill("take(2, ($x in <x:cards> where $x is Tool))", scope, 1)
        keeping = " keeping its changes" * self.chance(30)
        if self.chance(60):
            return [self.fill(f"transform {cards} into <name>", scope, 0) + keeping]
        head = self.fill(f"for {model} in take(2, <cards>) where {model} is Tool", scope, 0)
        return indented(head, [f"transform {cards} into a copy of {model}"])

    def renew(self, scope):
        """Often just after an `until` that names the card."""
        lines, after, cards = [], [], self.some_cards(scope)
        if self.chance(40):
            cards, event = self.fresh("x"), self.fresh("event")
            self.declarations.append([f"event {event}(card: Card)"])
            lines = [
                self.fill(f"let {cards} = <card>", scope, 1),
                *self.mention(cards, event, scope),
            ]
            after = [f"announce {event}({cards})"]
        how = self.pick(("reset", "flip", "reset", "remove"))
        if how == "flip" and not self.dares():
            cards = self.fill('($x in <x:cards> where $x is "Awl" or $x is "Bit")', scope, 1)
        if how == "remove":
            cards = self.fill("take(1, <cards>)", scope, 1) if "." in cards else cards
            return [*lines, f"remove {cards} from the game", *after]
        return [*lines, f"{how} {cards}", *after]

    def mention(self, card, event, scope):
        """An `until` whose clauses each use the card in one way or two."""
        clauses, both = [], self.fresh("x")
        for _ in range(self.pick((1, 2, 3))):
            forms = [self.pick(MENTIONS) for _ in range(self.pick((1, 1, 2)))]
            body = [form.format(card, both, self.fresh("")) for form in forms]
            clauses += indented(f"when {event}(heard)", [self.fill(one, scope, 0) for one in body])
        listed = self.fill(f"let {both} = [{card}, <card>]", scope, 0)
        return [listed, *indented(f"until end of {self.some_phase(scope).name}", clauses)]

    def face(self, scope):
        forms = (
            f"move {self.some_cards(scope)} to <player>.@traps face down",
            "draw <small> from <pile> to <pile> face up",
            "turn take(<small>, <player>.@traps) face <side>",
            f"turn {self.some_cards(scope)} face up",
            "draw 1 from <pile> to <player>.@traps face <side>",
        )
        forms += ("turn take(1, <cards>) face down",) * 3 * self.dares()
        return [self.fill(self.pick(forms), scope, 1)]

    def grant(self, scope):
        name, type = self.some_ability()
        gained = call(name, [self.expression(type, scope, 0)] if type else [])
        what = self.pick((f"loses {name}", "loses all abilities", "loses printed abilities"))
        what = f"gains {gained}" if self.chance(55) else what
        phase = self.some_phase(scope)
        ends = ("", f" until end of {phase.name}", f" until next {self.use_of(phase, scope)}")
        return [f"{self.some_cards(scope)} {what}{self.pick(ends)}"]

    def aim(self, scope):
        return [self.fill(self.pick(("set @aim to <target>", "set @wish to <name>")), scope, 1)]

    def perish(self, scope):
        """Cards leave their pile in an event, whose reactions read them."""
        event = Subject("event", self.fresh("event"), ("card",), 1)
        if scope.part:
            return self.note(scope)
        self.subjects.append(event)
        self.declarations.append([self.event(event, self.parameters(event.types), 80)])
        for _ in range(self.pick((1, 2, 3))):
            self.rule(lambda own: self.last_words(event, own))
        self.reactions(event, Scope(quiet=True), self.pick((0, 1, 2)))
        event.finished, name = True, self.fresh("x")
        inner = scope.having((name, "card"))
        fate = self.pick((f"move {name} to <pile>",) * 3 + (f"remove {name} from the game",))
        body = [self.fill(fate, inner, 0), *(self.block(inner, 1) if self.chance(50) else ())]
        cards = self.fill(self.pick(("take(<small>, <player>.bench)", "<cards>")), scope, 1)
        if self.chance(60):
            return indented(f"announce {event.name}({name}) for {name} in {cards}", body)
        return indented(f"for {name} in {cards}", indented(f"announce {event.name}({name})", body))

    def last_words(self, event, scope):
        head, scope = self.about(event, scope)
        card = self.pick(scope.named("card", "box"))
        forms = [form.format(card) for form in LAST_WORDS if self.allowed(form)]
        values = [one for one in self.values if (one.result, one.types) == ("int", ("card",))]
        read = self.pick(forms + [f"{value.name}({card})" for value in values] * 4)
        test = f" if {card} in <player>.bench" if self.chance(25) else self.test(scope, 20)
        line = f"set @trail to trail + [{self.fresh('')}, {read}]"
        return indented(self.fill(f"when {head}{test}", scope, 0), [self.fill(line, scope)])

    def event(self, subject, names, looking_back):
        looks = ", looking back" * (self.lives and self.chance(looking_back))
        head = f"event {call(subject.name, self.written(names))}"
        return head + looks + self.reacting(subject, names)

    def reacting(self, subject, names):
        if not self.lives:
            return ""
        players = [name for name, type in names if type == "player"] + ["player 2"]
        first = f", reactions from {self.pick(players)}" * self.chance(25)
        if not first and self.chance(20):
            cards = self.pick(
                ("reversed(<leaf pile>)", "player 2.bench + reversed(player 1.bench)")
            )
            return self.fill(f", reactions in the order of {cards}", Scope(values=0), 0)
        chooses = self.chance(30) and (not subject.at_once or self.dares())
        return first + ", owners choose the order" * chooses

    def manner(self, hides=True):
        """What may follow a pile's type."""
        audience = self.pick(("nobody", "all"))
        hidden = f", face down seen by {audience}" * (hides and self.chance(20))
        return hidden + ", forgets" * self.chance(35)
