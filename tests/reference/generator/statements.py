"""Blocks. A phase, an event or an action is declared where a statement first needs it, so that
nearly all that is written is reached; and only finished ones are used again, so that none runs
without end.

Each method that `STATEMENTS` names gives lines, or lines and the scope that follows them.
"""

import re

from tests.reference.generator.draft import LISTS, Scope, call, indented
from tests.reference.generator.expressions import ExpressionWriter

PLAIN = {
    "note": 10,
    "assign": 7,
    "let": 3,
    "move": 7,
    "draw": 3,
    "shuffle": 2,
    "reveal": 2,
    "score": 4,
    "end": 6,
    "cancel": 12,
    "winners": 1,
    "trailing": 1,
    "overflow": 1,
}
NESTING = {"branch": 5, "loop": 7, "narrow": 2, "once": 4, "until": 7, "roll": 2}
CHOICES = {"choose": 3, "choose_many": 2, "may": 1, "pay": 2, "meld": 4, "wager": 1}
SETTING_OFF = {"do": 7, "announce": 6, "acts": 7, "resolve": 4, "secretly": 2, "at_once": 2}
SETTING_OFF |= {"claim": 3}
PLACES = {"lay": 12, "survey": 6}
LIVING = {"create": 5, "transform": 4, "renew": 5, "face": 4, "grant": 6, "aim": 2, "perish": 7}
STATEMENTS = PLAIN | NESTING | CHOICES | SETTING_OFF | {"recur": 2}

ASSIGNMENTS = (
    "increase @n by <int>",
    "set @n to <int>",
    "increase <player>.@coins by <int>",
    "decrease <player>.@coins by <int>",
    "set <player>.@coins to <int>",
    "set @dial to <int> mod 5",
    "increase <player>.@lives by abs(<int>)",
    "set @bid to if <bool> then <int> else nothing",
    "set @flag to <bool>",
    "set <player>.@ready to <bool>",
    "set @trump to <colour>",
    "set @leader to <player>",
    "set @champion to <maybe player>",
    "set @champion to <player>",
    "set @marked to <maybe card>",
    "set @marked to <card>",
    "set @numbers to take(4, <ints>)",
    "set @queue to take(5, <players>)",
    "set @noted to take(3, <cards>)",
    "increase @stock[<colour>] by <int>",
    "decrease <player>[<spread>] by <int>",
    "increase <card>.wear by <int>",
    "set <card>.wear to <int>",
    "set <card>.colour to <colour>",
    "set <card>.@tapped to <bool>",
    "set <card>.@friend to <card>",
    "increase <card>.@paint[<colour>] by <int>",
    "set <player>.@pet to <card>",
    "set <player>.@seen[<colour>] to <bool>",
    "set @noted to <pile>",
    "set @numbers to <leaf ints>",
)
RISKY_ASSIGNMENTS = ("increase @dial by <int>", "decrease <player>.@lives by <int>")
MOVES = (
    "move take(1, <cards>) to <pile>",
    "move <card> to <pile>",
    "move <cards> to <pile>",
    "move <pile> to <pile>",
    "move <cards> to top of <pile>",
    "move <card> to top of <pile>",
    "move ($x in <x:cards> where $x is Tool) to @rack",
    "move <cards> to <pile> for $x in <x:players>",
    "move $x to top of <pile> for $x in <x:cards> where <bool>",
)
CHANGING_TESTS = (
    ("@n mod 2 == 1", "increase @n by 1"),
    ("not @flag", "set @flag to not flag"),
    ("count(player 1.bench) mod 3 != 0", "draw 1 from player 1.bench to player 2.bench"),
    ("player 2.@coins < 3", "increase <player>.@coins by 1"),
)
CHOOSABLE = ("card", "int", "card", "player", "colour", "card", "int", "bool")


