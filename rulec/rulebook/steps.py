"""Numbered steps: the order of the phases, and whatever has no sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rulec.common.described import Described, Json
from rulec.common.text import capital, say, say_as
from rulec.rulebook import document as d
from rulec.rulebook.terms import heading, is_bookkeeping

# Phases may call each other without end, and the overview has to fit a page.
_DEEPEST = 4
_LONGEST_HEAD = 60
_NO_WORDS = "This cannot be put into words, and needs a sentence."


def phase_link(game: Described, name: str) -> d.Link:
    return d.Link(heading(game, name), f"phase {name}")


def runs(words: Iterable[str | Json]) -> list[d.Run]:
    """Code is never shown."""

    def run(part: Json) -> d.Run:
        if part.get("code"):
            return d.Unexplained(say("(not explained)"), _NO_WORDS, **part["source"])
        return d.Link(part["text"], f"phase {part['phase']}")

    return [part if isinstance(part, str) else run(part) for part in words]


def in_full(game: Described, steps: Sequence[Json]) -> list[d.Block]:
    items = []
    for step in steps:
        inner = in_full(game, step["steps"])
        if step["type"] == "phase" and is_bookkeeping(game, game.phases[phases_run(step)[0]]):
            continue
        if inner or not step["steps"]:
            items.append(d.Item((opening if inner else sentence)(runs(step["words"])), inner))
    return d.listed("steps", items)


def overview(
    game: Described, steps: Sequence[Json], seen: set[str], depth: int = 1
) -> list[d.Item]:
    """The phases that some steps run, and those that they run. Those `seen` are only named."""
    items: list[d.Item] = []
    for step in steps:
        head, inner = runs(step["words"]), overview(game, step["steps"], seen, depth)
        # The phase's own words say when and how long, and better than a long test does.
        if step["type"] == "loop":
            head = [say("again and again")]
        elif len(d.plain(head)) > _LONGEST_HEAD or isinstance(head[0], d.Unexplained):
            head = [say("as often as it applies")]
        if step["type"] == "phase":
            name = phases_run(step)[0]
            if name not in seen and depth < _DEEPEST:
                seen.add(name)
                inner = overview(game, game.phases[name]["steps"], seen, depth + 1)
            if is_bookkeeping(game, game.phases[name]):
                items += inner
            else:
                blocks = d.listed("steps", inner) if is_telling(inner) else []
                items.append(d.Item([phase_link(game, name)], blocks))
        elif len(inner) == len(inner and inner[0].runs) == 1 and step["type"] != "otherwise":
            # Translators: a step of the order of play, such as "Turn, for each player".
            line = d.fill(say("{phase}, {how}"), phase=inner[0].runs, how=head)
            items.append(d.Item(line, inner[0].blocks))
        elif inner:
            items.append(d.Item(opening(head), d.listed("steps", inner)))
    return [item for item, _ in groupby(items)]


def is_telling(items: Sequence[d.Item]) -> bool:
    """One step alone would pass for the whole phase."""
    return len(items) > 1 or any(item.blocks for item in items)


def leads(*parts: Json) -> Iterator[Json]:
    """All that these steps, phases, actions, rules or values lead to."""
    for part in parts:
        yield from part.get("leads_to", ())
        yield from leads(*part.get("steps", ()))


def phases_run(*parts: Json) -> list[str]:
    return [lead["name"] for lead in leads(*parts) if lead["type"] == "phase"]


def sentence(words: d.Runs) -> list[d.Run]:
    return d.fill(say_as("step", "{words}."), words=_capital(words))


def opening(words: d.Runs) -> list[d.Run]:
    return d.fill(say_as("step with steps under it", "{words}:"), words=_capital(words))


def _capital(words: d.Runs) -> d.Runs:
    first, *rest = words
    return [capital(first) if isinstance(first, str) else first, *rest]
