"""Small changes to a bundled game's files, of which many still check."""

import re

from hypothesis import strategies as st

from tests.support.checking import files_of
from tests.support.syntax import PIECES

_TOKEN = re.compile(r'"[^"\n]*"|\w+|[ ]+|\W')
_ALIKE = [
    ["0", "1", "2", "-1", "7", "1000000000"],
    ["==", "!=", "<", ">=", "in", "+", "-", "*"],
    ["first", "last", "count", "sum", "any", "all", "sole", "max", "distinct", "ends"],
    ["int", "bool", "text", "Player", "maybe Player", "Card", "list of int", "pile of Card"],
    ["when", "before"],
    ["and", "or"],
    ["all", "nobody", "owner", "others"],
]


def mutate(text, random):
    lines = text.split("\n")
    at = random.choice([at for at, line in enumerate(lines) if line] or [0])
    tokens = _TOKEN.findall(lines[at]) or [""]
    spot = random.choice([i for i, token in enumerate(tokens) if token.strip()] or [0])
    indent, other = re.match(" *", lines[at])[0], random.choice(lines)
    alike = next((group for group in _ALIKE if tokens[spot] in group), None)
    match random.randrange(8):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, indent + other.lstrip())
        case 2:
            tokens[spot] = random.choice(PIECES)
        case _ if alike:
            tokens[spot] = random.choice(alike)
        case 3 | 4:
            tokens[spot] = random.choice(re.findall(r"\w+(?:\.\w+)*", text) or ["x"])
        case _:
            nearby = "\n".join(lines[max(at - 3, 0) : at + 4])
            tokens[spot] = random.choice(re.findall(r"\w+", nearby) or ["x"])
    if len(lines) == text.count("\n") + 1:
        lines[at] = "".join(tokens)
    return "\n".join(lines)


def mutate_game(name, random):
    files = files_of(name)
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        path = random.choice([f"{name}.rules", random.choice(sorted(files))])
        files[path] = mutate(files[path], random)
    return files


@st.composite
def mutated_game(draw, names):
    name = draw(st.sampled_from(names))
    return name, mutate_game(name, draw(st.randoms(use_true_random=True)))
