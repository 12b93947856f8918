"""Static types: all that the code for an operation depends on, read from annotations."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import cache, reduce
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from attrs import define

from rulec_interpreter.runtime.move import Move


class Untranslatable(Exception):
    """Code outside the subset. It is a fault of rulec's own."""


class Form(Enum):
    NUMBER = auto()
    TRUTH = auto()
    REAL = auto()
    WORD = auto()  # a text, or a number that may be nothing
    NOTHING = auto()
    MOVE = auto()
    ANY = auto()
    LIST = auto()
    TUPLE = auto()
    ROW = auto()  # a tuple of a fixed length, whose items are sure to follow its header
    DICT = auto()
    SET = auto()
    OBJECT = auto()
    FUNCTION = auto()


@define(eq=False)
class Kind:
    """`parts` are its items, its keys and values, or its result. `classes` may hold a `TypeVar`."""

    form: Form
    parts: tuple[Kind, ...] = ()
    classes: tuple[Any, ...] = ()

    @property
    def item(self) -> Kind:
        """What going through it gives."""
        if self.form is Form.ROW and self.parts:
            return reduce(joined, self.parts)
        return self.parts[0] if self.parts else ANY

    @property
    def signature(self) -> object:
        if not self.parts and not self.classes:
            return self
        return self.form, self.classes, *[part.signature for part in self.parts]

    @property
    def is_plain(self) -> bool:
        """Whether two are equal only if their words are."""
        return self.form in _PLAIN

    @property
    def is_sequence(self) -> bool:
        return self.form in (Form.LIST, Form.TUPLE, Form.ROW)

    @property
    def is_keyed(self) -> bool:
        return self.form in (Form.DICT, Form.SET)

    @property
    def can_change(self) -> bool:
        changes = self.form in (Form.LIST, Form.DICT, Form.SET, Form.OBJECT)
        return changes or any(part.can_change for part in self.parts)

    @property
    def has_reals(self) -> bool:
        return self.form is Form.REAL or any(part.has_reals for part in self.parts)


_PLAIN = (Form.NUMBER, Form.TRUTH, Form.WORD, Form.NOTHING, Form.OBJECT, Form.FUNCTION)
NUMBER, TRUTH, REAL, WORD = map(Kind, (Form.NUMBER, Form.TRUTH, Form.REAL, Form.WORD))
NOTHING, MOVE, ANY = map(Kind, (Form.NOTHING, Form.MOVE, Form.ANY))
TEXT = Kind(Form.WORD)
# The items of a container that is still empty. The first to be put in settles them.
UNSETTLED = Kind(Form.ANY)
_NUMBERS = Kind(Form.TUPLE, (NUMBER,))
_SIMPLE = {int: NUMBER, bool: TRUTH, float: REAL, str: TEXT, NoneType: NOTHING, Move: MOVE}
_SIMPLE |= {Any: ANY, object: ANY, bytes: _NUMBERS, range: _NUMBERS}
_CONTAINERS = {list: Form.LIST, Sequence: Form.LIST, dict: Form.DICT, Mapping: Form.DICT}
_CONTAINERS |= {set: Form.SET, frozenset: Form.SET}


def list_of(item: Kind) -> Kind:
    return Kind(Form.LIST, (item,))


def joined(one: Kind, other: Kind) -> Kind:
    """What holds either."""
    if one is other or other is UNSETTLED:
        return one
    if one is UNSETTLED:
        return other
    forms = {one.form, other.form}
    if forms <= {Form.NUMBER, Form.TRUTH, Form.WORD, Form.NOTHING} and TEXT not in (one, other):
        return NUMBER if forms <= {Form.NUMBER, Form.TRUTH} else WORD
    if Form.NOTHING in forms:
        return other if one is NOTHING else one
    if Form.REAL in forms:
        return REAL
    if len(forms) == 1 and len(one.parts) == len(other.parts):
        classes = tuple(dict.fromkeys(one.classes + other.classes))
        return Kind(one.form, tuple(map(joined, one.parts, other.parts)), classes)
    if one.is_sequence and other.is_sequence:
        item = reduce(joined, one.parts + other.parts)
        return Kind(Form.LIST if Form.LIST in forms else Form.TUPLE, (item,))
    return ANY


def _kind_of(hint: Any) -> Kind:
    origin, args = get_origin(hint), get_args(hint)
    if isinstance(hint, TypeVar):
        return Kind(Form.ANY, (), (hint,))
    if origin in (Union, UnionType):
        return reduce(joined, map(kind_of, args))
    if origin is Callable:
        return Kind(Form.FUNCTION, (kind_of(args[-1] or NoneType),))
    if origin is tuple:
        form = Form.TUPLE if ... in args else Form.ROW
        return Kind(form, tuple(kind_of(one) for one in args if one is not ...))
    if origin in _CONTAINERS:
        return Kind(_CONTAINERS[origin], tuple(map(kind_of, args)))
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    if not isinstance(hint, type):
        raise Untranslatable(f"the type {hint}")
    if issubclass(hint, tuple):
        return Kind(Form.ROW, tuple(map(kind_of, hints_of(hint).values())), (hint,))
    return Kind(Form.OBJECT, (), (hint,))


kind_of: Callable[[Any], Kind] = cache(_kind_of)


def kind_of_constant(value: object) -> Kind:
    if isinstance(value, tuple | list) and not hasattr(value, "_fields"):
        item = reduce(joined, map(kind_of_constant, value), UNSETTLED)
        return Kind(Form.TUPLE, (item,))
    return NUMBER if isinstance(value, Enum) else kind_of(type(value))


hints_of = cache(get_type_hints)


def root_of(cls: type) -> type:
    """A class lies in memory as its first ancestor does."""
    return cls.__mro__[-2]


def note_variables(wanted: Kind, given: Kind, found: dict[Any, Kind]) -> None:
    if wanted.form is Form.ANY and wanted.classes:
        found.setdefault(wanted.classes[0], given)
    elif wanted.form in (Form.LIST, Form.TUPLE):
        note_variables(wanted.item, given.item, found)


def with_variables(kind: Kind, found: Mapping[Any, Kind]) -> Kind:
    if kind.form is Form.ANY:
        return found.get(kind.classes[0], ANY) if kind.classes else kind
    parts = tuple(with_variables(part, found) for part in kind.parts)
    return Kind(kind.form, parts, kind.classes) if parts else kind
