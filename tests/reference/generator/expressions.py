"""Expressions of each type, from tables of forms.

In a form, `<int>` stands for any expression of that type and `@n` for a field or an option.
`<x:cards>` is a list whose items the gaps after it, or before a `for`, may read as `$x`. A form
that starts with `!` can fail, and is written only in a ruleset that takes risks. One that
starts with `+` is only for a ruleset whose cards live, and one with `*` for one that has places.
"""

import re

from tests.reference.generator.draft import BOXES, COLOURS, LATE_TOOLS, LISTS, TOOLS, Draft, call

ITEMS = {plural: item for item, plural in LISTS.items()} | {"grid": "card"}


def _forms(text):
    pairs = (line.strip().split(" ", 1) for line in text.strip().splitlines())
    return [(int(weight), form) for weight, form in pairs]


def _list_forms(item):
    forms = """
        5 ($x in <x:Ts> where <bool>)
        3 (<Ts> + <Ts>)
        2 (<Ts> - <Ts>)
        1 ($y for $g in take(3, runs($x in <x:Ts> by <int>)) for $y in $g)
        1 ($y for $g in take(3, runs($x in <x:Ts> by <key>, <int>)) for $y in $g)
        1 ($y for $g in subsets(take(3, <Ts>), <ints>) for $y in $g)
        2 take(<small>, <Ts>)
        2 reversed(<Ts>)
        1 distinct(<Ts>)
        1 ends(<Ts>)
        1 sole(<Ts>)
        1 sorted($x in <x:Ts> by <key>)
        1 sorted($x in <x:Ts> where <bool> by <key>, <key>)
        1 highest($x in <x:Ts> by <key>)
        1 lowest($x in <x:Ts> where <bool> by <key>, <key>)
        1 ($y for $x in <x:Ts> for $y in neighbours($x, <same>))
        1 ($y for $g in groups($x in <x:Ts> by <key>) for $y in take(1, reversed($g)))
        1 last(subsets(take(3, <Ts>)))
        1 ($y for $g in subsets(take(3, <Ts>), <small>) for $y in take(1, $g))
        1 (if <bool> then <Ts> else <Ts>)
    """
    return _forms(forms.replace("Ts", LISTS[item]))


