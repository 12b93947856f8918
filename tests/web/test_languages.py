"""The table in another language."""

import pytest

import rulec
from rulec.api.folder import locate
from rulec.web.games import NewGame
from rulec.web.opening import Wish, open_table
from rulec.web.page import OpenPage
from rulec.web.source import RulesetSource
from rulec.web.store import Store
from rulec.web.table import Role
from tests.support.japanese import MAIN_GAMES, english_in
from tests.support.moments import played_by_bots, table_at
from tests.support.web import edit

# The keys of a page's news that hold words. The others hold names and moves' texts.
SHOWN = {"text", "label", "title", "about", "why", "phase", "chosen", "told", "sealed", "secret"}
SHOWN |= {"botLabel", "line", "brief", "lines", "effect", "marks", "suit", "initial"}
ALL_THAT_IS_READ = """() => [document.title, document.body.innerText,
  ...[...document.querySelectorAll("[aria-label], [title], [placeholder]")]
    .flatMap((one) => [one.ariaLabel, one.title, one.placeholder]),
  ...[...document.querySelectorAll("#log p, select:not(.example) option")]
    .map((one) => one.textContent),
].filter(Boolean).join("\\n")"""
POLISH = """\
msgid ""
msgstr ""
"Plural-Forms: nplurals=3; plural=n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2;"

msgid "{n} point"
msgid_plural "{n} points"
msgstr[0] "{n} punkt"
msgstr[1] "{n} punkty"
msgstr[2] "{n} punktów"

msgid "Rules"
msgstr "<b>Zasady</b>"
"""


def words_in(data, is_shown=False):
    if isinstance(data, dict):
        for key, part in data.items():
            yield from words_in(part, key in SHOWN)
    elif isinstance(data, list | tuple):
        for part in data:
            yield from words_in(part, is_shown)
    elif is_shown and isinstance(data, str):
        yield data


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_a_whole_japanese_game_has_no_english(name, tmp_path):
    store = Store(tmp_path / "store")
    source = RulesetSource(locate(name), {}, "ja")
    table = open_table(source, store, Wish(NewGame(seed=1), 2))[0]
    page, bot = OpenPage(table, Role(seat=0)), rulec.make_bot("random", table.latest, 1)
    game, told, asked = table.game, [], set()
    while not game.over:
        seat = game.waiting[0]
        # Each sort of question is laid out once. The log is told whole.
        question = tuple(sorted({move.action for move in game.moves(seat)}))
        if seat == 0 and question not in asked:
            asked.add(question)
            told += words_in(page.news())
        game.play(seat, bot.choose(game, seat))
    last = page.news()
    told += [*words_in(last), *(row["rule"] for row in last["sheet"]["rows"])]
    store.close()
    assert len(told) > 500
    assert english_in("\n".join(told)) == set()


def test_a_japanese_page_has_no_english(tmp_path, visit):
    game = played_by_bots(name := "gift_craft")
    server = table_at(tmp_path / "store", name, game, "--language", "ja")
    try:
        host = visit(server.links["Host"])
        page, read = host.page, []
        assert page.evaluate("document.documentElement.lang") == "ja"
        for button in ["ルール", "あなた", "席", "セーブ", "新しいゲーム"]:
            read.append(page.evaluate(ALL_THAT_IS_READ))
            page.keyboard.press("Escape")
            host.button(button).first.click()
        read.append(page.evaluate(ALL_THAT_IS_READ))
        assert english_in("\n".join(read)) == set()
        worked = rulec.load(name).describe("ja")["worked_examples"]
        offered = page.locator("select.example option").all_text_contents()
        assert offered[1:] == [one["title"] for one in worked]
        page.goto(server.links["Host"].replace("/t/", "/t/x"))
        assert "リンク" in page.inner_text("h1")
    finally:
        server.kill()


def test_the_page_follows_a_designers_catalogues(swap_meet, serve, visit, expect):
    (swap_meet / "rulec.pl.po").write_text(POLISH, encoding="utf-8")
    terms = swap_meet / "pl.po"
    terms.write_text('msgid "Swap Meet"\nmsgstr "Targ"\n', encoding="utf-8")
    host = visit(serve(swap_meet, "--language", "pl").links["Host"])
    page = host.page
    expect(host.button("<b>Zasady</b>")).to_be_visible()

    edit(terms, '"Targ"', '"Jarmark {x}"')
    expect(page.locator("#problems")).to_contain_text("pl.po:2")
    expect(page.locator("#bar h1")).to_have_text("Targ")
    edit(terms, " {x}", "")
    expect(page.locator("#bar h1")).to_have_text("Jarmark")

    forms = page.evaluate("""async () => {
      const {sayN} = await import("/static/speech.js");
      return [1, 2, 5, 12, 22, 1012, 1023].map((n) => sayN("{n} point", "{n} points", n));
    }""")
    assert forms == [
        "1 punkt",
        "2 punkty",
        "5 punktów",
        "12 punktów",
        "22 punkty",
        "1012 punktów",
        "1023 punkty",
    ]
