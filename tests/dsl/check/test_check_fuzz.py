"""A real ruleset with a few changes gives diagnostics, or a game that plays or fails by a rule."""

from hypothesis import given, settings

import rulec
from rulec.api.ruleset import from_files
from rulec_dsl.drawing import as_json
from tests.support.checking import Memory, check
from tests.support.failures import assert_not_internal
from tests.support.mutations import mutated_game
from tests.support.syntax import SEEDED


@settings(SEEDED, max_examples=80)
@given(mutated_game(["hearts", "deck_builder", "hints", "leduc_poker", "turn_order", "teams"]))
def test_a_changed_game_is_refused_or_plays(changed):
    name, files = changed
    checked = check(files, name)
    for found in checked.diagnostics:
        assert 1 <= found.line <= len(found.span.source.lines)
        assert as_json(found)["message"]
    assert (checked.model is None) == any(d.severity == "error" for d in checked.diagnostics)
    if checked.playable:
        try:
            played = from_files(Memory(files), f"{name}.rules", name).start(seed=1)
            for turn in range(30):
                if not played.over:
                    moves = played.moves(played.waiting[0])
                    played.play(played.waiting[0], moves[turn % len(moves)])
        except rulec.RuleFailure as failure:
            assert_not_internal(failure)
