"""The evaluator knows the whole language, and generated games really run all of it."""

from collections import Counter
from functools import cache
from random import Random
from typing import get_args, get_type_hints

import rulec
from rulec.testing.inside import model_of
from rulec_dsl import model as m
from rulec_dsl.model import built_ins
from tests.reference.evaluator.choices import CHOICES
from tests.reference.evaluator.expressions import EXPRESSIONS, OF_EXPRESSIONS
from tests.reference.evaluator.functions import OF_THE_WORLD, OF_VALUES, OPERATORS, RANKINGS
from tests.reference.evaluator.game import Game
from tests.reference.evaluator.rules import CHANGES
from tests.reference.evaluator.state import Failure, GaveUp
from tests.reference.evaluator.statements import STATEMENTS
from tests.reference.generator import seeded_case

RULESETS = 300
ONLY_IN_EXAMPLES = {"waiting", "over", "moves", "points", "knows", "named"}


def kinds_of(base):
    classes = [one for one in vars(m).values() if isinstance(one, type) and issubclass(one, base)]
    return set(classes) - {base, m.Hook}


def words_of(node, field):
    return set(get_args(get_type_hints(node)[field]))


BUILT_INS = set(built_ins.BUILT_INS) - words_of(m.Ranked, "function") - ONLY_IN_EXAMPLES
LANGUAGE = (
    kinds_of(m.Expr)
    | kinds_of(m.Stmt)
    | kinds_of(m.Clause)
    | BUILT_INS
    | words_of(m.Binary, "operator")
    | words_of(m.Ranked, "function")
    | words_of(m.Change, "operation")
    | {m.InPlay, m.Invariant, "the past", "reactions from", "reactions in order", "owners choose"}
    | {"recursion", "sets", "long amounts"}
)


def test_the_evaluator_knows_every_node_and_built_in():
    assert set(EXPRESSIONS) == kinds_of(m.Expr)
    assert {*STATEMENTS, *CHOICES} == kinds_of(m.Stmt)
    assert {*OF_EXPRESSIONS, *OF_VALUES, *OF_THE_WORLD, "names", "entry"} == BUILT_INS
    assert set(OPERATORS) == words_of(m.Binary, "operator")
    assert set(RANKINGS) == words_of(m.Ranked, "function")
    assert set(CHANGES) == words_of(m.Change, "operation")


@cache
def survey():
    """For each valid ruleset, one game on the evaluator: what it ran, its moves and its end."""
    games = []
    for seed in range(RULESETS):
        case, random, reached, moves = seeded_case(seed), Random(seed), set(), 0
        try:
            model = model_of(case.load())
            game = Game(model, case.players, case.seed, case.options, reached=reached)
            while not game.over and moves < 30:
                seat = random.choice(game.waiting)
                game.play(seat, random.randrange(len(game.moves(seat))))
                moves += 1
            games.append((reached, moves, "played"))
        except (Failure, GaveUp) as failure:
            games.append((reached, moves, str(failure)))
        except rulec.InvalidRuleset:
            continue
    return games


def test_generated_games_are_worth_playing():
    games = survey()
    endings = Counter(ending for _, _, ending in games)
    assert len(games) >= 0.97 * RULESETS
    assert sum(moves for _, moves, _ in games) >= 7 * len(games)
    assert endings["played"] >= 0.75 * len(games)
    assert len(endings) >= 8
    reached = Counter(part for parts, _, _ in games for part in parts)
    assert [part for part in LANGUAGE if reached[part] < 2] == []
