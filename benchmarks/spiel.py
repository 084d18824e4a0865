"""A match mirrored in OpenSpiel, whose rules and bot are independent of ours."""

from typing import Any

import pyspiel

NAMES = {
    "tictactoe": "tic_tac_toe",
    "connect4": "connect_four",
    "checkers": "checkers",
    "reversi": "othello",
}


def _square(number: str) -> str:
    """OpenSpiel's first player starts at the bottom, so the board is turned round."""
    row, place = divmod(int(number) - 1, 4)
    return f"{'hgfedcba'[2 * place + (row + 1) % 2]}{row + 1}"


NUMBERS = {_square(str(number)): str(number) for number in range(1, 33)}


class Mirror:
    """One of our games as OpenSpiel plays it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.game = pyspiel.load_game(NAMES[name])
        self.state = self.game.new_initial_state()

    def turns(self) -> dict[str, list[int]]:
        """Each legal move as we spell it, and its actions: a jump is an action of its own."""
        return {self.spelled(actions): actions for actions in self._turns(self.state)}

    def play(self, move: str) -> None:
        for action in self.turns()[move]:
            self.state.apply_action(action)

    def spelled(self, actions: list[int]) -> str:
        if self.name == "connect4":
            return str(actions[0] + 1)
        if self.name == "tictactoe":
            return f"{actions[0] // 3 + 1} {actions[0] % 3 + 1}"
        steps: list[str] = [self.state.action_to_string(0, action) for action in actions]
        if self.name == "reversi":
            return steps[0]
        squares = [steps[0][:2], *(step[2:] for step in steps)]
        is_jump = abs(int(steps[0][1]) - int(steps[0][3])) == 2
        return ("x" if is_jump else "-").join(NUMBERS[square] for square in squares)

    def _turns(self, state: Any) -> list[list[int]]:
        turns = []
        for action in state.legal_actions():
            after = state.child(action)
            if after.current_player() == state.current_player():
                turns += [[action, *rest] for rest in self._turns(after)]
            else:
                turns.append([action])
        return turns