class StatementWriter(ExpressionWriter):
    @property
    def choosable(self):
        return CHOOSABLE + ("target", "name") * self.lives + ("space", "pile") * self.has_places

    def block(self, scope, most=3):
        lines, scope = [], scope.but(nesting=scope.nesting + 1)
        for _ in range(1 + self.below(most) if self.budget > 0 else 1):
            kind = self.weighted(self.possible(scope))
            written = self.statement(kind, scope)
            more, scope = written if isinstance(written, tuple) else (written, scope)
            lines += more
            if more[0].startswith(("end ", "winners ")):
                break
        return lines

    def statement(self, kind, scope):
        self.budget -= 1
        return getattr(self, kind)(scope)

    def possible(self, scope):
        barred = set()
        if self.budget <= 0 or scope.nesting > 4:
            barred |= {*NESTING, *CHOICES, *SETTING_OFF, "recur", "perish"}
        if scope.quiet:
            barred |= {*SETTING_OFF, "perish", "meld", "wager"}
        if scope.in_block_at_once or (scope.part and not self.dares()):
            barred |= {"secretly", "at_once", "claim"}
        if scope.in_block_at_once or not scope.phases:
            barred.add("end")
        if not scope.in_before:
            barred.add("cancel")
        if not self.risk:
            barred.add("overflow")
        return [(weight, kind) for kind, weight in self.weights.items() if kind not in barred]

    def note(self, scope):
        """The trail makes what ran, and in which order, part of the state."""
        values = [value for value in self.values if value.result == "int"]
        if values and self.chance(35):
            noted = self.read(self.pick(values), scope)
        else:
            noted = self.fill(self.pick(("<int>", "<int>", "if <bool> then 1 else 0")), scope)
        return [f"set {self.use('trail')} to trail + [{self.fresh('')}, {noted}]"]

    def trailing(self, scope):
        binder, inner = self.binder(scope, ("player", "int", "card"))
        return [f"{self.note(inner)[0]} for {binder}"]

    def assign(self, scope):
        if scope.changeable and self.chance(60):
            name, type = self.pick(scope.changeable)
            if type == "int" and self.chance(50):
                return [self.fill(f"increase {name} by <int>", scope, 1)]
            value = self.expression(type, scope, 1)
            return [f"set {name} to {f'take(4, {value})' if type == 'ints' else value}"]
        forms = RISKY_ASSIGNMENTS if self.dares() else list(filter(self.allowed, ASSIGNMENTS))
        if self.has_places and self.chance(20):
            forms = ("set @spot to <space>", "increase @tally[<int> mod 3 - 1] by <int>")
        return [self.fill(self.pick(forms), scope, 1)]

    def overflow(self, scope):
        """Only here is `huge` read, so that no list or choice holds a number near the limit."""
        name = self.fresh("x")
        return self.fill(
            self.pick(
                (
                    "increase @huge by huge",
                    "set @huge to huge * <digit> - huge",
                    "set @huge to huge + huge + huge - huge - huge",
                    f"let {name} = @huge + huge + <int>\ndecrease {name} by -huge",
                    f"let {name} = @huge + huge + huge",
                    "score @huge for player 1\nscore huge for player 1\n"
                    "score -huge - huge for player 1",
                )
            ),
            scope,
            0,
        ).split("\n")

    def let(self, scope):
        name = self.fresh("x")
        type = self.pick(("int", "int", "player", "cards", "pile", "card", "ints", "bool"))
        value = self.expression(type, scope)
        after = scope.having((name, type))
        if type in ("int", "player", "bool", "ints", "card"):
            after = after.but(changeable=(*scope.changeable, (name, type)))
        lines = [f"let {name} = {value}", *self.disturb(value, scope)]
        return lines + self.note(Scope(after.names[-1:])), after

    def move(self, scope):
        if self.chance(20):
            side, name = self.pick(("before", "after")), self.fresh("x")
            cards = "<cards>" if self.dares() else f"($x in <x:cards> where $x != {name})"
            move = self.fill(f"move {cards} {side} {name}", scope, 1)
            return indented(self.fill(f"for {name} in take(1, <cards>)", scope, 1), [move])
        if self.allowed("inside") and self.chance(20):
            return self.pack(scope)
        return [self.fill(self.pick(MOVES), scope, 1)]

    def pack(self, scope, pile="<pile>"):
        """Puts cards into boxes."""
        box, pile = self.fresh("x"), self.fill(pile, scope, 0)
        source = self.pick((pile, pile, self.expression("cards", scope, 0)))
        fits = f"$x != {box} and ($x is Tool or {box}.holder is nothing)"
        cards = f"take({self.pick((1, 2, 3))}, ($x in {source} where {fits}))"
        move = self.fill(f"move {cards} to {box}.inside", scope, 0)
        return indented(f"for {box} in {pile} where {box} is Box", [move])

    def draw(self, scope):
        return [self.fill("draw <small> from <pile> to <pile>", scope, 1)]

    def shuffle(self, scope):
        return [self.fill("shuffle <pile>", scope, 1)]

    def roll(self, scope):
        return self.required("chance chooses {}", scope)

    def reveal(self, scope):
        forms = (
            "show <cards>",
            "show <cards> to <players>",
            'tell "{<leaf player>} has {<leaf int>} of {<leaf pile>}."',
            'tell "{<leaf card>} is {<leaf colour>}." to <player>',
        )
        return [self.fill(self.pick(forms), scope, 1)]

    def score(self, scope):
        return [self.fill("score <int> for <player>", scope, 1)]

    def sometimes(self, line, scope, percent):
        if self.chance(percent):
            return indented(self.fill("if <bool>", scope, 1), [line])
        return [line]

    def end(self, scope):
        phases = scope.phases[1:] if scope.phases[0] == "main" else scope.phases
        if not phases or self.chance(5):
            return self.late(f"end {scope.phases[0]}", scope)
        return self.sometimes(f"end {self.pick(phases[::-1])}", scope, 60)

    def winners(self, scope):
        return self.late(self.fill("winners are <players>", scope, 1), scope)

    def late(self, line, scope):
        """For what would cut a game short."""
        return indented(f"if count({self.use('trail')}) > {self.pick((12, 4, 24))}", [line])

    def cancel(self, scope):
        return self.sometimes("cancel", scope, 50)

    def branch(self, scope):
        lines = indented(self.fill("if <bool>", scope), self.block(scope))
        if self.chance(20):
            lines += indented(self.fill("else if <bool>", scope, 1), self.block(scope, 2))
        return lines + self.otherwise(scope)

    def otherwise(self, scope):
        return indented("else", self.block(scope, 2)) if self.chance(40) else []

    def loop(self, scope):
        if self.chance(20):
            return indented(self.fill("repeat <small> times", scope, 0), self.block(scope))
        if self.chance(20):
            name = self.fresh("x")
            inner = scope.having((name, "int"))
            head = f"while {name} < 2{self.test(inner, 40, 'and')}"
            body = [f"increase {name} by 1", *self.disturb(head, inner), *self.block(inner)]
            return [f"let {name} = 0", *indented(head, body)]
        binder, inner = self.binder(scope, ("player", "card", "int", "colour", "card"))
        if " where " in binder or not self.chance(50):
            return indented(f"for {binder}", self.disturb(binder, inner) + self.block(inner))
        test, change = (self.fill(form, inner, 0) for form in self.pick(CHANGING_TESTS))
        return indented(f"for {binder} where {test}", [change, *self.block(inner)])

    def disturb(self, text, scope):
        """Often changes something that the text reads, to show when it is read."""
        piles = re.findall(r"\b(?:player \d\.(?:bench|hand)|pool|deck|shelf)\b", text)
        piles += [f"<player>.{pile}" for pile in re.findall(r"\.(bench|hand)\b", text)]
        forms = [f"draw 1 from {pile} to <pile>" for pile in piles]
        words = set(re.findall(r"\w+", text))
        forms += [form for form in ASSIGNMENTS if words & set(re.findall(r"@(\w+)", form))]
        return [self.fill(self.pick(forms), scope, 1)] if forms and self.chance(70) else []

    def narrow(self, scope):
        """A field is tested, and may have changed by the time that it is used."""
        field, type, test = self.pick(
            (("champion", "player", "not nothing"), ("marked", "card", "Tool"))
        )
        given = f"set @{field} to <{type}>"
        use = "increase champion.@coins by 1" if type == "player" else "set @n to marked.edge"
        body = [*(self.do(scope) if not scope.quiet else ()), self.fill(use, scope, 0)]
        return [self.fill(given, scope, 0), *indented(f"if {field} is {test}", body)]

    def some_phase(self, scope):
        """Most often one that is running."""
        phases = [subject for subject in self.subjects if subject.role == "phase"]
        phases = phases[1:] if len(phases) > 1 and self.chance(80) else phases
        running = [phase for phase in phases if phase.name in scope.phases]
        return self.pick((running if running and self.chance(70) else phases)[::-1])

    def once(self, scope):
        whom = self.fill(" for <player>", scope, 0) if self.chance(40) else ""
        return indented(f"once per {self.some_phase(scope).name}{whom}", self.block(scope, 2))

    def until(self, scope):
        phase = self.some_phase(scope)
        head = self.pick((f"end of {phase.name}", f"next {phase.name}", None))
        head = head or f"next {self.use_of(phase, scope)}"
        kept = Scope(scope.names, nesting=scope.nesting + 1, quiet=True)
        clauses = [line for _ in range(self.pick((1, 1, 2))) for line in self.lasting_clause(kept)]
        changes = self.assign(scope) if scope.changeable else []
        return indented(f"until {head}", clauses) + changes

    def asked(self, scope):
        return (
            scope.part if scope.part and not self.dares() else self.expression("player", scope, 0)
        )

    def required(self, form, scope):
        """A choice that fails with nothing to choose from."""
        binder, inner = self.binder(scope, self.choosable + ("cards",) * ("chance" not in form))
        if self.dares():
            return [form.format(binder)], inner
        lines = [form.format(binder), *self.block(inner, 2)]
        return indented(f"if any({binder})", lines)

    def chooser(self, scope):
        return self.asked(scope) + " looks and" * self.chance(20)

    def choose(self, scope):
        prompt = self.fill(' "For {<leaf int>}."', scope) if self.chance(10) else ""
        if self.chance(50):
            binder, inner = self.binder(scope, (*self.choosable, "cards"), steps=True)
            head = f"{self.chooser(scope)} may choose {binder}{prompt}"
            return indented(head, self.block(inner)) + self.otherwise(scope)
        prompt = prompt.replace("{", "{{").replace("}", "}}")
        return self.required(f"{self.chooser(scope)} chooses {{}}{prompt}", scope)

    def choose_many(self, scope):
        type = self.pick(("card", "card", "int", "player", "colour", *["space"] * self.has_places))
        binder, inner = self.binder(scope, [type])
        name, item = inner.names[-1][0], self.fresh("x")
        counts = ("up to <small>", "exactly <small>", "1 to <small>", "2 to <small>", "0 to 2")
        count = self.fill(self.pick(counts), scope, 0)
        after = scope.having((name, LISTS[type]))
        use = indented(f"for {item} in {name}", self.block(after.having((item, type)), 1))
        return [f"{self.chooser(scope)} chooses {count} {binder}", *use], after

    def may(self, scope):
        head = f'{self.asked(scope)} may "Well?"'
        return indented(head, self.block(scope)) + self.otherwise(scope)

    def pay(self, scope):
        binder, inner = self.binder(scope, ("colour", "player", "card", "int"))
        capacity, amount = self.fill("min(<int>, 4)", inner, 1), self.fresh("x")
        total = self.fill(self.pick(("3", "<int>", "<int> + 2")), scope, 0)
        if not self.dares():
            total = f"min({total}, sum(max({capacity}, 0) for {binder}))"
        head = f"{self.asked(scope)} pays {total} from {binder} up to {capacity} as {amount}"
        body = self.disturb(capacity, inner) + self.block(inner.having((amount, "int")), 2)
        return indented(head, body)

    def use_of(self, subject, scope):
        types = subject.types[: subject.given] if subject.role == "action" else subject.types
        arguments = [self.expression(type, scope, self.pick((0, 0, 1))) for type in types]
        if subject.at_once and subject.role != "action" and scope.part:
            arguments[0] = scope.part
        return call(subject.name, arguments)

    def subject(self, role, scope):
        """An old one that suits this place, or a new one."""
        old = [
            one
            for one in self.subjects
            if one.role == role and one.finished and (one.at_once or not scope.part)
        ]
        return self.pick(old) if old and self.chance(35) else self.declare(role, scope)

    def do(self, scope):
        return [f"do {self.use_of(self.subject('phase', scope), scope)}"]

    def recur(self, scope):
        """Sets off anything at all, a few times in a game."""
        subject = self.pick([one for one in self.subjects if one.role != "action"][::-1])
        if subject.name == "main":
            return self.note(scope)
        line = f"{'do' if subject.role == 'phase' else 'announce'} {self.use_of(subject, scope)}"
        return indented(f"if {self.use('fuel')} > 0", ["decrease fuel by 1", line])

    def announce(self, scope):
        event, each = self.subject("event", scope), ""
        if self.lives and not scope.part and self.chance(30):
            binder, scope = self.binder(scope, ("card", "player", "int"))
            each = f" for {binder}"
        line = f"announce {self.use_of(event, scope)}{each}"
        return indented(line, self.block(scope, 2)) if self.chance(60) else [line]

    def offers(self, scope):
        actions = {self.subject("action", scope).name for _ in range(self.pick((1, 1, 2)))}
        return [self.use_of(one, scope) for one in self.subjects if one.name in actions]

    def acts(self, scope):
        player, offers = self.asked(scope), self.offers(scope)
        if self.chance(25):
            final = offers.pop() + ", " if len(offers) > 1 else ""
            return [f"{player} acts until {final}{self.rest()}: {', '.join(offers)}"]
        return [f"{player} acts: {self.with_rest(offers)}"]

    def with_rest(self, offers):
        return ", ".join(offers if self.dares() else [*offers, self.rest()])

    def rest(self):
        self.fields["rest"] = ("action", "action rest")
        return "rest"

    def secretly(self, scope):
        players = self.expression("players", scope, 1)
        return [f"all {players} secretly: {self.with_rest(self.offers(scope))}"]

    def at_once(self, scope):
        binder, inner = self.binder(scope, ["player"], 15)
        inner = inner.but(part=inner.names[-1][0], in_block_at_once=True, changeable=())
        inner = inner.but(phases=inner.phases * self.dares(), nesting=inner.nesting + 1)
        first = self.statement(self.pick(("acts", "do", "may", "acts")), inner)
        return indented(f"for {binder} at once", first + self.block(inner, 2))

    def resolve(self, scope):
        self.give_effects(scope)
        whom = scope.part or self.expression("player", scope, 0)
        if names := scope.named("effect", "card", "box"):
            return [f"resolve {self.pick(names[::-1])} for {whom}"]
        if self.chance(10):
            store = self.fill("for $x in take(1, <effects>):\n    set @readied to $x", scope, 1)
            use = indented("if readied is not nothing", [f"resolve readied for {whom}"])
            return [*use, *store.split("\n")]
        binder, inner = self.binder(scope, ("card", "effect"), 10)
        name, type = inner.names[-1]
        body = [f"resolve {name} for {whom}"]
        if type == "effect" and self.labels and self.chance(30):
            body = indented(f"if {name} is not {self.pick(self.labels)}", body)
        return indented(self.pick((f"for {binder}", f"{whom} may choose {binder}")), body)
