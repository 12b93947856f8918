"""The question that a seat is asked. It names no hidden field that the seat does not know."""

from __future__ import annotations

from typing import Any

from rulec_dsl import model as m
from rulec_dsl.speech import one_of, say, say_n, term
from rulec_dsl.telling import spoken_words
from rulec_dsl.voice import VOICE
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.moves.words import gaps, in_words
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.state import Record


def is_fixed(ask: plan.Ask) -> bool:
    return not (ask.prompt or ask.chosen or ask.left)


def asking(game: Running, frame: Record, observer: Observer | None) -> dict[str, Any]:
    """With no observer, as the referee would put it to the first seat that is waiting."""
    setup = game._setup
    step, words = setup.plan.pauses[frame[0]], setup.words
    ask = step.exit
    assert isinstance(ask, plan.Ask)
    told = gaps(ask.prompt) if ask.prompt else []
    parts = told + [one for one in (ask.chosen, ask.least, ask.left) if one]
    # Where several are asked at once, the frame does not hold the seat.
    names = (*step.live, ask.seat) if ask.sealed else step.live
    seat = observer.seat if observer else game.waiting[0]
    naming = observer.name if observer else words.openly(game._s)
    given = (*frame[2:], seat) if ask.sealed else frame[2:]

    def write(questions: Questions) -> None:
        questions.values(ask, ask.span, names, parts)

    values: Record = ()
    if parts:
        values = setup.ask(game, setup.components.answers(("prompt", frame[0]), write)[ask], *given)
    found: dict[str, Any] = {"text": "", "chosen": [], "kind": ask.kind}
    if ask.chosen:
        chosen = values[len(told)]
        found["chosen"] = words.data(chosen, ask.chosen.type, naming)
        most = len(chosen) + values[-1]
        found |= {"least": max(0, min(values[-2], most)) if ask.least else most, "most": most}
    elif ask.kind == "choose":
        found |= {"least": 0 if len(ask.options) > 1 else 1, "most": 1}
    elif ask.left:
        found["due"] = values[-1]
    if ask.prompt is None:
        return found | {"text": _unwritten(ask, values[-1] if ask.left else 0)}
    secrets = _secrets(game, frame[0], told, names, given, observer) if observer else []
    said = [
        {"unknown": "secret"} if gap in secrets else words.said(value, gap.type, naming)
        for gap, value in zip(told, values, strict=False)
    ]
    pieces = in_words(ask.prompt, said)
    return found | {"text": spoken_words(pieces, VOICE), "words": pieces}


def _unwritten(ask: plan.Ask, left: int) -> str:
    what = VOICE.name(ask.about)
    match ask.kind:
        case "pay":
            return say("Pay {n} more.", n=left)
        case "claim":
            actions = one_of(VOICE.name(option.family.name) for option in ask.options[:-1])
            return say(
                "You may {actions}. The first to do so ends this for the rest.", actions=actions
            )
        case "choose" if ask.about == plan.REACTION:
            return say("Choose which of your cards reacts next.")
        case "choose" if len(ask.about) < 3 and ask.about.isascii():
            return say("Choose one.")
        case "choose":
            return say("Choose the {what}.", what=what)
        case "choose_many" if ask.least:
            return say_n(
                "Choose the {what}: up to {n} more.",
                "Choose the {what}: up to {n} more.",
                left,
                what=what,
            )
        case "choose_many":
            return say_n(
                "Choose the {what}: {n} more.", "Choose the {what}: {n} more.", left, what=what
            )
    return term(ask.about)


def _secrets(
    game: Running,
    pause: int,
    told: list[m.Expr],
    names: tuple[m.Local, ...],
    given: Record,
    observer: Observer,
) -> list[m.FieldRead]:
    setup, slots = game._setup, game._setup.layout.slots
    reads = [
        gap
        for gap in told
        if isinstance(gap, m.FieldRead) and slots.field(gap.scope, gap.name).is_secret
    ]

    def write(questions: Questions) -> None:
        for read in reads:
            zero = m.Literal(m.INT, read.span, 0)
            questions.values(read, read.span, names, [read.holder or zero, read.index or zero])

    def is_known(read: m.FieldRead) -> bool:
        question = setup.components.answers(("secrets in a prompt", pause), write)[read]
        entry = setup.ask(game, question, *given)
        return observer.knows_field(read.scope, slots.field(read.scope, read.name), *entry)

    return [read for read in reads if not is_known(read)]
