"""The real server, through a real client."""

import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from rulec.lsp.supports import Supports
from rulec.lsp.wire import Wire
from rulec.lsp.workspace import Workspace
from rulec_dsl.diagnostics import Span
from tests.support.editor import SHOP, covered, edited, position

MAIN, PRICES = "shop.rules", "parts/prices.rules"
session = pytest.mark.asyncio(loop_scope="session")


async def fixes(editor, name, diagnostic):
    params = lsp.CodeActionParams(
        editor.document(name), diagnostic.range, lsp.CodeActionContext([diagnostic])
    )
    return await editor.client.text_document_code_action_async(params)


async def hover(editor, name, marked):
    found = await editor.client.text_document_hover_async(
        lsp.HoverParams(**editor.at(name, marked))
    )
    return found and found.contents.value


@session
async def test_a_slip_after_emoji_is_underlined_and_fixed_without_saving(editor):
    editor.type(MAIN)
    await editor.shows(MAIN)
    editor.type(MAIN, "{p.コイン}", "{p.コイソ}")
    (found,) = await editor.shows(MAIN, "unknown-field")
    assert covered(editor.text(MAIN), found.range) == "コイソ"
    assert "Did you mean `コイン`?" in found.message
    (fix,) = await fixes(editor, MAIN, found)
    assert (fix.title, editor.after(fix.edit)) == ("Change to `コイン`", {MAIN: SHOP[MAIN]})
    editor.type(MAIN, "コイソ", "コイン")
    await editor.shows(MAIN)


@session
async def test_positions_hold_in_decomposed_kana_and_after_odd_line_breaks(editor):
    apart = unicodedata.normalize("NFD", "がぎぐ")
    editor.type(MAIN, "\nenum Colour", "# a\u2028b\f\nenum Colour")
    editor.type(MAIN, "🧸🧸 {p} has {p.コイン}", f"{apart}🧸 {{p.{apart}}} {{p.コイン}}")
    (found,) = await editor.shows(MAIN, "unknown-field")
    assert covered(editor.text(MAIN), found.range) == apart
    assert "player.コイン: 0 or more = 3" in await hover(editor, MAIN, "{p.|コイン}")


@pytest.mark.parametrize(("encoding", "start"), [("utf-8", 13), ("utf-16", 7), ("utf-32", 6)])
def test_each_encoding_that_a_client_may_choose(tmp_path, encoding, start):
    workspace, path = Workspace(), tmp_path / "a.rules"
    workspace.put(path, "# 🧸ワタ x")
    wire = Wire(workspace, {}, encoding, Supports.of(lsp.ClientCapabilities()))
    found = wire.range(Span(workspace.source(path), 1, 7, 1, 8)).start
    assert (found.character, wire.place(path, found)) == (start, (1, 7))


@session
async def test_a_change_shows_in_included_files_and_tables_and_goes_when_closed(editor):
    editor.type(MAIN, "red, dark_blue", "red, deep_green")
    (in_rules,) = await editor.shows(PRICES, "unknown-name")
    assert covered(SHOP[PRICES], in_rules.range) == "dark_blue"
    in_table = editor.client.diagnostics[editor.uri("goods.csv")]
    assert "Dark Blue" in [covered(SHOP["goods.csv"], one.range) for one in in_table]
    editor.close(MAIN)
    await editor.shows(PRICES)
    await editor.shows("goods.csv")


@session
async def test_tables_count_unsaved_and_when_another_program_saves_them(editor):
    editor.type(PRICES)
    await editor.shows(PRICES)
    (editor.folder / "stalls.yaml").write_text("- {name: Front, rent: lots}\n")
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([]))
    await editor.shows("stalls.yaml", "bad-cell")
    editor.type("goods.csv", "price,red", "price,rde")
    (found,) = await editor.shows("goods.csv", "bad-cell")
    (fix,) = await fixes(editor, "goods.csv", found)
    assert editor.after(fix.edit) == {"goods.csv": SHOP["goods.csv"]}
    assert "csv" in str(editor.client.registered[lsp.TEXT_DOCUMENT_DID_CHANGE])
    assert "xlsx" in str(editor.client.registered[lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES])


@session
async def test_variants_and_deck_lists_are_checked_too(editor):
    editor.type(MAIN, "is multiplied by 2", "is multiplied by good.prise")
    editor.type(MAIN, "<= 5", "<= 3")
    (found,) = await editor.shows(MAIN, "unknown-field")
    (fix,) = await fixes(editor, MAIN, found)
    assert fix.title == "Change to `price`"
    (deck,) = editor.client.diagnostics[editor.uri("decks/plain.txt")]
    assert "at most five cards" in deck.message


@session
async def test_files_of_no_game(editor):
    (editor.folder / "draft.rules").write_text("rulec 1\nphase a\n    do b\n")
    editor.type("draft.rules")
    await editor.shows("draft.rules", "missing-colon", "not-included")
    (editor.folder / "notes.txt").write_text("phase\n")
    editor.type("notes.txt")
    await editor.shows("notes.txt")
    item = lsp.TextDocumentItem("untitled:Untitled-1", "rulec", 0, "rulec 1\nphase a\n    do b\n")
    editor.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    editor.uri = lambda name, uri=editor.uri: name if name == item.uri else uri(name)
    editor.buffers[item.uri] = item.text
    await editor.shows(item.uri, "missing-colon")


