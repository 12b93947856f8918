"""Shrinks a failing ruleset by its text, to less than the writer of rulesets could write."""

import re

from attrs import evolve

import rulec
from tests.reference.builds import BUILDS
from tests.reference.comparison import Disagreement
from tests.reference.generator.case import MAIN

_PLAINEST = ("1", "true", "false", "players", "player 1", "player 1.bench", "red")
_TAILS = re.compile(r" (?:if|where|for|copies|before|after) [^:]*(?=:?$)")


def shrink(case, disagreement):
    """A smaller case on which the same build disagrees about the same thing, and how it does."""
    builds = {disagreement.build: BUILDS[disagreement.build]}

    def still_fails(name, lines):
        nonlocal case, disagreement
        smaller = evolve(case, files={**case.files, name: "\n".join(lines)})
        try:
            smaller.compare(builds=builds)
        except Disagreement as found:
            if found.about == disagreement.about:
                case, disagreement = smaller, found
                return True
        except (rulec.InvalidRuleset, rulec.InvalidSettings):
            pass
        return False

    def go_through(name, edits):
        at = len(case.files[name].split("\n"))
        while at > 0:
            lines = case.files[name].split("\n")
            at = min(at, len(lines)) - 1
            if any(still_fails(name, edited) for edited in edits(lines, at)):
                at += edits is _plainer_line

    for passes in ([_fewer_lines], [_plainer_line, _fewer_lines]):
        before = None
        while before != case:
            before = case
            for edits in passes:
                for name in case.files if edits is _fewer_lines else [MAIN]:
                    go_through(name, edits)
    return case, disagreement


def _fewer_lines(lines, at):
    """Without a line and its block, without the line alone, or without a table's abilities."""
    depth = len(lines[at]) - len(lines[at].lstrip())
    end = at + 1
    while end < len(lines) and lines[end].startswith(" " * (depth + 1)):
        end += 1
    if lines[at]:
        yield lines[:at] + lines[end:]
    if depth and end > at + 1:
        yield lines[:at] + [line[4:] for line in lines[at + 1 : end]] + lines[end:]
    if "(" in lines[at] and lines[0].startswith("name,"):
        for ability in re.findall(r"\w+\(\w+\)(?:; )?", lines[at]):
            yield [line.replace(ability, "") for line in lines]


def _plainer_line(lines, at):
    line = lines[at]
    shorter = [line[: tail.start()] + line[tail.end() :] for tail in _TAILS.finditer(line)]
    for start, end in _brackets(line):
        inner = line[start:end]
        parts = [inner[a:b] for a, b in _brackets(inner)[1:4]]
        parts += re.findall(r"(?<![\w.])[a-z]\w*(?![\w(])", inner)[:2]
        shorter += [line[:start] + plain + line[end:] for plain in (*_PLAINEST, *parts)]
    if line.startswith("    ") and not line.endswith(":") and ": " not in line:
        shorter.append(re.sub(r"\S.*", 'tell ""', line))
    for one in shorter:
        if len(one) < len(line):
            yield [*lines[:at], one, *lines[at + 1 :]]


def _brackets(line):
    """Each stretch in round brackets, with the name before it, outermost first."""
    found, opened = [], []
    for bracket in re.finditer(r"\w*\(|\)", line):
        if bracket[0] != ")":
            opened.append(bracket.start())
        elif opened:
            found.append((opened.pop(), bracket.end()))
    return sorted(found)
