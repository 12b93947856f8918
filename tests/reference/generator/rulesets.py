"""Declarations, the rules about them, and the files of a whole ruleset."""

from tests.reference.generator.case import MAIN, Case
from tests.reference.generator.draft import (
    ARGUMENTS,
    BOXES,
    COLOURS,
    LATE_TOOLS,
    TOOLS,
    WRITTEN_TYPES,
    Scope,
    Subject,
    call,
    indented,
)
from tests.reference.generator.secrets import SecretsWriter
from tests.reference.generator.statements import LIVING, PLACES, STATEMENTS

CHANGES = ("increases by", "is", "decreases by", "is multiplied by", "is at least", "is at most")
BOUNDED = (("n", ()), ("coins", ("player",)), ("wear", ("card",)), ("dial", ()))
CHARTS = {
    "int": ("0 or less", "1", "2 to 3", "4 or more"),
    "bool": ("true", "false"),
    "colour": COLOURS,
}
OPTIONS = {"level": (0, 2, 3), "fast": (True, False), "tint": COLOURS}
DISPENSABLE = ("inside", "shelf", "wear", "deck", "hand", "brow", "pool")
STATELESS = Scope(values=0, effects=False)


class RulesetWriter(SecretsWriter):
    def case(self):
        self.lives = self.chance(50)
        self.has_places = self.chance(35)
        self.risk = self.pick((0, 0, 0, 5, 15))
        self.depth = self.pick((0, 0, 25))
        self.budget = 5 + 2 * self.below(6)
        # Leaving some statements out, and favouring others, makes rare meetings common.
        kinds = STATEMENTS | (LIVING if self.lives else {}) | (PLACES if self.has_places else {})
        self.weights = {
            kind: weight * (1 if kind == "note" else self.pick((1, 0, 1, 4)))
            for kind, weight in kinds.items()
        }
        # What a ruleset lacks lets the interpreter take its short cuts.
        self.absent = {word for word in DISPENSABLE if not self.chance(55)}
        main = Subject("phase", "main", ())
        self.subjects.append(main)
        for _ in range(self.pick((0, 1, 1, 1, 2, 3))):
            self.value()
        if self.chance(15):
            self.recursive_value()
        self.declarations.append(indented("phase main", self.main()))
        self.reactions(main, Scope(quiet=True), self.pick((0, 0, 0, 0, 0, 1)))
        if self.chance(25):
            self.rule(lambda scope: self.bound(scope) + self.bound(scope) * self.chance(30))
        if self.chance(15):
            self.invariant()
        variants = self.variant() if self.chance(15) else ()
        files = self.files()
        options = {
            name: self.pick(values)
            for name, values in OPTIONS.items()
            if name in self.fields and self.chance(50)
        }
        players, seed = self.pick((2, 3, 2, 3, 2, 3, 4)), self.below(1000)
        if self.chance(40):
            files[MAIN] = self.with_secrets(files[MAIN])
        return Case(files, variants, players, options, seed)

    def main(self):
        scope = Scope(phases=("main",), nesting=1)
        setup = []
        for kind, percent in (("shuffle", 30), ("draw", 20)):
            setup += getattr(self, kind)(scope) if self.chance(percent) else []
        turn = scope.having(("p", "player"))
        if self.allowed("inside") and self.chance(75):
            setup += indented("for p in players", self.pack(turn, "p.bench"))
        for _ in range(self.pick((0, 1, 2)) * self.has_places):
            setup += self.lay(scope) + self.survey(scope)
        at_once = self.chance(15)
        if at_once or self.chance(55):
            subject = Subject("phase", "turn", ("player",), at_once=at_once)
            self.subjects.append(subject)
            inside = turn.but(phases=("main", "turn")[at_once:], part="p" if at_once else None)
            self.declarations.append(indented("phase turn(p: Player)", self.turn(inside)))
            self.reactions(subject, Scope(), self.pick((0, 0, 0, 1)))
            steps = ["do turn(p)"] * (1 + (at_once and self.chance(50)))
        else:
            steps = self.turn(turn)
        turns = indented("for p in players" + " at once" * at_once, steps)
        return setup + indented(f"repeat {self.pick((1, 2, 2))} times", turns)

    def turn(self, scope):
        """It has a choice, so that every game has moves."""
        kinds = ("acts",) if scope.part else ("acts", "acts", "acts", "secretly", "at_once")
        kinds += ("meld",) if scope.part else ("meld", "claim")
        lines = self.statement(self.pick(kinds), scope)
        while self.budget > 2:
            more = self.block(scope)
            lines = more + lines if self.chance(25) and "end " not in more[-1] else lines + more
        return lines

    def parameters(self, types):
        return tuple((self.fresh("x"), type) for type in types)

    def written(self, parameters):
        return [f"{name}: {WRITTEN_TYPES[type]}" for name, type in parameters]

    def declare(self, role, scope):
        """A phase, an event or an action that this place sets off, with the rules about it."""
        kinds = ("player", "int", "card", "player", "colour", "cards", "pile")
        kinds += (self.pick(("maybe player", "maybe card")), *["space"] * self.has_places)
        types = [self.pick(kinds) for _ in range(self.pick((0, 1, 0, 1, 2)))]
        if self.lives and self.chance(15):
            types.append(self.pick(("name", "target")))
        if role == "action":
            types = types[: self.chance(40)]
        elif scope.part:
            types = ["player", *types[1:]]
        subject = Subject(role, self.fresh(role), tuple(types), len(types))
        subject.at_once = bool(scope.part)
        self.subjects.append(subject)
        names = self.parameters(types)
        around = Scope(phases=scope.phases, in_before=scope.in_before)
        if role == "action":
            self.action(subject, names, around)
        elif role == "event":
            self.declarations.append([self.event(subject, names, 30)])
        else:
            self.declarations.append(self.phase(subject, names, around))
        self.reactions(subject, around, self.pick((1, 2, 3) if role == "event" else (0, 0, 1, 2)))
        subject.finished = True
        return subject

    def phase(self, subject, names, around):
        inside = around.having(*names).but(phases=(*around.phases, subject.name))
        inside = inside.but(part=names[0][0] if subject.at_once else None)
        head = f"phase {call(subject.name, self.written(names))}{self.reacting(subject, names)}"
        return indented(head, self.block(inside))

    def action(self, subject, given, around):
        inside = around.having(("me", "player"), *given).but(part="me" if subject.at_once else None)
        parameters, uses_effect = self.written(given), False
        for _ in range(self.pick((0, 1, 1, 1, 2))):
            kinds = (*self.choosable, "cards") + ("effect",) * bool(self.weights["resolve"])
            binder, inside = self.binder(inside, kinds, steps=True)
            if inside.names[-1][1] == "card" and self.allowed("pool") and self.chance(25):
                binder = f"{inside.names[-1][0]} in {self.use('pool')}"
            elif inside.names[-1][1] == "card" and self.lives and self.chance(40):
                binder = f"{inside.names[-1][0]} in me.bench"
            parameters.append(binder)
            subject.types += (inside.names[-1][1],)
            uses_effect |= subject.types[-1] == "effect"
        body = self.resolve(inside) if uses_effect else []
        if subject.types[subject.given :][-1:] == ("card",) and self.chance(40):
            body.append(self.fill(f"move {inside.names[-1][0]} to <pile>", inside, 0))
        body += self.block(inside) if self.chance(90) else []
        head = f"action {call(subject.name, parameters)}"
        head += self.reacting(subject, [("me", "player")])
        self.declarations.append(indented(head, body) if body else [head])
        for _ in range(self.pick((0, 0, 0, 1, 1, 2, 3))):
            self.rule(lambda scope: self.requirement(subject, scope))
        if self.chance(15):
            self.game_rule([f"{subject.name} is allowed once per {self.some_phase(around).name}"])

    def value(self):
        scope = Scope(values=len(self.values), effects=False)
        result = self.pick(("int",) * 8 + ("bool", "player", "players", "cards", "colour"))
        types = self.pick((("player",), (), ("player",), ("card",), ("player", "colour"), None))
        value = Subject("value", self.fresh("value"), types or (), result=result)
        if types is None:
            value.types = (self.pick(tuple(CHARTS)),)
        names = self.parameters(value.types)
        scope = scope.having(*names)
        head = f"{call(value.name, self.written(names))}: {WRITTEN_TYPES[result]}"
        if result == "int" and self.dares():
            head = head.removesuffix("int") + "-1 to 6"
        if types is None:
            keys = CHARTS[value.types[0]][self.dares() :]
            rows = [f"{key}: {self.expression(result, scope, 0)}" for key in keys]
            self.declarations.append(indented(f"chart {head}", rows))
        elif self.chance(30):
            shown = "shown " * self.chance(60)
            self.declarations.append(
                indented(f"{shown}value {head}", self.value_block(result, scope))
            )
        else:
            shown = "shown " * self.chance(60)
            self.declarations.append([f"{shown}value {head} = {self.expression(result, scope, 1)}"])
        self.values.append(value)
        for _ in range(self.pick((1, 0, 2, 3))):
            self.rule(lambda scope: self.change(value, scope))

    def about(self, subject, scope):
        """The start of a clause, and the scope inside it."""
        names = self.parameters(subject.types)
        if subject.role == "action":
            scope = scope.having(("me", "player"))
        if subject.at_once:
            scope = scope.but(part="me" if subject.role == "action" else names[0][0])
        return call(subject.name, [name for name, _ in names]), scope.having(*names)

    def change(self, value, scope):
        head, scope = self.about(value, scope.but(values=self.values.index(value), effects=False))
        how = self.pick(CHANGES) if value.result == "int" else "is"
        amount = self.expression("digit" if "multiplied" in how else value.result, scope, 1)
        return [f"{head} {how} {amount}{self.test(scope, 65)}"]

    def bound(self, scope):
        name, types = self.pick([pair for pair in BOUNDED if self.allowed(pair[0])])
        head, scope = self.about(Subject("field", name, types), scope)
        if name != "wear":
            self.use(name)
        amount = self.expression("int", scope, 1)
        return [f"{head} is at {self.pick(('most', 'least'))} {amount}{self.test(scope, 30)}"]

    def requirement(self, action, scope):
        head, scope = self.about(action, scope)
        line = f"{head} requires {self.expression('bool', scope, 1)}"
        if self.chance(35):
            return [f"{line} if able{self.test(scope, 30, 'and')}"]
        return [line + self.test(scope, 30)]

    def reaction(self, subject, scope):
        timing = self.pick(("when", "before"))
        head, scope = self.about(subject, scope)
        scope = scope.but(in_before=scope.in_before or timing == "before")
        return indented(f"{timing} {head}{self.test(scope, 45)}", self.block(scope, 2))

    def reactions(self, subject, around, count):
        for _ in range(count):
            self.rule(lambda scope: self.reaction(subject, around.having(*scope.names)))

    def lasting_clause(self, scope):
        if self.values and self.chance(60):
            return self.change(self.pick(self.values), scope)
        subject = self.pick(self.subjects[::-1])
        if subject.role == "action" and not subject.finished:
            subject = self.subjects[0]
        if subject.role == "action" and self.chance(40):
            return self.requirement(subject, scope)
        if subject.name == "main" and self.chance(70):
            return self.bound(scope)
        return self.reaction(subject, scope)

    def rule(self, clauses, on_card=False):
        """Gives clauses a home: a rule of the game, a card's own rule or an ability."""
        home = self.pick(("card", "ability") if on_card else ("game", "card", "card", "ability"))
        if home == "game":
            return self.game_rule(clauses(Scope()))
        face = self.pick(self.faces)
        this = ("this", "box" if face in BOXES and home == "card" else "card")
        scope = Scope().having(this, ("owner", "player"))
        if home == "card":
            written = clauses(scope)
            return self.card_rules[face].extend(written)
        name, parameter = self.fresh("ability"), self.fresh("x")
        type = self.pick(("int", "int", "colour", "bool"))
        written = clauses(scope.having((parameter, type)))
        head = f'ability {name}({parameter}: {WRITTEN_TYPES[type]}) ""{self.order(15)}'
        self.declarations.append(indented(head, written))
        self.gainable.append((name, type))
        for user in [face, *[self.pick(TOOLS + BOXES)] * self.chance(40)]:
            self.abilities[user].append(f"{name}({self.pick(ARGUMENTS[type])})")
        return None

    def game_rule(self, clauses):
        name = self.fresh("rule")
        self.declarations.append(indented(f'rule {name} ""{self.order(20)}', clauses))
        self.rules.append(name)

    def order(self, percent):
        if self.rules and self.chance(percent):
            return f" {self.pick(('before', 'after'))} {self.pick(self.rules)}"
        return ""

    def give_effects(self, scope):
        def effect(own):
            own = own.but(phases=scope.phases, in_before=scope.in_before, quiet=True)
            own = own.but(part="owner" if scope.part else None, nesting=2)
            label = f" {self.fresh('label')}" if self.chance(40) else ""
            self.labels += label.split()
            once = f" once per {self.some_phase(scope).name}" if self.chance(35) else ""
            once += " for owner" * bool(once and self.lives and self.chance(40))
            # `effects(…)` of a card on the table has no owner to test.
            tested = own if self.dares() else own.but(names=(own.names[0], *own.names[2:]))
            return indented(f"effect{label}{once}{self.test(tested, 30)}", self.block(own, 2))

        if "effects" not in self.fields:
            self.fields["effects"] = (None, None)
            for _ in range(self.pick((2, 3, 4))):
                self.rule(effect, on_card=True)

    def invariant(self):
        subject = self.pick(self.subjects)
        head, scope = self.about(subject, Scope())
        moment = self.pick(("", " at end", f" before {head}", f" when {head}"))
        scope = scope if head in moment else Scope()
        test = self.fill(self.pick(("<bool> or <bool> or <bool>", "<int> < 9")), scope, 1)
        if moment == " at end":
            test = f"count(winners) < 3 or {test}"
        self.declarations.append(indented(f'invariant "It holds."{moment}', [test]))

    def variant(self):
        lines, phases = [], [one for one in self.subjects[1:] if one.role == "phase"]
        if self.rules and self.chance(40):
            lines.append(f"drop rule {self.rules[-1]}")
        if phases and self.chance(60):
            phase = self.pick(phases)
            head, *body = self.phase(phase, self.parameters(phase.types), Scope(quiet=True))
            lines += [f"replace {head}", *body]
        lines += indented(f'rule {self.fresh("rule")} ""', self.lasting_clause(Scope(quiet=True)))
        self.declarations.append(indented("variant other", lines))
        return ("other",) * self.chance(85)

    def in_play(self, owned):
        """Without `for`, the cards of a pile that nobody owns cannot read `owner`."""
        scope = STATELESS.having(("this", "card"))
        whom = "" if owned or self.dares() else " for players"
        if self.chance(20):
            whom = f" for {self.expression('players', scope, 1)}"
        return f"in play{whom}{self.test(scope, 15)}"

    def table(self, faces, more):
        """`more` has further columns, each with what it holds for the faces that have anything."""
        rows = [",".join(("name,copies,abilities,size,colour", *more))]
        for face in faces:
            if "sharp" in self.fields and self.chance(40):
                self.abilities[face].append("sharp")
            copies = (
                1 if face in LATE_TOOLS else self.pick((1, 1, 2, 3) if self.lives else (1, 1, 2))
            )
            cells = (
                face,
                copies,
                "; ".join(self.abilities[face]),
                self.below(4),
                self.pick(COLOURS),
            )
            rows.append(",".join(map(str, (*cells, *(one.get(face, "") for one in more.values())))))
        return "\n".join(rows) + "\n"

    def sources(self, kind, file):
        others = ("@deck", "@shelf", "@pool", "each player's @hand")
        places = ["each player's bench", *filter(self.allowed, others)]
        places += ["rack"] * (kind == "Tool" and "rack" in self.fields)
        places += ["pool"] * ("pool" in self.fields)
        extras = ("",) * 12 + (" where this.size < count(players)", " copies 1 + @level mod 2") * 2
        lines = []
        for place in dict.fromkeys((places[0], self.pick(places[::-1]))[self.chance(10) :]):
            extra = self.pick(extras + (" copies 12",) * (kind == "Tool" and place == "@pool") * 4)
            lines.append(self.fill(f'cards {kind} from "{file}" into {place}{extra}', STATELESS))
        return lines

    def decks(self, files):
        for name in ("first.txt", "second.txt"):
            faces = dict.fromkeys(self.pick(TOOLS + BOXES) for _ in range(2))
            files[name] = "".join(f"{self.pick((1, 2))} {face}\n" for face in faces)
        lines = [f"brought into {self.use('hand')}", 'list "first.txt"', 'list "second.txt"']
        rule = ["decks require count(c in brought where c.name == x.name) < 3 for x in brought"]
        return indented("decks", lines) + indented('rule few ""', rule)

    def kinds(self):
        shared = ["size: int", "colour: Colour", *["wear: int = 0"] * self.allowed("wear")]
        box = []
        if self.allowed("inside"):
            sight = self.pick(("all", "all", "all", "nobody", "owner"))
            in_play = f", {self.in_play(owned=self.chance(50))}" if self.chance(85) else ""
            box.append(f"inside: pile of Card, seen by {sight}{in_play}")
            box[0] += ", face down seen by nobody" * (self.lives and self.chance(30))
        tool = ["edge: int", *["back: maybe name of Tool, other side"] * self.lives]
        shared += [line for home, line in self.fields.values() if home == "card"]
        return indented("card Tool", shared + tool) + indented("card Box", shared + box)

    def files(self):
        files, columns = {}, {"edge": dict.fromkeys(TOOLS + LATE_TOOLS, 2)}
        homes = {"table": [], "player": [f"bench: pile of Card, {self.in_play(owned=True)}"]}
        rest = self.sources("Tool", "tools.csv") + self.sources("Box", "boxes.csv")
        rest += self.decks(files) if self.chance(10) else []
        for pile, percent in (
            ("shelf", 90),
            ("hand", 15),
            ("row", 50),
            ("racks", 30),
            ("board", 50),
        ):
            if pile in self.fields and self.chance(percent):
                home, line = self.fields[pile]
                self.fields[pile] = home, f"{line}, {self.in_play(owned=home == 'player')}"
        if self.lives:
            rest.append('cards Tool from "tokens.csv"')
            columns["back"] = {"Awl": "Bit"}
            homes["player"][0] += self.manner()
            for pile in ("traps", "pool", "hand", "shelf", "row", "board"):
                if pile in self.fields:
                    home, line = self.fields[pile]
                    if pile == "traps":
                        line += self.pick((", in play if this is face up", "", ", in play"))
                    self.fields[pile] = home, line + self.manner(hides=pile != "traps")
        kinds = self.kinds()
        files["tools.csv"] = self.table(TOOLS + LATE_TOOLS[1:] * self.lives, columns)
        files["boxes.csv"] = self.table(BOXES, {})
        if self.lives:
            files["tokens.csv"] = self.table(LATE_TOOLS[:1], columns)
        lines = ["rulec 1", 'game "Generated":', "    players 2 to 4"]
        lines += [f"enum Colour: {', '.join(COLOURS)}", *kinds]
        for home, line in self.fields.values():
            if home not in (None, "card"):
                homes.get(home, rest).append(line)
        lines += [line for home in homes if homes[home] for line in indented(home, homes[home])]
        lines += rest + [line for declaration in self.declarations for line in declaration]
        for face, clauses in self.card_rules.items():
            lines += indented(f'card "{face}" ""{self.order(10)}', clauses)
        return {MAIN: "\n".join(lines) + "\n", **files}