LEAVES = {
    "int": "6 <digit>\n 3 @n\n 1 @dial\n 1 @level\n 3 <player>.@coins\n 2 count(<pile>)",
    "bool": "2 @flag\n 2 <player>.@ready\n 1 true\n 1 false\n 1 @fast\n 4 (<int> < <int>)",
    "colour": "3 <member>\n 2 @trump\n 1 @tint",
    "player": "2 player 1\n 2 player 2\n 1 @leader",
    "card": "1 first(<pile> + player 1.bench + player 2.bench)",
    "pile": """6 <player>.bench\n 4 @pool\n 3 @deck\n 4 <player>.@hand\n 2 @shelf
        1 <player>.@brow\n 1 !@rack\n 4 +<player>.@traps
        3 *@row[3]\n 3 *@row[2 + <digit> mod 3]\n 3 *<player>.@racks[<member>]
        1 *!@row[@n]""",
    "piles": "2 [<pile>, <pile>]\n 3 *@row\n 2 *<player>.@racks\n 2 *([<pile>] + @row)",
    "grid": "2 @board\n 2 @land\n 1 <player>.@plot",
    "space": "2 space(1, 1)\n 2 space(<digit>, <digit>)\n 1 (@spot otherwise space(2, 1))",
    "spaces": "2 take(5, spaces(<grid>))\n 2 take(5, free_spaces(<grid>))\n 1 @route",
    "sets": """3 subsets(take(4, <cards>), 1 to 2)\n 2 subsets(take(3, <cards>))
        2 subsets(take(5, <pile>), 2)\n 2 take(9, runs($x in <x:cards> by $x.size))
        2 groups($x in <x:cards> by $x.colour)\n 1 [<cards>, reversed(<cards>)]
        2 *connected($x in <x:grid> by $x.size mod 2)""",
    "ints": "2 (1 to 3)\n 1 [<int>, <int>]\n 1 @numbers",
    "bools": "1 [true, false]",
    "colours": "3 Colour\n 1 [<colour>, <colour>]",
    "players": "5 players\n 2 @queue\n 1 [<player>]",
    "cards": "12 <pile>\n 1 @noted\n 1 @rack\n 5 *<grid>",
    "effects": "1 effects(<pile>)",
    "maybe player": "1 @champion",
    "maybe card": "3 @marked\n 1 <player>.@pet",
    "name": '3 "<tool>"\n 1 @wish',
    "names": '1 names(Tool)\n 1 ["<tool>", "<tool>"]\n 1 ($x in names(Tool) where $x.size > 0)',
    "targets": "2 (<cards> + <players>)\n 1 (players + <cards>)",
    "target": "1 <card>\n 1 <player>",
    "any": "1 <cards>\n 1 <players>\n 1 <ints>",
    "key": "5 <int>\n 1 <bool>\n 1 <colour>\n 1 <player>\n 1 [<int>, <int>]",
    "amount": "3 <int>\n 2 count(<any>)\n 1 sum(<ints>)\n 1 (count(<any>) <sign> <int>)",
    "small": "1 1\n 1 2\n 1 min(<int>, 3)",
}
BRANCHES = {
    "int": """
        4 (<int> + <int>)
        2 (<int> - <int>)
        2 (<int> * <digit>)
        1 (-<int>)
        2 (<int> mod 3)
        1 (<int> / 2 rounded down)
        1 (<int> / (abs(<int>) + 1) rounded up)
        1 (<int> mod (-1 - abs(<int>)))
        2 !(<int> / <int> rounded down)
        1 !(<int> mod <int>)
        4 count(<any>)
        2 sum(<ints>)
        2 sum(<int> for $x in <x:any>)
        1 min(<int>, <int>)
        1 max(<ints> + [<digit>])
        1 !min(<ints>)
        1 first(<ints> + [0])
        1 last([0] + <ints>)
        1 !<ints>[<int>]
        1 (<ints> + [1, 2])[2]
        1 position(<player>, players)
        1 !position(<card>, <cards>)
        1 distance(<colour>, <colour>, Colour)
        1 !distance(<int>, <int>, <ints>)
        2 (if <bool> then <int> else <int>)
        2 <player>.number
        1 <player>.score
        1 (@bid otherwise <int>)
        1 <player>.@lives
        1 @stock[<colour>]
        1 <player>[<spread>]
        2 <card>.size
        1 <card>.wear
        1 <card>.@paint[<colour>]
        1 max(<int>, <int>, <int>)
        1 abs(<int>)
        1 (<int> * <int>)
        1 sum($x.edge for $x in <x:cards> where $x is Tool)
        2 +@wish.size
        2 +sum($x.size for $x in names(Card))
        1 *@tally[<int> mod 3 - 1]
        2 *<space>.x
        2 *<space>.y
        2 *count(lines(<grid>, <small>))
        1 count(groups($x in <x:cards> by $x.name))
    """,
    "bool": """
        3 (<int> <order> <int>)
        2 (<int> == <int>)
        3 (<player> == <player>)
        1 (<player> != <player>)
        1 (<colour> <order> <colour>)
        1 (<colour> == <colour>)
        3 !(<int> mod <int> == 0)
        1 !(first(<cards>).size > <int>)
        1 <card>.@tapped
        1 <player>.@seen[<colour>]
        1 (<card> == <card>)
        1 (<ints> == <ints>)
        2 (<ints> <order> <ints>)
        2 *(<space> == <space>)
        2 *(<space> in <spaces>)
        1 (<cards> != <cards>)
        2 (<bool> and <bool>)
        2 (<bool> or <bool>)
        1 (not <bool>)
        1 (<int> in <ints>)
        1 (<player> not in <players>)
        1 (<card> in <cards>)
        2 (<any> is empty)
        1 (<any> is not empty)
        2 any(<bool> for $x in <x:any>)
        2 all(<bool> for $x in <x:any>)
        1 any($x in <x:any> where <bool>)
        1 all(<bools>)
        1 (<card> is <kind>)
        1 (<card> is "<face>")
        1 (<card>.name != "<face>")
        1 (<maybe card> is <kind>)
        1 (<maybe card> is not "<face>")
        1 (<maybe card> is nothing)
        1 (<maybe player> == <player>)
        1 (<maybe player> in <players>)
        1 (<maybe card> == <maybe card>)
        1 (<card>.name == <card>.name)
        3 +(<card> has <ability>)
        3 +(<card> is face up)
        2 +<card>.token
        1 +(<card>.name == @wish)
        1 +(@aim is Player)
        1 +(@aim == <player>)
        1 +(@aim == <card>)
        1 +(@aim is Tool and aim.edge > <int>)
        1 (@bid == <int>)
        1 (@champion is not nothing and champion.@coins > <int>)
        1 (@marked is not Tool or marked.edge > <int>)
    """,
    "colour": """
        2 <card>.colour
        1 max(<colour>, <colour>)
        1 first(<colours> + [red])
        1 (if <bool> then <colour> else <colour>)
    """,
    "player": """
        3 <player>.left
        2 <player>.right
        2 (<maybe player> otherwise <player>)
        1 first(<players> + players)
        1 !last(<players>)
        3 +(<card>.first_owner otherwise <player>)
        1 +!<card>.first_owner
        1 (if <bool> then <player> else <player>)
    """,
    "card": """
        2 (<maybe card> otherwise <card>)
        1 last([<card>] + <cards>)
        3 !first(<cards>)
        1 (if <bool> then <card> else <card>)
    """,
    "pile": "6 <leaf pile>\n 1 (if <bool> then <pile> else <pile>)",
    "ints": """
        4 (<int> for $x in <x:any>)
        2 (<int> for $x in <x:any> where <bool>)
        1 (<int> for $x in <x:players> for $y in <y:any>)
        3 ((<int> mod 3) to <small>)
        3 (1 to count(<any>))
        1 (0 to @dial)
        1 sorted(<ints>)
        1 max(<ints>, <ints>)
        1 min(subsets(take(2, <ints>)) + [<ints>])
    """,
    "bools": "1 [<bool>, <bool>]\n 1 (<bool> for $x in <x:any>)",
    "colours": "3 ($x.colour for $x in <x:cards>)",
    "players": """
        5 clockwise(<player>)
        5 others(<player>)
        2 (<player> for $x in <x:any>)
    """,
    "cards": """
        6 ($y for $x in <x:cards> where $x is Box for $y in $x.inside)
        2 ($y for $x in <x:players> for $y in <y:cards>)
        2 ($x in <x:cards> where $x is <kind>)
        1 [<card>]
        4 *($y for $g in connected($x in <x:grid> by <key>) for $y in reversed($g))
        2 *($y for $g in connected($x in <x:grid> where <bool>) for $y in take(1, $g))
        3 *($y for $x in @board for $y in neighbours($x, board))
        3 *($y for $x in @land for $y in around($x, land))
        1 *!around(<card>, <grid>)
    """,
    "space": """
        3 (<card>.place otherwise <space>)
        1 !<card>.place
        2 first(<spaces> + [space(0, 0)])
        2 space(<int> mod 4, <int> mod 3)
    """,
    "spaces": """
        3 neighbours(<space>, <grid>)
        3 around(<space>, <grid>)
        2 ($y for $g in rows(<grid>) for $y in take(2, $g))
        2 ($y for $g in columns(<grid>) for $y in take(2, $g))
        3 ($y for $g in take(4, reversed(lines(<grid>, <small>))) for $y in $g)
        2 ($x.place for $x in <x:grid>)
    """,
    "effects": "12 effects(<cards>)",
    "maybe player": "3 <card>.owner\n 1 (if <bool> then <player> else nothing)",
    "maybe card": """3 <card>.holder\n 1 <card>.@friend\n 1 (if <bool> then <card> else nothing)
        6 *<grid>[<space>]""",
}
WORDS = {
    "digit": ("1", "2", "0", "3", "5", "(-1)"),
    "member": COLOURS,
    "order": ("<", "<=", ">", ">="),
    "sign": ("+", "-", "*"),
    "kind": ("Tool", "Box"),
    "face": TOOLS + BOXES,
    "tool": TOOLS + LATE_TOOLS,
    "side": ("up", "down"),
}
# What a name of each type can be read as, so that the names in reach are read often.
READINGS = {
    "int": {"card": ("{}.size", "{}.wear"), "player": ("{}.number",), "effect": ("{}.card.size",)},
    "bool": {"int": ("({} > 1)", "({} mod 2 == 0)"), "card": ("({}.size > 1)", "({} is Tool)")},
    "colour": {"card": ("{}.colour",)},
    "card": {"box": ("{}",), "effect": ("{}.card",)},
    "pile": {"box": ("{}.inside",)},
}
READINGS["int"] |= {"box": ("count({}.inside)",), "colour": ("position({}, Colour)",)}
READINGS["bool"] |= {"colour": ("({} != red)",), "name": ('({} == "Saw")',)}
READINGS["bool"] |= {"target": ("({} is Player)", "({} is Box)")}
READINGS["int"] |= {
    "space": ("{}.x", "{}.y"),
    "cards": ("count({})",),
    "name": ("{}.size",),
    "target": ("(if {0} is Player then {0}.number else {0}.size)",),
}

