import rulec
from tests.support.cli import run
from tests.support.masks import write_masks


def played(tmp_path, amount, typed):
    """As Player 1, after Player 2's secret move, and all on one line."""
    folder, save = write_masks(tmp_path), tmp_path / "save.json"
    game = rulec.load(folder).start(seed=1)
    game.play(1, f"plot {amount}")
    save.write_text(game.save())
    outcome = run("play", folder, "--load", save, typed=typed)
    assert (outcome.status, outcome.err) == (0, "")
    return " ".join(outcome.out.split())


def test_a_secret_changes_nothing_that_another_player_is_told(tmp_path):
    typed = "log\nlook\nlook worn\ncard veil\nplot 0\nlog\nlook\nquit\n"
    told = played(tmp_path, 27, typed)
    assert told == played(tmp_path, 13, typed)
    assert "Player 2: plot a secret" in told
    assert "Your choice of amount is not announced." in told
    assert "Table: hidden (prize, culprit)" in told
    assert "private (brow 5), hidden (coins, spy, friend, vows, jet, opal, worth)" in told
    own = "private (coins 0, spy no, friend none, vows none, jet 0, opal 0, worth 0)"
    assert f"Player 1 (you): {own}, hidden (brow)" in told
    assert "Veil (hidden (side, weight))" in told


def test_what_is_shown_is_told_and_is_no_longer_private(tmp_path):
    told = played(tmp_path, 27, "plot 4\nunmask\nquit\n").partition("Player 1: unmask")[2]
    assert told.startswith(". Prize: 4, shown. Player 2's coins: 27, shown.")
    assert "Player 2 (random): coins 27, private (brow 5), hidden (spy," in told
