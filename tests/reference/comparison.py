"""Plays a build and the reference evaluator side by side, through the public API alone."""

import re
from collections import Counter, defaultdict
from functools import partial
from itertools import filterfalse
from random import Random

from attrs import define, evolve, field

import rulec
from rulec.testing.inside import model_of
from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import children, game_code, walk
from tests.reference import merging
from tests.reference.builds import BUILDS
from tests.reference.evaluator import texts
from tests.reference.evaluator.game import Game
from tests.reference.evaluator.state import Card, Effect, Failure, GaveUp, Pile
from tests.support.native import native_playout

_COPY_NUMBER = re.compile(r", copy \d+(?=\))| \(copy \d+\)")
_FAILURES_PER_GAME = 3
_TRIALS_PER_GAME = 4
_LONG_LIST = 1000


class Disagreement(AssertionError):
    """`about` says what differs in a few words, which stay the same while a ruleset is shrunk."""

    def __init__(self, about, details, build=None):
        super().__init__(about, details, build)
        self.about, self.details, self.build = about, details, build

    def __str__(self):
        return f"{self.about}: {self.details}"


@define
class Tally:
    """What the comparisons have been through."""

    games: int = 0
    moves: int = 0
    merges: int = 0  # Moves of the evaluator that a build left out, each checked for its structure,
    trials: int = 0  # and how many of them were also played on.
    endings: Counter = field(factory=Counter)
    failures: Counter = field(factory=Counter)
    reached: set = field(factory=set)

    def add(self, other):
        self.games += other.games
        self.moves += other.moves
        self.merges += other.merges
        self.trials += other.trials
        self.endings += other.endings
        self.failures += other.failures
        self.reached |= other.reached


class _Stop(Exception):
    """The game can be followed no further."""


def compare(ruleset, seed, players=None, options=None, *, builds=BUILDS, moves=30, tally=None):
    """One game on each build, of at most so many moves. Raises `Disagreement`."""
    settings = {"players": players or ruleset.players[0], "seed": seed, "options": options or {}}
    tally = tally or Tally()
    for name, build in builds.items():
        pair = _Pair(ruleset, build, settings, Random(f"{seed} {name}"), tally)
        tally.games += 1
        try:
            tally.endings[pair.play(moves)] += 1
        except (GaveUp, _Stop) as reason:
            tally.endings[str(reason) or "too long for the evaluator"] += 1
        except Exception as error:
            found = error
            if not isinstance(error, Disagreement):
                found = Disagreement(f"a crash with {type(error).__name__}", str(error))
            story = f"on the build {name!r} with {settings}, after {pair.story}"
            raise Disagreement(found.about, f"{found.details}\n{story}", name) from error


def _agree(about, reference, build):
    if reference != build:
        raise Disagreement(about, _difference(reference, build))


def _difference(reference, build, path=""):
    if type(reference) is type(build) is list and len(reference) == len(build):
        reference, build = dict(enumerate(reference)), dict(enumerate(build))
    if type(reference) is type(build) is dict and reference.keys() == build.keys():
        key = next(key for key in reference if reference[key] != build[key])
        return _difference(reference[key], build[key], f"{path}[{key!r}]")
    return f"{path} should be {reference!r}, but is {build!r}".strip()


def _attempt(step):
    """Its result and None, or None and the code of its failure."""
    try:
        return step(), None
    except Failure as failure:
        return None, failure.code
    except rulec.RuleFailure as failure:
        if failure.diagnostic.code == "unexpected":
            raise Disagreement("an internal error", str(failure)) from failure
        return None, failure.diagnostic.code


