"""Whether checking grows in step with the ruleset."""

from __future__ import annotations

import re
import tracemalloc
from collections.abc import Iterator
from itertools import count

from benchmarks.report import Ratio
from benchmarks.timing import Clock, Side, Timer
from rulec.api.folder import Folder, bundled
from rulec_dsl.check import check_ruleset

COPIES = 10
_MARK = "\0"
_runs = count()


class _Files:
    def __init__(self, texts: dict[str, str]) -> None:
        self._texts = texts
        # What was read before is remembered by its shown path.
        self._run = next(_runs)

    def read(self, path: str) -> bytes:
        return self._texts[path].encode()

    def shown(self, path: str) -> str:
        return f"{self._run}/{path}"

    def paths(self) -> list[str]:
        return sorted(self._texts)


def _marked(name: str) -> dict[str, str]:
    """A game's files, with a mark after each name that two copies of it could not share."""
    folder = Folder(bundled()[name])
    checked = check_ruleset(folder, f"{name}.rules", name=name)
    own = [one for one in checked.symbols.definitions if one.kind not in ("member", "local")]
    own = [one for one in own if not one.span.source.name.startswith("standard/")]
    places = {span for one in own if one.kind != "card" for span in (one.span, *one.references)}
    cards = sorted((one.name for one in own if one.kind == "card"), key=len, reverse=True)
    in_data = {one.name for one in own if one.kind in ("field", "section")}
    texts = {}
    for path in folder.paths():
        if not path.endswith((".rules", ".csv", ".txt", ".yaml")):
            continue
        lines = folder.read(path).decode().split("\n")
        here = (span for span in places if span.source.name == folder.shown(path))
        for span in sorted(here, key=lambda span: -span.end_column):
            line, end = lines[span.line - 1], span.end_column - 1
            lines[span.line - 1] = line[:end] + _MARK + line[end:]
        text = re.sub("|".join(map(re.escape, cards)), rf"\g<0>{_MARK}", "\n".join(lines))
        if not path.endswith(".rules"):
            heading = r"(?:\A|(?<=,))(?:{0})(?=[,\n])|^\[?(?:{0})(?=[:\]])".format(
                "|".join(in_data)
            )
            head, rest = text.split("\n", 1) if path.endswith(".csv") else (text, "")
            text = re.sub(heading, rf"\g<0>{_MARK}", head + "\n", flags=re.M | re.I) + rest
        kinds = " or ".join(one.name + _MARK for one in own if one.kind == "kind")
        text = text.replace("of Card", f"of {kinds}").replace(": Card", f": {kinds}")
        # A strategy's `choose(x)` would be about the choices of every copy.
        text = re.sub(r"^ +prefer choose.*\n", "", text, flags=re.MULTILINE)
        texts[path] = re.sub(r"^game .*\n(?: .*\n)*", "", text, flags=re.MULTILINE)
    return texts


def _copies(name: str, copies: int) -> dict[str, str]:
    """One ruleset of several copies of a game, each in a folder and with names of its own."""
    marked, head = _marked(name), 'rulec 1\ngame "All":\n    players 2 to 6\nphase main:\n'
    head += "".join(f"    do main_{copy}\n" for copy in range(copies))
    head += "".join(f'include "{copy}/{name}.rules"\n' for copy in range(copies))
    texts = {"all.rules": head}
    for copy in range(copies):
        for path, text in marked.items():
            lists = re.sub(r"(decks/\w+)(?=\.(?:txt|yaml))", rf"\1_{copy}", f"{path}\n{text}")
            own_path, own_text = lists.replace(_MARK, f"_{copy}").split("\n", 1)
            texts[f"{copy}/{own_path}"] = own_text
    return texts


def _check(texts: dict[str, str]) -> None:
    checked = check_ruleset(_Files(texts), "all.rules", name="all")
    assert checked.model, [(one.file, one.line, one.message) for one in checked.diagnostics][:5]


def _checks(texts: dict[str, str]) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        with clock:
            for _ in range(repeats):
                _check(texts)
        return repeats

    return side


def _peak_bytes(texts: dict[str, str]) -> int:
    tracemalloc.start()
    try:
        _check(texts)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def checking(timer: Timer) -> Iterator[Ratio]:
    """Time and memory to parse and check ten copies of the largest game, against one."""
    one, many = (_copies("nightmare_tcg", copies) for copies in (1, COPIES))
    fast, slow = timer.rates(_checks(one), _checks(many))
    measured = f"{1000 / slow:,.0f} against {1000 / fast:,.0f} ms"
    yield Ratio(f"Time to check {COPIES} copies / one", fast / slow, measured, at_most=1.3 * COPIES)
    small, large = _peak_bytes(one), _peak_bytes(many)
    measured = f"{large / 1e6:,.1f} against {small / 1e6:,.1f} MB"
    yield Ratio(
        f"Memory to check {COPIES} copies / one", large / small, measured, at_most=1.3 * COPIES
    )
