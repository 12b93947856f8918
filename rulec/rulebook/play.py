"""The order of play, with each action, rule and chart at the first place where it applies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from rulec.rulebook import document as d
from rulec.rulebook.steps import StepWriter, numbered, phase_link, sentence
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk

# Beyond this, what a rule leads to is left for the section of odds and ends.
_DEEPEST = 20


def rule_item(rule: m.Rule, blocks: Sequence[d.Block] = ()) -> d.Item:
    name = rule.name if rule.origin == "card" else d.title(rule.name)
    return d.Item([d.Strong(f"{name}."), " ", rule.sentence], blocks)


def chart_blocks(value: m.Value, steps: StepWriter) -> list[d.Block]:
    assert isinstance(value.base, m.Chart)
    key = value.parameters[0]

    def covered(row: m.ChartRow) -> str:
        if row.low is None or row.high is None:
            return f"{row.high} or less" if row.low is None else f"{row.low} or more"
        if row.low != row.high:
            return f"{row.low} to {row.high}"
        return steps.words.constant(bool(row.low) if key.type == m.BOOL else row.low, key.type)

    rows: list[list[d.Runs]] = [
        [[covered(row)], [steps.words.of(row.result)]] for row in value.base.rows
    ]
    table = d.BookTable([d.title(key.name), d.title(value.name)], rows)
    return [d.Paragraph([value.sentence]), table] if value.sentence else [table]


def _phase_keys(statement: m.Stmt) -> set[str]:
    return {f"phase {node.phase}" for node in walk(statement) if type(node) is m.Do}


def _subjects(rule: m.Rule) -> list[str]:
    """What a rule is about, the main thing first. A bound on a field has no one place."""
    hooks = (one for one in rule.clauses if isinstance(one, m.Hook | m.OncePer))
    named = (
        c.action if isinstance(c, m.OncePer) else c.subject for c in hooks if type(c) is not m.Bound
    )
    return list(dict.fromkeys(named))


@define
class _Spot:
    """What is said under one phase, action or rule. `section` is the one that it is in."""

    section: d.Section
    depth: int = 0
    notes: list[d.Block] = Factory(list)
    actions: list[d.Item] = Factory(list)
    rules: list[d.Item] = Factory(list)
    charts: list[d.Block] = Factory(list)
    also: list[m.Rule] = Factory(list)
    action: str = ""

    def inner(self) -> _Spot:
        return _Spot(self.section, self.depth + 1)


class Play:
    """`homes` has the section of each rule that has been placed."""

    def __init__(self, model: m.Model, steps: StepWriter) -> None:
        self.model, self.steps = model, steps
        self.homes: dict[str, str] = {}
        self.told: set[str] = set()
        self._about: dict[str, list[m.Rule]] = defaultdict(list)
        self._unfinished: list[tuple[_Spot, list[d.Block]]] = []
        self._called: list[tuple[str, d.Section]] = []
        self._order: dict[str, None] = {}
        self._titles: dict[str, str] = {}
        for rule in model.rules.values():
            for subject in _subjects(rule) if rule.origin == "game" else ():
                self._about[subject].append(rule)

    def sections(self) -> Iterator[d.Section]:
        model = self.model
        top = d.Section("How to play", key="phase main")
        for name, parent in self._flow(top):
            self._phase(name, parent)
        main = model.phases["main"]
        overview = self.steps.overview(main.body) if main.sentence else []
        if len(overview) > 1 or any(item.blocks for item in overview):
            top.blocks[1:1] = numbered(overview)
        self._finish_called()
        top.sections.append(d.Section("Winning", list(self._winning())))
        yield top

        rest = d.Section("Throughout the game", key="any time")
        spot = _Spot(rest)
        for rule in model.rules.values():
            if rule.origin == "game" and not is_for_decks(rule):
                self._rule(rule, spot)
        for name in model.actions:
            self._action(name, spot)
        self._called += [(name, rest) for name in model.phases if name in self._about]
        started = (node.phase for node in walk(*model.rules.values()) if type(node) is m.Do)
        self._called += [(name, rest) for name in started if model.phases[name].sentence]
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
            inner = [one.phase for one in walk(self.model.phases[name].body) if type(one) is m.Do]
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
        phase, spot = self.model.phases[name], _Spot(section)
        if phase.sentence:
            spot.notes.append(d.Paragraph([phase.sentence]))
        else:
            spot.notes += numbered(self.steps.of_phase(phase))
        spot.notes += self._reactions(phase.reactions)
        self._rules_about(name, spot, timing="before")
        # What happens after the phases inside this one is told after them.
        inside = {inner.key for inner in section.sections}
        runs = [at for at, one in enumerate(phase.body, 1) if _phase_keys(one) & inside]
        late = [one for one in phase.body[runs[-1] :] if type(one) is m.Announce] if runs else []
        early = tuple(one for one in phase.body if one not in late)
        self._follow(early, spot, dice=bool(phase.sentence))
        for announcement in late:
            self._late_event(announcement, section)
        self._rules_about(name, spot)
        section.blocks = self._blocks(spot, "")

    def _late_event(self, announcement: m.Announce, parent: d.Section) -> None:
        event = self.model.events[announcement.event]
        spot = _Spot(d.Section(d.title(event.name), key=f"event {event.name}"))
        self._follow((announcement,), spot)
        if spot.rules or spot.actions or spot.charts:
            spot.notes += [d.Paragraph([event.sentence])] if event.sentence else []
            spot.section.blocks = self._blocks(spot, "")
            parent.sections.append(spot.section)

    def _event(self, event: m.Event, spot: _Spot) -> None:
        if f"event {event.name}" not in self.told:
            self.told.add(f"event {event.name}")
            head = f"{d.title(event.name)}."
            spot.notes += self._reactions(event.reactions, d.Strong(head), f" {event.sentence} ")

    def _reactions(self, how: m.Reactions, *lead: d.Run) -> list[d.Block]:
        runs: list[d.Run] = []
        if how.looks_back:
            runs.append("Cards react as they were just before, even those that then leave play. ")
        if how.first:
            runs += ["Cards react clockwise, from ", self.steps.words.of(how.first), ". "]
        if how.owners_choose:
            runs.append("Each player chooses the order in which their own cards react. ")
        return [d.Paragraph([*lead, *runs[:-1], str(runs[-1]).rstrip()])] if runs else []

    def _action(self, name: str, spot: _Spot) -> None:
        action = self.model.actions[name]
        if name in self.told:
            return
        self.told.add(name)
        self.homes[f"action {name}"] = spot.section.key
        self._titles[spot.section.key] = spot.section.title
        inner = spot.inner()
        inner.action = name
        if not action.sentence:
            inner.notes += numbered(self.steps.of_action(action))
        inner.notes += self._reactions(action.reactions)
        self._rules_about(name, inner)
        self._follow((*action.chosen, *action.body), inner)
        head = d.Strong(d.title(name) + "." * bool(action.sentence))
        spot.actions.append(d.Item([head, " ", action.sentence], self._blocks(inner, "")))

    def _rule(self, rule: m.Rule, spot: _Spot) -> None:
        if rule.name in self.homes:
            return
        self.homes[rule.name] = spot.section.key
        inner = spot.inner()
        self._follow(rule.clauses, inner)
        # A rule that changes what this one reads stands beside it.
        beside, inner.rules = inner.rules, []
        spot.rules += [rule_item(rule, self._blocks(inner, "")), *beside]

    def _rules_about(self, subject: str, spot: _Spot, timing: str | None = None) -> None:
        for rule in self._about.get(subject, ()):
            if timing and getattr(rule.clauses[0], "timing", None) != timing:
                continue
            if _subjects(rule)[0] == subject:
                self._rule(rule, spot)
            elif subject not in self.model.values and rule not in spot.also:
                spot.also.append(rule)

    def _follow(self, code: tuple[object, ...], spot: _Spot, *, dice: bool = False) -> None:
        for node in walk(code) if spot.depth < _DEEPEST else ():
            match node:
                case m.Do():
                    self._called.append((node.phase, spot.section))
                case m.Offer() if node.action in self.told:
                    self._again(node.action, spot)
                case m.Offer():
                    self._action(node.action, spot)
                case m.Announce():
                    self._event(self.model.events[node.event], spot)
                    self._rules_about(node.event, spot)
                case m.ValueCall() if node.name not in self.told:
                    self._value(self.model.values[node.name], spot)
                case m.Chance(binder=m.Binder(source=m.ListOf() | m.Literal() as faces)) if dice:
                    words = self.steps.words.of(faces)
                    spot.notes.append(d.Paragraph(["Each roll is one of: ", words, "."]))

    def _again(self, name: str, spot: _Spot) -> None:
        home = self.homes[f"action {name}"]
        head = d.Strong(f"{d.title(name)}.")
        first = d.Link(self._titles[home], home)
        item = d.Item([head, f" {self.model.actions[name].sentence} See ", first, "."])
        if home != spot.section.key and item not in spot.actions:
            spot.actions.append(item)

    def _value(self, value: m.Value, spot: _Spot) -> None:
        self.told.add(value.name)
        if isinstance(value.base, m.Chart):
            spot.charts += chart_blocks(value, self.steps)
        self._rules_about(value.name, spot)
        spot.depth += 1
        self._follow((value.base,), spot)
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
                if self.homes[rule.name] != spot.section.key or spot.action in _subjects(rule)
            ]
            links = [[d.Link(d.title(rule.name), self.homes[rule.name])] for rule in elsewhere]
            if links:
                blocks.append(d.Paragraph(["See also: ", *d.joined(links), "."]))

    def _winning(self) -> Iterator[d.Block]:
        model = self.model
        last = model.phases["main"].body[-1]
        for _ in model.phases:
            last = model.phases[last.phase].body[-1] if isinstance(last, m.Do) else last
        holders: list[m.Phase | m.Action | m.Rule] = [*model.phases.values()]
        holders += [*model.actions.values(), *model.rules.values()]
        early = [
            [self._link(holder)]
            for holder in holders
            if any(type(node) is m.Winners and node is not last for node in walk(holder))
        ]
        usual: d.Runs = ["the highest score wins. Players who tie share the win"]
        if isinstance(last, m.Winners):
            usual = self.steps.winners(last.players)
        if early:
            yield d.Paragraph(["The game can be decided by ", *d.joined(early, " or "), "."])
            usual = ["if it is not, ", *usual]
        yield d.Paragraph(sentence(usual, "."))

    def _link(self, holder: m.Phase | m.Action | m.Rule) -> d.Link:
        if isinstance(holder, m.Phase):
            main = d.Link("the order of play", "phase main")
            return main if holder.name == "main" else phase_link(holder.name)
        key = f"action {holder.name}" if isinstance(holder, m.Action) else holder.name
        return d.Link(d.title(holder.name), self.homes.get(key, ""))


def is_for_decks(rule: m.Rule) -> bool:
    return bool(rule.clauses) and all(isinstance(one, m.DeckRequirement) for one in rule.clauses)
