from rulec.terminal.log_digest import digest
from rulec.terminal.wording import describe


def test_a_knockout_and_a_rounds_prize_are_told_before_the_next_deal():
    log = [
        ("set", "Player 2's out: yes."),
        ("set", "Player 1's roses: 1."),
        ("shuffle", "The deck is shuffled."),
        ("set", "Player 2's out: no."),
    ]
    told = digest([{"type": kind, "text": text} for kind, text in log], ())
    assert [event["text"] for event in told] == [
        "Player 2 now: out.",
        "Player 1 now: roses 1.",
        "The deck is shuffled.",
        "Player 2 now: not out.",
    ]


def going(cards, source):
    text = f"Cards go from {source}."
    return {"type": "cards", "text": text, "cards": cards, "from": source, "to": "the deck"}


def test_cards_gathered_from_many_piles_take_one_sentence():
    log = [going(["Ace", None], f"Player {seat}'s hand") for seat in range(1, 5)]
    assert [event["text"] for event in digest(log, ())] == ["8 cards are gathered into the deck."]


def test_one_card_from_each_player_is_still_named():
    log = [going(["Ace"], f"Player {seat}'s hand") for seat in range(1, 5)]
    assert digest(log, ()) == log


def test_gaps_in_a_list_are_dashes():
    (told,) = digest([{"type": "set", "text": "Player 1's heights: nothing, 2."}], ())
    assert told["text"] == "Player 1 now: heights -, 2."
    assert describe([None, 2]) == "-, 2"
