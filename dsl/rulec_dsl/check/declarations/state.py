"""Enums, kinds of card, fields and options."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import evolve

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.typing import expressions, written_types
from rulec_dsl.check.typing.context import Context, Member, Scope, sentence_of
from rulec_dsl.check.typing.types import (
    NAMED,
    PLAYERS,
    UNKNOWN,
    article,
    is_unknown,
    present,
    unranged,
    write,
)
from rulec_dsl.diagnostics import Related
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import capital

_COLUMNS = ("name", "copies", "abilities")
_COUNTED = (m.IntType, m.BoolType, m.NothingType)
_RESERVED = ("players", "me", "this", "owner")


def declare_types(ctx: Context) -> None:
    for node in ctx.program.declarations:
        if not isinstance(node, n.Enum | n.Kind):
            continue
        name, span = node.name.text, node.name.span
        if name in NAMED or name in ("Card", "table", "player", "empty"):
            message = f"`{name}` is a word of the language, so a new type cannot take that name."
            ctx.report.error("reserved-name", message, span, "Choose another name.")
        elif name in ctx.enums:
            ctx.report.duplicate(name, span, "an enum", ctx.enums[name].span)
        elif name in ctx.kinds:
            ctx.report.duplicate(name, span, "a kind of card", ctx.kinds[name])
        elif isinstance(node, n.Enum):
            _declare_enum(node, ctx)
            continue
        elif len(ctx.kinds) == limits.KINDS:
            if not ctx.program.incomplete:
                message = f"A game may have at most {limits.KINDS} kinds of card."
                help = "Cards with the same fields are rows of one kind's table."
                ctx.report.error("too-many-cards", message, span, help)
            ctx.program.incomplete = True
        else:
            ctx.kinds[name] = span
            ctx.symbols.define("kind", name, span)
            continue
        ctx.program.broken_names |= {found.text for found in n.walk(node) if type(found) is n.Name}
    ctx.every_kind = frozenset(ctx.kinds)
    for owner in ("table", "player", *ctx.kinds):
        ctx.fields[owner], ctx.spread[owner] = {}, {}


def _declare_enum(node: n.Enum, ctx: Context) -> None:
    name, members = node.name.text, dict[str, n.Name]()
    for member in node.members:
        if first := members.get(member.text):
            ctx.report.duplicate(member.text, member.span, f"a member of {name}", first.span)
            continue
        ctx.members.setdefault(member.text, []).append(Member(name, len(members)))
        ctx.symbols.define("member", member.text, member.span, m.EnumType(name), owner=name)
        members[member.text] = member
    ctx.enums[name] = m.Enum(name, tuple(members), node.name.span, None, sentence_of(node.sentence))
    ctx.symbols.define("enum", name, node.name.span)


def _written_fields(ctx: Context) -> Iterator[tuple[str, n.Field]]:
    for node in ctx.program.declarations:
        if isinstance(node, n.State):
            yield from ((node.holder, field) for field in node.fields)
        elif isinstance(node, n.Kind) and ctx.kinds.get(node.name.text) == node.name.span:
            yield from ((node.name.text, field) for field in node.fields)


def declare_fields(ctx: Context, maybe_assigned: set[str]) -> None:
    """`maybe_assigned` has the names of the fields that any statement sets, in any variant."""
    first_on_cards: dict[str, tuple[str, m.Field, n.Field]] = {}
    for owner, node in _written_fields(ctx):
        field = _field(node, owner, ctx)
        if field is None or not _is_free(field, node, owner, ctx):
            continue
        if owner in ctx.kinds:
            fixed = node.default is None and field.name not in maybe_assigned and not field.index
            is_needed = isinstance(field.type, m.NameType) and node.default is None
            is_needed |= fixed and isinstance(field.type, m.IntType | m.EnumType)
            field = evolve(field, required=is_needed)
            _check_is_not_printed(field, node, maybe_assigned, ctx)
            first = first_on_cards.setdefault(field.name, (owner, field, node))
            if not _agrees(field, node, *first, ctx):
                field = evolve(field, type=UNKNOWN)
        ctx.fields[owner][field.name] = field
        if field.spread:
            for index, member in enumerate(ctx.enums[field.name].members):
                ctx.spread[owner][member] = Member(field.name, index)
                ctx.symbols.define("field", member, field.span, field.type, owner=owner)
        else:
            ctx.symbols.define("field", field.name, field.span, field.type, owner=owner)


def _check_is_not_printed(
    field: m.Field, node: n.Field, maybe_assigned: set[str], ctx: Context
) -> None:
    if node.seen_by and field.is_secret and not field.index and field.name not in maybe_assigned:
        message = f"Nothing sets `{field.name}`, so whoever knows the card knows it too."
        help = "To hide what a card prints, keep the card face down or in a hidden pile."
        ctx.report.warn("open-secret", message, node.seen_by.span, help)


def _field(node: n.Field, owner: str, ctx: Context) -> m.Field | None:
    name, type = node.name.text, _storable(written_types.resolve(node.type, ctx), node, owner, ctx)
    index = None
    if isinstance(node.per, n.RangeType) and not node.each:
        index = _numbers(node.per, ctx)
        type = type if index else UNKNOWN
    elif isinstance(counted := node.name if node.each else node.per, n.Name):
        if counted.text in ctx.enums:
            index = counted.text
            ctx.symbols.refer("enum", index, counted.span)
        else:
            message = f"There is no enum called `{counted.text}`."
            ctx.unknown("unknown-type", message, counted, ctx.enums)
            if node.each:
                ctx.program.broken_names |= ctx.members.keys()
                ctx.program.broken_kinds.add("enum")
                return None
            type = UNKNOWN
    default = written_types.starting_value(type)
    if node.default and isinstance(type, m.PileType):
        help = "Cards start in a pile through a `cards … into` line."
        ctx.report.error("misplaced", "A pile has no starting value.", node.default.span, help)
    elif node.default:
        default = written_types.constant(node.default, type, ctx)
    if not isinstance(type, m.PileType) and type is not UNKNOWN:
        for trait, what in (
            (node.in_play, "be in play"),
            (node.face_down, "have face-down cards"),
            (node.forgets, "forget"),
        ):
            if trait:
                ctx.report.error("misplaced", f"Only a pile can {what}.", trait.span)
    if owner == "table":
        what = "pile" if isinstance(type, m.PileType) else "field"
        help = (
            f"Write `seen by all` or `seen by nobody`, or move the {what} into the `player` block."
        )
        for sight in (node.seen_by, node.face_down):
            if sight and sight.who in ("owner", "others"):
                message = f"A {what} of the table has no owner."
                ctx.report.error("misplaced", message, sight.span, help)
    return m.Field(
        name,
        type,
        default,
        node.name.span,
        index,
        node.each,
        seen_by=node.seen_by.who if node.seen_by else "all",
        face_down=node.face_down.who if node.face_down else None,
        forgets=node.forgets is not None,
        grid=_grid(node.type, ctx) if isinstance(node.type, n.GridType) else None,
        is_other_side=bool(node.other_side) and _can_be_other_side(node, type, owner, ctx),
        sentence=node.sentence.value if node.sentence else None,
    )


def _numbers(node: n.RangeType, ctx: Context) -> str | None:
    """The name of the enum that stands for them."""
    if node.low is None or node.high is None or node.high - node.low >= limits.INDEXES:
        message = f"After `per`, a range has both ends and at most {limits.INDEXES:,} numbers."
        ctx.report.error("out-of-range", message, node.span, "Write it like `per 1 to 7`.")
    elif written_types.check_range(node, ctx):
        name, members = f"{node.low} to {node.high}", map(str, range(node.low, node.high + 1))
        ctx.enums.setdefault(name, m.Enum(name, tuple(members), node.span, node.low))
        return name
    return None


def _grid(node: n.GridType, ctx: Context) -> m.Grid:
    if node.size and not all(1 <= side <= limits.GRID_SIDE for side in node.size):
        message = f"A grid's sides are 1 to {limits.GRID_SIDE} spaces long."
        ctx.report.error("out-of-range", message, node.span, "With no size, a grid grows.")
    return m.Grid(node.size)


def _can_be_other_side(node: n.Field, type: m.Type, owner: str, ctx: Context) -> bool:
    assert node.other_side
    if any(field.is_other_side for field in ctx.fields[owner].values()):
        message, help = "A card has only one other side.", "Keep one."
    elif type != m.MaybeType(m.NameType(frozenset({owner}))) and type is not UNKNOWN:
        message = "A card's other side is a row of its own kind, and a row need not name one."
        kind = owner if owner in ctx.kinds else "KIND"
        help = f"In `card {kind}:`, write `{node.name.text}: maybe name of {kind}, other side`."
    else:
        return True
    ctx.report.error("misplaced", message, node.other_side.span, help)
    return False


def _storable(type: m.Type, node: n.Field, owner: str, ctx: Context) -> m.Type:
    inner = type
    while isinstance(inner, m.ListType | m.MaybeType):
        inner = inner.item
    mended = None
    is_grid, is_pile = isinstance(node.type, n.GridType), isinstance(type, m.PileType)
    if (is_grid or (is_pile and node.per)) and (owner in ctx.kinds or (is_grid and node.per)):
        message = "A card cannot have a grid or a row of piles, and there is no row of grids."
        help = "Declare it once, in the `table` or the `player` block."
    elif (node.each or (node.per and not is_pile)) and not isinstance(type, _COUNTED):
        message = f"A counter holds numbers or truths, not {ctx.describe(type)}."
        help = "Declare a field for each member. Piles can be `per` an enum or a range too."
    elif type == m.SPACE:
        mended = f"maybe {node.type.span.text}"
        message, help = "This field has no space to start with.", f"Write `{mended}`."
    elif isinstance(type, m.NameType) and owner not in ctx.kinds and not node.default:
        mended = f"maybe {node.type.span.text}"
        message, help = "This field has no name to start with.", f"Write `{mended}`, or give one."
    elif isinstance(type, m.CardType | m.EffectType | m.TargetType):
        mended = f"maybe {node.type.span.text}"
        message = f"This field has no {'effect' if type == m.EFFECT else 'card'} to start with."
        help = f"Write `{mended}` to point at one, or `pile of …` for a place where cards lie."
    elif isinstance(inner, m.PileType) and inner is not type:
        message = "A field can be a pile, but it cannot hold one."
        help = "For a row of piles, write `pile of Card per 1 to 7`."
    else:
        return type
    ctx.report.error("bad-field-type", message, node.type.span, help, replacement=mended)
    return UNKNOWN


def _is_free(field: m.Field, node: n.Field, owner: str, ctx: Context) -> bool:
    own, spread = ctx.fields[owner], ctx.spread[owner]
    for name in (field.name, *(ctx.enums[field.name].members if field.spread else ())):
        if name in own or name in spread:
            first = own[name] if name in own else own[spread[name].enum]
            ctx.report.duplicate(name, field.span, "a field", first.span)
        elif owner in ctx.kinds and name in _COLUMNS:
            message = f"Every card table has the column `{name}`, so a field cannot take that name."
            ctx.report.error(
                "reserved-name", message, field.span, "Remove the field, or rename it."
            )
        elif (owner, name) == ("player", "score"):
            help = "Remove the field. Give points with `score 3 for p`, and read them as `p.score`."
            message = "Every player already has a `score`, which decides who wins."
            ctx.report.error("reserved-name", message, field.span, help)
            ctx.program.broken_names.add(name)
        elif owner != "table" or field.spread or is_free_global(node.name, ctx):
            continue
        if field.spread:
            ctx.program.broken_names.update(ctx.enums[field.name].members)
            ctx.program.broken_kinds.add("enum")
        return False
    return True


def is_free_global(name: n.Name, ctx: Context) -> bool:
    """Table fields, options, values and enums are all read by their name alone."""
    text = name.text
    if text in _RESERVED:
        message = f"`{text}` already has a meaning in the language."
        ctx.report.error("reserved-name", message, name.span, "Choose another name.")
    elif text in ctx.enums:
        ctx.report.duplicate(text, name.span, "an enum", ctx.enums[text].span)
    elif text in ctx.fields["table"]:
        ctx.report.duplicate(text, name.span, "a table field", ctx.fields["table"][text].span)
    elif text in ctx.options:
        ctx.report.duplicate(text, name.span, "an option", ctx.options[text].span)
    else:
        return True
    return False


def _shape(field: m.Field) -> object:
    type = unranged(present(field.type))
    is_of_kinds = isinstance(type, m.PileType | m.NameType)
    return type.__class__ if is_of_kinds else type, field.index, field.spread


def _agrees(
    field: m.Field, node: n.Field, kind: str, first: m.Field, first_node: n.Field, ctx: Context
) -> bool:
    if is_unknown(field.type) or is_unknown(first.type):
        return True
    if _shape(field) != _shape(first):
        written = write(first.type, ctx.every_kind) + (f" per {first.index}" if first.index else "")
        difference = f"is `{written}` there"
    elif field.seen_by != first.seen_by:
        difference = f"is `seen by {first.seen_by}` there"
    elif (field.face_down, field.forgets) != (first.face_down, first.forgets):
        difference = "differs from this one in `face down` or `forgets`"
    elif node.in_play != first_node.in_play:
        difference = "differs from this one in being `in play`"
    else:
        return True
    ctx.report.error(
        "field-clash",
        f"{capital(article(kind))} also has a field `{field.name}`, and it {difference}.",
        field.span,
        "Card fields of one name must be alike. Make them so, or rename one.",
        Related("The other field is here.", first.span),
    )
    return False


def declare_options(ctx: Context) -> None:
    for node in ctx.program.of(n.Option):
        name, type = node.name, written_types.resolve(node.type, ctx)
        if not isinstance(type, m.IntType | m.BoolType | m.EnumType) and type is not UNKNOWN:
            message = f"An option cannot be {ctx.describe(type)}."
            help = "Use a range such as `1 to 9`, `bool` or an enum."
            ctx.report.error("wrong-type", message, node.type.span, help)
            type = UNKNOWN
        default, sentence = (
            written_types.constant(node.default, type, ctx),
            sentence_of(node.sentence),
        )
        if is_free_global(name, ctx):
            ctx.options[name.text] = m.Option(name.text, type, default, sentence, name.span)
            ctx.symbols.define("option", name.text, name.span, type, sentence)


def check_in_play(ctx: Context) -> None:
    """Comes after values and cards, which `in play for` and `in play if` may read."""
    for owner, node in _written_fields(ctx):
        field = ctx.fields[owner].get(node.name.text)
        if not node.in_play or not field or field.span != node.name.span:
            continue
        scope = Scope(ctx)
        card = m.CardType(field.type.kinds) if isinstance(field.type, m.PileType) else UNKNOWN
        this = scope.provide("this", card, node.in_play.span)
        written = node.in_play.players
        holders = expressions.expect(written, scope, PLAYERS) if written else None
        condition = expressions.guard(node.in_play.test, scope)
        ctx.fields[owner][field.name] = evolve(field, in_play=m.InPlay(this, holders, condition))
        ctx.in_play.append(ctx.fields[owner][field.name])