class _Pair:
    def __init__(self, ruleset, build, settings, random, tally):
        self.ruleset, self.build, self.settings = ruleset, build, settings
        self.random, self.tally = random, tally
        self.reference, self.game, self.story = None, None, []
        self.trials, self.places = 0, {}

    def play(self, most):
        """Says how the game ended."""
        self.reference, self.game = self.both(self.start_reference, self.start_build)
        if self.game is None:
            return "failed to start"
        turning_point, failures = self.random.randrange(most // 4), 0
        for number in range(most):
            self.check_position()
            if self.game.over:
                return "over"
            if number == turning_point and self.build.plays_out:
                return self.play_out()
            if number == turning_point and self.build.swap:
                self.story.append("the swap")
                self.game = self.build.swap(self.ruleset, self.game)
                self.check_position()
            offered = {seat: self.moves(seat) for seat in self.game.waiting}
            seat = self.random.choice(self.game.waiting)
            if not offered[seat] or not self.move(seat, offered[seat]):
                failures += 1
                if failures == _FAILURES_PER_GAME:
                    self.check_position()
                    return "failed"
        self.check_position()
        return "unfinished"

    def start_reference(self):
        model, build = model_of(self.ruleset), self.build
        more = {"manual": build.manual, "invariants": build.traced, "reached": self.tally.reached}
        return Game(model, **self.settings, **more)

    def start_build(self):
        return self.build.start(self.ruleset, **self.settings)

    def both(self, on_reference, on_build):
        """Both results, or None for each if they fail alike."""
        expected, should_fail = _attempt(on_reference)
        found, fails = _attempt(on_build)
        if fails == "choice-out-of-range" != should_fail and self.rolls_a_large_number(expected):
            raise _Stop("chance has too large a number")
        if fails == "endless-game" and self.has_a_long_list():
            raise _Stop("too many changes")
        if fails == "too-many-moves" != should_fail and self.restricts_a_long_run():
            raise _Stop("too many amounts to test")
        if fails != should_fail:
            about = f"{fails or 'no failure'} in place of {should_fail or 'no failure'}"
            raise Disagreement(about, "")
        if fails:
            self.tally.failures[fails] += 1
        return expected, found

    def has_a_long_list(self):
        """The evaluator does not count changes, of which a long list makes many."""
        fields = self.reference.world.table.values() if self.reference else ()
        return any(isinstance(one, tuple) and len(one) > _LONG_LIST for one in fields)

    def restricts_a_long_run(self):
        """The limit holds for any card's or `until`'s `requires`, even one that is not in force."""
        model = model_of(self.ruleset)
        long = {
            name
            for name, action in model.actions.items()
            for part in walk(*action.chosen)
            for node in children(part)
            if isinstance(node, m.Literal) and type(node.value) is int
            if node.value > limits.LIST_LENGTH
        }
        code = walk(*game_code(model))
        return any(isinstance(node, m.Requirement) and node.subject in long for node in code)

    def rolls_a_large_number(self, result):
        """How far beyond the limit chance can reach depends on what a build can work out."""
        reference = result if isinstance(result, Game) else self.reference
        is_rolling = reference and rulec.CHANCE in reference.waiting
        chosen = [move.arguments[0] for move in reference.moves(rulec.CHANCE)] if is_rolling else []
        return any(isinstance(one, int) and abs(one) > limits.CHOSEN_NUMBER for one in chosen)

    def check_position(self):
        reference, game = self.reference, self.game
        _agree("who is waiting", reference.waiting, tuple(game.waiting))
        _agree("whether it is over", reference.over, game.over)
        _agree("the scores", reference.world.scores, list(game.scores))
        _agree("the winners", reference.world.winners or (), tuple(game.winners))
        expected, found = texts.state(reference), game.state()
        _agree("the state", expected, {key: _without_sentences(found.get(key)) for key in expected})
        if self.build.traced:
            ledger = [(entry.seat, entry.rule, entry.points) for entry in game.ledger]
            _agree("the ledger", reference.world.ledger, ledger)
            if game.over or self.random.random() < 0.1:
                seat = self.random.choice([None, *range(game.players)])
                _attempt(lambda: (game.view(seat), game.log(seat)))
            if not game.over and self.random.random() < 0.02:
                _attempt(lambda: game.offers(game.waiting[0]))

    def moves(self, seat):
        """Each of the build's moves, with the positions of the evaluator's that it stands for."""
        reference, world = self.reference, self.reference.world
        legal, offered = self.both(lambda: reference.moves(seat), lambda: self.game.shortlist(seat))
        if legal is None:
            return {}
        offered, of_long_runs = self.part_amounts(seat, legal, offered)
        spelt, all_texts = defaultdict(list), "\n".join(map(_plain, offered))
        for position, forms in _in_every_order(legal).items():
            each = [texts.spellings(form, seat, world, all_texts) for form in forms]
            for text in set().union(*each):
                spelt[_unused(text, legal[position], spelt, legal)].append(position)
        meant = {move: spelt[_plain(move)] for move in offered}
        # A card of a fixed list has several spellings, of which the most exact one counts.
        for is_exact in (lambda move: "#" in move, lambda move: "(elsewhere" not in move):
            taken = {at for move in filter(is_exact, offered) for at in meant[move]}
            for move in filterfalse(is_exact, offered):
                meant[move] = [at for at in meant[move] if at not in taken] or meant[move]
        listed = f"for seat {seat} in {[str(move) for move in offered]}"
        if len(meant) < len(offered):
            raise Disagreement("two moves with one text", listed)
        if extra := [move for move in offered if not meant[move]]:
            if _may_be_renumbered(extra[0]):
                raise _Stop("a set's hidden cards could not be told")
            raise Disagreement("an illegal move", f"{extra[0]!s} {listed}")
        if missing := set(range(len(legal))).difference(*meant.values(), *of_long_runs.values()):
            text = min(texts.spellings(legal[min(missing)], seat, world))
            raise Disagreement("a missing move", f"{text} {listed}")
        if seat == rulec.CHANCE:
            weights = Counter()
            for move in offered:
                weights[tuple(meant[move])] += move.weight
            _agree("the odds", {positions: len(positions) for positions in weights}, dict(weights))
        else:
            self.check_merges(seat, meant, listed)
        return meant | of_long_runs

    def part_amounts(self, seat, legal, shortlist):
        """The build's moves without the evaluator's long runs, and a few of those as in `moves`."""
        expected = {
            move.action: (at, move.amounts) for at, move in enumerate(legal) if move.amounts
        }
        runs = self.game.amounts(seat)
        whole = [run for run in runs if run.action in expected]
        found = sorted((run.action, run.numbers) for run in whole)
        _agree("the amounts", sorted((name, run) for name, (_, run) in expected.items()), found)
        # The evaluator lists the amounts that something tests.
        listed = [move for move in shortlist if move.action not in expected]
        for run in runs:
            if run.action not in expected:
                listed = list(dict.fromkeys([*listed, *map(run.move, run.numbers)]))
        some = [move for move in shortlist if move.action in expected]
        some += [run.move(self.random.choice(run.numbers)) for run in whole]
        for move in some:
            if move.args[0] not in expected[move.action][1]:
                raise Disagreement("an illegal move", f"{move!s} for seat {seat}")
        return listed, {move: [expected[move.action][0]] for move in some}

    def check_merges(self, seat, meant, listed):
        reference, alike = self.reference, defaultdict(list)
        legal, structure = reference.moves(seat), merging.structures(reference.world)
        for move, positions in meant.items():
            alike[tuple(positions)].append(move)
        for positions, moves in alike.items():
            if len({legal[at].arguments for at in positions}) == 1:
                continue
            if len(moves) > len({_unordered(legal[at]) for at in positions}):
                raise Disagreement("the same cards are two moves", f"{moves[0]!s} {listed}")
            shapes = {at: structure(legal[at]) for at in positions}
            kept = {self.position_of(seat, move, meant): move for move in moves}
            fitting = len(moves) if None in kept else len({shapes[at] for at in kept})
            if len(set(shapes.values())) > fitting:
                raise Disagreement("copies that differ are one move", f"{moves[0]!s} {listed}")
            if None in kept:
                continue
            if positions[0] not in kept or self.is_numbered_for_nothing(legal, positions, kept):
                raise Disagreement("the plain text is not the first copy", f"{moves[0]!s} {listed}")
            for at, move in kept.items():
                own = texts.spellings(legal[at], seat, reference.world, _plain(move))
                if _has_a_set(legal[at]) and _plain(move) not in own:
                    raise Disagreement("a set is named out of order", f"{move!s} {listed}")
            taken = {_unordered(legal[at]) for at in kept}
            merged = [at for at in positions if _unordered(legal[at]) not in taken]
            self.tally.merges += len(merged)
            if merged and self.trials < _TRIALS_PER_GAME and self.random.random() < 0.5:
                at = self.random.choice(merged)
                self.try_both(seat, at, [one for one in kept if shapes[one] == shapes[at]], listed)

    def is_numbered_for_nothing(self, legal, positions, kept):
        """Only a copy that looks different can take the plain text from the first legal one."""
        match legal[positions[0]].arguments:
            case [Card(pile=Pile(cards=cards)) as card]:
                looks = {(c.looks(), c.token, c.first_owner) for c in cards if c.face is card.face}
                return len(looks) == 1 and bool(_COPY_NUMBER.search(kept[positions[0]]))
        return False

    def try_both(self, seat, merged, kept, listed):
        self.trials += 1
        self.tally.trials += 1
        seed = self.random.random()
        losses = [merging.loss(self.reference, seat, merged, one, seed) for one in kept]
        if all(losses):
            move = self.reference.moves(seat)[merged]
            text = min(texts.spellings(move, seat, self.reference.world))
            details = f"the evaluator's move {merged}, {text}, {listed}: {losses[0]}"
            raise Disagreement("a merged move plays otherwise", details)

    def move(self, seat, meant, move=None):
        """Whether the move, by default a random one, went through."""
        move = move or self.random.choice(sorted(meant))
        position = self.position_of(seat, move, meant)
        if position is None:
            raise _Stop("a copy could not be told")
        self.places = {}
        self.story.append((seat, str(move)))
        self.tally.moves += 1
        run = self.reference.moves(seat)[position].amounts
        nth = run.index(move.args[0]) if run else 0
        played, _ = self.both(
            lambda: self.reference.play(seat, position, nth) or True,
            lambda: self.game.play(seat, move),
        )
        return played

    def position_of(self, seat, move, meant):
        """A move of identical copies takes the first. Where copies are numbered, the build says
        which one each number means, if the seat knows where it lies."""
        positions, legal = meant[move], self.reference.moves(seat)
        if len(positions) == 1 or list(meant.values()).count(positions) == 1:
            return positions[0]
        if seat not in self.places and seat != rulec.CHANCE:
            offers, _ = _attempt(lambda: self.game.clone(trace=True).offers(seat))
            self.places[seat] = {offer.move: _places(offer) for offer in offers or ()}
        places = self.places.get(seat, {}).get(move)
        fitting = [
            at for at in positions if places and all(map(_lies_at, legal[at].arguments, places))
        ]
        return fitting[0] if len({_unordered(legal[at]) for at in fitting}) == 1 else None

    def play_out(self):
        """The playout's history must be legal, restore, and end as the evaluator's does."""
        finished, start = self.game.clone(), len(self.game.history)
        self.story.append("the playout begins")
        _, failure = _attempt(lambda: finished.playout(self.settings["seed"]))
        if self.build.is_native:
            self.check_native(list(finished.history[start:]), failure)
        for seat, text in finished.history[start:]:
            meant = self.moves(seat) if seat in self.game.waiting else {}
            for run in self.game.amounts(seat):
                name, _, number = text.partition(" ")
                if name == run.action and int(number) in run.numbers:
                    meant.setdefault(run.move(int(number)), meant[run.move(run.numbers[0])])
            move = next((move for move in meant if move == text), None)
            if move is None or not self.move(seat, meant, move):
                raise Disagreement("a playout that cannot be replayed", f"{text} by seat {seat}")
        if failure and not self.can_fail(failure):
            raise Disagreement("a playout that fails alone", failure)
        for game in (finished, self.ruleset.restore(finished.save(), trace=False)):
            self.game = game
            self.check_position()
        return "failed" if failure else "over"

    def check_native(self, made, failure):
        """Native code must make the same moves, and leave the same state and budgets."""
        try:
            natively, has_failed = native_playout(self.game, self.settings["seed"])
        except AssertionError as error:
            raise Disagreement("a native playout that differs", str(error)) from error
        _agree("a native playout", [made, bool(failure)], [natively, has_failed])

    def can_fail(self, code):
        reference = self.reference
        for seat in reference.waiting:
            legal, failure = _attempt(partial(reference.moves, seat))
            if failure == code:
                return True
            for position in range(len(legal or ())):
                trial = self.start_reference()
                for earlier in reference.history:
                    trial.play(*earlier)
                if _attempt(partial(trial.play, seat, position))[1] == code:
                    return True
        return False


def _plain(text):
    return _COPY_NUMBER.sub("", text).replace(", ", " ")


def _has_a_set(move):
    return any(type(one) is tuple for one in move.arguments)


def _unordered(move, key=lambda card: card.number):
    """Its arguments, whatever the order of its sets."""
    return tuple(tuple(sorted(map(key, x))) if type(x) is tuple else x for x in move.arguments)


def _in_every_order(legal):
    """For the position of each single move: itself, with its sets in each order that the same
    names have among the moves. Any of those may be the one that stands for it."""

    def name(value):
        return value.face.name if isinstance(value, Card) else None

    def names(move):
        others = tuple(name(one) for one in move.arguments)
        return move.action, others, tuple(x for x in _unordered(move, name) if type(x) is tuple)

    def ordered(value, like):
        if type(value) is not tuple:
            return value
        left = list(value)
        return tuple(left.pop(list(map(name, left)).index(name(card))) for card in like)

    orders = defaultdict(dict)
    for move in filter(_has_a_set, legal):
        order = tuple(tuple(map(name, one)) for one in move.arguments if type(one) is tuple)
        orders[names(move)][order] = move.arguments
    return {
        position: [
            evolve(move, arguments=tuple(map(ordered, move.arguments, like)))
            for like in orders[names(move)].values()
        ]
        or [move]
        for position, move in enumerate(legal)
        if not move.amounts
    }


def _places(offer):
    """For each argument, its place or, for a set, a list of its cards' places."""
    sets = offer.sets or [()] * len(offer.places)
    return [list(cards) or place for place, cards in zip(offer.places, sets, strict=True)]


def _unused(text, move, spelt, legal):
    """Where two holders share a name, a hidden card in the second takes the next free number."""
    start, mark, number = text.rpartition("#")
    while mark and number.isdigit() and len(move.arguments) == 1 and text in spelt:
        if legal[spelt[text][0]].arguments == move.arguments:
            break
        number = str(int(number) + 1)
        text = f"{start}#{number}"
    return text


def _may_be_renumbered(move):
    """`_unused` does not reach into sets. In generated games, a card's pile is called `inside`."""
    sets = (one for one in move.args if isinstance(one, tuple))
    return any("inside#" in str(name) for names in sets for name in names)


def _without_sentences(data):
    if isinstance(data, list):
        return [_without_sentences(one) for one in data]
    if isinstance(data, dict):
        is_ability = data.keys() == {"name", "text"}
        return data["name"] if is_ability else {k: _without_sentences(v) for k, v in data.items()}
    return data


def _lies_at(value, place):
    if type(value) is tuple:
        return all(map(_lies_at, value, place or ()))
    card = value.card if isinstance(value, Effect) else value
    return (
        not isinstance(card, Card)
        or place is None
        or (not card.is_gone and _keys(card) == tuple(place))
    )


def _keys(card):
    """The keys that lead to a card in a view."""
    pile = card.pile
    if isinstance(pile.holder, Card):
        start = (*_keys(pile.holder), "fields")
    else:
        start = ("table",) if pile.holder is None else ("players", pile.holder)
    member = () if pile.member is None else (pile.member,)
    return (*start, pile.declared.name, *member, pile.cards.index(card))
