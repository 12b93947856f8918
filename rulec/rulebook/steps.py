"""Numbered steps: the order of the phases, and whatever has no sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulec.common.described import Described, Json
from rulec.common.text import capital
from rulec.rulebook.document import Code, Item, Link, List, Run, Runs, title

# Phases may call each other without end, and the overview has to fit a page.
_DEEPEST = 4


def phase_link(name: str) -> Link:
    return Link(title(name), f"phase {name}")


def runs(words: Iterable[str | Json]) -> list[Run]:
    def run(part: Json) -> Run:
        return phase_link(part["phase"]) if "phase" in part else Code(part["text"])

    return [part if isinstance(part, str) else run(part) for part in words]


def in_full(steps: Sequence[Json]) -> list[List]:
    items = [
        Item(sentence(runs(step["words"]), ":" if step["steps"] else "."), in_full(step["steps"]))
        for step in steps
    ]
    return numbered(items)


def overview(game: Described, steps: Sequence[Json], seen: set[str], depth: int = 1) -> list[Item]:
    """The phases that some steps run, and those that they run. Those `seen` are only named."""
    items: list[Item] = []
    for step in steps:
        head, inner = runs(step["words"]), overview(game, step["steps"], seen, depth)
        if step["type"] == "phase":
            name = step["leads_to"][0]["name"]
            if name not in seen and depth < _DEEPEST:
                seen.add(name)
                inner = overview(game, game.phases[name]["steps"], seen, depth + 1)
            items.append(Item(head, numbered(inner) if is_telling(inner) else []))
        elif len(inner) == len(inner and inner[0].runs) == 1 and step["type"] == "plain":
            items.append(Item([*inner[0].runs, ", ", *head], inner[0].blocks))
        elif inner:
            items.append(Item(sentence(head, ":"), numbered(inner)))
    return items


def is_telling(items: Sequence[Item]) -> bool:
    """One step alone would pass for the whole phase."""
    return len(items) > 1 or any(item.blocks for item in items)


def leads(*parts: Json) -> Iterator[Json]:
    """All that these steps, phases, actions, rules or values lead to."""
    for part in parts:
        yield from part.get("leads_to", ())
        yield from leads(*part.get("steps", ()))


def phases_run(*parts: Json) -> list[str]:
    return [lead["name"] for lead in leads(*parts) if lead["type"] == "phase"]


def numbered(items: Sequence[Item]) -> list[List]:
    return [List("steps", items)] if items else []


def sentence(runs: Runs, end: str) -> list[Run]:
    first, *rest = runs
    return [capital(first) if isinstance(first, str) else first, *rest, end]
