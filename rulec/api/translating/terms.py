"""Every name and sentence of a ruleset that a player can be shown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from gettext import NullTranslations
from typing import NamedTuple, Protocol

from rulec.api.description import description
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.files import Files
from rulec_dsl.model.labels import label
from rulec_dsl.model.walking import children, game_code, innermost, walk
from rulec_dsl.speech import ENGLISH, speaking
from rulec_dsl.words import spaced

# A card called `QS` is the same in every language.
_CODE = re.compile(r"[A-Z0-9]{1,3}")
_GAP = re.compile(r"\{[^{}]*\}")


class Term(NamedTuple):
    """`about` tells a translator what it is."""

    text: str
    about: str
    span: Span | None = None


class Declared(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def sentence(self) -> str: ...
    @property
    def span(self) -> Span: ...


def terms_of(model: m.Model, files: Files) -> list[Term]:
    """In an order that suits a translator: names, and then sentences. A text may come twice."""
    with speaking(ENGLISH):
        found = [*_names(model), *_cards(model), *_sentences(model), *_wordings(model)]
        found += [term for one in game_code(model) for term in _in_code(one)]
        known = {term.text for term in found}
    rest = (text for text in _described(model, files) if text not in known)
    nodes = walk(*game_code(model))
    places = {
        spaced(one.local.name): one.local.span for one in nodes if isinstance(one, m.LocalRead)
    }
    found += [
        Term(text, "A name in the rules that the rulebook uses.", places.get(text)) for text in rest
    ]
    codes = set(filter(_CODE.fullmatch, model.faces))
    return [term for term in found if term.text not in codes and _has_words(term.text)]


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, _GAP.sub("", text)))


def _holders(model: m.Model) -> Iterator[tuple[str, str, m.Field]]:
    yield from (("table", "the table", field) for field in model.table.values())
    yield from (("player", "each player", field) for field in model.player.values())
    for kind in model.kinds.values():
        yield from ((kind.name, f"a {kind.name}", field) for field in kind.fields.values())


def _declared(model: m.Model) -> Iterator[tuple[str, Declared]]:
    groups: dict[str, Iterable[Declared]] = {
        "kind of card": model.kinds.values(),
        "enum": model.enums.values(),
        "option": model.options.values(),
        "phase": model.phases.values(),
        "action": model.actions.values(),
        "event": model.events.values(),
        "value": model.values.values(),
        "rule": [rule for rule in model.rules.values() if rule.origin == "game"],
        "ability": [rule for rule in model.rules.values() if rule.origin == "ability"],
        "strategy": model.strategies.values(),
    }
    return ((sort, one) for sort, group in groups.items() for one in group)


def _names(model: m.Model) -> Iterator[Term]:
    def name(name: str, what: str, span: Span | None, owner: str | None = None) -> Term:
        return Term(label(model, name, owner), f"The name of {what}.", span)

    yield Term(model.title, "The game's title.", model.span)
    for enum in model.enums.values():
        yield from (name(one, f"a member of `{enum.name}`", enum.span) for one in enum.members)
    for owner, words, field in _holders(model):
        sort = "pile" if isinstance(field.type, m.PileType) else "field"
        yield name(field.name, f"the {sort} `{field.name}` of {words}", field.span, owner)
        # A sentence of the log names it without its owner.
        yield name(field.name, f"the {sort} `{field.name}` of {words}", field.span)
    for sort, one in _declared(model):
        yield name(one.name, f"the {sort} `{one.name}`", one.span)
    for action in model.actions.values():
        for pick in action.chosen:
            yield name(pick.local.name, f"what `{action.name}` picks", action.span)
    yield from (name(one, f"the variant `{one}`", None) for one in model.variants)
    yield from (name(one.name, "a section of a deck list", None) for one in model.deck_sections)
    yield from (name(one.name, "a deck list", one.span) for one in model.deck_lists)
    yield from (Term(one.label, "A label.") for one in model.looks.values() if one.label)


def _cards(model: m.Model) -> Iterator[Term]:
    for face in model.faces.values():
        yield Term(face.name, f"The name of a {face.kind}.", face.span)
        about = f"The text of {face.name}."
        own = model.rules.get(face.name)
        if own and own.origin == "card":
            yield Term(own.sentence, about, own.span)
        if not face.text_is_made:
            yield Term(face.text, about, face.span)
        fields = model.kinds[face.kind].fields
        values = [(fields[name].type, value) for name, value in face.fields.items()]
        for use in face.rules:
            types = (one.type for one in model.rules[use.rule].parameters)
            values += zip(types, use.arguments, strict=True)
        for type_, value in values:
            for text in _texts(type_, value):
                yield Term(text, f"Words that are printed on {face.name}.", face.span)


def _texts(type_: m.Type, value: object) -> list[str]:
    values = value if isinstance(value, tuple) else (value,)
    return [one for one in values if isinstance(one, str) and innermost(type_) == m.TEXT]


def _sentences(model: m.Model) -> Iterator[Term]:
    yield Term(model.about, "What the game is about.", model.span)
    for _, words, field in _holders(model):
        yield Term(field.sentence or "", f"Explains `{field.name}` of {words}.", field.span)
        for text in _texts(field.type, field.default):
            yield Term(text, f"What `{field.name}` is at first.", field.span)
    for sort, one in _declared(model):
        yield Term(one.sentence, f"Explains the {sort} `{one.name}`.", one.span)
    for name, sentence in model.variants.items():
        yield Term(sentence, f"Explains the variant `{name}`.")
    for example in (one for one in model.examples if one.sentence):
        yield Term(example.title, "The title of a worked example.", example.span)
        yield Term(example.sentence, "A worked example.", example.span)


def _wordings(model: m.Model) -> Iterator[Term]:
    for line in model.wordings:
        thing = f"the {line.about} `{line.name}`" if line.name else line.about
        yield Term(line.log or "", f"The log's sentence for {thing}.")
        yield Term(line.button or "", f"The button for {thing}.")
        yield Term(line.called or "", f"What {thing} is called in a sentence.")


def _in_code(node: object, span: Span | None = None) -> Iterator[Term]:
    waiting = [(node, span)]
    while waiting:
        node, span = waiting.pop()
        span = getattr(node, "span", span)
        match node:
            case m.Tell():
                yield Term(node.message.text, "A sentence of the log.", span)
            case m.Literal():
                yield from (Term(one, "A text.", span) for one in _texts(node.type, node.value))
            case m.Choose(prompt=None) | m.ChooseMany(prompt=None):
                for local in _picked(node):
                    yield Term(spaced(local.name), "What a player is asked to choose.", span)
        if prompt := getattr(node, "prompt", None):
            yield Term(prompt.text, "What a player is asked.", span)
        waiting += ((one, span) for one in reversed(children(node)))


def _picked(choice: m.Choose | m.ChooseMany) -> list[m.Local]:
    return [choice.local if isinstance(choice, m.ChooseMany) else choice.binder.local]


class _Noting(NullTranslations):
    def __init__(self) -> None:
        super().__init__()
        self.asked: dict[str, None] = {}

    def gettext(self, message: str) -> str:
        self.asked[message] = None
        return message


def _described(model: m.Model, files: Files) -> list[str]:
    """The description puts code into words, with such of its names as it needs."""
    noting = _Noting()
    with speaking(ENGLISH._replace(terms=noting)):
        description(model, files)
    return list(noting.asked)
