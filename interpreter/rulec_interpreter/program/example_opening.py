"""The start of a game that is played from an example."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.speech import say, term
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.program.arranging import Arranger, Build, Unarrangeable, give_scores
from rulec_interpreter.program.going_on import rest_of_game
from rulec_interpreter.runtime.state import Record, State


class ExampleOpening:
    """It has `values`, `contents` and `where` as a `Layout` does. `scratch` is used up."""

    def __init__(self, scratch: State, setup: Build, example: m.Example) -> None:
        self.title, self.fingerprint = example.title, example.fingerprint
        self._example, self._model = example, setup.layout.model
        self._enter = setup.beginnings[example.phase]
        try:
            self._arguments = Arranger(scratch, setup, example).arrange()
            self.rest = rest_of_game(scratch, setup, example, self._arguments)
        except Unarrangeable as error:
            place = f"{error.span.source.name}:{error.span.line}"
            raise InvalidSettings(f"{place}: {error}") from None
        self.values, self.contents, self.where = scratch._s, scratch._P, scratch._w

    def begin(self, game: State) -> Record:
        game._forced = self._example.chance
        give_scores(game, self._example)
        step, _, *arguments = self._enter(game, *self._arguments)
        return (step, self.rest.frame, *arguments)

    def notice(self) -> str:
        title = term(self.title)
        if self.rest.ends_with is None:
            return say("This game starts from the example “{title}”.", title=title)
        return say(
            "This game starts from the example “{title}”, and stops early. {reason}",
            title=title,
            reason=self.rest.reason(self._model),
        )
