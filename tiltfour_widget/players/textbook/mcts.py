"""Monte Carlo tree search, which selects by the upper confidence bound (UCT)."""

from collections.abc import Generator
from math import inf, log, sqrt
from random import Random
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Color, Move
from .minimax import Evaluate, centre, score


class Node:
    def __init__(self, position: Position, move: Move | None = None) -> None:
        self.position = position
        self.move = move  # that led here
        self.untried = list(position.legal_moves)
        self.children: list[Node] = []
        self.visits = 0
        self.wins = 0.0  # of the player who made `move`; a draw is half


class Selected(NamedTuple):
    parent: Node
    child: Node


class Expanded(NamedTuple):
    parent: Node
    child: Node


class PlayedOut(NamedTuple):
    start: Node
    end: Position
    winner: Color | None


class Counted(NamedTuple):
    path: list[Node]
    winner: Color | None


Report = Selected | Expanded | PlayedOut | Counted


def mcts(
    root: Node, simulations: int, rng: Random, depth: float = inf, evaluate: Evaluate = centre
) -> Generator[Report, None, None]:
    """Grow the tree under `root`. Its most visited child is the move to play."""
    for _ in range(simulations):
        # 1. Select: go down while every move has been tried.
        node, path = root, [root]
        while node.children and not node.untried:
            child = most_promising(node)
            yield Selected(node, child)
            node, path = child, [*path, child]

        # 2. Expand: add one untried move to the tree.
        if node.untried:
            move = node.untried.pop(rng.randrange(len(node.untried)))
            child = Node(node.position.play(move), move)
            node.children.append(child)
            yield Expanded(node, child)
            node, path = child, [*path, child]

        # 3. Play out: make random moves, and see who wins.
        end, winner = play_out(node.position, rng, depth, evaluate)
        yield PlayedOut(node, end, winner)

        # 4. Back up: count the result at every node on the way.
        for each in path:
            each.visits += 1
            each.wins += 0.5 if winner is None else winner != each.position.turn
        yield Counted(path, winner)


def most_promising(node: Node) -> Node:
    return max(node.children, key=lambda child: child.wins / child.visits + bonus(node, child))


def bonus(parent: Node, child: Node) -> float:
    """It is large for a move that has seldom been tried."""
    return sqrt(2 * log(parent.visits) / child.visits)


def play_out(
    position: Position, rng: Random, depth: float, evaluate: Evaluate
) -> tuple[Position, Color | None]:
    """Where `depth` ends it early, the player whom `evaluate` favours wins."""
    while not position.outcome and depth > 0:
        position, depth = position.play(rng.choice(position.legal_moves)), depth - 1
    for_mover = score(position, 0, evaluate, is_max=True)
    if for_mover == 0:
        return position, None
    return position, position.turn if for_mover > 0 else position.turn.other


def most_visited(node: Node) -> Node:
    return max(node.children, key=lambda child: (child.visits, child.wins))
