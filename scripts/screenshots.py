"""Takes pictures of the browser table at the start, middle and end of games that bots have played.

It prints each picture's path, and how far the table must be scrolled. With no game, it takes all.
"""

import argparse
import os
import sys
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from playwright.sync_api import Browser, sync_playwright

import rulec
from tests.support.moments import MOMENTS, SIZES, at_moment, played_by_bots, table_at

EXAMPLES = Path(__file__).parents[1] / "examples" / "games"
OVERFLOW = """() => {
  const felt = document.querySelector("#felt");
  return felt.scrollHeight - felt.clientHeight;
}"""
CUT_OFF = """() => [...document.querySelectorAll("#felt :is(.card, .caption, .fact, h2)")]
  .filter((one) => one.checkVisibility() && !one.closest(".lined > .cards, .grid > .cards"))
  .map((one) => one.getBoundingClientRect())
  .filter(({left, right}) => left < 0 || right > document.querySelector("#felt").offsetWidth + 8)
  .length"""


def shoot(browser: Browser, link: str, size: str, path: Path, whole: bool) -> None:
    width, height = SIZES[size]
    is_phone = size != "desk"
    with browser.new_context(
        viewport={"width": width, "height": height},
        has_touch=is_phone,
        is_mobile=is_phone,
        reduced_motion="reduce",
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: print(error.stack, file=sys.stderr))
        page.add_init_script('localStorage.setItem("always ask", "yes")')
        page.goto(link)
        page.wait_for_selector(".board")
        hidden, cut = page.evaluate(OVERFLOW), page.evaluate(CUT_OFF)
        if whole and hidden:
            page.evaluate("more => document.body.style.height = `${innerHeight + more}px`", hidden)
        page.screenshot(path=path, full_page=whole)
    faults = [f"scrolls {hidden} px"] * bool(hidden) + [f"{cut} cut off at the sides"] * bool(cut)
    print(path, ", ".join(faults) or "fits", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--players", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at", default="start,middle,end", help=", ".join(MOMENTS))
    parser.add_argument("--sizes", default="desk,phone", help=", ".join(SIZES))
    parser.add_argument("--link", default="Player 1", help="whose page: Host, Player 2, ...")
    parser.add_argument("--whole", action="store_true", help="show what is scrolled away too")
    parser.add_argument("--language", help="such as ja")
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    moments, sizes = options.at.split(","), options.sizes.split(",")
    if unknown := {*moments} - {*MOMENTS} or {*sizes} - {*SIZES}:
        parser.error(f"not a moment or a size: {', '.join(unknown)}")
    games = options.games or [*rulec.bundled(), *filter(Path.is_dir, sorted(EXAMPLES.iterdir()))]
    language = ["--language", options.language] if options.language else []
    chromium = which(os.environ.get("RULEC_CHROMIUM", "chromium"))
    with sync_playwright() as playwright, TemporaryDirectory() as stores:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        for name in games:
            played = played_by_bots(name, options.players, options.seed)
            for moment in moments:
                stem = f"{Path(name).stem}-{played.players}-{moment}"
                server = table_at(Path(stores, stem), name, at_moment(played, moment), *language)
                try:
                    for size in sizes:
                        path = options.output / f"{stem}-{size}.png"
                        shoot(browser, server.links[options.link], size, path, options.whole)
                finally:
                    server.kill()
                    print(server.errors, end="", file=sys.stderr)


if __name__ == "__main__":
    main()
