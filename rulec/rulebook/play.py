"""The order of play, with each action, rule and chart at the first place where it applies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from rulec.common.described import Described, Json, covered
from rulec.common.hidden import secret_note
from rulec.common.text import prose
from rulec.rulebook import document as d
from rulec.rulebook.steps import (
    in_full,
    is_telling,
    leads,
    numbered,
    overview,
    phase_link,
    phases_run,
    runs,
    sentence,
)

# Beyond this, what a rule leads to is left for the section of odds and ends.
_DEEPEST = 20


def rule_item(rule: Json, blocks: Sequence[d.Block] = ()) -> d.Item:
    name = rule["name"] if rule["origin"] == "card" else d.title(rule["name"])
    return d.Item([d.Strong(f"{name}."), " ", rule["text"]], blocks)


def chart_blocks(chart: Json) -> list[d.Block]:
    keys = prose if chart["key"]["type"]["is"] == "enum" else str
    rows: list[list[d.Runs]] = [[[keys(covered(row))], runs(row["words"])] for row in chart["rows"]]
    table = d.BookTable([d.title(chart["key"]["name"]), d.title(chart["name"])], rows)
    return [d.Paragraph([chart["text"]]), table] if chart["text"] else [table]


def _subjects(rule: Json) -> list[str]:
    """What a rule is about, the main thing first. A bound on a field has no one place."""
    clauses = (one for one in rule["clauses"] if one["type"] not in ("bounds", "effect", "deck"))
    return list(dict.fromkeys(clause["subject"] for clause in clauses))


@define
class _Spot:
    """What is said under one phase, action or rule. `section` is the one that it is in."""

    section: d.Section
    depth: int = 0
    notes: list[d.Block] = Factory(list)
    actions: list[d.Item] = Factory(list)
    rules: list[d.Item] = Factory(list)
    charts: list[d.Block] = Factory(list)
    also: list[Json] = Factory(list)
    action: str = ""

    def inner(self) -> _Spot:
        return _Spot(self.section, self.depth + 1)


class Play:
    """`homes` has the section of each rule that has been placed."""

    def __init__(self, game: Described) -> None:
        self.game = game
        self.homes: dict[str, str] = {}
        self.told: set[str] = set()
        self._about: dict[str, list[Json]] = defaultdict(list)
        self._unfinished: list[tuple[_Spot, list[d.Block]]] = []
        self._called: list[tuple[str, d.Section]] = []
        self._order: dict[str, None] = {}
        self._titles: dict[str, str] = {}
        for rule in game.game_rules():
            for subject in _subjects(rule):
                self._about[subject].append(rule)

    def sections(self) -> Iterator[d.Section]:
        game = self.game
        top = d.Section("How to play", key="phase main")
        for name, parent in self._flow(top):
            self._phase(name, parent)
        main = game.phases["main"]
        order = overview(game, main["steps"], {"main"}) if main["text"] else []
        top.blocks[1:1] = numbered(order) if is_telling(order) else []
        self._finish_called()
        top.sections.append(d.Section("Winning", list(self._winning())))
        yield top

        rest = d.Section("Throughout the game", key="any time")
        spot = _Spot(rest)
        for rule in game.game_rules():
            if not is_for_decks(rule):
                self._rule(rule, spot)
        for name in game.actions:
            self._action(name, spot)
        self._called += [(name, rest) for name in game.phases if name in self._about]
        started = phases_run(*game.rules.values())
        self._called += [(name, rest) for name in started if game.phases[name]["text"]]
        rest.blocks = self._blocks(spot, "Cards may let you:")
        self._finish_called()
        if rest.blocks or rest.sections:
            yield rest
        self._add_cross_references()

    def _flow(self, top: d.Section) -> Iterator[tuple[str, d.Section]]:
        """The phases that `main` leads to by itself, in order, each with its section."""
        found, waiting = [], [("main", top, 0)]
        while waiting:
            name, parent, depth = waiting.pop()
            if name in self._order:
                continue
            self._order[name] = None
            section = parent if name == "main" else d.Section(d.title(name), key=f"phase {name}")
            if name != "main":
                parent.sections.append(section)
            found.append((name, section))
            inner = phases_run(self.game.phases[name])
            waiting += [(one, section if depth < 3 else parent, depth + 1) for one in inner[::-1]]
        return iter(found)

    def _finish_called(self) -> None:
        """A phase that actions or rules start goes under the first section that leads to it."""
        hosts: dict[str, d.Section] = {}
        for name, origin in self._called:
            if name not in self.told:
                host = hosts[f"phase {name}"] = hosts.get(origin.key, origin)
                section = d.Section(d.title(name), key=f"phase {name}")
                host.sections.append(section)
                self._phase(name, section)
        self._called = []

    def _phase(self, name: str, section: d.Section) -> None:
        self.told.add(name)
        phase, spot = self.game.phases[name], _Spot(section)
        if phase["text"]:
            spot.notes.append(d.Paragraph([phase["text"]]))
        else:
            spot.notes += in_full(phase["steps"])
        spot.notes += self._reactions(phase)
        self._rules_about(name, spot, timing="before")
        # What happens after the phases inside this one is told after them.
        inside = {inner.key for inner in section.sections}
        steps, late = phase["steps"], list[Json]()
        for step in reversed(steps):
            if inside.intersection(f"phase {name}" for name in phases_run(step)):
                break
            late[:0] = [step] * (step["type"] == "event" and bool(inside))
        early = [step for step in steps if not any(step is one for one in late)]
        self._follow(early, spot, dice=bool(phase["text"]))
        for announcement in late:
            self._late_event(announcement, section)
        self._rules_about(name, spot)
        section.blocks = self._blocks(spot, "")

    def _late_event(self, announcement: Json, parent: d.Section) -> None:
        event = self.game.events[announcement["leads_to"][0]["name"]]
        spot = _Spot(d.Section(d.title(event["name"]), key=f"event {event['name']}"))
        self._follow([announcement], spot)
        if spot.rules or spot.actions or spot.charts:
            spot.notes += [d.Paragraph([event["text"]])] if event["text"] else []
            spot.section.blocks = self._blocks(spot, "")
            parent.sections.append(spot.section)

    def _event(self, event: Json, spot: _Spot) -> None:
        if f"event {event['name']}" not in self.told:
            self.told.add(f"event {event['name']}")
            head = f"{d.title(event['name'])}."
            spot.notes += self._reactions(event, d.Strong(head), f" {event['text']} ")

    def _reactions(self, subject: Json, *lead: d.Run) -> list[d.Block]:
        how, said = subject["reactions"], list[d.Run]()
        if how["looks_back"]:
            said.append("Cards react as they were just before, even those that then leave play. ")
        if how["first"]:
            said += ["Cards react clockwise, from ", *runs(how["first"]), ". "]
        if how["owners_choose"]:
            said.append("Each player chooses the order in which their own cards react. ")
        return [d.Paragraph([*lead, *said[:-1], str(said[-1]).rstrip()])] if said else []

    def _action(self, name: str, spot: _Spot) -> None:
        action = self.game.actions[name]
        if name in self.told:
            return
        self.told.add(name)
        self.homes[f"action {name}"] = spot.section.key
        self._titles[spot.section.key] = spot.section.title
        inner = spot.inner()
        inner.action = name
        if not action["text"]:
            inner.notes += in_full(action["steps"])
        elif note := secret_note(action):
            inner.notes.append(d.Paragraph([note]))
        inner.notes += self._reactions(action)
        self._rules_about(name, inner)
        self._follow([action], inner)
        head = d.Strong(d.title(name) + "." * bool(action["text"]))
        spot.actions.append(d.Item([head, " ", action["text"]], self._blocks(inner, "")))

    def _rule(self, rule: Json, spot: _Spot) -> None:
        if rule["name"] in self.homes:
            return
        self.homes[rule["name"]] = spot.section.key
        inner = spot.inner()
        self._follow([rule], inner)
        # A rule that changes what this one reads stands beside it.
        beside, inner.rules = inner.rules, []
        spot.rules += [rule_item(rule, self._blocks(inner, "")), *beside]

    def _rules_about(self, subject: str, spot: _Spot, timing: str | None = None) -> None:
        for rule in self._about.get(subject, ()):
            if timing and rule["clauses"][0]["type"] != timing:
                continue
            if _subjects(rule)[0] == subject:
                self._rule(rule, spot)
            elif subject not in self.game.values and rule not in spot.also:
                spot.also.append(rule)

    def _follow(self, parts: Sequence[Json], spot: _Spot, *, dice: bool = False) -> None:
        for lead in leads(*parts) if spot.depth < _DEEPEST else ():
            name = lead.get("name", "")
            match lead["type"]:
                case "phase":
                    self._called.append((name, spot.section))
                case "action" if name in self.told:
                    self._again(name, spot)
                case "action":
                    self._action(name, spot)
                case "event":
                    self._event(self.game.events[name], spot)
                    self._rules_about(name, spot)
                case "value" if name not in self.told:
                    self._value(name, spot)
                case "die" if dice:
                    faces = runs(lead["faces"])
                    spot.notes.append(d.Paragraph(["Each roll is one of: ", *faces, "."]))

    def _again(self, name: str, spot: _Spot) -> None:
        home = self.homes[f"action {name}"]
        head = d.Strong(f"{d.title(name)}.")
        first = d.Link(self._titles[home], home)
        item = d.Item([head, f" {self.game.actions[name]['text']} See ", first, "."])
        if home != spot.section.key and item not in spot.actions:
            spot.actions.append(item)

    def _value(self, name: str, spot: _Spot) -> None:
        self.told.add(name)
        if name in self.game.charts:
            spot.charts += chart_blocks(self.game.charts[name])
        self._rules_about(name, spot)
        spot.depth += 1
        self._follow([self.game.values[name]], spot)
        spot.depth -= 1

    def _blocks(self, spot: _Spot, lead: str) -> list[d.Block]:
        blocks = list(spot.notes)
        if spot.actions:
            blocks += [d.Paragraph([lead])] if lead else []
            blocks.append(d.List("actions", spot.actions))
        blocks += [d.List("rules", spot.rules)] if spot.rules else []
        blocks += spot.charts
        self._unfinished.append((spot, blocks))
        return blocks

    def _add_cross_references(self) -> None:
        for spot, blocks in self._unfinished:
            elsewhere = [
                rule
                for rule in spot.also
                if self.homes[rule["name"]] != spot.section.key or spot.action in _subjects(rule)
            ]
            links = [
                [d.Link(d.title(rule["name"]), self.homes[rule["name"]])] for rule in elsewhere
            ]
            if links:
                blocks.append(d.Paragraph(["See also: ", *d.joined(links), "."]))

    def _winning(self) -> Iterator[d.Block]:
        game = self.game
        final = game.phases["main"]
        for _ in game.phases:
            last = final["steps"][-1]
            final = game.phases[phases_run(last)[0]] if last["type"] == "phase" else final
        is_stated = last["type"] == "winners"
        early = [
            [self._link(sort, holder["name"])]
            for sort in ("phases", "actions", "rules")
            for holder in game.data[sort]
            if list(leads(holder)).count({"type": "winners"}) > (is_stated and holder is final)
        ]
        usual: d.Runs = ["the highest score wins. Players who tie share the win"]
        usual = runs(last["words"]) if is_stated else usual
        if early:
            yield d.Paragraph(["The game can be decided by ", *d.joined(early, " or "), "."])
            usual = ["if it is not, ", *usual]
        yield d.Paragraph(sentence(usual, "."))

    def _link(self, sort: str, name: str) -> d.Link:
        if sort == "phases":
            return d.Link("the order of play", "phase main") if name == "main" else phase_link(name)
        key = f"action {name}" if sort == "actions" else name
        return d.Link(d.title(name), self.homes.get(key, ""))


def is_for_decks(rule: Json) -> bool:
    return {clause["type"] for clause in rule["clauses"]} == {"deck"}
