"""Checks a winning strategy against every defence. It trusts nothing but `plain_rules`."""

from collections.abc import Callable

from .plain_rules import State, legal_moves, play

Strategy = Callable[[str], str]  # from the moves so far to the next one


class RefutedError(Exception):
    pass


class ProofCheck:
    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy
        self.checked: dict[State, int] = {}  # the winner's turns, and the longest win from each

    def longest_win(self, moves: str) -> int:
        """The most plies that the strategy needs to win for the player to move after `moves`."""
        state = State()
        for move in moves:
            state = self._play(state, moves, move)
        return self._from(state, moves)

    def _from(self, state: State, moves: str) -> int:
        if state not in self.checked:
            self.checked[state] = self._against_every_defence(state, moves)
        return self.checked[state]

    def _against_every_defence(self, state: State, moves: str) -> int:
        winner = state.turn
        if any(play(state, move).result == winner for move in legal_moves(state)):
            return 1
        move = self._strategy(moves)
        after = self._play(state, moves, move)
        if after.result:
            raise RefutedError(f"{moves}{move} ends the game without a win")
        longest = 2
        for reply in legal_moves(after):
            answered = play(after, reply)
            if not answered.result:
                longest = max(longest, 2 + self._from(answered, moves + move + reply))
            elif answered.result != winner:
                raise RefutedError(f"{moves}{move}{reply} ends the game without a win")
        return longest

    def _play(self, state: State, moves: str, move: str) -> State:
        if move not in list(legal_moves(state)):
            raise RefutedError(f"{move!r} is not legal in {moves!r}")
        return play(state, move)
