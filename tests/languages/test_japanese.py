"""The catalogues that ship are complete, and a Japanese player of a main game reads no English."""

import itertools
import json
import random
import re

import pytest

import rulec
from rulec.api.translating.templates import ruleset_entries
from rulec.common.described import described
from rulec.common.faces import Faces
from rulec_dsl import catalogues
from rulec_dsl.po_files import is_in_use, read_po
from scripts.catalogues import messages, standard_terms
from tests.support.cli import run
from tests.support.japanese import MAIN_GAMES, english_in

MEND = "Run scripts/catalogues.py, and translate what it lists."


def keys(entries):
    return {(one.msgctxt, one.msgid, one.msgid_plural or "") for one in entries}


def test_every_message_is_translated_and_none_is_stale():
    shipped, wanted = catalogues.shipped_file("ja"), messages()
    own = [one for one in shipped.entries if one.msgctxt != catalogues.STANDARD]
    assert shipped.diagnostics == []
    assert keys(own) == keys(wanted), MEND
    assert [one.msgid for one in shipped.entries if not is_in_use(one)] == [], MEND

    # A page is sent only those that the catalogue knows to be the page's.
    def of_pages(entries):
        return keys(one for one in entries if any(f.endswith(".js") for f, _ in one.occurrences))

    assert of_pages(own) == of_pages(wanted), MEND


def test_the_standard_librarys_catalogue_is_complete():
    entries = catalogues.shipped_file("ja").entries
    shipped = [one for one in entries if one.msgctxt == catalogues.STANDARD]
    assert keys(shipped) == keys(standard_terms()), MEND


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_a_main_games_catalogue_is_complete(name):
    ruleset = rulec.load(name)
    file = read_po("ja.po", (ruleset.path.parent / "ja.po").read_bytes())
    assert file.diagnostics == []
    assert "model-made" in file.entries.header
    in_use = keys(filter(is_in_use, file.entries))
    assert in_use == keys(file.entries) == keys(ruleset_entries(ruleset, "ja", file.entries)), MEND


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_the_terminal(name, tmp_path):
    chance = random.Random(1)
    commands = ["見る", "なぜ", "説明", "でたらめ", "説明 得点"]

    def typed():
        yield from ["ヘルプ", "ルール", "カード の", "1.", "戻す", "やり直す", "ログ"]
        for turn in range(16):
            yield from commands * (turn % 10 == 0)
            yield chance.choice(["1.", "2.", "3.", "4.", "0", "1"])
        yield from ["終了"] * 2

    save = tmp_path / "save.json"
    words = ("--language", "ja", "--bots", "random")
    played = run("play", name, *words, "--seed", 1, "--save", save, typed=typed())
    watched = run("play", "--load", save, *words, "--watch", "--seat", 1)
    assert (played.status, played.err, watched.status, watched.err) == (0, "", 0, "")
    assert english_in(played.out.partition(str(tmp_path)[:8])[0] + watched.out) == set()
    assert "最終得点" in watched.out
    moves = json.loads(save.read_text("utf-8"))["moves"]
    assert len(moves) > 4
    assert all(move.isascii() for _, move in moves)


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_the_rulebook(name):
    outcome = run("rulebook", name, "--language", "ja", "--format", "html")
    assert outcome.status == 0
    assert '<html lang="ja"' in outcome.out
    text = re.sub(r"(?s)<style>.*?</style>|<[^>]*>|&\w+;", " ", outcome.out)
    assert english_in(text) == set()


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_the_faces_of_the_cards(name):
    ruleset = rulec.load(name)
    with ruleset.speaking("ja"):
        faces = Faces(described(ruleset))
        for face in map(faces.face, faces.printed.values()):
            facts = [f"{fact['label']} {fact['value']}" for fact in face["facts"]]
            assert (
                english_in(" ".join([face["title"], face["line"], face["text"], *facts])) == set()
            )


@pytest.mark.parametrize("name", MAIN_GAMES)
def test_what_an_embedder_is_told(name):
    ruleset = rulec.load(name)
    game, bot, told = ruleset.start(seed=2), rulec.make_bot("random", ruleset, 1), []
    with ruleset.speaking("ja"):
        for _ in itertools.takewhile(lambda _: not game.over, range(30)):
            seat = game.waiting[0]
            told.append(game.view(seat)["asking"]["text"])
            told += [reason.text for offer in game.offers(seat) for reason in offer.reasons]
            game.play(seat, bot.choose(game, seat))
        game.playout(1)
        told += [entry["text"] for entry in game.log(0)]
    assert english_in(" ".join(told)) == set()
