"""What "Sets, places and amounts" adds: its statements, and actions made to show them at work."""

from tests.reference.generator.draft import Scope, Subject, indented
from tests.reference.generator.living import LivingWriter

LAYINGS = (
    "move <card> to {grid} at {spot}",
    "move take(1, <cards>) to {grid} at {spot}",
    "draw 1 from <pile> to {grid} at {spot}",
    "draw 1 from <pile> to {grid} at {spot} face up",
    "move take(1, {grid}) to {grid} at {spot}",
)
RISKY_LAYINGS = (
    "move <card> to <grid> at <space>",
    "draw <small> from <pile> to <grid> at <space>",
    "move $x to <grid> at <space> for $x in <x:cards>",
    "for $x in [<pile>, <grid>]:\n    draw 1 from <pile> to $x",
    "for $x in [<grid>, <pile>]:\n    set @n to count(free_spaces($x))",
)
SURVEYS = (
    "<spaces>",
    "spaces(<grid>)",
    "($x in spaces(<grid>) where <grid>[$x] is not nothing)",
    "($y for $g in rows(<grid>) for $y in $g)",
    "($y for $g in columns(<grid>) for $y in $g)",
    "($y for $g in reversed(lines(<grid>, <small>)) for $y in $g)",
    "neighbours(<space>, <grid>)",
    "around(<space>, <grid>)",
    "($y.place for $g in connected($x in <x:grid> by $x.size mod 2) for $y in $g)",
)
USES_OF_A_SET = (
    "move {} to <pile>",
    "move {} to top of <pile>",
    "move {} to @pool",
    "set @noted to {}",
    "score sum($x.size for $x in {}) for me",
    "score sum($x.size for $x in take(1, {})) for me",
    "move take(1, {}) to <pile>",
)
LONG_RANGES = (
    "<small> to 5000",
    "<digit> to 900000000 by 7",
    "-30000 to <small> by (2 + <int> mod 3)",
    "<small> to 2001",
)


class PlacesWriter(LivingWriter):
    def lay(self, scope):
        if self.dares():
            return self.fill(self.pick(RISKY_LAYINGS), scope, 1).split("\n")
        grid, spot = self.expression("grid", scope, 0), self.fresh("x")
        forms = LAYINGS + ('create "<face>" in {grid} at {spot}',) * self.lives
        line = self.fill(self.pick(forms).format(grid=grid, spot=spot), scope, 0)
        free = self.pick(("take(3, {})", "take(2, reversed({}))")).format(f"free_spaces({grid})")
        if self.chance(50):
            return indented(f"for {spot} in {free}", [line])
        return indented(f"{self.asked(scope)} may choose {spot} in {free}", [line])

    def survey(self, scope):
        """Notes a whole list of spaces, in its order."""
        return [self.fill(f"set @route to take(12, {self.pick(SURVEYS)})", scope, 1)]

    def claim(self, scope):
        players = self.expression("players", scope, 1)
        return [f"first of {players} may: {', '.join(self.offers(scope))}"]

    def meld(self, scope):
        name, own = self.fresh("x"), Scope().having(("me", "player"))
        picks = [self.fill("$x in take(3, <cards>)", own, 0)] if self.chance(25) else []
        picks.append(self.fill(f"{name} in <sets>", own, 1))
        own = own.having((name, "cards"))
        picks[-1] += self.test(own, 20, "where")
        body = [self.fill(self.pick(USES_OF_A_SET).format(name), own, 0)]
        return self.offer(picks, ("card", "cards")[-len(picks) :], body, scope)

    def wager(self, scope):
        name, own = self.fresh("x"), Scope().having(("me", "player"))
        numbers = self.pick(LONG_RANGES)
        pick = self.fill(f"{name} in {numbers}", own, 0)
        if numbers.endswith("2001") and self.chance(30):
            pick += f" where {name} != 1000"
        body = [f"set {self.use('trail')} to trail + [{name}]"]
        return self.offer([pick], None, body, scope)

    def offer(self, picks, types, body, scope):
        """With no types, no rule reads what is picked: a large number would swamp the game."""
        name = self.fresh("action")
        self.declarations.append(indented(f"action {name}({', '.join(picks)})", body))
        if types and self.chance(30):
            self.rule(lambda own: self.requirement(Subject("action", name, types), own))
        elif not types and self.chance(40):
            self.rule(lambda own: [self.fill(f"{name} requires <bool>", own, 1)])
        return [f"{self.asked(scope)} acts: {self.with_rest([name])}"]

    def recursive_value(self):
        """Its helper reads itself, and stops unless the ruleset takes risks."""
        name, scope = self.fresh("value"), Scope(values=len(self.values), effects=False)
        if self.chance(50):
            head, inner = f"{name}_of(k: int): int", scope.having(("k", "int"))
            base = f"if k <= 0 then <int> else {name}_of(k - 1) <sign> 1 + <int>"
            start = self.pick(("<small>", "<small>", "100", "101" if self.risk else "3"))
        else:
            head, inner = f"{name}_of(k: list of int): int", scope.having(("k", "ints"))
            base = f"max([<int>] + ($x + {name}_of(k - [$x, $x + 1]) for $x in k))"
            start = "take(3, <ints>)"
        self.declarations.append([f"value {head} = {self.fill(base, inner, 0)}"])
        if self.chance(30):
            self.rule(lambda own: [f"{name}_of(k) increases by {self.pick('12')}"])
        read = self.fill(f"{name}_of({start})", scope, 0)
        self.declarations.append([f"{'shown ' * self.chance(60)}value {name}: int = {read}"])
        self.values.append(Subject("value", name, (), result="int"))

    def value_block(self, result, scope):
        lines = []
        for _ in range(self.pick((1, 2))):
            name, type = self.fresh("x"), self.pick(("int", "cards", "ints", "player", "bool"))
            lines.append(f"let {name} = {self.expression(type, scope, 1)}")
            scope = scope.having((name, type))
        return [*lines, self.expression(result, scope, 1)]