@session
async def test_completion_replaces_the_half_written_word(editor):
    editor.type(MAIN, '{p.コイン} coins."', "{p.コ")
    params = lsp.CompletionParams(**editor.at(MAIN, "{p.コ|"))
    items = (await editor.client.text_document_completion_async(params)).items
    assert {"hand", "コイン", "left", "out"} < {item.label for item in items}
    (item,) = [item for item in items if item.label == "コイン"]
    assert item.detail == "player.コイン: 0 or more"
    assert "has {p.コイン\n" in edited(editor.text(MAIN), [item.text_edit])


@session
async def test_hover_on_a_value_lists_every_rule_that_changes_it(editor):
    text = await hover(editor, MAIN, "score wor|th(")
    assert "value worth(p: Player, good: Good): int" in text
    assert "What a good scores." in text
    changes = text.partition("**Changed by**")[2].strip().split("\n")
    assert sorted(line.split("`")[1] for line in changes) == [
        '"ワタ"',
        "blue_tax",
        "boosts",
        "sale",
    ]
    assert r"A blue good is worth \*one\* less." in text
    assert "(variant `credit`): All is worth double." in text


@session
@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("acts: se|ll", ["action sell(good: Good, side: Side)", "Restricted by", "affordable"]),
        ("because |affordable", ["rule affordable", "You need as many coins"]),
        ('"Gold| Crown", "Apple"', ['card "Gold Crown": Good', "price: 7", "Your red goods"]),
        ("- fe|e for", ["fee: int"]),
        ("me.|hand", ["player.hand: pile of Good, seen by owner"]),
        ("su|m(s.rent", ["sum(xs): int", "The total"]),
        ("to m|e.sold", ["me: Player"]),
        ("in still|_in", ["list of Player", "have not dropped out"]),
    ],
)
async def test_hover(editor, marked, words):
    text = await hover(editor, MAIN, marked)
    assert [word for word in words if word not in text] == []


@session
async def test_nothing_is_said_of_a_keyword(editor):
    assert await hover(editor, MAIN, "mo|ve good") is None


@session
async def test_definition(editor):
    async def go(name, marked):
        params = lsp.DefinitionParams(**editor.at(name, marked))
        return await editor.client.text_document_definition_async(params)

    editor.type(MAIN, "phase main:\n", "phase main:\n    oops oops\n")
    (value,) = await go(MAIN, "score worth|(")
    assert (value.uri, value.range.start) == (editor.uri(PRICES), lsp.Position(2, 6))
    assert editor.words_at(await go(MAIN, '"sell App|le face_down"\n')) == [("goods.csv", "Apple")]
    assert [one.uri for one in await go(MAIN, '"parts/pr|ices')] == [editor.uri(PRICES)]
    (library,) = await go(MAIN, "standard tu|rns")
    assert "value still_in" in Path(to_fs_path(library.uri)).read_text()


@session
async def test_references_reach_tables_deck_lists_and_moves(editor):
    params = lsp.ReferenceParams(lsp.ReferenceContext(False), **editor.at(MAIN, '"Ap|ple"'))
    found = editor.words_at(await editor.client.text_document_references_async(params))
    in_lists = [("decks/other.yaml", "Apple"), ("decks/plain.txt", "apple")]
    assert found == [*in_lists, *[(MAIN, "Apple")] * 4]


@session
async def test_rename_edits_open_and_closed_files_and_explains_a_refusal(editor):
    client = editor.client
    editor.type(MAIN, "rulec 1\n", "rulec 1\n# unsaved\n")
    at = editor.at(MAIN, "good.pri|ce")
    ready = await client.text_document_prepare_rename_async(lsp.PrepareRenameParams(**at))
    assert covered(editor.text(MAIN), ready.range) == ready.placeholder == "price"
    edit = await client.text_document_rename_async(lsp.RenameParams(**at, new_name="値段"))
    assert editor.after(edit) == {
        MAIN: editor.text(MAIN).replace("price: ", "値段: ").replace(".price", ".値段"),
        PRICES: SHOP[PRICES].replace(".price", ".値段"),
        "goods.csv": SHOP["goods.csv"].replace("Price", "値段"),
    }
    with pytest.raises(JsonRpcException, match="cannot be a name"):
        await client.text_document_rename_async(lsp.RenameParams(**at, new_name="two words"))


@session
async def test_the_outline_outlives_a_mistake(editor):
    editor.type(MAIN, "phase main:", "phase main")
    params = lsp.DocumentSymbolParams(editor.document(MAIN))
    found = {
        one.name: one for one in await editor.client.text_document_document_symbol_async(params)
    }
    assert {"Shop", "main", "sell", "table", "goods.csv", "A crown is too dear"} < found.keys()
    assert [one.name for one in found["player"].children] == ["hand", "sold", "コイン"]
    assert [one.name for one in found["credit"].children] == ["sale"]
    rule = found["affordable"]
    assert covered(editor.text(MAIN), rule.selection_range) == "affordable"
    assert rule.range.end == position(editor.text(MAIN), ">= good.price|")
    assert rule.detail.startswith("🧸 You need")


@session
async def test_formatting_keeps_line_ends_and_leaves_a_broken_file(editor):
    async def formatting():
        params = lsp.DocumentFormattingParams(
            editor.document(PRICES), lsp.FormattingOptions(8, False)
        )
        return await editor.client.text_document_formatting_async(params)

    tidy = SHOP[PRICES].replace("\n", "\r\n")
    editor.type(PRICES, SHOP[PRICES], tidy.replace("    ", "\t").replace(" == ", "==") + "\r\n")
    assert edited(editor.text(PRICES), await formatting()) == tidy
    editor.type(PRICES, "is at most", "is at")
    assert await formatting() is None


def test_the_server_ends_with_its_input():
    command = [sys.executable, "-m", "rulec", "lsp", "--stdio"]
    done = subprocess.run(command, input=b"", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
