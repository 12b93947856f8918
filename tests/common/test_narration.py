"""What a guest reads. The expected sentences follow from the rules and the cards that are laid."""

import re
from gettext import NullTranslations
from random import Random

import pytest

import rulec
from rulec.common.narration import Narrator
from rulec_dsl.speech import Language, speaking
from rulec_interpreter.game.twin_mutations import Twists
from rulec_interpreter.game.twins import Twins
from tests.support.games import FOLDERS, load, play_on, random_move
from tests.support.yard import yard

NAMES = ("Ann", "Bo", "Cy", "Di")


class Told:
    def __init__(self, ruleset, players=2, seed=1, seat=0, **settings):
        self.game = ruleset.start(players, seed, **settings)
        self.narrator = Narrator(ruleset, seat)
        self.narrator.follow(self.game, NAMES)

    def after(self, *moves):
        """The lines of these moves that are not folded away. A move may be `(seat, text)`."""
        for move in moves:
            self.game.play(*((self.game.waiting[0], move) if isinstance(move, str) else move))
        kept = self.narrator.follow(self.game, NAMES)
        self.lines = [line for line in self.narrator.lines[kept:] if not line.bookkeeping]
        return [line.text for line in self.lines]

    @property
    def prompt(self):
        return self.narrator.prompt(self.game)

    def refusals(self, move):
        return list(map(self.narrator.refusal, self.game.why_not(0, move)))

    def labels(self):
        return list(map(self.narrator.label, self.game.moves(0)))


def position(name, phase, players, *given, **more):
    """A bundled game, in a position of the test's own."""
    folder = FOLDERS[name]
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*")}
    lines = "".join(f"        {line}\n" for line in given)
    example = (
        f'\nexample "Here":\n    given {players} players in {phase}:\n{lines}    expect true\n'
    )
    files[f"{name}.rules"] += example.encode()
    return Told(rulec.load_files(files), players, example="Here", **more)


def in_the_yard(rules, *lines, **more):
    main = "phase main:\n" + "".join(f"    {line}\n" for line in lines)
    return Told(yard(f"{rules}\n{main}    player 1 acts: wait\naction wait\n"), **more)


def test_a_pass_says_how_many_cards_go_to_whom():
    told = Told(load("hearts"), 4, options={"passing": "right"})
    assert told.prompt == "Pass 3 cards to Di."
    told.after(*told.game.moves(0)[:2])
    assert told.prompt == "Pass 1 card to Di."


def test_a_trick_is_told_and_is_a_key_moment():
    hands = [f'player {n}.hand: "{card}"' for n, card in enumerate(("QS", "KS", "2S", "3D"), 1)]
    told = position("hearts", "play_trick", 4, *hands)
    assert told.labels() == ["Play the queen of spades"]
    assert told.after("play QS") == ["Ann plays the queen of spades.", "Hearts are broken."]
    played, broken = told.lines
    assert played.parts == (
        {"text": "Ann", "seat": 0}, " plays ", {"text": "the queen of spades", "card": "QS"}, ".",
    )  # fmt: skip
    assert (broken.rule, broken.why[:26]) == ("breaking_hearts", "You may not lead a heart u")
    assert "Bo takes the trick." in told.after("play KS", "play 2S", "play 3D")
    trick = next(line for line in told.lines if line.key)
    assert (trick.seat, trick.cards, trick.move) == (1, ("QS", "KS", "2S", "3D"), 4)
    assert told.game.changes(0)[trick.change]["to"] == {"pile": "taken", "seat": 1}


def test_a_payment_says_what_for_and_a_refusal_has_no_code():
    given = (
        'player 1.picked: "Puff Finch"',
        'player 1.kept: "Razor Crab"',
        'player 1.lands: 2 of "Reef"',
    )
    told = position("carnival_of_monsters", "play_or_keep(player 1)", 2, *given)
    (refusal,) = told.refusals("play Puff Finch")
    assert refusal.endswith(" Your free land points for Puff Finch: 0. Level of Puff Finch: 1.")
    (reason,) = told.game.why_not(0, "play Puff Finch")
    assert reason.values["points_for(me, monster)"] == 0
    told.after("play Razor Crab")
    assert told.prompt == "Pay 2 more for Razor Crab."


def test_dice_are_one_line():
    told = position("carnival_of_monsters", "hunt", 2, "chance: 2, 0, 1")
    (dice,) = (
        line
        for line in told.narrator.lines
        if "dice" in line.text or ("oll" in line.text and not line.bookkeeping)
    )
    assert dice.text == "The dice show 2, 0 and 1. The dice give everybody 3 hunting power."
    assert dice.key
    assert dice.values == (2, 0, 1)


