"""What fails inside `at once`, however many phases, actions and reactions lie between.

A line that can run nowhere else gets an error, and one that can gets a warning. Neither keeps the
game from being played, since a game may never come to the line.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Literal, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.check.analyses.leads import ANY_EFFECT, MOST_SEARCHES, Leads
from rulec_dsl.check.typing.context import Context
from rulec_dsl.diagnostics import Related

# Who a player is, or who all in a list are, to the player whose part of the block is running.
_Who: TypeAlias = Literal["self", "other", "anybody"]
_ASKING = (m.Acts, m.Choose, m.ChooseMany, m.May, m.Pay)


def check_at_once(model: m.Model, leads: Leads, ctx: Context) -> None:
    blocks = dict.fromkeys(home for home in leads.in_game if isinstance(home, m.AtOnce))
    if blocks:
        check = _Check(model, leads, blocks, ctx)
        check.nested_play()
        check.ends()
        check.questions()


class _Check:
    def __init__(
        self, model: m.Model, leads: Leads, blocks: Mapping[m.AtOnce, None], ctx: Context
    ) -> None:
        self._model, self._leads, self._blocks, self._report = model, leads, blocks, ctx.report
        self._outside = leads.reached(["main"], avoiding=blocks)
        self._inside = leads.reached(blocks)
        # Which effect a `resolve` runs is not known, so that link is no ground for a warning.
        self._likely_inside = leads.reached(blocks, avoiding=[ANY_EFFECT])

    def nested_play(self) -> None:
        message = "Simultaneous play cannot start inside `at once`"
        help = "Start it before or after the block."
        for home in self._inside:
            for statement in self._indirect(home):
                if isinstance(statement, m.AtOnce | m.Secretly):
                    always = home not in self._outside
                    self._tell("nested-simultaneous", message, help, statement, home, always)

    def ends(self) -> None:
        ends = defaultdict[str, list[tuple[m.End, Hashable]]](list)
        for home in self._inside:
            for statement in self._indirect(home):
                if isinstance(statement, m.End) and statement.phase != home:
                    ends[statement.phase].append((statement, home))
        leads, blocks = self._leads, self._blocks
        for phase in list(ends)[:MOST_SEARCHES]:
            running = leads.reached([phase])
            within_reach = leads.reached([phase], avoiding=blocks)
            cut_off = leads.reached(filter(running.__contains__, blocks), [phase, ANY_EFFECT])
            message = f"`{phase}` began outside `at once`, so it cannot be ended from inside"
            help = f"Set a field here, and after the block test it and `end {phase}`."
            for end, home in ends[phase]:
                always = home not in within_reach
                if home in cut_off or (always and home in running):
                    self._tell("nested-simultaneous", message, help, end, home, always)

    def questions(self) -> None:
        message = "This asks another player, which cannot be done inside `at once`"
        help = "There each player makes only their own choices. Move this one after the block."
        known = self._players_inside()
        for home in self._inside:
            for statement in self._leads.statements.get(home, ()):
                if isinstance(statement, _ASKING):
                    asked = _who(statement.player, known)
                    # Alone at the table, a player is their own neighbour.
                    always = asked == {"other"} and self._model.players[0] > 1
                    if "other" in asked and self._model.players[-1] > 1:
                        always = always and home not in self._outside
                        self._tell("asks-another-player", message, help, statement, home, always)

    def _players_inside(self) -> dict[m.Local, set[_Who]]:
        """Who each name may stand for inside. A name that is left out may be anybody."""
        model = self._model
        known: dict[m.Local, set[_Who]] = {block.binder.local: {"self"} for block in self._blocks}
        known |= {action.me: {"self"} for action in model.actions.values()}
        given: list[tuple[m.Local, m.Expr]] = []
        for home in self._inside:
            if isinstance(home, m.Reaction) and home.subject in model.actions:
                known[home.parameters[0]] = {"self"}
            for statement in self._leads.statements.get(home, ()):
                if isinstance(statement, m.Do) and statement.phase in model.phases:
                    parameters = model.phases[statement.phase].parameters
                    given += zip(parameters, statement.arguments, strict=False)
                elif isinstance(statement, m.For):
                    given.append((statement.binder.local, statement.binder.source))
        known |= {local: set() for local, _ in given}
        for _ in range(MOST_SEARCHES):
            news = [(local, _who(value, known) - known[local]) for local, value in given]
            if not any(new for _, new in news):
                return known
            for local, new in news:
                known[local] |= new
        return {}

    def _indirect(self, home: Hashable) -> list[m.Stmt]:
        """What stands in the block itself was refused when it was typed."""
        return [] if home in self._blocks else self._leads.statements.get(home, [])

    def _tell(
        self, code: str, message: str, help: str, statement: m.Stmt, home: Hashable, always: bool
    ) -> None:
        block = self._likely_inside.get(home) or self._inside[home]
        assert isinstance(block, m.AtOnce)
        related = Related("This `at once` leads to it.", block.span)
        if always:
            self._report.error_when_run(code, f"{message}.", statement.span, help, related)
        elif home in self._likely_inside:
            message += ". This line fails if it runs there."
            self._report.warn(code, message, statement.span, help, related)


def _who(player: m.Expr, known: Mapping[m.Local, set[_Who]]) -> set[_Who]:
    match player:
        case m.LocalRead(local=local):
            return known.get(local, {"anybody"})
        case m.Builtin(name="left" | "right" | "others", arguments=(of,)):
            return {"other" if who == "self" else "anybody" for who in _who(of, known)}
    return {"anybody"}
