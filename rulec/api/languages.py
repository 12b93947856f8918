"""The languages that a ruleset can be played in."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_dsl import catalogues
from rulec_dsl import model as m
from rulec_dsl.files import Files
from rulec_dsl.model.labels import label
from rulec_dsl.model.walking import all_fields
from rulec_dsl.speech import ENGLISH, Catalogue, Key, Language, language_code, speaking
from rulec_dsl.words import listed_names, spaced
from rulec_interpreter.errors import InvalidRuleset, InvalidSettings


class Languages:
    """Each is read when it is first spoken."""

    def __init__(self, model: m.Model, files: Files) -> None:
        self._model, self._files = model, files
        self._read: dict[str, Language] = {}

    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([self._model.language, *catalogues.files_by_code(self._files)]))

    def __call__(self, wanted: str | None = None) -> Language:
        code = self._model.language if wanted is None else language_code(str(wanted))
        if code not in self._read:
            own_words = catalogues.files_by_code(self._files, own_words=True)
            known = dict.fromkeys([*self.codes(), *own_words, *catalogues.shipped_codes()])
            if not code or not (code in known or code.partition("-")[0] in known):
                raise InvalidSettings(
                    f"{self._model.title} has no words in the language {wanted!r}. "
                    f"Give {listed_names(known, 'or')}, or add one with `rulec translate`."
                )
            language, problems = catalogues.language(code, self._files)
            if any(one.severity == "error" for one in problems):
                raise InvalidRuleset(problems)
            self._read.setdefault(code, _with_names(language, self._model))
        return self._read[code]


def _with_names(language: Language, model: m.Model) -> Language:
    """A translator gives each name once, by its label. That serves for its other spellings too."""
    terms = language.terms
    if not isinstance(terms, Catalogue):
        return language
    declared = (model.kinds, model.options, model.phases, model.actions, model.events, model.values)
    names = [name for group in (*declared, model.rules, model.variants) for name in group]
    names += [member for enum in model.enums.values() for member in enum.members]
    names += [field.name for field in all_fields(model)]
    spellings: dict[Key, Sequence[str]] = {}
    for name in (name for name in names if name not in model.faces):
        with speaking(ENGLISH):
            original = label(model, name)
        if (words := terms.gettext(original)) != original:
            lacking = (one for one in (name, spaced(name)) if terms.gettext(one) == one)
            spellings |= {(None, one): [words] for one in lacking}
    return language._replace(terms=Catalogue(spellings, terms.forms, terms))