_LEAVES = {type: _forms(text) for type, text in LEAVES.items()}
_BRANCHES = {type: _forms(text) for type, text in BRANCHES.items()}
for _item in ("int", "colour", "player", "card", "effect", "space"):
    _BRANCHES[LISTS[_item]] += _list_forms(_item)
_GAP = re.compile(r"<(?:(\w):)?([a-z][a-z ]*)>")
_FIELD, _NAME = re.compile(r"@(\w+)"), re.compile(r"\$(\w)")


class ExpressionWriter(Draft):
    def expression(self, type, scope, depth=2):
        if type in WORDS:
            return self.pick(WORDS[type])
        if type == "ability":
            return self.some_ability()[0]
        if type in ("name", "target") and scope.named(type) and self.chance(65):
            return self.pick(scope.named(type))
        if type == "spread":
            self.use("Colour")
            return self.expression("colour", scope, 0)
        if type.startswith("leaf "):
            type, depth = type.removeprefix("leaf "), 0
        if type not in _BRANCHES:
            return self.fill(self.form(_LEAVES[type]), scope, depth)
        if type == "bool" and self.chance(30) and (sameness := self.sameness(scope)):
            return sameness
        values = [value for value in self.values[: scope.values] if value.result == type]
        if depth and values and self.chance(30):
            return self.read(self.pick(values), scope)
        if depth and self.chance(55):
            return self.fill(self.form(_BRANCHES[type]), scope, depth - 1 + self.chance(self.depth))
        names = scope.named(type) + [
            reading.format(name)
            for name, own in scope.names[-3:]
            for reading in READINGS.get(type, {}).get(own, ())
            if self.allowed(reading)
        ]
        if names and self.chance(95 if type == "card" else 65):
            return self.pick(names[::-1])
        return self.fill(self.form(_LEAVES[type]), scope, 0)

    def some_ability(self):
        self.fields["sharp"] = ("ability", 'ability sharp "A keyword."')
        return self.pick([*self.gainable[::-1], ("sharp", None)])

    def form(self, forms):
        has = {"+": self.lives, "*": self.has_places}
        forms = [
            (weight, form.lstrip("+*"))
            for weight, form in forms
            if self.allowed(form) and has.get(form[0], True)
        ]
        form = self.weighted(forms)
        if form[0] != "!":
            return form
        return form[1:] if self.chance(self.risk * 3) else forms[0][1]

    def fill(self, form, scope, depth=2):
        form = _FIELD.sub(lambda found: self.use(found[1]), form)
        fresh = {letter: self.fresh("x") for letter in dict.fromkeys(_NAME.findall(form))}
        form = _NAME.sub(lambda found: fresh[found[1]], form)
        sources = {}
        for letter, type in _GAP.findall(form):
            if letter:
                type = self.pick(("cards", "players", "ints")) if type == "any" else type
                sources[letter] = self.expression(type, scope, depth)
                scope = scope.having((fresh[letter], ITEMS[type]))

        def gap(found):
            letter, type = found.groups()
            if letter or type == "same":
                return sources[letter or "x"]
            return self.expression(type, scope, depth)

        return _GAP.sub(gap, form)

    def sameness(self, scope):
        """Rules most often ask whether two names are one player, or one card."""
        players, cards = ("player", "maybe player"), ("card", "box", "maybe card")
        names = scope.named(*self.pick((players, cards)))
        if len(names) < 2:
            names = scope.named(*players)
        if len(names) > 1:
            one = self.pick(names[::-1])
            other = self.pick([name for name in names if name != one])
            return f"({one} {self.pick(('==', '==', '!='))} {other})"
        return None

    def read(self, value, scope):
        return call(value.name, [self.expression(type, scope, 0) for type in value.types])

    def test(self, scope, percent, word="if"):
        """A test that may be left out, with the word that leads it."""
        if not self.chance(percent):
            return ""
        sameness = self.sameness(scope) if word == "if" and self.chance(40) else None
        return f" {word} {sameness or self.expression('bool', scope, 1)}"

    def binder(self, scope, types, where=25, steps=False):
        """Its text, and the scope with its name."""
        type, name = self.pick(types), self.fresh("x")
        if type == "int" and self.chance(40):
            # The interpreter must work out beforehand which numbers a choice can offer.
            forms = ("[<amount>]", "take(3, reversed(0 to min(<amount>, 50)))", "[<amount>, 1]")
            forms += ("<small> to 7 by (1 + <int> mod 3)",) * steps
            source = self.fill(self.pick(forms), scope, 2)
        else:
            source = self.expression(LISTS[type], scope, self.pick((0, 1, 0, 1, 2)))
        inner = scope.having((name, type))
        if type == "card" and self.chance(20):
            return f"{name} in {source} where {name} is Box", scope.having((name, "box"))
        return f"{name} in {source}{self.test(inner, where, 'where')}", inner
