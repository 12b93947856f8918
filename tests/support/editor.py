"""A small game for the language server's tests, and an editor that holds its files."""

import asyncio
import re

from lsprotocol import types as lsp

SHOP = {
    "shop.rules": """\
rulec 1

game "Shop" "Sell 🧸 and ワタ.":
    players 2

include standard turns
include "parts/prices.rules"

enum Colour: red, dark_blue
enum Side: face_up, face_down

card Good:
    colour: Colour = red
    price: int = 0
    tax: int per Colour

card Stall:
    rent: int = 0

table:
    stalls: pile of Stall

player:
    hand: pile of Good, seen by owner
    sold: pile of Good, in play
    コイン: 0 or more = 3

cards Good from "goods.csv"
cards Stall from "stalls.yaml" into stalls

decks:
    stock into hand
    list "decks/plain.txt"
    list "decks/other.yaml"

phase main:
    for p in still_in:
        tell "🧸🧸 {p} has {p.コイン} coins."
        p acts: sell
        p chooses stall in stalls

action sell(good in me.hand, side in Side) "Sell a good.":
    let fee = if side == face_up then good.tax[red] else sum(s.rent for s in stalls)
    move good to me.sold
    score worth(me, good) - fee for me

rule affordable "🧸 You need as many coins as a good's price.":
    sell(good, _) requires me.コイン >= good.price

rule small_deck "A deck has at most five cards.":
    decks require count(stock) <= 5

strategy cheap:
    prefer choose(stall) by -stall.rent

variant credit "Anything can be sold.":
    drop rule affordable
    rule sale "All is worth double.":
        worth(p, good) is multiplied by 2

example "A crown is too dear":
    given 2 players in main:
        player 1.hand: "Gold Crown", "Apple"
    expect player 1 cannot "sell Gold Crown face_up" because affordable
    expect moves(player 1) == ["sell Apple face_up", "sell Apple face_down"]
    player 1 plays "sell Apple face_down"
""",
    "parts/prices.rules": """\
rulec 1

value worth(p: Player, good: Good): int "What a good scores." = good.price

rule blue_tax "A blue good is worth *one* less.":
    worth(_, good) decreases by 1 if good.colour == dark_blue

ability boosts(colour: Colour) "Your {colour} goods are worth more.":
    worth(p, good) increases by 1 if p == owner and good.colour == colour

card "ワタ" "Nothing is worth more than 9.":
    worth(p, good) is at most 9
""",
    "goods.csv": """\
Name,note,Colour,Price,Tax red,tax.dark_blue,abilities
Apple,🍎 price,red,1,1,,"boosts(red); boosts(dark blue)"
ワタ,red,Dark Blue,3,,2,
"Gold Crown",,,7,,,boosts(red)
""",
    "stalls.yaml": "- name: Front\n  rent: 1\n- {name: Back, Rent: 2}\n",
    "decks/plain.txt": "# Apple\nStock:\n2x apple\nワタ x1\nGold Crown\n",
    "decks/other.yaml": "stock:\n  Apple: 2\n  Gold Crown: 1\n",
}


def write_shop(parent):
    folder = parent / "shop"
    for name, text in SHOP.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def _units(text):
    return len(text.encode("utf-16-le")) // 2


def position(text, marked):
    """The place of the `|` in `marked`, which without it stands in the text. In UTF-16."""
    before = text[: text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
    return lsp.Position(len(before) - 1, _units(before[-1]))


def offset(text, at):
    lines = re.findall(r"[^\n]*\n?", text)
    start = lines[at.line].encode("utf-16-le")[: 2 * at.character].decode("utf-16-le")
    return sum(map(len, lines[: at.line])) + len(start)


def covered(text, range):
    return text[offset(text, range.start) : offset(text, range.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = offset(text, edit.range.start), offset(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


class Editor:
    """Files are named by their paths in the folder. Nothing is saved."""

    def __init__(self, client, folder):
        self.client, self.folder, self.buffers = client, folder, {}

    def uri(self, name):
        return (self.folder / name).as_uri()

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def text(self, name):
        return self.buffers.get(name) or (self.folder / name).read_bytes().decode("utf-8-sig")

    def type(self, name, old="", new=""):
        """Opens the file if need be, and changes the first `old` in it."""
        text = self.text(name)
        assert old in text
        if name not in self.buffers:
            item = lsp.TextDocumentItem(self.uri(name), "rulec", 0, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.buffers[name] = text.replace(old, new, 1)
        self.client.text_document_did_change(
            lsp.DidChangeTextDocumentParams(
                lsp.VersionedTextDocumentIdentifier(1, self.uri(name)),
                [lsp.TextDocumentContentChangeWholeDocument(self.buffers[name])],
            )
        )

    def close(self, name):
        del self.buffers[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    def at(self, name, marked):
        return {"text_document": self.document(name), "position": position(self.text(name), marked)}

    async def shows(self, name, *codes):
        """Waits until the file has exactly these diagnostics, and gives them."""
        for _ in range(2000):
            found = self.client.diagnostics.get(self.uri(name))
            if found is not None and [one.code for one in found] == list(codes):
                return found
            await asyncio.sleep(0.01)
        raise AssertionError(f"{name} has {found}")

    def name_of(self, uri):
        return uri.removeprefix(f"{self.folder.as_uri()}/")

    def words_at(self, locations):
        names = ((self.name_of(one.uri), one.range) for one in locations)
        return [(name, covered(self.text(name), range)) for name, range in names]

    def after(self, edit):
        """The text of each file that the edit changes."""
        changes = ((self.name_of(uri), edits) for uri, edits in edit.changes.items())
        return {name: edited(self.text(name), edits) for name, edits in changes}