def test_crafting_says_what_it_cost_and_only_once():
    cost = next(card for card in load("gift_craft").cards if card["name"] == "Neat Penguin")[
        "fields"
    ]
    assert [cost[name] for name in ("cotton", "cloth", "deco", "yarn")] == [2, 2, 2, 0]
    stock = [f"player 2.{name}: 3" for name in ("cotton", "cloth", "deco")]
    told = position("gift_craft", "workshop", 2, 'display: "Neat Penguin"', *stock)
    assert told.after("pick Neat Penguin", "pick Neat Penguin")[2:] == [
        "Ann cannot pay for Neat Penguin, and scores nothing.",
        "Bo crafts Neat Penguin for 2 cotton, 2 cloth and 2 deco.",
    ]


def test_a_game_with_no_sentences_is_told_in_its_own_names():
    rules = """
table:
    round: int
    discard: pile of Card
action buy(tool in tools):
    decrease me.coins by tool.size
    move tool to me.bench
action haggle
"""
    told = in_the_yard(
        rules,
        "move (c in deck where c is Tool and c.size == 3) to tools",
        "shuffle deck",
        "draw 2 from deck to p.hand for p in players",
        "set p.coins to 5 for p in players",
        "player 1 acts: buy, haggle",
        "increase round by 1",
        "increase player 2.coins by 1",
        "draw 1 from deck to player 2.hand",
        "move player 1.bench to discard",
    )
    assert "Everybody is dealt 2 cards." in [line.text for line in told.narrator.lines]
    assert told.prompt == "Your move: buy or haggle."
    assert told.labels() == ["Buy Axe", "Haggle"]
    assert told.after("buy Axe")[:5] == [
        "Ann buys Axe.",
        "Ann pays 3 coins.",
        "Round 1 begins.",
        "Bo gains 1 coin.",
        "Bo draws a card.",
    ]
    assert [line.text for line in told.lines if line.key] == ["Round 1 begins."]
    assert told.lines[-1].text == "Ann discards Axe."


def test_a_shown_value_that_comes_true_on_a_card_is_news():
    rules = "shown value active(tool: Tool): bool = n > 0"
    lines = (
        "move (c in deck where c is Tool and c.size == 3) to tools",
        "player 1 acts: wait",
        "set n to 1",
    )
    told = in_the_yard(rules, *lines)
    assert told.after("wait")[-1] == "Axe is now active."
    assert told.lines[-1].key


def test_a_move_asked_for_by_a_rule_has_paid_too():
    rules = """
event raid
rule defence "Pay to answer.":
    when raid:
        player 1 acts: bribe
action bribe:
    decrease me.coins by 2
wording:
    action bribe: log "{me} bribes for {paid}."
"""
    told = in_the_yard(rules, "set player 1.coins to 3", "announce raid")
    assert told.after("bribe") == ["Ann bribes for 2 coins."]


def test_a_sealed_move_is_not_said_to_have_cost_nothing():
    rules = """
action bribe:
    decrease me.coins by 2
wording:
    action bribe: log "{me} for {paid}."
"""
    told = in_the_yard(
        rules, "set p.coins to 3 for p in players", 'all players secretly "To {me.left}?": bribe'
    )
    assert told.prompt == "To Bo?"
    assert told.after("bribe") == ["Ann: bribe."]
    assert told.after("bribe") == ["Bo for 2 coins.", "Ann pays 2 coins."]


def test_wording_cannot_tell_a_secret():
    rules = """
player:
    purse: int = 7, seen by owner
action rest
wording:
    action rest: log "{me} has {me.purse} and {me.hand}."
"""
    lines = "shuffle deck", "draw 2 from deck to player 2.hand", "player 2 acts: rest"
    assert in_the_yard(rules, *lines).after("rest") == ["Bo has a secret and 2 cards."]
    assert in_the_yard(rules, *lines, seat=1).after("rest")[0].startswith("Bo has 7 and ")


def test_names_are_passed_in_and_never_searched_for():
    told = in_the_yard("", 'tell "Player 1 is a fine name, says {player 2}."')
    told.narrator.follow(told.game, ["x", "{cards} (s) Player 1"])
    assert told.narrator.lines[0].text == "Player 1 is a fine name, says {cards} (s) Player 1."


