"""The reports of Monte Carlo tree search, as steps with a sentence each."""

import math
from random import Random

from ..players.textbook import mcts
from ..players.textbook.mcts import Counted, Expanded, Node, PlayedOut, Selected
from ..players.textbook.minimax import Evaluate
from ..render import board_view
from ..render.wording import counted
from ..rules.position import Position
from ..rules.terms import Move
from .script import Recorded, ScriptWriter, with_lines

MOST_SIMULATIONS = 20_000

_SHOWN = mcts.mcts, mcts.most_promising, mcts.bonus, mcts.play_out


class MonteCarloStory:
    """With a `depth`, playouts end after that many plies."""

    def __init__(
        self,
        root: Position,
        simulations: int,
        seed: int,
        depth: int | None,
        evaluate: Evaluate,
        evaluate_name: str,
    ) -> None:
        self._root, self._simulations, self._seed = Node(root), simulations, seed
        self._evaluate_name = evaluate_name
        longest = math.inf if depth is None else depth
        self._search = mcts.mcts(self._root, simulations, Random(seed), longest, evaluate)
        self._writer = ScriptWriter(root, *_SHOWN)
        self._paths = {self._root: ""}
        self._leader: Node | None = None

    def record(self) -> Recorded:
        root, writer = self._root, self._writer
        writer.add_node("", root.position, None)
        self._show(root)
        if outcome := root.position.outcome:
            said = f"The game is over, so there is nothing to search. {root.position.caption()}."
            writer.add_step("start", "", 0, said)
            share = 0.5 if outcome.winner is None else float(outcome.winner is root.position.turn)
            return self._recorded(None, share)
        said = (
            f"{root.position.turn.label} is to move. Each simulation selects a line, adds one "
            "position to the tree, plays on at random, and backs up the result."
        )
        writer.add_step("start", "", 0, said)
        for report, line in with_lines(self._search):
            writer.line = line
            match report:
                case Selected():
                    self._selected(*report)
                case Expanded():
                    self._expanded(*report)
                case PlayedOut():
                    self._played_out(report)
                case Counted():
                    self._counted(report)
        best = mcts.most_visited(root)
        said = (
            f"Monte Carlo chooses {_label(best)}, the most visited move: {best.visits:,} of "
            f"{counted(root.visits, 'simulation')}, of which {root.position.turn.label} won "
            f"{_share(best)}."
        )
        writer.add_step("end", "", 0, said)
        return self._recorded(best.move, best.wins / best.visits)

    def _recorded(self, move: Move | None, share: float) -> Recorded:
        script = self._writer.script(
            title=f"Monte Carlo, {counted(self._simulations, 'simulation')}",
            about=f"Visits, and the share won by the player who moved there. Seed {self._seed}.",
            landmark="New best",
            counts_visits=True,
        )
        visits = {each.move: float(each.visits) for each in self._root.children if each.move}
        return Recorded(script, move, share, visits)

    def _show(self, node: Node) -> None:
        self._writer.set_state(
            self._paths[node],
            str(node.visits),
            best=mcts.most_visited(node).move if node.children else None,
            wins=_share(node) if node.visits and node.move else None,
        )

    def _selected(self, parent: Node, child: Node) -> None:
        mean, bonus = child.wins / child.visits, mcts.bonus(parent, child)
        said = (
            f"Select: {_label(child)} is the most promising for {parent.position.turn.label}. Its "
            f"share of wins, {mean:.2f}, plus a bonus for few visits, {bonus:.2f}, is the highest."
        )
        self._writer.add_step("select", self._paths[child], 0, said)

    def _expanded(self, parent: Node, child: Node) -> None:
        path = self._paths[child] = f"{self._paths[parent]}{child.move}"
        self._writer.add_node(path, child.position, parent.position)
        self._show(child)
        said = (
            f"Expand: {parent.position.turn.label} has not tried {_label(child)} here, so it joins "
            "the tree."
        )
        self._writer.add_step("expand", path, 0, said)

    def _played_out(self, report: PlayedOut) -> None:
        start, end, winner = report
        moves = counted(end.ply - start.position.ply, "random move")
        if not end.outcome:
            favoured = winner.label if winner else "neither player"
            result = f"{self._evaluate_name} favours {favoured}"
        else:
            result = f"{winner.label} has won" if winner else "it is a draw"
        when = f"after {moves}" if end != start.position else "with no further move"
        said = f"Play out: {when}, {result}."
        picture = board_view.picture(end)
        self._writer.add_step("playout", self._paths[start], 0, said, picture=picture)

    def _counted(self, report: Counted) -> None:
        for node in report.path:
            self._show(node)
        gain = f"each of {report.winner.label}'s gains a win" if report.winner else "half a win"
        said = (
            f"Back up: each move on the way gains a visit, and {gain}. That was simulation "
            f"{self._root.visits:,}."
        )
        if (leader := mcts.most_visited(self._root)) is not self._leader:
            self._leader = leader
            self._writer.mark_next_step()
            said += f" Now {_label(leader)} leads."
        self._writer.add_step("count", self._paths[report.path[-1]], 0, said)


def _label(node: Node) -> str:
    assert node.move
    return node.move.label


def _share(node: Node) -> str:
    return f"{node.wins / node.visits:.0%}"
