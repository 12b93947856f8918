"""`mcts`: information-set Monte Carlo tree search, with a tree for each seat.

The bot's own moves are compared by sequential halving: all are tried in the same worlds, and the
worse half is dropped, until one is left. That makes the most of a small budget. Later moves are
picked by UCB, counting only the playouts in which they were legal.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress

import rulec
from rulec.bots.rollouts import Imagination, MoveResults, World, pick, random_move, worth_trying

_EXPLORATION = 1.0
# Only moves without a choice could keep a playout inside the tree for longer.
_DEEPEST = 200
_FEWEST_AMOUNTS = 12
_PLAYOUTS_AN_AMOUNT = 10


class _Edge(MoveResults):
    __slots__ = ("offers",)

    def __init__(self) -> None:
        super().__init__()
        self.offers = 0


class _Node:
    """What a seat has seen since the search began."""

    __slots__ = ("children", "edges")

    def __init__(self) -> None:
        self.edges: dict[str, _Edge] = {}
        self.children: dict[tuple[int, str], _Node] = {}


class TreeSearch:
    def __init__(self, playouts: int, seed: int) -> None:
        self._playouts = playouts
        self._amounts = max(_FEWEST_AMOUNTS, playouts // _PLAYOUTS_AN_AMOUNT)
        self._mind = Imagination(seed)

    def choose(self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()) -> rulec.Move:
        mind, left = self._mind, self._playouts
        moves = among or worth_trying(game, seat, self._amounts)
        if len(moves) == 1:
            return moves[0]
        rivals = mind.shuffled(moves)[:left]
        records = {move: MoveResults() for move in rivals}
        roots = [_Node() for _ in range(game.players)]
        while len(rivals) > 1:
            rounds = math.ceil(math.log2(len(rivals)))
            for _ in range(max(left // (rounds * len(rivals)), left >= len(rivals))):
                world = mind.world(game, seat)
                for move in rivals:
                    self._try(world, roots, seat, move, records[move])
                left -= len(rivals)
            worth = mind.judge()
            rivals.sort(key=lambda move: -worth(records[move]))
            del rivals[(len(rivals) + 1) // 2 :]
        return rivals[0]

    def _try(
        self, world: World, roots: list[_Node], seat: int, move: rulec.Move, record: MoveResults
    ) -> None:
        game, nodes, made = world.game.clone(), roots[:], [(seat, record)]
        end: rulec.Game | rulec.Finish = game
        with suppress(rulec.RuleFailure):
            _advance(game, nodes, seat, move)
            for _ in range(_DEEPEST):
                if game.over or not made[-1][1].tries:
                    break
                mover = pick(game.waiting, self._mind.random)
                if mover == rulec.CHANCE or len(game.moves(mover)) == 1:
                    game.play(mover, random_move(game, mover, self._mind.random))
                    continue
                move = self._select(nodes[mover], worth_trying(game, mover, self._amounts))
                made.append((mover, nodes[mover].edges[move]))
                _advance(game, nodes, mover, move)
            end = self._mind.finish(game, world.seed)
        self._mind.credit(end, made)

    def _select(self, node: _Node, moves: Sequence[rulec.Move]) -> rulec.Move:
        edges = node.edges
        for move in moves:
            if move in edges:
                edges[move].offers += 1
        if untried := [move for move in moves if move not in edges]:
            move = pick(untried, self._mind.random)
            edges[move] = _Edge()
            edges[move].offers = 1
            return move
        worth = self._mind.judge()

        def promise(move: rulec.Move) -> float:
            edge = edges[move]
            return worth(edge) + _EXPLORATION * math.sqrt(math.log(edge.offers) / edge.tries)

        return max(moves, key=promise)


def _advance(game: rulec.Game, nodes: list[_Node], mover: int, move: rulec.Move) -> None:
    """Nobody may answer a move that was made while they were choosing too."""
    for seat, node in enumerate(nodes):
        if seat == mover or len(game.waiting) == 1:
            nodes[seat] = node.children.setdefault((mover, move), _Node())
    game.play(mover, move)