def test_following_is_incremental_and_survives_an_undo(monkeypatch):
    told = Told(load("hearts"), 4)
    random, narrator = Random(1), told.narrator
    for _ in range(20):
        told.game.play(*random_move(told.game, random))
        before = list(narrator.lines)
        assert narrator.follow(told.game, NAMES) == len(before)
        assert all(a is b for a, b in zip(before, narrator.lines, strict=False))
    at_once = Narrator(load("hearts"), 0)
    at_once.follow(told.game, NAMES)
    assert at_once.lines == narrator.lines
    first = narrator.lines[0]
    narrator.follow(told.game.clone(), NAMES, continues=True)
    assert narrator.lines[0] is first
    kept = narrator.follow(told.game.rewound(15), NAMES)
    assert narrator.lines == [line for line in at_once.lines if line.move <= 15]
    assert kept == len(narrator.lines)


def test_an_edit_shows_all_that_it_did():
    told = in_the_yard("", "set n to 0")
    told.game.edit("set n to 4")
    told.game.edit("score 3 for player 2")
    by_hand = "The host changes the game by hand"
    assert told.after() == [f"{by_hand}.", "N: 4.", f"{by_hand}, with 3 points for Bo."]


def all_that_is_read(narrator, game, names=NAMES):
    kept = narrator.follow(game, names)
    read = [words for line in narrator.lines[kept:] for words in (line.text, line.why)]
    for offer in game.offers(narrator.seat)[:20]:
        read += [narrator.label(offer.move), narrator.action(offer.move.action)]
        read += map(narrator.refusal, offer.reasons)
    return [*read, narrator.prompt(game)]


@pytest.mark.parametrize("name", ["gift_craft", "hearts", "cheat"])
def test_twins_are_told_the_same(name):
    random, compared = Random(1), 0
    game = play_on(load(name).start(4, 1), random, 14)
    twists = Twists(game, 0)
    for twist in filter(None, (twists.choose(random) for _ in range(3))):
        twins, ours, theirs = (
            Twins(game, 0, twist),
            Narrator(load(name), 0),
            Narrator(load(name), 0),
        )
        for _ in twins.steps():
            assert all_that_is_read(ours, twins.real.game) == all_that_is_read(
                theirs, twins.twin.game
            )
            assert ours.lines == theirs.lines
            compared += 1
    assert compared > 5


class Kana(NullTranslations):
    """Leaves nothing of English but the names of gaps."""

    def gettext(self, message):
        return re.sub(r"(\{[^{}]*\})|[A-Za-z]", lambda found: found[1] or "あ", message)

    def ngettext(self, one, many, n):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


KANA = Language("ja", Kana(), Kana())


@pytest.mark.parametrize("name", ["gift_craft", "carnival_of_monsters", "nightmare_tcg", "hearts"])
def test_another_language_shows_no_english_and_english_no_code(name):
    ruleset, random = load(name), Random(2)
    game = ruleset.start(ruleset.players[0], 2)
    narrator, english = Narrator(ruleset, 0), []
    for _ in range(3):
        english += all_that_is_read(narrator, play_on(game, random, 11))
        log = game.log(0)
        with speaking(KANA):
            read = all_that_is_read(narrator, game, ["一", ""])
            read += [entry["text"] for entry in game.log(0) if entry["type"] != "move"]
            read += [entry["text"] for entry in game.changes(0) if entry["type"] == "tell"]
            read += [game.view(seat)["asking"]["text"] for seat in game.waiting]
        assert [words for words in read if re.search("[A-Za-z]", words)] == []
        assert game.log(0) == log
    assert [words for words in english if re.search(r"[_`{}#]|\w\(|Player", words)] == []


def test_a_translation_may_reorder_the_gaps_of_a_tell():
    class Backwards(NullTranslations):
        def gettext(self, message):
            return {"{player 2} owes {n + 3}.": "{n + 3} is owed by {player 2}."}.get(
                message, message
            )

    told = in_the_yard("", 'tell "{player 2} owes {n + 3}."')
    assert told.game.log(0)[0]["text"] == "Player 2 owes 3."
    with speaking(Language("xx", NullTranslations(), Backwards())):
        assert told.after() == ["3 is owed by Bo."]
        assert told.game.log(0)[0]["text"] == "3 is owed by Player 2."


def test_words_leave_the_fingerprint_alone():
    plain = yard("action rest\nphase main:\n    player 1 acts: rest")
    worded = yard(
        'action rest\nphase main:\n    player 1 acts "Rest.": rest\n'
        'wording:\n    action rest: log ""'
    )
    assert plain.describe()["fingerprint"] == worded.describe()["fingerprint"]
