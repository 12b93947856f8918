"""The headings that sheets usually give to a card's name, copies and text."""

from __future__ import annotations

COPIES_WORDS = ("qty", "quantity", "count")

# These are the column itself: two of them clash, and a misspelling of one is an error.
ALIASES = {
    "name": ("card name", "card"),
    "copies": COPIES_WORDS,
    "text": ("card text", "rules text"),
    "abilities": ("ability",),
}

# These stand in for a column that a table lacks, and are notes otherwise. The best come first.
NAMES = (
    *("カード名", "カード名称", "card title", "title", "名前", "名称", "タイトル", "label"),
    *("nom", "nombre", "nome", "naam", "kartenname", "titel", "卡名", "名字", "이름"),
)
TEXTS = (
    *("テキスト", "カードテキスト", "効果テキスト", "効果", "能力", "説明", "説明文"),
    *(
        "rules",
        "rule text",
        "oracle text",
        "effect text",
        "main text",
        "effect",
        "description",
        "body",
    ),
)
COPIES = (
    *("枚数", "カード枚数", "収録枚数", "封入枚数", "数量", "個数", "部数", "张数", "num"),
    *("number of copies", "no. of copies", "# of copies", "# copies", "num copies", "copy count"),
    *("number of cards", "no. of cards", "# of cards", "num cards", "card count", "item count"),
    *("number in deck", "# in deck", "deck count", "anzahl", "cantidad", "aantal"),
)
# As often a card's number in its set as its copies.
COPIES_OR_NUMBER = "num"
# As often what a card is worth, so it is left to the warning about unread numbers.
NO_SLIP_FOR_COUNT = "amount"

TOTALS = frozenset({"total", "totals", "total:", "grandtotal", "sum", "合計"})
