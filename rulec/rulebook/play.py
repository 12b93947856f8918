"""The order of play, with each action, rule and chart at the first place where it applies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from rulec.common.described import Described, Json, covered
from rulec.common.hidden import secret_note
from rulec.common.labels import label
from rulec.common.text import say, term
from rulec.rulebook import document as d
from rulec.rulebook.examples import Examples
from rulec.rulebook.steps import in_full, is_telling, leads, overview, phase_link, phases_run, runs
from rulec.rulebook.terms import heading, is_bookkeeping, lacking, sentence_of
from rulec.rulebook.winning import winning

# Beyond this, what a rule leads to is left for the section of odds and ends.
_DEEPEST = 20


def rule_item(game: Described, rule: Json, blocks: Sequence[d.Block] = ()) -> d.Item:
    name = term(rule["name"]) if rule["origin"] == "card" else label(game, rule["name"])
    return d.entry(name, sentence_of(rule, "rule"), blocks=blocks)


def chart_blocks(game: Described, chart: Json) -> list[d.Block]:
    is_enum = chart["key"]["type"]["is"] == "enum"
    rows: list[list[d.Runs]] = [
        [[label(game, row["low"]) if is_enum else covered(row)], runs(row["words"])]
        for row in chart["rows"]
    ]
    table = d.BookTable([heading(game, chart["key"]["name"]), heading(game, chart["name"])], rows)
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

    # The rules that are told here, and the spot that this one is inside.
    placed: set[str] = Factory(set)
    outer: _Spot | None = None

    def inner(self) -> _Spot:
        return _Spot(self.section, self.depth + 1, outer=self)

    def holds(self, rule: str) -> bool:
        return rule in self.placed or bool(self.outer and self.outer.holds(rule))


class Play:
    """`homes` has the section of each rule that has been placed."""

    def __init__(self, game: Described, examples: Examples) -> None:
        self.game, self._examples = game, examples
        self._sections: dict[str, d.Section] = {}
        self.homes: dict[str, str] = {}
        self.told: set[str] = set()
        self._about: dict[str, list[Json]] = defaultdict(list)
        self._unfinished: list[tuple[_Spot, list[d.Block]]] = []
        self._called: list[tuple[str, d.Section]] = []
        self._order: dict[str, None] = {}
        self._titles: dict[str, str] = {}
        for rule in (rule for rule in game.game_rules() if not is_bookkeeping(game, rule)):
            for subject in _subjects(rule):
                self._about[subject].append(rule)

    def sections(self) -> list[d.Section]:
        """The set-up, how to play, and what applies throughout."""
        game = self.game
        set_up = d.Section(say("Setting up"), key=f"phase {_opening_phase(game)}")
        top = d.Section(say("How to play"), key="phase main")
        for name, parent in self._flow(set_up, top):
            self._phase(name, parent)
        main = game.phases["main"]
        order = overview(game, main["steps"], {"main"}) if main["text"] else []
        top.blocks[1:1] = d.listed("steps", order) if is_telling(order) else []
        self._finish_called()
        rest = self._throughout()
        top.sections.append(winning(game, self._link))
        self._add_cross_references()
        self._add_examples(set_up, top, rest)
        return [set_up, top, rest]

    def _throughout(self) -> d.Section:
        game, rest = self.game, d.Section(say("Throughout the game"), key="any time")
        spot = _Spot(rest)
        for rule in game.game_rules():
            if not is_for_decks(rule):
                self._rule(rule, spot)
        for name in game.actions:
            self._action(name, spot)
        started = [name for name in phases_run(*game.rules.values()) if game.phases[name]["text"]]
        for name in (*filter(self._about.__contains__, game.phases), *started):
            self._call(name, spot)
        for name, value in game.values.items():
            if name in game.charts and value["in_play"] and name not in self.told:
                self._value(name, spot)
        rest.blocks = self._blocks(spot, say("Cards may let you:"))
        self._finish_called()
        return rest

    def _flow(self, set_up: d.Section, top: d.Section) -> Iterator[tuple[str, d.Section]]:
        """The phases that `main` leads to by itself, in order, each with its section."""
        found, waiting = [], [("main", top, 0)]
        while waiting:
            name, parent, depth = waiting.pop()
            if name in self._order:
                continue
            self._order[name] = None
            inner = phases_run(self.game.phases[name])
            if name != "main" and is_bookkeeping(self.game, self.game.phases[name]):
                waiting += [(one, parent, depth) for one in inner[::-1]]
                continue
            section = {one.key: one for one in (set_up, top)}.get(f"phase {name}")
            found.append((name, section := section or self._section(name, parent)))
            waiting += [(one, section if depth < 3 else parent, depth + 1) for one in inner[::-1]]
        return iter(found)

    def _finish_called(self) -> None:
        """A phase that actions or rules start goes under the first section that leads to it."""
        hosts: dict[str, d.Section] = {}
        for name, origin in self._called:
            if name not in self.told:
                host = hosts[f"phase {name}"] = hosts.get(origin.key, origin)
                self._phase(name, self._section(name, host))
        self._called = []

    def _section(self, phase: str, parent: d.Section) -> d.Section:
        parent.sections.append(d.Section(heading(self.game, phase), key=f"phase {phase}"))
        return parent.sections[-1]

    def _call(self, name: str, spot: _Spot) -> None:
        """What happens in a phase that is bookkeeping is told where it is called."""
        phase = self.game.phases[name]
        if not is_bookkeeping(self.game, phase):
            self._called.append((name, spot.section))
        elif name not in self.told:
            self.told.add(name)
            self._sections[name] = spot.section
            self._rules_about(name, spot)
            spot.depth += 1
            self._follow([phase], spot)
            spot.depth -= 1

    def _phase(self, name: str, section: d.Section) -> None:
        self.told.add(name)
        self._sections[name] = section
        phase, spot = self.game.phases[name], _Spot(section)
        if phase["text"]:
            spot.notes.append(d.Paragraph([phase["text"]], is_key=name != "main"))
        else:
            spot.notes += in_full(self.game, phase["steps"])
        spot.notes += [d.Paragraph(how)] if (how := _reactions(phase)) else []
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
        spot = _Spot(d.Section(heading(self.game, event["name"]), key=f"event {event['name']}"))
        self._follow([announcement], spot)
        if spot.rules or spot.actions or spot.charts:
            spot.notes += [d.Paragraph([event["text"]])] if event["text"] else []
            spot.section.blocks = self._blocks(spot, "")
            parent.sections.append(spot.section)

    def _event(self, event: Json, spot: _Spot) -> None:
        if f"event {event['name']}" not in self.told:
            self.told.add(f"event {event['name']}")
            if how := _reactions(event):
                name = label(self.game, event["name"])
                spot.notes.append(d.Paragraph(d.entry(name, event["text"], how).runs))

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
            inner.notes += in_full(self.game, action["steps"])
        elif note := secret_note(action):
            inner.notes.append(d.Paragraph([note]))
        inner.notes += [d.Paragraph(how)] if (how := _reactions(action)) else []
        self._rules_about(name, inner)
        self._follow([action], inner)
        said = (
            [action["text"]] if action["text"] or action["steps"] else [lacking(action, "action")]
        )
        spot.actions.append(d.entry(label(self.game, name), said, blocks=self._blocks(inner, "")))

    def _rule(self, rule: Json, spot: _Spot) -> None:
        if rule["name"] in self.homes:
            return
        self.homes[rule["name"]] = spot.section.key
        if is_bookkeeping(self.game, rule):
            return
        spot.placed.add(rule["name"])
        inner = spot.inner()
        self._follow([rule], inner)
        # A rule that changes what this one reads stands beside it.
        beside, inner.rules = inner.rules, []
        inner.charts += self._examples.of_rule(rule["name"])
        spot.rules += [rule_item(self.game, rule, self._blocks(inner, "")), *beside]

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
                    self._call(name, spot)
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
                    said = d.fill(say("Each roll is one of: {faces}."), faces=runs(lead["faces"]))
                    spot.notes.append(d.Paragraph(said, is_key=True))

    def _again(self, name: str, spot: _Spot) -> None:
        home = self.homes[f"action {name}"]
        see = d.fill(say("See {place}."), place=[d.Link(self._titles[home], home)])
        item = d.Item(d.entry(label(self.game, name), self.game.actions[name]["text"], see).runs)
        if home != spot.section.key and item not in spot.actions:
            spot.actions.append(item)

    def _value(self, name: str, spot: _Spot) -> None:
        self.told.add(name)
        if name in self.game.charts:
            spot.charts += chart_blocks(self.game, self.game.charts[name])
        self._rules_about(name, spot)
        spot.depth += 1
        self._follow([self.game.values[name]], spot)
        spot.depth -= 1

    def _blocks(self, spot: _Spot, lead: str) -> list[d.Block]:
        actions, rules = d.listed("actions", spot.actions), d.listed("rules", spot.rules)
        if lead and actions:
            actions.insert(0, d.Paragraph([lead]))
        # An action's own rules come before the actions that it leads to.
        blocks = [*spot.notes, *(rules + actions if spot.action else actions + rules), *spot.charts]
        self._unfinished.append((spot, blocks))
        return blocks

    def _add_cross_references(self) -> None:
        for spot, blocks in self._unfinished:
            elsewhere = [
                rule
                for rule in spot.also
                if self.homes[rule["name"]] != spot.section.key or spot.action in _subjects(rule)
                if not spot.holds(rule["name"])
            ]
            if links := d.joined([self._link("rules", rule["name"])] for rule in elsewhere):
                blocks.append(d.Paragraph(d.fill(say("See also: {rules}."), rules=links)))

    def _add_examples(self, *tops: d.Section) -> None:
        for section, _ in (found for top in tops for found in top.walk()):
            rules = {name for name, home in self.homes.items() if home == section.key}
            section.blocks += self._examples.of_rules(rules)
        for name, section in self._sections.items():
            section.blocks += self._examples.of_phase(name)

    def _link(self, sort: str, name: str) -> d.Link:
        if name == "main":
            return d.Link(say("How to play"), "phase main")
        if sort == "phases":
            return phase_link(self.game, name)
        key = f"action {name}" if sort == "actions" else name
        return d.Link(heading(self.game, name), self.homes.get(key, ""))


def _reactions(subject: Json) -> d.Runs:
    how, said = subject["reactions"], list[d.Runs]()
    if how["looks_back"]:
        said.append(say("Cards react as they were just before, even those that then leave play."))
    if how["first"]:
        said.append(d.fill(say("Cards react clockwise, from {first}."), first=runs(how["first"])))
    if how["owners_choose"]:
        said.append(say("Each player chooses the order in which their own cards react."))
    return d.sentences(*said)


def _opening_phase(game: Described) -> str | None:
    """The phase that the game starts with, if nobody acts in it and more follows."""
    first, *more = game.phases["main"]["steps"]
    if first["type"] != "phase" or not more:
        return None
    reached = phases_run(first)
    for name in reached:
        reached += [one for one in phases_run(game.phases[name]) if one not in reached]
    is_played = any(lead["type"] == "action" for lead in leads(*(game.phases[n] for n in reached)))
    is_repeated = reached[0] in phases_run(*more)
    return None if is_played or is_repeated else reached[0]


def is_for_decks(rule: Json) -> bool:
    return {clause["type"] for clause in rule["clauses"]} == {"deck"}
